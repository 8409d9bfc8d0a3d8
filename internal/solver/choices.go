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

// choices works out what the options ask for, once the task has an incumbent.
func (t *slidingTask) choices(m method, o Options) (c Choices) {
	if t.isProven() {
		t.stop = nil // from here on it says what left the choices short
	}
	if o.MoveCosts {
		c.MoveCosts = t.moveCosts(m)
	}
	if o.MaxSolutions != nil {
		c.Solutions = [][]sliding.Move{}
		if t.isProven() && !t.hasFailed() {
			t.countSolutions(&c, *o.MaxSolutions)
		}
	}
	return c
}

// moveCosts solves the problem that each first move leaves, with equal parts of the
// limits. A move can be undone, so that problem's cost is within 1 of this one's.
func (t *slidingTask) moveCosts(m method) []MoveCost {
	metric := t.problem.Metric
	slides := metric.AppendSlides(nil, t.problem.Start.Shape, t.problem.Start.BlankCell())
	costs := make([]MoveCost, len(slides))
	for i, slide := range slides {
		// Undoing the slide and then playing the incumbent is a first solution.
		known := sliding.Join(sliding.Moves(slide.Reverse()), t.incumbent)
		costs[i] = MoveCost{slide, 1 + metric.Cost(known), max(t.lowerBound, 1)}
		if t.hasFailed() || t.limiter.Err() != nil {
			t.stop = cmp.Or(t.stop, t.limiter.Err())
			continue
		}
		phase := portion(t.limiter, int64(len(slides)-i), limit.Forever)
		sub := t.subtask(phase, t.problem.After(sliding.Moves(slide)), t.lowerBound-1, NoCost)
		sub.offerIncumbent(t.method, known)
		sub.maxDepth = t.maxDepth
		if !sub.isOver() {
			sub.run(m)
		}
		sub.close()
		costs[i].Cost, costs[i].LowerBound = 1+sub.upperBound, 1+sub.lowerBound
		if moves := sliding.Join(sliding.Moves(slide), sub.incumbent); m.algorithm == Auto && metric.Cost(moves) < t.upperBound {
			t.offerIncumbent(sub.method, moves)
		}
		if !sub.isProven() && sub.stop != nil {
			t.stop = sub.stop
		}
	}
	// Every solution starts with one of the moves.
	if t.upperBound > 0 {
		t.raiseLowerBound(slices.MinFunc(costs, func(a, b MoveCost) int { return a.LowerBound - b.LowerBound }).LowerBound)
	}
	return costs
}

// countSolutions counts the optimal solutions and lists up to most of them. The cost must be proven.
func (t *slidingTask) countSolutions(choices *Choices, most int) {
	if t.hasTables() {
		t.withTablesFor(t.limiter, method{IDAStar, PatternDB, 1}, func(lease *tablecache.Lease) { t.visitSolutions(choices, most, lease) })
		return
	}
	c := counting{slidingTask: t, choices: choices, most: most, counts: map[countKey]*big.Int{}}
	count, err := c.count(t.problem, t.upperBound, t.incumbent)
	choices.SolutionCount, t.stop = count, cmp.Or(err, t.stop)
}

// visitSolutions runs the last iteration of the tuned IDA* again, with no shortcut.
// Its threads come upon solutions in no fixed order, so it lists the first in the order of their moves.
func (t *slidingTask) visitSolutions(choices *Choices, most int, lease *tablecache.Lease) {
	var count int64
	visit := func(moves []sliding.Move) {
		count++
		if place, _ := slices.BinarySearchFunc(choices.Solutions, moves, slices.Compare); place < most {
			choices.Solutions = slices.Insert(choices.Solutions[:min(len(choices.Solutions), most-1)], place, moves)
		}
	}
	account := t.beginStep()
	err := account.Reserve(int64(most) * solutionBytes(t.incumbent))
	if err == nil {
		err = t.repeatLastIteration(account, lease, visit)
	}
	if err == nil {
		choices.SolutionCount = big.NewInt(count)
	}
	t.stop = cmp.Or(err, t.stop)
}

func (t *slidingTask) repeatLastIteration(account *memory.Account, lease *tablecache.Lease, visit func([]sliding.Move)) error {
	if t.isBySlides() {
		return lease.Slides.VisitSolutions(t.limiter, account, t.puzzle, t.upperBound, visit)
	}
	tree := t.solver.idastar.NewTree(t.puzzle, lease.Set)
	if err := tree.SelectPartitions(t.limiter, account, t.upperBound, nil); err != nil {
		return err
	}
	return tree.Iterate(t.limiter, account, idastar.Iteration{Threshold: t.upperBound, Visit: visit})
}

// counting finds the optimal solutions of a problem that has no tables. They form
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
		sub := c.subtask(c.limiter, p, costLeft, costLeft+1)
		sub.prove(c.limiter)
		sub.close()
		if !sub.isProven() {
			return nil, sub.stop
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
