package solver

import (
	"errors"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// This file has the steps that read pattern databases, and their dealings with the table cache.

// proveWithTables runs the tuned IDA* until the bounds meet. Before each of its
// long iterations it calls between, which may run other steps.
func (t *slidingTask) proveWithTables(l *limit.Limiter, between func()) {
	m := method{IDAStar, PatternDB, 1}
	t.withTablesFor(l, m, func(lease *tablecache.Lease) {
		proof := t.solver.idastar.NewProof(t.puzzle, lease.Set)
		for !t.isOver() {
			bounds := idastar.Bounds{Lower: t.lowerBound, Upper: t.upperBound, Interrupt: lease.Superseded()}
			result, err := proof.Advance(l, t.beginStep(), bounds)
			t.endStep(m, result, err)
			if err != nil || t.isProven() {
				return
			}
			t.upgradeIfHard(lease)
			between()
		}
	})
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

func (t *slidingTask) class() pdb.Class { return pdb.FrameOf(t.puzzle.Goal).Class }

// upgradeIfHard asks the cache for stronger tables, once the search has shown that it needs them.
func (t *slidingTask) upgradeIfHard(lease *tablecache.Lease) {
	const hardNodes = 50_000
	// A caller in more of a hurry would be slowed by a build, and gone before its end.
	const timeForBuild = 2 * time.Second
	if !lease.IsStrongest() && t.limiter.Effort().Expanded >= hardNodes {
		lease.RequestUpgrade(t.limiter.TimeLeft() >= timeForBuild)
	}
}
