// Load measures how the service behaves under pressure, and prints each figure
// beside its target. It starts its own servers, sends only to loopback, and ends
// by itself. It needs Linux; podman, to enforce memory limits; and nginx.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"slidesolver/test/rig"
)

const (
	smallContainer = 256 << 20
	largeContainer = 1 << 30
)

type scenario struct {
	name string
	run  func(*lab) error
}

func scenarios() []scenario {
	return []scenario{
		{"flood-256MiB", onServer(smallContainer, flood)},
		{"flood-1GiB", onServer(largeContainer, flood)},
		{"mixed-256MiB", onServer(smallContainer, mixed)},
		{"bounds-128MiB", bounds(smallContainer / 2)},
		{"bounds-256MiB", bounds(smallContainer)},
		{"lone-astar", onServer(largeContainer, loneAStar)},
		{"cheap", onServer(largeContainer, cheapWhileBusy)},
		{"hints", onServer(largeContainer, hints)},
		{"beside-batches", onServer(largeContainer, besideBatches)},
		{"burst", onServer(largeContainer, burst)},
		{"fair-share", onServer(largeContainer, fairShare)},
		{"lateness", onServer(largeContainer, lateness)},
		{"release", onServer(largeContainer, release)},
		{"throughput", onServer(largeContainer, throughput)},
		{"levels", onServer(largeContainer, levels)},
		{"verify", onServer(largeContainer, verify)},
		{"batch", batch},
		{"restart", restart},
		{"baseline", againstBaseline},
	}
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func run() error {
	var names []string
	for _, s := range scenarios() {
		names = append(names, s.name)
	}
	usual, jobs := strings.Join(names, ","), newJobFlags()
	for _, s := range jobs.scenarios() {
		names = append(names, s.name)
	}
	only := flag.String("only", usual, "the `scenarios` to run; with -board, also "+strings.Join(names[len(scenarios()):], ", "))
	duration := flag.Duration("duration", time.Minute, "how long a scenario keeps up its load, 1s to 10m")
	cacheDir := flag.String("cache-dir", "", "keep the tables in this `directory` between runs (default: build them anew)")
	baseline := flag.String("baseline", "", "the absolute `path` of an earlier build, to compare speed with")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return fmt.Errorf("no scenario is named %q; there are %s", name, strings.Join(names, ", "))
		}
	}
	if *duration < time.Second || *duration > 10*time.Minute {
		return errors.New("-duration must be from 1s to 10m")
	}

	parts, err := rig.New()
	if err != nil {
		return err
	}
	defer parts.Close()
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	l, err := newLab(interrupted, parts, *duration, *cacheDir)
	if err != nil {
		return err
	}
	l.baseline = *baseline
	for _, s := range slices.Concat(scenarios(), jobs.scenarios()) {
		if slices.Contains(chosen, s.name) && interrupted.Err() == nil {
			l.section(s.name, func() error { return l.atRest(s.run) })
		}
	}
	if interrupted.Err() != nil {
		return errors.New("interrupted")
	}
	for _, s := range l.subjects {
		l.section("idle again, in "+mebibytes(s.limit), func() error { return idleAgain(l, s) })
	}
	return l.verdict()
}
