package solver

import (
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/assign"
	"slidesolver/internal/solver/astar"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/multitile"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// Sliding is a sliding puzzle. Its moves are of the type sliding.Move.
type Sliding struct{ sliding.Problem }

func (p Sliding) capabilities() capabilities {
	_, isExact := p.Exact()
	return slidingCapabilities(p.Problem, isExact)
}

// The heuristics under each metric, from the weakest on. Those after Manhattan need one goal board.
var (
	heuristicsOfSteps  = []Heuristic{None, Misplaced, Manhattan, Reversals, LinearConflict, PatternDB}
	heuristicsOfSlides = []Heuristic{None, Misplaced, Manhattan, PatternDB}
)

func slidingCapabilities(p sliding.Problem, isExact bool) capabilities {
	heuristics := heuristicsOfSteps
	if p.Metric == sliding.MultiTile {
		heuristics = heuristicsOfSlides
	}
	switch {
	case !isExact:
		heuristics = heuristics[:slices.Index(heuristics, Manhattan)+1]
	case !tablecache.Covers(p.Start.Shape, p.Metric):
		heuristics = heuristics[:slices.Index(heuristics, PatternDB)]
	}
	return capabilities{heuristics: heuristics, isSliding: true}
}

// Check implements Puzzle, and says why a heuristic of other sliding problems does not suit this one.
func (p Sliding) Check(o Options) error {
	c := p.capabilities()
	switch h := o.Heuristic; {
	case slices.Contains(c.heuristics, h) || h != Reversals && h != LinearConflict && h != PatternDB:
		return c.check(o)
	case p.Metric == sliding.MultiTile && h == PatternDB && !multitile.Covers(p.Start.Shape):
		return refuse("heuristic", "under multi, pattern_db has tables for boards of up to %d cells, at least 2 wide and 2 high, "+
			"and this one is %s; choose manhattan", smallCells, p.Start.Shape)
	case p.Metric == sliding.MultiTile && h != PatternDB:
		return refuse("heuristic", "%s counts single steps, and would overestimate slides; choose %s", h, phrase.Choices(c.heuristics))
	case c.strongest() == Manhattan:
		return refuse("heuristic", "%s needs one cell for each tile, which equal tiles and masks do not give; choose %s", h, phrase.Choices(c.heuristics))
	default:
		return refuse("heuristic", "pattern_db has tables for boards of up to %d cells, at least 2 wide and 2 high, "+
			"and this one is %s; choose linear_conflict", pdb.MaxCells, p.Start.Shape)
	}
}

// IsAnytime implements Puzzle.
func (p Sliding) IsAnytime(o Options) bool {
	return p.Start.Cells() > smallCells && (o.Algorithm == "" || o.Algorithm == Auto || o.Algorithm == Beam)
}

func (p Sliding) solve(s *Solver, l *limit.Limiter, o Options) (Result, error) {
	t := s.newSlidingTask(l, o.Ledger.Open(), o.Monitor, p.Problem)
	defer t.close()
	m := t.capabilities().method(o)
	t.setDefaultMethod(m)
	t.textbookOptions = newTextbookOptions[sliding.Move](o, p.Start.Cells())
	switch {
	case t.isExact && !t.puzzle.Solvable() || !t.isExact && !p.Solvable():
		t.isUnsolvable = true
	case t.lowerBound > MaxMoves:
		t.stop = limit.MaxMoves
	case o.MoveCosts:
		t.limiter = half(l) // the other half is for the moves
		t.run(m)
		t.limiter = l
	default:
		t.run(m)
	}
	wantsChoices := t.hasIncumbent && (o.MoveCosts || o.MaxSolutions != nil)
	var choices Choices
	if wantsChoices {
		choices = t.choices(m, o)
	}
	result, err := t.result(wantsChoices)
	if result.Status == Solved {
		result.Choices = choices
	}
	return result, err
}

// slidingTask is a task with a step for each engine. The steps take solvable problems only.
type slidingTask struct {
	*task[sliding.Move]
	solver  *Solver
	problem sliding.Problem
	// isExact says that the problem has one goal board, and puzzle is then the problem
	// itself. Otherwise puzzle is empty.
	puzzle  sliding.Puzzle
	isExact bool
}

func (s *Solver) newSlidingTask(l *limit.Limiter, account *memory.Account, monitor *Monitor, p sliding.Problem) *slidingTask {
	r := rules[sliding.Move]{solvedBy: p.SolvedBy, cost: p.Metric.Cost}
	if parity, isFixed := p.CostParity(); isFixed {
		r.roundUp = func(bound int) int { return sliding.RoundBound(bound, parity) }
	}
	t := &slidingTask{task: newTask(l, account, monitor, r), solver: s, problem: p}
	t.puzzle, t.isExact = p.Exact()
	t.raiseLowerBound(lowerBoundOf(p, t.puzzle, t.isExact))
	return t
}

// lowerBoundOf is the bound that needs no search.
func lowerBoundOf(p sliding.Problem, puzzle sliding.Puzzle, isExact bool) int {
	switch {
	case !isExact:
		return sliding.NewSlideCursor(p).Manhattan()
	case p.Metric == sliding.MultiTile:
		return puzzle.LeastSlides()
	default:
		return puzzle.Manhattan()
	}
}

// subtask is the task of another problem, within this one's request. Its cost is known
// to be at least lowerBound, and only solutions below upperBound are of interest.
func (t *slidingTask) subtask(l *limit.Limiter, p sliding.Problem, lowerBound, upperBound int) *slidingTask {
	sub := t.solver.newSlidingTask(l, t.account.Open(), new(Monitor), p)
	sub.raiseLowerBound(lowerBound)
	sub.upperBound = upperBound
	if p.Goal.IsMetBy(p.Start) {
		sub.offerIncumbent(t.method, nil)
	}
	return sub
}

func (t *slidingTask) capabilities() capabilities { return slidingCapabilities(t.problem, t.isExact) }

// isClassic reports that the problem has one goal board and counts single steps.
func (t *slidingTask) isClassic() bool { return t.isExact && t.problem.Metric != sliding.MultiTile }

// hasTables reports that the problem has one goal board, and that pattern databases serve it.
func (t *slidingTask) hasTables() bool {
	return t.isExact && tablecache.Covers(t.problem.Start.Shape, t.problem.Metric)
}

// run carries out the method that the request names.
func (t *slidingTask) run(m method) {
	switch {
	case t.problem.Goal.IsMetBy(t.problem.Start):
		t.offerIncumbent(t.method, nil)
	case m.algorithm == Auto:
		t.auto(m.heuristic)
		t.constructIfUnsolved()
	case m.algorithm == Beam:
		t.shorten(t.limiter)
		t.constructIfUnsolved()
	case m.algorithm == Construct:
		t.construct(t.limiter, t.beginStep())
	default:
		t.search(t.limiter, m)
	}
}

// search runs a named search: on a tuned engine if one serves it, and else on the textbook's.
func (t *slidingTask) search(l *limit.Limiter, m method) {
	isTuned := pdb.Covers(t.puzzle.Start.Shape) && (m.heuristic == Manhattan || m.heuristic == LinearConflict || m.heuristic == PatternDB)
	// The tuned searches with tables turn the board and expand nodes in batches, which no trace could show.
	isTuned = isTuned && (t.traceSteps == 0 || m.heuristic != PatternDB)
	// IDA* with a weight must remember states, which only the textbook one does.
	isTunedIDAStar := isTuned && m.algorithm == IDAStar && m.weight == 1
	switch {
	case isTunedIDAStar && m.heuristic == PatternDB:
		t.proveWithTables(l, func() {})
	case !t.isClassic():
		t.withTablesFor(l, m, func(lease *tablecache.Lease) { t.generalTextbookSearch(l, m, lease) })
	case isTunedIDAStar:
		result, err := idastar.Plain(l, t.puzzle, m.heuristic.ofTiles(), sliding.Order{}, t.raiseLowerBound)
		t.endStep(m, result, err)
		t.retraceIDAStar(m)
	case isTuned && m.algorithm == AStar:
		t.withTablesFor(l, m, func(lease *tablecache.Lease) { t.tunedAStar(l, m, lease) })
	default:
		t.withTablesFor(l, m, func(lease *tablecache.Lease) { t.textbookSearch(l, m, lease) })
	}
}

// retraceIDAStar makes the trace, if one is wanted, of idastar.Plain, which is too tight a loop to observe.
// The textbook's expands the same nodes in the same order, so it repeats the first of them.
func (t *slidingTask) retraceIDAStar(m method) {
	if steps := min(int64(t.traceSteps), t.limiter.Effort().Expanded); steps > 0 {
		cursor := sliding.NewCursor(t.puzzle, m.heuristic.ofTiles())
		traced := observe(&t.textbookOptions, cursor, asTheyAre[sliding.Move])
		// Its result and its stop at the node limit say nothing new.
		_, _ = search.IDAStar(limit.Standalone(limit.Limits{MaxNodes: steps}), t.beginStep(), traced, search.Settings{Heuristic: cursor.Estimate})
	}
}

// ofTiles is the heuristic that is worked out from the tiles alone: h itself, or
// the cheapest if the search will not read it.
func (h Heuristic) ofTiles() sliding.Heuristic {
	switch h {
	case Manhattan:
		return sliding.Manhattan{}
	case Reversals:
		return sliding.Reversals{}
	case LinearConflict:
		return sliding.LinearConflict{}
	default:
		return sliding.Misplaced{}
	}
}

// textbookSearch and tunedAStar take a lease of pattern databases if the method reads them, and otherwise nil.
func (t *slidingTask) textbookSearch(l *limit.Limiter, m method, lease *tablecache.Lease) {
	account := t.beginStep()
	if err := account.Reserve(int64(t.puzzle.Start.Cells()) * sliding.CursorBytesPerCell); err != nil {
		t.endStep(m, search.Result[sliding.Move]{}, err)
		return
	}
	cursor := sliding.NewCursor(t.puzzle, m.heuristic.ofTiles())
	settings := t.settings(m, cursor.Estimate)
	// A weight leaves IDA* room in its threshold to walk round cycles almost for ever.
	if m.weight > 1 {
		settings.Remember = search.AllStates
	}
	if lease != nil {
		estimate := lease.Set.Estimator(t.puzzle.Goal)
		settings.Heuristic = func() int { return estimate(cursor.Board()) }
	}
	result, err := textbookSearch[sliding.Move](m.algorithm)(l, account, observe(&t.textbookOptions, cursor, asTheyAre[sliding.Move]), settings)
	t.endStep(m, result, err)
}

func (t *slidingTask) tunedAStar(l *limit.Limiter, m method, lease *tablecache.Lease) {
	settings := astar.Settings{Heuristic: m.heuristic.ofTiles(), Weight: m.weight, OnBound: t.raiseLowerBound}
	settings.Tracer = newTracer(&t.textbookOptions, asTheyAre[sliding.Move])
	if lease != nil {
		settings.Tables, settings.Interrupt = lease.Set, lease.Superseded()
		settings.OnBound = func(bound int) {
			t.raiseLowerBound(bound)
			t.upgradeIfHard(lease)
		}
	}
	result, err := astar.Solve(l, t.beginStep(), t.puzzle, settings)
	t.endStep(m, result, err)
}

func (t *slidingTask) construct(l *limit.Limiter, account *memory.Account) {
	puzzle := t.puzzle
	if !t.isExact {
		puzzle = assign.Puzzle(portion(l, 4, limit.Forever), t.problem)
	}
	moves, err := construct.Solve(l, account, puzzle, MaxMoves)
	if !t.isExact {
		moves = t.problem.UntilSolved(moves)
	}
	t.endStep(method{Construct, None, 1}, search.Result[sliding.Move]{Moves: moves, Found: err == nil}, err)
}

// shorten lets the beam improve on the incumbent. If there is none yet, it first
// constructs one, for which it may use more than the beam's own phase.
func (t *slidingTask) shorten(phase *limit.Limiter) {
	if t.upperBound == NoCost && !t.isOver() {
		t.construct(t.limiter, t.beginStep())
	}
	// The beam's solution is less than half as long as a constructed one, and may fit where that did not.
	mayFit := !t.isBySlides() && errors.Is(t.stop, limit.MaxMoves) && t.lowerBound <= MaxMoves/2
	if t.upperBound == NoCost && !mayFit || t.isOver() {
		return
	}
	result, err := beam.Shorten(phase, t.beginStep(), t.problem, beam.Settings{
		Incumbent: t.incumbent, UpperBound: t.upperBound, Enough: t.lowerBound, MaxMoves: MaxMoves,
		OnSolution: func(cost int) { t.monitor.report(t.lowerBound, cost) },
	})
	if err == nil && result.SizedBy != "" {
		err = result.SizedBy
	}
	t.endStep(method{Beam, Manhattan, 1}, search.Result[sliding.Move]{Moves: result.Moves, Found: result.Moves != nil}, err)
}
