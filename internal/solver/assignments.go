package solver

import (
	"cmp"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// proveEachAssignment lists the ways to give each tile a cell to end in. Each is an exact
// problem, in which the tuned search looks for a solution that beats the incumbent. The least bound goes first.
func (t *slidingTask) proveEachAssignment(m method, l *limit.Limiter, account *memory.Account) error {
	type candidate struct {
		problem    sliding.Problem
		lowerBound int
	}
	const bytesPerCandidate = 384
	stop := account.Reserve(int64(t.traits.assignments) * bytesPerCandidate)
	var candidates []candidate
	for puzzle := range t.problem.Kinds().Assignments {
		if stop = cmp.Or(stop, l.Yield()); stop != nil {
			return t.absorb(m, slidingResult{}, stop)
		}
		if puzzle.Solvable() {
			problem := puzzle.Problem()
			problem.Metric = t.problem.Metric
			candidates = append(candidates, candidate{problem, lowerBoundOf(problem, puzzle, true)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.lowerBound - b.lowerBound })

	for i := 0; i < len(candidates) && stop == nil && !t.isSettled(); i++ {
		sub := t.subtask(candidates[i].problem, t.lowerBound, t.upperBound)
		stop = sub.search(l, m.options())
		sub.close()
		// No solution beats both the incumbent and the bound of the first assignment that is not settled.
		bound := min(t.upperBound, sub.upperBound)
		if !sub.isProven() {
			bound = min(bound, candidates[i].lowerBound)
		} else if i+1 < len(candidates) {
			bound = min(bound, candidates[i+1].lowerBound)
		}
		stop = t.absorb(m, slidingResult{Moves: sub.incumbent, Found: sub.hasIncumbent, LowerBound: bound}, stop)
	}
	return stop
}
