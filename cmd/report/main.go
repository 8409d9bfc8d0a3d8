// Command report prints the tables of docs/report.txt, which compare the
// textbook searches. It counts nodes and not time, so every run prints the same.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"slidesolver"
)

func main() {
	if err := writeTables(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "report:", err)
		os.Exit(1)
	}
}

// must is for calls with fixed arguments, which only a bug could refuse.
func must[Result any](result Result, err error) Result {
	if err != nil {
		panic(err)
	}
	return result
}

func writeTables(out io.Writer) error {
	s := must(slidesolver.New(slidesolver.Config{Workers: 1, NoCache: true}))
	defer s.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour) // so that no count depends on the machine's speed
	defer cancel()

	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	compareSearches(columns)
	fmt.Fprintln(columns)
	compareHeuristics(ctx, columns, s)
	fmt.Fprintln(columns)
	compareByDepth(ctx, columns, s)
	fmt.Fprintln(columns)
	compareWithKorf(ctx, columns, s)
	return columns.Flush()
}

func compareHeuristics(ctx context.Context, out io.Writer, s *slidesolver.Solver) {
	fmt.Fprintln(out, "\t\tbest_first\t\tastar\t\t")
	fmt.Fprintln(out, "start\theuristic\tcost\texpanded\tcost\texpanded\t")
	for _, board := range [][][]int{{{2, 8, 3}, {1, 6, 4}, {7, 0, 5}}, {{2, 1, 6}, {4, 0, 8}, {7, 5, 3}}, {{5, 6, 7}, {4, 0, 8}, {3, 2, 1}}} {
		p := slidesolver.Puzzle{Board: board, GoalName: "spiral"}
		name := strings.NewReplacer("] [", "/", "[", "", "]", "").Replace(fmt.Sprint(board))
		for _, heuristic := range []string{"misplaced", "manhattan", "reversals"} {
			greedy := must(s.Solve(ctx, p, slidesolver.Options{Algorithm: "best_first", Heuristic: heuristic}))
			optimal := must(s.Solve(ctx, p, slidesolver.Options{Algorithm: "astar", Heuristic: heuristic}))
			fmt.Fprintf(out, "%s\t%s\t%d\t%d\t%d\t%d\t\n", name, heuristic, greedy.Cost, greedy.NodesExpanded, optimal.Cost, optimal.NodesExpanded)
			name = ""
		}
	}
}

// compareWithKorf repeats the five quickest searches of Korf's 1985 table, whose counts include the start.
func compareWithKorf(ctx context.Context, out io.Writer, s *slidesolver.Solver) {
	fmt.Fprintln(out, "number\tcost\tgenerated\tKorf\t")
	for _, row := range []struct {
		number, published int
		board             [][]int
	}{
		{12, 546_344, [][]int{{14, 1, 9, 6}, {4, 8, 12, 5}, {7, 2, 3, 0}, {10, 11, 13, 15}}},
		{42, 877_823, [][]int{{4, 5, 7, 2}, {9, 14, 12, 13}, {0, 3, 6, 11}, {8, 1, 15, 10}}},
		{55, 927_212, [][]int{{13, 8, 14, 3}, {9, 1, 0, 7}, {15, 5, 4, 10}, {12, 2, 6, 11}}},
		{79, 540_860, [][]int{{0, 1, 9, 7}, {11, 13, 5, 3}, {14, 12, 4, 2}, {8, 6, 10, 15}}},
		{97, 1_002_927, [][]int{{9, 14, 5, 7}, {8, 15, 1, 2}, {10, 4, 13, 6}, {12, 0, 11, 3}}},
	} {
		p := slidesolver.Puzzle{Board: row.board, GoalName: "blank_first"}
		answer := must(s.Solve(ctx, p, slidesolver.Options{Algorithm: "idastar", Heuristic: "manhattan", MoveOrder: "ULRD"}))
		fmt.Fprintf(out, "%d\t%d\t%d\t%d\t\n", row.number, answer.Cost, answer.NodesGenerated, row.published)
	}
}
