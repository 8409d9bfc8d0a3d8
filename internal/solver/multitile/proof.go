package multitile

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/deepening"
	"slidesolver/internal/solver/limit"
)

// VisitSolutions takes a solvable puzzle whose goal is of the heuristic's class, with its optimal cost, and visits each optimal solution once.
// The moves are the visitor's to keep. Calls come one at a time, from any thread and in no fixed order.
func (h *Heuristic) VisitSolutions(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, cost int, visit func([]sliding.Move)) error {
	return deepening.Iteration[node, batch](h.newStart(p).trees).VisitSolutions(l, account, cost, visit)
}

// NewProof takes such a puzzle too.
func (h *Heuristic) NewProof(p sliding.Puzzle) *Proof {
	s := h.newStart(p)
	return deepening.NewProof(s.estimate(), s.trees)
}

// Proof is the iterations over one puzzle.
type Proof = deepening.Proof[node, batch]
