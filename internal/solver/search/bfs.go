package search

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// BFS expands states in the order that it reached them, so its solution has the
// fewest moves. It ignores what the moves cost. The bound that it proves is the
// number of moves, which shows its solution optimal only if each of them costs 1.
func BFS[Move comparable](l *limit.Limiter, account *memory.Account, p Problem[Move], s Settings) (Result[Move], error) {
	r := newRun(l, account, p, s)
	defer r.close()
	if p.IsGoal() {
		return r.solved(nil)
	}
	reached := newGraph(r)
	start, ok := reached.visit()
	if !ok {
		return r.unsolved()
	}
	start.cost = 0

	// Nodes are numbered as they are reached, so the graph is its own queue.
	r.begin(func(yield func(nodeID) bool) {
		for id := nodeID(reached.size() - r.frontier); int(id) < reached.size() && yield(id); {
			id++
		}
	})
	for id := start.id; r.err == nil; id++ {
		if int(id) == reached.size() {
			return r.unsolved()
		}
		current := reached.node(id)
		r.take(current)
		depth := int(current.cost) + 1
		r.raiseLowerBound(depth) // every shallower state has been tested
		if !r.yieldToExpand() {
			break
		}
		reached.goTo(current)

		for move, cost := range r.successors(current) {
			next, ok := reached.visit()
			if !ok {
				return r.unsolved()
			}
			if !next.isNew() {
				continue
			}
			r.open(next, current, move, cost, depth)
			if p.IsGoal() {
				return reached.pathTo(next)
			}
		}
	}
	return r.unsolved()
}
