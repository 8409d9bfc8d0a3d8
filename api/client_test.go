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

func serve(t *testing.T) *rig.Server {
	t.Helper()
	parts := rig.ForTest(t)
	binary, err := parts.Install()
	rig.Must(t, err)
	server, err := parts.Serve(binary, "--memory", "64MiB", "--cache-dir", t.TempDir())
	rig.Must(t, err)
	return server
}

// project is a copy of a client under testdata. Each has its own list of
// dependencies, so that no generator is a dependency of the service.
type project struct{ dir string }

func copyProject(t *testing.T, name string) project {
	t.Helper()
	dir := t.TempDir()
	rig.Must(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
	return project{dir}
}

func (p project) run(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = p.dir
	output, err := rig.Output(command)
	rig.Must(t, err)
	return output
}

// One program must compile and work with a client from either description.
func TestGoClientsCallEveryJSONRoute(t *testing.T) {
	const want = `health ok ok
generate 7 [[1 2 3] [8 0 4] [7 6 5]] 12
solve solved astar 12 true 13
verify true true 12
missionaries 11 far
black-white 14
problem invalid_option max_nodes
batch 1 [right] 2 invalid_board`
	server := serve(t)
	for name, description := range map[string]string{"released": releasedDescription(t), "current": api.OpenAPI()} {
		t.Run(name, func(t *testing.T) {
			client := copyProject(t, "client")
			client.run(t, "go", "tool", "oapi-codegen", "-generate", "types,client,skip-prune", "-package", "main", "-o", "api.go", writeDescription(t, description))
			if got := client.run(t, "go", "run", ".", "http://"+server.Addr); got != want {
				t.Errorf("the client printed:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

// The programs assert on each answer, and print the path of each request.
func TestTypeScriptClientsCallEveryRoute(t *testing.T) {
	server := serve(t)
	clients := copyProject(t, "typescript")
	rig.Must(t, os.WriteFile(filepath.Join(clients.dir, "openapi.yaml"), []byte(api.OpenAPI()), 0o644))
	clients.run(t, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	clients.run(t, "npm", "run", "build")
	for _, program := range []string{"openapi-fetch", "hey-api"} {
		t.Run(program, func(t *testing.T) {
			called := "\n" + clients.run(t, "node", filepath.Join("out", program+".js"), "http://"+server.Addr) + "\n"
			for path := range load(t, []byte(api.OpenAPI())).Paths.Map() {
				if !strings.Contains(called, "\n"+path+"\n") {
					t.Errorf("testdata/typescript/%s.ts does not call %s", program, path)
				}
			}
		})
	}
}
