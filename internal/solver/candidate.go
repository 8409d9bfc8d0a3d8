package solver

import (
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/generate"
	"slidesolver/internal/solver/limit"
)

// proveCandidate gives a candidate's distance, or its Ceiling if that is less. It is
// unproven if its own MaxNodes ran out, or if its Solution is not the one that is picked.
func (s *Solver) proveCandidate(l *limit.Limiter, account *memory.Account, p sliding.Problem, c generate.Candidate) (distance int, isProven bool, err error) {
	t := s.newSlidingTask(l, account.Open(), nil, p)
	defer t.close()
	t.upperBound = c.Ceiling // so that the proof looks no further
	if c.Solution != nil {
		t.upperBound++ // which must itself be found
	}
	phase := l.Phase(limit.Limits{MaxNodes: c.MaxNodes})
	// A partial goal's tables serve slides past 16 cells, unless a node limit must fall in the same place every time.
	c.WithTables = c.WithTables || t.traits.partial != nil && c.MaxNodes == 0
	var stop error
	if c.WithTables {
		stop = t.search(phase, Options{Algorithm: IDAStar, Heuristic: PatternDB})
	}
	if stop == nil && (!c.WithTables || c.Solution != nil && t.upperBound == c.Ceiling) {
		stop = t.proveRepeatably(phase)
	}
	if stop != nil && (!errors.Is(stop, limit.MaxNodes) || l.NodesLeft() == 0) {
		return 0, false, stop
	}
	return t.upperBound, stop == nil && (c.Solution == nil || slices.Equal(t.incumbent, c.Solution)), nil
}

// proveRepeatably ends with an incumbent that depends on the board alone, and not on tables or threads as
// those of the tuned proofs do. If tables for slides have proven the cost, it takes the first solution of that cost.
func (t *slidingTask) proveRepeatably(l *limit.Limiter) error {
	if t.traits.isBySlides && t.hasIncumbent {
		var first Choices
		stop := t.countSolutions(&first, 1)
		if stop == nil {
			t.incumbent = first.Solutions[0]
		}
		return stop
	}
	if t.hasIncumbent {
		t.upperBound++ // so that another of the same cost takes its place
	}
	if t.traits.isBySlides {
		return t.search(l, Options{Algorithm: AStar, Heuristic: Manhattan})
	}
	return t.search(l, Options{Algorithm: IDAStar, Heuristic: LinearConflict})
}
