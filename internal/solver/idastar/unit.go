package idastar

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// Unit is the part of an iteration below a prefix, for a proof that is shared between processes.
type Unit struct {
	Prefix    []sliding.Move
	Threshold int
	// UpperBound is the length of a solution in hand, or very large.
	UpperBound int
	// Nodes is the size to aim for. A unit that looks much larger is split instead of searched.
	Nodes int64
	// SearchTime is when to give up the search and split, or 0 for never.
	SearchTime time.Duration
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
	// Smaller units are those of a job with a low node limit, of which a fit's samples would take too much.
	leastNodesToFit = 1_000_000
	// One node in so many of a unit's is followed 2 moves beyond the threshold.
	aheadFraction, leastAhead = 200, 16
)

// SearchUnit searches a unit of a solvable puzzle, or else splits it into parts, the largest first. A solution may
// be 2 longer than the threshold. With an error, the unit is still to be done. The set is for the goal's class.
func (e *Engine) SearchUnit(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, set *pdb.Set, u Unit) (parts []Subtree, solution []sliding.Move, err error) {
	shared := e.shared.join(e, p, set, u.Threshold)
	defer e.shared.leave(shared)
	s := unitSearch{limiter: l, account: account, tree: shared.tree, puzzle: p, unit: u}
	// This leaves the time for a search, which is usually a quarter of SearchTime.
	if err := shared.prepare(l.Phase(limit.Limits{Timeout: u.SearchTime * 3 / 4}), s.choosePartitions); err != nil {
		return nil, nil, err
	}
	parts, err = s.run()
	return parts, s.solution, err
}

// unitSearch is one unit under way.
type unitSearch struct {
	limiter  *limit.Limiter
	account  *memory.Account
	tree     *Tree
	puzzle   sliding.Puzzle
	unit     Unit
	solution []sliding.Move
}

// Subtree is the nodes below a prefix, as far as a sample has shown them.
type Subtree struct {
	Prefix []sliding.Move
	// Nodes is an estimate, or 0 if the sample was the whole subtree.
	Nodes float64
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
	if s.unit.Nodes < leastNodesToFit {
		return nil
	}
	return s.tree.Fit(l, s.account, s.unit.Threshold, s.unit.UpperBound, nil)
}

func (s *unitSearch) run() ([]Subtree, error) {
	if s.puzzle.Start.Clone().Play(s.unit.Prefix) < len(s.unit.Prefix) {
		return nil, fmt.Errorf("the prefix %v leaves the board", s.unit.Prefix)
	}
	whole, err := s.estimate(s.unit.Prefix, s.puzzle.Manhattan())
	target := float64(s.unit.Nodes)
	if len(s.unit.Prefix) == 0 { // even a short iteration should keep several workers busy to its end
		target = min(target, max(target, whole.Nodes)/leastParts)
	}
	switch {
	case err != nil || whole.Nodes == 0:
		return nil, err
	case whole.Nodes > splitAbove*target:
		return s.split(whole, target)
	}

	var ahead int64
	if s.unit.Threshold+2 < s.unit.UpperBound {
		ahead = max(int64(whole.Nodes)/aheadFraction, leastAhead)
	}
	before := s.limiter.Effort()
	timeout := max(s.unit.SearchTime-s.limiter.Clock(), s.unit.SearchTime/4)
	phase := s.limiter.Phase(limit.Limits{Timeout: timeout, MaxNodes: overrunAbove * s.unit.Nodes})
	isComplete, err := s.tree.IterateAhead(phase, s.account, s.iteration(s.unit.Prefix, s.unit.Threshold), ahead)
	after, stop := s.limiter.Effort(), limit.ReasonOf(err)
	switch {
	case isComplete && stop != "":
		return nil, nil //nolint:nilerr // a limit cut short only the look ahead
	// A unit that had next to no processor is not too large, and splitting it would only make many tiny ones.
	case stop == limit.MaxNodes || stop == limit.Timeout && after.Elapsed-before.Elapsed >= s.unit.SearchTime/starvedBelow:
		return s.split(whole, min(whole.Nodes/overrunAbove, float64(after.Expanded-before.Expanded)/splitAbove))
	default:
		return nil, err
	}
}

func (s *unitSearch) iteration(prefix []sliding.Move, threshold int) Iteration {
	return Iteration{
		Prefix: prefix, Threshold: threshold, Shortcuts: AllShortcuts(),
		Visit: func(moves []sliding.Move) { s.solution = append([]sliding.Move{}, moves...) },
	}
}

// estimate searches below a prefix to ever higher thresholds, from a low one, and
// extrapolates once a sample is large enough. A small subtree is searched whole on the way.
func (s *unitSearch) estimate(prefix []sliding.Move, from int) (Subtree, error) {
	// A tree grows fastest while it is small, so a steeper rise would not last.
	const leastGrowth, mostGrowth = 1.5, 12.0
	enough, last := min(max(s.unit.Nodes/sampleFraction, leastSample), mostSample), int64(0)
	for threshold := from; ; threshold += 2 {
		threshold = min(threshold, s.unit.Threshold)
		before := s.limiter.Expanded()
		err := s.limiter.Yield() // a sample that is cut off at its root would never yield
		if err == nil {
			err = s.tree.Iterate(s.limiter, s.account, s.iteration(prefix, threshold))
		}
		if err != nil || s.solution != nil || threshold == s.unit.Threshold {
			return Subtree{}, err
		}
		nodes := s.limiter.Expanded() - before
		if nodes >= enough {
			growth := min(max(float64(nodes)/float64(max(last, 1)), leastGrowth), mostGrowth)
			return Subtree{prefix, float64(nodes) * math.Pow(growth, float64(s.unit.Threshold-threshold)/2), threshold}, nil
		}
		last = nodes
	}
}

// split replaces the largest subtree with its children, at least once, until none is above the target.
func (s *unitSearch) split(whole Subtree, target float64) ([]Subtree, error) {
	subtrees := []Subtree{whole}
	for isFirst := true; len(subtrees) > 0 && len(subtrees) < mostParts && (isFirst || subtrees[0].Nodes > target); isFirst = false {
		parent := subtrees[0]
		subtrees = subtrees[1:]
		for move := range sliding.MoveCount {
			prefix := append(slices.Clip(parent.Prefix), move)
			if s.puzzle.Start.Clone().Play(prefix) < len(prefix) {
				continue
			}
			child, err := s.estimate(prefix, parent.sampled-2)
			if err != nil || s.solution != nil {
				return nil, err
			}
			if child.Nodes > 0 {
				subtrees = append(subtrees, child)
			}
		}
		slices.SortStableFunc(subtrees, func(a, b Subtree) int { return cmp.Compare(b.Nodes, a.Nodes) })
	}
	return subtrees, nil
}
