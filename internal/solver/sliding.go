package solver

import (
	"cmp"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// Sliding is a sliding puzzle. Its moves are of the type sliding.Move.
type Sliding struct{ sliding.Problem }

// Check implements Puzzle.
func (p Sliding) Check(o Options) error {
	_, isExact := p.Exact()
	return slidingTraits(p.Problem, isExact).check(o)
}

// IsAnytime implements Puzzle.
func (p Sliding) IsAnytime(o Options) bool {
	return p.Start.Cells() > smallCells && (o.Algorithm == "" || o.Algorithm == Auto || o.Algorithm == Beam)
}

func (p Sliding) solve(s *Solver, l *limit.Limiter, o Options) (Result, error) {
	t, err := s.newCheckedTask(l, o.Resources, p.Problem)
	if err != nil {
		return Result{}, err
	}
	defer t.close()
	if err := t.traits.check(o); err != nil {
		return Result{}, err
	}
	t.configure(t.traits.method(o), o, p.Start.Cells())
	if o.KnownSolution != nil {
		if len(o.KnownSolution) > MaxMoves || !p.SolvedBy(o.KnownSolution) {
			return Result{}, refuse("known_solution", "%s does not solve the board", phrase.Field("known_solution"))
		}
		t.beginPhase(method{Given, None, 1}, noThreshold)
		t.offerIncumbent(method{Given, None, 1}, o.KnownSolution)
	}
	var stop error
	switch {
	case t.traits.isExact && !t.puzzle.Solvable() || !t.traits.isExact && !t.problem.Solvable():
		t.isUnsolvable = true
	case t.lowerBound > MaxMoves:
		stop = limit.MaxMoves
	case o.MoveCosts:
		stop = t.search(portion(l, 2), o) // the other half is for the moves
	default:
		stop = t.search(l, o)
	}
	var choices Choices
	var short error
	if t.hasIncumbent && !isFailure(stop) && (o.MoveCosts || o.MaxSolutions != nil) {
		choices, short = t.choices(o)
	}
	result, err := t.result(cmp.Or(short, t.unlessSettled(stop)))
	if result.Status == Solved {
		result.Choices = choices
	}
	return result, err
}

// slidingTask is the task of a sliding problem.
type slidingTask struct {
	*task[sliding.Move]
	solver *Solver
	traits traits
	// If the problem is exact, its tiles are numbered as those of puzzle, which is otherwise empty.
	problem sliding.Problem
	puzzle  sliding.Puzzle
	// tableClass is set by class.
	tableClass tablecache.Class
}

// newCheckedTask is for a problem from outside this package.
func (s *Solver) newCheckedTask(l *limit.Limiter, r Resources, p sliding.Problem) (*slidingTask, error) {
	if err := p.Check(); err != nil {
		return nil, refuse("board", "%v", err)
	}
	return s.newSlidingTask(l, r.Ledger.Open(), r.Monitor, p), nil
}

func (s *Solver) newSlidingTask(l *limit.Limiter, account *memory.Account, monitor *Monitor, p sliding.Problem) *slidingTask {
	r := rules[sliding.Move]{solvedBy: p.SolvedBy, cost: p.Metric.Cost}
	puzzle, isExact := p.Exact()
	if isExact {
		p.Start, p.Goal = puzzle.Start, sliding.Goal{Board: puzzle.Goal}
	}
	if parity, isFixed := p.CostParity(); isFixed {
		r.roundUp = func(bound int) int { return sliding.RoundBound(bound, parity) }
	}
	t := &slidingTask{newTask(l, account, monitor, r), s, slidingTraits(p, isExact), p, puzzle, nil}
	t.traits.lowerBound = lowerBoundOf(p, puzzle, isExact)
	t.raiseLowerBound(t.traits.lowerBound)
	return t
}

// lowerBoundOf is the bound that needs no search.
func lowerBoundOf(p sliding.Problem, puzzle sliding.Puzzle, isExact bool) int {
	switch {
	case !isExact:
		return sliding.NewSlideCursor(p).Manhattan()
	case p.Metric == sliding.MultiTile:
		return puzzle.LeastSlides()
	case p.Start.Cells() <= 9: // a better bound would take a twentieth of the time of the whole proof
		return puzzle.Manhattan()
	default:
		return puzzle.LeastSteps()
	}
}

// subtask is the task of another problem, within this one's request. Its cost is known
// to be at least lowerBound, and only solutions below upperBound are of interest.
func (t *slidingTask) subtask(p sliding.Problem, lowerBound, upperBound int) *slidingTask {
	sub := t.solver.newSlidingTask(t.limiter, t.account.Open(), new(Monitor), p)
	sub.raiseLowerBound(lowerBound)
	sub.upperBound, sub.textbookOptions = upperBound, textbookOptions{maxDepth: t.maxDepth, order: t.order}
	return sub
}

// search makes a plan for a solvable problem, follows it, and returns what stopped it before the task was settled.
func (t *slidingTask) search(l *limit.Limiter, o Options) error {
	if t.problem.Goal.IsMetBy(t.problem.Start) {
		t.offerIncumbent(t.finder, nil)
	}
	if t.isSettled() {
		return nil
	}
	p, err := planFor(t.traits, o, budget{l.TimeLeft(), l.NodesLeft(), t.traits.hasTables() && t.solver.tables.Holds(t.class())})
	if err != nil {
		return err
	}
	stop := t.follow(p, l, t.run)
	// A request that always gets moves may have been stopped before it had any. On
	// a board this small, constructing them takes too little time and memory to count.
	const instantCells = 900
	if reason := limit.ReasonOf(stop); p.alwaysHasMoves && t.upperBound == NoCost && reason != "" && reason != limit.Abandoned && t.problem.Start.Cells() <= instantCells {
		_ = t.construct(limit.Standalone(limit.Limits{}), memory.Unlimited().Open())
	}
	return stop
}

// prove is search for the best proof alone, with no quicker search beside it.
func (t *slidingTask) prove(l *limit.Limiter) error {
	return t.search(l, Options{wantsOnlyProof: true})
}

// portion is a phase with 1/parts of the time and nodes that are left.
func portion(l *limit.Limiter, parts int) *limit.Limiter {
	return l.Phase(limit.Limits{Timeout: cmp.Or(l.TimeLeft()/time.Duration(parts), -1), MaxNodes: max(l.NodesLeft()/int64(parts), 1)})
}
