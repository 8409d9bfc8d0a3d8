package automaton

import (
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
)

// reach follows every allowed route of up to so many moves. It notes the shortest to each board, and counts them all.
func reach(a Automaton, board sliding.Board, state State, depth, most int, shortest map[string]int) (routes int) {
	if known, seen := shortest[board.String()]; !seen || depth < known {
		shortest[board.String()] = depth
	}
	if depth == most {
		return 1
	}
	for move := range sliding.MoveCount {
		if state.Allowed()>>move&1 == 1 {
			next := board.Clone()
			next.Play([]sliding.Move{move})
			routes += reach(a, next, a.After(state, move), depth+1, most, shortest)
		}
	}
	return routes
}

func TestEveryBoardKeepsAShortestRoute(t *testing.T) {
	for _, c := range []struct {
		shape sliding.Shape
		depth int
	}{{sliding.Shape{Width: 2, Height: 3}, 22}, {sliding.Shape{Width: 3, Height: 3}, 14}, {sliding.Shape{Width: 4, Height: 4}, 9}} {
		// A low effort makes the routes far longer than the sequences that were learned.
		for _, effort := range []int{2000, 20_000} {
			a, err := Learn(limit.Standalone(limit.Limits{}), c.shape, effort)
			if err != nil {
				t.Fatal(err)
			}
			for blank := range c.shape.Cells() {
				start, shortest := slidingtest.GoalWithBlankAt(c.shape.Width, c.shape.Height, blank), map[string]int{}
				reach(a, start, a.Start(blank), 0, c.depth, shortest)
				space := slidingtest.Within(start, c.depth)
				for _, board := range space.Boards {
					if got, seen := shortest[board.String()]; !seen || got != space.Distance(board) {
						t.Fatalf("from %v to %v takes %d moves, want %d", start, board, got, space.Distance(board))
					}
				}
			}
		}
	}
}

func TestShortRoutesNeverMeet(t *testing.T) {
	const depth = 8
	start := sliding.BlankFirst.Board(sliding.Shape{Width: 4, Height: 4})
	a, err := Learn(limit.Standalone(limit.Limits{}), start.Shape, 20_000)
	if err != nil {
		t.Fatal(err)
	}
	want := len(slidingtest.Within(start, depth).Boards) - len(slidingtest.Within(start, depth-1).Boards)
	if got := reach(a, start, a.Start(0), 0, depth, map[string]int{}); got != want {
		t.Errorf("%d routes lead to the %d boards that are %d moves away", got, want, depth)
	}
}
