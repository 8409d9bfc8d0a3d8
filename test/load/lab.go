package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"slidesolver/test/rig"
)

// lab is what the scenarios share.
type lab struct {
	report
	ctx      context.Context // ends at Ctrl-C
	rig      *rig.Rig
	duration time.Duration
	binary   string
	cacheDir string
	baseline string // an earlier build, or empty
	subjects []*subject
}

// subject is a server that stays up through all scenarios of its size, so that leaks add up.
type subject struct {
	*rig.Server
	limit int64
	fresh usage
}

func newLab(ctx context.Context, parts *rig.Rig, duration time.Duration, cacheDir string) (*lab, error) {
	fmt.Printf("%d CPUs, shared by the servers and their clients. Building the program and its tables.\n", runtime.NumCPU())
	binary, err := parts.Install()
	if err != nil {
		return nil, err
	}
	if cacheDir == "" {
		cacheDir = filepath.Join(parts.Scratch, "tables")
	}
	if cacheDir, err = filepath.Abs(cacheDir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(cacheDir, 0o755); err != nil {
		return nil, err
	}
	if _, err := rig.Output(exec.CommandContext(ctx, binary, "tables", "build", "--cache-dir", cacheDir)); err != nil {
		return nil, err
	}
	return &lab{ctx: ctx, rig: parts, duration: duration, binary: binary, cacheDir: cacheDir}, nil
}

// atRest runs a scenario once the table builds that earlier ones began have ended.
func (l *lab) atRest(scenario func(*lab) error) error {
	var servers errgroup.Group
	for _, s := range l.subjects {
		if s.Alive() == nil {
			servers.Go(s.AwaitRest)
		}
	}
	if err := servers.Wait(); err != nil {
		return err
	}
	return scenario(l)
}

// onServer makes a scenario of a measurement on the server with a memory limit.
func onServer(limit int64, measure func(*lab, *subject) error) func(*lab) error {
	return func(l *lab) error {
		s, err := l.subject(limit)
		if err != nil {
			return err
		}
		if err := s.Alive(); err != nil {
			return err
		}
		return measure(l, s)
	}
}

func (l *lab) subject(limit int64) (*subject, error) {
	for _, s := range l.subjects {
		if s.limit == limit {
			return s, nil
		}
	}
	server, err := l.serve(limit, "--caller-header", callerHeader)
	if err != nil {
		return nil, err
	}
	s := &subject{Server: server, limit: limit}
	if s.fresh, err = s.usageAtRest(); err != nil {
		return nil, err
	}
	l.subjects = append(l.subjects, s)
	return s, nil
}

// serve runs the program as the image holds it: alone, with read-only tables.
// Without podman, the server is only told its limit.
func (l *lab) serve(limit int64, flags ...string) (*rig.Server, error) {
	if _, err := exec.LookPath("podman"); err != nil {
		return l.rig.Serve(l.binary, append(flags, "--cache-dir", l.cacheDir, "--memory", fmt.Sprintf("%dMiB", limit>>20))...)
	}
	return l.rig.ServeIn(rig.Container{Memory: limit, Run: append([]string{
		"--volume", l.cacheDir + ":/tables:ro", "--rootfs", filepath.Dir(l.binary), "/slidesolver", "--cache-dir", "/tables",
	}, flags...)})
}

// rested waits for the table builds of a server that has just started.
func rested(server *rig.Server, err error) (*rig.Server, error) {
	if err != nil {
		return nil, err
	}
	return server, server.AwaitRest()
}

// sleep returns early at Ctrl-C.
func (l *lab) sleep(duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-l.ctx.Done():
	}
}

// errNoSample is a try that had nothing to measure.
var errNoSample = errors.New("no sample")

// sample calls measure with 0, 1, 2 and so on until a span of time has passed, and at least twice.
func sample(span time.Duration, measure func(number uint64) (time.Duration, error)) ([]time.Duration, error) {
	var samples []time.Duration
	for number, end := uint64(0), time.Now().Add(span); number < 2 || time.Now().Before(end); number++ {
		switch sample, err := measure(number); {
		case err == nil:
			samples = append(samples, sample)
		case !errors.Is(err, errNoSample):
			return nil, err
		}
	}
	return samples, nil
}
