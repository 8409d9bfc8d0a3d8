package analysis

import (
	"math/big"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// SolutionBytes is the memory that a listed solution holds.
func SolutionBytes(moves []sliding.Move) int64 { return int64(32 + len(moves)) }

// Count takes one optimal solution of a problem, counts them all, and lists up to most. With an error,
// the count is nil. The list stays reserved in the account.
//
// With many goal boards the solutions can be millions, and they form a graph: from each board on one, a move leads
// on if a proof finds the board after it nearer to the goal. They mostly join up again, so each board is counted once.
func Count(l *limit.Limiter, account *memory.Account, p sliding.Problem, optimal []sliding.Move, most int, prove Prover) (list [][]sliding.Move, count *big.Int, err error) {
	c := counting{limiter: l, account: account, prove: prove, most: most, list: [][]sliding.Move{}, counts: map[countKey]*big.Int{}}
	count, err = c.count(p, p.Cost(optimal), optimal)
	return c.list, count, err
}

// counting is a depth-first walk of that graph.
type counting struct {
	limiter *limit.Limiter
	account *memory.Account
	prove   Prover
	most    int
	list    [][]sliding.Move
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
	if isCounted && (count.Sign() == 0 || len(c.list) == c.most) {
		return count, nil
	}
	const bytesPerEntry = 128
	if err := c.account.Reserve(int64(bytesPerEntry+len(key.state)) + memory.SizeOf[sliding.Tile](p.Start.Cells())); err != nil {
		return nil, err
	}
	count = new(big.Int)
	if known == nil && !isCounted {
		proof, stop := c.prove(c.limiter, p, costLeft, costLeft+1)
		if stop != nil {
			return nil, stop
		}
		if known = proof.Moves; !proof.Found {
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
	if len(c.list) < c.most {
		if err := c.account.Reserve(SolutionBytes(c.path)); err != nil {
			return nil, err
		}
		c.list = append(c.list, slices.Clone(c.path))
	}
	return big.NewInt(1), nil
}
