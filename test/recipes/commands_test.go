//go:build e2e

package recipes

import (
	"path/filepath"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

func TestTheCommandsExamples(t *testing.T) {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	commands := runner{binary: binary, scripts: readScripts(t, filepath.Join(r.Root, "docs", "commands.md"))}
	commands.scripts["Recipes"] = `
		echo 123406758 | tee boards.txt >puzzle.txt
		printf 'before,after\n123406758,123456708\n' >train.csv
		printf 'board,reply\n123406758,<answer>DR</answer>\n' >replies.csv
	`
	for heading, c := range map[string]struct{ more, want string }{
		"solve":    {"", `"cost":14`},
		"batch":    {"cut -d, -f3,4 labels.csv; jq .length answers.jsonl", `"distances":[2,1,0],"mistakes":[]}}` + "\nstatus,length\nsolved,2\n2"},
		"generate": {"", `{"line":1000,"status":"solved","solvable":true,"length":20,`},
		"verify":   {"", "Solved in 2 moves.\nSolved in 2 moves."},
	} {
		if got := commands.run(t, heading, c.more); !strings.Contains(got, c.want) {
			t.Errorf("%s printed %.2000s", heading, got)
		}
	}
}
