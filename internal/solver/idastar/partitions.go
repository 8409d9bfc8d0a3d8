package idastar

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// Which partitions suit a board differs from one board to the next, by a factor
// of several in nodes. A sample, which is an iteration to a low threshold, shows it
// at little cost.
const (
	// Smaller samples say too little, and larger ones say no more.
	leastSampleNodes, fairSampleNodes, ampleSampleNodes = 100, 600, 10_000
	// A selection costs some two hundred samples, and an iteration grows sixfold with
	// each 2 of its threshold, so samples stay this far below the real threshold. The
	// first selections save most, so they may cost more of their iteration.
	firstSampleGap, laterSampleGap = 6, 10
	// So many candidates go on from the first round.
	finalists = 16
)

// costOfNode is in units of one partition's look-ups. It favours many partitions,
// because they save more in the real iteration than in a sample.
func costOfNode(partitions int) int64 { return 8 + int64(partitions) }

// sample is the threshold at which partitions were last compared, and the size of that tree.
type sample struct {
	threshold int
	nodes     int64
}

// canGrowBelow reports that a larger sample would pay before an iteration to this threshold.
func (s sample) canGrowBelow(threshold int) bool {
	if s.nodes < fairSampleNodes {
		return s.threshold+firstSampleGap < threshold
	}
	return s.nodes < ampleSampleNodes && s.threshold+laterSampleGap < threshold
}

// SelectPartitions picks the partitions that should make iterations to a threshold
// cheapest. That changes how many nodes they expand, and not the solutions that they can visit.
func (t *Tree) SelectPartitions(l *limit.Limiter, account *memory.Account, threshold int, interrupt <-chan struct{}) (err error) {
	if len(t.set.Partitions) == len(t.set.FirstPartitions()) || t.IsFitted() {
		return nil
	}
	s := newSampler(l, account, interrupt)
	current, err := t.newIteration(l, account, s.spec, t.partitions)
	if err != nil {
		return err
	}
	t.sample.threshold = max(t.sample.threshold, current.h())
	last := t.sample
	defer func() {
		if err != nil { // so that the next call makes the selection
			t.sample = last
		}
	}()
	for t.sample.canGrowBelow(threshold) {
		s.spec.Threshold = t.sample.threshold + 2
		nodes, err := s.treeSize(t, t.partitions, math.MaxInt32)
		if err != nil {
			return err
		}
		t.sample = sample{s.spec.Threshold, nodes}
	}
	if t.sample == last || t.sample.nodes < leastSampleNodes {
		return nil
	}
	// One partition alone may need several times the nodes of a good selection.
	chosen, err := s.selectGreedily(t, 16*t.sample.nodes)
	if err == nil {
		t.partitions = chosen
	}
	return err
}

// sampler runs one iteration again and again, with different partitions or trees.
type sampler struct {
	limiter *limit.Limiter
	account *memory.Account
	spec    Iteration
}

func newSampler(l *limit.Limiter, account *memory.Account, interrupt <-chan struct{}) sampler {
	return sampler{l, account, Iteration{Shortcuts: AllShortcuts(), Visit: func([]sliding.Move) {}, Interrupt: interrupt}}
}

// selectGreedily adds the partition that saves most, for as long as one pays for its look-ups.
func (s sampler) selectGreedily(t *Tree, mostNodes int64) (chosen []*pdb.Partition, err error) {
	candidates, nodesWith := slices.Clone(t.set.Partitions), map[*pdb.Partition]int64{}
	for leastWork := int64(math.MaxInt64); len(chosen) < maxPartitions && len(candidates) > 0; {
		for _, candidate := range candidates {
			nodesWith[candidate], err = s.treeSize(t, append(chosen, candidate), mostNodes)
			if err != nil {
				return nil, err
			}
		}
		slices.SortStableFunc(candidates, func(a, b *pdb.Partition) int { return cmp.Compare(nodesWith[a], nodesWith[b]) })
		work := nodesWith[candidates[0]] * costOfNode(len(chosen)+1)
		if work > leastWork {
			break
		}
		chosen, leastWork = append(chosen, candidates[0]), work
		candidates = candidates[1:min(len(candidates), 1+finalists)]
	}
	return chosen, nil
}

// treeSize counts the nodes that the sample expands, up to a limit.
func (s sampler) treeSize(t *Tree, partitions []*pdb.Partition, most int64) (int64, error) {
	// A sample that is cut off at its root expands nothing, and so would never yield.
	if err := s.limiter.Yield(); err != nil {
		return 0, err
	}
	before := s.limiter.Expanded()
	it, err := t.newIteration(s.limiter.Phase(limit.Limits{MaxNodes: most}), s.account, s.spec, partitions)
	if err == nil {
		err = it.run()
	}
	if errors.Is(err, limit.MaxNodes) && s.limiter.NodesLeft() > 0 {
		err = nil // the limit was the sample's own
	}
	return s.limiter.Expanded() - before, err
}
