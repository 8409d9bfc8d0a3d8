package idastar

import (
	"errors"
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
		sliding.Undo(moves)
	}
}

// The ratio of the two trees changes slowly with the threshold, so a trial, which
// is an iteration to a lower one, predicts it.
const (
	// A trial this far below the real threshold costs about a hundredth of the iteration.
	trialGap = 6
	// From this size on, the next trial estimates the trees at the real threshold (sample.go), for about the same cost.
	estimatedTrialNodes = 200_000
	// Trials of this size say enough about any threshold. Few smaller trees get fitted tables, so those are built for one end only.
	ampleTrialNodes = 100_000_000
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
		served := e.trial.threshold + 2 + trialGap
		size := sampler.treeSize
		if s.spec.Threshold = served - trialGap; e.trial.nodes >= estimatedTrialNodes {
			size, s.spec.Threshold = sampler.estimatedSize, served
		}
		if err := e.runTrial(s, size, served); errors.Is(err, memory.ErrExhausted) {
			break // either end will do, and the iteration takes less memory than an estimate
		} else if err != nil {
			return err
		}
	}
	return e.Trees[e.Easier].SelectPartitions(l, account, threshold, interrupt)
}

// treeSizer gives the nodes of an iteration, and may stop at a number that is known to be too many.
type treeSizer func(s sampler, t *Tree, partitions []*pdb.Partition, most int64) (int64, error)

// runTrial compares the trees at the sampler's threshold. If that is close, it gives both
// the partitions that suit them at the threshold that the trial serves, and compares again.
func (e *Ends) runTrial(s sampler, size treeSizer, served int) error {
	isClose, err := e.compare(s, size)
	if err != nil || !isClose {
		return err
	}
	hasChanged := false
	for _, tree := range e.Trees {
		before := tree.partitions
		if err := tree.SelectPartitions(s.limiter, s.account, served, s.spec.Interrupt); err != nil {
			return err
		}
		hasChanged = hasChanged || !slices.Equal(before, tree.partitions)
	}
	if hasChanged {
		_, err = e.compare(s, size)
	}
	return err
}

func (e *Ends) compare(s sampler, size treeSizer) (isClose bool, err error) {
	favourite, other := e.Trees[e.Easier], e.Trees[e.Easier.opposite()]
	nodes, err := size(s, favourite, favourite.partitions, math.MaxInt64)
	if err != nil {
		return false, err
	}
	work, otherCost := nodes*costOfNode(len(favourite.partitions)), costOfNode(len(other.partitions))
	otherNodes, err := size(s, other, other.partitions, hopelessRatio*work/otherCost+1)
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
