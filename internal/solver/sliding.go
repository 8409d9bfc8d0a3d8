package solver

import (
	"errors"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/astar"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// Sliding is a sliding puzzle. Its moves are of the type sliding.Move.
type Sliding struct{ sliding.Puzzle }

func (p Sliding) capabilities() capabilities {
	heuristics := []Heuristic{None, Misplaced, Manhattan, Reversals, LinearConflict, PatternDB}
	if !pdb.Covers(p.Start.Shape) {
		heuristics = heuristics[:len(heuristics)-1]
	}
	return capabilities{heuristics: heuristics, isSliding: true}
}

// Check is that of Puzzle.
func (p Sliding) Check(o Options) error {
	if o.Heuristic == PatternDB && !pdb.Covers(p.Start.Shape) {
		return refuse("heuristic", "pattern_db has tables for boards of up to %d cells, at least 2 wide and 2 high, "+
			"and this one is %s; choose linear_conflict", pdb.MaxCells, p.Start.Shape)
	}
	return p.capabilities().check(o)
}

// IsAnytime is that of Puzzle.
func (p Sliding) IsAnytime(o Options) bool {
	return p.Start.Cells() > smallCells && (o.Algorithm == "" || o.Algorithm == Auto || o.Algorithm == Beam)
}

func (p Sliding) solve(s *Solver, l *limit.Limiter, o Options) (Result, error) {
	m := p.capabilities().method(o)
	t := s.newSlidingTask(l, o.Ledger.Open(), o.Monitor, p.Puzzle, m)
	defer t.close()
	switch {
	case !p.Solvable():
		t.isUnsolvable = true
	case t.lowerBound == 0:
		t.offerIncumbent(t.method, nil)
	case t.lowerBound > MaxMoves:
		t.stop = limit.MaxMoves
	case m.algorithm == Auto:
		t.auto(m.heuristic)
		t.constructIfUnsolved()
	case m.algorithm == Beam:
		t.shorten(l)
		t.constructIfUnsolved()
	case m.algorithm == Construct:
		t.construct(l, t.beginStep())
	default:
		t.search(l, m)
	}
	return t.result()
}

// slidingTask is a task with a step for each engine. The steps take solvable puzzles only.
type slidingTask struct {
	*task[sliding.Move]
	solver *Solver
	puzzle sliding.Puzzle
}

func (s *Solver) newSlidingTask(l *limit.Limiter, account *memory.Account, monitor *Monitor, p sliding.Puzzle, m method) slidingTask {
	manhattan := p.Manhattan()
	roundUp := func(bound int) int { return sliding.RoundBound(bound, manhattan) }
	t := newTask(l, account, monitor, rules[sliding.Move]{p.SolvedBy, countMoves[sliding.Move], roundUp}, m)
	t.raiseLowerBound(manhattan)
	return slidingTask{t, s, p}
}

// search runs a named search: on a tuned engine if one serves it, and else on the textbook's.
func (t slidingTask) search(l *limit.Limiter, m method) {
	isTuned := pdb.Covers(t.puzzle.Start.Shape) && (m.heuristic == Manhattan || m.heuristic == LinearConflict || m.heuristic == PatternDB)
	// IDA* with a weight must remember states, which only the textbook one does.
	isTunedIDAStar := isTuned && m.algorithm == IDAStar && m.weight == 1
	switch {
	case isTunedIDAStar && m.heuristic == PatternDB:
		t.proveWithTables(l, func() {})
	case isTunedIDAStar:
		result, err := idastar.Plain(l, t.puzzle, m.heuristic.ofTiles(), t.raiseLowerBound)
		t.endStep(m, result, err)
	case isTuned && m.algorithm == AStar:
		t.withTablesFor(l, m, func(lease *tablecache.Lease) { t.tunedAStar(l, m, lease) })
	default:
		t.withTablesFor(l, m, func(lease *tablecache.Lease) { t.textbookSearch(l, m, lease) })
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

// textbookSearch and tunedAStar take a lease if the method reads tables, and otherwise nil.
func (t slidingTask) textbookSearch(l *limit.Limiter, m method, lease *tablecache.Lease) {
	account := t.beginStep()
	if err := account.Reserve(int64(t.puzzle.Start.Cells()) * sliding.CursorBytesPerCell); err != nil {
		t.endStep(m, search.Result[sliding.Move]{}, err)
		return
	}
	cursor := sliding.NewCursor(t.puzzle, m.heuristic.ofTiles())
	// A weight leaves IDA* room in its threshold to walk round cycles almost for ever.
	settings := search.Settings{Heuristic: cursor.Estimate, Remember: m.weight > 1}
	if lease != nil {
		estimate := lease.Set.Estimator(t.puzzle.Goal)
		settings.Heuristic = func() int { return estimate(cursor.Board()) }
	}
	t.textbook(l, account, cursor, m, settings)
}

func (t slidingTask) tunedAStar(l *limit.Limiter, m method, lease *tablecache.Lease) {
	settings := astar.Settings{Heuristic: m.heuristic.ofTiles(), Weight: m.weight, OnBound: t.raiseLowerBound}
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

// proveWithTables runs the tuned IDA* until the bounds meet. Before each of its
// long iterations it calls between, which may run other steps.
func (t slidingTask) proveWithTables(l *limit.Limiter, between func()) {
	m := method{IDAStar, PatternDB, 1}
	t.withTablesFor(l, m, func(lease *tablecache.Lease) {
		proof := t.solver.idastar.NewProof(t.puzzle, lease.Set)
		for !t.isOver() {
			bounds := idastar.Bounds{Lower: t.lowerBound, Upper: t.upperBound, Interrupt: lease.Superseded()}
			result, err := proof.Advance(l, t.beginStep(), bounds)
			t.endStep(m, result, err)
			if err != nil || t.isProven() {
				return
			}
			t.upgradeIfHard(lease)
			between()
		}
	})
}

// withTablesFor runs a step with the tables that its method reads, and again
// whenever it has broken off because stronger ones have come.
func (t slidingTask) withTablesFor(l *limit.Limiter, m method, step func(*tablecache.Lease)) {
	if m.heuristic != PatternDB {
		step(nil)
		return
	}
	lease, err := t.solver.tables.Acquire(l, t.class())
	if err != nil {
		t.endStep(m, search.Result[sliding.Move]{}, err)
		return
	}
	func() {
		defer lease.Release()
		step(lease)
	}()
	if errors.Is(t.stop, search.ErrInterrupted) {
		t.stop = nil
		t.withTablesFor(l, m, step)
	}
}

func (t slidingTask) class() pdb.Class { return pdb.FrameOf(t.puzzle.Goal).Class }

// upgradeIfHard asks the cache for stronger tables, once the search has shown that it needs them.
func (t slidingTask) upgradeIfHard(lease *tablecache.Lease) {
	const hardNodes = 50_000
	// A caller in more of a hurry would be slowed by a build, and gone before its end.
	const timeForBuild = 2 * time.Second
	if !lease.IsStrongest() && t.limiter.Effort().Expanded >= hardNodes {
		lease.RequestUpgrade(t.limiter.TimeLeft() >= timeForBuild)
	}
}

func (t slidingTask) construct(l *limit.Limiter, account *memory.Account) {
	moves, err := construct.Solve(l, account, t.puzzle, MaxMoves)
	t.endStep(method{Construct, None, 1}, search.Result[sliding.Move]{Moves: moves, Found: err == nil}, err)
}

// shorten lets the beam improve on the incumbent. If there is none yet, it first
// constructs one, for which it may use more than the beam's own phase.
func (t slidingTask) shorten(phase *limit.Limiter) {
	if !t.hasIncumbent && !t.isOver() {
		t.construct(t.limiter, t.beginStep())
	}
	if !t.hasIncumbent || t.isOver() {
		return
	}
	result, err := beam.Shorten(phase, t.beginStep(), t.puzzle, beam.Settings{
		Weights: learned.Trained(), ToBeat: t.upperBound, LowerBound: t.lowerBound,
		OnSolution: func(cost int) { t.monitor.report(t.lowerBound, cost) },
	})
	if err == nil && result.SizedBy != "" {
		err = result.SizedBy
	}
	t.endStep(method{Beam, Manhattan, 1}, search.Result[sliding.Move]{Moves: result.Moves, Found: result.Moves != nil}, err)
}
