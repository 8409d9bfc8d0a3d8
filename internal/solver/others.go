package solver

import (
	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/missionaries"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// Missionaries is a river crossing. Its moves are of the type missionaries.Move.
type Missionaries struct{ missionaries.Puzzle }

func (Missionaries) capabilities() capabilities {
	return capabilities{heuristics: []Heuristic{None, Crossings}}
}

// Check is that of Puzzle.
func (p Missionaries) Check(o Options) error { return p.capabilities().check(o) }

// IsAnytime is that of Puzzle.
func (Missionaries) IsAnytime(Options) bool { return false }

func (p Missionaries) solve(_ *Solver, l *limit.Limiter, o Options) (Result, error) {
	return textbookPuzzle[missionaries.Move]{
		rules:        rules[missionaries.Move]{solvedBy: p.SolvedBy, cost: countMoves[missionaries.Move]},
		capabilities: p.capabilities(),
		start:        func() cursor[missionaries.Move] { return missionaries.NewCursor(p.Puzzle) },
		isIllegal:    !p.Safe(p.Start()),
	}.solve(l, o)
}

// BlackWhite is a black and white row. Its moves are of the type blackwhite.Move.
type BlackWhite struct{ blackwhite.Row }

func (BlackWhite) capabilities() capabilities {
	return capabilities{heuristics: []Heuristic{None, Inversions}}
}

// Check is that of Puzzle.
func (p BlackWhite) Check(o Options) error { return p.capabilities().check(o) }

// IsAnytime is that of Puzzle.
func (BlackWhite) IsAnytime(Options) bool { return false }

func (p BlackWhite) solve(_ *Solver, l *limit.Limiter, o Options) (Result, error) {
	return textbookPuzzle[blackwhite.Move]{
		rules:        rules[blackwhite.Move]{solvedBy: p.SolvedBy, cost: blackwhite.Cost},
		capabilities: p.capabilities(),
		start:        func() cursor[blackwhite.Move] { return blackwhite.NewCursor(p.Row) },
	}.solve(l, o)
}

// cursor is a problem with its heuristic.
type cursor[Move comparable] interface {
	search.Problem[Move]
	Estimate() int
}

// textbookPuzzle is a puzzle with one heuristic, which the textbook searches serve alone.
type textbookPuzzle[Move comparable] struct {
	rules[Move]
	capabilities
	start func() cursor[Move]
	// isIllegal says that the start breaks the rules.
	isIllegal bool
}

func (p textbookPuzzle[Move]) solve(l *limit.Limiter, o Options) (Result, error) {
	m := p.method(o)
	t := newTask(l, o.Ledger.Open(), o.Monitor, p.rules)
	defer t.close()
	t.setDefaultMethod(m)
	t.textbookOptions = newTextbookOptions[Move](o, blackwhite.MaxCells)
	switch start := p.start(); {
	case p.isIllegal:
		t.isUnsolvable = true
	case start.IsGoal():
		t.offerIncumbent(t.method, nil)
	case m.algorithm == Auto:
		p.auto(t, m.heuristic)
	default:
		t.raiseLowerBound(start.Estimate())
		p.search(t, l, m)
	}
	return t.result(false)
}

func (p textbookPuzzle[Move]) search(t *task[Move], l *limit.Limiter, m method) {
	start := p.start()
	settings := t.settings(m, start.Estimate)
	settings.Remember = search.AllStates // these spaces are small and full of short cycles, and may hold no goal
	result, err := textbookSearch[Move](m.algorithm)(l, t.beginStep(), observe(&t.textbookOptions, start, asTheyAre[Move]), settings)
	t.endStep(m, result, err)
	t.isUnsolvable = err == nil && !result.Found
}

func (p textbookPuzzle[Move]) narrowSearch(t *task[Move], l *limit.Limiter, width int) {
	start := p.start()
	result, err := search.NarrowAStar(l, t.beginStep(), start, search.Settings{Heuristic: start.Estimate}, width)
	t.endStep(method{AStar, p.strongest(), 1}, result, err)
}
