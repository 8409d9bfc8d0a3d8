package solver

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

var update = flag.Bool("update", false, "write testdata/plans.txt again")

// describe gives a step as "engine(algorithm/heuristic) to MARK, at most CAP if CONDITION".
func (s step) describe(b budget) string {
	text := string(s.engine)
	if s.engine == textbook || s.engine == plainIDAStar || s.engine == tunedAStar || s.engine == tunedIDAStar {
		text += fmt.Sprintf("(%s/%s)", s.method.algorithm, s.method.heuristic)
	}
	switch {
	case b.time == limit.Forever && s.until.MaxNodes != 0:
		text += fmt.Sprintf(" to %.0f%%", 100*float64(s.until.MaxNodes)/float64(b.nodes))
	case s.until.Timeout != 0:
		text += fmt.Sprintf(" to %.0f%%", 100*float64(s.until.Timeout)/float64(b.time))
	}
	if s.most.Timeout != 0 {
		text += fmt.Sprintf(" <%v", s.most.Timeout)
	} else if s.most.MaxNodes != 0 {
		text += fmt.Sprintf(" <%d", s.most.MaxNodes)
	}
	return text + [...]string{ifNear: " if near", ifFairlyNear: " if fairly near", ifShort: " if short", ifIdle: " if idle"}[s.when]
}

func (p plan) describe(b budget) string {
	var steps, provers []string
	for i := 0; i < len(p.steps); i++ {
		// Short turns of the proof, each with a quick search after it, are given by their number.
		rounds := 0
		for ; p.steps[i].engine == proofTurn && p.steps[i].most.MaxNodes >= 1<<20; i += 2 {
			rounds++
		}
		if rounds > 0 {
			steps = append(steps, fmt.Sprintf("%d x (proof, %s)", rounds, p.steps[i-1].engine))
		}
		steps = append(steps, p.steps[i].describe(b))
	}
	for _, prover := range p.provers {
		provers = append(provers, prover.describe(b))
	}
	if len(p.steps) == 1 && len(provers) > 0 {
		return strings.Join(provers, ", ")
	}
	return strings.TrimSuffix(strings.Join(steps, ", ")+" | "+strings.Join(provers, ", "), " | ")
}

func planned(size string, metric sliding.Metric, goal string, o Options, b budget) string {
	var shape sliding.Shape
	_, _ = fmt.Sscanf(size, "%dx%d", &shape.Width, &shape.Height)
	p := sliding.Problem{Goal: sliding.Goal{Board: sliding.BlankLast.Board(shape)}, Metric: metric}
	for cell := range p.Goal.Tiles[:shape.Cells()-1] {
		if goal == "4 equal" && cell < 4 || goal == "3 colours" {
			p.Goal.Tiles[cell] = sliding.Tile(1 + cell*3/shape.Cells())
		}
	}
	if goal == "fringe" {
		p.Goal.Mask = sliding.Fringe.Mask(shape)
	}
	p.Start = sliding.NewShuffler(1).Walk(p.Goal.Board, 1000*shape.Cells())
	plan, err := planFor(new(classify(p).traits), o, b)
	if err != nil {
		return "refused"
	}
	return plan.describe(b)
}

// TestEveryPlan holds the plans to testdata/plans.txt, which is also the place to read them.
func TestEveryPlan(t *testing.T) {
	var table strings.Builder
	timed := func(d time.Duration) budget { return budget{d, math.MaxInt64, true} }
	row := func(size string, metric sliding.Metric, goal, note string, o Options, b budget) {
		fmt.Fprintf(&table, "%-7s %-6s %-9s %-24s %s\n", size, metric, goal, note, planned(size, metric, goal, o, b))
	}
	table.WriteString("Steps, and after | the provers that run in the proof's turns. \"to\" is a share of the budget, and < caps a step.\n\nauto, by default\n")
	for _, metric := range sliding.Metrics() {
		for _, goal := range []string{"exact", "4 equal", "3 colours", "fringe"} {
			for _, size := range []string{"3x3", "4x4", "5x4", "5x5", "6x6", "30x30"} {
				timeout := map[bool]time.Duration{true: 10 * time.Second, false: time.Second}[size == "3x3" || size == "4x4"]
				row(size, metric, goal, timeout.String(), Options{}, timed(timeout))
			}
		}
	}
	table.WriteString("\nauto, otherwise\n")
	for _, size := range []string{"9x1", "3x3", "4x4", "5x5", "6x6"} {
		row(size, sliding.SingleTile, "exact", "10ms, no tables yet", Options{}, budget{10 * time.Millisecond, math.MaxInt64, false})
		row(size, sliding.SingleTile, "exact", "1m", Options{}, timed(time.Minute))
		row(size, sliding.SingleTile, "exact", "10000 nodes", Options{}, budget{limit.Forever, 10_000, true})
		row(size, sliding.SingleTile, "exact", "1s, weight 1.2", Options{Weight: 1.2}, timed(time.Second))
		row(size, sliding.SingleTile, "exact", "count, misplaced", Options{Heuristic: Misplaced, wantsOnlyProof: true}, timed(time.Second))
	}
	table.WriteString("\nnamed algorithms\n")
	for _, o := range []Options{
		{Algorithm: IDAStar}, {Algorithm: IDAStar, Heuristic: Manhattan}, {Algorithm: IDAStar, Weight: 2}, {Algorithm: IDAStar, Trace: 5},
		{Algorithm: AStar}, {Algorithm: AStar, Heuristic: LinearConflict}, {Algorithm: UCS}, {Algorithm: Beam},
	} {
		note := strings.Join(strings.Fields(fmt.Sprint(o.Algorithm, " ", o.Heuristic, " ",
			cmp.Or(map[bool]string{true: "weight 2"}[o.Weight > 1], map[bool]string{true: "traced"}[o.Trace > 0]))), " ")
		row("4x4", sliding.SingleTile, "exact", note, o, timed(time.Second))
		row("4x4", sliding.MultiTile, "exact", note, o, timed(time.Second))
		row("4x4", sliding.SingleTile, "fringe", note, o, timed(time.Second))
		row("6x6", sliding.SingleTile, "exact", note, o, timed(time.Second))
	}
	other, _ := planFor(BlackWhite{}.traits(), Options{}, timed(time.Second))
	table.WriteString("\nauto on the other puzzles\n" + other.describe(timed(time.Second)) + "\n")

	const file = "testdata/plans.txt"
	if *update {
		if err := os.WriteFile(file, []byte(table.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	content, _ := os.ReadFile(file)
	want := strings.Split(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n")
	for i, line := range strings.Split(table.String(), "\n") {
		if i >= len(want) || line != want[i] {
			t.Fatalf("line %d of %s has become this; if that is meant, run the test with -update:\n%s", i+1, file, line)
		}
	}
}
