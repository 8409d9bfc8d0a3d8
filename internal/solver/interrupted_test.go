package solver

import (
	"math/rand/v2"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

// A proof that is cut off among the ways to place equal tiles knows nothing of those that it has not reached.
func TestAnInterruptedProofOfEqualTilesKeepsItsBoundTrue(t *testing.T) {
	s, random := sharedSolver(t), rand.New(rand.NewPCG(8, 8))
	interrupted := 0
	for seed := range uint64(12) {
		goal := slidingtest.RandomProblem(random, square(4).Shape, 22, 0, sliding.SingleTile).Goal
		p := Sliding{sliding.Problem{Start: sliding.NewShuffler(seed).Walk(goal.Board, 50), Goal: goal}}
		whole := solve(s, p, Options{}, 0)
		for nodes := int64(1); nodes < whole.Expanded; nodes += 1 + nodes {
			cut := solve(s, p, Options{}, nodes)
			if !whole.Optimal() || cut.LowerBound > whole.BestCost || cut.BestCost < whole.BestCost {
				t.Fatalf("%+v under %d nodes: %+v, and with no limit %+v", p, nodes, cut.Outcome, whole.Outcome)
			}
			if !cut.Optimal() {
				interrupted++
			}
		}
	}
	if interrupted < 50 {
		t.Errorf("only %d proofs were interrupted", interrupted)
	}
}

func TestAProofOfEqualTilesSharesItsBoundsAsItGoes(t *testing.T) {
	s, goal := newSolver(t), square(4)
	goal.Tiles[1], goal.Tiles[2], goal.Tiles[4] = 1, 1, 1
	var exact, weighted int64
	for seed := range uint64(6) {
		p := Sliding{sliding.Problem{Start: sliding.NewShuffler(seed).Walk(goal, 2000), Goal: sliding.Goal{Board: goal}}}
		whole, good := solve(s, p, Options{}, 0), solve(s, p, Options{Weight: 1.2}, 0)
		if !whole.Optimal() || good.LowerBound > whole.BestCost || 10*good.BestCost > 12*good.LowerBound {
			t.Errorf("%+v, and with a weight %+v", whole.Outcome, good.Outcome)
		}
		exact, weighted = exact+whole.Expanded, weighted+good.Expanded
	}
	if weighted > exact*19/20 {
		t.Errorf("%d nodes with a weight, and %d without", weighted, exact)
	}
}

// The assignment with the least bound may be far longer than another, and take thousands of times its nodes to solve.
func TestNoAssignmentIsSearchedFarBeyondTheOptimalCost(t *testing.T) {
	shape := sliding.Shape{Width: 7, Height: 2}
	goal := sliding.Goal{Board: sliding.BlankLast.Board(shape), Mask: sliding.Fringe.Mask(shape)}
	p := Sliding{sliding.Problem{Start: slidingtest.Board("1 11 3 0 4 13 6/8 2 10 9 7 5 12"), Goal: goal}}
	if got := solve(newSolver(t), p, Options{Algorithm: IDAStar}, 25_000); !got.Optimal() || got.BestCost != 19 {
		t.Errorf("got %+v, want 19 moves, proven", got.Outcome)
	}
}
