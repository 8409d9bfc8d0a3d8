package beam

import (
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

type offset = learned.Offset

// box is a rectangle of cells, with both corners in it.
type box struct{ first, last offset }

func boxOf(shape sliding.Shape) box {
	return box{last: offset{Rows: shape.Height - 1, Columns: shape.Width - 1}}
}

func boxAt(place offset) box { return box{place, place} }

func (b box) shape() sliding.Shape {
	return sliding.Shape{Width: b.last.Columns - b.first.Columns + 1, Height: b.last.Rows - b.first.Rows + 1}
}

func (b box) with(place offset) box {
	return box{
		offset{Rows: min(b.first.Rows, place.Rows), Columns: min(b.first.Columns, place.Columns)},
		offset{Rows: max(b.last.Rows, place.Rows), Columns: max(b.last.Columns, place.Columns)},
	}
}

// nearest is the cell of b that is nearest to a place.
func (b box) nearest(place offset) offset {
	return offset{
		Rows:    min(max(place.Rows, b.first.Rows), b.last.Rows),
		Columns: min(max(place.Columns, b.first.Columns), b.last.Columns),
	}
}

func (b box) distance(place offset) int { return b.nearest(place).Minus(place).Steps() }

// grown is b with a margin, as far as that lies within bounds.
func (b box) grown(margin int, bounds box) box {
	by := offset{Rows: margin, Columns: margin}
	return box{bounds.nearest(b.first.Minus(by)), bounds.nearest(b.last.Plus(by))}
}

// inner is b without a margin on the sides that do not lie on those of bounds.
func (b box) inner(margin int, bounds box) box {
	before, after := b.first.Minus(bounds.first).Clamp(1), bounds.last.Minus(b.last).Clamp(1)
	return box{b.first.Plus(before.Times(margin)), b.last.Minus(after.Times(margin))}
}

func (b box) places(yield func(offset) bool) {
	for row := b.first.Rows; row <= b.last.Rows; row++ {
		for column := b.first.Columns; column <= b.last.Columns; column++ {
			if !yield(offset{Rows: row, Columns: column}) {
				return
			}
		}
	}
}

func (b box) joined(other box) box { return b.with(other.first).with(other.last) }

// corner is the corner of b that lies farthest in a diagonal direction.
func (b box) corner(direction offset) offset { return b.nearest(direction.Times(sliding.MaxCells)) }

// farthest is the corner of b that is farthest from a place.
func (b box) farthest(place offset) offset {
	corner := b.first
	if place.Rows-b.first.Rows < b.last.Rows-place.Rows {
		corner.Rows = b.last.Rows
	}
	if place.Columns-b.first.Columns < b.last.Columns-place.Columns {
		corner.Columns = b.last.Columns
	}
	return corner
}

// within is b in the coordinates of a box round it.
func (b box) within(outer box) box { return box{b.first.Minus(outer.first), b.last.Minus(outer.first)} }

// nth is the place that number counts as i.
func (b box) nth(i int) offset {
	width := b.shape().Width
	return b.first.Plus(offset{Rows: i / width, Columns: i % width})
}

// number counts b's cells row by row, up to a place.
func (b box) number(place offset) int {
	within := place.Minus(b.first)
	return within.Rows*b.shape().Width + within.Columns
}
