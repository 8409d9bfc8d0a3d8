package beam

import (
	"cmp"
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
)

// tracer is a beam by slides for a board of any size that few slides have shuffled.
//
// Distances mislead there, as slides that are taken back in the wrong order bring as many tiles
// home. So it scores kinks: the 2x2 squares whose tiles' homes form no parallelogram. A slide
// makes those at its ends, and where it crosses an earlier one. Taking back the last slide
// removes them, and taking back any other does not.
//
// Like the path beam, it has one board. That goes from each node to the next through their common ancestor.
type tracer struct {
	*board
	// nodes has all layers, and at is the node that the board stands on.
	nodes []traceNode
	at    int32
	// children has the best for each cell of the blank and each axis, and ranks is room to sort them.
	// Other boards with the blank there mostly differ by a slip in the past, and would crowd a layer.
	children []traceNode
	ranks    []uint64
	// kinkScores has the score of a square by how far its homes are from a parallelogram, as a difference of cells.
	kinkScores [1 << 16]uint8
}

// traceNode is a board, known by the slide that leads to it from its parent.
type traceNode struct {
	parent, score int32
	slide         sliding.Slide
	// kept counts its children in the next layer.
	kept uint8
}

const (
	// A tracer gives up after so many layers with no better score, or so many in all.
	traceStallLimit, mostTraced = 12, 500
	// Taking back a slide lowers the score by about this much.
	scorePerSlide = 24
	// A slide must lower the score by more than this to count as progress. Those that gain less are seldom the shuffle's.
	slideCharge = 6
	// A child that scores this much more than its parent is dropped.
	mostLoss = 80
)

// trace makes the slides, fewer than toBeat, that lead to the best score with a charge for each.
// A node keeps at most so many children, or the slides that nearly match its best would crowd a layer.
func trace(widths *widthControl, account *memory.Account, b *board, toBeat int, mostChildren uint8) error {
	layers, account := min(toBeat, mostTraced), account.Open()
	defer account.Close()
	if err := account.Reserve(memory.SizeOf[tracer](1)); err != nil {
		return err
	}
	t, meter := newTracer(b), widths.limiter.Meter()
	defer meter.Close()
	if err := errors.Join(allocate(account, &t.nodes, 1+widths.widest*layers), allocate(account, &t.children, 2*len(b.homes)), allocate(account, &t.ranks, 2*b.Cells())); err != nil {
		return err
	}
	t.nodes = append(t.nodes[:0], traceNode{score: t.kinks()})
	if t.nodes[0].score > scorePerSlide*mostTraced {
		return nil
	}
	record, recordLayer := int32(0), 0
	defer func() { t.goTo(record) }()
	for layer, first := 0, 0; layer < layers && layer-recordLayer <= traceStallLimit && t.nodes[record].score > 0 && first < len(t.nodes); layer++ {
		width := widths.width(int(t.nodes[record].score)/scorePerSlide + traceStallLimit)
		for i := first; i < len(t.nodes); i++ {
			if _, err := meter.Yield(1); err != nil {
				return err
			}
			meter.Count(1, t.expand(int32(i)))
		}
		widths.record(len(t.nodes) - first)
		first = len(t.nodes)
		t.keepBest(width, mostChildren)
		for i := first; i < len(t.nodes); i++ {
			if score := t.nodes[i].score; score == 0 || score+int32(slideCharge*(layer-recordLayer)) < t.nodes[record].score {
				record, recordLayer = int32(i), layer
			}
		}
	}
	return nil
}

func newTracer(b *board) *tracer {
	const farthest = 4
	t := &tracer{board: b}
	for difference := 1; difference < len(t.kinkScores); difference++ {
		t.kinkScores[difference] = 1 + farthest
	}
	for off := range (box{offset{Rows: -farthest, Columns: -farthest}, offset{Rows: farthest, Columns: farthest}}).places {
		if score := &t.kinkScores[uint16(b.cell(off)-b.cell(offset{}))]; *score > 0 {
			*score = min(*score, uint8(1+off.Steps()))
		}
	}
	return t
}

