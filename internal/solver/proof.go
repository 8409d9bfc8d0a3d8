package solver

import (
	"errors"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// This file has the steps that read pattern databases, and their dealings with the table cache.

// proveWithTables runs the tuned IDA* until the bounds meet. Before each of its
// long iterations it calls between, which may run other steps, and looks for the
// tables that would let it search from the goal.
func (t *slidingTask) proveWithTables(l *limit.Limiter, between func()) {
	m := method{IDAStar, PatternDB, 1}
	t.withTablesFor(l, m, func(lease *tablecache.Lease) {
		proof := t.newProof(lease)
		twoEnded, hasTwoEnds := proof.(*idastar.Proof)
		if hasTwoEnds {
			defer twoEnded.Close()
		}
		var backward *tablecache.Lease
		defer func() { backward.Release() }()
		for !t.isOver() {
			bounds := search.Bounds{Lower: t.lowerBound, Upper: t.upperBound, Interrupt: lease.Superseded()}
			result, err := proof.Advance(l, t.beginStep(), bounds)
			t.endStep(m, result, err)
			t.upgradeIfHard(lease)
			if err != nil || t.isProven() {
				return
			}
			between()
			if !hasTwoEnds {
				continue
			}
			if next := t.backwardTables(lease); next != nil {
				twoEnded.AllowBackward(next.Set)
				backward.Release()
				backward = next
			}
		}
	})
}

// proof is the tuned IDA* of either metric. It returns before each long iteration, to be called again.
type proof interface {
	Advance(*limit.Limiter, *memory.Account, search.Bounds) (search.Result[sliding.Move], error)
}

func (t *slidingTask) newProof(lease *tablecache.Lease) proof {
	if t.isBySlides() {
		return lease.Slides.NewProof(t.puzzle)
	}
	return t.solver.idastar.NewProof(t.puzzle, lease.Set)
}

// backwardTables leases the tables for a search from the goal, or is nil if none are
// in memory. It asks for large ones, unless the forward search is still on small ones itself.
func (t *slidingTask) backwardTables(forward *tablecache.Lease) *tablecache.Lease {
	// A build takes the workers for some seconds, and on average halves what is left of the proof.
	const spentBeforeBuild, leftForBuild = 10 * time.Second, 30 * time.Second
	// A smaller proof would end before the tables were loaded.
	const longNodes = 1_000_000
	class, effort := idastar.Backward.Class(t.puzzle), t.limiter.Effort()
	if forward.IsLarge() && effort.Expanded >= longNodes {
		t.solver.tables.RequestSpare(class, effort.Elapsed >= spentBeforeBuild && t.limiter.TimeLeft() >= leftForBuild)
	}
	return t.solver.tables.TryAcquire(class)
}

// withTablesFor runs a step with the tables that its method reads, and again
// whenever it has broken off because stronger ones have come.
func (t *slidingTask) withTablesFor(l *limit.Limiter, m method, step func(*tablecache.Lease)) {
	if m.heuristic != PatternDB {
		step(nil)
		return
	}
	lease, err := t.solver.tables.Acquire(l, t.class())
	if err != nil {
		t.endStep(m, search.Result[sliding.Move]{}, err)
		return
	}
	func() {
		defer lease.Release()
		step(lease)
	}()
	if errors.Is(t.stop, search.ErrInterrupted) {
		t.stop = nil
		t.withTablesFor(l, m, step)
	}
}

// class is the kind of goal, which says what tables the puzzle reads.
func (t *slidingTask) class() pdb.Class {
	return idastar.Forward.Class(t.puzzle).Under(t.problem.Metric)
}

// upgradeIfHard asks the cache for stronger tables, once the search has shown that it needs them.
func (t *slidingTask) upgradeIfHard(lease *tablecache.Lease) {
	const hardNodes = 50_000
	const timeForBuild = 2 * time.Second
	if t.limiter.Effort().Expanded >= hardNodes {
		lease.RequestUpgrade(t.limiter.TimeLeft() >= timeForBuild)
	}
}
