package multitile

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// longIteration is the expansions, some 15 ms of work, after which Advance returns between iterations.
const longIteration = 100_000

// Bounds is what the caller knows of a puzzle's cost, in slides.
type Bounds struct {
	// Lower is proven. Upper is the incumbent's cost, or 0 if there is none.
	Lower, Upper int
	// Interrupt ends the search with search.ErrInterrupted when it is closed.
	Interrupt <-chan struct{}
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
func (p *Proof) Advance(l *limit.Limiter, account *memory.Account, bounds Bounds) (search.Result[sliding.Move], error) {
	result := search.Result[sliding.Move]{LowerBound: max(p.lowerBound, bounds.Lower)}
	it := Iteration{EarlyEnd: true, Interrupt: bounds.Interrupt}
	it.Visit = func(moves []sliding.Move) { result.Moves, result.Found = moves, true }
	for bounds.Upper == 0 || result.LowerBound < bounds.Upper {
		if result.LowerBound > MaxThreshold {
			return result, errThreshold
		}
		before := l.Effort().Expanded
		it.Threshold = result.LowerBound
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
