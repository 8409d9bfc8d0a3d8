package main

import (
	"context"
	"fmt"
	"io"

	"slidesolver"
)

const (
	boardsPerDepth = 100
	deepest        = 24
)

// compareByDepth gives the mean work of each search on 8-puzzles whose optimal solutions have one length.
func compareByDepth(ctx context.Context, out io.Writer, s *slidesolver.Solver) {
	// The uninformed searches stop at the depth where the table would take long to print.
	searches := []struct {
		slidesolver.Options
		deepest int
	}{
		{slidesolver.Options{Algorithm: "ids"}, 14},
		{slidesolver.Options{Algorithm: "bfs"}, 16},
		{slidesolver.Options{Algorithm: "astar", Heuristic: "misplaced"}, deepest},
		{slidesolver.Options{Algorithm: "astar", Heuristic: "manhattan"}, deepest},
	}
	fmt.Fprintln(out, "\t\tids\t\tbfs\t\tmisplaced\t\tmanhattan\t\t")
	fmt.Fprintln(out, "d\tboards\tN\tb*\tN\tb*\tN\tb*\tN\tb*\t")
	for depth := 2; depth <= deepest; depth += 2 {
		// A depth with too few boards gives all that it has.
		drawn := must(s.Generate(ctx, slidesolver.GenerateOptions{
			Width: 3, GoalName: "blank_first", Count: boardsPerDepth, Distinct: true, Seed: 1, Distance: depth,
		}))
		fmt.Fprintf(out, "%d\t%d\t", depth, len(drawn.Boards))
		for _, search := range searches {
			if depth > search.deepest {
				fmt.Fprint(out, "-\t-\t")
				continue
			}
			var generated int64
			for _, b := range drawn.Boards {
				generated += must(s.Solve(ctx, slidesolver.Puzzle{Board: b.Board, Goal: drawn.Goal}, search.Options)).NodesGenerated
			}
			mean := float64(generated) / float64(len(drawn.Boards))
			fmt.Fprintf(out, "%.0f\t%.2f\t", mean, effectiveBranchingFactor(mean, depth))
		}
		fmt.Fprintln(out)
	}
}

// effectiveBranchingFactor solves nodes = b + b² + ... + b^depth by bisection.
func effectiveBranchingFactor(nodes float64, depth int) float64 {
	low, high := 0.0, nodes
	for high-low > 1e-9 {
		b, sum := (low+high)/2, 0.0
		for range depth {
			sum = (sum + 1) * b
		}
		if sum < nodes {
			low = b
		} else {
			high = b
		}
	}
	return low
}
