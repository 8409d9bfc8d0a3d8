package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// UnitVersion names what a Unit means. It must change with anything that changes which
// optimal solution every search of a puzzle keeps (see idastar.Shortcuts): the order of
// the moves, or a goal's standard position. Tables, partitions and automata may change freely.
const UnitVersion = 1

// Unit is a subtree of one iteration of IDA*: the solutions that start with Prefix and
// have at most Threshold moves. If the units that cover an iteration all find
// nothing, no solution is that short, whichever processes have searched them.
type Unit struct {
	Threshold int
	// Reversed says that the search goes from the goal to the start. It is the same for all parts of
	// an iteration, and is chosen in the search of the unit that is the whole, which is given as forward.
	Reversed bool
	Prefix   []sliding.Move
}

// NextBound is what the iteration proves if it finds nothing, as all solutions have the same parity.
func (u Unit) NextBound() int { return u.Threshold + 2 }

func (u Unit) direction() idastar.Direction {
	if u.Reversed {
		return idastar.Backward
	}
	return idastar.Forward
}

// TableSizes has the bytes of a process's pattern databases, by the name of the class of goal that they serve.
type TableSizes map[string]int64

// TableSizes is for the UnitOptions of other processes.
func (s *Solver) TableSizes() TableSizes { return s.tables.Sizes() }

// ErrWeakTables declines a unit that another process would search many times as fast. Searched
// here it would keep the iteration waiting, and split here it would leave that process tiny parts.
var ErrWeakTables = errors.New("another replica has far larger tables for the unit")

// Part is one of the units that another was split into.
type Part struct {
	Unit
	// Nodes is an estimate of its size.
	Nodes float64
}

// UnitOptions says how to search a unit.
type UnitOptions struct {
	// Nodes is the size to aim for. A unit that looks much larger is split instead of searched.
	Nodes int64
	// Patience is how long to wait for a first worker, and SearchTime when to give up
	// the search and split. The Limits should leave time for that.
	Patience, SearchTime time.Duration
	// UpperBound is the length of a solution in hand, or NoCost.
	UpperBound int
	// Elsewhere has the largest tables of the other processes that could search the unit.
	Elsewhere TableSizes
	Resources
}

// UnitResult stands in for its unit: every optimal solution that the unit would keep is
// in one of the Parts, unless Moves is as short as the threshold.
type UnitResult struct {
	limit.Effort
	// Parts has the largest first, and is empty if the unit was searched to its end.
	Parts []Part
	// Moves, unless nil, solves the puzzle from its start. It may be 2 longer than the threshold.
	Moves []sliding.Move
}

const (
	// A unit is split at once if it looks this many times too large, and later if it turns out so.
	splitAbove, overrunAbove = 2, 8
	// mostParts bounds the work of one split. A part that is still too large is split in its turn.
	leastParts, mostParts = 8, 64
	// A sample grows until it has one node in so many of a unit's. A split takes some hundred samples.
	sampleFraction, leastSample, mostSample = 1024, 16, 1 << 16
	// A unit that was on a worker for less than this part of its time has been starved.
	starvedBelow = 16
	// Tables are weak beside those that are over this many times their size.
	weakAbove = 4
	// Smaller units are those of a job with a low node limit, of which a fit's samples would take too much.
	leastNodesToFit = 1_000_000
	// One node in so many of a unit's is followed 2 moves beyond the threshold.
	aheadFraction, leastAhead = 200, 16
)

