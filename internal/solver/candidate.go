package solver

import (
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/generate"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// proveCandidate gives a candidate's distance, or its Ceiling if that is less. It is
// unproven if its own MaxNodes ran out, or if its Solution is not the one that is picked.
func (s *Solver) proveCandidate(l *limit.Limiter, account *memory.Account, p sliding.Problem, c generate.Candidate) (distance int, isProven bool, err error) {
	t := s.newSlidingTask(l, account.Open(), new(Monitor), p)
	defer t.close()
	t.upperBound = c.Ceiling // so that the proof looks no further
	if c.Solution != nil {
		t.upperBound++ // which must itself be found
	}
	phase := l.Phase(limit.Limits{MaxNodes: c.MaxNodes})
	if c.WithTables {
		t.search(phase, method{IDAStar, PatternDB, 1})
	}
	if t.stop == nil && (!c.WithTables || c.Solution != nil && t.upperBound == c.Ceiling) {
		t.proveRepeatably(phase)
	}
	if t.stop != nil && (!errors.Is(t.stop, limit.MaxNodes) || l.NodesLeft() == 0) {
		return 0, false, t.stop
	}
	return t.upperBound, t.stop == nil && (c.Solution == nil || slices.Equal(t.incumbent, c.Solution)), nil
}

// proveRepeatably ends with an incumbent that depends on the board alone, and not on tables or threads as
// those of the tuned proofs do. If there are tables for slides, it takes a board whose cost they have proven.
func (t *slidingTask) proveRepeatably(l *limit.Limiter) {
	switch m := (method{IDAStar, PatternDB, 1}); {
	case !t.isBySlides():
		t.search(l, method{IDAStar, LinearConflict, 1})
	case !t.hasTables():
		t.proveGeneral(l)
	default:
		var first Choices
		t.withTablesFor(l, m, func(lease *tablecache.Lease) { t.visitSolutions(&first, 1, lease) })
		if t.stop == nil {
			t.offerIncumbent(m, first.Solutions[0])
		}
	}
}
