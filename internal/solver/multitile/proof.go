package multitile

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// longIteration is the expansions, some 15 ms of work, after which Advance returns between iterations.
const longIteration = 100_000

// Estimate is h for a solvable puzzle whose goal is of the heuristic's class. It measures
// from scratch, which takes as long as a hundred expansions of a proof.
func (h *Heuristic) Estimate(p sliding.Puzzle) int { return h.newStart(p).estimate() }

// VisitSolutions takes such a puzzle with its optimal cost, and visits each optimal solution once.
// The moves are the visitor's to keep. Calls come one at a time, from any thread and in no fixed order.
func (h *Heuristic) VisitSolutions(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, cost int, visit func([]sliding.Move)) error {
	return h.newStart(p).iterate(l, account, iteration{threshold: cost, visit: visit})
}

// Proof is the iterations over one puzzle.
type Proof struct {
	start      *start
	lowerBound int
	expanded   int64
}

// NewProof takes a solvable puzzle whose goal is of the heuristic's class.
func (h *Heuristic) NewProof(p sliding.Puzzle) *Proof {
	s := h.newStart(p)
	return &Proof{start: s, lowerBound: s.estimate()}
}

// Advance raises the threshold a slide at a time, until it finds a solution, which is
// optimal, or proves that none is cheaper than the incumbent. Once iterations have grown
// long it returns after each, with the bound so far, and may be called again.
func (p *Proof) Advance(l *limit.Limiter, account *memory.Account, bounds search.Bounds) (search.Result[sliding.Move], error) {
	result := search.Result[sliding.Move]{LowerBound: max(p.lowerBound, bounds.Lower)}
	it := iteration{endsEarly: true, interrupt: bounds.Interrupt}
	it.visit = func(moves []sliding.Move) { result.Moves, result.Found = moves, true }
	for bounds.Upper == 0 || result.LowerBound < bounds.Upper {
		before := l.Effort().Expanded
		it.threshold = result.LowerBound
		err := p.start.iterate(l, account, it)
		if result.Found {
			return result, nil
		}
		if err != nil {
			return result, err
		}
		result.LowerBound++
		p.lowerBound, p.expanded = result.LowerBound, p.expanded+l.Effort().Expanded-before
		if p.expanded >= longIteration {
			break
		}
	}
	return result, nil
}
