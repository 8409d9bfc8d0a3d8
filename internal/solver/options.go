package solver

import (
	"slices"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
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

	// Answers may name these too, though requests cannot.
	NarrowAStar Algorithm = "narrow_astar"
	Given       Algorithm = "given"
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

	// Learned is the beam's, which is no lower bound. Requests cannot name it.
	Learned Heuristic = "learned"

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
	// Weight accepts a solution that costs up to so many times the optimal one.
	Weight float64
	// KnownSolution, unless nil, solves a sliding problem. The result may share its memory, and never costs more.
	KnownSolution []sliding.Move
	// MoveCosts and MaxSolutions ask for the Choices of a sliding problem.
	MoveCosts    bool
	MaxSolutions *int
	// Trace is how many expansions of a textbook search to record, and MaxDepth the most moves in a path of DFS.
	Trace    int
	MaxDepth *int
	// MoveOrder is for a textbook search of a sliding problem.
	MoveOrder sliding.Order
	// Phases asks for the list of what ran.
	Phases bool
	Resources

	// wantsOnlyProof is for the searches behind a count or a review, which have no use for an unproven solution.
	wantsOnlyProof bool
}

func (o Options) hasMoveOrder() bool { return o.MoveOrder != sliding.Order{} }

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

// method is one way to search, with no default left open.
type method struct {
	algorithm Algorithm
	heuristic Heuristic
	weight    float64
}
