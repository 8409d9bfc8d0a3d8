package partial

import (
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/deepening"
)

// node is a board that a path has reached. It holds all that is needed to search on
// from there, so it can be handed to another thread.
type node struct {
	places [maxViews]place
	board  board
	travel travel
	// path has the number of each slide. Where it lies follows from the moves that were left after it.
	path      [pathWords]uint64
	movesLeft uint16
	blank     uint8
	last      sliding.Move
	// score is the beam's.
	score uint16
}

const pathWords = 8

// successor is a slide from one of a batch's parents.
type successor struct {
	slide
	movesLeft    uint16
	parent, from uint8
}

// batch expands many nodes together, so that the reads of a table overlap. For
// each view it first locates all the entries, then reads them, then prunes.
type batch struct {
	successors [deepening.MaxChildren]successor
	// places has each successor's, as far as it has come.
	places [maxViews][deepening.MaxChildren]place

	// These are in step, and list the successors that no view has pruned yet.
	live      [deepening.MaxChildren]uint8
	moving    [deepening.MaxChildren]uint8
	addresses [deepening.MaxChildren]uint32
	entries   [deepening.MaxChildren]entries

	// These list the survivors.
	visits   [deepening.MaxChildren]visit
	travels  [deepening.MaxChildren]travel
	children [deepening.MaxChildren]node
}

// expand returns those of the parents' children that can still reach the goal in every view, and are not known duplicates.
func (p *Proof) expand(b *batch, parents []node) (children []node, generated int) {
	for i := range parents {
		parent := &parents[i]
		exits := p.exits[parent.blank][parent.last]
		for j := range exits {
			b.successors[uint8(generated)] = successor{exits[j], parent.movesLeft - 1, uint8(i), parent.blank}
			b.live[uint8(generated)] = uint8(generated)
			generated++
		}
	}
	live := b.live[:generated]
	for i, v := range p.views {
		b.follow(v, i%maxViews, parents, live)
		for j, address := range b.addresses[:len(live)] {
			b.entries[j] = v.entries[address]
		}
		live = b.prune(&b.places[i], live)
	}
	live = b.slide(p.goal, parents, live)
	p.visited.dropRepeats(b.visits[:len(live)])
	count := 0
	for i, id := range live {
		if b.visits[i].movesLeft == repeat {
			continue
		}
		s, child := &b.successors[id], &b.children[uint8(count)]
		for view := range p.views {
			child.places[view%maxViews] = b.places[view%maxViews][id]
		}
		child.board, child.travel, child.path = b.visits[i].board, b.travels[i], parents[s.parent].path
		child.movesLeft, child.blank, child.last = s.movesLeft, s.to, s.Move
		word, shift := p.pathPlace(int(s.movesLeft))
		child.path[word%pathWords] |= uint64(s.number) << shift
		count++
	}
	return b.children[:count], generated
}

// follow gives the live successors' places in one view, still with their parents' distances, and the addresses of their entries.
func (b *batch) follow(v *view, slot int, parents []node, live []uint8) {
	places, x, moving := &b.places[slot%maxViews], v.index, 0
	// Most slides move no tile of the set. The others are listed with no branch, as none could be predicted.
	for _, id := range live {
		s := &b.successors[id]
		places[id], b.moving[uint8(moving)] = parents[s.parent].places[slot%maxViews], id
		moving += int(-(places[id].set() & v.passed[s.key]) >> 63)
	}
	for _, id := range b.moving[:moving] {
		s := &b.successors[id]
		for cell := s.from; cell != s.to; cell += s.stride {
			places[id] = x.step(places[id], v.cells[cell%64], v.cells[(cell+s.stride)%64])
		}
	}
	for i, id := range live {
		p := places[id]
		b.addresses[uint8(i)] = x.row(x.setRank(p.set()), p.set(), v.cells[b.successors[id].to%64]) + p.order()/64
	}
}

// prune brings the distances up to date, and keeps the successors that have moves enough left.
// It writes every one and keeps it by counting it, because a branch here could not be predicted.
func (b *batch) prune(places *[deepening.MaxChildren]place, live []uint8) []uint8 {
	kept := 0
	for i, id := range live {
		p := places[id].corrected(b.entries[uint8(i)].code(places[id].order()))
		places[id], b.live[uint8(kept)] = p, id
		kept += int((uint64(p.distance()) - uint64(b.successors[id].movesLeft) - 1) >> 63)
	}
	return b.live[:kept]
}

// slide makes the live successors' whole boards, and keeps those that have moves enough left by the bound that needs no table.
func (b *batch) slide(g *goal, parents []node, live []uint8) []uint8 {
	kept := 0
	for _, id := range live {
		s, v := &b.successors[id], &b.visits[uint8(kept)]
		v.board, v.movesLeft = parents[s.parent].board, uint64(s.movesLeft)
		travel := parents[s.parent].travel
		for cell := s.from; cell != s.to; cell += s.stride {
			travel[s.Move%2] += g.step(&v.board, cell, s.Move, cell+s.stride)
		}
		b.travels[uint8(kept)], b.live[uint8(kept)] = travel, id
		if g.leastCost(&v.board, travel) <= int(s.movesLeft) {
			kept++
		}
	}
	return b.live[:kept]
}
