package main

import (
	"context"
	"fmt"
	"io"

	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/missionaries"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/tablecache"
)

// compareSearches runs four searches on all three puzzles, of which the public package has only one.
func compareSearches(out io.Writer) {
	tables := tablecache.New(tablecache.Config{})
	defer tables.Close()
	s := solver.New(tables)

	shape := sliding.Shape{Width: 3, Height: 3}
	eight := sliding.Puzzle{Start: sliding.Board{Shape: shape, Tiles: []sliding.Tile{2, 1, 6, 4, 0, 8, 7, 5, 3}}, Goal: sliding.Spiral.Board(shape)}
	fmt.Fprintln(out, "start\tsearch\theuristic\tcost\texpanded\tgenerated\topen\t")
	for _, line := range []struct {
		name      string
		puzzle    solver.Puzzle
		heuristic solver.Heuristic
	}{
		{eight.Start.String(), solver.Sliding{Problem: eight.Problem()}, solver.Manhattan},
		{"3M 3C, boat 2", solver.Missionaries{Puzzle: missionaries.Classic()}, solver.Crossings},
		{blackwhite.Classic().String(), solver.BlackWhite{Row: blackwhite.Classic()}, solver.Inversions},
	} {
		name := line.name
		for _, o := range []solver.Options{
			{Algorithm: solver.DFS}, {Algorithm: solver.BFS},
			{Algorithm: solver.BestFirst, Heuristic: line.heuristic}, {Algorithm: solver.AStar, Heuristic: line.heuristic},
		} {
			got := must(s.Solve(context.Background(), line.puzzle, o))
			fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%d\t%d\t%d\t\n", name, got.Algorithm, got.Heuristic, got.BestCost, got.Expanded, got.Generated, got.MaxFrontier)
			name = ""
		}
	}
}
