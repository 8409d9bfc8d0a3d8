package solver

import (
	"cmp"
	"slices"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/partial"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/tablecache"
)

// traits is all that a plan needs to know of a puzzle. This file says which options suit it.
type traits struct {
	// heuristics is those that it can be searched with, from the weakest on.
	heuristics []Heuristic

	// The rest is for sliding problems.
	isSliding, isExact, isMasked, isBySlides bool
	shape                                    sliding.Shape
	// lowerBound is the one that needs no search.
	lowerBound int
	// assignments counts the ways to meet the goal, as sliding.Kinds does.
	assignments float64
	// partial is the class of a problem that package partial proves, and else nil.
	partial *partial.Class
}

var (
	heuristicsOfSteps = []Heuristic{None, Misplaced, Manhattan, Reversals, LinearConflict, PatternDB}
	// These serve the multi-tile metric, masks and equal tiles too.
	heuristicsOfKinds = []Heuristic{None, Misplaced, Manhattan, PatternDB}
)

// slidingTraits takes a Renumbered problem, as the steps do: equal tiles would make it of another class.
// It leaves out the lower bound, which no refusal depends on.
func slidingTraits(problem sliding.Problem, isExact bool) traits {
	p := traits{
		heuristics: heuristicsOfSteps, shape: problem.Start.Shape, assignments: 1,
		isSliding: true, isExact: isExact, isMasked: problem.Goal.Mask != nil, isBySlides: problem.Metric == sliding.MultiTile,
	}
	if !p.isClassic() {
		p.heuristics = heuristicsOfKinds
	}
	if !p.isClassic() && !p.hasWholeTables() {
		if class, isCovered := partial.ClassOf(problem); isCovered {
			p.partial = &class
		}
	}
	if !isExact {
		p.assignments = problem.Kinds().CountAssignments()
	}
	if !p.hasTables() {
		p.heuristics = p.heuristics[:slices.Index(p.heuristics, PatternDB)]
	}
	return p
}

func (p *traits) strongest() Heuristic { return p.heuristics[len(p.heuristics)-1] }

func (p *traits) metric() sliding.Metric {
	if p.isBySlides {
		return sliding.MultiTile
	}
	return sliding.SingleTile
}

// isClassic reports that the problem has one goal board and counts single steps.
func (p *traits) isClassic() bool { return p.isExact && !p.isBySlides }

// hasTables reports that pattern databases serve the problem.
func (p *traits) hasTables() bool { return p.hasWholeTables() || p.partial != nil }

// hasWholeTables reports that they are those of package pdb or multitile, which follow every tile to one goal board.
func (p *traits) hasWholeTables() bool { return p.isExact && tablecache.Covers(p.shape, p.metric()) }

func (p *traits) hasFewTiles() bool { return p.partial != nil && p.partial.HasFewTiles() }

// suitsBothEnds reports that the goal has so few tiles that one board is proven soonest with no tables.
func (p *traits) suitsBothEnds() bool { return p.partial != nil && p.partial.SuitsBothEnds() }

// method fills in the defaults of options that have passed check.
func (p *traits) method(o Options) method {
	m := method{cmp.Or(o.Algorithm, Auto), cmp.Or(o.Heuristic, p.strongest()), max(o.Weight, 1)}
	if m.algorithm.isUninformed() {
		m.heuristic = None
	}
	switch m.algorithm {
	case UCS:
		m.algorithm = AStar
	case IterativeDeepening:
		m.algorithm = IDAStar
	case IDAStar:
		m.weight = min(m.weight, mostIDAStarWeight)
	case Beam:
		m.heuristic = Learned
	default:
	}
	return m
}

