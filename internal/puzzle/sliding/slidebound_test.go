package sliding_test

import (
	"slices"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func TestLeastSlidesIsAdmissibleAndBeatsManhattan(t *testing.T) {
	for _, c := range []struct{ width, height, depth int }{{4, 1, 9}, {1, 3, 9}, {2, 2, 9}, {3, 2, 30}, {2, 4, 30}, {3, 3, 13}, {4, 4, 7}, {5, 3, 7}} {
		for _, blank := range []int{0, 1, c.width * c.height / 2} {
			goal := slidingtest.GoalWithBlankAt(c.width, c.height, blank)
			if testing.Short() {
				c.depth = min(c.depth, 5)
			}
			space := slidingtest.WithinCost(goal, c.depth, sliding.MultiTile)
			for _, board := range space.Boards {
				bound, distance := sliding.Puzzle{Start: board, Goal: goal}.LeastSlides(), space.Distance(board)
				manhattan := sliding.NewSlideCursor(sliding.Problem{Start: board, Goal: sliding.Goal{Board: goal}, Metric: sliding.MultiTile}).Manhattan()
				if bound > distance || bound < max(min(distance, 2), manhattan) {
					t.Fatalf("%v to %v: the bound is %d, Manhattan %d, and the distance %d", board, goal, bound, manhattan, distance)
				}
			}
		}
	}
}

// Half of the tiles must cross each middle boundary in each direction, less the blank.
func TestLeastSlidesOfAHalfTurn(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 100, Height: 100})
	start := goal.Clone()
	slices.Reverse(start.Tiles)
	if got, want := (sliding.Puzzle{Start: start, Goal: goal}).LeastSlides(), 4*5000-2; got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}
