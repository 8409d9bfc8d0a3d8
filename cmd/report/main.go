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
