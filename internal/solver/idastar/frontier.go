package idastar

import "slices"

// frontier is the nodes that had a child beyond the threshold, each allowing only
// the moves to such children. The next iteration can start from them and not from
// the root, which is Fringe Search (Björnsson et al., 2005). It starts from the
// deepest, which look nearest to the goal, as A* would. That halves the work on
// the boards whose frontier fits in frontierBytes.
type frontier struct {
	nodes []frontierNode
	// places is scratch for sorting.
	places []int32
}

// frontierNode has its g at hand for sorting.
type frontierNode struct {
	slot slot
	g    uint32
}

// frontierBytes is the most that is kept. Larger frontiers fall out of the processor's caches.
const frontierBytes = 4 << 20

// fringeSearch runs iterations on one thread, each from the frontier of the last,
// until the proof is done or the frontier overflows.
func (p *Proof) fringeSearch(it *iteration) error {
	e, err := it.openRoot()
	if err != nil {
		return err
	}
	defer it.tree.engine.releaseExpander(e)
	meter := it.limiter.Meter()
	defer meter.Close()

	mostWords, firstThreshold := int(min(frontierBytes, it.account.SpeedShare()/2)/8), it.Threshold
	for ; ; e.reopen(it.Threshold) {
		p.onIteration.Begin(meter, it.Threshold)
		if err := it.checkInterrupt(); err != nil {
			return err
		}
		for len(e.open) > 0 {
			if e.used > mostWords {
				e.keepsFrontier, p.frontierOverflowed = false, true
				// An iteration from a frontier is short enough to finish. One from the root may be of any size.
				if it.Threshold == firstThreshold {
					return nil
				}
			}
			solutions, err := e.expand(meter, e.fringeBatch(it.Threshold), it.Threshold)
			if err != nil {
				return err
			}
			if len(solutions) > 0 {
				return it.report(solutions[0])
			}
		}
		p.raiseThreshold(it)
		if p.isDone() || p.frontierOverflowed {
			return nil
		}
	}
}

// openRoot returns an expander that keeps its frontier, with the root on its stack. The caller must release it.
func (it *iteration) openRoot() (*expander, error) {
	root, err := it.rootWords()
	if err != nil {
		return nil, err
	}
	e, err := it.tree.engine.takeExpander(it.account, it.searchTables)
	if err != nil {
		return nil, err
	}
	if err := e.push(root); err != nil {
		it.tree.engine.releaseExpander(e)
		return nil, err
	}
	e.keepsFrontier = true
	return e, nil
}

// fringeBatch is how many of the open nodes to expand next. A node with few moves left
// to the threshold has a small h and probably leads to the goal, which would waste the rest of its batch.
func (e *expander) fringeBatch(threshold int) int {
	const nearGoalMoves = 24
	if top := e.at(e.open[len(e.open)-1]); threshold-int(top.g) < nearGoalMoves {
		return nearGoalBatch
	}
	return usualFringeBatch
}

// retain sorts nodes that were just expanded into the free slots and the frontier,
// where they get the slack of the next threshold.
func (e *expander) retain(parents []slot) {
	// Each is written to both lists and counted in one, because a branch could not be predicted.
	inFrontier, inFree := len(e.frontier.nodes), len(e.free)
	nodes, free := longer(e.frontier.nodes, len(parents)), longer(e.free, len(parents))
	s, step := e.stack, e.slackStep // copies, which the loop need not read again after each write
	for _, i := range parents {
		n := s.at(i)
		nodes[inFrontier], free[inFree] = frontierNode{i, uint32(n.g)}, i
		n.slack += step
		stays := int(-n.route.Allowed() >> 31) // 1 if any move is left
		inFrontier, inFree = inFrontier+stays, inFree+1-stays
	}
	e.frontier.nodes, e.free = nodes[:inFrontier], free[:inFree]
}

// reopen moves the frontier to the empty stack, by a counting sort that puts the deepest nodes on top.
func (e *expander) reopen(threshold int) {
	nodes, places := e.frontier.nodes, longer(e.frontier.places[:0], threshold+1)
	clear(places)
	for _, n := range nodes {
		places[n.g+1]++
	}
	for g := range threshold {
		places[g+1] += places[g]
	}
	e.open = longer(e.open, len(nodes))
	for _, n := range nodes {
		e.open[places[n.g]] = n.slot
		places[n.g]++
	}
	e.frontier = frontier{nodes[:0], places}
}

// longer adds so many places to a slice, with any content.
func longer[T any](s []T, by int) []T { return slices.Grow(s, by)[:len(s)+by] }
