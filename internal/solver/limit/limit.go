// Package limit tells a search when to stop, and when to let others run.
//
// A search calls Yield between pieces of work: Meter.Yield before it expands
// nodes, and Limiter.Yield at least every millisecond in work that expands none.
// Only there can it be made to wait for a worker, and there it learns that it must
// stop. It then returns that error as it is.
package limit

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"
)

// Forever is the time that is left where there is no timeout. Adding to it does not overflow.
const Forever = time.Duration(math.MaxInt64 / 4)

// Limits bounds a search from its start. A zero field sets no bound.
type Limits struct {
	// Timeout may be negative, for a search whose time has run out already.
	Timeout  time.Duration
	MaxNodes int64
	// PauseInQueue stops the clock while the search waits for a worker, so that
	// it gets its whole timeout however busy the process is. Phase ignores it.
	PauseInQueue bool
}

// Effort is what a search has spent.
type Effort struct {
	// Expanded counts the states whose successors were made, and Generated those successors.
	Expanded, Generated int64
	// Elapsed leaves out the waits for a worker.
	Elapsed time.Duration
}

// Since is what was spent after an earlier reading.
func (e Effort) Since(earlier Effort) Effort {
	return Effort{e.Expanded - earlier.Expanded, e.Generated - earlier.Generated, e.Elapsed - earlier.Elapsed}
}

// Limiter holds one search, or one phase of it, to its limits. A phase is a part of
// the search with tighter limits of its own. Yield and Await are
// for the thread that it was made for; any goroutine may call the rest.
type Limiter struct {
	*search
	parent *Limiter
	// deadline is a time on the search's Clock.
	deadline time.Duration
	// nodeCeiling is the value of granted, a count that all phases share, at which this one must stop.
	nodeCeiling int64
	outOfNodes  atomic.Bool
	turns       *turns
	// isExtra marks the limiter of an extra thread, which never waits for a worker.
	isExtra bool
}

// search is what all phases and threads of one search share.
type search struct {
	ctx          context.Context
	scheduler    Scheduler
	started      time.Time
	pauseInQueue bool

	// granted counts the nodes that meters have claimed, expanded or not.
	granted, expanded, generated atomic.Int64
	// queued sums the finished waits for a worker. queuedSince is when the present
	// one began, counted from started, or 0.
	queued, queuedSince atomic.Int64
	// borrowed sums the time of the extra threads that have ended.
	borrowed atomic.Int64
	// paused sums the WorkerTime of the pauses between turns that have ended.
	paused atomic.Int64
	// hasPanicked stops the other threads once an extra one has failed.
	hasPanicked atomic.Bool
}

// New starts the clock of a search. A deadline of ctx is a Timeout. If ctx ends with the
// cause Shutdown, that is the reason for the stop; with any other cause, it is Abandoned.
func New(ctx context.Context, limits Limits, scheduler Scheduler) *Limiter {
	// Small searches feel each allocation.
	both := &struct {
		limiter Limiter
		search  search
	}{search: search{ctx: ctx, scheduler: scheduler, started: time.Now(), pauseInQueue: limits.PauseInQueue}}
	l := &both.limiter
	l.search, l.deadline, l.nodeCeiling = &both.search, min(cmp.Or(limits.Timeout, Forever), Forever), math.MaxInt64
	l.tighten(Limits{MaxNodes: limits.MaxNodes})
	if deadline, isSet := ctx.Deadline(); isSet {
		l.deadline = min(l.deadline, deadline.Sub(l.started))
	}
	return l
}

// Standalone is New for a search on one thread that shares no workers, as in tools and tests.
func Standalone(limits Limits) *Limiter { return New(context.Background(), limits, Threads(1)) }

// Phase returns a limiter for one step of the search. It shares l's counts, and
// stops at its own limits or at l's, whichever come first.
func (l *Limiter) Phase(limits Limits) *Limiter {
	phase := &Limiter{search: l.search, parent: l, deadline: l.deadline, nodeCeiling: l.nodeCeiling, turns: l.turns, isExtra: l.isExtra}
	phase.tighten(limits)
	return phase
}

// Portion is a phase with a share of the time and the nodes that are left.
func (l *Limiter) Portion(share float64) *Limiter {
	limits := Limits{Timeout: cmp.Or(time.Duration(share*float64(l.TimeLeft())), -1)}
	if share < 1 { // all of an unlimited count would overflow
		limits.MaxNodes = max(int64(share*float64(l.NodesLeft())), 1)
	}
	return l.Phase(limits)
}

// Overtime is a phase that keeps to its own timeout, even where that is later than l's. It is for
// work that is too quick to make an answer late, and that a pause of the process should not cost.
func (l *Limiter) Overtime(limits Limits) *Limiter {
	phase := l.Phase(Limits{})
	phase.deadline = Forever
	phase.tighten(limits)
	return phase
}

