package solver

import (
	"context"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/generate"
	"slidesolver/internal/solver/limit"
)

// GenerateOptions asks for random boards.
type GenerateOptions struct {
	Goal  sliding.Board
	Count int
	Seed  uint64
	// Distinct allows no board twice.
	Distinct bool
	// BlankAtGoal keeps the blank in its goal cell.
	BlankAtGoal bool
	// Unsolvable draws from the boards that cannot reach the goal.
	Unsolvable bool
	// Distance, if set, is the cost of each board's optimal solution under the Metric.
	// It is the least of a band if MaxDistance is greater.
	Distance    *int
	MaxDistance int
	Metric      sliding.Metric
	Resources
}

// Check returns an *OptionError if it is known that no board is as asked for.
func (o GenerateOptions) Check() error {
	switch {
	case o.Unsolvable && o.Goal.Cells() < 3:
		return refuse("solvable", "every %s board is solvable", o.Goal.Shape)
	case o.Distance == nil:
		return nil
	case o.Unsolvable:
		return refuse("distance", "an unsolvable board has no distance; leave out %s or %s", phrase.Field("distance"), phrase.Field("solvable"))
	case *o.Distance < 0 || *o.Distance > MaxMoves:
		return refuse("distance", "%s must be from 0 to 4,000,000, not %d", phrase.Field("distance"), *o.Distance)
	}
	if err := o.band().Check(); err != nil {
		return refuse("distance", "%v", err)
	}
	return nil
}

func (o GenerateOptions) band() generate.Band {
	return generate.Band{Goal: o.Goal, Least: *o.Distance, Most: min(max(*o.Distance, o.MaxDistance), MaxMoves), BlankAtGoal: o.BlankAtGoal, Metric: o.Metric}
}

// Generated is the boards that were drawn.
type Generated struct {
	// Boards that repeat may share their tiles.
	Boards []generate.Sample
	// Repeats counts the boards that equal an earlier one.
	Repeats int
	limit.Effort
	// StoppedBy is the limit that left the list short. Without one, a short list has all the boards that exist.
	StoppedBy limit.Reason
}

// Generate draws boards for options that have passed Check. Its error is as that of Solve.
func (s *Solver) Generate(ctx context.Context, o GenerateOptions) (Generated, error) {
	l, account := o.start(ctx), o.Ledger.Open()
	defer account.CloseSoon()

	order := generate.Order{Count: o.Count, Distinct: o.Distinct, Seed: o.Seed}
	for order.Count > 0 && account.Reserve(int64(order.Count)*generate.SampleBytes(o.Goal.Shape)) != nil {
		order.Count /= 2
	}
	drawn, err := s.draw(l, account, o, order)
	if err == nil && len(drawn.Samples) == order.Count && order.Count < o.Count {
		err = memory.ErrExhausted
	}
	return Generated{drawn.Samples, drawn.Repeats(), l.Effort(), limit.ReasonOf(err)}, limit.Failure(err)
}

func (s *Solver) draw(l *limit.Limiter, account *memory.Account, o GenerateOptions, order generate.Order) (*generate.Collection, error) {
	if o.Distance == nil {
		return generate.Shuffle(l, o.Goal, sliding.Population{BlankAtGoal: o.BlankAtGoal, Unsolvable: o.Unsolvable}, order)
	}
	return o.band().Draw(l, account, order, func(l *limit.Limiter, c generate.Candidate) (int, bool, error) {
		return s.proveCandidate(l, account, sliding.Problem{Start: c.Board, Goal: sliding.Goal{Board: o.Goal}, Metric: o.Metric}, c)
	})
}
