package idastar

import (
	"math"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// Direction is the way that a search goes. Every move can be undone, so a puzzle
// is as long in both, and a bound from one holds for the other. Their trees differ,
// on a 5x5 often tenfold, because each has its own goal for the tables to measure to.
type Direction uint8

// The directions.
const (
	// Forward is from the start to the goal.
	Forward Direction = iota
	// Backward is from the goal to the start. It needs tables for the class of the start's blank.
	Backward
)

func (d Direction) opposite() Direction { return 1 - d }

// Orient is the puzzle that a search in this direction solves.
func (d Direction) Orient(p sliding.Puzzle) sliding.Puzzle {
	if d == Backward {
		p.Start, p.Goal = p.Goal, p.Start
	}
	return p
}

// Class is that of the tables which a search in this direction reads.
func (d Direction) Class(p sliding.Puzzle) pdb.Class { return pdb.FrameOf(d.Orient(p).Goal).Class }

// Restore turns a solution of the oriented puzzle into one of the puzzle itself, in place.
func (d Direction) Restore(moves []sliding.Move) {
	if d == Backward {
		slices.Reverse(moves)
		for i, move := range moves {
			moves[i] = move.Reverse()
		}
	}
}

// The ratio of the two trees changes slowly with the threshold, so a trial, which
// is an iteration to a lower one, predicts it.
const (
	// A trial this far below the real threshold costs about a hundredth of the iteration.
	trialGap = 6
	// Trials of this size say enough about any threshold.
	ampleTrialNodes = 5_000_000
	// A selection of partitions seldom makes up for a tree that is this many times the other.
	hopelessRatio = 3
)

// Ends is a puzzle's tree in each direction, and what trials have shown of them.
// All subtrees of one iteration must come from the same tree, but the next
// iteration may take the other.
type Ends struct {
	// Trees is indexed by direction, and each is that of the oriented puzzle. The
	// backward one may be nil, and may be set or replaced between calls.
	Trees [2]*Tree
	// Easier is the direction that Choose chose last.
	Easier Direction
	trial  sample
}

// Choose sets Easier to the direction in which an iteration to a threshold should
// cost less, and selects the partitions of that tree. No solution may be shorter
// than the threshold. A later call, for a higher one, goes on from what this one has learnt.
func (e *Ends) Choose(l *limit.Limiter, account *memory.Account, threshold int, interrupt <-chan struct{}) error {
	if e.Trees[Backward] == nil {
		e.Easier = Forward
		return e.Trees[Forward].SelectPartitions(l, account, threshold, interrupt)
	}
	s := newSampler(l, account, interrupt)
	if e.trial.threshold == 0 {
		it, err := e.Trees[Forward].newIteration(l, account, s.spec, e.Trees[Forward].partitions)
		if err != nil {
			return err
		}
		e.trial.threshold = it.h() - 2
	}
	for e.trial.nodes < ampleTrialNodes && e.trial.threshold+trialGap < threshold {
		s.spec.Threshold = e.trial.threshold + 2
		if err := e.runTrial(s); err != nil {
			return err
		}
	}
	return e.Trees[e.Easier].SelectPartitions(l, account, threshold, interrupt)
}

// runTrial compares the trees at the sampler's threshold. If that is close, it gives
// both the partitions that suit them, and compares again.
func (e *Ends) runTrial(s sampler) error {
	isClose, err := e.compare(s)
	if err != nil || !isClose {
		return err
	}
	hasChanged := false
	for _, tree := range e.Trees {
		before := tree.partitions
		if err := tree.SelectPartitions(s.limiter, s.account, s.spec.Threshold+trialGap, s.spec.Interrupt); err != nil {
			return err
		}
		hasChanged = hasChanged || !slices.Equal(before, tree.partitions)
	}
	if hasChanged {
		_, err = e.compare(s)
	}
	return err
}

func (e *Ends) compare(s sampler) (isClose bool, err error) {
	favourite, other := e.Trees[e.Easier], e.Trees[e.Easier.opposite()]
	nodes, err := s.treeSize(favourite, favourite.partitions, math.MaxInt64)
	if err != nil {
		return false, err
	}
	work, otherCost := nodes*costOfNode(len(favourite.partitions)), costOfNode(len(other.partitions))
	otherNodes, err := s.treeSize(other, other.partitions, hopelessRatio*work/otherCost+1)
	if err != nil {
		return false, err
	}
	otherWork := otherNodes * otherCost
	if otherWork < work {
		e.Easier, nodes = e.Easier.opposite(), otherNodes
	}
	e.trial = sample{s.spec.Threshold, nodes}
	return max(work, otherWork) < hopelessRatio*min(work, otherWork), nil
}
