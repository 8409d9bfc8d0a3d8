package limit

import (
	"errors"

	"slidesolver/internal/memory"
)

// Reason is a limit that ended a search early. It is an error, but no failure:
// what the search had found and proven by then still holds. The empty Reason is
// the absence of one, and is never returned as an error.
type Reason string //nolint:errname // its values are results as often as errors

// The reasons.
//
//nolint:errname // named as in answers, like the values of syscall.Errno
const (
	Timeout   Reason = "timeout"
	MaxNodes  Reason = "max_nodes"
	MaxMoves  Reason = "max_moves" // the solution is longer than an answer may be
	MaxDepth  Reason = "max_depth" // every solution is deeper than DFS may go
	Memory    Reason = "memory"    // stands for memory.ErrExhausted
	Shutdown  Reason = "shutdown"  // the process is stopping; also a cause to cancel a context with
	Abandoned Reason = "abandoned" // the caller left
)

// Reasons lists them all.
func Reasons() []Reason {
	return []Reason{Timeout, MaxNodes, MaxMoves, MaxDepth, Memory, Shutdown, Abandoned}
}

func (r Reason) Error() string { return "stopped by " + string(r) }

// ReasonOf is the limit that an error stands for. It is empty for nil and for a real failure.
func ReasonOf(err error) Reason {
	if errors.Is(err, memory.ErrExhausted) {
		return Memory
	}
	reason, _ := errors.AsType[Reason](err)
	return reason
}

// IsFailure reports that an error is no mere limit.
func IsFailure(err error) bool { return err != nil && ReasonOf(err) == "" }

// Failure is an error without the limits, for a caller whose result names those.
func Failure(err error) error {
	if IsFailure(err) {
		return err
	}
	return nil
}
