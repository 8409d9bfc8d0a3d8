//go:build e2e

package api_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"slidesolver/api"
	"slidesolver/test/rig"
)

// release is the commit whose clients must keep working.
const release = "0fed50b"

func releasedDescription(t *testing.T) string {
	t.Helper()
	text, err := rig.Output(exec.Command("git", "show", release+":api/openapi.yaml"))
	if err != nil {
		t.Fatalf("the clone must hold the release; a shallow one needs `git fetch --unshallow`: %v", err)
	}
	return text
}

func writeDescription(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "openapi.yaml")
	rig.Must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// breaks returns what oasdiff finds in a description that would break a client of the release.
func breaks(t *testing.T, description string) error {
	t.Helper()
	_, err := rig.Output(exec.CommandContext(t.Context(), "go", "run", "github.com/oasdiff/oasdiff@v1.39.0",
		"breaking", "--fail-on", "WARN", "--flatten-allof",
		writeDescription(t, releasedDescription(t)), writeDescription(t, description)))
	return err
}

func TestNothingBreaksSinceTheRelease(t *testing.T) {
	rig.Must(t, breaks(t, api.OpenAPI()))
}

func TestABreakIsFound(t *testing.T) {
	changes := []struct{ old, broken, finding string }{
		{"  /verify:", "  /check:", "api-path-removed-without-deprecation"},
		{"enum: [converted, eaten]", "enum: [converted]", "request-property-enum-value-removed"},
		{"required: [status, moves, ", "required: [status, ", "response-property-became-optional"},
		{"enum: [solved, unsolvable, ", "enum: [solved, paused, unsolvable, ", "response-property-enum-value-added"},
	}
	description := api.OpenAPI()
	for _, change := range changes {
		description = strings.Replace(description, change.old, change.broken, 1)
	}
	err := breaks(t, description)
	for _, change := range changes {
		if err == nil || !strings.Contains(err.Error(), change.finding) {
			t.Errorf("%q in place of %q is not reported as %s: %v", change.broken, change.old, change.finding, err)
		}
	}
}
