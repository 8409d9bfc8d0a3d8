package wire

import (
	"bufio"
	"fmt"
	"math/big"
	"strings"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
)

// This file shows what an answer to a sliding puzzle may hold besides one list of moves.

type choicesJSON struct {
	Compact       *string            `json:"compact,omitzero"`
	MoveCosts     []moveCostJSON     `json:"move_costs,omitzero"`
	SolutionCount *big.Int           `json:"solution_count,omitzero"`
	Solutions     list[list[string]] `json:"solutions,omitzero"`
}

type moveCostJSON struct {
	Move       string `json:"move"`
	Steps      int    `json:"steps"`
	Cost       int    `json:"cost"`
	LowerBound int    `json:"lower_bound"`
}

func (v *slidingView) choices(result solver.Result) (c choicesJSON) {
	start := v.problem.Start
	if v.includeCompact && result.Status == solver.Solved {
		c.Compact = new(v.notation.Compact(start, solver.MovesOf[sliding.Move](result), v.problem.Metric))
	}
	if result.MoveCosts != nil {
		c.MoveCosts = make([]moveCostJSON, 0, len(result.MoveCosts))
	}
	for _, move := range result.MoveCosts {
		c.MoveCosts = append(c.MoveCosts, moveCostJSON{v.notation.Word(start, move.Slide), int(move.Steps), move.Cost, move.LowerBound})
	}
	c.SolutionCount = result.SolutionCount
	if result.Solutions != nil {
		c.Solutions = func(yield func(list[string]) bool) {
			for _, moves := range result.Solutions {
				if !yield(list[string](v.notation.Words(start, moves))) {
					return
				}
			}
		}
	}
	return c
}

// writeChoices is their text view.
func (v *slidingView) writeChoices(out *bufio.Writer, result solver.Result) {
	c := v.choices(result)
	if c.Compact != nil {
		putf(out, "In short: %s\n", *c.Compact)
	}
	for _, move := range c.MoveCosts {
		name, cost := move.Move, comma(move.Cost)
		if move.Steps > 1 {
			name += fmt.Sprintf(" x%d", move.Steps)
		}
		if move.LowerBound < move.Cost {
			cost = comma(move.LowerBound) + " to " + cost
		}
		putf(out, "Starting with %s costs %s.\n", name, cost)
	}
	if c.SolutionCount != nil {
		putf(out, "Optimal solutions: %v\n", c.SolutionCount)
	}
	for _, moves := range result.Solutions {
		putf(out, "  %s\n", v.notation.Compact(v.problem.Start, moves, v.problem.Metric))
	}
}

// whyChoicesAreShort says which of them a limit left unproven, or "".
func (a *Answer) whyChoicesAreShort() string {
	var missing []string
	for _, move := range a.MoveCosts {
		if move.LowerBound < move.Cost && len(missing) == 0 {
			missing = append(missing, "some move costs are not proven")
		}
	}
	if a.Solutions != nil && a.SolutionCount == nil {
		missing = append(missing, "the optimal solutions were not counted")
	}
	if len(missing) == 0 || a.StoppedBy == "" {
		return ""
	}
	return fmt.Sprintf("The solution is optimal, but the search %s, so %s. %s", a.howItStopped(), strings.Join(missing, " and "), remedy(a.StoppedBy))
}
