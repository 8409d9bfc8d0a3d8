package solver

import (
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

func slide(s *Solver, p sliding.Puzzle, o Options, maxNodes int64) Result {
	return solve(s, Sliding{p.Problem()}, o, maxNodes)
}

// runAlone runs one prover, whatever the plan would choose.
func runAlone(s *Solver, p sliding.Problem, prover step) Result {
	l := limit.Standalone(limit.Limits{})
	t := s.newSlidingTask(l, memory.Unlimited().Open(), new(Monitor), p)
	defer t.close()
	return must(t.result(t.follow(plan{steps: []step{{engine: proofTurn}}, provers: []step{prover}}, l, t.run)))
}

func walked(width, height, moves int, seed uint64) sliding.Puzzle {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: width, Height: height})
	return sliding.Puzzle{Start: sliding.NewShuffler(seed).Walk(goal, moves), Goal: goal}
}

// everySlidingSearch lists each named search with each heuristic, with and without a weight.
func everySlidingSearch(shape sliding.Shape) []Options {
	var all []Options
	for _, algorithm := range append(textbookAlgorithms(), Auto) {
		for _, heuristic := range Heuristics() {
			for _, weight := range []float64{1, 1.7} {
				if o := (method{algorithm, heuristic, weight}.options()); ofShape(shape.Width, shape.Height).Check(o) == nil {
					all = append(all, o)
				}
			}
		}
	}
	return all
}

// keepsPromise holds a solved outcome to the true optimal cost.
func keepsPromise(o Options, got Outcome, optimal int) bool {
	if got.Status != Solved || got.LowerBound > optimal || got.Algorithm == Auto || got.StoppedBy != "" {
		return false
	}
	if o.Algorithm != Auto && (got.Algorithm != o.Algorithm || o.Heuristic != "" && got.Heuristic != o.Heuristic) {
		return false
	}
	switch {
	case o.Weight > 1:
		return float64(got.BestCost) <= o.Weight*float64(optimal)
	case o.Algorithm == AStar || o.Algorithm == IDAStar || o.Algorithm == Auto:
		return got.Optimal() && got.BestCost == optimal
	default:
		return got.BestCost >= optimal
	}
}

func TestEverySlidingSearchOnWholeSmallSpaces(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	s := newSolver(t)
	for goalText, stride := range map[string]int{"0": 1, "1 0 2 3": 1, "1/2/0": 1, "1 2/3 0": 1, "1 0 2/3 4 5": 3, "0 1/2 3/4 5": 3} {
		goal := slidingtest.Board(goalText)
		space := slidingtest.Explore(goal)
		for _, o := range everySlidingSearch(goal.Shape) {
			for boards := range slices.Chunk(space.Boards, stride) {
				distance := space.Distance(boards[0])
				got := slide(s, sliding.Puzzle{Start: boards[0], Goal: goal}, o, 0)
				if !keepsPromise(o, got.Outcome, distance) || o.Algorithm == BFS && !got.Optimal() {
					t.Fatalf("%v on %s, %d from %s: %+v", o, boards[0], distance, goal, got.Outcome)
				}
			}
		}
	}
}

func TestBoardsThatCatchCarelessHeuristics(t *testing.T) {
	s := newSolver(t)
	// Linear conflict counted by pairs gives 28 here, and reversals needs reopening.
	p := sliding.Puzzle{Start: slidingtest.Board("7 8 0/6 5 4/1 2 3"), Goal: slidingtest.Board("1 2 3/4 5 6/7 8 0")}
	for _, m := range []method{{AStar, LinearConflict, 1}, {IDAStar, LinearConflict, 1}, {AStar, Reversals, 1}} {
		o := m.options()
		if got := slide(s, p, o, 0); !keepsPromise(o, got.Outcome, 26) {
			t.Errorf("%v: %+v", o, got.Outcome)
		}
	}
}

// The other heuristics are held to the same in the package sliding.
func TestPatternDBNeverOverestimates(t *testing.T) {
	goal := slidingtest.Board("1 2 3/8 0 4/7 6 5")
	lease, err := newSolver(t).tables.Acquire(limit.Standalone(limit.Limits{}), pdb.FrameOf(goal).Class)
	if err != nil {
		t.Fatal(err)
	}
	defer lease.Release()
	estimate := lease.Set.Estimator(goal)
	space := slidingtest.Explore(goal)
	for _, board := range space.Boards {
		if got := estimate(board); got > space.Distance(board) {
			t.Fatalf("%s is estimated at %d, and is %d moves away", board, got, space.Distance(board))
		}
	}
}

func TestTunedEnginesCostTheSameAsTheTextbook(t *testing.T) {
	s := newSolver(t)
	for _, goal := range []sliding.Board{
		slidingtest.GoalWithBlankAt(3, 3, 4), slidingtest.GoalWithBlankAt(2, 5, 2), slidingtest.GoalWithBlankAt(4, 3, 1),
		slidingtest.GoalWithBlankAt(4, 4, 15), slidingtest.GoalWithBlankAt(5, 5, 24),
	} {
		shuffler := sliding.NewShuffler(7)
		for walk := range 40 {
			p := sliding.Puzzle{Start: shuffler.Walk(goal, walk+1), Goal: goal}
			want := runAlone(s, p.Problem(), step{engine: textbook, method: method{AStar, LinearConflict, 1}}).BestCost
			for _, algorithm := range []Algorithm{AStar, IDAStar} {
				for _, heuristic := range []Heuristic{Manhattan, LinearConflict, PatternDB} {
					o := method{algorithm, heuristic, 1}.options()
					if got := slide(s, p, o, 0); !keepsPromise(o, got.Outcome, want) {
						t.Fatalf("%v on %s, which the textbook solves in %d: %+v", o, p.Start, want, got.Outcome)
					}
				}
			}
		}
	}
}