// SearchUnit searches a unit of a solvable puzzle that has tables, or else splits it.
// With an error, which may be a limit.Reason or ErrWeakTables, the unit is still to be done.
func (s *Solver) SearchUnit(ctx context.Context, p sliding.Puzzle, u Unit, o UnitOptions) (result UnitResult, err error) {
	l := o.start(ctx)
	defer func() { result.Effort = l.Effort() }()
	class := u.direction().Class(p)
	charge := func(need tablecache.Need, work time.Duration) {
		s.tables.Charge(need.Class, work)
		s.tables.Demand(need, 0, limit.Forever)
	}
	// This waits for nothing, not even a worker, as the unit is out of the others' reach meanwhile.
	if elsewhere := o.Elsewhere[class.String()]; elsewhere > weakAbove*s.TableSizes()[class.String()] {
		if elsewhere/2 <= o.Ledger.TableShare() { // a build could end the worker's idleness, so that pays for one
			small, _ := s.tables.Acquire(l.Phase(limit.Limits{Timeout: -1}), class) // starts on the first tables, if there are none
			small.Release()
			charge(tablecache.Need{Class: class}, o.SearchTime)
		}
		return result, ErrWeakTables
	}
	if err := l.Phase(limit.Limits{Timeout: o.Patience}).Yield(); err != nil {
		return result, err
	}
	search := unitSearch{options: o, limiter: l, account: o.Ledger.Open(), unit: u}
	defer search.account.Close()
	lease, err := s.tables.Acquire(l, class)
	if err != nil {
		return result, err
	}
	defer lease.Release()
	defer func() {
		charge(tablecache.Need{Class: class}, l.WorkerTime())
		if lease.IsLarge() && !u.Reversed { // a choice of direction halves the work on average
			charge(tablecache.Need{Class: idastar.Backward.Class(p), IsSpare: true}, l.WorkerTime()/2)
		}
	}()
	set := lease.Set
	if len(u.Prefix) == 0 && !u.Reversed {
		if backward := s.tables.TryAcquire(idastar.Backward.Class(p)); backward != nil {
			defer backward.Release()
			ends := idastar.Ends{Trees: [2]*idastar.Tree{s.idastar.NewTree(p, set), s.idastar.NewTree(idastar.Backward.Orient(p), backward.Set)}}
			// Either direction is sound, so trials that run out of time have said enough.
			err := ends.Choose(l.Phase(limit.Limits{Timeout: o.SearchTime / 2}), search.account, u.Threshold, nil)
			if err != nil && !errors.Is(err, limit.Timeout) {
				return result, err
			}
			if search.unit.Reversed = ends.Easier == idastar.Backward; search.unit.Reversed {
				set = backward.Set
			}
		}
	}

	direction := search.unit.direction()
	search.puzzle = direction.Orient(p)
	shared := s.trees.join(s.idastar, search.puzzle, set, u.Threshold)
	defer s.trees.leave(shared)
	search.tree = shared.tree
	// This leaves the time for a search, which is usually a quarter of SearchTime.
	if err := shared.prepare(l.Phase(limit.Limits{Timeout: o.SearchTime * 3 / 4}), search.choosePartitions); err != nil {
		return result, err
	}
	if result.Parts, err = search.run(); err != nil || search.solution == nil {
		return result, err
	}
	if direction.Restore(search.solution); !p.SolvedBy(search.solution) {
		return result, errors.New("a unit gave a wrong solution")
	}
	return UnitResult{Moves: search.solution}, nil
}

// unitSearch is one unit under way. Its puzzle is oriented already.
type unitSearch struct {
	options  UnitOptions
	limiter  *limit.Limiter
	account  *memory.Account
	tree     *idastar.Tree
	puzzle   sliding.Puzzle
	unit     Unit
	solution []sliding.Move
}

// subtree is the nodes below a prefix, as far as a sample has shown them.
type subtree struct {
	prefix []sliding.Move
	// nodes is an estimate, or 0 if the sample was the whole subtree.
	nodes float64
	// sampled is the threshold of the last sample.
	sampled int
}

// choosePartitions readies the tree for all units of the iteration.
func (s *unitSearch) choosePartitions(l *limit.Limiter) error {
	// Each selection makes the next one's sample cheaper, and so deeper. One alone chooses worse.
	for threshold := s.puzzle.Manhattan(); threshold <= s.unit.Threshold; threshold += 2 {
		if err := s.tree.SelectPartitions(l, s.account, threshold, nil); err != nil {
			return err
		}
	}
	if s.options.Nodes < leastNodesToFit {
		return nil
	}
	return s.tree.Fit(l, s.account, s.unit.Threshold, s.options.UpperBound, nil)
}

