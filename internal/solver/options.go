package solver

import (
	"cmp"
	"slices"

	"slidesolver/internal/phrase"
	"slidesolver/internal/solver/names"
)

// Algorithm names a way to search.
type Algorithm string

// The algorithms.
const (
	Auto      Algorithm = "auto"
	AStar     Algorithm = "astar"
	IDAStar   Algorithm = "idastar"
	BestFirst Algorithm = "best_first"
	BFS       Algorithm = "bfs"
	DFS       Algorithm = "dfs"
	Beam      Algorithm = "beam"
	Construct Algorithm = "construct"
	// Uniform-cost search and iterative deepening are AStar and IDAStar with no heuristic, and are reported as those.
	UCS                Algorithm = "ucs"
	IterativeDeepening Algorithm = "ids"
)

// Algorithms lists the algorithms, the default first.
func Algorithms() []Algorithm {
	return []Algorithm{Auto, AStar, IDAStar, BestFirst, BFS, DFS, UCS, IterativeDeepening, Beam, Construct}
}

// Phrase marks the name in a message.
func (a Algorithm) Phrase() phrase.Text { return phrase.Sprintf("%s", phrase.Value(a)) }

func (a Algorithm) isUninformed() bool {
	return a == BFS || a == DFS || a == UCS || a == IterativeDeepening || a == Construct
}

// Heuristic names an estimate of the cost that is left.
type Heuristic string

// The heuristics. Each puzzle takes None and its own.
const (
	None Heuristic = "none"

	Misplaced      Heuristic = "misplaced"
	Manhattan      Heuristic = "manhattan"
	Reversals      Heuristic = "reversals"
	LinearConflict Heuristic = "linear_conflict"
	PatternDB      Heuristic = "pattern_db"

	Crossings Heuristic = "crossings"

	Inversions Heuristic = "inversions"
)

// Heuristics lists the heuristics of all puzzles.
func Heuristics() []Heuristic {
	return []Heuristic{None, Misplaced, Manhattan, Reversals, LinearConflict, PatternDB, Crossings, Inversions}
}

// Phrase marks the name in a message.
func (h Heuristic) Phrase() phrase.Text { return phrase.Sprintf("%s", phrase.Value(h)) }

// ParseAlgorithm reads an algorithm's name or alias. It ignores case, and takes
// - for _. Its error is an *OptionError.
func ParseAlgorithm(name string) (Algorithm, error) {
	switch algorithm := Algorithm(names.Canonical(name)); {
	case algorithm == "a*" || algorithm == "a_star":
		return AStar, nil
	case algorithm == "ida*" || algorithm == "ida_star":
		return IDAStar, nil
	case algorithm == "greedy" || algorithm == "gbfs":
		return BestFirst, nil
	case algorithm == "uniform_cost" || algorithm == "dijkstra":
		return UCS, nil
	case algorithm == "iddfs" || algorithm == "iterative_deepening":
		return IterativeDeepening, nil
	case slices.Contains(Algorithms(), algorithm):
		return algorithm, nil
	}
	return "", noSuchAlgorithm(name)
}

func noSuchAlgorithm(name string) error {
	return refuse("algorithm", "there is no algorithm %.40q; choose %s", name, phrase.Choices(Algorithms()))
}

// ParseHeuristic reads a heuristic's name as ParseAlgorithm does.
func ParseHeuristic(name string) (Heuristic, error) {
	switch heuristic := Heuristic(names.Canonical(name)); {
	case heuristic == "hamming":
		return Misplaced, nil
	case slices.Contains(Heuristics(), heuristic):
		return heuristic, nil
	}
	return "", refuse("heuristic", "there is no heuristic %.40q; choose %s", name, phrase.Choices(Heuristics()))
}

const (
	// MaxWeight is the largest weight.
	MaxWeight = 1000
	// IDA* takes detours up to its threshold, so a weight above this solves no more boards and
	// gives longer solutions. It is capped: the solution is still within the weight asked for.
	mostIDAStarWeight = 8
)

