//go:build e2e

package recipes

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

// holds reports that an answer has all that a page shows of it.
func holds(shown, got any) bool {
	members, isObject := shown.(map[string]any)
	if !isObject {
		return reflect.DeepEqual(shown, got)
	}
	others, _ := got.(map[string]any)
	for name, member := range members {
		if !holds(member, others[name]) {
			return false
		}
	}
	return true
}

// Each shell block must succeed, and give the JSON that follows it, in which "..." leaves members out.
func TestTheExamplesGiveWhatThePagesShow(t *testing.T) {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	server, err := r.Serve(binary, "--cache-dir", "", "--memory", "128MiB")
	rig.Must(t, err)
	here := strings.NewReplacer("localhost:8080", server.Addr, "bin/slidesolver", "slidesolver", "curl ", "curl -sS ")
	shell := runner{server.Addr, binary, map[string]string{"Recipes": "echo 123406758 >boards.jsonl\n"}}
	for _, name := range []string{"README.md", "docs/api.md", "docs/boards.md", "docs/large-boards.md", "docs/multi-tile.md"} {
		page, err := os.ReadFile(filepath.Join(r.Root, name))
		rig.Must(t, err)
		for _, example := range regexp.MustCompile("(?s)```sh\n(.*?)```\\s*(?:```json\n(.*?)```)?").FindAllStringSubmatch(string(page), -1) {
			printed := shell.run(t, "", here.Replace(example[1]))
			if example[2] == "" {
				if strings.Contains(printed, `"code":`) {
					t.Errorf("%s: %s gives %s", name, example[1], printed)
				}
				continue
			}
			var shown, got any
			rig.Must(t, json.Unmarshal([]byte(strings.ReplaceAll(example[2], ", ...", "")), &shown))
			if json.Unmarshal([]byte(printed), &got) != nil || !holds(shown, got) {
				t.Errorf("%s: %s gives %s", name, example[1], printed)
			}
		}
	}
}
