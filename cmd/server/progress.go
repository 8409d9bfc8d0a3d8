package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"golang.org/x/term"

	"slidesolver/internal/solver"
	"slidesolver/internal/wire"
)

// This file is what the commands tell of their work on standard error.

// statusLine keeps the last line of a terminal up to date. What is written to it appears above that line.
type statusLine struct {
	out io.Writer

	mu sync.Mutex
	// width is the columns that the line covers.
	width int
}

// show redraws the line until the function that it returns wipes it.
func (s *statusLine) show(line func() string) (stop func()) {
	const interval = 200 * time.Millisecond
	var showing sync.WaitGroup
	done := make(chan struct{})
	showing.Go(func() {
		for {
			select {
			case <-time.After(interval):
				s.draw(line())
			case <-done:
				_, _ = s.Write(nil)
				return
			}
		}
	})
	return func() {
		close(done)
		showing.Wait()
	}
}

func (s *statusLine) draw(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.width = max(s.width, len(line))
	if file, isFile := s.out.(*os.File); isFile {
		// A line that wrapped could not be drawn over.
		if columns, _, _ := term.GetSize(int(file.Fd())); columns > len("^C") {
			s.width = min(s.width, columns-len("^C")-1)
		}
	}
	_, _ = fmt.Fprintf(s.out, "\r%-*.*s", s.width, s.width, line)
}

func (s *statusLine) Write(text []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.width > 0 {
		_, _ = fmt.Fprintf(s.out, "\r%*s\r", s.width+len("^C"), "")
		s.width = 0
	}
	return s.out.Write(text)
}

func (s *statusLine) printf(format string, args ...any) { _, _ = fmt.Fprintf(s, format+"\n", args...) }

func searchProgress(progress solver.Progress) string {
	line := fmt.Sprintf("%.1f s, %s nodes, lower bound %d", progress.Elapsed.Seconds(), humanize.Comma(progress.Expanded), progress.LowerBound)
	if progress.BestCost != solver.NoCost {
		line += fmt.Sprintf(", best %d", progress.BestCost)
	}
	return line + " (Ctrl-C stops)"
}

// batchProgress takes the line of the input that a run started after, the one that it
// has reached, and the last, which is 0 if the input's length is not known.
func batchProgress(first, reached, last int64, elapsed time.Duration) string {
	const barWidth = 20
	rate := float64(reached-first) / elapsed.Seconds()
	speed := humanize.CommafWithDigits(rate, 0) + "/s"
	if rate < 10 {
		speed = fmt.Sprintf("%.2f/s", rate)
	}
	if last == 0 {
		return fmt.Sprintf("line %s, %s, after %v", humanize.Comma(reached), speed, elapsed.Round(time.Second))
	}
	last = max(last, reached)
	line := fmt.Sprintf("[%-*s] %3d%% line %s of %s, %s", barWidth, strings.Repeat("#", int(barWidth*reached/last)),
		100*reached/last, humanize.Comma(reached), humanize.Comma(last), speed)
	if reached > first {
		line += fmt.Sprintf(", %v left", time.Duration(float64(last-reached)/rate)*time.Second)
	}
	return line
}

// The ways in which a line of a batch may end, in the order of the summary.
const (
	endedOptimal = iota
	endedUnproven
	endedUnsolvable
	endedAtLimit
	endedWon
	endedLost
	endedIllegal
	endedRefused
	endedFailed
	endings
)

// tally counts lines by how they ended.
type tally [endings]int64

func endingOf(outcome wire.Outcome) int {
	switch answer, verdict, err := outcome.Answer, outcome.Verdict, outcome.Err; {
	case err != nil && err.Code == wire.Internal:
		return endedFailed
	case err != nil:
		return endedRefused
	case verdict != nil && verdict.Solved:
		return endedWon
	case verdict != nil && verdict.Legal:
		return endedLost
	case verdict != nil:
		return endedIllegal
	case answer.Optimal():
		return endedOptimal
	case answer.Status == solver.Solved:
		return endedUnproven
	case answer.Status == solver.Unsolvable:
		return endedUnsolvable
	default:
		return endedAtLimit
	}
}

// summary is as in "3 results in 0.1 s: 2 optimal, 1 refused."
func (t *tally) summary(took time.Duration) string {
	names := [endings]string{
		"optimal", "solved without a proof", "unsolvable", "stopped with no solution", "solved", "legal but not solved", "illegal", "refused", "failed",
	}
	all, kinds, joint := int64(0), "", ": "
	for ending, lines := range t {
		if all += lines; lines > 0 {
			kinds, joint = kinds+joint+humanize.Comma(lines)+" "+names[ending], ", "
		}
	}
	return fmt.Sprintf("%s in %.1f s%s.", english.Plural(int(all), "result", "results"), took.Seconds(), kinds)
}
