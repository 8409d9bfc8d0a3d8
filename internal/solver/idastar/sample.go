package idastar

import (
	"math/rand/v2"

	"slidesolver/internal/solver/pdb"
)

// treeSample is some nodes of an iteration, drawn evenly, and an estimate of how many it has.
type treeSample struct {
	nodes []pdb.SampleNode
	size  float64
}

// drawSample takes up to count nodes from an iteration of any size, in some 20 ms. It
// is Fringe Search up to the threshold, with each frontier thinned at random, so a node
// stands for as many as were dropped in its favour (Chen's stratified sampling, with f as the
// stratum). The nodes come from the last frontier, because most of a tree lies there.
func (it *iteration) drawSample(count int, random *rand.Rand) (s treeSample, err error) {
	// At this width, an estimate is usually within a tenth.
	const width = 8192
	threshold := it.Threshold
	if it.Threshold = it.h(); it.Threshold > threshold {
		return s, nil
	}
	e, err := it.openRoot()
	if err != nil {
		return s, err
	}
	defer it.tree.engine.releaseExpander(e)
	meter := it.limiter.Meter()
	defer meter.Close()
	for weight := 1.0; ; it.Threshold += 2 {
		if err := it.checkInterrupt(); err != nil {
			return s, err
		}
		for len(e.open) > 0 {
			s.size += weight * float64(min(len(e.open), traversalBatch))
			if _, err := e.expand(meter, traversalBatch, it.Threshold); err != nil {
				return s, err
			}
		}
		if it.Threshold+2 > threshold {
			break
		}
		weight *= e.thinFrontier(width, random)
		e.reopen(it.Threshold + 2)
	}
	e.thinFrontier(count, random)
	for _, f := range e.frontier.nodes {
		n := e.at(f.slot)
		n.tiles[n.blank] = uint8(it.tree.frame.Home)
		s.nodes = append(s.nodes, pdb.SampleNode{Board: n.tiles, Blank: int(n.blank), MovesLeft: threshold - int(n.g)})
	}
	return s, nil
}

// thinFrontier keeps so many nodes at most, in a random order, and returns how many there were for each.
func (e *expander) thinFrontier(most int, random *rand.Rand) float64 {
	nodes := e.frontier.nodes
	kept := min(most, len(nodes))
	for i := range kept {
		j := i + random.IntN(len(nodes)-i)
		nodes[i], nodes[j] = nodes[j], nodes[i]
	}
	for _, n := range nodes[kept:] {
		e.free = append(e.free, n.slot)
	}
	e.frontier.nodes = nodes[:kept]
	return float64(len(nodes)) / float64(max(kept, 1))
}

// estimatedSize is treeSize for a tree of any size, which needs no limit.
func (s sampler) estimatedSize(t *Tree, partitions []*pdb.Partition, _ int64) (int64, error) {
	drawn, err := s.draw(t, partitions, 0, rand.New(rand.NewPCG(1, 1)))
	return int64(min(drawn.size, 1<<48)), err
}

func (s sampler) draw(t *Tree, partitions []*pdb.Partition, count int, random *rand.Rand) (treeSample, error) {
	it, err := t.newIteration(s.limiter, s.account, s.spec, partitions)
	if err != nil {
		return treeSample{}, err
	}
	return it.drawSample(count, random)
}
