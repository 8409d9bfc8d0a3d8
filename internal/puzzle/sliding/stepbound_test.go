package sliding_test

import (
	"slices"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func TestLeastStepsLiesFromManhattanToTheDistance(t *testing.T) {
	at, raised := slidingtest.GoalWithBlankAt, 0
	for _, goal := range []sliding.Board{at(4, 1, 2), at(2, 2, 3), at(3, 2, 4), at(4, 2, 7), at(2, 4, 2), at(3, 3, 5)} {
		space := slidingtest.Explore(goal)
		for _, board := range space.Boards {
			p := sliding.Puzzle{Start: board, Goal: goal}
			got, distance := p.LeastSteps(), space.Distance(board)
			if got < p.Manhattan() || got > distance || (distance-got)%2 != 0 {
				t.Fatalf("from %v to %v: %d, where Manhattan gives %d and the distance is %d", board, goal, got, p.Manhattan(), distance)
			}
			if got > p.Manhattan() {
				raised++
			}
		}
	}
	if raised == 0 {
		t.Error("inversions never raised the bound")
	}
}

// Every pair of tiles is inverted, along the rows and along the columns.
func TestLeastStepsOfBoardsTurnedByHalf(t *testing.T) {
	for shape, want := range map[sliding.Shape]int{{Width: 4, Height: 4}: 70, {Width: 5, Height: 5}: 140, {Width: 9, Height: 2}: 153} {
		goal := sliding.BlankLast.Board(shape)
		p := sliding.Puzzle{Start: goal.Clone(), Goal: goal}
		if slices.Reverse(p.Start.Tiles); p.LeastSteps() != want {
			t.Errorf("on %v: %d, want %d", shape, p.LeastSteps(), want)
		}
	}
}
