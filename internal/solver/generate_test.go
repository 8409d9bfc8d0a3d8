package solver

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/generate"
	"slidesolver/internal/solver/limit"
)

func blankLast(width, height int) sliding.Board {
	return sliding.BlankLast.Board(sliding.Shape{Width: width, Height: height})
}

func drawBoards(t *testing.T, s *Solver, o GenerateOptions, maxNodes int64) []sliding.Board {
	t.Helper()
	if err := o.Check(); err != nil {
		t.Fatal(err)
	}
	o.Limits.MaxNodes = maxNodes
	return boardsOf(must(s.Generate(t.Context(), o)))
}

func boardsOf(generated Generated) (boards []sliding.Board) {
	for _, sample := range generated.Boards {
		boards = append(boards, sample.Board)
	}
	return boards
}

// Callers store seeds in place of boards. If this fails, the change is wrong.
func TestSeedsGiveTheSameBoardsInEveryRelease(t *testing.T) {
	s := newSolver(t)
	if got, want := drawBoards(t, s, GenerateOptions{Goal: blankLast(4, 4), Count: 1, Seed: 7}, 0)[0].String(), "14 10 4 0/12 6 15 11/2 1 7 5/9 13 8 3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	digest := sha256.New()
	for _, goal := range []sliding.Board{blankLast(3, 3), sliding.Spiral.Board(sliding.Shape{Width: 7, Height: 4}), blankLast(1, 6), blankLast(100, 100)} {
		for kind := range 4 {
			fmt.Fprint(digest, drawBoards(t, s, GenerateOptions{Goal: goal, Count: 5, Seed: 1<<53 - 1, BlankAtGoal: kind%2 == 1, Unsolvable: kind >= 2}, 0))
		}
	}
	if got, want := fmt.Sprintf("%.12x", digest.Sum(nil)), "9f44c933463d28e5c3fd35ed"; got != want {
		t.Errorf("the boards' digest is %s, want %s", got, want)
	}
}

func TestImpossibleOptionsAreRefused(t *testing.T) {
	for _, test := range []struct {
		options        GenerateOptions
		option, reason string
	}{
		{GenerateOptions{Goal: blankLast(2, 1), Count: 1, Unsolvable: true}, "solvable", "every 2x1 board"},
		{GenerateOptions{Goal: blankLast(3, 3), Count: 1, Unsolvable: true, Distance: new(4)}, "distance", "no distance"},
		{GenerateOptions{Goal: blankLast(9, 9), Count: 1, Distance: new(-1)}, "distance", "from 0"},
		{GenerateOptions{Goal: blankLast(9, 9), Count: 1, Distance: new(MaxMoves + 1)}, "distance", "4,000,000"},
		{GenerateOptions{Goal: blankLast(4, 4), Count: 1, Distance: new(81)}, "distance", "is 80"},
		{GenerateOptions{Goal: blankLast(2, 8), Count: 1, Distance: new(141)}, "distance", "is 140"},
		{GenerateOptions{Goal: slidingtest.Board("1 2 3/8 0 4/7 6 5"), Count: 1, Distance: new(31)}, "distance", "is 30"},
		{GenerateOptions{Goal: slidingtest.GoalWithBlankAt(4, 4, 5), Count: 1, Distance: new(83)}, "distance", "at most 82"},
		{GenerateOptions{Goal: blankLast(5, 5), Count: 1, Distance: new(300)}, "distance", "at most 210"},
		{GenerateOptions{Goal: blankLast(9, 9), Count: 1, Distance: new(7), BlankAtGoal: true}, "distance", "even"},
		{GenerateOptions{Goal: blankLast(9, 9), Count: 1, Distance: new(2), BlankAtGoal: true}, "distance", "undo each other"},
		{GenerateOptions{Goal: blankLast(4, 4), Count: 1, Distance: new(44), Metric: sliding.MultiTile}, "distance", "is 43"},
		{GenerateOptions{Goal: slidingtest.GoalWithBlankAt(4, 4, 5), Count: 1, Distance: new(46), Metric: sliding.MultiTile}, "distance", "at most 45 slides"},
		{GenerateOptions{Goal: blankLast(9, 9), Count: 1, Distance: new(3), BlankAtGoal: true, Metric: sliding.MultiTile}, "distance", "four slides"},
		{GenerateOptions{Goal: blankLast(9, 2), Count: 1, Distance: new(10), BlankAtGoal: true, Metric: sliding.MultiTile}, "distance", "two lines"},
	} {
		wantRefusal(t, test.options.Check(), test.option, test.reason)
	}
}