func TestShallowLargeBoardsAreProven(t *testing.T) {
	s := newSolver(t)
	for _, shape := range [][2]int{{10, 10}, {100, 100}, {2, 500}, {300, 1}} {
		for seed := range uint64(10) {
			p := walked(shape[0], shape[1], 30, seed)
			a, ida := slide(s, p, Options{Algorithm: AStar}, 1e6), slide(s, p, Options{Algorithm: IDAStar}, 1e6)
			if !a.Optimal() || !ida.Optimal() || a.BestCost != ida.BestCost || a.BestCost > 30 {
				t.Fatalf("%v, seed %d: A* %+v, IDA* %+v", shape, seed, a.Outcome, ida.Outcome)
			}
		}
	}
}

func TestLongestLine(t *testing.T) {
	shape := sliding.Shape{Width: sliding.MaxCells, Height: 1}
	p := sliding.Puzzle{Start: sliding.BlankFirst.Board(shape), Goal: sliding.BlankLast.Board(shape)}
	if got := slide(newSolver(t), p, Options{}, 0); !keepsPromise(Options{Algorithm: Auto}, got.Outcome, sliding.MaxCells-1) {
		t.Errorf("%+v", got.Outcome)
	}
}

func TestSomeBoardsNeedNoSearch(t *testing.T) {
	s, long := newSolver(t), sliding.BlankLast.Board(sliding.Shape{Width: 5000, Height: 2})
	for _, test := range []struct {
		start, goal sliding.Board
		status      Status
		stop        limit.Reason
	}{
		{slidingtest.Board("1 2/3 0"), slidingtest.Board("1 2/3 0"), Solved, ""},
		{slidingtest.Board("2 1/3 0"), slidingtest.Board("1 2/3 0"), Unsolvable, ""},
		{slidingtest.Board("2 3 1 0"), slidingtest.Board("1 2 3 0"), Unsolvable, ""},
		{sliding.NewShuffler(1).Solvable(long), long, LimitReached, limit.MaxMoves},
	} {
		for _, algorithm := range Algorithms() {
			got := slide(s, sliding.Puzzle{Start: test.start, Goal: test.goal}, Options{Algorithm: algorithm}, 0)
			if got.Status != test.status || got.StoppedBy != test.stop || got.Expanded != 0 || got.Algorithm == Auto {
				t.Errorf("%s on %.20s: %+v", algorithm, test.start, got.Outcome)
			}
		}
	}
}

func TestAStoppedSearchKeepsItsBoundAndRepeatsItself(t *testing.T) {
	s, p := newSolver(t), walked(6, 6, 5000, 1)
	for _, algorithm := range textbookAlgorithms() {
		got, again := slide(s, p, Options{Algorithm: algorithm}, 500), slide(s, p, Options{Algorithm: algorithm}, 500)
		again.Elapsed = got.Elapsed
		if gap := got.LowerBound - p.Manhattan(); got.Status != LimitReached || got.StoppedBy != limit.MaxNodes ||
			got.Expanded != 500 || gap < 0 || gap%2 != 0 || got.Outcome != again.Outcome {
			t.Errorf("%s: %+v, then %+v", algorithm, got.Outcome, again.Outcome)
		}
	}
}

func TestAutoFallsBackFromAWeakHeuristic(t *testing.T) {
	s, o := newSolver(t), Options{Heuristic: Misplaced}
	if got := slide(s, walked(3, 3, 12, 1), o, 0); !got.Optimal() || got.Heuristic != Misplaced {
		t.Errorf("on an easy board: %+v", got.Outcome)
	}
	if got := slide(s, walked(6, 6, 5000, 1), o, 200_000); got.Status != Solved || got.Expanded > 200_000 {
		t.Errorf("on a hard board: %+v", got.Outcome)
	}
}

func TestHeavyWeightsStillEnd(t *testing.T) {
	s := newSolver(t)
	for _, algorithm := range []Algorithm{AStar, IDAStar} {
		for _, heuristic := range []Heuristic{Misplaced, Manhattan, LinearConflict, PatternDB} {
			if got := slide(s, walked(3, 3, 1000, 1), method{algorithm, heuristic, MaxWeight}.options(), 5e6); got.Status != Solved {
				t.Errorf("%s with %s: %+v", algorithm, heuristic, got.Outcome)
			}
		}
	}
}

func BenchmarkTextbook(b *testing.B) {
	s, p := newSolver(b), walked(6, 6, 5000, 1)
	for _, algorithm := range textbookAlgorithms() {
		b.Run(string(algorithm), func(b *testing.B) {
			const nodes = 200_000
			for b.Loop() {
				slide(s, p, Options{Algorithm: algorithm}, nodes)
			}
			b.ReportMetric(float64(b.N)*nodes/b.Elapsed().Seconds(), "expansions/s")
		})
	}
}

func TestConstructionSaysWhatItIs(t *testing.T) {
	got := slide(newSolver(t), walked(7, 5, 5000, 1), Options{Algorithm: Construct}, 1)
	if got.Status != Solved || got.Algorithm != Construct || got.Expanded != 0 || got.StoppedBy != "" || got.Optimal() {
		t.Errorf("%+v", got.Outcome)
	}
}
