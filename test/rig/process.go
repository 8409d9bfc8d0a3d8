package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// Patience is how long a part may take to start or to stop, on a loaded machine too.
const Patience = time.Minute

// Process is a running program whose output goes to a file.
type Process struct {
	cmd     *exec.Cmd
	logPath string
	// stop is the signal that asks it to end.
	stop   syscall.Signal
	exited chan struct{}
	exit   error // set before exited is closed
}

// Start runs a program in a directory of its own.
func (r *Rig) Start(program string, args ...string) (*Process, error) {
	dir, err := r.Dir(filepath.Base(program))
	if err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()

	p := &Process{cmd: exec.Command(program, args...), logPath: log.Name(), stop: syscall.SIGTERM, exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = dir, log, log
	// A server must not take up the jobs of whoever runs the tests.
	p.cmd.Env = append(os.Environ(), "SLIDESOLVER_DATABASE="+filepath.Join(dir, "jobs.db"))
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		p.exit = p.cmd.Wait()
		close(p.exited)
	}()
	r.processes = append(r.processes, p)
	return p, nil
}

// Alive returns nil while the process runs, and then says how it ended.
func (p *Process) Alive() error {
	select {
	case <-p.exited:
		return p.withLog(fmt.Errorf("ended with %s", p.cmd.ProcessState))
	default:
		return nil
	}
}

// Await calls ready until it succeeds. It gives up when the process ends.
func (p *Process) Await(ready func() error) error {
	err := Eventually(Patience, func() error {
		select {
		case <-p.exited:
			return nil
		default:
			return ready()
		}
	})
	if err != nil {
		return p.withLog(err)
	}
	return p.Alive()
}

// Terminate asks the process to end, as a rule with SIGTERM, and does not wait.
func (p *Process) Terminate() { p.Signal(p.stop) }

// Signal does nothing to a process that has ended.
func (p *Process) Signal(signal syscall.Signal) { _ = p.cmd.Process.Signal(signal) }

// Wait returns nil if the process ends in good time with status 0.
func (p *Process) Wait() error {
	select {
	case <-p.exited:
		return p.withLog(p.exit)
	case <-time.After(Patience):
		p.Kill()
		return p.withLog(errors.New("did not end, and was killed"))
	}
}

// Stop is Terminate and then Wait.
func (p *Process) Stop() error {
	p.Terminate()
	return p.Wait()
}

// Kill ends the process as `kill -9` does.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // fails only once it has ended
	<-p.exited
}

// Log is all that the process has printed.
func (p *Process) Log() string {
	content, err := os.ReadFile(p.logPath)
	if err != nil {
		return err.Error()
	}
	return string(content)
}

func (p *Process) withLog(err error) error {
	if err == nil {
		return nil
	}
	const quoted = 2000
	log := p.Log()
	return fmt.Errorf("%s: %w\n%s", filepath.Base(p.cmd.Path), err, log[max(0, len(log)-quoted):])
}
