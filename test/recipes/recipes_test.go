//go:build e2e

// Package recipes runs the scripts of docs/recipes.md against a real server.
package recipes

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

// runner runs scripts against one server.
type runner struct {
	address, binary string
	// scripts holds the shell blocks under each heading.
	scripts map[string]string
}

// run runs a heading's script and then more lines, and returns what they print.
func (r runner) run(t *testing.T, heading, more string) string {
	t.Helper()
	shell := exec.Command("sh", "-eu", "-c", `slidesolver() { "$BINARY" "$@" --cache-dir=; };`+r.scripts["Recipes"]+r.scripts[heading]+more)
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "API="+r.address, "BINARY="+r.binary, "no_proxy=127.0.0.1")
	printed, err := rig.Output(shell)
	rig.Must(t, err)
	return printed
}

func readScripts(t *testing.T, path string) map[string]string {
	t.Helper()
	page, err := os.ReadFile(path)
	rig.Must(t, err)
	scripts, heading := map[string]string{}, ""
	for _, match := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```|^#+ ([^\n]*)").FindAllStringSubmatch(string(page), -1) {
		if match[2] != "" {
			heading = match[2]
		}
		scripts[heading] += match[1]
	}
	return scripts
}

func TestRecipes(t *testing.T) {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	// So little memory keeps the server from building its large tables.
	server, err := r.Serve(binary, "--cache-dir", "", "--memory", "128MiB", "--job-unit-nodes", "20000")
	rig.Must(t, err)
	recipes := runner{server.Addr, binary, readScripts(t, filepath.Join(r.Root, "docs", "recipes.md"))}

	tests := map[string]func(*testing.T, string){
		"A hint for a game":              recipes.testHint,
		"A level pack":                   recipes.testLevelPack,
		"Labelling a data set":           recipes.testLabelling,
		"Splits that do not overlap":     recipes.testSplits,
		"Action labels":                  recipes.testActionLabels,
		"A review after the game":        recipes.testReview,
		"A picture with identical tiles": recipes.testPicture,
		"A proof that takes hours":       recipes.testProof,
	}
	for heading := range recipes.scripts {
		if tests[heading] == nil && heading != "Recipes" {
			t.Errorf("%q has no test", heading)
		}
	}
	for heading, test := range tests {
		t.Run(heading, func(t *testing.T) { test(t, heading) })
	}
}

func (r runner) testHint(t *testing.T, heading string) {
	// One move in five is not the hinted one.
	got := r.run(t, heading, `
		hint '[[2,1,3],[4,5,6],[7,8,0]]' '' | grep -o 'wrong parity'
		board='[[7,2,4],[5,0,6],[8,3,1]]' slid='' most=99 moves=0
		while tile=$(hint "$board" "$slid") && [ "$tile" != done ] && [ $moves -lt 99 ]; do
			left=$(jq .length plan.json) moves=$((moves + 1))
			[ "$left" -le "$most" ] || echo "$left moves are left, after at most $most"
			most=$((left - 1))
			if [ $((moves % 5)) = 0 ]; then tile=$slid most=$((left + 1)); fi
			board=$(echo "$board" | jq -c "map(map(if . == 0 then $tile elif . == $tile then 0 else . end))") slid=$tile
		done
		echo "$tile $board"`)
	if want := "5\nwrong parity\ndone [[1,2,3],[4,5,6],[7,8,0]]"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (r runner) testLevelPack(t *testing.T, heading string) {
	got := r.run(t, heading, `
		jq 'unique | length' levels.json
		for level in 0 7 14 16 24; do
			score $level "$(jq ".[$level]" levels.json | curl -sS "$API/solve" -d @- | jq -r '.moves | join(" ")')"
		done`)
	want := "not solved\n25\nsolved in 10, par 10\nsolved in 20, par 20\nsolved in 30, par 30\nsolved in 40, par 40\nsolved in 50, par 50"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (r runner) testLabelling(t *testing.T, heading string) {
	// The second run finds more boards, and a file that ends in mid-record.
	script := r.scripts[heading]
	rows, err := csv.NewReader(strings.NewReader(r.run(t, heading, `
		cat >>boards.jsonl <<-END
			{"id": "greedy", "board": "8 6 7/2 5 4/3 0 1", "algorithm": "best_first", "heuristic": "misplaced"}
			{"id": "odd", "board": "2 1/3 0"}
			{"id": "bad", "board": "1 1/3 0"}
		END
		head -c 50000 labels.csv >torn && mv torn labels.csv
		`+script[strings.LastIndex(script, "\nslidesolver batch")+1:]+`
		cat labels.csv`))).ReadAll()
	rig.Must(t, err)
	if len(rows) != 1+1000+3 {
		t.Fatalf("got %d rows", len(rows))
	}
	cell := func(row int, name string) string { return rows[row][slices.Index(rows[0], name)] }
	for row := 1; row <= 1000; row++ {
		if cell(row, "id") != "board-"+strconv.Itoa(row) || cell(row, "optimal") != "true" || cell(row, "length") != cell(row, "lower_bound") {
			t.Fatalf("board %d is labelled %q", row, rows[row])
		}
	}
	for i, outcome := range []string{"solved", "unsolvable", "invalid_board"} {
		if row := 1001 + i; cell(row, "status")+cell(row, "error") != outcome || cell(row, "optimal") == "true" {
			t.Errorf("got %q, want %s with no distance", rows[row], outcome)
		}
	}
}

func (r runner) testSplits(t *testing.T, heading string) {
	got := r.run(t, heading, `jq -s length train.jsonl; jq -sc '[(map(.board) | unique | length), all(.distance >= 10 and .distance <= 20)]' train.jsonl test.jsonl`)
	if want := "800\n[1000,true]"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (r runner) testActionLabels(t *testing.T, heading string) {
	// A move is optimal if a plain solve finds the board after it one move nearer.
	got := r.run(t, heading, `
		jq -s 'length, all(.complete), any(.actions | length > 1)' actions.jsonl
		head -n 12 actions.jsonl | while read -r label; do
			for move in up down left right; do
				echo "$label" | jq -c "{board, moves: [\"$move\"]}" | curl -sS "$API/verify" -d @- >after.json
				distance=$(jq -c '{board}' after.json | curl -sS "$API/solve" -d @- | jq .cost)
				echo "$label" | jq "($distance == .distance - 1) == any(.actions[]; . == \"$move\")"
			done
		done | uniq -c | tr -d ' '`)
	if want := "200\ntrue\ntrue\n48true"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (r runner) testReview(t *testing.T, heading string) {
	got := r.run(t, heading, `review '1 2 / 3 0' D | grep -o 'bottom row'`)
	if want := "4 moves, par 2\nmove 1 was wasted: 2 from the goal before it, 3 after\nbottom row"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (r runner) testPicture(t *testing.T, heading string) {
	compact := r.run(t, heading, "")
	got := r.run(t, "", `curl -sS "$API/verify" -d '{"board": "9 1 9/3 9 2/4 5 0", "goal": "9 9 9/1 2 3/4 5 0", "moves": "`+compact+`"}' | jq .solved`)
	if got != "true" {
		t.Errorf("%q does not finish the picture: %s", compact, got)
	}
}

func (r runner) testProof(t *testing.T, heading string) {
	// The second board is too hard for the first search, and is asked for twice.
	got := strings.Fields(r.run(t, heading, `
		board='`+rig.Random(4, 5).JSON()+`'
		prove "$board"; prove "$board"
		curl -sS "$API/solve?timeout_ms=60000" -d "$board" | jq .lower_bound
		cat job-* | wc -l`))
	if len(got) != 5 || got[0] != "31" || got[1] != got[3] || got[2] != got[3] || got[4] != "2" {
		t.Errorf("got %q", got)
	}
}