// keepBest empties children, and adds the best of them to the nodes, in the order of their parents.
func (t *tracer) keepBest(width int, mostChildren uint8) {
	ranks, first := t.ranks[:0], len(t.nodes)
	for i, child := range t.children {
		if child.slide.Steps > 0 {
			ranks = append(ranks, uint64(child.score)<<32|uint64(i))
		}
	}
	slices.Sort(ranks)
	for _, rank := range ranks {
		child := t.children[uint32(rank)]
		if parent := &t.nodes[child.parent]; len(t.nodes)-first < width && parent.kept < mostChildren {
			parent.kept++
			t.nodes = append(t.nodes, child)
		}
	}
	clear(t.children)
	slices.SortFunc(t.nodes[first:], func(x, y traceNode) int { return cmp.Compare(x.parent, y.parent) })
}

// goTo takes the board to a node. A parent comes before its children.
func (t *tracer) goTo(node int32) {
	for t.at > node {
		t.slide(t.nodes[t.at].slide.Reverse())
		t.at = t.nodes[t.at].parent
	}
	if t.at != node {
		t.goTo(t.nodes[node].parent)
		t.slide(t.nodes[node].slide)
		t.at = node
	}
}

// expand enters a node's children, and counts them.
func (t *tracer) expand(node int32) (generated int) {
	t.goTo(node)
	n, place := t.nodes[node], t.blankPlace()
	rooms := [...]int{sliding.Up: place.Rows, sliding.Right: t.Width - 1 - place.Columns, sliding.Down: t.Height - 1 - place.Rows, sliding.Left: place.Columns}
	for move := range sliding.MoveCount {
		if node > 0 && !sliding.MultiTile.MayFollow(n.slide.Move, move) {
			continue
		}
		t.enterSlides(node, move, rooms[move])
		generated += rooms[move]
	}
	return generated
}

// enterSlides scores the slides of up to so many steps one way, without making them. They change only the
// squares on both sides of their line, and those that lie two steps behind the blank are settled.
func (t *tracer) enterSlides(node int32, move sliding.Move, room int) {
	homes, cell, step, side := t.homes, t.blank, t.steps[move], t.steps[(move+1)%sliding.MoveCount]
	// sides has the differences of homes, from a cell to the next, in the lines on either side.
	type sides struct{ left, right uint16 }
	beside := func(cell int) sides {
		return sides{homes[cell-side] - homes[cell-side+step], homes[cell+side] - homes[cell+side+step]}
	}
	squares := func(s sides, first, second uint16) int32 {
		return int32(t.kinkScores[first-second-s.left] + t.kinkScores[first-second-s.right])
	}
	blank, last, older, old, before := homes[cell], homes[cell-step], beside(cell-step), beside(cell), t.nodes[node].score
	settled := before - squares(older, last, blank) - squares(old, blank, homes[cell+step])
	for steps := range room {
		cell += step
		tile, next, ahead := homes[cell], homes[cell+step], beside(cell)
		settled += squares(older, last, tile) - squares(ahead, tile, next)
		score := settled + squares(old, tile, blank) + squares(ahead, blank, next)
		if rival := &t.children[2*cell+int(move&1)]; score < before+mostLoss && (rival.slide.Steps == 0 || score < rival.score) {
			*rival = traceNode{parent: node, score: score, slide: sliding.Slide{Move: move, Steps: uint16(steps + 1)}}
		}
		last, older, old = tile, old, ahead
	}
}

// kinks is the score of the whole board.
func (t *tracer) kinks() (score int32) {
	upper, lower := t.homes, t.homes[1<<t.shift:]
	for i := range len(lower) - 1 {
		score += int32(t.kinkScores[upper[i]-upper[i+1]-lower[i]+lower[i+1]])
	}
	return score
}
