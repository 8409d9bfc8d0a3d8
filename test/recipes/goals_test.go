//go:build e2e

package recipes

import (
	"path/filepath"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

func TestTheGoalsExamples(t *testing.T) {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	server, err := r.Serve(binary, "--cache-dir", "", "--memory", "128MiB")
	rig.Must(t, err)
	goals := runner{server.Addr, binary, readScripts(t, filepath.Join(r.Root, "docs", "goals.md"))}
	for heading, wanted := range map[string][]string{
		"Equal tiles and masks": {`"cost":11,"optimal":true`, `"cost":9,"optimal":true`, `"goal_mask":[[1,1,1,1],[0,0,0,0]`},
		"More in an answer":     {`"compact":"`, `"steps":1,"cost":31,"lower_bound":31}`, `"solution_count":40`},
		"The review of a game":  {`"review":{"distances":[2,3,2,1,0],"mistakes":[0]`},
	} {
		goals.scripts[heading] = strings.ReplaceAll(goals.scripts[heading], "localhost:8080", server.Addr)
		got := goals.run(t, heading, "")
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s printed no %s in %s", heading, want, got)
			}
		}
	}
}
