package solver

import (
	"cmp"
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/assign"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/partial"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// This file runs the steps that are IDA* with tables.

// advance is a tuned IDA*. It returns before each long iteration, to be called again.
type advance func(*limit.Limiter, *memory.Account, search.Bounds) (slidingResult, error)

// A proof's next iteration brings its work to about so many times what it is so far. Duplicates are few in a partial goal's.
const wholeGrowth, partialGrowth = 5, 3

// deepen runs a proof until the task is settled. Before each long iteration it asks for stronger tables, and calls between.
func (t *slidingTask) deepen(l *limit.Limiter, account *memory.Account, lease *tablecache.Lease, next advance, growth int, between func()) error {
	for bounds := (search.Bounds{Interrupt: lease.Superseded(), OnIteration: t.beginIteration}); ; between() {
		bounds.Lower, bounds.Upper = t.lowerBound, t.upperBound
		if stop := t.absorb(next(l, account, bounds)); stop != nil || t.isSettled() {
			return stop
		}
		if tried := lease.Demand(growth); tried != nil {
			if stop := l.Await(tried); stop != nil {
				return stop
			}
		}
	}
}

func (t *slidingTask) tunedIDAStar(l *limit.Limiter, account *memory.Account, lease *tablecache.Lease) error {
	if t.traits.isBySlides {
		return t.deepen(l, account, lease, lease.Slides.NewProof(t.puzzle).Advance, wholeGrowth, func() {})
	}
	if lease.Set.IsExact() {
		return t.absorb(idastar.Descend(l, t.puzzle, lease.Set, search.Bounds{Upper: t.upperBound, OnIteration: t.beginIteration}))
	}
	proof := t.solver.idastar.NewProof(t.puzzle, lease.Set)
	defer proof.Close()
	return t.deepen(l, account, lease, proof.Advance, wholeGrowth, func() {
		if backward := lease.Spare(idastar.Backward.Class(t.puzzle)).Set; backward != nil {
			proof.AllowBackward(backward)
		}
	})
}

func (t *slidingTask) partialIDAStar(m method, l *limit.Limiter, account *memory.Account, lease *tablecache.Lease) error {
	h := lease.Partial
	if h == nil {
		h = partial.Tableless(*t.traits.partial)
	}
	if !h.HasTables() {
		m.heuristic = Manhattan
	}
	t.beginPhase(m, noThreshold)
	proof := h.NewProof(t.problem)
	defer proof.Close()
	if stop := t.deepen(l, account, lease, proof.Advance, partialGrowth, func() {}); !errors.Is(stop, limit.MaxMoves) {
		return stop
	}
	return t.textbookSearch(m, l, account, lease.Tables, 0) // whose paths have no greatest length
}

// proveEachAssignment is IDA* whose root has a child for each way to give the tiles a cell. Each is
// an exact problem for the tuned IDA*, and a common threshold keeps that from searching any beyond the optimal cost.
func (t *slidingTask) proveEachAssignment(l *limit.Limiter, account *memory.Account) error {
	candidates, stop := assign.List(l, account, t.problem)
	if stop != nil {
		return stop
	}
	// Most proofs are so short that starting each iteration anew would double their time. A stop that matters comes again.
	const quickNodes = 20_000
	_ = t.searchAssignments(l.Phase(limit.Limits{MaxNodes: quickNodes}), candidates, NoCost)
	for stop == nil && !t.isSettled() {
		t.noteIteration(t.lowerBound)
		stop = t.searchAssignments(l, candidates, t.lowerBound+1)
	}
	return stop
}

// searchAssignments looks in each for a solution that costs less than the ceiling and the incumbent, and raises their bounds.
func (t *slidingTask) searchAssignments(l *limit.Limiter, candidates []assign.Candidate, ceiling int) (stop error) {
	for i := 0; i < len(candidates) && stop == nil && !t.isSettled(); i++ {
		if c, upper := &candidates[i], min(ceiling, t.upperBound); c.LowerBound < upper {
			sub := t.subtask(c.Problem, max(c.LowerBound, t.lowerBound), upper)
			stop = cmp.Or(sub.search(l, Options{Algorithm: IDAStar}), l.Yield())
			sub.close()
			c.LowerBound, stop = sub.lowerBound, t.absorb(slidingResult{Moves: sub.incumbent, Found: sub.hasIncumbent}, stop)
		}
	}
	t.raiseLowerBound(slices.MinFunc(candidates, assign.ByBound).LowerBound)
	return stop
}
