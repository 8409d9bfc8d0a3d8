package solver

import (
	"fmt"
	"slices"
	"testing"

	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/missionaries"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

func textbookBoard() Sliding {
	return Sliding{sliding.Puzzle{Start: slidingtest.Board("2 8 3/1 6 4/7 0 5"), Goal: slidingtest.Board("1 2 3/8 0 4/7 6 5")}.Problem()}
}

func TestATraceChangesNothingAndFollowsTheSearch(t *testing.T) {
	masked, multi := walked(3, 3, 30, 1).Problem(), walked(3, 3, 12, 2).Problem()
	masked.Goal.Mask, multi.Metric = sliding.FirstRow.Mask(masked.Start.Shape), sliding.MultiTile
	s := newSolver(t)
	for _, p := range []Puzzle{
		textbookBoard(), Sliding{walked(3, 3, 200, 3).Problem()}, Sliding{walked(6, 6, 12, 1).Problem()}, Sliding{masked}, Sliding{multi},
		Missionaries{missionaries.Classic()}, BlackWhite{blackwhite.Classic()},
	} {
		for _, algorithm := range textbookAlgorithms() {
			for _, heuristic := range Heuristics() {
				for _, weight := range []float64{1, 1.7} {
					if o := (method{algorithm, heuristic, weight}).options(); p.Check(o) == nil && heuristic != PatternDB {
						wantFaithfulTrace(t, s, p, o)
					}
				}
			}
		}
	}
}

func wantFaithfulTrace(t *testing.T, s *Solver, p Puzzle, o Options) {
	t.Helper()
	const steps, nodes = 200, 3000
	plain := solve(s, p, o, nodes)
	o.Trace = steps
	traced := solve(s, p, o, nodes)
	traced.Elapsed = plain.Elapsed
	trace := traced.Trace
	if traced.Outcome != plain.Outcome || traced.Moves.Len() != plain.Moves.Len() || int64(len(trace.Steps)) != min(steps, plain.Expanded) {
		t.Fatalf("%s with %s on %v: %+v and %d steps, but untraced %+v", o.Algorithm, o.Heuristic, p, traced.Outcome, len(trace.Steps), plain.Outcome)
	}
	for i, step := range trace.Steps[1:] {
		before := trace.Steps[i].Open
		if step.Expanded == 0 && o.Algorithm == IDAStar {
			continue // a new iteration
		}
		if before[0] != step.Expanded || o.Algorithm != IDAStar && len(before) > plain.MaxFrontier {
			t.Fatalf("%s with %s on %v: %d was expanded after the open list %v", o.Algorithm, o.Heuristic, p, step.Expanded, before)
		}
	}
	// A search that ended within its trace has the solution in its tree.
	if last := trace.Steps[len(trace.Steps)-1].Open; plain.Status == Solved && plain.Expanded < steps {
		if !slices.ContainsFunc(last, func(node int) bool {
			return fmt.Sprint(trace.PathTo(node)) == fmt.Sprint(plain.Moves) && (trace.Nodes[node].G == plain.BestCost || !plain.Optimal())
		}) {
			t.Fatalf("%s with %s on %v: the solution is not in the last open list", o.Algorithm, o.Heuristic, p)
		}
	}
}

func TestTheTextbooksTrace(t *testing.T) {
	got := solve(newSolver(t), textbookBoard(), Options{Algorithm: AStar, Heuristic: Misplaced, Trace: 2}, 0)
	wantNodes := []search.TraceNode{
		{Parent: -1, G: 0, H: 4}, {Parent: 0, G: 1, H: 3}, {Parent: 0, G: 1, H: 5}, {Parent: 0, G: 1, H: 5},
		{Parent: 1, G: 2, H: 3}, {Parent: 1, G: 2, H: 4}, {Parent: 1, G: 2, H: 3},
	}
	if !slices.Equal(got.Trace.Nodes, wantNodes) || got.Trace.Steps[1].Expanded != 1 || !slices.Equal(got.Trace.Steps[1].Open, []int{4, 6, 5, 2, 3}) {
		t.Errorf("%+v", got.Trace.Trace)
	}
	if got.Expanded != 5 || got.MaxFrontier != 1+11-5 {
		t.Errorf("%+v", got.Outcome)
	}
}

func TestAHugeTraceIsCut(t *testing.T) {
	river := Missionaries{missionaries.Puzzle{Missionaries: 0, Cannibals: 1000, Boat: 100, Rule: missionaries.Converted}}
	for _, p := range []Puzzle{river, Sliding{walked(100, 100, 5000, 1).Problem()}} {
		trace := solve(newSolver(t), p, Options{Algorithm: IterativeDeepening, Trace: MostTraceSteps}, 1000).Trace
		if trace.Bytes() > 16<<20 || len(trace.Steps) == 0 || trace.IsCut == (len(trace.Steps) == MostTraceSteps) {
			t.Errorf("%d steps take %d bytes, and IsCut is %t", len(trace.Steps), trace.Bytes(), trace.IsCut)
		}
		for _, step := range trace.Steps {
			if slices.Max(append(step.Open, step.Expanded)) >= len(trace.Nodes) {
				t.Fatalf("%+v names a node that is not there", step)
			}
		}
	}
}

func TestDepthLimitedSearchMissesNoSolutionWithinItsLimit(t *testing.T) {
	s, goal := newSolver(t), blankLast(3, 2)
	space := slidingtest.Explore(goal)
	for _, board := range space.Boards {
		distance := space.Distance(board)
		for _, depth := range []int{max(distance-1, 0), distance, distance + 3} {
			got := slide(s, sliding.Puzzle{Start: board, Goal: goal}, Options{Algorithm: DFS, MaxDepth: &depth}, 0)
			if depth >= distance && (got.Status != Solved || got.BestCost > depth) ||
				depth < distance && (got.Status != LimitReached || got.StoppedBy != limit.MaxDepth || got.LowerBound != distance) {
				t.Fatalf("%s is %d away, and within %d: %+v", board, distance, depth, got.Outcome)
			}
		}
	}
	impossible := missionaries.Puzzle{Missionaries: 4, Cannibals: 4, Boat: 2, Rule: missionaries.Converted}
	if got := cross(impossible, Options{Algorithm: DFS, MaxDepth: new(100)}, 0); got.Status != Unsolvable {
		t.Errorf("a limit that hides nothing gave %+v", got)
	}
}
