package search

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// DFS always goes on from the state that it reached last, by the first move to
// a state that it has not expanded. It finds a solution if there is one and
// memory lasts, but may wander through most of the space on the way.
//
// With Settings.MaxDepth it does not go on from states that deep. It then returns
// to any state that it reaches in fewer moves, or it could miss a solution within the limit.
func DFS[Move comparable](l *limit.Limiter, account *memory.Account, p Problem[Move], s Settings) (Result[Move], error) {
	r := newRun(l, account, p, s)
	defer r.close()
	if p.IsGoal() {
		return r.solved(nil)
	}
	d := depthFirst[Move]{r, newGraph(r), newSlab[nodeID](&r.storage)}
	start, ok := d.reached.visit()
	if !ok || !d.stack.push(start.id) {
		return r.unsolved()
	}
	start.cost = 0 // here a node's cost is its depth
	r.begin(d.openNodes)

	for r.yield() && d.stack.len > 0 {
		current := d.reached.node(d.stack.pop())
		if current.closed {
			continue // it was pushed again, and expanded, from deeper down
		}
		if d.isAtLimit(current) {
			current.closed = true
			r.frontier--
			continue
		}
		r.take(current)
		if !r.yieldToExpand() {
			break
		}
		if goal := d.expand(current); goal != nil {
			r.take(goal)
			return d.reached.pathTo(goal)
		}
	}
	for id := nodeID(0); r.err == nil && s.MaxDepth != nil && int(id) < d.reached.size(); id++ {
		if d.isAtLimit(d.reached.node(id)) {
			r.raiseLowerBound(*s.MaxDepth + 1)
			r.err = limit.MaxDepth
		}
	}
	return r.unsolved()
}

type depthFirst[Move comparable] struct {
	*run[Move]
	reached *graph[Move]
	stack   slab[nodeID]
}

func (d *depthFirst[Move]) isAtLimit(n *node[Move]) bool {
	return d.settings.MaxDepth != nil && int(n.cost) == *d.settings.MaxDepth
}

// expand stacks a node's successors, and returns the first that is a goal, if any is.
func (d *depthFirst[Move]) expand(current *node[Move]) (goal *node[Move]) {
	defer d.stack.reverseFrom(d.stack.len) // the first move comes off first
	d.reached.goTo(current)
	depth, isLimited := int(current.cost)+1, d.settings.MaxDepth != nil
	for move, cost := range d.successors(current) {
		next, ok := d.reached.visit()
		if !ok {
			return nil
		}
		if isLimited && depth >= int(next.cost) || !isLimited && next.closed {
			continue
		}
		d.open(next, current, move, cost, depth)
		if d.IsGoal() {
			return next
		}
		d.stack.push(next.id)
	}
	return nil
}

// openNodes yields the nodes that wait to be expanded, from the top of the stack.
func (d *depthFirst[Move]) openNodes(yield func(nodeID) bool) {
	for i := d.stack.len - 1; i >= 0; i-- {
		if n := d.reached.node(*d.stack.at(i)); !n.closed && !d.isAtLimit(n) && !yield(n.id) {
			return
		}
	}
}
