package solver

import (
	"context"

	"slidesolver/internal/solver/idastar"
)

// Prepare loads or builds the strongest tables that a puzzle's proof reads, if it reads any.
// Those for a search from the goal depend on the board, and are loaded only if they are stored.
func (s *Solver) Prepare(ctx context.Context, p Sliding) error {
	s.Warm()
	puzzle, isExact := p.Exact()
	traits := slidingTraits(p.Problem, isExact)
	switch {
	case traits.partial != nil && traits.proofWithTables() == partialIDAStar:
		return s.tables.Prepare(ctx, *traits.partial)
	case !traits.hasWholeTables():
		return nil
	}
	err := s.tables.Prepare(ctx, idastar.Forward.Class(puzzle).Under(p.Metric))
	if backward := idastar.Backward.Class(puzzle); err == nil && traits.isClassic() && s.tables.HasLarge(backward) {
		return s.tables.Prepare(ctx, backward)
	}
	return err
}
