package solver

import (
	"context"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// Unproven stands for a distance that is not known.
const Unproven = -1

// Review is how far from the goal a game was at each point, and which of its moves were wasted.
type Review struct {
	// Distances has one more entry than there are moves: the first is the start's.
	Distances []int32
	// Mistakes lists the moves that are proven to lie on no shortest path. Under the
	// multi-tile metric a run of equal moves is judged as a whole.
	Mistakes []int32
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
	if err := t.account.Reserve(memory.SizeOf[[3]int32](len(moves) + 1)); err != nil {
		return Review{StoppedBy: limit.Memory}, nil
	}
	g := game{slidingTask: t, moves: moves, lower: make([]int32, len(moves)+1), upper: make([]int32, len(moves)+1)}
	for i := range g.upper {
		g.upper[i] = NoCost
	}
	// Rounds of growing effort keep one hard position from taking the time of many easy ones.
	const firstNodes, growth = 50_000, 16
	for nodes, isDone := int64(firstNodes), !p.Solvable(); !isDone; nodes = min(nodes, 1<<50) * growth {
		isDone = g.round(nodes)
	}
	review := Review{Mistakes: g.mistakes(), Distances: g.distances(), Effort: l.Effort(), StoppedBy: limit.ReasonOf(g.stop)}
	if isFailure(g.stop) {
		return review, g.stop
	}
	return review, nil
}

// game has bounds on the distance of each position, from the start to that after the last move.
type game struct {
	*slidingTask
	moves        []sliding.Move
	lower, upper []int32
	// stop is what left positions unproven in the last round.
	stop error
}

// round tries to prove each unproven position within a number of nodes, and reports whether no
// further round is of use. It goes backward, as the end of a game is usually nearest to the goal.
func (g *game) round(nodes int64) (isDone bool) {
	p, isDone := g.problem.After(g.moves), true
	g.stop = nil
	for i := len(g.moves); i >= 0; i-- {
		// A move changes the distance by 1 at most.
		for _, neighbor := range [...]int{max(i-1, 0), min(i+1, len(g.moves))} {
			g.lower[i], g.upper[i] = max(g.lower[i], g.lower[neighbor]-1), min(g.upper[i]-1, g.upper[neighbor])+1
		}
		var stop error
		if g.lower[i] < g.upper[i] {
			stop = g.provePosition(i, p, nodes)
		}
		switch err := g.limiter.Yield(); {
		case err != nil:
			g.stop = err
			return true
		case stop == nil:
		case limit.ReasonOf(stop) == limit.Memory:
			g.stop = stop
		case limit.ReasonOf(stop) == limit.MaxNodes && g.limiter.NodesLeft() > 0:
			isDone = false
		default:
			g.stop = stop
			return true
		}
		if i > 0 {
			p.Start.Play([]sliding.Move{g.moves[i-1].Reverse()})
		}
	}
	return isDone
}

// provePosition tightens the bounds of one position, and returns what stopped it short of a proof.
func (g *game) provePosition(i int, p sliding.Problem, nodes int64) error {
	sub := g.subtask(p, int(g.lower[i]), int(g.upper[i]))
	defer sub.close()
	stop := sub.prove(g.limiter.Phase(limit.Limits{MaxNodes: nodes}))
	g.lower[i], g.upper[i] = int32(min(sub.lowerBound, sub.upperBound)), int32(sub.upperBound)
	return stop
}

// mistakes lists the moves after which the goal is proven to be no nearer.
func (g *game) mistakes() []int32 {
	mistakes := []int32{}
	for first := 0; first < len(g.moves); {
		end := first + int(g.problem.Metric.First(g.moves[first:]).Steps)
		for i := first; i < end && g.lower[end] >= g.upper[first]; i++ {
			mistakes = append(mistakes, int32(i))
		}
		first = end
	}
	return mistakes
}

// distances overwrites the lower bounds with its result, so it must come last.
func (g *game) distances() []int32 {
	for i, upper := range g.upper {
		if g.lower[i] < upper {
			g.lower[i] = Unproven
		}
	}
	return g.lower
}
