package solver

import (
	"fmt"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// rules judge a puzzle's solutions, apart from any search.
type rules[Move any] struct {
	solvedBy func([]Move) bool
	cost     func([]Move) int
	// roundUp, if set, raises a lower bound to the next cost that a solution can have.
	roundUp func(bound int) int
}

func countMoves[Move any](moves []Move) int { return len(moves) }

// task is one puzzle being solved. Engines run on it one at a time, each as a
// step, and it keeps the best of what they prove and find. The puzzle's optimal
// cost always lies from lowerBound to upperBound.
type task[Move comparable] struct {
	rules[Move]
	// limiter is the whole request's. A step may run under a phase of it.
	limiter *limit.Limiter
	monitor *Monitor
	// account holds the incumbent's memory, and lastStep that of the latest step. That is
	// freed only when the next step begins, or in the background, so as not to delay the answer.
	account, lastStep *memory.Account

	lowerBound int
	// upperBound is the cost of the incumbent, the best solution so far, or else NoCost.
	upperBound   int
	incumbent    path[Move]
	hasIncumbent bool
	isUnsolvable bool
	// method found the incumbent, or else ran last.
	method method
	// stop is what ended the last step early, or nil.
	stop        error
	maxFrontier int
	// textbookOptions is the zero value unless the request has a trace or a depth limit.
	textbookOptions
}

func newTask[Move comparable](l *limit.Limiter, account *memory.Account, monitor *Monitor, r rules[Move]) *task[Move] {
	return &task[Move]{rules: r, limiter: l, monitor: monitor, account: account, upperBound: NoCost}
}

// setDefaultMethod sets the method that is reported if the puzzle is settled without a search.
func (t *task[Move]) setDefaultMethod(m method) {
	if t.method = m; m.algorithm == Auto {
		t.method.algorithm = AStar
	}
}

// close frees the task's memory.
func (t *task[Move]) close() {
	t.account.Close()
	if t.lastStep != nil {
		t.lastStep.CloseSoon()
	}
}

// beginStep frees the memory of the last step, and opens the account of the next.
func (t *task[Move]) beginStep() *memory.Account {
	if t.lastStep != nil {
		t.lastStep.Close()
	}
	t.lastStep = t.account.Open()
	return t.lastStep
}

// endStep takes in what an engine has returned.
func (t *task[Move]) endStep(m method, result search.Result[Move], err error) {
	t.stop, t.maxFrontier = err, max(t.maxFrontier, result.MaxFrontier)
	t.raiseLowerBound(result.LowerBound)
	if result.Found {
		t.offerIncumbent(m, result.Moves)
	}
	if !t.hasIncumbent {
		t.method = m
	}
}

func (t *task[Move]) raiseLowerBound(bound int) {
	if t.roundUp != nil {
		bound = t.roundUp(bound)
	}
	t.lowerBound = max(t.lowerBound, bound)
	t.monitor.report(t.lowerBound, t.upperBound)
}

// offerIncumbent keeps a solution unless a cheaper one is in hand.
func (t *task[Move]) offerIncumbent(m method, moves path[Move]) {
	cost := t.cost(moves)
	switch {
	case len(moves) > MaxMoves:
		t.stop = limit.MaxMoves
	case cost <= t.upperBound:
		t.account.Release(t.incumbent.Bytes())
		t.account.Adopt(moves.Bytes())
		t.incumbent, t.hasIncumbent, t.upperBound, t.method = moves, true, cost, m
		t.monitor.report(t.lowerBound, t.upperBound)
	}
}

func (t *task[Move]) isProven() bool { return t.lowerBound >= t.upperBound }

func (t *task[Move]) hasFailed() bool { return t.stop != nil && limit.ReasonOf(t.stop) == "" }

// isOver reports that no further step is of use. A step that has met the limits of
// its own phase, or has run out of memory, leaves the way open for others.
func (t *task[Move]) isOver() bool {
	if t.isProven() || t.isUnsolvable || t.hasFailed() {
		return true
	}
	if err := t.limiter.Err(); err != nil {
		t.stop = err
		return true
	}
	return false
}

// settings configures a textbook search. The heuristic is the puzzle's own, and is dropped if the method has none.
func (t *task[Move]) settings(m method, heuristic func() int) search.Settings {
	if m.heuristic == None {
		heuristic = nil
	}
	return search.Settings{Heuristic: heuristic, Weight: m.weight, MaxDepth: t.maxDepth, OnBound: t.raiseLowerBound}
}

func textbookSearch[Move comparable](a Algorithm) search.Func[Move] {
	switch a {
	case DFS:
		return search.DFS
	case BFS:
		return search.BFS
	case BestFirst:
		return search.BestFirst
	case IDAStar:
		return search.IDAStar
	default:
		return search.AStar
	}
}

// result concludes the task. A wrong solution or a false proof is a bug, and
// panics rather than reach the caller. Once the cost is proven a limit is not
// reported, unless wantsMore says that the caller asked for Choices too.
func (t *task[Move]) result(wantsMore bool) (Result, error) {
	result := Result{Outcome: Outcome{Status: LimitReached, Algorithm: t.method.algorithm, Heuristic: t.method.heuristic}, Moves: path[Move](nil)}
	result.LowerBound, result.BestCost, result.MaxFrontier, result.Trace = t.lowerBound, NoCost, t.maxFrontier, t.trace
	stop := limit.ReasonOf(t.stop)
	switch {
	case t.hasFailed():
		result.Effort = t.limiter.Effort()
		return result, t.stop
	case t.isUnsolvable:
		result.Status, stop = Unsolvable, ""
	// Replaying millions of moves for a caller who has left would only hold the worker.
	case t.hasIncumbent && stop != limit.Abandoned:
		if !t.solvedBy(t.incumbent) || t.upperBound < t.lowerBound {
			panic(fmt.Sprintf("solver: %s gave a wrong solution, or the bound is false", t.method.algorithm))
		}
		result.Status, result.Moves, result.BestCost = Solved, t.incumbent, t.upperBound
	}
	if !result.Optimal() || wantsMore {
		result.StoppedBy = stop
		result.SizedToLimit = stop == limit.Timeout && t.limiter.TimeLeft() > 0 || stop == limit.MaxNodes && t.limiter.NodesLeft() > 0
	}
	result.Effort = t.limiter.Effort()
	return result, nil
}
