package solver

import (
	"cmp"

	"slidesolver/internal/solver/limit"
)

// mostPhases bounds the list of phases. The last one takes in all that come after it.
const mostPhases = 1000

const noThreshold = -1

// Phase is one step of a solve, one turn of its proof, or one iteration of IDA*.
type Phase struct {
	Algorithm Algorithm
	Heuristic Heuristic
	// Threshold is negative unless the phase is an iteration, or a part of one.
	Threshold int
	// Progress has the phase's own effort, and the bounds after it.
	Progress
}

// activity is what a task is doing.
type activity struct {
	method    method
	threshold int
}

// phases lists what has run, if that was asked for.
type phases struct {
	list     []Phase
	isWanted bool
	now      activity
	// before is the progress when the present phase began.
	before Progress
}

// beginPhase ends the present phase. One that did nothing is left out.
func (t *task[Move]) beginPhase(m method, threshold int) {
	p := &t.phases
	ended, before := p.now, p.before
	if p.now = (activity{m, threshold}); !p.isWanted {
		return
	}
	after := Progress{t.limiter.Effort(), t.lowerBound, t.upperBound}
	if ended.method == (method{}) || after.Expanded == before.Expanded && after.BestCost == before.BestCost {
		if len(p.list) > 0 {
			p.list[len(p.list)-1].LowerBound = after.LowerBound
		}
		return
	}
	own := limit.Effort{Expanded: after.Expanded - before.Expanded, Generated: after.Generated - before.Generated, Elapsed: after.Elapsed - before.Elapsed}
	if len(p.list) == mostPhases {
		last := p.list[mostPhases-1]
		own = limit.Effort{Expanded: own.Expanded + last.Expanded, Generated: own.Generated + last.Generated, Elapsed: own.Elapsed + last.Elapsed}
		p.list = p.list[:mostPhases-1]
	}
	p.list = append(p.list, Phase{ended.method.algorithm, ended.method.heuristic, ended.threshold, Progress{own, after.LowerBound, after.BestCost}})
	p.before = after
}

// beginIteration is the search.OnIteration of IDA* with no weight, whose thresholds are lower bounds.
func (t *task[Move]) beginIteration(threshold int) {
	t.raiseLowerBound(threshold)
	t.noteIteration(threshold)
}

func (t *task[Move]) noteIteration(threshold int) { t.beginPhase(t.phases.now.method, threshold) }

// adoptPhases counts a subtask's searches, which are of another board, as one phase. Call the result when they are over.
func (t *slidingTask) adoptPhases(sub *slidingTask) func() {
	t.beginPhase(method{}, noThreshold)
	return func() { t.phases.now = activity{cmp.Or(sub.prover, sub.phases.now.method), noThreshold} }
}
