package idastar

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// Before a long iteration, a tree selects its partitions anew, one at a time: each is
// the one that prunes most of what those before it leave, and may be built for the
// purpose. On a hard 5x5 that leaves two to six times fewer nodes. Every decision
// weighs estimated times and never reads the clock, so a search stays repeatable.
const (
	// The quickest selection takes as long as some four fits, and saves about a third of an iteration.
	leastIteration = 15 * pdb.FitTime
	// A partition is judged on other nodes than it was fitted to, where it would look better than it is.
	judgedNodes = 2 * pdb.SampleSize
)

// fitting is what a tree keeps from one call of Fit to the next.
type fitting struct {
	fitter *pdb.Fitter
	// tables holds what the fitter builds.
	tables *memory.Account
	random *rand.Rand
	// threshold is the highest that Fit was called for, and chosen the selection that is under way for it, or nil.
	threshold int
	chosen    []*pdb.Partition
	// unfitted is the time that the iteration would take without that selection.
	unfitted float64
}

// Fit gives the tree partitions that were made for it, as far as those save more time than they take. It is for
// an iteration of a proof whose upper bound is known, or very large. A call that was stopped may be repeated,
// and goes on from where it was. The tables count against the account's request until Close.
func (t *Tree) Fit(l *limit.Limiter, account *memory.Account, threshold, upperBound int, interrupt <-chan struct{}) (err error) {
	if t.fitting == nil {
		tables := account.Open()
		t.fitting = &fitting{fitter: pdb.NewFitter(t.set, tables), tables: tables, random: rand.New(rand.NewPCG(1, 2))}
	}
	s := selection{fitting: t.fitting, sampler: newSampler(l, account, interrupt), tree: t}
	s.uses = 0.75 // it may find a solution, and end early
	if s.spec.Threshold = threshold; threshold+2 < upperBound {
		s.uses = 1.5 // about every second time a larger iteration follows, which would need the tables anyway
	}
	if threshold > s.threshold {
		err = s.begin()
	}
	for err == nil && s.chosen != nil {
		err = s.addPartition()
	}
	if errors.Is(err, memory.ErrExhausted) {
		s.threshold, s.chosen, err = threshold, nil, nil
	}
	if s.chosen == nil {
		s.fitter.KeepOnly(t.partitions)
	}
	return err
}

// Close frees the tables that were fitted to the tree, which is then of no more use. It does nothing to nil.
func (t *Tree) Close() {
	if t != nil && t.fitting != nil {
		t.fitting.tables.CloseSoon()
	}
}

// IsFitted reports that the tree holds tables of its own.
func (t *Tree) IsFitted() bool { return t.fitting != nil && t.fitting.fitter.Bytes() > 0 }

// selection is one call of Fit.
type selection struct {
	*fitting
	sampler
	tree *Tree
	// uses is how many such iterations a new table can be expected to serve.
	uses float64
}

// spareBytes is what new tables may take.
func (s selection) spareBytes() int64 { return s.account.FittedShare(s.fitter.Bytes()) - pdb.FitBytes }

// begin starts a selection with the tree's best partition, if there is work and memory enough.
func (s selection) begin() error {
	partitions := s.tree.partitions
	if s.chosen = nil; s.spareBytes() > 0 {
		drawn, err := s.draw(s.tree, partitions, 0, s.random)
		if err != nil {
			return err
		}
		s.unfitted = min(drawn.size, float64(s.limiter.NodesLeft())) * s.tree.engine.nodeTime(len(partitions))
		if s.unfitted > float64(leastIteration) {
			s.chosen = partitions[:1:1]
		}
	}
	s.threshold = s.spec.Threshold
	return nil
}

// addPartition adds the best of those that the tree has, or a new one that is better by enough to pay
// for its tables. If none would pay for its look-ups, the selection is complete.
func (s selection) addPartition() error {
	drawn, err := s.draw(s.tree, s.chosen, pdb.SampleSize+judgedNodes, s.random)
	if err != nil {
		return err
	}
	if len(drawn.nodes) < pdb.SampleSize+judgedNodes { // next to nothing is left
		s.tree.partitions, s.chosen = s.chosen, nil
		return nil
	}
	nodeTime := s.tree.engine.nodeTime(len(s.chosen) + 1)
	// To pay for its look-ups, a partition must leave less than this share of the nodes.
	best := bestPartition{sample: drawn.nodes[pdb.SampleSize:], survival: s.tree.engine.nodeTime(len(s.chosen)) / nodeTime}
	for _, p := range s.tree.partitions {
		if slices.Contains(s.chosen, p) {
			continue
		}
		if err := best.consider(s.limiter, p); err != nil {
			return err
		}
	}
	// A better partition saves a share of the time as it will be in the end, and later ones will about halve that.
	work := s.uses * min(drawn.size*best.survival*nodeTime, s.unfitted) / 2
	budget := pdb.Budget{Search: time.Duration(min(work, float64(limit.Forever))), Rival: best.survival, Bytes: s.spareBytes()}
	fitted, err := s.fitter.Fit(s.limiter, drawn.nodes[:pdb.SampleSize], budget, s.random)
	if fitted != nil {
		err = best.consider(s.limiter, fitted)
	}
	if err != nil {
		return err
	}
	if best.partition != nil {
		s.chosen = append(s.chosen, best.partition)
	}
	if best.partition == nil || len(s.chosen) == maxPartitions {
		s.tree.partitions, s.chosen = s.chosen, nil
	}
	return nil
}

// bestPartition finds the partition that leaves least of a sample.
type bestPartition struct {
	sample    []pdb.SampleNode
	partition *pdb.Partition
	survival  float64
}

func (c *bestPartition) consider(l *limit.Limiter, p *pdb.Partition) error {
	survival, err := p.Survival(l, c.sample)
	if err == nil && survival < c.survival {
		c.partition, c.survival = p, survival
	}
	return err
}
