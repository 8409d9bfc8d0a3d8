package wire

import (
	"bufio"
	"fmt"
	"iter"
	"strings"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
)

// This file shows what an answer to a sliding puzzle may hold besides one list of moves.

type moveCostJSON struct {
	Move       string `json:"move"`
	Steps      int    `json:"steps"`
	Cost       int    `json:"cost"`
	LowerBound int    `json:"lower_bound"`
}

// compact is the moves as one string, in pieces. It is nil unless that was asked for and there are any to give.
func (v *slidingView) compact(result *solver.Result) iter.Seq[[]byte] {
	if !v.includeCompact || result.Status != solver.Solved {
		return nil
	}
	return v.notation.Compact(v.problem.Start, solver.MovesOf[sliding.Move](*result), v.problem.Metric)
}

func (v *slidingView) moveCosts(result *solver.Result) list[moveCostJSON] {
	costs, blank := result.MoveCosts, v.problem.Start.BlankCell()
	return func(yield func(moveCostJSON) bool) {
		for _, move := range costs {
			if !yield(moveCostJSON{v.notation.Word(v.problem.Start, blank, move.Slide), int(move.Steps), move.Cost, move.LowerBound}) {
				return
			}
		}
	}
}

func (v *slidingView) addChoices(o *object, result *solver.Result) {
	if pieces := v.compact(result); pieces != nil {
		o.startMember("compact")
		o.pending = append(o.pending, '"')
		for piece := range pieces { // which need no escapes
			o.startItem(true)
			if o.pending = append(o.pending, piece...); o.err != nil {
				break
			}
		}
		o.pending = append(o.pending, '"')
	}
	if result.MoveCosts != nil {
		addValue(o, "move_costs", v.moveCosts(result))
	}
	if result.SolutionCount != nil {
		addValue(o, "solution_count", result.SolutionCount)
	}
	if result.Solutions != nil {
		addValue(o, "solutions", list[list[string]](func(yield func(list[string]) bool) {
			for _, moves := range result.Solutions {
				if !yield(list[string](v.notation.Words(v.problem.Start, moves))) {
					return
				}
			}
		}))
	}
}

// writeChoices is their text view.
func (v *slidingView) writeChoices(out *bufio.Writer, result solver.Result) {
	putLine := func(start string, pieces iter.Seq[[]byte]) {
		put(out, start)
		for piece := range pieces {
			_, _ = out.Write(piece)
		}
		put(out, "\n")
	}
	if pieces := v.compact(&result); pieces != nil {
		putLine("In short: ", pieces)
	}
	for move := range v.moveCosts(&result) {
		name, cost := move.Move, comma(move.Cost)
		if move.Steps > 1 {
			name += fmt.Sprintf(" x%d", move.Steps)
		}
		if move.LowerBound < move.Cost {
			cost = comma(move.LowerBound) + " to " + cost
		}
		putf(out, "Starting with %s costs %s.\n", name, cost)
	}
	if result.SolutionCount != nil {
		putf(out, "Optimal solutions: %v\n", result.SolutionCount)
	}
	for _, moves := range result.Solutions {
		putLine("  ", v.notation.Compact(v.problem.Start, moves, v.problem.Metric))
	}
}

// whyChoicesAreShort says which of them a limit left unproven, or is nil.
func (a *Answer) whyChoicesAreShort() phrase.Text {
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
		return nil
	}
	return phrase.Sprintf("The solution is optimal, but the search %s, so %s. %s", a.howItStopped(), strings.Join(missing, " and "), remedy(a.StoppedBy))
}
