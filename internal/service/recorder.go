package service

import (
	"fmt"
	"os"
	"time"

	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// Recorder is told what the service does. The server's keeps Prometheus series,
// which a program that embeds the solver need not link.
type Recorder interface {
	// Solve takes a solve whose solution, if it found one, has length moves.
	Solve(puzzle string, outcome solver.Outcome, length int)
	// Effort takes the searches of work that is no solve.
	Effort(work string, effort limit.Effort, stop limit.Reason)
	// Waited takes how long a search waited to run.
	Waited(time.Duration)
	Refused(Refusal)
	Panicked()
}

// Refusal is the reason that a request was turned away.
type Refusal string

// The reasons.
const (
	QueueFull    Refusal = "queue_full"
	QueueTimeout Refusal = "queue_timeout"
	NoMemory     Refusal = "memory"
	NoConnection Refusal = "connections"
	Draining     Refusal = "shutting_down"
)

// Failure is a fault of the service, whose details are for the log and not for the caller.
type Failure struct {
	RequestID, Cause string
	// Stack is that of a panic, or nil.
	Stack []byte
}

func printFailure(f Failure) {
	_, _ = fmt.Fprintf(os.Stderr, "slidesolver: the request %s failed: %s\n%s", f.RequestID, f.Cause, f.Stack)
}

type noRecorder struct{}

func (noRecorder) Solve(string, solver.Outcome, int)         {}
func (noRecorder) Effort(string, limit.Effort, limit.Reason) {}
func (noRecorder) Waited(time.Duration)                      {}
func (noRecorder) Refused(Refusal)                           {}
func (noRecorder) Panicked()                                 {}
