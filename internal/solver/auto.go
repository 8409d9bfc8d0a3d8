package solver

import (
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/bidirectional"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// This file is all that the algorithm auto does. It is a portfolio: proofs raise
// the lower bound, quicker searches lower the upper one, and they take turns until
// the bounds meet or a limit is reached. A step does nothing once the task is over,
// so each plan reads as a plain list. Each ends with a step under the request's own
// limiter, so that the stop which it reports is the request's.
//
// The steps are prove (any optimal search), shorten (the beam) and narrowSearches.

const (
	// Up to this size, auto always aims for a proof.
	smallCells = 16

	// On a larger board it starts with a proof this short, and then a beam this short.
	quickProof = 20 * time.Millisecond
	quickBeam  = 100 * time.Millisecond
	// A proof is out of reach past this lower bound, or with this many moves between the bounds.
	provableBound = 160
	provableGap   = 8
	// With no tables, a search from both ends reaches about so many slides.
	provableSlides = 30
)

// auto solves a sliding puzzle. A heuristic that the caller named in place of the
// strongest gets the first try, with half of the limits.
func (t *slidingTask) auto(h Heuristic) {
	l, shape := t.limiter, t.problem.Start.Shape
	if h != t.capabilities().strongest() {
		const wholeSpaceFits = 10 // cells
		m := method{IDAStar, h, 1}
		if shape.Cells() <= wholeSpaceFits {
			m.algorithm = AStar
		}
		t.search(half(l), m)
	}
	switch {
	case t.isOver():
	case shape.IsLine():
		t.prove(l)
	case t.hasTables() && hasLongBudget(l), t.isUsuallyProvable(l):
		t.prove(l)   // which runs the beam between its iterations
		t.shorten(l) // in case the proof found no memory
	case shape.Cells() <= smallCells: // with a short budget or no tables
		t.prove(half(l))
		t.narrowSearches(portion(l, 4, limit.Forever))
		t.shorten(half(l))
		t.prove(l)
	default:
		t.prove(portion(l, 50, quickProof))
		if pdb.Covers(shape) || t.lowerBound <= provableBound {
			t.shorten(portion(l, 20, quickBeam))
		}
		t.narrowSearches(portion(l, 3, limit.Forever))
		// Estimates for other problems than the classic are too weak for the gap to say much.
		isInReach := !t.isExact || t.isBySlides() && t.upperBound <= provableSlides
		if t.upperBound-t.lowerBound <= provableGap || isInReach && pdb.Covers(shape) {
			t.prove(half(l))
		}
		t.shorten(l)
	}
}

// hasLongBudget reports that a proof's iterations will end often enough to give the beam its turns.
func hasLongBudget(l *limit.Limiter) bool {
	const longTime, manyNodes = 3 * time.Second, 50_000_000
	return l.TimeLeft() > longTime && l.NodesLeft() > manyNodes
}

// isUsuallyProvable reports that, though the budget is not long, most boards of this size are proven within it.
func (t *slidingTask) isUsuallyProvable(l *limit.Limiter) bool {
	const mostCells, leastTime, leastNodes = 20, 500 * time.Millisecond, 20_000_000
	cells := t.problem.Start.Cells()
	return cells > smallCells && cells <= mostCells && t.isClassic() && t.hasTables() &&
		l.TimeLeft() > leastTime && l.NodesLeft() > leastNodes && t.solver.tables.HoldsLarge(t.class())
}

// prove raises the lower bound by the best means for the board.
func (t *slidingTask) prove(phase *limit.Limiter) {
	withoutTables := method{IDAStar, LinearConflict, 1}
	if t.isBySlides() {
		withoutTables.heuristic = Manhattan
	}
	switch {
	case t.isOver():
		return
	case t.problem.Start.IsLine():
		moves, _ := t.problem.WalkAlongLine()
		t.endStep(method{Construct, None, 1}, search.Result[sliding.Move]{Moves: moves, Found: true, LowerBound: t.cost(moves)}, nil)
		return
	case !t.isClassic() && !t.hasTables():
		t.proveGeneral(phase)
		return
	case !t.hasTables():
		t.search(phase, withoutTables)
		return
	case !t.solver.tables.Holds(t.class()):
		// An easy board need not wait for tables to be built.
		const easyNodes = 5000
		t.search(half(phase).Phase(limit.Limits{MaxNodes: easyNodes}), withoutTables)
		if t.isOver() {
			return
		}
	}
	// The beam runs between iterations. That leaves an answer to fall back on, and
	// one as short as the next threshold saves the last and longest iteration.
	started, inBeam := t.limiter.Effort().Elapsed, time.Duration(0)
	t.proveWithTables(phase, func() {
		now := t.limiter.Effort().Elapsed
		if turn := beamTurn(now-started-inBeam, inBeam, t.limiter.TimeLeft()); turn > 0 {
			t.shorten(t.limiter.Phase(limit.Limits{Timeout: turn, MaxNodes: max(t.limiter.NodesLeft()/2, 1)}))
			inBeam += t.limiter.Effort().Elapsed - now
		}
	})
}

// proveGeneral is prove for a problem with many goal boards, or one under the multi-tile metric that has no tables.
// An assignment gives each tile a cell of its own to end in, and so makes an exact problem.
func (t *slidingTask) proveGeneral(phase *limit.Limiter) {
	const (
		// Up to this size, all of a space is quick to search from both ends.
		shallowCells = 12
		// Beyond these, listing the goal costs more than a search is likely to.
		mostAssignments, mostGoalBoards = 20_000, 1_000_000
		// No quick bound on slides is good enough to rule an assignment out, so each takes a proof.
		mostAssignmentsBySlides = 1000
	)
	kinds, isSingleTile := t.problem.Kinds(), t.problem.Metric != sliding.MultiTile
	cells, informed := kinds.Cells(), method{AStar, Manhattan, 1}
	switch {
	case cells > shallowCells && tablecache.Covers(kinds.Shape, t.problem.Metric) &&
		(kinds.CountAssignments() <= mostAssignmentsBySlides || isSingleTile && kinds.CountAssignments() <= mostAssignments):
		t.proveEachAssignment(phase, kinds)
	case cells > bidirectional.MaxCells || kinds.CountGoalBoards() > mostGoalBoards:
		t.search(phase, informed)
	case isSingleTile && cells > smallCells:
		// A* is the better where most tiles count, and the search from both ends where few do.
		t.search(half(phase), informed)
		if !t.isOver() {
			t.bidirectionalSearch(phase)
		}
	default:
		t.bidirectionalSearch(phase)
	}
}

// narrowSearches runs A* with a growing cap on the states for each h, on a problem with many goal
// boards. Unlike the beam, which aims at one of them, it gains from all that the goal leaves free.
func (t *slidingTask) narrowSearches(phase *limit.Limiter) {
	// Where every cell counts, it beats the beam only on boards this small.
	const mostCells = 36
	if t.isExact || t.problem.Goal.Mask == nil && t.problem.Start.Cells() > mostCells {
		return
	}
	if !t.hasIncumbent && !t.isOver() {
		t.construct(t.limiter, t.beginStep())
	}
	const narrowest, widest = 32, 1 << 20
	for width := narrowest; width <= widest && !t.isOver(); width *= 3 {
		t.narrowSearch(phase, width)
		if t.stop != nil {
			return
		}
	}
}

// beamTurn is the beam's time before an iteration, or 0 for no turn. The iteration
// will take 4 to 12 times as long as the proof has so far. The beam gets a tenth of
// the proof's time; a tenth of what is left if the iteration may not end in time; and
// all that is left if it cannot.
func beamTurn(inProof, inBeam, left time.Duration) time.Duration {
	const shortestTurn = 3 * time.Millisecond
	turn := inProof/10 - inBeam
	switch {
	case left < 4*inProof:
		turn = left
	case left < 12*inProof:
		turn = left / 10
	}
	if turn < shortestTurn {
		return 0
	}
	return turn
}

// constructIfUnsolved gives moves to a request that a limit stopped before it had
// any. On a board this small, that takes too little time and memory to count.
func (t *slidingTask) constructIfUnsolved() {
	const mostCells = 900
	stop := limit.ReasonOf(t.stop)
	if t.hasIncumbent || stop == "" || stop == limit.Abandoned || t.problem.Start.Cells() > mostCells {
		return
	}
	t.construct(limit.Standalone(limit.Limits{}), memory.Unlimited().Open())
	t.stop = stop
}

// auto solves a puzzle that has only the textbook searches. It gets a solution
// greedily, improves it with ever wider searches, and gives the rest of the limits
// to a proof with the heuristic h.
func (p textbookPuzzle[Move]) auto(t *task[Move], h Heuristic) {
	l, proof := t.limiter, method{AStar, h, 1}
	p.search(t, l, method{BestFirst, p.strongest(), 1})
	// A caller who named a heuristic gets the answer that it finds, even if another was proven first.
	isDone := func() bool { return !t.hasIncumbent || t.isOver() && (!t.isProven() || t.method.heuristic == h) }

	// Most puzzles are small enough to prove at once.
	const quickNodes = 5000
	if !isDone() {
		p.search(t, half(l).Phase(limit.Limits{MaxNodes: quickNodes}), proof)
	}
	const narrowest, widest = 32, 512
	for width, phase := narrowest, half(l); width <= widest && !isDone(); width *= 4 {
		p.narrowSearch(t, phase, width)
	}
	if !isDone() {
		p.search(t, l, proof)
	}
}

// portion is a phase with 1/parts of the time and nodes that are left. The duration most caps its time.
func portion(l *limit.Limiter, parts int64, most time.Duration) *limit.Limiter {
	return l.Phase(limit.Limits{Timeout: min(l.TimeLeft()/time.Duration(parts), most), MaxNodes: max(l.NodesLeft()/parts, 1)})
}

func half(l *limit.Limiter) *limit.Limiter { return portion(l, 2, limit.Forever) }
