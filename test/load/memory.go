package main

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"slidesolver/test/rig"
)

// usage is what a server holds, by its own account and by the kernel's.
type usage struct {
	rig.Metrics
	rig.Memory
}

func (s *subject) usage() (usage, error) {
	metrics, err := s.Metrics()
	if err != nil {
		return usage{}, err
	}
	memory, err := s.Memory()
	return usage{metrics, memory}, err
}

func (s *subject) usageAtRest() (usage, error) {
	if err := s.AwaitRest(); err != nil {
		return usage{}, err
	}
	return s.usage()
}

// flood has 64 clients send the searches that eat memory fastest.
func flood(l *lab, s *subject) error {
	before, err := s.Metrics()
	if err != nil {
		return err
	}
	started := time.Now()
	// Timeouts differ, so that some searches have the time to fill the memory.
	crowd := s.Crowd(64, func(number uint64) rig.Request {
		return rig.Hungry(number).Within(min(l.duration, time.Duration(1+number%10)*time.Second)).Request()
	})
	l.sleep(l.duration)
	after, scrapeErr := s.Metrics()
	elapsed := time.Since(started)
	tally := crowd.Stop()

	if err := errors.Join(survived(l, s, tally), scrapeErr); err != nil {
		return err
	}
	busy := (after.BusySeconds - before.BusySeconds) / (elapsed.Seconds() * after.Workers)
	l.row(busy >= 0.9, "workers busy", "at least 90%", fmt.Sprintf("%.1f%% (%.2f CPUs used by %.0f workers)",
		100*busy, (after.CPUSeconds-before.CPUSeconds)/elapsed.Seconds(), after.Workers))
	return nil
}

// survived reports what a crowd got, and the most memory that the server has held so far.
func survived(l *lab, s *subject, tally rig.Tally) error {
	l.row(tally.Only(http.StatusOK, http.StatusTooManyRequests), "answers", "only 200 and 429", tally.String())
	return keptToLimit(l, s)
}

func keptToLimit(l *lab, s *subject) error {
	if s.Container == "" {
		l.skip("enforced memory limit", "podman is not installed")
	}
	memory, err := s.Memory()
	if err := errors.Join(s.Alive(), err); err != nil {
		return err
	}
	l.row(memory.Peak <= s.limit, "never killed; peak memory", "at most "+mebibytes(s.limit), mebibytes(memory.Peak))
	return nil
}

// loneAStar lets one A* run out of memory, and watches how much it came to hold.
func loneAStar(l *lab, s *subject) error {
	before, err := s.usage()
	if err != nil {
		return err
	}
	most, err := mostPrivate(s.Server, func() error {
		answer, err := s.Solve(l.ctx, rig.Hard(1).By("astar", "manhattan").Within(time.Minute))
		if err == nil && answer.StoppedBy != "memory" {
			err = fmt.Errorf("the search did not run out of memory: %+v", answer)
		}
		return err
	})
	if err != nil {
		return err
	}
	most -= before.Private
	left := float64(s.limit) - before.TableBytes
	share := float64(most) / left
	l.row(share >= 0.5, "share of memory after the tables", "at least 50%",
		fmt.Sprintf("%.0f%% (%s of %s)", 100*share, mebibytes(most), mebibytes(left)))
	return nil
}

// mostPrivate is the most private memory that the server holds while work runs.
func mostPrivate(server *rig.Server, work func() error) (most int64, err error) {
	ended := make(chan error, 1)
	go func() { ended <- work() }()
	for {
		memory, err := server.Memory()
		if err != nil {
			return 0, err
		}
		most = max(most, memory.Private)
		select {
		case err := <-ended:
			return most, err
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// idleAgain compares a server with its fresh self. Tables that it has loaded since are meant to stay.
func idleAgain(l *lab, s *subject) error {
	// The Go runtime keeps some freed heap for reuse.
	const heapSlack = 32 << 20
	s.Hangup()
	var now usage
	var goroutines, reserved, private bool
	var scrapeErr error
	_ = rig.Eventually(max(l.duration, 10*time.Second), func() error { // the rows tell what did not come back
		now, scrapeErr = s.usageAtRest()
		tables := now.TableBytes - s.fresh.TableBytes
		goroutines = now.Goroutines <= s.fresh.Goroutines
		reserved = now.ReservedBytes-tables <= s.fresh.ReservedBytes+1<<20
		private = float64(now.Private-s.fresh.Private) <= max(tables, 0)+heapSlack
		if scrapeErr == nil && (!goroutines || !reserved || !private) {
			return errors.New("not idle")
		}
		return nil
	})
	if scrapeErr != nil {
		return scrapeErr
	}
	l.row(goroutines, "goroutines", "as when fresh", fmt.Sprintf("%.0f, then %.0f", s.fresh.Goroutines, now.Goroutines))
	l.row(reserved, "reserved, without tables", "within 1 MiB of fresh",
		mebibytes(s.fresh.ReservedBytes-s.fresh.TableBytes)+", then "+mebibytes(now.ReservedBytes-now.TableBytes))
	l.row(private, "private memory", "within "+mebibytes(int64(heapSlack))+" of fresh", fmt.Sprintf("%s, then %s (tables %s, then %s)",
		mebibytes(s.fresh.Private), mebibytes(now.Private), mebibytes(s.fresh.TableBytes), mebibytes(now.TableBytes)))
	return nil
}
