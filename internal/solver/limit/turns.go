package limit

import (
	"math"
	"sync/atomic"
	"time"
)

// turns divides a long piece of work, such as a proof, so that other work can run in between.
type turns struct {
	pause func() (next Limits, err error)
	// outer divides the work that this is a part of, if anything does.
	outer *turns
	// The present turn ends at a time on the search's Clock, or at a count of its expansions.
	deadline time.Duration
	expanded atomic.Int64
	isPaused atomic.Bool
	// err is what pause has ended the work with.
	err error
}

// InTurns returns a phase for work that would lose what it has done if it were stopped.
// When a turn's limits are spent, the work's next Yield calls pause, which may do other
// work under l. The work then goes on exactly where it was, as it does after waiting for
// a worker, for the turn that pause gives. If pause gives an error, Yield returns that.
func (l *Limiter) InTurns(first Limits, pause func() (next Limits, err error)) *Limiter {
	phase := l.Phase(Limits{})
	phase.turns = &turns{pause: pause, outer: l.turns}
	phase.turns.begin(l, first)
	return phase
}

// EndTurn spends what is left of the turn of a limiter from InTurns.
func (l *Limiter) EndTurn() { l.turns.expanded.Store(0) }

// UnpausedTime is WorkerTime without that of the pauses which have ended. Work in turns measures itself by it.
func (l *Limiter) UnpausedTime() time.Duration {
	return l.WorkerTime() - time.Duration(l.paused.Load())
}

func (t *turns) begin(l *Limiter, limits Limits) {
	t.deadline = Forever
	if limits.Timeout != 0 {
		t.deadline = l.Clock() + min(limits.Timeout, Forever)
	}
	t.expanded.Store(math.MaxInt64)
	if done := l.expanded.Load(); limits.MaxNodes > 0 && limits.MaxNodes < math.MaxInt64-done {
		t.expanded.Store(done + limits.MaxNodes)
	}
}

// pauseIfTurnIsOver reports whether it has paused, which takes time.
func (l *Limiter) pauseIfTurnIsOver(clock time.Duration) (hasPaused bool, err error) {
	for t := l.turns; t != nil; t = t.outer {
		if t.err == nil && (clock >= t.deadline || l.expanded.Load() >= t.expanded.Load()) {
			var next Limits
			t.isPaused.Store(true)
			unpaused := l.UnpausedTime()
			next, t.err = t.pause()
			if l.paused.Add(int64(l.UnpausedTime() - unpaused)); t.err == nil {
				t.begin(l, next)
				t.isPaused.Store(false)
			}
			hasPaused = true
		}
		if t.err != nil {
			return true, t.err
		}
	}
	return hasPaused, nil
}

func (l *Limiter) isPaused() bool {
	for t := l.turns; t != nil; t = t.outer {
		if t.isPaused.Load() {
			return true
		}
	}
	return false
}

// withinTurn caps a claim of nodes, so that a turn on one thread ends at the same node every time.
func (l *Limiter) withinTurn(nodes int64) int64 {
	for t := l.turns; t != nil; t = t.outer {
		nodes = min(nodes, t.expanded.Load()-l.granted.Load())
	}
	return nodes
}

func (l *Limiter) timeLeftInTurn() time.Duration {
	left := l.TimeLeft()
	for t := l.turns; t != nil; t = t.outer {
		left = min(left, t.deadline-l.Clock())
	}
	return left
}