func (s *unitSearch) run() ([]Part, error) {
	if s.puzzle.Start.Clone().Play(s.unit.Prefix) < len(s.unit.Prefix) {
		return nil, fmt.Errorf("the prefix %v leaves the board", s.unit.Prefix)
	}
	whole, err := s.estimate(s.unit.Prefix, s.puzzle.Manhattan())
	target := float64(s.options.Nodes)
	if len(s.unit.Prefix) == 0 { // even a short iteration should keep several workers busy to its end
		target = min(target, max(target, whole.nodes)/leastParts)
	}
	switch {
	case err != nil || whole.nodes == 0:
		return nil, err
	case whole.nodes > splitAbove*target:
		return s.split(whole, target)
	}

	var ahead int64
	if s.unit.Threshold+2 < s.options.UpperBound {
		ahead = max(int64(whole.nodes)/aheadFraction, leastAhead)
	}
	before := s.limiter.Effort()
	timeout := max(s.options.SearchTime-s.limiter.Clock(), s.options.SearchTime/4)
	phase := s.limiter.Phase(limit.Limits{Timeout: timeout, MaxNodes: overrunAbove * s.options.Nodes})
	isComplete, err := s.tree.IterateAhead(phase, s.account, s.iteration(s.unit.Prefix, s.unit.Threshold), ahead)
	after, stop := s.limiter.Effort(), limit.ReasonOf(err)
	switch {
	case isComplete && stop != "":
		return nil, nil //nolint:nilerr // a limit cut short only the look ahead
	// A unit that had next to no processor is not too large, and splitting it would only make many tiny ones.
	case stop == limit.MaxNodes || stop == limit.Timeout && after.Elapsed-before.Elapsed >= s.options.SearchTime/starvedBelow:
		return s.split(whole, min(whole.nodes/overrunAbove, float64(after.Expanded-before.Expanded)/splitAbove))
	default:
		return nil, err
	}
}

func (s *unitSearch) iteration(prefix []sliding.Move, threshold int) idastar.Iteration {
	return idastar.Iteration{
		Prefix: prefix, Threshold: threshold, Shortcuts: idastar.AllShortcuts(),
		Visit: func(moves []sliding.Move) { s.solution = append([]sliding.Move{}, moves...) },
	}
}

// estimate searches below a prefix to ever higher thresholds, from a low one, and
// extrapolates once a sample is large enough. A small subtree is searched whole on the way.
func (s *unitSearch) estimate(prefix []sliding.Move, from int) (subtree, error) {
	// A tree grows fastest while it is small, so a steeper rise would not last.
	const leastGrowth, mostGrowth = 1.5, 12.0
	enough, last := min(max(s.options.Nodes/sampleFraction, leastSample), mostSample), int64(0)
	for threshold := from; ; threshold += 2 {
		threshold = min(threshold, s.unit.Threshold)
		before := s.limiter.Effort().Expanded
		err := s.limiter.Yield() // a sample that is cut off at its root would never yield
		if err == nil {
			err = s.tree.Iterate(s.limiter, s.account, s.iteration(prefix, threshold))
		}
		if err != nil || s.solution != nil || threshold == s.unit.Threshold {
			return subtree{}, err
		}
		nodes := s.limiter.Effort().Expanded - before
		if nodes >= enough {
			growth := min(max(float64(nodes)/float64(max(last, 1)), leastGrowth), mostGrowth)
			return subtree{prefix, float64(nodes) * math.Pow(growth, float64(s.unit.Threshold-threshold)/2), threshold}, nil
		}
		last = nodes
	}
}

// split replaces the largest subtree with its children, at least once, until none is above the target.
func (s *unitSearch) split(whole subtree, target float64) ([]Part, error) {
	subtrees := []subtree{whole}
	for isFirst := true; len(subtrees) > 0 && len(subtrees) < mostParts && (isFirst || subtrees[0].nodes > target); isFirst = false {
		parent := subtrees[0]
		subtrees = subtrees[1:]
		for move := range sliding.MoveCount {
			prefix := append(slices.Clip(parent.prefix), move)
			if s.puzzle.Start.Clone().Play(prefix) < len(prefix) {
				continue
			}
			child, err := s.estimate(prefix, parent.sampled-2)
			if err != nil || s.solution != nil {
				return nil, err
			}
			if child.nodes > 0 {
				subtrees = append(subtrees, child)
			}
		}
		slices.SortStableFunc(subtrees, func(a, b subtree) int { return cmp.Compare(b.nodes, a.nodes) })
	}
	parts := make([]Part, len(subtrees))
	for i, part := range subtrees {
		parts[i] = Part{Unit{s.unit.Threshold, s.unit.Reversed, part.prefix}, part.nodes}
	}
	return parts, nil
}
