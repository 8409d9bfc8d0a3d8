package main

import (
	"fmt"
	"io"
	"slices"
	"time"

	"slidesolver/internal/solver"
)

// result is how one board went.
type result struct {
	board
	solver.Outcome
	// heldBytes is the most memory that the search held.
	heldBytes int64
}

// tally sums up results.
type tally struct {
	out                            io.Writer
	times                          []time.Duration
	total                          time.Duration
	solved, proven                 int
	moves, manhattan               int
	expanded, generated, heldBytes int64
}

// add counts a result, unless it contradicts the board's known distance.
func (t *tally) add(r result) error {
	if r.distance != nil && (r.Status == solver.Unsolvable || r.LowerBound > *r.distance || r.BestCost < *r.distance) {
		return fmt.Errorf("board %s needs %d moves, but the answer is: %s", r.id, *r.distance, r.verdict())
	}
	t.times, t.total = append(t.times, r.Elapsed), t.total+r.Elapsed
	t.expanded, t.generated, t.heldBytes = t.expanded+r.Expanded, t.generated+r.Generated, t.heldBytes+r.heldBytes
	if r.Status == solver.Solved {
		t.solved, t.moves, t.manhattan = t.solved+1, t.moves+r.BestCost, t.manhattan+r.Manhattan()
	}
	if r.Optimal() {
		t.proven++
	}
	return nil
}

func (r result) verdict() string {
	switch {
	case r.Optimal():
		return fmt.Sprintf("%d moves, proven", r.BestCost)
	case r.Status == solver.Solved:
		return fmt.Sprintf("%d moves, at least %d", r.BestCost, r.LowerBound)
	case r.Status == solver.LimitReached:
		return fmt.Sprintf("no moves, at least %d", r.LowerBound)
	default:
		return "unsolvable"
	}
}

func (t *tally) printOne(r result) {
	_, _ = fmt.Fprintf(t.out, "%-12s %12v %14d expanded  %s\n", r.id, rounded(r.Elapsed), r.Expanded, r.verdict())
}

func (t *tally) print() {
	slices.Sort(t.times)
	ratio := func(a, b int64) float64 { return float64(a) / float64(max(b, 1)) }
	_, _ = fmt.Fprintf(t.out, `boards  %d, of which %d solved and %d proven
time    %v in all, median %v, worst %v
nodes   %d expanded at %.1fM a second, %d generated at %.1f bytes each
length  mean %.2f, %.3f times the Manhattan distance
`, len(t.times), t.solved, t.proven,
		rounded(t.total), rounded(t.times[len(t.times)/2]), rounded(t.times[len(t.times)-1]),
		t.expanded, ratio(t.expanded, t.total.Microseconds()), t.generated, ratio(t.heldBytes, t.generated),
		ratio(int64(t.moves), int64(t.solved)), ratio(int64(t.moves), int64(t.manhattan)))
}

func rounded(d time.Duration) time.Duration {
	if d >= time.Second {
		return d.Round(time.Millisecond)
	}
	return d.Round(time.Microsecond)
}
