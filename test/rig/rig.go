// Package rig starts the real parts of a deployment on loopback: the server,
// natively or in a container, and nginx and Prometheus with the configuration
// under deploy/. The end-to-end tests and the load test share it.
package rig

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Rig owns a scratch directory and the processes started through it.
type Rig struct {
	Root    string // the repository
	Scratch string

	processes []*Process
}

// New returns an empty rig. The caller must Close it.
func New() (*Rig, error) {
	module, err := Output(exec.Command("go", "env", "GOMOD"))
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "slidesolver-rig-")
	if err != nil {
		return nil, err
	}
	// Containers and nginx's workers run as other users.
	return &Rig{Root: filepath.Dir(module), Scratch: scratch}, os.Chmod(scratch, 0o755)
}

// Close ends whatever still runs, and removes the scratch directory.
func (r *Rig) Close() {
	for _, process := range slices.Backward(r.processes) {
		_ = process.Stop() // whoever cares how it ends has stopped it already
	}
	os.RemoveAll(r.Scratch)
}

// Dir makes a new directory in the scratch directory.
func (r *Rig) Dir(name string) (string, error) {
	dir, err := os.MkdirTemp(r.Scratch, name+"-")
	if err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o755)
}

// writeConfig writes a file in a new directory, and returns the paths of both.
func (r *Rig) writeConfig(name, content string) (dir, path string, err error) {
	if dir, err = r.Dir(name); err != nil {
		return "", "", err
	}
	path = filepath.Join(dir, name)
	return dir, path, os.WriteFile(path, []byte(content), 0o644)
}

// Install builds the program as `make install` does, alone in a directory, and returns its path.
func (r *Rig) Install() (string, error) {
	dir, err := r.Dir("bin")
	if err != nil {
		return "", err
	}
	_, err = Output(exec.Command("make", "-C", r.Root, "install", "BINDIR="+dir))
	return filepath.Join(dir, "slidesolver"), err
}

// Shipped reads a file under deploy/ and replaces pairs of old and new text,
// such as host names. It fails if an old text is not there.
func (r *Rig) Shipped(name string, pairs ...string) (string, error) {
	content, err := os.ReadFile(filepath.Join(r.Root, "deploy", name))
	if err != nil {
		return "", err
	}
	for pair := range slices.Chunk(pairs, 2) {
		if !bytes.Contains(content, []byte(pair[0])) {
			return "", fmt.Errorf("deploy/%s has no %q", name, pair[0])
		}
	}
	return strings.NewReplacer(pairs...).Replace(string(content)), nil
}

// Output runs a command and returns what it printed. An error quotes all of its output.
func Output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, &stdout, &stderr)
	}
	return strings.TrimSpace(stdout.String()), nil
}

// FreeAddr returns a loopback address that nothing listens on.
func FreeAddr() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return listener.Addr().String(), nil
}

// Eventually calls check until it succeeds, or returns its last error once patience runs out.
func Eventually(patience time.Duration, check func() error) error {
	deadline := time.Now().Add(patience)
	for {
		err := check()
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
