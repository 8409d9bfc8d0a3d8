package partial

import (
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/deepening"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// Beam looks for a solution that costs less than upper, for a solvable problem of the heuristic's class that
// is not solved already. It searches breadth first, prunes as a proof does, and keeps only the
// width most promising boards of each layer. So it proves nothing, not even by finding nothing.
func (h *Heuristic) Beam(l *limit.Limiter, account *memory.Account, problem sliding.Problem, upper, width int) (result search.Result[sliding.Move], err error) {
	p, meter := h.NewProof(problem), l.Meter()
	defer meter.Close()
	p.visited.account = account.Open()
	defer p.Close()
	nodes, err := memory.Make[node](account, width*(1+h.slides.most))
	if err != nil {
		return result, err
	}
	defer memory.Free(account, nodes)

	most, b := min(upper-1, p.longestPath()), new(batch)
	layer := nodes[:1:width]
	layer[0] = p.root
	layer[0].movesLeft = uint16(most)
	for cost := 1; len(layer) > 0 && cost <= most; cost++ {
		next := nodes[width:width]
		for parents := layer; len(parents) > 0; {
			count, err := meter.Yield(min(len(parents), deepening.MaxChildren/h.slides.most))
			if err != nil {
				return result, err
			}
			children, generated := p.expand(b, parents[:count])
			meter.Count(count, generated)
			for i := range children {
				if child := &children[i]; child.travel == (travel{}) && h.goal.isMetBy(&child.board) {
					return search.Result[sliding.Move]{Moves: p.spell(child, most), Found: true}, nil
				}
				children[i].score = p.score(&children[i])
			}
			next, parents = append(next, children...), parents[count:]
		}
		layer = appendBest(layer[:0], next, width)
	}
	return result, nil
}

// scores is more than any board has. Those that would have more count as equal.
const scores = 1 << 12

// score is lower for a more promising board. A sum of bounds tells far more boards apart than the greatest
// alone, which counts most. The weights gave the shortest solutions of seeded 5x5 and 6x6 boards.
func (p *Proof) score(n *node) uint16 {
	sum := 4*slices.Max(n.places[:]).distance() + 2*int(n.travel[0]+n.travel[1])
	for _, place := range n.places {
		sum += place.distance()
	}
	if !p.HasTables() {
		sum += p.goal.misplaced(&n.board)
	}
	return uint16(min(sum, scores-1))
}

// appendBest appends up to width nodes, those with the lowest scores.
func appendBest(to, nodes []node, width int) []node {
	var counts [scores]int32
	for i := range nodes {
		counts[nodes[i].score]++
	}
	worst, room := uint16(0), int32(width)
	for ; worst < scores-1 && counts[worst] < room; worst++ {
		room -= counts[worst]
	}
	for i := range nodes {
		if nodes[i].score < worst {
			to = append(to, nodes[i])
		} else if nodes[i].score == worst && room > 0 {
			to, room = append(to, nodes[i]), room-1
		}
	}
	return to
}
