package search

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// NarrowAStar is AStar, but goes on from only the first Width states that it
// takes for each value of the heuristic. Those are the cheapest to reach, so a
// wide enough search finds a solution near the optimal one, in time that grows
// only linearly with the width. It proves nothing, not even by finding nothing.
func NarrowAStar[Move comparable](l *limit.Limiter, account *memory.Account, p Problem[Move], s Settings) (Result[Move], error) {
	s.OnBound = nil
	result, err := AStar(l, account, narrowed[Move]{p, s.Heuristic, s.Width, map[int]int{}}, s)
	result.LowerBound = 0
	return result, err
}

// narrowed is a problem whose states are dead ends once enough like them have been expanded.
type narrowed[Move comparable] struct {
	Problem[Move]
	heuristic func() int
	width     int
	expanded  map[int]int // by the heuristic's value
}

func (n narrowed[Move]) AppendMoves(moves []Move) []Move {
	h := n.heuristic()
	if n.expanded[h] == n.width {
		return moves
	}
	n.expanded[h]++
	return n.Problem.AppendMoves(moves)
}
