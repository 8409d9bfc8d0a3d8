// Package analysis answers the questions about a sliding problem that take proofs of many boards near it:
// which moves of a game were wasted (review.go), and how many optimal solutions there are (count.go).
// It chooses the boards and their bounds, and its caller proves each.
package analysis

import (
	"math"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// Prover looks for an optimal solution of a solvable problem that is known to cost at least lower, and gives up
// once it has proven upper. The result's lower bound is at most upper, and holds even if a limit stopped the proof.
type Prover func(l *limit.Limiter, p sliding.Problem, lower, upper int) (search.Result[sliding.Move], error)

// unbounded is the upper bound of a problem for which no solution is known.
const unbounded = math.MaxInt32
