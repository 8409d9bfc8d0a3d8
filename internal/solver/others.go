package solver

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/missionaries"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// Missionaries is a river crossing. Its moves are of the type missionaries.Move.
type Missionaries struct{ missionaries.Puzzle }

func (Missionaries) traits() traits { return traits{heuristics: []Heuristic{None, Crossings}} }

// Check is that of Puzzle.
func (p Missionaries) Check(o Options) error { return p.traits().check(o) }

// IsAnytime is that of Puzzle.
func (Missionaries) IsAnytime(Options) bool { return false }

func (p Missionaries) solve(_ *Solver, l *limit.Limiter, o Options) (Result, error) {
	return textbookPuzzle[missionaries.Move]{
		rules:     rules[missionaries.Move]{solvedBy: p.SolvedBy, cost: countMoves[missionaries.Move]},
		traits:    p.traits(),
		start:     func() cursor[missionaries.Move] { return missionaries.NewCursor(p.Puzzle) },
		isIllegal: !p.Safe(p.Start()),
	}.solve(l, o)
}

// BlackWhite is a black and white row. Its moves are of the type blackwhite.Move.
type BlackWhite struct{ blackwhite.Row }

func (BlackWhite) traits() traits { return traits{heuristics: []Heuristic{None, Inversions}} }

// Check is that of Puzzle.
func (p BlackWhite) Check(o Options) error { return p.traits().check(o) }

// IsAnytime is that of Puzzle.
func (BlackWhite) IsAnytime(Options) bool { return false }

func (p BlackWhite) solve(_ *Solver, l *limit.Limiter, o Options) (Result, error) {
	return textbookPuzzle[blackwhite.Move]{
		rules:  rules[blackwhite.Move]{solvedBy: p.SolvedBy, cost: blackwhite.Cost},
		traits: p.traits(),
		start:  func() cursor[blackwhite.Move] { return blackwhite.NewCursor(p.Row) },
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
	traits traits
	start  func() cursor[Move]
	// isIllegal says that the start breaks the rules.
	isIllegal bool
}

func (p textbookPuzzle[Move]) solve(l *limit.Limiter, o Options) (Result, error) {
	plan, err := planFor(p.traits, o, budget{time: l.TimeLeft(), nodes: l.NodesLeft()})
	if err != nil {
		return Result{}, err
	}
	t := newTask(l, o.Ledger.Open(), o.Monitor, p.rules)
	defer t.close()
	t.configure(p.traits.method(o), o, blackwhite.MaxCells)
	switch start := p.start(); {
	case p.isIllegal:
		t.isUnsolvable = true
	case start.IsGoal():
		t.offerIncumbent(t.finder, nil)
	default:
		t.raiseLowerBound(start.Estimate())
	}
	return t.result(t.follow(plan, l, func(s step, l *limit.Limiter, account *memory.Account) error { return p.run(t, s, l, account) }))
}

func (p textbookPuzzle[Move]) run(t *task[Move], s step, l *limit.Limiter, account *memory.Account) error {
	if s.engine == narrowSearches {
		return widen(t, account, 4, 512, func(account *memory.Account, width int) error {
			start := p.start()
			result, stop := search.NarrowAStar(l, account, start, search.Settings{Heuristic: start.Estimate}, width)
			return t.absorb(s.method, result, stop)
		})
	}
	start := p.start()
	settings := t.settings(s.method, start.Estimate)
	settings.Remember = search.AllStates // these spaces are small and full of short cycles, and may hold no goal
	result, stop := textbookSearch[Move](s.method.algorithm)(l, account, observe(&t.textbookOptions, start, asTheyAre[Move]), settings)
	t.isUnsolvable = t.isUnsolvable || stop == nil && !result.Found
	return t.absorb(s.method, result, stop)
}
