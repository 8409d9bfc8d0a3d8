package solver

import (
	"errors"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/assign"
	"slidesolver/internal/solver/astar"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/partial"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// This file connects each step of a sliding problem's plan to its engine. The tuned proofs are in proof.go.

type slidingResult = search.Result[sliding.Move]

// run is the task's runStep. A search that may end with nothing needs a solution to fall
// back on. If there is none yet, one is constructed first, beyond the step's own limits.
func (t *slidingTask) run(s step, l *limit.Limiter, account *memory.Account) error {
	if t.upperBound != NoCost || s.method.algorithm != Beam && s.method.algorithm != NarrowAStar {
		return t.runWithTables(s, l, account)
	}
	stop := t.construct(t.limiter, account)
	account.Close()
	// The beam's solution is less than half as long as a constructed one, and may fit where that did not.
	mayFit := errors.Is(stop, limit.MaxMoves) && !t.traits.isBySlides && t.lowerBound <= MaxMoves/2
	if stop != nil && !mayFit || t.isSettled() {
		return stop
	}
	t.beginPhase(s.method, noThreshold)
	if ran := t.runWithTables(s, l, account); ran != nil || t.hasIncumbent {
		return ran
	}
	return stop
}

// runWithTables leases the tables that the step reads, if it reads any.
func (t *slidingTask) runWithTables(s step, l *limit.Limiter, account *memory.Account) error {
	if s.method.heuristic != PatternDB || s.engine == eachAssignment {
		return t.runEngine(s, l, account, new(tablecache.Lease))
	}
	return t.solver.tables.Use(l, t.class, func(lease *tablecache.Lease) error { return t.runEngine(s, l, account, lease) })
}

func (t *slidingTask) runEngine(s step, l *limit.Limiter, account *memory.Account, lease *tablecache.Lease) error {
	switch m := s.method; s.engine {
	case textbook:
		return t.textbookSearch(m, l, account, lease.Tables, 0)
	case narrowSearches:
		return t.widen(account, 3, 1<<20, func(width int) error { return t.textbookSearch(m, l, account, lease.Tables, width) })
	case plainIDAStar:
		result, stop := idastar.Plain(l, t.puzzle, m.heuristic.ofTiles(), t.order, t.beginIteration)
		t.retraceIDAStar(m, account)
		return t.absorb(result, stop)
	case bothEnds:
		return t.absorb(partial.FromBothEnds(l, account, t.problem, t.upperBound))
	case tunedAStar:
		return t.tunedAStar(m, l, account, lease)
	case tunedIDAStar:
		return t.tunedIDAStar(l, account, lease)
	case partialIDAStar:
		return t.partialIDAStar(m, l, account, lease)
	case eachAssignment:
		return t.proveEachAssignment(l, account)
	case alongLine:
		moves, _ := t.problem.WalkAlongLine()
		return t.absorb(slidingResult{Moves: moves, Found: true, LowerBound: t.problem.Cost(moves)}, nil)
	case constructing:
		return t.construct(l, account)
	case partialBeam:
		const widest = 1 << 13 // so that a layer is chosen within a millisecond
		return t.widen(account, 4, widest, func(width int) error {
			return t.absorb(lease.Partial.Beam(l, account, t.problem, t.upperBound, width))
		})
	default:
		return t.shorten(l, account)
	}
}

func (t *slidingTask) tunedAStar(m method, l *limit.Limiter, account *memory.Account, lease *tablecache.Lease) error {
	result, stop := astar.Solve(l, account, t.puzzle, astar.Settings{
		Heuristic: m.heuristic.ofTiles(), Weight: m.weight, Tables: lease.Set, Interrupt: lease.Superseded(),
		Order: t.order, Tracer: newTracer(&t.textbookOptions, asTheyAre[sliding.Move]),
		OnBound: func(bound int) {
			t.raiseLowerBound(bound)
			lease.Demand(1)
		},
	})
	if errors.Is(stop, search.ErrInterrupted) {
		account.Close() // to make room for the search with the stronger tables
	}
	return t.absorb(result, stop)
}

func (t *slidingTask) construct(l *limit.Limiter, account *memory.Account) error {
	t.beginPhase(method{Construct, None, 1}, noThreshold)
	if t.traits.isExact {
		moves, stop := construct.Solve(l, account, t.puzzle, MaxMoves)
		return t.absorb(slidingResult{Moves: moves, Found: stop == nil}, stop)
	}
	if stop := account.Reserve(int64(assign.BytesPerCell * t.problem.Start.Cells())); stop != nil {
		return stop
	}
	moves, stop := construct.Solve(l, account, assign.Puzzle(l.Portion(0.25), t.problem), MaxMoves)
	return t.absorb(slidingResult{Moves: t.problem.UntilSolved(moves), Found: stop == nil}, stop)
}

func (t *slidingTask) shorten(l *limit.Limiter, account *memory.Account) error {
	result, stop := beam.Shorten(l, account, t.problem, beam.Settings{
		Incumbent: t.incumbent, UpperBound: t.upperBound, Enough: t.goodEnough(), MaxMoves: MaxMoves,
		OnSolution: func(cost int) { t.monitor.report(t.lowerBound, cost) },
	})
	if stop == nil && result.SizedBy != "" {
		stop = result.SizedBy
	}
	return t.absorb(slidingResult{Moves: result.Moves, Found: result.Moves != nil}, stop)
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

// textbookSearch takes the width of a narrow search, and otherwise 0.
func (t *slidingTask) textbookSearch(m method, l *limit.Limiter, account *memory.Account, tables tablecache.Tables, width int) error {
	if err := account.Reserve(int64(t.problem.Start.Cells()) * sliding.CursorBytesPerCell); err != nil {
		return err
	}
	if !t.traits.isClassic() {
		return t.searchSlides(m, l, account, tables, width)
	}
	cursor := sliding.NewCursor(t.puzzle, m.heuristic.ofTiles())
	estimate := cursor.Estimate
	if tables.Set != nil {
		ofBoard := tables.Set.Estimator(t.puzzle.Goal)
		estimate = func() int { return ofBoard(cursor.Board()) }
	}
	return t.absorb(textbookSearch[sliding.Move](m.algorithm)(l, account, t.observed(cursor), t.settings(m, estimate, width)))
}

func (t *slidingTask) observed(cursor *sliding.Cursor) search.Problem[sliding.Move] {
	return observe(&t.textbookOptions, inOrder(cursor, t.order, func(m sliding.Move) sliding.Move { return m }), asTheyAre[sliding.Move])
}

// searchSlides is textbookSearch for any problem. Its moves are slides: single steps, or runs of them under the multi-tile metric.
func (t *slidingTask) searchSlides(m method, l *limit.Limiter, account *memory.Account, tables tablecache.Tables, width int) error {
	cursor, estimate := t.slideCursor(m.heuristic, tables)
	problem := observe(&t.textbookOptions, inOrder(cursor, t.order, func(s sliding.Slide) sliding.Move { return s.Move }), sliding.Moves)
	// Equal tiles, and slides along one line, make short cycles. The states near the start save the most.
	const mostRemembered = 16 << 20
	settings := t.settings(m, estimate, width)
	settings.Remember = max(settings.Remember, min(account.SpeedShare(), mostRemembered))
	result, stop := textbookSearch[sliding.Slide](m.algorithm)(l, account, problem, settings)
	steps := 0
	for _, slide := range result.Moves {
		steps += int(slide.Steps)
	}
	if steps > MaxMoves {
		result.Moves, result.Found, stop = nil, false, limit.MaxMoves
	}
	return t.absorb(slidingResult{Moves: sliding.Moves(result.Moves...), Found: result.Found, LowerBound: result.LowerBound, MaxFrontier: result.MaxFrontier}, stop)
}

func (t *slidingTask) slideCursor(h Heuristic, tables tablecache.Tables) (cursor search.Problem[sliding.Slide], estimate func() int) {
	switch {
	case tables.Partial != nil:
		c := tables.Partial.NewCursor(t.problem)
		return c, c.Estimate
	case tables.Slides != nil:
		c := tables.Slides.NewCursor(t.puzzle)
		return c, c.Estimate
	case h == Misplaced:
		c := sliding.NewSlideCursor(t.problem)
		return c, c.Misplaced
	default:
		c := sliding.NewSlideCursor(t.problem)
		return c, c.Manhattan
	}
}

// retraceIDAStar makes the trace, if one is wanted, of idastar.Plain, which is too tight a loop to observe.
// The textbook's expands the same nodes in the same order, so it repeats the first of them.
func (t *slidingTask) retraceIDAStar(m method, account *memory.Account) {
	if steps := min(int64(t.traceSteps), t.limiter.Expanded()); steps > 0 {
		cursor := sliding.NewCursor(t.puzzle, m.heuristic.ofTiles())
		// Its result and its stop at the node limit say nothing new.
		_, _ = search.IDAStar(limit.Standalone(limit.Limits{MaxNodes: steps}), account, t.observed(cursor), search.Settings{Heuristic: cursor.Estimate})
	}
}
