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

func (Missionaries) traits() *traits { return &traits{heuristics: []Heuristic{None, Crossings}} }

// Check implements Puzzle.
func (p Missionaries) Check(o Options) error { return p.traits().check(o) }

// IsAnytime implements Puzzle.
func (Missionaries) IsAnytime(Options) bool { return false }

func (p Missionaries) solve(_ *Solver, l *limit.Limiter, o Options) (Result, error) {
	start := func() cursor[missionaries.Move] { return missionaries.NewCursor(p.Puzzle) }
	return solveByTextbook(l, o, p.traits(), p, start, p.Safe(p.Start()))
}

// BlackWhite is a black and white row. Its moves are of the type blackwhite.Move.
type BlackWhite struct{ blackwhite.Row }

func (BlackWhite) traits() *traits { return &traits{heuristics: []Heuristic{None, Inversions}} }

// Check implements Puzzle.
func (p BlackWhite) Check(o Options) error { return p.traits().check(o) }

// IsAnytime implements Puzzle.
func (BlackWhite) IsAnytime(Options) bool { return false }

func (p BlackWhite) solve(_ *Solver, l *limit.Limiter, o Options) (Result, error) {
	start := func() cursor[blackwhite.Move] { return blackwhite.NewCursor(p.Row) }
	return solveByTextbook(l, o, p.traits(), p, start, true)
}

// cursor is a problem with its heuristic.
type cursor[Move comparable] interface {
	search.Problem[Move]
	Estimate() int
}

// solveByTextbook solves a puzzle with one heuristic, which the textbook searches serve alone.
func solveByTextbook[Move comparable](l *limit.Limiter, o Options, p *traits, r rules[Move], newCursor func() cursor[Move], isStartLegal bool) (Result, error) {
	plan, err := planFor(p, o, budget{time: l.TimeLeft(), nodes: l.NodesLeft()})
	if err != nil {
		return Result{}, err
	}
	t := newTask(l, o.Ledger.Open(), o.Monitor, r)
	defer t.close()
	t.configure(p.method(o), o, blackwhite.MaxCells)
	switch start := newCursor(); {
	case !isStartLegal:
		t.isUnsolvable = true
	case start.IsGoal():
		t.offerIncumbent(t.finder, nil)
	default:
		t.raiseLowerBound(start.Estimate())
	}
	return t.result(t.follow(plan, l, func(s step, l *limit.Limiter, account *memory.Account) error {
		run := func(width int) error {
			start := newCursor()
			settings := t.settings(s.method, start.Estimate, width)
			settings.Remember = search.AllStates // these spaces are small and full of short cycles, and may hold no goal
			result, stop := textbookSearch[Move](s.method.algorithm)(l, account, observe(&t.textbookOptions, start, asTheyAre[Move]), settings)
			t.isUnsolvable = t.isUnsolvable || stop == nil && !result.Found && s.engine != narrowSearches
			return t.absorb(result, stop)
		}
		if s.engine == narrowSearches {
			return t.widen(account, 4, 512, run)
		}
		return run(0)
	}))
}
