package idastar

import (
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// On one thread a search is the same every time, on every processor. So a refactoring
// leaves these counts as they are, and a change to the search shows here what it saves.
func TestTheNodeCountsOfProofs(t *testing.T) {
	for _, c := range []struct {
		width, height, walk int
		fringe, root        int64
	}{
		{3, 3, 200, 88, 88},
		{4, 4, 200, 1_830_876, 1_800_299},
		{7, 2, 200, 28_964, 41_999},
		{5, 5, 56, 1_069_732, 381_947},
	} {
		goal, shuffler := sliding.BlankLast.Board(sliding.Shape{Width: c.width, Height: c.height}), sliding.NewShuffler(1)
		e := withSmallTables(t, goal)
		var fringe, root int64
		for range 5 {
			p := sliding.Puzzle{Start: shuffler.Walk(goal, c.walk), Goal: goal}
			fringe, root = fringe+nodesBy(t, e.prove, p), root+nodesBy(t, e.proveFromRoot, p)
		}
		if fringe != c.fringe || root != c.root {
			t.Errorf("on %v: %d nodes by Fringe Search and %d from the root, want %d and %d", goal.Shape, fringe, root, c.fringe, c.root)
		}
	}
}

func nodesBy(t *testing.T, m method, p sliding.Puzzle) int64 {
	t.Helper()
	_, effort := solved(t, m, p, limit.Threads(1))
	return effort.Expanded
}
