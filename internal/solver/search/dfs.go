package search

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// DFS always goes on from the state that it reached last, by the first move to
// a state that it has not expanded. It finds a solution if there is one and
// memory lasts, but may wander through most of the space on the way.
func DFS[Move comparable](l *limit.Limiter, account *memory.Account, p Problem[Move], s Settings) (Result[Move], error) {
	r := newRun(l, account, p, s)
	defer r.meter.Close()
	if p.IsGoal() {
		return r.solved(nil)
	}
	reached, stack := newGraph(r), newSlab[nodeID](&r.storage)
	start, ok := reached.visit()
	if !ok || !stack.push(start.id) {
		return r.unsolved()
	}
	start.cost = 0

	for r.yield() {
		if stack.len == 0 {
			return r.unsolved()
		}
		current := reached.node(stack.pop())
		if current.closed {
			continue // it was pushed again, and expanded, from deeper down
		}
		if !r.yieldToExpand() {
			break
		}
		current.closed = true
		reached.goTo(current)

		siblings := stack.len
		for move, cost := range r.successors(current) {
			next, ok := reached.visit()
			if !ok {
				return r.unsolved()
			}
			if next.closed {
				continue
			}
			next.reach(current, move, int(current.cost)+cost)
			if p.IsGoal() {
				return reached.pathTo(next)
			}
			if !stack.push(next.id) {
				return r.unsolved()
			}
		}
		stack.reverseFrom(siblings) // the first move comes off first
	}
	return r.unsolved()
}
