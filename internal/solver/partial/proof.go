package partial

import (
	"math/bits"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/deepening"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// Proof is the search for an optimal solution of one problem. It is for one goroutine at a time.
type Proof struct {
	*Heuristic
	problem sliding.Problem
	turn    sliding.Symmetry
	root    node
	// views is the heuristic's, the one that is farthest from the start first: it prunes the most.
	views []*view
	// A slide takes 1<<slideShift bits of a path.
	slideShift int
	visited    visited
	iterations *deepening.Proof[node, batch]
}

// NewProof takes a solvable problem of the heuristic's class. The proof must be closed.
func (h *Heuristic) NewProof(problem sliding.Problem) *Proof {
	kinds := problem.Kinds()
	f, _ := frameOf(kinds, problem.Metric)
	labels, blank := f.board(kinds.Held)
	p := &Proof{Heuristic: h, problem: problem, turn: f.turn, root: node{blank: blank, last: noMove}}
	p.slideShift = bits.Len(uint(bits.Len(uint(h.slides.most-1)) - 1))
	for cell, l := range labels {
		p.root.board.flip(uint8(cell), l)
	}
	p.root.travel = h.goal.travel(&p.root.board)
	for i := range h.views {
		start := h.views[i].measured(labels[:kinds.Cells()], blank)
		at := 0
		for at < i && p.root.places[at].distance() >= start.distance() {
			at++
		}
		p.views = slices.Insert(p.views, at, &h.views[i])
		copy(p.root.places[at+1:], p.root.places[at:])
		p.root.places[at] = start
	}
	p.iterations = deepening.NewProof(max(p.root.places[0].distance(), h.goal.leastCost(&p.root.board, p.root.travel)), p.trees)
	return p
}

// Advance is that of deepening.Proof. It stops with limit.MaxMoves once the bound is more moves than a path can hold.
func (p *Proof) Advance(l *limit.Limiter, account *memory.Account, bounds search.Bounds) (search.Result[sliding.Move], error) {
	if p.visited.account == nil {
		p.visited.account = account.Open()
	}
	return p.iterations.Advance(l, account, bounds)
}

// Close frees the memory that the proof keeps from one Advance to the next.
func (p *Proof) Close() {
	if p.visited.account != nil {
		p.visited.account.CloseSoon()
	}
}

func (p *Proof) trees(threshold int) ([]deepening.Tree[node, batch], error) {
	if threshold > p.longestPath() {
		return nil, limit.MaxMoves
	}
	if parity, isFixed := p.problem.CostParity(); isFixed && threshold%2 != parity {
		return nil, nil
	}
	root := p.root
	root.movesLeft = uint16(threshold)
	return []deepening.Tree[node, batch]{{
		Root: root, Branching: p.slides.most, Expand: p.expand,
		MovesLeft: func(n *node) int { return int(n.movesLeft) },
		// A leaf is at the goal in every view, but may still not be at the problem's.
		Solution: func(leaf *node) ([]sliding.Move, bool) {
			if !p.goal.isMetBy(&leaf.board) {
				return nil, false
			}
			return p.spell(leaf, threshold), true
		},
	}}, nil
}

func (p *Proof) longestPath() int { return 64 * pathWords >> p.slideShift }

// pathPlace is where a path has the slide after which so many moves were left.
func (p *Proof) pathPlace(movesLeft int) (word int, shift uint) {
	bit := movesLeft << p.slideShift
	return bit >> 6, uint(bit) % 64
}

// spell gives the single steps to a node, from a root that had so many moves left.
func (p *Proof) spell(leaf *node, atRoot int) []sliding.Move {
	moves := make([]sliding.Move, 0, atRoot)
	for blank, movesLeft := p.root.blank, atRoot-1; movesLeft >= int(leaf.movesLeft); movesLeft-- {
		word, shift := p.pathPlace(movesLeft)
		s := p.slides.from[blank][leaf.path[word]>>shift&(1<<(1<<p.slideShift)-1)]
		for range s.Steps {
			moves = append(moves, p.turn.Unturned(s.Move))
		}
		blank = s.to
	}
	return moves
}
