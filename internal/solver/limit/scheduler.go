package limit

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// Scheduler shares workers between searches, as one of them sees it. A worker is
// the right to use a processor, not a goroutine. The first three methods are
// called on the search's own thread only.
type Scheduler interface {
	// MayRun reports whether the search can go on without calling Wait.
	MayRun(now time.Time) bool
	// Wait lets others run, and returns when the search has a worker or ctx has
	// ended. An error is a refusal to run the search any further.
	Wait(ctx context.Context) error
	// Idle gives up the worker until the next Wait.
	Idle()

	// TryBorrow takes an idle worker for an extra thread, and Return gives it
	// back, with the time that the thread ran.
	TryBorrow() bool
	Return(used time.Duration)
	// ShouldYield reports that borrowed workers are wanted back.
	ShouldYield() bool
}

// WorkerGroup runs parts of one search on extra threads, as far as workers are idle.
type WorkerGroup struct {
	limiter *Limiter
	running sync.WaitGroup
	failure atomic.Pointer[string]
}

// WorkerGroup returns an empty group. Its owner must Wait for it.
func (l *Limiter) WorkerGroup() *WorkerGroup { return &WorkerGroup{limiter: l} }

// TryGo runs work on an idle worker, and reports whether there was one. The work
// gets a limiter of its own, whose Yield never waits. Instead it must return
// within a fraction of a millisecond once ShouldYield is true.
func (g *WorkerGroup) TryGo(work func(*Limiter)) bool {
	scheduler := g.limiter.scheduler
	if !scheduler.TryBorrow() {
		return false
	}
	extra := g.limiter.Phase(Limits{})
	extra.isExtra = true
	g.running.Go(func() {
		started := time.Now()
		defer func() {
			used := time.Since(started)
			extra.borrowed.Add(int64(used))
			scheduler.Return(used)
		}()
		defer g.catchPanic()
		work(extra)
	})
	return true
}

// ShouldYield reports that extra threads must leave their work to the search's own.
func (g *WorkerGroup) ShouldYield() bool {
	return g.limiter.scheduler.ShouldYield() || g.limiter.isPaused()
}

// Wait blocks until all work has returned. If any of it panicked, Wait panics in
// its place, so that the failure costs one request and not the process.
func (g *WorkerGroup) Wait() {
	g.running.Wait()
	if failure := g.failure.Load(); failure != nil {
		panic(*failure)
	}
}

func (g *WorkerGroup) catchPanic() {
	if cause := recover(); cause != nil {
		failure := fmt.Sprintf("%v\n\non an extra thread:\n%s", cause, debug.Stack())
		g.failure.CompareAndSwap(nil, &failure)
		g.limiter.hasPanicked.Store(true)
	}
}

// Threads returns a scheduler for a search that has n threads to itself.
func Threads(n int) Scheduler { return make(extraThreads, n-1) }

type extraThreads chan struct{}

func (extraThreads) MayRun(time.Time) bool      { return true }
func (extraThreads) Wait(context.Context) error { return nil }
func (extraThreads) Idle()                      {}
func (extraThreads) ShouldYield() bool          { return false }
func (t extraThreads) Return(time.Duration)     { <-t }

func (t extraThreads) TryBorrow() bool {
	select {
	case t <- struct{}{}:
		return true
	default:
		return false
	}
}
