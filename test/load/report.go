package main

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// report prints figures as they are measured, and counts the targets missed.
type report struct{ met, missed, notRun int }

// section prints a heading and then the rows of measure. An error is a miss.
func (r *report) section(title string, measure func() error) {
	fmt.Printf("\n%s\n", title)
	if err := measure(); err != nil {
		r.missed++
		fmt.Printf("  FAILED   %v\n", err)
	}
}

func (r *report) row(met bool, what, target, figure string) {
	verdict := "met"
	if met {
		r.met++
	} else {
		verdict = "MISSED"
		r.missed++
	}
	fmt.Printf("  %-8s %-34s %-24s %s\n", verdict, what, target, figure)
}

// note prints a figure that has no target.
func (*report) note(what, figure string) { fmt.Printf("  %-8s %-34s %-24s %s\n", "", what, "", figure) }

func (r *report) skip(what, why string) {
	r.notRun++
	fmt.Printf("  %-8s %-34s %s\n", "NOT RUN", what, why)
}

// latency reports whether the 99th percentile of samples is under limit.
func (r *report) latency(what string, limit time.Duration, samples []time.Duration) {
	target := "p99 under " + limit.String()
	if len(samples) == 0 {
		r.row(false, what, target, "no samples")
		return
	}
	slices.Sort(samples)
	rank := func(share float64) time.Duration { return samples[int(math.Ceil(share*float64(len(samples))))-1] }
	millis := func(share float64) float64 { return rank(share).Seconds() * 1000 }
	r.row(rank(0.99) < limit, what, target,
		fmt.Sprintf("p99 %.1f ms (median %.1f, worst %.1f, of %d)", millis(0.99), millis(0.5), millis(1), len(samples)))
}

func (r *report) verdict() error {
	fmt.Printf("\n%d met, %d missed, %d not run\n", r.met, r.missed, r.notRun)
	if r.missed > 0 {
		return fmt.Errorf("missed %d of the targets", r.missed)
	}
	return nil
}

func mebibytes[Bytes int64 | float64](bytes Bytes) string {
	return fmt.Sprintf("%.0f MiB", float64(bytes)/(1<<20))
}
