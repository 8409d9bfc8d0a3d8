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
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// This file connects each step of a sliding problem's plan to its engine.

type slidingResult = search.Result[sliding.Move]

// run is the task's runStep.
func (t *slidingTask) run(s step, l *limit.Limiter, account *memory.Account) error {
	m := s.method
	switch s.engine {
	case textbook:
		return t.withTablesFor(m, l, func(use *tableUse) error { return t.textbookSearch(m, l, account, use.lease) })
	case tunedAStar:
		return t.withTablesFor(m, l, func(use *tableUse) error { return t.tunedAStar(m, l, account, use) })
	case tunedIDAStar:
		return t.withTablesFor(m, l, func(use *tableUse) error { return t.tunedIDAStar(m, l, account, use) })
	case plainIDAStar:
		result, stop := idastar.Plain(l, t.puzzle, m.heuristic.ofTiles(), t.order, t.beginIteration)
		t.retraceIDAStar(m, account)
		return t.absorb(m, result, stop)
	case eachAssignment:
		return t.proveEachAssignment(m, l, account)
	case partialIDAStar:
		return t.withTablesFor(m, l, func(use *tableUse) error { return t.partialIDAStar(m, l, account, use) })
	case alongLine:
		moves, _ := t.problem.WalkAlongLine()
		return t.absorb(m, slidingResult{Moves: moves, Found: true, LowerBound: t.cost(moves)}, nil)
	case constructing:
		return t.construct(l, account)
	case narrowSearches:
		return t.afterConstructing(m, account, func() error {
			return widen(t.task, account, 3, 1<<20, func(account *memory.Account, width int) error {
				return t.searchSlides(m, nil, func(cursor search.Problem[sliding.Slide], s search.Settings) (search.Result[sliding.Slide], error) {
					return search.NarrowAStar(l, account, cursor, s, width)
				})
			})
		})
	case partialBeam:
		return t.afterConstructing(m, account, func() error {
			return t.withTablesFor(m, l, func(use *tableUse) error { return t.partialBeam(m, l, account, use.lease) })
		})
	default:
		return t.afterConstructing(m, account, func() error { return t.shorten(m, l, account) })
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

// textbookSearch takes a lease of pattern databases if the method reads them, and otherwise nil.
func (t *slidingTask) textbookSearch(m method, l *limit.Limiter, account *memory.Account, lease *tablecache.Lease) error {
	if err := account.Reserve(int64(t.problem.Start.Cells()) * sliding.CursorBytesPerCell); err != nil {
		return t.absorb(m, slidingResult{}, err)
	}
	if !t.traits.isClassic() {
		return t.searchSlides(m, lease, func(cursor search.Problem[sliding.Slide], s search.Settings) (search.Result[sliding.Slide], error) {
			// Equal tiles, and slides along one line, make short cycles. The states near the start save the most.
			const mostRemembered = 16 << 20
			s.Remember = max(s.Remember, min(account.SpeedShare(), mostRemembered))
			problem := inOrder(cursor, t.order, func(s sliding.Slide) sliding.Move { return s.Move })
			return textbookSearch[sliding.Slide](m.algorithm)(l, account, observe(&t.textbookOptions, problem, sliding.Moves), s)
		})
	}
	cursor := sliding.NewCursor(t.puzzle, m.heuristic.ofTiles())
	settings := t.settings(m, cursor.Estimate)
	if lease != nil {
		estimate := lease.Set.Estimator(t.puzzle.Goal)
		settings.Heuristic = func() int { return estimate(cursor.Board()) }
	}
	result, stop := textbookSearch[sliding.Move](m.algorithm)(l, account, t.observed(cursor), settings)
	return t.absorb(m, result, stop)
}

func (t *slidingTask) observed(cursor *sliding.Cursor) search.Problem[sliding.Move] {
	return observe(&t.textbookOptions, inOrder(cursor, t.order, func(m sliding.Move) sliding.Move { return m }), asTheyAre[sliding.Move])
}

// searchSlides runs a textbook search whose moves are slides: single steps, or runs of them under the multi-tile metric.
func (t *slidingTask) searchSlides(m method, lease *tablecache.Lease, run func(search.Problem[sliding.Slide], search.Settings) (search.Result[sliding.Slide], error)) error {
	cursor, estimate := t.slideCursor(m.heuristic, lease)
	result, stop := run(cursor, t.settings(m, estimate))
	steps := 0
	for _, slide := range result.Moves {
		if steps += int(slide.Steps); steps > MaxMoves {
			return t.absorb(m, slidingResult{LowerBound: result.LowerBound}, limit.MaxMoves)
		}
	}
	return t.absorb(m, slidingResult{Moves: sliding.Moves(result.Moves...), Found: result.Found, LowerBound: result.LowerBound, MaxFrontier: result.MaxFrontier}, stop)
}

func (t *slidingTask) slideCursor(h Heuristic, lease *tablecache.Lease) (cursor search.Problem[sliding.Slide], estimate func() int) {
	switch {
	case lease != nil && lease.Partial != nil:
		c := lease.Partial.NewCursor(t.problem)
		return c, c.Estimate
	case lease != nil:
		c := lease.Slides.NewCursor(t.puzzle)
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
	if steps := min(int64(t.traceSteps), t.limiter.Effort().Expanded); steps > 0 {
		cursor := sliding.NewCursor(t.puzzle, m.heuristic.ofTiles())
		// Its result and its stop at the node limit say nothing new.
		_, _ = search.IDAStar(limit.Standalone(limit.Limits{MaxNodes: steps}), account, t.observed(cursor), search.Settings{Heuristic: cursor.Estimate})
	}
}

func (t *slidingTask) tunedAStar(m method, l *limit.Limiter, account *memory.Account, use *tableUse) error {
	settings := astar.Settings{Heuristic: m.heuristic.ofTiles(), Weight: m.weight, Order: t.order, OnBound: t.raiseLowerBound}
	settings.Tracer = newTracer(&t.textbookOptions, asTheyAre[sliding.Move])
	if use.lease != nil {
		settings.Tables, settings.Interrupt = use.lease.Set, use.lease.Superseded()
		settings.OnBound = func(bound int) {
			t.raiseLowerBound(bound)
			use.demand(1)
		}
	}
	result, stop := astar.Solve(l, account, t.puzzle, settings)
	if errors.Is(stop, search.ErrInterrupted) {
		account.Close() // to make room for the search with the stronger tables
	}
	return t.absorb(m, result, stop)
}

func (t *slidingTask) construct(l *limit.Limiter, account *memory.Account) error {
	m, puzzle := method{Construct, None, 1}, t.puzzle
	t.beginPhase(m, noThreshold)
	if !t.traits.isExact {
		if stop := account.Reserve(int64(assign.BytesPerCell * t.problem.Start.Cells())); stop != nil {
			return t.absorb(m, slidingResult{}, stop)
		}
		puzzle = assign.Puzzle(portion(l, 4), t.problem)
	}
	moves, stop := construct.Solve(l, account, puzzle, MaxMoves)
	if !t.traits.isExact {
		moves = t.problem.UntilSolved(moves)
	}
	return t.absorb(m, slidingResult{Moves: moves, Found: stop == nil}, stop)
}

// afterConstructing runs a search that may end with nothing. If there is no solution
// yet it first constructs one, for which it may use more than the step's own limits.
func (t *slidingTask) afterConstructing(m method, account *memory.Account, run func() error) error {
	if t.upperBound != NoCost {
		return run()
	}
	stop := t.construct(t.limiter, account)
	account.Close()
	// The beam's solution is less than half as long as a constructed one, and may fit where that did not.
	mayFit := errors.Is(stop, limit.MaxMoves) && !t.traits.isBySlides && t.lowerBound <= MaxMoves/2
	if stop != nil && !mayFit || t.isSettled() {
		return stop
	}
	t.beginPhase(m, noThreshold)
	if ran := run(); ran != nil || t.hasIncumbent {
		return ran
	}
	return stop
}

func (t *slidingTask) partialBeam(m method, l *limit.Limiter, account *memory.Account, lease *tablecache.Lease) error {
	const widest = 1 << 13 // so that a layer is chosen within a millisecond
	return widen(t.task, account, 4, widest, func(account *memory.Account, width int) error {
		result, stop := lease.Partial.Beam(l, account, t.problem, t.upperBound, width)
		return t.absorb(m, result, stop)
	})
}

func (t *slidingTask) shorten(m method, l *limit.Limiter, account *memory.Account) error {
	result, stop := beam.Shorten(l, account, t.problem, beam.Settings{
		Incumbent: t.incumbent, UpperBound: t.upperBound, Enough: t.goodEnough(), MaxMoves: MaxMoves,
		OnSolution: func(cost int) { t.monitor.report(t.lowerBound, cost) },
	})
	if stop == nil && result.SizedBy != "" {
		stop = result.SizedBy
	}
	return t.absorb(m, slidingResult{Moves: result.Moves, Found: result.Moves != nil}, stop)
}
