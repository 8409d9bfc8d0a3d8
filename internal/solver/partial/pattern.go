package partial

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"slidesolver/internal/puzzle/sliding"
)

const (
	// MaxCells is the size of the largest board.
	MaxCells = 36
	// MaxNumbers is the most different numbers that the goal may want, besides the blank.
	MaxNumbers = maxLabels - int(firstLabel)
)

// label names tiles that may stand in for each other.
type label = uint8

const (
	blankLabel label = iota
	// background is the label with the most tiles. Under a mask, those are usually the ones that do not count.
	background
	firstLabel

	labelBits = 5
	maxLabels = 1 << labelBits
	// anyLabel is what a cell wants that does not count.
	anyLabel label = maxLabels
)

// pattern is a puzzle less its start: a goal in labels, and the tiles that there are.
// A Class is one, and so is each of the coarser puzzles whose tables it reads.
type pattern struct {
	shape  sliding.Shape
	metric sliding.Metric
	// wanted has a label for each cell, and supply counts the tiles of each label.
	wanted [MaxCells]label
	supply [maxLabels]uint8
}

// relabelling gives each label of one pattern a label of another. It keeps the blank's.
type relabelling [maxLabels]label

// relabelled has the tiles of p under their new labels. A board that meets p's goal then meets
// this one, and moves are the same in both. So its distances are lower bounds of p's.
func (p *pattern) relabelled(r *relabelling) pattern {
	image := pattern{shape: p.shape, metric: p.metric, wanted: p.wanted}
	for cell, wanted := range p.wanted[:p.shape.Cells()] {
		if wanted != anyLabel {
			image.wanted[cell] = r[wanted]
		}
	}
	for l, count := range p.supply {
		image.supply[r[l]] += count
	}
	return image
}

// mapping takes the boards of one pattern to those of another.
type mapping struct {
	turn   sliding.Symmetry
	labels relabelling
}

// turned is p after a symmetry, with the labels besides the background numbered as they come in the goal.
func (p *pattern) turned(turn sliding.Symmetry) (pattern, mapping) {
	image, cells := pattern{shape: turn.Shape(p.shape), metric: p.metric, supply: p.supply}, p.shape.Cells()
	for cell, wanted := range p.wanted[:cells] {
		image.wanted[turn.Cell(p.shape, cell)] = wanted
	}
	order := make([]label, 0, MaxCells+maxLabels)
	order = append(order, image.wanted[:cells]...)
	for l := range label(maxLabels) {
		order = append(order, l)
	}
	m, next, most := mapping{turn: turn}, firstLabel, slices.Max(p.supply[background:])
	for _, l := range order {
		switch {
		case l == blankLabel || l == anyLabel || m.labels[l] != blankLabel || p.supply[l] == 0:
		case p.supply[l] == most:
			m.labels[l], most = background, 0
		default:
			m.labels[l], next = next, next+1
		}
	}
	return image.relabelled(&m.labels), m
}

// standard is the same for all patterns that differ only by a symmetry and by the names of
// their labels, so that they share tables. Its shape is never wider than it is high.
func (p *pattern) standard() (least pattern, by mapping) {
	for turn := range sliding.SymmetryCount {
		if shape := turn.Shape(p.shape); shape.Width > shape.Height {
			continue
		}
		image, m := p.turned(turn)
		if least.shape.Width == 0 || cmp.Or(slices.Compare(image.wanted[:], least.wanted[:]), slices.Compare(image.supply[:], least.supply[:])) < 0 {
			least, by = image, m
		}
	}
	return least, by
}

// labelCount is the first label that a standard pattern has no tile of.
func (p *pattern) labelCount() label {
	count := firstLabel
	for count < maxLabels && p.supply[count] > 0 {
		count++
	}
	return count
}

// String has a digit for the label that each cell wants, and then one for the supply of each label.
func (p *pattern) String() string {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	var wanted, supply strings.Builder
	for _, l := range p.wanted[:p.shape.Cells()] {
		wanted.WriteByte(digits[l])
	}
	for _, count := range p.supply[background:p.labelCount()] {
		supply.WriteByte(digits[count])
	}
	return fmt.Sprintf("%v-goal-%s-%s-%s", p.shape, p.metric, &wanted, &supply)
}

// Class is the problems that read the same tables: those that differ only in their
// start, in the numbers on their tiles, and by a symmetry. Classes can be compared with ==.
type Class struct{ pattern pattern }

func (c Class) String() string { return c.pattern.String() }

// HasFewTiles reports that tables follow enough of the tiles that count to guide a search well. Two rows of a 5x5 are the limit.
func (c Class) HasFewTiles() bool {
	const mostTiles, mostBoards = 10, 2e14
	s := c.pattern.size()
	return s.tiles <= mostTiles && s.boards() <= mostBoards
}

// ClassOf reports false for a problem that this package does not take: one
// with a single line, or beyond MaxCells or MaxNumbers.
func ClassOf(p sliding.Problem) (c Class, isCovered bool) {
	if p.Start.Cells() > MaxCells {
		return c, false
	}
	f, isCovered := frameOf(p.Kinds(), p.Metric)
	return Class{f.pattern}, isCovered
}

// frame turns a problem into the standard position of its class.
type frame struct {
	pattern
	mapping
	// cells gives the standard position's cell for each of the problem's.
	cells [MaxCells]uint8
}

func frameOf(kinds sliding.Kinds, metric sliding.Metric) (f frame, fits bool) {
	if kinds.IsLine() || slices.Max(kinds.Held) >= maxLabels {
		return f, false
	}
	p := pattern{shape: kinds.Shape, metric: cmp.Or(metric, sliding.SingleTile)}
	for cell, wanted := range kinds.Wanted {
		p.wanted[cell] = label(min(wanted, sliding.Kind(anyLabel)))
		p.supply[kinds.Held[cell]]++
	}
	f.pattern, f.mapping = p.standard()
	f.cells = cellsOf(f.turn, kinds.Shape)
	return f, true
}

func cellsOf(turn sliding.Symmetry, shape sliding.Shape) (cells [MaxCells]uint8) {
	for cell := range shape.Cells() {
		cells[cell] = uint8(turn.Cell(shape, cell))
	}
	return cells
}

// board is the kinds of a problem's tiles, as labels in standard position.
func (f *frame) board(held []sliding.Kind) (board [MaxCells]label, blank uint8) {
	for cell, kind := range held {
		board[f.cells[cell]] = f.labels[kind]
	}
	return board, uint8(slices.Index(board[:], blankLabel))
}

// then is r followed by another relabelling.
func (r *relabelling) then(next *relabelling) (both relabelling) {
	for l, image := range r {
		both[l] = next[image]
	}
	return both
}
