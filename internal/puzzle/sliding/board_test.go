package sliding_test

import (
	"slices"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func shape(width, height int) sliding.Shape { return sliding.Shape{Width: width, Height: height} }

func puzzle(start, goal string) sliding.Puzzle {
	return sliding.Puzzle{Start: slidingtest.Board(start), Goal: slidingtest.Board(goal)}
}

func TestNamedGoals(t *testing.T) {
	for _, test := range []struct {
		name sliding.GoalName
		want string
	}{
		{sliding.BlankLast, "1 2 3/4 5 0"},
		{sliding.BlankFirst, "0 1/2 3/4 5"},
		{sliding.Spiral, "1 2 3/8 0 4/7 6 5"},
		{sliding.Spiral, "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"},
		{sliding.Spiral, "1 2 3 4/10 11 0 5/9 8 7 6"},
		{sliding.Spiral, "1 2/0 3/5 4"},
		{sliding.Spiral, "1/2/0"},
		{sliding.Spiral, "1 2 0"},
		{sliding.Spiral, "0"},
	} {
		if got := test.name.Board(slidingtest.Board(test.want).Shape).String(); got != test.want {
			t.Errorf("%s is %s, want %s", test.name, got, test.want)
		}
	}
}

func TestPlayStopsAtTheFirstIllegalMove(t *testing.T) {
	board := slidingtest.Board("1 2 3/4 0 5")
	made := board.Play([]sliding.Move{sliding.Up, sliding.Right, sliding.Right, sliding.Down})
	if want := "1 3 0/4 2 5"; made != 2 || board.String() != want {
		t.Errorf("made %d moves to %s, want 2 to %s", made, board, want)
	}
}

func TestNeighborAgreesWithPlay(t *testing.T) {
	for _, s := range []sliding.Shape{shape(3, 2), shape(1, 4), shape(4, 1), shape(1, 1)} {
		for cell := range s.Cells() {
			for move := range sliding.MoveCount {
				board := slidingtest.GoalWithBlankAt(s.Width, s.Height, cell)
				next, inside := s.Neighbor(cell, move)
				if made := board.Play([]sliding.Move{move}); inside != (made == 1) || inside && next != board.BlankCell() {
					t.Errorf("%s: %s from %d gives %d, %t, but Play gives %s", s, move, cell, next, inside, board)
				}
			}
		}
	}
}

// arrangements visits every order of the board's tiles from the given cell on.
func arrangements(board sliding.Board, from int, visit func()) {
	if from == len(board.Tiles) {
		visit()
	}
	for i := from; i < len(board.Tiles); i++ {
		board.Tiles[from], board.Tiles[i] = board.Tiles[i], board.Tiles[from]
		arrangements(board, from+1, visit)
		board.Tiles[from], board.Tiles[i] = board.Tiles[i], board.Tiles[from]
	}
}

func TestSolvableMeansReachable(t *testing.T) {
	for _, s := range []sliding.Shape{shape(1, 1), shape(2, 1), shape(5, 1), shape(1, 4), shape(2, 2), shape(3, 2), shape(2, 3), shape(4, 2)} {
		for blank := range min(s.Cells(), 3) {
			goal := slidingtest.GoalWithBlankAt(s.Width, s.Height, blank)
			space, p := slidingtest.Explore(goal), sliding.Puzzle{Start: goal.Clone(), Goal: goal}
			arrangements(p.Start, 0, func() {
				reachable := space.Distance(p.Start) >= 0
				if p.Solvable() != reachable || (p.Problem().WhyUnsolvable() == "") != reachable {
					t.Fatalf("%s to %s: reachable is %t, but Solvable is %t", p.Start, goal, reachable, p.Solvable())
				}
			})
		}
	}
}

func TestSolvableFor(t *testing.T) {
	for board, want := range map[string][]sliding.GoalName{
		"8 1 2/0 4 3/7 6 5": {sliding.Spiral},
		"1 2 3/4 0 5/7 8 6": {sliding.BlankLast, sliding.BlankFirst},
		"2 1 0":             {},
	} {
		if got := (sliding.Problem{Start: slidingtest.Board(board)}).SolvableFor(); !slices.Equal(got, want) {
			t.Errorf("%s is solvable for %v, want %v", board, got, want)
		}
	}
}

func TestSolvedBy(t *testing.T) {
	p := puzzle("1 2/0 3", "1 2/3 0")
	if !p.SolvedBy([]sliding.Move{sliding.Right}) {
		t.Error("the solution is rejected")
	}
	for _, moves := range [][]sliding.Move{nil, {sliding.Up}, {sliding.Right, sliding.Right}} {
		if p.SolvedBy(moves) {
			t.Errorf("%v is accepted", moves)
		}
	}
}

func TestDraw(t *testing.T) {
	const want = " 1  2  3  4\n 5  _  7  8\n 9 10 11  6"
	if got := slidingtest.Board("1 2 3 4/5 0 7 8/9 10 11 6").Draw(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhyUnsolvable(t *testing.T) {
	const parity = "The board has the wrong parity for this goal. Each move swaps the blank with a tile. " +
		"Sorting this board takes an odd number of swaps (at least 1), " +
		"but bringing the blank home takes an even number of moves (at least 0). " +
		"Exchanging any two tiles, such as 8 and 7, would make it solvable."
	if got := puzzle("1 2 3/4 5 6/8 7 0", "1 2 3/4 5 6/7 8 0").Problem().WhyUnsolvable(); got != parity {
		t.Errorf("got %q", got)
	}
	const order = "Tiles in one line cannot pass each other, and the goal needs 2 to come before 3."
	if got := puzzle("1 3 0 2", "1 2 3 0").Problem().WhyUnsolvable(); got != order {
		t.Errorf("got %q", got)
	}
}
