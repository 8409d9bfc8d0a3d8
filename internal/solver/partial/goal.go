package partial

import (
	"math/bits"

	"slidesolver/internal/puzzle/sliding"
)

// board has the label in each cell of a class's board, in fields of labelBits.
type board [MaxCells / cellsPerWord]uint64

const (
	cellsPerWord = 64 / labelBits
	// lowBits has the lowest bit of each field of a word, and topBits the highest.
	lowBits = (1<<(cellsPerWord*labelBits) - 1) / (maxLabels - 1)
	topBits = lowBits << (labelBits - 1)
)

func (b *board) at(cell uint8) label {
	return label(b[cell/cellsPerWord]>>(cell%cellsPerWord*labelBits)) % maxLabels
}

// flip puts a label in a cell that holds the blank's, or takes it out again.
func (b *board) flip(cell uint8, l label) {
	b[cell/cellsPerWord] ^= uint64(l) << (cell % cellsPerWord * labelBits)
}

// nonzero has the top bit of each field that is not 0. Adding to its lower bits carries into the top one unless they are all 0.
func nonzero(fields uint64) uint64 { return (fields&^topBits + (topBits - lowBits) | fields) & topBits }

// differences counts the cells, among some, in which b differs from another board.
func (b *board) differences(first, second, third uint64, among *board) int {
	return bits.OnesCount64(nonzero(b[0]^first)&among[0] | nonzero(b[1]^second)&among[1]>>1 | nonzero(b[2]^third)&among[2]>>2)
}

// goal is a class's goal, with the bound that needs no table: sliding.SlideCursor.Manhattan, kept
// up to date step by step. Where most tiles count, its sum over all of them beats any table of a few.
type goal struct {
	// The cells that count, and those of them that want a tile, have all bits set.
	wanted, counts, wantsTile board
	// cuts gives the cut that the blank crosses with a move from a cell.
	cuts [MaxCells][sliding.MoveCount]*cut
	// axes lists the cuts between rows, and those between columns.
	axes [2][]cut
	// leastCosts has, for each axis, the least that so many steps along it cost.
	leastCosts [2][]uint16
}

// cut is the boundary between two lines.
type cut struct {
	// side has all bits set in the cells before it, and cells counts those.
	side  board
	cells int
	// The goal needs from least to most tiles of each label on that side.
	least, most [maxLabels]int8
}

// travel is the steps that tiles must still take up or down, and left or right. A move's remainder by 2 is its axis.
type travel [2]int16

func newGoal(p *pattern) *goal {
	g, shape := &goal{}, p.shape
	spare := p.supply
	for cell, wanted := range p.wanted[:shape.Cells()] {
		if wanted == anyLabel {
			continue
		}
		g.wanted.flip(uint8(cell), wanted)
		g.counts.flip(uint8(cell), maxLabels-1)
		if spare[wanted]--; wanted != blankLabel {
			g.wantsTile.flip(uint8(cell), maxLabels-1)
		}
	}
	for axis, lines := range [...]int{shape.Height, shape.Width} {
		g.axes[axis] = make([]cut, lines-1)
		forward := [...]sliding.Move{sliding.Down, sliding.Right}[axis]
		for cell := range shape.Cells() {
			line := [...]int{cell / shape.Width, cell % shape.Width}[axis]
			for i := line; i < lines-1; i++ {
				g.axes[axis][i].include(uint8(cell), p.wanted[cell])
			}
			if next, isInside := shape.Neighbor(cell, forward); isInside {
				g.cuts[cell][forward], g.cuts[next][forward.Reverse()] = &g.axes[axis][line], &g.axes[axis][line]
			}
		}
		for i := range g.axes[axis] {
			for l, count := range spare {
				g.axes[axis][i].most[l] = g.axes[axis][i].least[l] + int8(count)
			}
		}
		for steps := range shape.Cells() * lines {
			g.leastCosts[axis] = append(g.leastCosts[axis], uint16(p.metric.LeastCost(steps, lines)))
		}
	}
	return g
}

func (c *cut) include(cell uint8, wanted label) {
	c.side.flip(cell, maxLabels-1)
	if c.cells++; wanted != anyLabel {
		c.least[wanted]++
	}
}

// held counts the tiles of a label before the cut.
func (c *cut) held(b *board, l label) int {
	everywhere := uint64(l) * lowBits
	return c.cells - b.differences(everywhere, everywhere, everywhere, &c.side)
}

// mustCross is the tiles of a label that must cross the cut, if so many are before it.
func (c *cut) mustCross(l label, held int) int16 {
	return int16(max(int(c.least[l%maxLabels])-held, held-int(c.most[l%maxLabels]), 0))
}

func (g *goal) travel(b *board) (t travel) {
	for axis, cuts := range g.axes {
		for i := range cuts {
			for l := background; l < maxLabels; l++ {
				t[axis] += cuts[i].mustCross(l, cuts[i].held(b, l))
			}
		}
	}
	return t
}

// step moves the blank to the next cell, and returns the change in the travel along the move's axis.
func (g *goal) step(b *board, blank uint8, move sliding.Move, to uint8) int16 {
	c, l := g.cuts[blank][move%sliding.MoveCount], b.at(to)
	held, change := c.held(b, l), 1
	if to < blank {
		change = -1
	}
	b.flip(blank, l)
	b.flip(to, l)
	return c.mustCross(l, held+change) - c.mustCross(l, held)
}

// leastCost is a lower bound. A class is never wider than high, so no slide moves more tiles than one along a column.
func (g *goal) leastCost(b *board, t travel) int {
	return int(max(g.leastCosts[0][t[0]]+g.leastCosts[1][t[1]], g.leastCosts[0][g.misplaced(b)]))
}

func (g *goal) misplaced(b *board) int {
	return b.differences(g.wanted[0], g.wanted[1], g.wanted[2], &g.wantsTile)
}

func (g *goal) isMetBy(b *board) bool {
	return b.differences(g.wanted[0], g.wanted[1], g.wanted[2], &g.counts) == 0
}