func TestGeneratedDistancesAreConfirmedBySolving(t *testing.T) {
	s := newSolver(t)
	for _, test := range []struct {
		goal     sliding.Board
		distance int
	}{
		{blankLast(3, 3), 24}, {blankLast(4, 3), 30}, {blankLast(4, 4), 12}, {blankLast(4, 4), 36},
		{blankLast(6, 6), 40}, {blankLast(2, 30), 30}, {slidingtest.GoalWithBlankAt(100, 100, 5050), 30},
	} {
		for _, atGoal := range []bool{false, true} {
			options := GenerateOptions{Goal: test.goal, Count: 8, Seed: 3, Distance: &test.distance, BlankAtGoal: atGoal}
			boards, different := drawBoards(t, s, options, 0), map[string]bool{}
			for _, board := range boards {
				different[board.String()] = true
				got := slide(s, sliding.Puzzle{Start: board, Goal: test.goal}, Options{Algorithm: AStar}, 0)
				if !got.Optimal() || got.BestCost != test.distance || atGoal && board.BlankCell() != test.goal.BlankCell() {
					t.Fatalf("%.60s should be %d moves away: %+v", board, test.distance, got.Outcome)
				}
			}
			if repeats := slices.EqualFunc(boards, drawBoards(t, s, options, 0), sliding.Board.Equal); len(different) != 8 || !repeats {
				t.Errorf("%s at %d: %d different boards, and the seed repeating them is %t", test.goal.Shape, test.distance, len(different), repeats)
			}
		}
	}
}

func TestWalksArePreferredWhereTheyAreAffordable(t *testing.T) {
	s := newSolver(t)
	for _, test := range []struct {
		side, least, most int
		want              generate.Sampler
	}{{4, 10, 14, generate.Uniform}, {4, 45, 99, generate.Uniform}, {5, 40, 40, generate.Walk}, {6, 31, 36, generate.Walk}, {5, 84, 84, generate.Guided}, {9, 90, 99, generate.Guided}} {
		o := GenerateOptions{Goal: blankLast(test.side, test.side), Count: 6, Distance: &test.least, MaxDistance: test.most}
		o.Limits.Timeout = time.Minute
		distances := map[int]bool{}
		for _, sample := range must(s.Generate(t.Context(), o)).Boards {
			got := slide(s, sliding.Puzzle{Start: sample.Board, Goal: o.Goal}, Options{Algorithm: IDAStar}, 0)
			if distances[sample.Distance] = true; sample.Sampler != test.want || got.BestCost != sample.Distance || got.BestCost < test.least || got.BestCost > test.most {
				t.Errorf("%+v gave %+v, which is %d moves away", test, sample, got.BestCost)
			}
		}
		if len(distances) < min(2, 1+test.most-test.least) {
			t.Errorf("%+v gave the distances %v", test, distances)
		}
	}
}

func TestALimitGivesFewerBoards(t *testing.T) {
	s := newSolver(t)
	for _, goal := range []sliding.Board{blankLast(4, 4), blankLast(8, 8)} {
		if got := len(drawBoards(t, s, GenerateOptions{Goal: goal, Count: 10_000, Distance: new(20)}, 20_000)); got == 0 || got == 10_000 {
			t.Errorf("%s: %d boards", goal.Shape, got)
		}
	}
}

func TestShortMemoryGivesTheFirstBoards(t *testing.T) {
	s, options := newSolver(t), GenerateOptions{Goal: blankLast(3, 3), Count: 1000}
	all := drawBoards(t, s, options, 0)
	options.Ledger = memory.NewLedger(40_000)
	got := must(s.Generate(t.Context(), options))
	if len(got.Boards) == 0 || got.StoppedBy != limit.Memory || !slices.EqualFunc(boardsOf(got), all[:len(got.Boards)], sliding.Board.Equal) {
		t.Errorf("%d boards, stopped by %q", len(got.Boards), got.StoppedBy)
	}
}
