package solver

import (
	"cmp"
	"context"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// Sliding is a sliding puzzle. Its moves are of the type sliding.Move.
type Sliding struct{ sliding.Problem }

// Check implements Puzzle.
func (p Sliding) Check(o Options) error { return new(slidingTraits(p.Renumbered())).check(o) }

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
		t.offerIncumbent(t.now.method, o.KnownSolution)
	}
	t.isUnsolvable = !t.problem.Solvable()
	if o.MoveCosts {
		l = l.Portion(0.5) // the other half is for the moves
	}
	stop := t.search(l, o)
	var choices Choices
	var short error
	if t.hasIncumbent && !limit.IsFailure(stop) && (o.MoveCosts || o.MaxSolutions != nil) {
		choices, short = t.choices(o)
	}
	result, err := t.result(cmp.Or(short, t.unlessSettled(stop)))
	if result.Status == Solved {
		result.Choices = choices
	}
	return result, err
}

// Prepare loads or builds the strongest tables that a checked puzzle's proof reads, if it reads any.
// Those for a search from the goal depend on the board, and are loaded only if they are stored.
func (s *Solver) Prepare(ctx context.Context, p Sliding) error {
	s.Warm()
	c := classify(p.Problem)
	if c.class == nil || c.traits.proofWithTables() == eachAssignment {
		return nil
	}
	if err := s.tables.Prepare(ctx, c.class); err != nil || !c.traits.isClassic() {
		return err
	}
	if backward := idastar.Backward.Class(c.puzzle); s.tables.HasLarge(backward) {
		return s.tables.Prepare(ctx, backward)
	}
	return nil
}

// classified is a checked problem, with what its plan and its steps need to know of it.
type classified struct {
	// The problem is Renumbered, and puzzle is empty unless it is exact.
	problem sliding.Problem
	puzzle  sliding.Puzzle
	traits  traits
	// class says which tables the problem reads, and is nil if it has none.
	class tablecache.Class
}

func classify(p sliding.Problem) classified {
	p, isExact := p.Renumbered()
	c := classified{problem: p, traits: slidingTraits(p, isExact)}
	if isExact {
		c.puzzle = sliding.Puzzle{Start: p.Start, Goal: p.Goal.Board}
		c.traits.lowerBound = c.puzzle.LeastCost(p.Metric)
	} else {
		c.traits.lowerBound = sliding.NewSlideCursor(p).Manhattan()
	}
	if c.traits.hasWholeTables() {
		c.class = idastar.Forward.Class(c.puzzle).Under(p.Metric)
	} else if c.traits.partial != nil {
		c.class = *c.traits.partial
	}
	return c
}

// slidingTask is the task of a sliding problem.
type slidingTask struct {
	task[sliding.Move]
	classified
	solver *Solver
}

// newCheckedTask is for a problem from outside this package.
func (s *Solver) newCheckedTask(l *limit.Limiter, r Resources, p sliding.Problem) (*slidingTask, error) {
	if err := p.Check(); err != nil {
		return nil, refuse("board", "%v", err)
	}
	return s.newSlidingTask(l, r.Ledger.Open(), r.Monitor, p), nil
}

func (s *Solver) newSlidingTask(l *limit.Limiter, account *memory.Account, monitor *Monitor, p sliding.Problem) *slidingTask {
	t := &slidingTask{classified: classify(p), solver: s}
	t.task = newTask(l, account, monitor, &t.problem)
	t.parity, t.hasParity = t.problem.CostParity()
	t.raiseLowerBound(t.traits.lowerBound)
	return t
}

// search makes a plan for the problem, follows it, and returns what stopped it before the task was settled.
func (t *slidingTask) search(l *limit.Limiter, o Options) error {
	if t.problem.Goal.IsMetBy(t.problem.Start) {
		t.offerIncumbent(t.finder, nil)
	}
	if t.isSettled() || t.lowerBound > MaxMoves {
		return t.unlessSettled(limit.MaxMoves)
	}
	hasTables := t.class != nil && (t.solver.tables.Holds(t.class) || t.traits.suitsBothEnds() && t.solver.tables.Recurs(t.class))
	p, err := planFor(&t.traits, o, budget{l.TimeLeft(), l.NodesLeft(), hasTables})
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

// subtask is the task of another problem, within this one's request. Its cost is known
// to be at least lowerBound, and only solutions below upperBound are of interest.
func (t *slidingTask) subtask(p sliding.Problem, lowerBound, upperBound int) *slidingTask {
	sub := t.solver.newSlidingTask(t.limiter, t.account.Open(), nil, p)
	sub.raiseLowerBound(lowerBound)
	sub.upperBound, sub.maxDepth, sub.order = upperBound, t.maxDepth, t.order
	return sub
}

// searchNearby is the search of a subtask whose board is another. All of it counts as one of this task's phases.
func (t *slidingTask) searchNearby(sub *slidingTask, l *limit.Limiter, o Options) error {
	t.beginPhase(method{}, noThreshold)
	stop := sub.search(l, o)
	t.now.method = cmp.Or(sub.prover, sub.now.method)
	return stop
}

// proveNearby is an analysis.Prover.
func (t *slidingTask) proveNearby(l *limit.Limiter, p sliding.Problem, lower, upper int) (slidingResult, error) {
	sub := t.subtask(p, lower, upper)
	defer sub.close()
	stop := t.searchNearby(sub, l, Options{wantsOnlyProof: true})
	return slidingResult{Moves: sub.incumbent, Found: sub.hasIncumbent, LowerBound: min(sub.lowerBound, sub.upperBound)}, stop
}