func (l *Limiter) tighten(limits Limits) {
	if limits.Timeout != 0 {
		l.deadline = min(l.deadline, l.Clock()+min(limits.Timeout, Forever))
	}
	if granted := l.granted.Load(); limits.MaxNodes > 0 && limits.MaxNodes < l.nodeCeiling-granted {
		l.nodeCeiling = granted + limits.MaxNodes
	}
}

// Clock is the time that has counted against the timeout so far. A search that
// sizes its work by its own speed measures that on this clock.
func (l *Limiter) Clock() time.Duration { return l.clockAt(time.Since(l.started)) }

func (l *Limiter) clockAt(age time.Duration) time.Duration {
	if l.pauseInQueue {
		return l.elapsedAt(age)
	}
	return age
}

func (l *Limiter) elapsedAt(age time.Duration) time.Duration {
	if since := l.queuedSince.Load(); since != 0 {
		age = time.Duration(since)
	}
	return age - time.Duration(l.queued.Load())
}

// TimeLeft is the time until the deadline, or Forever if there is none.
func (l *Limiter) TimeLeft() time.Duration {
	if l.deadline == Forever {
		return Forever
	}
	return l.deadline - l.Clock()
}

// NodesLeft is the number of expansions that no meter has claimed yet.
func (l *Limiter) NodesLeft() int64 {
	for phase := l; phase != nil; phase = phase.parent {
		if phase.outOfNodes.Load() {
			return 0
		}
	}
	return max(0, l.nodeCeiling-l.granted.Load())
}

// Effort is that of the whole search. It is exact once all meters are closed,
// and a fraction of a millisecond behind until then.
func (l *Limiter) Effort() Effort {
	return Effort{l.expanded.Load(), l.generated.Load(), l.elapsedAt(time.Since(l.started))}
}

// Expanded is that of Effort, and does not read the clock.
func (l *Limiter) Expanded() int64 { return l.expanded.Load() }

// WorkerTime is Effort's Elapsed, and the time of the extra threads that have ended.
func (l *Limiter) WorkerTime() time.Duration {
	return l.elapsedAt(time.Since(l.started)) + time.Duration(l.borrowed.Load())
}

// Err is the reason that all work must stop, or nil. It never waits. The node
// limit is no such reason: it stops only expansions, through Meter.Yield.
func (l *Limiter) Err() error { return l.errAt(time.Since(l.started)) }

func (l *Limiter) errAt(age time.Duration) error {
	switch ended := l.ctx.Err(); {
	case ended != nil && errors.Is(context.Cause(l.ctx), Shutdown):
		return Shutdown
	case ended != nil && errors.Is(ended, context.DeadlineExceeded):
		return Timeout
	case ended != nil || l.hasPanicked.Load():
		return Abandoned
	case l.clockAt(age) >= l.deadline:
		return Timeout
	}
	return nil
}

// Yield lets the scheduler run other searches first, if it is their turn. It
// returns a Reason if this one must stop, or the scheduler's refusal.
func (l *Limiter) Yield() error {
	age := time.Since(l.started)
	return l.yieldAt(&age)
}

// yieldAt is given the search's age, and brings it up to date if it waits. Small searches feel each reading of the clock.
func (l *Limiter) yieldAt(age *time.Duration) error {
	if err := l.errAt(*age); err != nil || l.isExtra {
		return err
	}
	if hasPaused, err := l.pauseIfTurnIsOver(l.clockAt(*age)); hasPaused {
		*age = time.Since(l.started)
		if err = cmp.Or(err, l.errAt(*age)); err != nil {
			return err
		}
	}
	if l.scheduler.MayRun(l.started.Add(*age)) {
		return nil
	}
	ctx, cancel := l.ctx, func() {}
	if !l.pauseInQueue {
		ctx, cancel = context.WithTimeout(l.ctx, l.TimeLeft())
	}
	defer cancel()
	before := *age
	l.queuedSince.Store(int64(max(before, 1)))
	refusal := l.scheduler.Wait(ctx)
	*age = time.Since(l.started)
	l.queued.Add(int64(*age - before))
	l.queuedSince.Store(0)
	if err := l.Err(); err != nil {
		return err
	}
	return refusal
}

// Await gives up the worker until some other goroutine's work is done, and then
// yields. It returns early if the search must stop.
func (l *Limiter) Await(done <-chan struct{}) (err error) {
	for isDone := false; !isDone && err == nil; err = l.Yield() {
		ctx, cancel := context.WithTimeout(l.ctx, l.timeLeftInTurn())
		l.scheduler.Idle()
		select {
		case <-done:
			isDone = true
		case <-ctx.Done():
		}
		cancel()
	}
	return err
}

// grant claims up to want nodes. If there are none, every phase that has reached its ceiling stays out of nodes.
func (l *Limiter) grant(want int64) int64 {
	for l.NodesLeft() > 0 {
		granted := l.granted.Load()
		if got := min(want, l.nodeCeiling-granted); got > 0 && l.granted.CompareAndSwap(granted, granted+got) {
			return got
		}
	}
	for phase := l; phase != nil && l.granted.Load() >= phase.nodeCeiling; phase = phase.parent {
		phase.outOfNodes.Store(true)
	}
	return 0
}
