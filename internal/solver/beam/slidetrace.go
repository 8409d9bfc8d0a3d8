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
	// children has the best for each cell of the blank and each axis, and listed is room to sort them.
	// Other boards with the blank there mostly differ by a slip in the past, and would crowd a layer.
	children, listed []traceNode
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
	// A child that scores this much more than its parent is dropped.
	mostLoss = 80
)

// trace makes the slides, fewer than toBeat, that lead to the best score. A node keeps
// at most so many children, or the slides that nearly match its best would crowd a layer.
func trace(widths *widthControl, account *memory.Account, b *board, toBeat int, mostChildren uint8) error {
	layers, longest := min(toBeat, mostTraced), max(b.Width, b.Height)
	if err := account.Reserve(memory.SizeOf[tracer](1) + int64(2*layers*longest)); err != nil {
		return err
	}
	t, meter := newTracer(b), widths.limiter.Meter()
	defer meter.Close()
	if err := errors.Join(allocate(account, &t.nodes, 1+widths.widest*layers), allocate(account, &t.children, 2*len(b.homes)), allocate(account, &t.listed, 2*b.Cells())); err != nil {
		return err
	}
	t.nodes = append(t.nodes[:0], traceNode{score: t.scoreOf(0, b.Height+1, 1<<b.shift)})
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
		first, t.nodes = len(t.nodes), append(t.nodes, t.takeBest(width, mostChildren)...)
		for i := first; i < len(t.nodes); i++ {
			if t.nodes[i].score < t.nodes[record].score {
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

// takeBest empties children, and lists the best of them by their parents.
func (t *tracer) takeBest(width int, mostChildren uint8) []traceNode {
	best := t.listed[:0]
	for _, child := range t.children {
		if child.slide.Steps > 0 {
			best = append(best, child)
		}
	}
	clear(t.children)
	slices.SortFunc(best, func(x, y traceNode) int { return cmp.Compare(x.score, y.score) })
	kept := best[:0]
	for _, child := range best {
		if parent := &t.nodes[child.parent]; len(kept) < width && parent.kept < mostChildren {
			kept, parent.kept = append(kept, child), parent.kept+1
		}
	}
	best = kept
	slices.SortFunc(best, func(x, y traceNode) int { return cmp.Compare(x.parent, y.parent) })
	return best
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
	n, homes, place := t.nodes[node], t.homes, t.blankPlace()
	rooms := [...]int{sliding.Up: place.Rows, sliding.Right: t.Width - 1 - place.Columns, sliding.Down: t.Height - 1 - place.Rows, sliding.Left: place.Columns}
	for move := range sliding.MoveCount {
		if node > 0 && !sliding.MultiTile.MayFollow(n.slide.Move, move) {
			continue
		}
		// A step changes three rows and two columns of squares, or two and three.
		rows, columns := 3-int(move&1), 2+int(move&1)
		score, blank, step := n.score, t.blank, t.steps[move]
		for steps := range rooms[move] {
			corner := min(blank, blank+step) - 1<<t.shift - 1
			score -= t.scoreOf(corner, rows, columns)
			homes[blank], homes[blank+step], blank = homes[blank+step], homes[blank], blank+step
			score += t.scoreOf(corner, rows, columns)
			if rival := &t.children[2*blank+int(move&1)]; score < n.score+mostLoss && (rival.slide.Steps == 0 || score < rival.score) {
				*rival = traceNode{parent: node, score: score, slide: sliding.Slide{Move: move, Steps: uint16(steps + 1)}}
			}
		}
		for ; blank != t.blank; blank -= step {
			homes[blank], homes[blank-step] = homes[blank-step], homes[blank]
		}
		generated += rooms[move]
	}
	return generated
}

// scoreOf sums so many rows and columns of squares, from the one whose top left is a cell.
func (t *tracer) scoreOf(cell, rows, columns int) (score int32) {
	stride := 1 << t.shift
	for ; rows > 0; rows, cell = rows-1, cell+stride {
		upper, lower := t.homes[cell:][:columns+1], t.homes[cell+stride:][:columns+1]
		for i := range columns {
			score += int32(t.kinkScores[upper[i]-upper[i+1]-lower[i]+lower[i+1]])
		}
	}
	return score
}
