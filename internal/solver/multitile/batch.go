package multitile

import (
	"slices"

	"slidesolver/internal/solver/deepening"
)

const maxSuccessors = deepening.MaxChildren

// node is a class that a path has reached. It holds all that is needed to search on
// from there, so it can be handed to another thread.
type node struct {
	views [maxViews]measured
	path  path
	// line is the class's, and from that of the one before. The blank is where they cross.
	line, from line
	// edgesLeft is the number that must lead from here to the target.
	edgesLeft uint8
}

// path has the low three bits of each line after the root's, the latest lowest. No axis has more than eight lines.
type path [3]uint64

func (p *path) then(l line) path {
	return path{p[0]<<3 | uint64(l%8), p[1]<<3 | p[0]>>61, p[2]<<3 | p[1]>>61}
}

// before undoes then, given the first line of the latest one's axis.
func (p *path) before(first line) (earlier path, latest line) {
	return path{p[0]>>3 | p[1]<<61, p[1]>>3 | p[2]<<61, p[2] >> 3}, first + (line(p[0])-first)%8
}

// successor is an edge from one of a batch's parents.
type successor struct {
	parent uint8
	// lines is the parent's line times maxLines, plus the successor's.
	lines     uint8
	edgesLeft uint8
	_         uint8 // four bytes are read as one
}

// batch expands many nodes together. A read of a large table takes as long as a
// thousand instructions, but the processor overlaps dozens if nothing stands between
// them. So for each view it first locates all the entries, then reads them, then prunes.
type batch struct {
	successors [maxSuccessors]successor
	// views has each successor's classes, as far as it has come.
	views [maxViews][maxSuccessors]measured

	// These are in step, and list the successors that no view has pruned yet.
	live         [maxSuccessors]uint8
	arrangements [maxSuccessors]measured
	ranks        [maxSuccessors]uint32
	lines        [maxSuccessors]line
	words        [maxSuccessors]uint64

	children [maxSuccessors]node
}

// expand returns those of the parents' children that can still reach the target in every view.
func (b *batch) expand(h *Heuristic, views []*view, parents []node) (children []node, generated int) {
	for i := range parents {
		p := &parents[i]
		for _, next := range h.crossings[p.line%maxLines][p.from%maxLines] {
			b.successors[uint8(generated)] = successor{parent: uint8(i), lines: p.line*maxLines + next, edgesLeft: p.edgesLeft - 1}
			b.live[uint8(generated)] = uint8(generated)
			generated++
		}
	}
	count := generated
	for i, v := range views {
		b.follow(v, i, parents, count)
		v.index.rank(b.arrangements[:count], b.ranks[:])
		b.read(v, count)
		count = b.prune(&b.views[i], count)
	}
	for i, id := range b.live[:count] {
		s, child := b.successors[id], &b.children[i]
		for view := range views {
			child.views[view%maxViews] = b.views[view%maxViews][id]
		}
		child.line, child.from, child.edgesLeft = s.lines%maxLines, s.lines/maxLines, s.edgesLeft
		child.path = parents[s.parent].path.then(child.line)
	}
	return b.children[:count], generated
}

// follow gives the live successors' arrangements in one view, still with their parents' distances.
func (b *batch) follow(v *view, slot int, parents []node, count int) {
	for i, id := range b.live[:count] {
		s := b.successors[id]
		e := &v.edges[s.lines]
		b.arrangements[i] = e[3].apply(e[2].apply(e[1].apply(e[0].apply(parents[s.parent].views[uint(slot)%maxViews]))))
		b.lines[i] = v.lines[s.lines%maxLines]
	}
}

func (b *batch) read(v *view, count int) {
	words, lineCount := v.words, uint32(v.graph.lineCount())
	for i, rank := range b.ranks[:count] {
		b.words[i] = words[wordOf(rank, b.lines[i], lineCount)]
	}
}

// prune brings the distances up to date, and keeps the successors that have edges enough left.
// It writes every one and keeps it by counting it, because a branch here could not be predicted.
func (b *batch) prune(results *[maxSuccessors]measured, count int) (kept int) {
	for i, id := range b.live[:count] {
		a := b.arrangements[i].corrected(b.words[i] >> (b.ranks[i] % 64) & 1)
		results[id], b.live[uint8(kept)] = a, id
		kept += int((uint64(a>>distanceShift) - uint64(b.successors[id].edgesLeft) - 1) >> 63)
	}
	return kept
}

// h is the greatest of the views' distances.
func (n *node) h() int { return int(slices.Max(n.views[:]) >> distanceShift) }
