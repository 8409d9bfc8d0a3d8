package main

import (
	"fmt"
	"io"
	"slices"
	"time"

	"slidesolver"
)

// result is how one board went.
type result struct {
	board
	slidesolver.Result
	// inCall is the search's time, with that of reading the request and making the result.
	inCall time.Duration
}

// tally sums up results.
type tally struct {
	out                 io.Writer
	times               []time.Duration
	total, inCalls      time.Duration
	solved, proven      int
	moves, manhattan    int
	expanded, generated int64
}

// add counts a result, unless it contradicts the board's known distance.
func (t *tally) add(r result) error {
	if r.distance != nil && (r.Status == slidesolver.Unsolvable || r.LowerBound > *r.distance || r.Status == slidesolver.Solved && r.Cost < *r.distance) {
		return fmt.Errorf("board %s needs %d moves, but the answer is: %s", r.id, *r.distance, r.verdict())
	}
	t.times, t.total = append(t.times, r.Elapsed), t.total+r.Elapsed
	t.expanded, t.generated, t.inCalls = t.expanded+r.NodesExpanded, t.generated+r.NodesGenerated, t.inCalls+r.inCall
	if r.Status == slidesolver.Solved {
		t.solved, t.moves, t.manhattan = t.solved+1, t.moves+r.Cost, t.manhattan+r.Manhattan()
	}
	if r.Optimal {
		t.proven++
	}
	return nil
}

func (r result) verdict() string {
	switch {
	case r.Optimal:
		return fmt.Sprintf("%d moves, proven", r.Cost)
	case r.Status == slidesolver.Solved:
		return fmt.Sprintf("%d moves, at least %d", r.Cost, r.LowerBound)
	case r.Status == slidesolver.LimitReached:
		return fmt.Sprintf("no moves, at least %d", r.LowerBound)
	default:
		return "unsolvable"
	}
}

func (t *tally) printOne(r result) {
	_, _ = fmt.Fprintf(t.out, "%-12s %12v %14d expanded  %s\n", r.id, rounded(r.Elapsed), r.NodesExpanded, r.verdict())
}

func (t *tally) print() {
	slices.Sort(t.times)
	ratio := func(a, b int64) float64 { return float64(a) / float64(max(b, 1)) }
	_, _ = fmt.Fprintf(t.out, `boards  %d, of which %d solved and %d proven
time    %v in all, median %v, worst %v; %v in the calls
nodes   %d expanded at %.1fM a second, %d generated
length  mean %.2f, %.3f times the Manhattan distance
`, len(t.times), t.solved, t.proven,
		rounded(t.total), rounded(t.times[len(t.times)/2]), rounded(t.times[len(t.times)-1]), rounded(t.inCalls),
		t.expanded, ratio(t.expanded, t.total.Microseconds()), t.generated,
		ratio(int64(t.moves), int64(t.solved)), ratio(int64(t.moves), int64(t.manhattan)))
}

func rounded(d time.Duration) time.Duration {
	if d >= time.Second {
		return d.Round(time.Millisecond)
	}
	return d.Round(time.Microsecond)
}
