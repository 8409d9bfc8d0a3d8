package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/analysis"
	"slidesolver/internal/solver/limit"
)

// smallProblems yields problems of every kind, each with the truth about its whole space.
func smallProblems(count int) func(func(sliding.Problem, slidingtest.Solutions) bool) {
	return func(yield func(sliding.Problem, slidingtest.Solutions) bool) {
		random := rand.New(rand.NewPCG(1, 1))
		shapes := [][2]int{{5, 1}, {1, 4}, {2, 2}, {3, 2}, {2, 3}, {3, 2}, {4, 2}, {3, 3}}
		for i := range count {
			shape, numbers := sliding.Shape{Width: shapes[i%len(shapes)][0], Height: shapes[i%len(shapes)][1]}, random.IntN(4)
			if shape.Cells() > 6 {
				numbers = 2 + numbers/2 // which keeps the space small
			}
			p := slidingtest.RandomProblem(random, shape, numbers, random.IntN(2)*random.IntN(4), sliding.Metrics()[random.IntN(2)])
			if !yield(p, slidingtest.Solve(p)) {
				return
			}
		}
	}
}

func TestEverySearchOnOpenGoalsAndBothMetrics(t *testing.T) {
	s := newSolver(t)
	for p, truth := range smallProblems(160) {
		distance := truth.Distance(p.Start)
		for _, o := range append(everySlidingSearch(p.Start.Shape), Options{Algorithm: Beam}, Options{Algorithm: Construct}) {
			if (Sliding{p}).Check(o) != nil {
				continue
			}
			got := solve(s, Sliding{p}, o, 0)
			if o.Algorithm == Beam && got.Algorithm == Construct {
				got.Algorithm = Beam
			}
			if distance < 0 && (got.Status != Unsolvable || got.Expanded > 0) || distance >= 0 && !keepsPromise(o, got.Outcome, distance) {
				t.Fatalf("%s with %s on %+v, which is %d away: %+v", o.Algorithm, o.Heuristic, p, distance, got.Outcome)
			}
		}
	}
}

func wantTrueChoices(t *testing.T, s *Solver, p sliding.Problem, truth slidingtest.Solutions) {
	t.Helper()
	const most = 5
	got := solve(s, Sliding{p}, Options{MoveCosts: true, MaxSolutions: new(most)}, 0)
	count, different := truth.Count(p.Start), map[string]bool{}
	for _, moves := range got.Solutions {
		if different[string(moves)] = true; !p.SolvedBy(moves) || p.Metric.Cost(moves) != truth.Distance(p.Start) {
			t.Fatalf("%+v lists %v", p, moves)
		}
	}
	if got.StoppedBy != "" || got.SolutionCount.Int64() != int64(count) || len(got.Solutions) != min(count, most) || len(different) != len(got.Solutions) {
		t.Fatalf("%+v has %d solutions: %+v", p, count, got)
	}
	if !slices.EqualFunc(got.MoveCosts, truth.Neighbors(p.Start), func(move MoveCost, after sliding.Board) bool {
		return move.Cost == 1+truth.Distance(after) && move.LowerBound == move.Cost && p.After(sliding.Moves(move.Slide)).Start.Equal(after)
	}) {
		t.Fatalf("%+v has the move costs %+v", p, got.MoveCosts)
	}
}

func TestChoicesAgreeWithBreadthFirstSearch(t *testing.T) {
	s := newSolver(t)
	for p, truth := range smallProblems(200) {
		for i := 0; i < len(truth.Boards) && truth.Distance(p.Start) >= 0; i += 1 + len(truth.Boards)/4 {
			p.Start = truth.Boards[i]
			wantTrueChoices(t, s, p, truth)
		}
	}
	for _, metric := range sliding.Metrics() {
		p := sliding.Problem{Start: blankLast(3, 2), Goal: sliding.Goal{Board: blankLast(3, 2)}, Metric: metric}
		truth := slidingtest.Solve(p)
		for _, p.Start = range truth.Boards {
			wantTrueChoices(t, s, p, truth)
		}
	}
}

