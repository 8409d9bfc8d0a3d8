package main

import (
	"context"
	"fmt"
	"io"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
)

const (
	boardsPerDepth = 100
	deepest        = 24
)

// compareByDepth gives the mean work of each search on 8-puzzles whose optimal solutions have one length.
func compareByDepth(out io.Writer, s *solver.Solver) {
	// The uninformed searches stop at the depth where the table would take long to print.
	searches := []struct {
		solver.Options
		deepest int
	}{
		{solver.Options{Algorithm: solver.IterativeDeepening}, 14},
		{solver.Options{Algorithm: solver.BFS}, 16},
		{solver.Options{Algorithm: solver.AStar, Heuristic: solver.Misplaced}, deepest},
		{solver.Options{Algorithm: solver.AStar, Heuristic: solver.Manhattan}, deepest},
	}
	fmt.Fprintln(out, "\t\tids\t\tbfs\t\tmisplaced\t\tmanhattan\t\t")
	fmt.Fprintln(out, "d\tboards\tN\tb*\tN\tb*\tN\tb*\tN\tb*\t")
	for depth := 2; depth <= deepest; depth += 2 {
		puzzles := puzzlesAt(s, depth)
		fmt.Fprintf(out, "%d\t%d\t", depth, len(puzzles))
		for _, search := range searches {
			if depth > search.deepest {
				fmt.Fprint(out, "-\t-\t")
				continue
			}
			var generated int64
			for _, p := range puzzles {
				generated += p.solve(s, search.Options).Generated
			}
			mean := float64(generated) / float64(len(puzzles))
			fmt.Fprintf(out, "%.0f\t%.2f\t", mean, effectiveBranchingFactor(mean, depth))
		}
		fmt.Fprintln(out)
	}
}

// puzzlesAt draws different boards uniformly. A depth with too few gives all that it has.
func puzzlesAt(s *solver.Solver, depth int) (puzzles []puzzle) {
	goal := sliding.BlankFirst.Board(sliding.Shape{Width: 3, Height: 3})
	drawn, err := s.Generate(context.Background(), solver.GenerateOptions{Goal: goal, Count: boardsPerDepth, Distinct: true, Seed: 1, Distance: &depth})
	if err != nil {
		panic(err) // as in puzzle.solve
	}
	for _, sample := range drawn.Boards {
		puzzles = append(puzzles, slidingPuzzle(sample.Board, goal))
	}
	return puzzles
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
