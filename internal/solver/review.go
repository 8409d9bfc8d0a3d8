package solver

import (
	"context"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/analysis"
	"slidesolver/internal/solver/limit"
)

// Review is the judgement of a game, and what it took.
type Review struct {
	analysis.Judgement
	limit.Effort
	// StoppedBy is the limit that left distances unproven, or empty.
	StoppedBy limit.Reason
}

// Review judges legal moves from a problem's start. Its error is as that of Solve.
func (s *Solver) Review(ctx context.Context, p sliding.Problem, moves []sliding.Move, r Resources) (Review, error) {
	l := r.start(ctx)
	t, err := s.newCheckedTask(l, r, p)
	if err != nil {
		return Review{}, err
	}
	defer t.close()
	judgement, stop := analysis.Review(l, t.account, t.problem, moves, t.proveNearby)
	return Review{judgement, l.Effort(), limit.ReasonOf(stop)}, limit.Failure(stop)
}