// Options says how to search. A zero field asks for the default: Auto, the
// strongest heuristic, and a weight of 1.
type Options struct {
	Algorithm Algorithm
	Heuristic Heuristic
	Weight    float64
	// MoveCosts and MaxSolutions ask for the Choices of a sliding problem.
	MoveCosts    bool
	MaxSolutions *int
	// Trace is how many expansions of a textbook search to record, and MaxDepth the most moves in a path of DFS.
	Trace    int
	MaxDepth *int
	Resources
}

// OptionError says why an option cannot be used.
type OptionError struct {
	// Option is its name in a request, such as "algorithm" or "distance".
	Option string
	Reason phrase.Text
}

func (e *OptionError) Error() string { return e.Reason.String() }

// Phrase is the reason, with the fields that it names.
func (e *OptionError) Phrase() phrase.Text { return e.Reason }

func refuse(option, format string, args ...any) error {
	return &OptionError{Option: option, Reason: phrase.Sprintf(format, args...)}
}

// capabilities is what one puzzle can be searched with.
type capabilities struct {
	// heuristics ends on the strongest.
	heuristics []Heuristic
	isSliding  bool
}

func (c capabilities) strongest() Heuristic { return c.heuristics[len(c.heuristics)-1] }

func (c capabilities) check(o Options) error {
	isNamed, algorithm := o.Heuristic != "", cmp.Or(o.Algorithm, Auto)
	switch {
	case !slices.Contains(Algorithms(), algorithm):
		return noSuchAlgorithm(string(algorithm))
	case (algorithm == Beam || algorithm == Construct) && !c.isSliding:
		return refuse("algorithm", "%s is only for sliding puzzles; %s is the best means for this one", algorithm, Auto)
	case isNamed && !slices.Contains(c.heuristics, o.Heuristic):
		return refuse("heuristic", "this puzzle has no heuristic %.40q; choose %s", o.Heuristic, phrase.Choices(c.heuristics))
	case isNamed && algorithm == Beam:
		return refuse("heuristic", "beam has an estimate of its own, and takes no heuristic")
	case isNamed && o.Heuristic != None && algorithm.isUninformed():
		return refuse("heuristic", "%s uses no heuristic; %s, %s and %s do", algorithm, AStar, IDAStar, BestFirst)
	case o.Weight != 0 && !(1 <= o.Weight && o.Weight <= MaxWeight):
		return refuse("weight", "%s must be from 1 to %d, not %g", phrase.Field("weight"), MaxWeight, o.Weight)
	case o.Weight > 1 && algorithm != AStar && algorithm != IDAStar:
		return refuse("weight", "%s takes no %s; %s and %s do", algorithm, phrase.Field("weight"), AStar, IDAStar)
	case o.Trace > 0 && (algorithm == Auto || algorithm == Beam || algorithm == Construct):
		return refuse("trace", "%s cannot be traced; name a textbook search: %s", algorithm,
			phrase.Choices([]Algorithm{AStar, IDAStar, BestFirst, BFS, DFS, UCS, IterativeDeepening}))
	case o.MaxDepth != nil && algorithm != DFS:
		return refuse("max_depth", "only %s takes %s, and the algorithm is %s", DFS, phrase.Field("max_depth"), algorithm)
	case o.MoveCosts && !c.isSliding:
		return refuse("include_move_costs", "move costs are only for sliding puzzles")
	case o.MaxSolutions != nil && !c.isSliding:
		return refuse("max_solutions", "solutions are counted only for sliding puzzles")
	case o.MaxSolutions != nil && (o.Weight > 1 || algorithm == BestFirst || algorithm == DFS || algorithm == Beam || algorithm == Construct):
		return refuse("max_solutions", "optimal solutions can be listed only after a proof; choose %s, with no %s",
			phrase.Choices([]Algorithm{Auto, AStar, IDAStar, BFS}), phrase.Field("weight"))
	}
	return nil
}

// method is one way to search, with no default left open.
type method struct {
	algorithm Algorithm
	heuristic Heuristic
	weight    float64
}

// method fills in the defaults of options that have passed check.
func (c capabilities) method(o Options) method {
	m := method{cmp.Or(o.Algorithm, Auto), cmp.Or(o.Heuristic, c.strongest()), max(o.Weight, 1)}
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
		m.heuristic = Manhattan // the base of its estimate, and its lower bound
	default:
	}
	return m
}
