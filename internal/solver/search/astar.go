package search

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// AStar always expands the state with the least f = g + h, where g is the cost
// of the best known path to it and h the heuristic. Among equals it takes the
// least h, and then the oldest.
//
// Its solution is optimal, or with a weight costs at most weight x optimal. It
// expands a state again when it finds a cheaper path to it, so the heuristic
// need not be consistent.
func AStar[Move comparable](l *limit.Limiter, account *memory.Account, p Problem[Move], s Settings) (Result[Move], error) {
	r := newRun(l, account, p, s)
	defer r.close()
	reached, open := newGraph(r), newQueue(&r.storage)

	h := r.heuristic()
	r.raiseLowerBound(h)
	start, ok := reached.visit()
	if !ok || !open.push(start.id, r.priority(0, h), h) {
		return r.unsolved()
	}
	start.cost = 0
	r.begin(reached.openIn(open))

	for r.yield() {
		if open.isEmpty() {
			return r.unsolved()
		}
		id, f := open.pop()
		current := reached.node(id)
		if current.closed {
			continue // an entry left over from before a cheaper path was found
		}
		r.take(current)
		r.proveFrom(f)
		reached.goTo(current)
		if p.IsGoal() {
			return reached.pathTo(current)
		}
		if !r.yieldToExpand() {
			break
		}

		for move, cost := range r.successors(current) {
			next, ok := reached.visit()
			if !ok {
				return r.unsolved()
			}
			g := int(current.cost) + cost
			if g >= int(next.cost) {
				continue
			}
			r.open(next, current, move, cost, g)
			if h := r.heuristic(); !open.push(next.id, r.priority(g, h), h) {
				return r.unsolved()
			}
		}
	}
	return r.unsolved()
}
