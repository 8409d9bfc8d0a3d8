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
		sub, restBound := t.subtask(candidates[i].problem, t.lowerBound, t.upperBound), NoCost
		if i+1 < len(candidates) {
			restBound = candidates[i+1].lowerBound
		}
		// Other steps may improve the incumbent while this one is paused. No earlier assignment beats it.
		sub.onBound = func() {
			sub.upperBound = min(sub.upperBound, t.upperBound)
			t.raiseLowerBound(min(sub.lowerBound, sub.upperBound, restBound))
		}
		stop = sub.search(l, m.options())
		sub.close()
		sub.onBound()
		stop = t.absorb(m, slidingResult{Moves: sub.incumbent, Found: sub.hasIncumbent}, stop)
	}
	return stop
}
