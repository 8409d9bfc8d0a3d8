//go:build e2e

package recipes

import (
	"path/filepath"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

func TestTheScriptsOfJobs(t *testing.T) {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	// The second hard board is refused until the first has ended.
	server, err := r.Serve(binary, "--cache-dir", "", "--memory", "64MiB", "--job-unit-nodes", "50000", "--max-running-jobs", "1")
	rig.Must(t, err)
	page := runner{address: server.Addr, binary: binary, scripts: readScripts(t, filepath.Join(r.Root, "docs", "jobs.md"))}

	if got := page.run(t, "Jobs", ""); !strings.Contains(got, `"tag":"first"`) || !strings.Contains(got, `"status":"solved"`) {
		t.Errorf("got %s", got)
	}
	script := page.scripts["A file of boards"]
	got := page.run(t, "", `cat >boards.jsonl <<-END
			{"id": "hard", "board": "2 11 10 8/1 6 13 14/15 12 3 0/4 9 7 5"}

			{"id": 2, "board": "14 8 15 4/5 13 0 1/12 6 7 9/10 11 2 3"}
			{"id": "odd", "board": "2 1/3 0"}
			{"id": "bad", "board": "1 2/3"}
		END
		`+script+"cp answers.jsonl first.jsonl\n{\n"+script+"} >/dev/null\ncmp first.jsonl answers.jsonl")
	if want := "\"hard\",55,true,\n2,57,true,\n\"odd\",,false,\n,,,\""; !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant it to start with\n%s", got, want)
	}
}
