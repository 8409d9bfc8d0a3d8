package solver

import (
	"fmt"
	"math"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// rules judge a puzzle's solutions, apart from any search.
type rules[Move any] interface {
	SolvedBy([]Move) bool
	Cost([]Move) int
}

// task is one puzzle being solved. It keeps the best of what the steps of its plan
// prove and find. The puzzle's optimal cost always lies from lowerBound to upperBound.
type task[Move comparable] struct {
	rules rules[Move]
	// limiter is the whole request's, and turns is the proof's while that runs.
	limiter, turns *limit.Limiter
	monitor        *Monitor
	// account holds the incumbent's memory, and lastStep that of the step which ended last, or is nil.
	account, lastStep *memory.Account

	lowerBound int
	// upperBound is the cost of the incumbent, the best solution so far, or else NoCost.
	upperBound                 int
	incumbent                  path[Move]
	hasIncumbent, isUnsolvable bool
	// parity is the remainder by 2 of every solution's cost, if hasParity.
	parity    int
	hasParity bool
	// weight is how many times the lower bound a solution may cost, to be good enough.
	weight float64

	// finder found the incumbent, or until then is what ran last. prover last raised the lower bound, if any search has.
	finder, prover method
	now            activity
	// phases is nil unless they were asked for.
	phases      []Phase
	maxFrontier int
	textbookOptions
}

func newTask[Move comparable](l *limit.Limiter, account *memory.Account, monitor *Monitor, r rules[Move]) task[Move] {
	return task[Move]{rules: r, limiter: l, monitor: monitor, account: account, upperBound: NoCost, weight: 1}
}

// configure takes in a request's options. Its method is reported if the puzzle is settled without a search.
func (t *task[Move]) configure(m method, o Options, cells int) {
	if t.finder = m; m.algorithm == Auto {
		t.finder.algorithm = AStar
	}
	t.weight, t.textbookOptions = m.weight, newTextbookOptions[Move](o, cells)
	if o.Phases {
		t.phases = []Phase{{Progress: Progress{BestCost: NoCost}}}
	}
}

// close frees the task's memory.
func (t *task[Move]) close() {
	t.account.Close()
	t.lastStep.CloseSoon()
}

// absorb takes in what the running engine has returned, and gives the step's stop.
func (t *task[Move]) absorb(result search.Result[Move], stop error) error {
	t.maxFrontier = max(t.maxFrontier, result.MaxFrontier)
	t.raiseLowerBound(result.LowerBound)
	if len(result.Moves) > MaxMoves {
		return limit.MaxMoves
	}
	if result.Found {
		t.offerIncumbent(t.now.method, result.Moves)
	}
	return stop
}

// raiseLowerBound also stops a proof that has nothing left to prove.
func (t *task[Move]) raiseLowerBound(bound int) {
	if t.hasParity {
		bound = sliding.RoundBound(bound, t.parity)
	}
	if bound <= t.lowerBound {
		return
	}
	t.lowerBound, t.prover = bound, t.now.method
	t.monitor.report(t.lowerBound, t.upperBound)
	if t.turns != nil && t.isSettled() {
		t.turns.EndTurn()
	}
}

// offerIncumbent keeps a solution if it is cheaper than any in hand.
func (t *task[Move]) offerIncumbent(m method, moves path[Move]) {
	if cost := t.rules.Cost(moves); cost < t.upperBound {
		t.account.Adopt(moves.Bytes() - t.incumbent.Bytes())
		t.incumbent, t.hasIncumbent, t.upperBound, t.finder = moves, true, cost, m
		t.monitor.report(t.lowerBound, t.upperBound)
	}
}

func (t *task[Move]) isProven() bool { return t.lowerBound >= t.upperBound }

// isSettled reports that the caller has all that was asked for.
func (t *task[Move]) isSettled() bool { return t.upperBound <= t.goodEnough() || t.isUnsolvable }

// unlessSettled drops a limit that has left nothing undone.
func (t *task[Move]) unlessSettled(stop error) error {
	if t.isSettled() {
		return limit.Failure(stop)
	}
	return stop
}

// goodEnough is the most that a solution may cost to settle the task.
func (t *task[Move]) goodEnough() int { return int(min(t.weight*float64(t.lowerBound), NoCost-1)) }

// toProve is the lower bound that would settle it.
func (t *task[Move]) toProve() int { return int(math.Ceil(float64(t.upperBound) / t.weight)) }

// result concludes the task, given the stop that left anything undone. A wrong solution
// or a false proof is a bug, and panics rather than reach the caller.
func (t *task[Move]) result(stop error) (Result, error) {
	credited, reason := t.finder, limit.ReasonOf(stop)
	if t.isProven() && t.prover != (method{}) && slices.Contains([]Algorithm{Beam, NarrowAStar, BestFirst, Construct}, credited.algorithm) {
		credited = t.prover
	}
	result := Result{Moves: path[Move](nil), Trace: t.trace, Phases: t.listPhases(), Outcome: Outcome{
		Status: LimitReached, Progress: Progress{LowerBound: t.lowerBound, BestCost: NoCost}, StoppedBy: reason,
		Algorithm: credited.algorithm, Heuristic: credited.heuristic, MaxFrontier: t.maxFrontier,
	}}
	switch {
	case t.isUnsolvable:
		result.Status = Unsolvable
	// Replaying millions of moves for a caller who has left would only hold the worker.
	case t.hasIncumbent && reason != limit.Abandoned && !limit.IsFailure(stop):
		if !t.rules.SolvedBy(t.incumbent) || t.upperBound < t.lowerBound {
			panic(fmt.Sprintf("solver: %s gave a wrong solution, or the bound is false", t.finder.algorithm))
		}
		result.Status, result.Moves, result.BestCost = Solved, t.incumbent, t.upperBound
	}
	result.Effort = t.limiter.Effort()
	result.SizedToLimit = reason == limit.Timeout && t.limiter.TimeLeft() > 0 || reason == limit.MaxNodes && t.limiter.NodesLeft() > 0
	return result, limit.Failure(stop)
}
