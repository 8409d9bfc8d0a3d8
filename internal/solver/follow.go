package solver

import (
	"cmp"
	"errors"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// runStep runs one step's engine, hands what that finds and proves to the task, and returns its stop.
type runStep func(s step, l *limit.Limiter, account *memory.Account) error

// errNoMoreTurns ends a paused proof that the plan has no further use for.
var errNoMoreTurns = errors.New("the proof has no more turns")

// follow carries out a plan, and returns what stopped it before the task was settled.
// The proof is one call of each prover. The steps between its turns run while it is paused in a Yield.
func (t *task[Move]) follow(p plan, l *limit.Limiter, run runStep) error {
	f := follower[Move]{task: t, within: l, run: run, steps: p.steps, started: l.Clock(), expanded: l.Expanded()}
	if turn, err := f.untilNextTurn(); err == nil {
		f.prove(p.provers, turn)
		_, _ = f.untilNextTurn() // which is none
	}
	return t.unlessSettled(f.stop)
}

// follower is a plan under way.
type follower[Move comparable] struct {
	*task[Move]
	// within bounds the whole plan.
	within *limit.Limiter
	run    runStep
	// steps is those that are left. Each one's until counts from started and expanded.
	steps    []step
	started  time.Duration
	expanded int64
	// stop is what ended the last step early, and proofStop the same for a proof that is over.
	stop, proofStop error
	isProofOver     bool
}

// isOver reports that no further step is of use. One that has met its own limits, or has run out of memory, leaves the way open.
func (f *follower[Move]) isOver() bool {
	if f.isSettled() || limit.IsFailure(f.stop) {
		return true
	}
	err := f.within.Err()
	f.stop = cmp.Or(err, f.stop)
	return err != nil
}

// untilNextTurn runs steps until the proof may go on, and gives the limits of that turn.
func (f *follower[Move]) untilNextTurn() (limit.Limits, error) {
	for len(f.steps) > 0 && !f.isOver() {
		s := f.steps[0]
		f.steps = f.steps[1:]
		switch limits, isDue := f.limitsOf(s); {
		case !isDue || !s.when.holds(f.lowerBound, f.toProve(), f.stop):
		case s.isOvertime:
			f.stop = f.runWithin(s, f.within.Overtime(limits))
		case s.engine != proofTurn:
			f.stop = f.runWithin(s, f.within.Phase(limits))
		case f.isProofOver:
			f.stop = cmp.Or(f.proofStop, f.stop)
		default:
			return limits, nil
		}
	}
	return limit.Limits{}, errNoMoreTurns
}

func (f *follower[Move]) limitsOf(s step) (limits limit.Limits, isDue bool) {
	limits, isDue = s.most, true
	if s.until.Timeout != 0 {
		left := s.until.Timeout - (f.within.Clock() - f.started)
		limits.Timeout, isDue = min(left, cmp.Or(limits.Timeout, left)), left > 0
	}
	if s.until.MaxNodes != 0 {
		left := s.until.MaxNodes - (f.within.Expanded() - f.expanded)
		limits.MaxNodes, isDue = min(left, cmp.Or(limits.MaxNodes, left)), isDue && left > 0
	}
	return limits, isDue
}

// prove runs the provers, one after another, until one ends by itself or the plan has no more turns.
func (f *follower[Move]) prove(provers []step, firstTurn limit.Limits) {
	f.turns = f.within.InTurns(firstTurn, func() (limit.Limits, error) {
		paused := f.now
		turn, err := f.untilNextTurn()
		f.isProofOver = err != nil
		f.beginPhase(paused.method, paused.threshold)
		return turn, err
	})
	for _, prover := range provers {
		stop := f.runWithin(prover, f.turns.Phase(prover.most))
		if f.isProofOver {
			break
		}
		if f.stop, f.proofStop = stop, stop; stop == nil || f.isOver() {
			break
		}
	}
	f.turns, f.isProofOver = nil, true
}

// runWithin frees a step's memory only when the next begins, or in the background, so as not to delay the answer.
func (f *follower[Move]) runWithin(s step, l *limit.Limiter) error {
	f.lastStep.Close()
	account := f.account.Open()
	defer func() {
		f.lastStep.Close() // of a step in the proof's last pause
		f.lastStep = account
	}()
	f.beginPhase(s.method, noThreshold)
	return f.run(s, l, account)
}
