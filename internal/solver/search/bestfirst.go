package search

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// BestFirst always expands the state that the heuristic puts nearest to a goal,
// whatever it cost to get there. Among equals it takes the oldest. It finds a
// solution if there is one, often soon, but seldom the cheapest.
func BestFirst[Move comparable](l *limit.Limiter, account *memory.Account, p Problem[Move], s Settings) (Result[Move], error) {
	r := newRun(l, account, p, s)
	defer r.close()
	if p.IsGoal() {
		return r.solved(nil)
	}
	reached, open := newGraph(r), newQueue(&r.storage)

	h := r.heuristic()
	r.raiseLowerBound(h)
	start, ok := reached.visit()
	if !ok || !open.push(start.id, h, 0) {
		return r.unsolved()
	}
	start.cost = 0
	r.begin(reached.openIn(open))

	for r.err == nil {
		if open.isEmpty() {
			return r.unsolved()
		}
		id, _ := open.pop()
		current := reached.node(id)
		r.take(current)
		reached.goTo(current)
		if !r.yieldToExpand() {
			break
		}

		for move, cost := range r.successors(current) {
			next, ok := reached.visit()
			if !ok {
				return r.unsolved()
			}
			if !next.isNew() {
				continue
			}
			r.open(next, current, move, cost, int(current.cost)+cost)
			if p.IsGoal() {
				r.take(next)
				return reached.pathTo(next)
			}
			if !open.push(next.id, r.heuristic(), 0) {
				return r.unsolved()
			}
		}
	}
	return r.unsolved()
}
