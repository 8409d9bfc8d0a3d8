package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"slidesolver/test/rig"
)

// cheapWhileBusy times small requests while long searches hold every worker and more wait.
func cheapWhileBusy(l *lab, s *subject) error {
	var searches sync.WaitGroup
	defer searches.Wait()
	ctx, leave := context.WithCancel(l.ctx)
	defer leave()
	span := min(l.duration/4, time.Minute)
	workers := int(s.fresh.Workers)
	for range 2 * workers {
		searches.Go(func() {
			_, _ = s.Solve(ctx, rig.Endless(5*time.Minute)) // AwaitBusy sees any that ends early
		})
	}
	for _, probe := range []struct {
		name, path string
		body       func(number uint64) string
	}{
		{"3x3 solve", "/solve", func(number uint64) string { return rig.Random(3, number).JSON() }},
		{"easy 4x4 solve", "/solve", func(number uint64) string { return rig.Easy(number).JSON() }},
		{"/healthz", "/healthz", func(uint64) string { return "" }},
	} {
		if err := rig.AwaitBusy(workers, s.Server); err != nil {
			return err
		}
		samples, err := sample(span, func(number uint64) (time.Duration, error) {
			time.Sleep(2 * time.Millisecond) // so that each request has to wake the server
			reply, err := s.OK(ctx, probe.path, probe.body(number))
			return reply.FirstByte, err
		})
		if err != nil {
			return err
		}
		l.latency(probe.name, 25*time.Millisecond, samples)
	}
	return rig.AwaitBusy(workers, s.Server)
}

// longSearch makes requests that one algorithm cannot finish in a second.
type longSearch struct {
	name string
	next func(seed uint64) rig.Search
}

func longSearches() []longSearch {
	hard := func(algorithm, heuristic string) longSearch {
		return longSearch{algorithm + " " + heuristic + " 4x4", func(seed uint64) rig.Search {
			return rig.Hard(seed).By(algorithm, heuristic)
		}}
	}
	random := func(algorithm string, side int) longSearch {
		return longSearch{fmt.Sprintf("%s %dx%[2]d", algorithm, side), func(seed uint64) rig.Search {
			return rig.Random(side, seed).By(algorithm, "")
		}}
	}
	return []longSearch{
		hard("bfs", "none"), hard("dfs", "none"), hard("astar", "manhattan"), hard("idastar", "manhattan"),
		random("best_first", 12), random("astar", 5), random("idastar", 5),
		random("auto", 5), random("auto", 100), random("beam", 20),
	}
}

// forEachLongSearch reports how long after some moment each algorithm reacts.
// Most moments come early, for many samples; the first comes late, when a
// search has much memory to give back.
func forEachLongSearch(l *lab, react func(search rig.Search, moment time.Duration) (time.Duration, error)) error {
	searches := longSearches()
	for _, search := range searches {
		samples, err := sample(l.duration/time.Duration(len(searches)), func(number uint64) (time.Duration, error) {
			if number == 0 {
				return react(search.next(number), min(l.duration/60, 2*time.Second).Round(time.Millisecond))
			}
			return react(search.next(number), time.Duration(20+number*7%40)*time.Millisecond)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", search.name, err)
		}
		l.latency(search.name, 20*time.Millisecond, samples)
	}
	return nil
}

// lateness times the first byte of an answer from the request's timeout. An early one counts as 0.
func lateness(l *lab, s *subject) error {
	return forEachLongSearch(l, func(search rig.Search, timeout time.Duration) (time.Duration, error) {
		reply, err := s.OK(l.ctx, "/solve", search.Within(timeout).JSON())
		return max(0, reply.FirstByte-timeout), err
	})
}

// release times from a client's leaving to its request's line in the log, which
// is written after the worker is free. Polling the metrics would take a core, and
// longer than what is being timed.
//
// Some of these searches set off table builds, which take workers too. So it is
// only once those have ended that all workers must be free.
func release(l *lab, s *subject) error {
	err := forEachLongSearch(l, func(search rig.Search, stay time.Duration) (time.Duration, error) {
		ctx, cancel := context.WithTimeout(l.ctx, stay)
		defer cancel()
		id := rand.Text()
		_, err := s.OK(ctx, "/solve", search.Within(time.Minute).JSON(), "X-Request-Id: "+id)
		if !errors.Is(err, context.DeadlineExceeded) {
			return 0, cmp.Or(err, errNoSample) // answered before the client left
		}
		left, _ := ctx.Deadline()
		time.Sleep(10 * time.Millisecond) // so that reading the log does not delay what it shows
		ended, err := s.endOf(id)
		return ended.Sub(left), err
	})
	if err := errors.Join(err, s.AwaitRest()); err != nil {
		return err
	}
	return rig.AwaitBusy(0, s.Server)
}

// endOf waits for a request's line in the log, and gives its time, rounded up.
func (s *subject) endOf(id string) (time.Time, error) {
	var line struct{ Time time.Time }
	err := rig.Eventually(rig.Patience, func() error {
		_, rest, _ := strings.Cut(s.Log(), id+`",`)
		return json.NewDecoder(strings.NewReader("{" + rest)).Decode(&line)
	})
	if err != nil {
		return time.Time{}, fmt.Errorf("the request never ended: %w", err)
	}
	return line.Time.Add(time.Millisecond), nil
}
