package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func TestNoAnswerCostsMoreThanAKnownSolution(t *testing.T) {
	s, random := sharedSolver(t), rand.New(rand.NewPCG(11, 11))
	for range 40 {
		p := Sliding{drawProblem(random)}
		first := solve(s, p, Options{}, 3000)
		for _, algorithm := range Algorithms() {
			o := Options{Algorithm: algorithm, KnownSolution: append([]sliding.Move{}, MovesOf[sliding.Move](first)...)}
			got := solve(s, p, o, int64(1+random.IntN(300)))
			if got.Status != Solved || got.BestCost > first.BestCost || (got.BestCost == first.BestCost) != (got.Algorithm == Given) {
				t.Fatalf("%s on %+v, which is known to take %d: %+v", algorithm, p, first.BestCost, got.Outcome)
			}
		}
	}
	_, err := s.Solve(t.Context(), ofShape(3, 3), Options{KnownSolution: []sliding.Move{sliding.Up}})
	wantRefusal(t, err, "known_solution", "does not solve")
}

func TestAKnownOptimalSolutionSavesTheLastIteration(t *testing.T) {
	s, p := sharedSolver(t), walked(3, 3, 22, 1)
	for _, h := range []Heuristic{Misplaced, Manhattan, LinearConflict, PatternDB} {
		o := Options{Algorithm: IDAStar, Heuristic: h, Phases: true}
		whole := slide(s, p, o, 1e6)
		o.KnownSolution = MovesOf[sliding.Move](whole)
		got, last := slide(s, p, o, 1e6), whole.Phases[len(whole.Phases)-1]
		if !got.Optimal() || last.Threshold != whole.BestCost || got.Expanded > whole.Expanded-last.Expanded {
			t.Errorf("%s took %d nodes, after %+v", h, got.Expanded, whole.Phases)
		}
	}
}

func TestAWeightStopsAtAGoodEnoughSolution(t *testing.T) {
	s := sharedSolver(t)
	for _, side := range []int{5, 7} {
		for _, algorithm := range []Algorithm{Auto, Beam} {
			got := slide(s, shuffled(1, square(side)), Options{Algorithm: algorithm, Weight: 1.6}, 5_000_000)
			if got.Status != Solved || float64(got.BestCost) > 1.6*float64(got.LowerBound) || got.StoppedBy != "" || got.Expanded > 100_000 {
				t.Errorf("%s on a side of %d: %+v", algorithm, side, got.Outcome)
			}
		}
	}
}

func TestPhasesAddUpToTheAnswer(t *testing.T) {
	s, random := sharedSolver(t), rand.New(rand.NewPCG(12, 12))
	for i := range 40 {
		p := Sliding{drawProblem(random)}
		got := solve(s, p, Options{Phases: true, MoveCosts: i%4 == 0}, 10_000)
		sum := Progress{BestCost: NoCost}
		for _, phase := range got.Phases {
			if phase.LowerBound < sum.LowerBound || phase.BestCost > sum.BestCost || phase.Algorithm == "" {
				t.Fatalf("%+v: %+v", p, got.Phases)
			}
			phase.Expanded, phase.Generated = sum.Expanded+phase.Expanded, sum.Generated+phase.Generated
			sum = phase.Progress
		}
		if sum.Elapsed = got.Elapsed; got.Expanded > 0 && sum != got.Progress {
			t.Errorf("%+v: the phases %+v do not make %+v", p, got.Phases, got.Progress)
		}
	}
}

func TestEveryEngineKeepsAnOrderOfMoves(t *testing.T) {
	s := sharedSolver(t)
	p := sliding.Puzzle{Start: slidingtest.Board("6 4 7/8 5 0/3 2 1"), Goal: blankLast(3, 3)}
	all := slide(s, p, Options{MaxSolutions: new(40)}, 0).Solutions
	for _, order := range []sliding.Order{{0, 3, 1, 2}, {2, 1, 3, 0}, {3, 2, 1, 0}} {
		want := slices.MinFunc(all, func(a, b []sliding.Move) int {
			return slices.CompareFunc(a, b, func(a, b sliding.Move) int { return slices.Index(order[:], a) - slices.Index(order[:], b) })
		})
		for _, m := range []method{{BFS, None, 1}, {IDAStar, Manhattan, 1}, {IDAStar, LinearConflict, 1}, {IDAStar, PatternDB, 1}} {
			o := m.options()
			if o.MoveOrder = order; !slices.Equal(MovesOf[sliding.Move](slide(s, p, o, 0)), want) {
				t.Errorf("%v does not give the first solution in the order %v", m, order)
			}
		}
	}
}

func TestTwoEqualTilesLeaveOneGoalBoardThatCanBeReached(t *testing.T) {
	p := walked(4, 4, 80, 1).Problem()
	want := solve(sharedSolver(t), Sliding{p}, Options{}, 0)
	p.Start.Tiles[slices.Index(p.Start.Tiles, 15)], p.Goal.Tiles[14] = 14, 14
	if got := solve(sharedSolver(t), Sliding{p}, Options{Algorithm: IDAStar, Heuristic: PatternDB}, 0); !got.Optimal() || got.BestCost != want.BestCost {
		t.Errorf("%+v, want %d moves", got.Outcome, want.BestCost)
	}
}

func TestAProblemThatIsNoPuzzleIsRefused(t *testing.T) {
	goal := sliding.Goal{Board: blankLast(2, 2)}
	for _, p := range []sliding.Problem{
		{}, {Start: slidingtest.Board("1 2/0 3")}, {Start: slidingtest.Board("1 0/0 3"), Goal: goal}, {Start: slidingtest.Board("1 1/0 3"), Goal: goal},
		{Start: slidingtest.Board("1 2 0 3"), Goal: goal}, {Start: goal.Board, Goal: sliding.Goal{Board: goal.Board, Mask: []bool{true}}},
	} {
		_, err := sharedSolver(t).Solve(t.Context(), Sliding{p}, Options{})
		wantRefusal(t, err, "board", "")
	}
}
