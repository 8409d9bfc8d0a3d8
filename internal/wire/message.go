package wire

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

const statesLeftOut = " The states and their drawings are left out, because they would have more than 1,000,000 cells in all."

// message says what a person needs to know beyond the figures, or "".
func (a *Answer) message(wantsStates bool) string {
	message := a.explanation()
	if a.Request.assumed != "" {
		message = a.Request.assumed + " " + message
	}
	if wantsStates && !a.statesFit() {
		message += statesLeftOut
	}
	if a.Trace != nil && a.Trace.IsCut {
		message += fmt.Sprintf(" The trace ends after %s, because it would grow too large.", counted(len(a.Trace.Steps), "step"))
	}
	return a.Wording.Text(strings.TrimSpace(message))
}

func (a *Answer) explanation() string {
	switch {
	case a.Status == solver.Unsolvable:
		return a.Request.view.whyUnsolvable()
	case a.Status == solver.LimitReached:
		return a.whyNoSolution()
	case a.Length() == 0:
		return "The puzzle is solved already."
	case a.StoppedBy != "" && !a.Optimal():
		return fmt.Sprintf("The search %s, so this is the best solution found; none costs less than %s. %s",
			a.howItStopped(), comma(a.LowerBound), remedy(a.StoppedBy))
	default:
		return a.whyChoicesAreShort()
	}
}

func (a *Answer) whyNoSolution() string {
	if a.StoppedBy == limit.MaxMoves {
		return fmt.Sprintf("The board needs at least %s moves, and no solution was found that fits: "+
			"an answer holds at most %s moves.", comma(a.LowerBound), comma(solver.MaxMoves))
	}
	if a.StoppedBy == limit.MaxDepth {
		return fmt.Sprintf("No solution has %s or fewer. Raise max_depth to let the search go deeper.", counted(*a.Request.Options.MaxDepth, "move"))
	}
	joint := " before it found a solution"
	if a.SizedToLimit {
		joint = ", and found no solution"
	}
	why := fmt.Sprintf("The search %s%s. %s", a.howItStopped(), joint, remedy(a.StoppedBy))
	if a.StoppedBy == limit.Shutdown {
		return why
	}
	return why + a.betterAlgorithm()
}

func (a *Answer) betterAlgorithm() string {
	weight := "a weight above 1"
	if a.Request.Options.Weight > 1 {
		weight = "a larger weight"
	}
	if a.Heuristic == solver.PatternDB && a.Expanded == 0 && a.StoppedBy == limit.Timeout {
		return " The tables of pattern_db for this shape and goal may not have been built yet; the algorithm auto can do without them."
	}
	switch a.Request.Options.Algorithm {
	case solver.BFS, solver.DFS, solver.UCS, solver.IterativeDeepening:
		return fmt.Sprintf(" With no heuristic, %s suits only small puzzles: try the algorithm auto, astar or idastar.", a.Request.Options.Algorithm)
	case solver.AStar:
		return " You could also try the algorithm auto, or idastar, which needs little memory, or " + weight + "."
	case solver.IDAStar:
		return " You could also try the algorithm auto, or " + weight + "."
	case solver.BestFirst:
		return " You could also try the algorithm auto."
	default:
		return ""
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

func remedy(stop limit.Reason) string {
	switch stop {
	case limit.Timeout:
		return "Raise timeout_ms to give it more time."
	case limit.MaxNodes:
		return "Raise max_nodes to let it go further."
	case limit.MaxMoves:
		return "No setting raises that cap."
	case limit.Memory:
		return "Starting slidesolver with a larger --memory lets it go further."
	default:
		return "Ask again to let it finish."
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
