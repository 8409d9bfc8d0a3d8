package solver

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

// beginPhase ends the present phase. One that did nothing is left out. Until listPhases,
// each has the effort of the whole task so far, and the first stands for the start.
func (t *task[Move]) beginPhase(m method, threshold int) {
	ended := t.now
	if t.now = (activity{m, threshold}); !t.hasIncumbent && m != (method{}) {
		t.finder = m
	}
	if t.phases == nil {
		return
	}
	after, last := Progress{t.limiter.Effort(), t.lowerBound, t.upperBound}, &t.phases[len(t.phases)-1]
	if ended.method == (method{}) || after.Expanded == last.Expanded && after.BestCost == last.BestCost {
		last.LowerBound = after.LowerBound
		return
	}
	t.phases = append(t.phases[:min(len(t.phases), mostPhases)], Phase{ended.method.algorithm, ended.method.heuristic, ended.threshold, after})
}

// listPhases ends the last phase, and gives them all with their own efforts.
func (t *task[Move]) listPhases() (list []Phase) {
	t.beginPhase(method{}, noThreshold)
	for i := 1; i < len(t.phases); i++ {
		list = append(list, t.phases[i])
		list[i-1].Effort = t.phases[i].Since(t.phases[i-1].Effort)
	}
	return list
}

// beginIteration is the search.OnIteration of IDA* with no weight, whose thresholds are lower bounds.
func (t *task[Move]) beginIteration(threshold int) {
	t.raiseLowerBound(threshold)
	t.noteIteration(threshold)
}

func (t *task[Move]) noteIteration(threshold int) { t.beginPhase(t.now.method, threshold) }
