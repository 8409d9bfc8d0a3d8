package analysis

import (
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// Unproven stands for a distance that is not known.
const Unproven = -1

// Judgement is how far from the goal a game was at each point, and which of its moves were wasted.
type Judgement struct {
	// Distances has one more entry than there are moves: the first is the start's.
	Distances []int32
	// Mistakes lists the moves that are proven to lie on no shortest path. Under the
	// multi-tile metric a run of equal moves is judged as a whole.
	Mistakes []int32
}

// Review judges legal moves from a problem's start. Its error is what left distances unproven.
func Review(l *limit.Limiter, account *memory.Account, p sliding.Problem, moves []sliding.Move, prove Prover) (Judgement, error) {
	positions := len(moves) + 1
	if err := account.Reserve(memory.SizeOf[[3]int32](positions)); err != nil {
		return Judgement{}, err
	}
	g := game{l, prove, p, moves, make([]int32, positions), slices.Repeat([]int32{unbounded}, positions)}
	// Rounds of growing effort keep one hard position from taking the time of many easy ones.
	const firstNodes, growth = 50_000, 16
	var stop error
	for nodes, goOn := int64(firstNodes), p.Solvable(); goOn; nodes = min(nodes, 1<<50) * growth {
		goOn, stop = g.round(nodes)
	}
	return Judgement{Mistakes: g.mistakes(), Distances: g.distances()}, stop
}

// game has bounds on the distance of each position, from the start to that after the last move.
type game struct {
	limiter      *limit.Limiter
	prove        Prover
	problem      sliding.Problem
	moves        []sliding.Move
	lower, upper []int32
}

// round tries to prove each unproven position within a number of nodes, and reports whether one with
// more nodes is of use. It goes backward, as the end of a game is usually nearest to the goal.
func (g *game) round(nodes int64) (goOn bool, stop error) {
	p := g.problem.After(g.moves)
	for i := len(g.moves); i >= 0; i-- {
		short := g.provePosition(i, p, nodes)
		switch err := g.limiter.Yield(); {
		case err != nil:
			return false, err
		case limit.ReasonOf(short) == limit.Memory:
			stop = short
		case limit.ReasonOf(short) == limit.MaxNodes && g.limiter.NodesLeft() > 0:
			goOn = true
		case short != nil:
			return false, short
		}
		if i > 0 {
			p.Start.Play([]sliding.Move{g.moves[i-1].Reverse()})
		}
	}
	return goOn, stop
}

// provePosition tightens the bounds of one position, and returns what stopped it short of a proof.
func (g *game) provePosition(i int, p sliding.Problem, nodes int64) error {
	// A move changes the distance by 1 at most.
	for _, neighbor := range [...]int{max(i-1, 0), min(i+1, len(g.moves))} {
		g.lower[i], g.upper[i] = max(g.lower[i], g.lower[neighbor]-1), min(g.upper[i]-1, g.upper[neighbor])+1
	}
	if g.lower[i] >= g.upper[i] {
		return nil
	}
	result, stop := g.prove(g.limiter.Phase(limit.Limits{MaxNodes: nodes}), p, int(g.lower[i]), int(g.upper[i]))
	if g.lower[i] = int32(result.LowerBound); result.Found {
		g.upper[i] = int32(p.Cost(result.Moves))
	}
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
