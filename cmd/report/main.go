// Command report prints the tables of docs/report.txt, which compare the
// textbook searches. It counts nodes and not time, so every run prints the same.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/missionaries"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/tablecache"
)

func main() {
	if err := writeTables(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "report:", err)
		os.Exit(1)
	}
}

// puzzle is one start, with its name in the tables.
type puzzle struct {
	solver.Puzzle
	name string
}

func (p puzzle) solve(s *solver.Solver, o solver.Options) solver.Result {
	result, err := s.Solve(context.Background(), p.Puzzle, o)
	if err != nil {
		panic(err) // nothing here has a limit or a scheduler that could refuse
	}
	return result
}

// eightPuzzle starts from nine digits, row by row, and has the spiral goal.
func eightPuzzle(digits string) puzzle {
	goal := sliding.Spiral.Board(sliding.Shape{Width: 3, Height: 3})
	start := goal.Clone()
	for cell, digit := range digits {
		start.Tiles[cell] = sliding.Tile(digit - '0')
	}
	return slidingPuzzle(start, goal)
}

func slidingPuzzle(start, goal sliding.Board) puzzle {
	return puzzle{solver.Sliding{Problem: sliding.Puzzle{Start: start, Goal: goal}.Problem()}, start.String()}
}

func writeTables(out io.Writer) error {
	tables := tablecache.New(tablecache.Config{BuildsOnlyAhead: true})
	defer tables.Close()
	s := solver.New(tables)

	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	compareSearches(columns, s)
	fmt.Fprintln(columns)
	compareHeuristics(columns, s)
	fmt.Fprintln(columns)
	compareByDepth(columns, s)
	return columns.Flush()
}

func compareSearches(out io.Writer, s *solver.Solver) {
	river := puzzle{solver.Missionaries{Puzzle: missionaries.Classic()}, "3M 3C, boat 2"}
	row := puzzle{solver.BlackWhite{Row: blackwhite.Classic()}, blackwhite.Classic().String()}
	fmt.Fprintln(out, "start\tsearch\theuristic\tcost\texpanded\tgenerated\topen\t")
	for _, line := range []struct {
		puzzle
		heuristic solver.Heuristic
	}{{eightPuzzle("216408753"), solver.Manhattan}, {river, solver.Crossings}, {row, solver.Inversions}} {
		name := line.name
		for _, o := range []solver.Options{
			{Algorithm: solver.DFS}, {Algorithm: solver.BFS},
			{Algorithm: solver.BestFirst, Heuristic: line.heuristic}, {Algorithm: solver.AStar, Heuristic: line.heuristic},
		} {
			got := line.solve(s, o)
			fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%d\t%d\t%d\t\n", name, got.Algorithm, got.Heuristic, got.BestCost, got.Expanded, got.Generated, got.MaxFrontier)
			name = ""
		}
	}
}

func compareHeuristics(out io.Writer, s *solver.Solver) {
	fmt.Fprintln(out, "\t\tbest_first\t\tastar\t\t")
	fmt.Fprintln(out, "start\theuristic\tcost\texpanded\tcost\texpanded\t")
	for _, digits := range []string{"283164705", "216408753", "567408321"} {
		p := eightPuzzle(digits)
		name := p.name
		for _, heuristic := range []solver.Heuristic{solver.Misplaced, solver.Manhattan, solver.Reversals} {
			greedy := p.solve(s, solver.Options{Algorithm: solver.BestFirst, Heuristic: heuristic})
			optimal := p.solve(s, solver.Options{Algorithm: solver.AStar, Heuristic: heuristic})
			fmt.Fprintf(out, "%s\t%s\t%d\t%d\t%d\t%d\t\n", name, heuristic, greedy.BestCost, greedy.Expanded, optimal.BestCost, optimal.Expanded)
			name = ""
		}
	}
}
