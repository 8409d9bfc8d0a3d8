package pdb

import (
	"iter"
	"math/bits"

	"slidesolver/internal/puzzle/sliding"
)

// cellSet has bit c set for each cell c in the set.
type cellSet uint32

func only(cell int) cellSet   { return 1 << cell }
func before(cell int) cellSet { return 1<<cell - 1 }

func (s cellSet) size() int  { return bits.OnesCount32(uint32(s)) }
func (s cellSet) first() int { return bits.TrailingZeros32(uint32(s)) }

func (s cellSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// subsets yields every set of size cells among the first total, in numeric order.
func subsets(total, size int) iter.Seq[cellSet] {
	return func(yield func(cellSet) bool) {
		for s := before(size); s < only(total) && yield(s); {
			carried := s + s&-s
			s = carried | (s^carried)>>(2+s.first())
		}
	}
}

// grid does geometry on whole sets of cells.
type grid struct {
	sliding.Shape
	whole, leftEdge, rightEdge cellSet
	// dark is one colour of a chessboard.
	dark cellSet
}

func newGrid(shape sliding.Shape) grid {
	g := grid{Shape: shape, whole: before(shape.Cells())}
	for row := range shape.Height {
		g.leftEdge |= only(row * shape.Width)
	}
	g.rightEdge = g.leftEdge << (shape.Width - 1)
	for cell := range shape.Cells() {
		g.dark |= cellSet(shape.Distance(0, cell)%2) << cell
	}
	return g
}

// around is the cells next to any of s.
func (g *grid) around(s cellSet) cellSet {
	return (s&^g.leftEdge>>1 | s&^g.rightEdge<<1 | s>>g.Width | s<<g.Width) & g.whole
}

// region is a zero region: the cells that a blank at cell reaches without moving an occupied one.
func (g *grid) region(occupied cellSet, cell int) cellSet {
	for region := only(cell); ; {
		grown := region | g.around(region)&^occupied
		if grown == region {
			return region
		}
		region = grown
	}
}

// parity flips whenever one of the occupied cells moves a step.
func (g *grid) parity(occupied cellSet) int { return (occupied & g.dark).size() % 2 }
