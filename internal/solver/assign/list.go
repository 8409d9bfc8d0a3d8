package assign

import (
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// Candidate is one way to give each tile a cell to end in, as a problem with one goal board.
type Candidate struct {
	sliding.Problem
	// LowerBound is the one that needs no search.
	LowerBound int
}

// ByBound orders candidates by their lower bounds.
func ByBound(a, b Candidate) int { return a.LowerBound - b.LowerBound }

// List gives all of a problem's solvable assignments, the least bound first. They stay reserved in the account.
func List(l *limit.Limiter, account *memory.Account, p sliding.Problem) (candidates []Candidate, err error) {
	const bytesPerCandidate = 384
	kinds := p.Kinds()
	if err := account.Reserve(int64(kinds.CountAssignments()) * bytesPerCandidate); err != nil {
		return nil, err
	}
	for puzzle := range kinds.Assignments {
		if err := l.Yield(); err != nil {
			return nil, err
		}
		if puzzle.Solvable() {
			exact := sliding.Problem{Start: puzzle.Start, Goal: sliding.Goal{Board: puzzle.Goal}, Metric: p.Metric}
			candidates = append(candidates, Candidate{exact, puzzle.LeastCost(p.Metric)})
		}
	}
	slices.SortStableFunc(candidates, ByBound)
	return candidates, nil
}