func TestTheHardestEightPuzzlesHaveFortySolutions(t *testing.T) {
	s := newSolver(t)
	for _, start := range []string{"6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"} {
		got := slide(s, sliding.Puzzle{Start: slidingtest.Board(start), Goal: blankLast(3, 3)}, Options{MaxSolutions: new(0)}, 0)
		if got.BestCost != 31 || got.SolutionCount.Int64() != 40 || len(got.Solutions) != 0 {
			t.Errorf("%s: %+v", start, got)
		}
	}
}

func TestChoicesThatALimitCutShortClaimNothingFalse(t *testing.T) {
	s := newSolver(t)
	p := sliding.Puzzle{Start: slidingtest.Board("6 4 7/8 5 0/3 2 1"), Goal: blankLast(3, 3)}
	slide(s, p, Options{Algorithm: IDAStar}, 0) // which builds the tables
	wasProvenButShort := false
	for nodes := int64(1); nodes < 50_000; nodes += 1 + nodes/4 {
		got := slide(s, p, Options{MoveCosts: true, MaxSolutions: new(100)}, nodes)
		if got.SolutionCount == nil && got.StoppedBy != limit.MaxNodes || got.SolutionCount != nil && got.SolutionCount.Int64() != 40 {
			t.Fatalf("%d nodes: %+v", nodes, got)
		}
		if len(got.MoveCosts) != 3 || slices.ContainsFunc(got.MoveCosts, func(m MoveCost) bool { return m.LowerBound > 31 || m.Cost < 31 }) {
			t.Fatalf("%d nodes: %+v", nodes, got.MoveCosts)
		}
		wasProvenButShort = wasProvenButShort || got.Optimal() && got.SolutionCount == nil
	}
	if !wasProvenButShort {
		t.Error("no limit fell between the proof and the end of the count")
	}
}

func TestEachMoveOfALargeBoardGetsBounds(t *testing.T) {
	p := shuffled(1, square(7))
	got := slide(newSolver(t), p, Options{MoveCosts: true}, 200_000)
	if got.Status != Solved || got.StoppedBy != limit.MaxNodes || len(got.MoveCosts) < 2 {
		t.Fatalf("%+v", got.Outcome)
	}
	for _, move := range got.MoveCosts {
		if move.LowerBound < got.LowerBound || move.Cost < got.BestCost || move.Cost > 2*p.Manhattan() {
			t.Errorf("%+v, where the cost is from %d to %d", move, got.LowerBound, got.BestCost)
		}
	}
}

func TestAssignmentsAndPartialTablesAgree(t *testing.T) {
	s, random := newSolver(t), rand.New(rand.NewPCG(3, 3))
	for seed := range uint64(30) {
		goal := slidingtest.RandomProblem(random, sliding.Shape{Width: 4, Height: 4}, 14, 0, sliding.SingleTile).Goal
		p := sliding.Problem{Start: sliding.NewShuffler(seed).Walk(goal.Board, 24), Goal: goal}
		if p.Kinds().CountAssignments() > 2000 {
			continue
		}
		a, b := runAlone(s, p, step{engine: eachAssignment, method: method{IDAStar, PatternDB, 1}}), runAlone(s, p, step{engine: partialIDAStar, method: method{IDAStar, PatternDB, 1}})
		if !a.Optimal() || !b.Optimal() || a.BestCost != b.BestCost {
			t.Errorf("%+v: %+v, but with partial tables %+v", p, a.Outcome, b.Outcome)
		}
	}
}

func TestLargeOpenGoalsGetShortSolutions(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	s, random := newSolver(t), rand.New(rand.NewPCG(4, 4))
	for _, test := range []struct{ width, height, numbers, free int }{{5, 5, 6, 16}, {10, 10, 4, 0}, {9, 6, 0, 45}, {9, 6, 0, 2}, {30, 2, 3, 5}, {300, 1, 1, 100}} {
		p := slidingtest.RandomProblem(random, sliding.Shape{Width: test.width, Height: test.height}, test.numbers, test.free, sliding.SingleTile)
		got, constructed := solve(s, Sliding{p}, Options{}, 200_000), solve(s, Sliding{p}, Options{Algorithm: Construct}, 0)
		if p.Solvable() && (got.Status != Solved || !got.Optimal() && got.BestCost > constructed.BestCost*3/4) {
			t.Errorf("%+v: %+v, where construction takes %d", test, got.Outcome, constructed.BestCost)
		}
	}
}

