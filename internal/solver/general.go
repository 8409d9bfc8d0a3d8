package solver

import (
	"cmp"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/bidirectional"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// These steps serve the sliding problems that the tuned engines cannot take as they
// are: those with many goal boards, and those under the multi-tile metric.

// slideSearch is a textbook search whose moves are slides: single steps, or runs of them under the multi-tile metric.
type slideSearch func(*sliding.SlideCursor, search.Settings) (search.Result[sliding.Slide], error)

// searchSlides is the step of such a search.
func (t *slidingTask) searchSlides(m method, run slideSearch) {
	cursor := sliding.NewSlideCursor(t.problem)
	// Equal tiles, and slides along one line, make short cycles.
	settings := t.settings(m, cursor.Manhattan)
	settings.Remember = search.AllStates
	if m.heuristic == Misplaced {
		settings.Heuristic = cursor.Misplaced
	}
	result, err := run(cursor, settings)
	t.endStep(m, search.Result[sliding.Move]{Moves: sliding.Moves(result.Moves...), Found: result.Found, LowerBound: result.LowerBound, MaxFrontier: result.MaxFrontier}, err)
}

func (t *slidingTask) generalTextbookSearch(l *limit.Limiter, m method, lease *tablecache.Lease) {
	t.searchSlides(m, func(cursor *sliding.SlideCursor, s search.Settings) (search.Result[sliding.Slide], error) {
		if lease != nil {
			s.Heuristic = t.slideEstimate(cursor, lease)
		}
		return textbookSearch[sliding.Slide](m.algorithm)(l, t.beginStep(), observe(&t.textbookOptions, cursor, sliding.Moves), s)
	})
}

func (t *slidingTask) bidirectionalSearch(l *limit.Limiter) {
	result, err := bidirectional.Solve(l, t.beginStep(), t.problem, t.upperBound, t.raiseLowerBound)
	t.endStep(method{BFS, None, 1}, result, err)
}

func (t *slidingTask) narrowSearch(l *limit.Limiter, width int) {
	t.searchSlides(method{AStar, Manhattan, 1}, func(cursor *sliding.SlideCursor, s search.Settings) (search.Result[sliding.Slide], error) {
		return search.NarrowAStar(l, t.beginStep(), cursor, s, width)
	})
}

// proveEachAssignment lists the ways to give each tile a cell to end in. Each is an exact
// problem, in which the tuned search looks for a solution that beats the incumbent. The least bound goes first.
func (t *slidingTask) proveEachAssignment(l *limit.Limiter, kinds sliding.Kinds) {
	type candidate struct {
		problem    sliding.Problem
		lowerBound int
	}
	const bytesPerCandidate = 384
	m, account := method{IDAStar, PatternDB, 1}, t.beginStep()
	err := account.Reserve(int64(kinds.CountAssignments()) * bytesPerCandidate)
	var candidates []candidate
	for puzzle := range kinds.Assignments {
		if err = cmp.Or(err, l.Yield()); err != nil {
			t.endStep(m, search.Result[sliding.Move]{}, err)
			return
		}
		if puzzle.Solvable() {
			problem := puzzle.Problem()
			problem.Metric = t.problem.Metric
			candidates = append(candidates, candidate{problem, lowerBoundOf(problem, puzzle, true)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.lowerBound - b.lowerBound })

	for i, c := range candidates {
		sub := t.subtask(l, c.problem, t.lowerBound, t.upperBound)
		sub.search(l, m)
		sub.close()
		// No solution beats both the incumbent and the bound of the first assignment that is not settled.
		bound := t.upperBound
		if sub.stop != nil {
			bound = min(bound, c.lowerBound)
		} else if i+1 < len(candidates) {
			bound = min(bound, candidates[i+1].lowerBound)
		}
		t.endStep(m, search.Result[sliding.Move]{Moves: sub.incumbent, Found: sub.hasIncumbent, LowerBound: min(bound, sub.upperBound)}, sub.stop)
		if t.stop != nil || t.isProven() {
			return
		}
	}
}
