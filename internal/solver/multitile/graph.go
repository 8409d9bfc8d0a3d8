package multitile

import (
	"math/bits"

	"slidesolver/internal/puzzle/sliding"
)

// This file describes the graph that both the tables and the search walk.
//
// Call the boards that differ only by a slide along the blank's row a row class,
// and likewise a column class. Every board lies in one of each, so it is an edge
// between the two. An optimal solution never slides twice running along the same
// line, so it is a path of classes, rows and columns by turns, with one class for
// each slide. It starts at one of the start's two classes and ends at one of the goal's.
//
// A class is written as its line and an arrangement: the tiles as they lie once the
// blank has slid to the end of that line, and from there to the last cell. Going from
// a row's class to a column's then takes the blank from the last cell round a
// rectangle and back, which changes nothing if either line is the last of its kind.

const (
	maxCells = 16
	// maxLines is more than the 10 of 2x8, so that a mask can stand in for a bounds check.
	maxLines  = 16
	labelBits = 3
	maxLabels = 1 << labelBits
)

// line is a row or a column of a board. The rows are numbered first.
type line = uint8

// arrangement has the label of the tile in each cell, the first cell's lowest, and 0 for the blank.
type arrangement uint64

// slide is what one slide does to an arrangement: it moves some cells' labels by one cell.
type slide struct {
	moved    arrangement
	rotation int
}

// slideBetween takes the blank from one cell to another in its row or column.
func slideBetween(shape sliding.Shape, from, to int) slide {
	if from == to {
		return slide{}
	}
	step := (to - from) / shape.Distance(from, to)
	s := slide{rotation: -step * labelBits}
	for cell := to; cell != from; cell -= step {
		s.moved |= (maxLabels - 1) << (cell * labelBits)
	}
	return s
}

func (s *slide) apply(a arrangement) arrangement {
	moved := a & s.moved
	return a ^ moved | arrangement(bits.RotateLeft64(uint64(moved), s.rotation))
}

// edge turns the arrangement of a class into that of a neighbour: two slides lead
// from the last cell to the board that both share, and two more lead back.
type edge [4]slide

// apply is too long to be inlined, so the inner loops write it out.
func (e *edge) apply(a arrangement) arrangement {
	return e[3].apply(e[2].apply(e[1].apply(e[0].apply(a))))
}

// graph is the edges of one shape.
type graph struct {
	sliding.Shape
	// edges is indexed by a class's line and by the line that crosses it.
	edges [maxLines][maxLines]edge
}

func newGraph(shape sliding.Shape) *graph {
	g, last := &graph{Shape: shape}, shape.Cells()-1
	for cell := range shape.Cells() {
		lines := g.linesThrough(cell)
		for axis, from := range lines {
			to := lines[1-axis]
			g.edges[from][to] = edge{
				slideBetween(shape, last, g.end(from)), slideBetween(shape, g.end(from), cell),
				slideBetween(shape, cell, g.end(to)), slideBetween(shape, g.end(to), last),
			}
		}
	}
	return g
}

// The axes. They also tell the two sides of the graph apart.
const (
	rows = iota
	columns
)

func (g *graph) lineCount() int { return g.Height + g.Width }

// lines gives the first line of an axis, and the one after its last.
func (g *graph) lines(axis int) (first, end line) {
	if axis == rows {
		return 0, line(g.Height)
	}
	return line(g.Height), line(g.lineCount())
}

func (g *graph) axisOf(l line) int {
	if int(l) < g.Height {
		return rows
	}
	return columns
}

// linesThrough gives a cell's row and column.
func (g *graph) linesThrough(cell int) [2]line {
	return [2]line{rows: line(cell / g.Width), columns: line(g.Height + cell%g.Width)}
}

// crossing is the cell where a row and a column meet, given in either order.
func (g *graph) crossing(a, b line) int { return int(min(a, b))*g.Width + int(max(a, b)) - g.Height }

// end is the last cell of a line.
func (g *graph) end(l line) int {
	_, end := g.lines(1 - g.axisOf(l))
	return g.crossing(l, end-1)
}

// keepsArrangement reports whether the edge between two lines changes nothing but the line.
func (g *graph) keepsArrangement(a, b line) bool {
	return g.end(a) == g.Cells()-1 || g.end(b) == g.Cells()-1
}

// classOf gives the arrangement of a board's class along one of the blank's lines.
func (g *graph) classOf(board arrangement, blank int, l line) arrangement {
	toEnd, toLast := slideBetween(g.Shape, blank, g.end(l)), slideBetween(g.Shape, g.end(l), g.Cells()-1)
	return toLast.apply(toEnd.apply(board))
}
