package solver

import (
	"context"
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/generate"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// GenerateOptions asks for random boards.
type GenerateOptions struct {
	Goal  sliding.Board
	Count int
	Seed  uint64
	// BlankAtGoal keeps the blank in its goal cell.
	BlankAtGoal bool
	// Unsolvable draws from the boards that cannot reach the goal.
	Unsolvable bool
	// Distance, if set, is the cost of each board's optimal solution under the Metric.
	Distance *int
	Metric   sliding.Metric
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
	if err := o.layer().Check(); err != nil {
		return refuse("distance", "%v", err)
	}
	return nil
}

func (o GenerateOptions) layer() generate.Layer {
	return generate.Layer{Goal: o.Goal, Distance: *o.Distance, BlankAtGoal: o.BlankAtGoal, Metric: o.Metric}
}

// Generated is the boards that were drawn. Those that repeat may share their tiles.
type Generated struct {
	Boards []sliding.Board
	limit.Effort
	// StoppedBy is the limit that left the list short, or empty if it is whole.
	StoppedBy limit.Reason
}

// Generate draws boards for options that have passed Check. Its error is as that of Solve.
func (s *Solver) Generate(ctx context.Context, o GenerateOptions) (Generated, error) {
	l, account := o.start(ctx), o.Ledger.Open()
	defer account.CloseSoon()

	const boardOverhead = 96 // its header, the allocator's rounding, and its entry in a set
	wanted := o.Count
	for o.Count > 0 && account.Reserve(int64(o.Count)*int64(boardOverhead+4*o.Goal.Cells())) != nil {
		o.Count /= 2
	}
	boards, err := s.draw(l, account, o)
	if err == nil && len(boards) < wanted {
		err = memory.ErrExhausted
	}
	generated := Generated{boards, l.Effort(), limit.ReasonOf(err)}
	if generated.StoppedBy != "" {
		err = nil
	}
	return generated, err
}

func (s *Solver) draw(l *limit.Limiter, account *memory.Account, o GenerateOptions) ([]sliding.Board, error) {
	if o.Distance == nil {
		return generate.Shuffle(l, o.Goal, sliding.Population{BlankAtGoal: o.BlankAtGoal, Unsolvable: o.Unsolvable}, o.Count, o.Seed)
	}
	drawing, err := o.layer().Draw(l, account, o.Count, o.Seed)
	for err == nil && !drawing.IsDone() {
		err = s.proveCandidate(l, account, o, drawing)
	}
	return drawing.Boards(), err
}

// proveCandidate tells a drawing the distance of the next board that it proposes.
func (s *Solver) proveCandidate(l *limit.Limiter, account *memory.Account, o GenerateOptions, drawing *generate.Drawing) error {
	candidate, err := drawing.Propose()
	if err != nil || drawing.IsDone() {
		return err
	}
	t := s.newSlidingTask(l, account.Open(), new(Monitor), sliding.Problem{Start: candidate.Board, Goal: sliding.Goal{Board: o.Goal}, Metric: o.Metric})
	defer t.close()
	t.upperBound = *o.Distance + 1 // so that the proof looks no further
	phase, isSmall := l.Phase(limit.Limits{MaxNodes: candidate.MaxNodes}), o.Goal.Cells() <= smallCells
	if isSmall {
		t.search(phase, method{IDAStar, PatternDB, 1})
	}
	if !isSmall || candidate.Solution != nil && t.upperBound == *o.Distance {
		t.proveRepeatably(phase)
	}
	if t.stop != nil && (!errors.Is(t.stop, limit.MaxNodes) || l.NodesLeft() == 0) {
		return t.stop
	}
	drawing.Report(t.upperBound, t.hasIncumbent && (candidate.Solution == nil || slices.Equal(t.incumbent, candidate.Solution)))
	return nil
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