func TestHeuristicsThatWouldOverestimateAreRefused(t *testing.T) {
	p := walked(3, 3, 10, 1).Problem()
	p.Goal.Mask = sliding.FirstRow.Mask(p.Start.Shape)
	wantRefusal(t, Sliding{p}.Check(Options{Heuristic: LinearConflict}), "heuristic", "one cell for each tile")
	p.Goal.Mask, p.Metric = nil, sliding.MultiTile
	wantRefusal(t, Sliding{p}.Check(Options{Heuristic: Reversals}), "heuristic", "single steps")
	wantRefusal(t, Sliding{p}.Check(Options{Algorithm: Beam, MaxSolutions: new(1)}), "max_solutions", "after a proof")
}

func TestReviewsAgreeWithBreadthFirstSearch(t *testing.T) {
	s, random := newSolver(t), rand.New(rand.NewPCG(5, 5))
	for p, truth := range smallProblems(120) {
		var moves []sliding.Move
		want := analysis.Judgement{Distances: []int32{int32(truth.Distance(p.Start))}, Mistakes: []int32{}}
		for board := p.Start.Clone(); len(moves) < 25; {
			if move := sliding.Move(random.IntN(4)); board.Play([]sliding.Move{move}) == 1 {
				moves, want.Distances = append(moves, move), append(want.Distances, int32(truth.Distance(board)))
			}
		}
		for i := range moves {
			first, end := i, i+1
			for p.Metric == sliding.MultiTile && first > 0 && moves[first-1] == moves[i] {
				first--
			}
			for p.Metric == sliding.MultiTile && end < len(moves) && moves[end] == moves[i] {
				end++
			}
			if want.Distances[first] >= 0 && want.Distances[end] >= want.Distances[first] {
				want.Mistakes = append(want.Mistakes, int32(i))
			}
		}
		got, err := s.Review(t.Context(), p, moves, Resources{})
		if err != nil || got.StoppedBy != "" || !slices.Equal(got.Distances, want.Distances) || !slices.Equal(got.Mistakes, want.Mistakes) {
			t.Fatalf("%+v with %v: %+v, %v, want %+v", p, moves, got, err, want)
		}
	}
}

func TestAReviewProvesWhatItsLimitsAllow(t *testing.T) {
	s, p := newSolver(t), shuffled(1, square(6))
	moves := MovesOf[sliding.Move](slide(s, p, Options{Algorithm: Construct}, 0))
	got, err := s.Review(t.Context(), p.Problem(), moves, Resources{Limits: limit.Limits{MaxNodes: 300_000}})
	if err != nil || got.StoppedBy != limit.MaxNodes || got.Distances[0] != analysis.Unproven || got.Distances[len(moves)] != 0 || got.Distances[len(moves)-10] < 0 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestAProofOfAPartialGoalGoesOnPastTheLongestPackedPath(t *testing.T) {
	p := ofShape(18, 2).Problem
	p.Goal.Mask, p.Metric = sliding.FirstRow.Mask(p.Goal.Shape), sliding.MultiTile
	p.Start.Tiles = slices.Clone(p.Goal.Tiles)
	slices.Reverse(p.Start.Tiles[:35])
	if got := solve(newSolver(t), Sliding{p}, Options{Algorithm: IDAStar}, 1000); got.StoppedBy != limit.MaxNodes || got.LowerBound <= 64 {
		t.Errorf("%+v", got.Outcome)
	}
}

func TestAGoalOfFewTilesGetsTablesOnlyOnceItRecurs(t *testing.T) {
	s, p := newSolver(t), walked(4, 4, 200, 1).Problem()
	p.Goal.Mask = sliding.FirstRow.Mask(p.Start.Shape)
	first, second := solve(s, Sliding{p}, Options{}, 0), solve(s, Sliding{p}, Options{}, 0)
	if first.Algorithm != BFS || second.Heuristic != PatternDB || first.LowerBound != first.BestCost || second.BestCost != first.BestCost {
		t.Errorf("got %+v, and then %+v", first.Outcome, second.Outcome)
	}
}
