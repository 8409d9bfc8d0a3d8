package solver

import (
	"cmp"
	"math/big"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/analysis"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// MostSolutions is the largest Options.MaxSolutions.
const MostSolutions = 10_000

// Choices is what a solved sliding problem offers besides one solution. Each part is nil unless it was asked for.
type Choices struct {
	MoveCosts []MoveCost
	// Solutions holds different optimal solutions. SolutionCount is how many there
	// are in all, and stays nil unless the count was finished.
	Solutions     [][]sliding.Move
	SolutionCount *big.Int
}

// MoveCost bounds the cost of solving a problem by a given first move, that move included.
type MoveCost struct {
	sliding.Slide
	// Cost is that of a solution that was found, and LowerBound is proven.
	Cost, LowerBound int
}

// Bytes is the memory that the choices hold.
func (c Choices) Bytes() (bytes int64) {
	for _, moves := range c.Solutions {
		bytes += analysis.SolutionBytes(moves)
	}
	return bytes
}

// choices works out what the options ask for, once the task has an incumbent. It also returns what left them short.
func (t *slidingTask) choices(o Options) (c Choices, stop error) {
	t.lastStep.Close()
	if o.MoveCosts {
		c.MoveCosts, stop = t.moveCosts(o)
	}
	if o.MaxSolutions != nil {
		c.Solutions = [][]sliding.Move{}
		if t.isProven() && !limit.IsFailure(stop) {
			stop = cmp.Or(t.countSolutions(&c, *o.MaxSolutions), stop)
		}
	}
	return c, stop
}

// moveCosts solves the problem that each first move leaves, with equal parts of the
// limits. A move can be undone, so that problem's cost is within 1 of this one's.
func (t *slidingTask) moveCosts(o Options) (costs []MoveCost, stop error) {
	metric := t.problem.Metric
	slides := metric.AppendSlides(nil, t.problem.Start.Shape, t.problem.Start.BlankCell())
	costs, o.Trace = make([]MoveCost, len(slides)), 0
	var ending error
	for i, slide := range slides {
		if ending == nil {
			ending = t.limiter.Yield()
		}
		costs[i] = MoveCost{slide, 1 + metric.CostAfter(slide, t.incumbent, t.upperBound), max(t.lowerBound, 1)}
		if ending != nil {
			stop = ending
		} else if short := t.costMove(&costs[i], t.limiter.Portion(1/float64(len(slides)-i)), o); limit.IsFailure(short) {
			return nil, short
		} else {
			stop = cmp.Or(short, stop)
		}
	}
	// Every solution starts with one of the moves.
	if t.upperBound > 0 {
		t.raiseLowerBound(slices.MinFunc(costs, func(a, b MoveCost) int { return a.LowerBound - b.LowerBound }).LowerBound)
	}
	return costs, stop
}

// costMove tightens the bounds of one move, and returns what stopped that.
func (t *slidingTask) costMove(move *MoveCost, l *limit.Limiter, o Options) error {
	sub := t.subtask(t.problem.After(sliding.Moves(move.Slide)), t.lowerBound-1, NoCost)
	defer sub.close()
	// Undoing the slide and then playing the incumbent is a first solution. A better one is joined to the slide in turn.
	bytes := int64(len(t.incumbent) + int(move.Steps))
	if err := sub.account.Reserve(2 * bytes); err != nil {
		return err
	}
	sub.offerIncumbent(t.finder, sliding.Append(append(make([]sliding.Move, 0, bytes), sliding.Moves(move.Reverse())...), t.incumbent))
	sub.account.Release(bytes)
	sub.weight = t.weight
	stop := t.searchNearby(sub, l, o)
	move.Cost, move.LowerBound = 1+sub.upperBound, 1+sub.lowerBound
	if cmp.Or(o.Algorithm, Auto) == Auto && move.Cost <= t.upperBound && len(sub.incumbent)+int(move.Steps) <= MaxMoves {
		t.offerIncumbent(sub.finder, sliding.Join(sliding.Moves(move.Slide), sub.incumbent))
	}
	return stop
}

// countSolutions counts the optimal solutions and lists up to most of them. The cost must be proven.
func (t *slidingTask) countSolutions(choices *Choices, most int) (stop error) {
	if !t.traits.hasWholeTables() {
		choices.Solutions, choices.SolutionCount, stop = analysis.Count(t.limiter, t.account, t.problem, t.incumbent, most, t.proveNearby)
		return stop
	}
	account := t.account.Open()
	defer account.Close()
	if err := account.Reserve(int64(most) * analysis.SolutionBytes(t.incumbent)); err != nil {
		return err
	}
	// Threads come upon solutions in no fixed order, so it lists the first in the order of their moves.
	var count int64
	visit := func(moves []sliding.Move) {
		count++
		if place, _ := slices.BinarySearchFunc(choices.Solutions, moves, slices.Compare); place < most {
			choices.Solutions = slices.Insert(choices.Solutions[:min(len(choices.Solutions), most-1)], place, moves)
		}
	}
	t.beginPhase(method{IDAStar, PatternDB, 1}, t.upperBound)
	stop = t.solver.tables.Use(t.limiter, t.class, func(lease *tablecache.Lease) error { return t.repeatLastIteration(account, lease, visit) })
	if stop == nil {
		choices.SolutionCount = big.NewInt(count)
	}
	return stop
}

// repeatLastIteration is that of the tuned IDA*, with no shortcut.
func (t *slidingTask) repeatLastIteration(account *memory.Account, lease *tablecache.Lease, visit func([]sliding.Move)) error {
	if t.traits.isBySlides {
		return lease.Slides.VisitSolutions(t.limiter, account, t.puzzle, t.upperBound, visit)
	}
	tree := t.solver.idastar.NewTree(t.puzzle, lease.Set)
	if err := tree.SelectPartitions(t.limiter, account, t.upperBound, nil); err != nil {
		return err
	}
	return tree.Iterate(t.limiter, account, idastar.Iteration{Threshold: t.upperBound, Visit: visit})
}
