package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func bySlides(p sliding.Puzzle) sliding.Problem {
	problem := p.Problem()
	problem.Metric = sliding.MultiTile
	return problem
}

// The textbook's A* reads no table, so it is an independent check of every step that does.
func TestTablesBySlidesAgreeWithTextbookSearch(t *testing.T) {
	s, random, boards := newSolver(t), rand.New(rand.NewPCG(6, 6)), uint64(12)
	if testing.Short() {
		boards = 3
	}
	for seed := range boards {
		// In turn an exact goal, and two with equal tiles.
		goal := slidingtest.RandomProblem(random, sliding.Shape{Width: 4, Height: 4}, int(seed%3)*20, 0, sliding.MultiTile).Goal
		p := sliding.Problem{Start: sliding.NewShuffler(seed).Walk(goal.Board, 18), Goal: goal, Metric: sliding.MultiTile}
		want := solve(s, Sliding{p}, Options{Algorithm: AStar, Heuristic: Manhattan}, 0).BestCost
		for _, o := range []Options{{}, {Algorithm: IDAStar, Heuristic: PatternDB}, {Algorithm: AStar, Heuristic: PatternDB}} {
			if (Sliding{p}).Check(o) != nil {
				continue
			}
			if got := solve(s, Sliding{p}, o, 0); !got.Optimal() || got.BestCost != want {
				t.Errorf("%+v by %s: %+v, want %d", p, o.Algorithm, got.Outcome, want)
			}
		}
	}
}

func TestAShuffledFifteenPuzzleIsProvenBySlides(t *testing.T) {
	if testing.Short() {
		t.Skip("takes millions of nodes with the small tables")
	}
	s, p := newSolver(t), bySlides(shuffled(1, square(4)))
	got := solve(s, Sliding{p}, Options{MaxSolutions: new(3)}, 0)
	if !got.Optimal() || got.SolutionCount == nil || got.SolutionCount.Sign() == 0 || !p.SolvedBy(got.Solutions[0]) {
		t.Fatalf("%+v", got)
	}
	for nodes := int64(1); nodes < 200_000; nodes *= 7 {
		if cut := solve(s, Sliding{p}, Options{}, nodes); cut.Status != Solved || cut.LowerBound > got.BestCost || cut.BestCost < got.BestCost {
			t.Errorf("%d nodes: %+v, where %d is optimal", nodes, cut.Outcome, got.BestCost)
		}
	}
	wantRefusal(t, Sliding{bySlides(shuffled(1, square(7)))}.Check(Options{Heuristic: PatternDB}), "heuristic", "up to 36 cells")
}

func TestGeneratedDistancesInSlidesAreConfirmedBySolving(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	s := newSolver(t)
	for _, test := range []struct{ width, height, distance int }{{3, 3, 19}, {4, 3, 25}, {4, 4, 9}, {4, 4, 20}, {5, 5, 9}, {5, 4, 16}, {6, 6, 5}} {
		for _, atGoal := range []bool{false, true} {
			goal := blankLast(test.width, test.height)
			options := GenerateOptions{Goal: goal, Count: 4, Seed: 3, Distance: &test.distance, BlankAtGoal: atGoal, Metric: sliding.MultiTile}
			boards := drawBoards(t, s, options, 0)
			for _, board := range boards {
				got := solve(s, Sliding{bySlides(sliding.Puzzle{Start: board, Goal: goal})}, Options{}, 0)
				if !got.Optimal() || got.BestCost != test.distance || atGoal && board.BlankCell() != goal.BlankCell() {
					t.Fatalf("%s should be %d slides away: %+v", board, test.distance, got.Outcome)
				}
			}
			if len(boards) != 4 || !slices.EqualFunc(boards, drawBoards(t, s, options, 0), sliding.Board.Equal) {
				t.Errorf("%+v: the seed does not repeat %v", test, boards)
			}
		}
	}
}

func TestLargeBoardsGetFewSlidesToAnyGoal(t *testing.T) {
	s, random := newSolver(t), rand.New(rand.NewPCG(7, 7))
	for _, test := range []struct{ side, numbers, free int }{{7, 0, 0}, {8, 12, 0}, {8, 0, 10}, {25, 0, 0}} {
		if testing.Short() && test.side > 7 {
			continue
		}
		p := slidingtest.RandomProblem(random, square(test.side).Shape, test.numbers, test.free, sliding.MultiTile)
		for !p.Solvable() {
			p = slidingtest.RandomProblem(random, square(test.side).Shape, test.numbers, test.free, sliding.MultiTile)
		}
		got, constructed := solve(s, Sliding{p}, Options{}, 60_000), solve(s, Sliding{p}, Options{Algorithm: Construct}, 0)
		if got.Status != Solved || got.BestCost > constructed.BestCost/2 || got.LowerBound < test.side {
			t.Errorf("%+v: %+v, where construction takes %d", test, got.Outcome, constructed.BestCost)
		}
	}
}

// Two equal tiles leave one goal board, so the searches number the tiles anew, and need the tables of that goal.
func TestSlidesWithTwoEqualTilesReadTheTablesOfDistinctOnes(t *testing.T) {
	s := sharedSolver(t)
	for _, shape := range []sliding.Shape{{Width: 5, Height: 4}, {Width: 8, Height: 4}} {
		goal := sliding.BlankLast.Board(shape)
		distinct := Sliding{sliding.Problem{Start: sliding.NewShuffler(1).Walk(goal, 14), Goal: sliding.Goal{Board: goal}, Metric: sliding.MultiTile}}
		paired := distinct
		paired.Start, paired.Goal.Board = distinct.Start.Clone(), goal.Clone()
		paired.Start.Tiles[slices.Index(paired.Start.Tiles, 2)], paired.Goal.Tiles[1] = 1, 1
		o := Options{Algorithm: IDAStar, Heuristic: PatternDB}
		if refusal, want := paired.Check(o), distinct.Check(o); (refusal == nil) != (want == nil) {
			t.Fatalf("%v: %v, and with distinct tiles %v", shape, refusal, want)
		} else if refusal != nil {
			continue
		}
		if got, want := solve(s, paired, o, 1e6), solve(s, distinct, o, 1e6); !got.Optimal() || got.BestCost != want.BestCost {
			t.Errorf("%v: %+v, and with distinct tiles %+v", shape, got.Outcome, want.Outcome)
		}
	}
}
