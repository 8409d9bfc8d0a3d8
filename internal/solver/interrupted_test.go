package solver

import (
	"math/rand/v2"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

// A proof that is cut off among the ways to place equal tiles knows nothing of those that it has not reached.
func TestAnInterruptedProofOfEqualTilesKeepsItsBoundTrue(t *testing.T) {
	s, random := newSolver(t), rand.New(rand.NewPCG(8, 8))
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
