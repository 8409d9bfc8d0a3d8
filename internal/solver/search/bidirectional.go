package search

import (
	"iter"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// Bidirectional searches breadth first from the start and from all goal states,
// a whole layer at a time, on the side whose layer is smaller. Every move must cost
// 1, and its solution is then optimal. It needs no heuristic and goes half as deep as
// BFS, which suits goals that leave most tiles free: their estimates are weak.
func Bidirectional[Move comparable](
	l *limit.Limiter, account *memory.Account, p Problem[Move], goals iter.Seq[[]byte], s Settings,
) (Result[Move], error) {
	r := newRun(l, account, p, s)
	defer r.close()
	if p.IsGoal() {
		return r.solved(nil)
	}
	reached := newGraph(r)
	forward, backward := &side{nodes: newSlab[nodeID](&r.storage)}, &side{nodes: newSlab[nodeID](&r.storage), isBackward: true}
	addRoot := func(to *side) bool {
		root, ok := reached.visit()
		if ok {
			root.cost, root.isBackward = 0, to.isBackward
		}
		return ok && to.nodes.push(root.id) && r.yield()
	}
	if !addRoot(forward) {
		return r.unsolved()
	}
	for goal := range goals {
		p.SetState(goal)
		if !addRoot(backward) {
			return r.unsolved()
		}
	}

	// The sides have not met, so a solution is longer than their depths together.
	for cost := 1; r.err == nil && min(forward.width(), backward.width()) > 0; cost++ {
		r.raiseLowerBound(cost)
		narrower := forward
		if backward.width() < forward.width() {
			narrower = backward
		}
		if moves, met := expandLayer(r, reached, narrower); met {
			return r.solved(moves)
		}
	}
	return r.unsolved()
}

// side is the nodes that one half of the search has reached, in order. The last layer starts at next.
type side struct {
	nodes      slab[nodeID]
	next       int
	isBackward bool
}

func (s *side) width() int { return s.nodes.len - s.next }

// expandLayer makes a side's next layer, unless it meets the other side first.
func expandLayer[Move comparable](r *run[Move], reached *graph[Move], s *side) (solution []Move, met bool) {
	for end := s.nodes.len; s.next < end && r.err == nil && r.yieldToExpand(); s.next++ {
		current := reached.node(*s.nodes.at(s.next))
		reached.goTo(current)
		for move := range r.successors(current) {
			next, ok := reached.visit()
			switch {
			case !ok:
				return nil, false
			case next.isNew():
				next.reach(current, move, int(current.cost)+1)
				next.isBackward = s.isBackward
				s.nodes.push(next.id)
			case next.isBackward && !s.isBackward:
				return join(reached, current, move, next)
			case !next.isBackward && s.isBackward:
				return join(reached, next, r.Reverse(move), current)
			}
		}
	}
	return nil, false
}

// join is the path from the start to one node, over a move to another, and from that to its goal.
func join[Move comparable](reached *graph[Move], before *node[Move], move Move, after *node[Move]) ([]Move, bool) {
	head, headErr := reached.pathTo(before)
	tail, tailErr := reached.pathTo(after)
	moves := append(head.Moves, move)
	for _, undone := range slices.Backward(tail.Moves) {
		moves = append(moves, reached.run.Reverse(undone))
	}
	return moves, headErr == nil && tailErr == nil
}
