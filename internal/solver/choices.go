package solver

import (
	"cmp"
	"math/big"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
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
		bytes += solutionBytes(moves)
	}
	return bytes
}

func solutionBytes(moves []sliding.Move) int64 { return int64(32 + len(moves)) }

// choices works out what the options ask for, once the task has an incumbent. It also returns what left them short.
func (t *slidingTask) choices(o Options) (c Choices, stop error) {
	t.freeLastStep()
	if o.MoveCosts {
		c.MoveCosts, stop = t.moveCosts(o)
	}
	if o.MaxSolutions != nil {
		c.Solutions = [][]sliding.Move{}
		if t.isProven() && !isFailure(stop) {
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
		} else if short := t.costMove(&costs[i], portion(t.limiter, len(slides)-i), o); isFailure(short) {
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
	defer t.adoptPhases(sub)()
	// Undoing the slide and then playing the incumbent is a first solution. A better one is joined to the slide in turn.
	bytes := int64(len(t.incumbent) + int(move.Steps))
	if err := sub.account.Reserve(2 * bytes); err != nil {
		return err
	}
	sub.offerIncumbent(t.finder, sliding.Append(append(make([]sliding.Move, 0, bytes), sliding.Moves(move.Reverse())...), t.incumbent))
	sub.account.Release(bytes)
	sub.weight = t.weight
	stop := sub.search(l, o)
	move.Cost, move.LowerBound = 1+sub.upperBound, 1+sub.lowerBound
	if cmp.Or(o.Algorithm, Auto) == Auto && move.Cost <= t.upperBound && len(sub.incumbent)+int(move.Steps) <= MaxMoves {
		t.offerIncumbent(sub.finder, sliding.Join(sliding.Moves(move.Slide), sub.incumbent))
	}
	return stop
}

// countSolutions counts the optimal solutions and lists up to most of them. The cost must be proven.
func (t *slidingTask) countSolutions(choices *Choices, most int) error {
	if t.traits.hasWholeTables() {
		return t.visitSolutions(choices, most)
	}
	c := counting{slidingTask: t, choices: choices, most: most, counts: map[countKey]*big.Int{}}
	count, stop := c.count(t.problem, t.upperBound, t.incumbent)
	choices.SolutionCount = count
	return stop
}

// visitSolutions runs the last iteration of the tuned IDA* again, with no shortcut.
// Its threads come upon solutions in no fixed order, so it lists the first in the order of their moves.
func (t *slidingTask) visitSolutions(choices *Choices, most int) error {
	var count int64
	visit := func(moves []sliding.Move) {
		count++
		if place, _ := slices.BinarySearchFunc(choices.Solutions, moves, slices.Compare); place < most {
			choices.Solutions = slices.Insert(choices.Solutions[:min(len(choices.Solutions), most-1)], place, moves)
		}
	}
	m, account := method{IDAStar, PatternDB, 1}, t.account.Open()
	defer account.Close()
	if err := account.Reserve(int64(most) * solutionBytes(t.incumbent)); err != nil {
		return err
	}
	t.beginPhase(m, t.upperBound)
	stop := t.withTablesFor(m, t.limiter, func(use *tableUse) error { return t.repeatLastIteration(account, use.lease, visit) })
	if stop == nil {
		choices.SolutionCount = big.NewInt(count)
	}
	return stop
}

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

// counting finds the optimal solutions of a problem that has no whole tables. With many goal boards they can be millions, and they form
// a graph: from each board on one, a move leads on if a proof finds the board after
// it nearer to the goal. Solutions mostly join up again, so each board is counted once.
type counting struct {
	*slidingTask
	choices *Choices
	most    int
	path    []sliding.Move
	// counts has the number of solutions that go on from each board tried, at each cost left.
	counts map[countKey]*big.Int
}

type countKey struct {
	state    string
	costLeft int
}

// count takes a problem that cannot be solved for less than costLeft, and a solution of that cost if one is known.
func (c *counting) count(p sliding.Problem, costLeft int, known []sliding.Move) (*big.Int, error) {
	if err := c.limiter.Yield(); err != nil {
		return nil, err
	}
	if costLeft == 0 {
		return c.countEnd(p)
	}
	key := countKey{string(sliding.NewSlideCursor(p).AppendState(nil)), costLeft}
	count, isCounted := c.counts[key]
	// Until the list is full, a counted board is walked again, to list its solutions after this new path to it.
	if isCounted && (count.Sign() == 0 || len(c.choices.Solutions) == c.most) {
		return count, nil
	}
	const bytesPerEntry = 128
	if err := c.account.Reserve(int64(bytesPerEntry+len(key.state)) + memory.SizeOf[sliding.Tile](p.Start.Cells())); err != nil {
		return nil, err
	}
	count = new(big.Int)
	if known == nil && !isCounted {
		sub := c.subtask(p, costLeft, costLeft+1)
		endPhase := c.adoptPhases(sub)
		stop := sub.prove(c.limiter)
		endPhase()
		if sub.close(); stop != nil {
			return nil, stop
		}
		if known = sub.incumbent; !sub.hasIncumbent || sub.upperBound > costLeft {
			c.counts[key] = count
			return count, nil
		}
	}
	for _, slide := range p.Metric.AppendSlides(nil, p.Start.Shape, p.Start.BlankCell()) {
		onward, err := c.countAfter(p, costLeft, known, slide)
		if err != nil {
			return nil, err
		}
		count.Add(count, onward)
	}
	c.counts[key] = count
	return count, nil
}

func (c *counting) countAfter(p sliding.Problem, costLeft int, known []sliding.Move, slide sliding.Slide) (*big.Int, error) {
	before, moves := c.path, sliding.Moves(slide)
	if len(before) > 0 && slide.Move == before[len(before)-1].Reverse() {
		return new(big.Int), nil
	}
	if known != nil && p.Metric.First(known) == slide {
		known = known[slide.Steps:]
	} else {
		known = nil
	}
	c.path = append(c.path, moves...)
	defer func() { c.path = before }()
	return c.count(p.After(moves), costLeft-1, known)
}

func (c *counting) countEnd(p sliding.Problem) (*big.Int, error) {
	if !p.Goal.IsMetBy(p.Start) {
		return new(big.Int), nil
	}
	if len(c.choices.Solutions) < c.most {
		if err := c.account.Reserve(solutionBytes(c.path)); err != nil {
			return nil, err
		}
		c.choices.Solutions = append(c.choices.Solutions, slices.Clone(c.path))
	}
	return big.NewInt(1), nil
}
