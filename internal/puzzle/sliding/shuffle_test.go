package sliding_test

import (
	"math"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func TestDrawIsUniform(t *testing.T) {
	for _, test := range []struct {
		goal   string
		kind   sliding.Population
		boards int
	}{
		{"1 2 3/4 5 0", sliding.Population{}, 360},
		{"1 2 3/4 5 0", sliding.Population{Unsolvable: true}, 360},
		{"1 0 3/4 5 2", sliding.Population{BlankAtGoal: true}, 60},
		{"1 0 3/4 5 2", sliding.Population{BlankAtGoal: true, Unsolvable: true}, 60},
		{"1 0 2 3", sliding.Population{}, 4},
		{"1/0/2/3", sliding.Population{Unsolvable: true}, 20},
		{"1 0 2 3", sliding.Population{BlankAtGoal: true}, 1},
		{"1 0 2 3", sliding.Population{BlankAtGoal: true, Unsolvable: true}, 5},
		{"0", sliding.Population{}, 1},
	} {
		const each = 100
		goal, shuffler, counts := slidingtest.Board(test.goal), sliding.NewShuffler(5), map[string]float64{}
		for range each * test.boards {
			board := shuffler.Draw(goal, test.kind)
			if (sliding.Puzzle{Start: board, Goal: goal}).Solvable() == test.kind.Unsolvable ||
				test.kind.BlankAtGoal && board.BlankCell() != goal.BlankCell() {
				t.Fatalf("%+v: drew %s", test, board)
			}
			counts[board.String()]++
		}
		chiSquared, freedom := 0.0, float64(test.boards-1)
		for _, count := range counts {
			chiSquared += (count - each) * (count - each) / each
		}
		if limit := freedom + 4*math.Sqrt(2*freedom); len(counts) != test.boards || chiSquared > limit {
			t.Errorf("%+v: %d boards with chi-squared %.0f, want at most %.0f", test, len(counts), chiSquared, limit)
		}
	}
}

func TestWalkNeverStepsStraightBack(t *testing.T) {
	goal := sliding.Spiral.Board(shape(3, 3))
	space, shuffler := slidingtest.Within(goal, 5), sliding.NewShuffler(1)
	for range 100 {
		// The shortest cycle has 12 moves, so such a walk is an optimal path.
		if board := shuffler.Walk(goal, 5); space.Distance(board) != 5 {
			t.Fatalf("%s is %d moves away", board, space.Distance(board))
		}
	}
	for _, text := range []string{"0", "1 0"} {
		if board := shuffler.Walk(slidingtest.Board(text), 4); board.String() != text {
			t.Errorf("%s walked to %s", text, board)
		}
	}
}