func (p *traits) check(o Options) error {
	isNamed, algorithm := o.Heuristic != "", cmp.Or(o.Algorithm, Auto)
	isTextbook := algorithm != Auto && algorithm != Beam && algorithm != Construct
	textbookSearches := func() phrase.Text {
		return phrase.Choices([]Algorithm{AStar, IDAStar, BestFirst, BFS, DFS, UCS, IterativeDeepening})
	}
	switch {
	case algorithm != Auto && !slices.Contains(Algorithms(), algorithm):
		return noSuchAlgorithm(string(algorithm))
	case (algorithm == Beam || algorithm == Construct) && !p.isSliding:
		return refuse("algorithm", "%s is only for sliding puzzles; %s is the best means for this one", algorithm, Auto)
	case isNamed && !slices.Contains(p.heuristics, o.Heuristic):
		return p.whyNotHeuristic(o.Heuristic)
	case isNamed && algorithm == Beam:
		return refuse("heuristic", "%s has an estimate of its own, and takes no heuristic", Beam)
	case isNamed && o.Heuristic != None && algorithm.isUninformed():
		return refuse("heuristic", "%s uses no heuristic; %s, %s and %s do", algorithm, AStar, IDAStar, BestFirst)
	case o.Weight != 0 && !(1 <= o.Weight && o.Weight <= MaxWeight):
		return refuse("weight", "%s must be from 1 to %d, not %g", phrase.Field("weight"), MaxWeight, o.Weight)
	case o.Weight > 1 && (algorithm.isUninformed() || algorithm == BestFirst):
		return refuse("weight", "%s takes no %s; %s, %s, %s and %s do", algorithm, phrase.Field("weight"), Auto, Beam, AStar, IDAStar)
	case o.Trace > 0 && !isTextbook:
		return refuse("trace", "%s cannot be traced; name a textbook search: %s", algorithm, textbookSearches())
	case o.MaxDepth != nil && algorithm != DFS:
		return refuse("max_depth", "only %s takes %s, and the algorithm is %s", DFS, phrase.Field("max_depth"), algorithm)
	case o.hasMoveOrder() && !p.isSliding:
		return refuse("move_order", "an order of moves is only for sliding puzzles")
	case o.hasMoveOrder() && !o.MoveOrder.IsValid():
		return refuse("move_order", "%s must have each of the four moves once", phrase.Field("move_order"))
	case o.hasMoveOrder() && !isTextbook:
		return refuse("move_order", "%s chooses its own order of moves; name a textbook search: %s", algorithm, textbookSearches())
	case o.KnownSolution != nil && !p.isSliding:
		return refuse("known_solution", "a known solution is only for sliding puzzles")
	case o.MoveCosts && !p.isSliding:
		return refuse("include_move_costs", "move costs are only for sliding puzzles")
	case o.MaxSolutions != nil && !p.isSliding:
		return refuse("max_solutions", "solutions are counted only for sliding puzzles")
	case o.MaxSolutions != nil && (o.Weight > 1 || algorithm == BestFirst || algorithm == DFS || algorithm == Beam || algorithm == Construct):
		return refuse("max_solutions", "optimal solutions can be listed only after a proof; choose %s, with no %s",
			phrase.Choices([]Algorithm{Auto, AStar, IDAStar, BFS}), phrase.Field("weight"))
	}
	return nil
}

// CheckUnits returns an *OptionError unless units can prove the problem as the options ask.
func (p Sliding) CheckUnits(o Options) error {
	const mostKnownMoves = 2000 // they are written again with each unit
	const solve = phrase.Route("/solve")
	switch t := slidingTraits(p.Renumbered()); {
	case t.shape.Cells() > pdb.MaxCells:
		return refuse("board", "a job proves boards of up to %d cells, and this one has %d; %s gives it a short solution", pdb.MaxCells, t.shape.Cells(), solve)
	case t.isBySlides:
		return refuse("metric", "a job counts single steps only; %s takes %s multi", solve, phrase.Field("metric").The())
	case !t.isExact && t.isMasked:
		return refuse("goal_mask", "a job needs an exact goal, with one cell for each tile; %s takes a mask", solve)
	case !t.isExact:
		return refuse("goal", "a job needs an exact goal, with one cell for each tile; %s takes equal tiles", solve)
	case o.MoveCosts:
		return refuse("include_move_costs", "a job proves one solution; %s gives move costs", solve)
	case o.MaxSolutions != nil:
		return refuse("max_solutions", "a job proves one solution; %s lists and counts them", solve)
	case o.Trace > 0:
		return refuse("trace", "a job keeps no trace; %s gives one", solve)
	case o.hasMoveOrder():
		return refuse("move_order", "a job's units share one order of moves; %s takes another", solve)
	case o.Phases:
		return refuse("include_phases", "a job keeps no list of phases; %s gives one", solve)
	case len(o.KnownSolution) > mostKnownMoves:
		return refuse("known_solution", "a job keeps a solution of up to %d moves, and this one has %d; %s shortens it",
			mostKnownMoves, len(o.KnownSolution), solve)
	case cmp.Or(o.Algorithm, Auto) != Auto && o.Algorithm != IDAStar:
		return refuse("algorithm", "a job runs %s or %s, not %s", Auto, IDAStar, o.Algorithm)
	case cmp.Or(o.Heuristic, PatternDB) != PatternDB:
		return refuse("heuristic", "a job uses %s, not %s", PatternDB, o.Heuristic)
	case o.Weight > 1:
		return refuse("weight", "a job proves the least cost, and so takes no %s", phrase.Field("weight"))
	}
	return nil
}

// whyNotHeuristic also says why a heuristic of other sliding problems does not suit this one.
func (p *traits) whyNotHeuristic(h Heuristic) error {
	choices := phrase.Choices(p.heuristics)
	switch {
	case !p.isSliding || !slices.Contains(heuristicsOfSteps, h):
		return refuse("heuristic", "this puzzle has no heuristic %.40q; choose %s", h, choices)
	case h == PatternDB && p.isClassic():
		return refuse("heuristic", "%s has tables for boards of up to %d cells, at least 2 wide and 2 high, "+
			"and this one is %s; choose %s", h, pdb.MaxCells, p.shape, p.strongest())
	case h == PatternDB:
		return refuse("heuristic", "with a mask, equal tiles or the metric multi, %s has tables for boards of up to %d cells, at least 2 wide and 2 high, "+
			"on which up to %d different numbers count, and this one is %s; choose %s", h, partial.MaxCells, partial.MaxNumbers, p.shape, p.strongest())
	case p.isBySlides:
		return refuse("heuristic", "%s counts single steps, and would overestimate slides; choose %s", h, choices)
	default:
		return refuse("heuristic", "%s needs one cell for each tile, which equal tiles and masks do not give; choose %s", h, choices)
	}
}
