//go:build e2e

package e2e

import (
	"fmt"
	"os/exec"
	"testing"

	"slidesolver/test/rig"
)

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	text, err := rig.Output(cmd)
	rig.Must(t, err)
	return text
}

// serveImage runs the image with two workers, whatever the machine has.
func serveImage(t *testing.T, r *rig.Rig, image string, memory int64) *rig.Server {
	t.Helper()
	server, err := r.ServeIn(rig.Container{Memory: memory, Run: []string{image, "--workers", "2"}})
	rig.Must(t, err)
	return server
}

func buildProgram(t *testing.T, r *rig.Rig) string {
	t.Helper()
	binary, err := r.Install()
	rig.Must(t, err)
	return binary
}

// awaitStatus waits until a GET of path answers with a status.
func awaitStatus(t *testing.T, server *rig.Server, path string, status int) {
	t.Helper()
	rig.Must(t, server.Await(func() error {
		reply, err := server.Send(t.Context(), path, "")
		if err == nil && reply.Status != status {
			err = fmt.Errorf("%s answers %d, not %d: %s", path, reply.Status, status, reply.Body)
		}
		return err
	}))
}

func serve(t *testing.T, r *rig.Rig, binary string, flags ...string) *rig.Server {
	t.Helper()
	server, err := r.Serve(binary, flags...)
	rig.Must(t, err)
	return server
}

func scrape(t *testing.T, server *rig.Server) rig.Metrics {
	t.Helper()
	metrics, err := server.Metrics()
	rig.Must(t, err)
	return metrics
}

// wantProven returns the length of a solution that must come back optimal.
func wantProven(t *testing.T, client rig.Client, search rig.Search) int {
	t.Helper()
	answer, err := client.Solve(t.Context(), search.Within(rig.Patience))
	rig.Must(t, err)
	if !answer.Optimal {
		t.Errorf("%s was not proven: %+v", search.JSON(), answer)
	}
	return answer.Length
}
