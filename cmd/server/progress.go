package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"slidesolver/internal/solver"
)

// showProgress keeps one line of a terminal up to date, until the function that
// it returns wipes that line.
func showProgress(terminal io.Writer, monitor *solver.Monitor) (stop func()) {
	const interval = 200 * time.Millisecond
	var showing sync.WaitGroup
	done := make(chan struct{})
	showing.Go(func() {
		for width := 0; ; {
			select {
			case <-time.After(interval):
				line := progressLine(monitor.Progress())
				width = max(width, len(line))
				_, _ = fmt.Fprintf(terminal, "\r%-*s", width, line)
			case <-done:
				if width > 0 {
					_, _ = fmt.Fprintf(terminal, "\r%*s\r", width+len("^C"), "")
				}
				return
			}
		}
	})
	return func() {
		close(done)
		showing.Wait()
	}
}

func progressLine(progress solver.Progress) string {
	line := fmt.Sprintf("%.1f s, %s nodes, lower bound %d", progress.Elapsed.Seconds(), humanize.Comma(progress.Expanded), progress.LowerBound)
	if progress.BestCost != solver.NoCost {
		line += fmt.Sprintf(", best %d", progress.BestCost)
	}
	return line + " (Ctrl-C stops)"
}
