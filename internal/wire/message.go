package wire

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"slidesolver/internal/phrase"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

const statesLeftOut = "The states and their drawings are left out, because they would have more than 1,000,000 cells in all."

// message says what a person needs to know beyond the figures, if anything.
func (a *Answer) message(wantsStates bool) phrase.Text {
	message := phrase.Sentences(phrase.Plain(a.Request.note), a.explanation())
	if wantsStates && !a.statesFit() {
		message = phrase.Sentences(message, phrase.Plain(statesLeftOut))
	}
	if a.Trace != nil && a.Trace.IsCut {
		message = phrase.Sentences(message, phrase.Sprintf("The trace ends after %s, because it would grow too large.", counted(len(a.Trace.Steps), "step")))
	}
	return message.In(a.Wording)
}

func (a *Answer) explanation() phrase.Text {
	switch {
	case a.Status == solver.Unsolvable:
		return a.Request.view.whyUnsolvable()
	case a.Status == solver.LimitReached:
		return a.whyNoSolution()
	case a.Length() == 0:
		return phrase.Plain("The puzzle is solved already.")
	case a.StoppedBy != "" && !a.Optimal():
		return phrase.Sprintf("The search %s, so this is the best solution found; none costs less than %s. %s",
			a.howItStopped(), comma(a.LowerBound), remedy(a.StoppedBy))
	default:
		return a.whyChoicesAreShort()
	}
}

func (a *Answer) whyNoSolution() phrase.Text {
	if a.StoppedBy == limit.MaxMoves {
		return phrase.Sprintf("The board needs at least %s moves, and no solution was found that fits: "+
			"an answer holds at most %s moves.", comma(a.LowerBound), comma(solver.MaxMoves))
	}
	if a.StoppedBy == limit.MaxDepth {
		return phrase.Sprintf("No solution has %s or fewer. Raise %s to let the search go deeper.",
			counted(*a.Request.Options.MaxDepth, "move"), phrase.Field("max_depth"))
	}
	joint := " before it found a solution"
	if a.SizedToLimit {
		joint = ", and found no solution"
	}
	why := phrase.Sprintf("The search %s%s. %s", a.howItStopped(), joint, remedy(a.StoppedBy))
	if a.StoppedBy == limit.Shutdown {
		return why
	}
	return phrase.Sentences(why, a.betterAlgorithm())
}

func (a *Answer) betterAlgorithm() phrase.Text {
	auto := phrase.Sprintf("%s %s", phrase.Field("algorithm").The(), solver.Auto)
	weight := phrase.Sprintf("a %s above 1", phrase.Field("weight"))
	if a.Request.Options.Weight > 1 {
		weight = phrase.Sprintf("a larger %s", phrase.Field("weight"))
	}
	if a.Heuristic == solver.PatternDB && a.Expanded == 0 && a.StoppedBy == limit.Timeout {
		return phrase.Sprintf("The tables of %s for this shape and goal may not have been built yet; %s can do without them.", solver.PatternDB, auto)
	}
	switch algorithm := a.Request.Options.Algorithm; algorithm {
	case solver.BFS, solver.DFS, solver.UCS, solver.IterativeDeepening:
		return phrase.Sprintf("With no heuristic, %s suits only small puzzles: try %s, %s or %s.", algorithm, auto, solver.AStar, solver.IDAStar)
	case solver.AStar:
		return phrase.Sprintf("You could also try %s, or %s, which needs little memory, or %s.", auto, solver.IDAStar, weight)
	case solver.IDAStar:
		return phrase.Sprintf("You could also try %s, or %s.", auto, weight)
	case solver.BestFirst:
		return phrase.Sprintf("You could also try %s.", auto)
	default:
		return nil
	}
}

// howItStopped does not say that a limit was reached if the search was only planned to fit it.
func (a *Answer) howItStopped() string {
	switch limits := a.Request.Options.Limits; {
	case a.SizedToLimit && a.StoppedBy == limit.Timeout:
		return fmt.Sprintf("was sized to fit its timeout of %s ms", comma(limits.Timeout.Milliseconds()))
	case a.SizedToLimit && a.StoppedBy == limit.MaxNodes:
		return "was sized to fit its limit of " + counted(limits.MaxNodes, "node")
	default:
		return howItStopped(a.StoppedBy, limits)
	}
}

func howItStopped(stop limit.Reason, limits limit.Limits) string {
	switch stop {
	case limit.Timeout:
		return fmt.Sprintf("reached its timeout of %s ms", comma(limits.Timeout.Milliseconds()))
	case limit.MaxNodes:
		return fmt.Sprintf("reached its limit of %s", counted(limits.MaxNodes, "node"))
	case limit.MaxMoves:
		return fmt.Sprintf("went past the %s moves that an answer holds", comma(solver.MaxMoves))
	case limit.Memory:
		return "ran out of memory"
	default:
		return "was interrupted"
	}
}

func remedy(stop limit.Reason) phrase.Text {
	switch stop {
	case limit.Timeout:
		return phrase.Sprintf("Raise %s to give it more time.", phrase.Field("timeout_ms"))
	case limit.MaxNodes:
		return phrase.Sprintf("Raise %s to let it go further.", phrase.Field("max_nodes"))
	case limit.MaxMoves:
		return phrase.Plain("No setting raises that cap.")
	case limit.Memory:
		return phrase.Sprintf("Starting slidesolver with a larger %s lets it go further.", phrase.Memory)
	default:
		return phrase.Plain("Ask again to let it finish.")
	}
}

// counted is a number with its noun, as in "1 node" and "1,000 nodes".
func counted[Int int | int64](number Int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return comma(number) + " " + noun
}

func comma[Int int | int64](number Int) string { return humanize.Comma(int64(number)) }
