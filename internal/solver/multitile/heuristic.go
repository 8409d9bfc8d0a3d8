package multitile

import "slidesolver/internal/solver/pdb"

const (
	// Two tables prune far more than one of twice the size.
	tablesPerTarget = 2
	maxViews        = 2 * tablesPerTarget
)

// Heuristic is the open tables of one class of goals. Any number of searches may share it.
type Heuristic struct {
	graph *graph
	// views is indexed by the axis of a solution's last slide. The greatest of their distances is h.
	views [2][]*view
	// crossings lists, for the lines through the blank, the others that cross the first.
	crossings [maxLines][maxLines][]line
}

// Assemble is given the bytes of each of the plan's blobs, which must outlast the heuristic.
func (p *Plan) Assemble(blobs [][]byte) *Heuristic {
	h := &Heuristic{graph: newGraph(p.class.Shape)}
	for i, t := range p.tables {
		d := t.open(blobs[i])
		for axis := range h.views {
			if targetOf(p.class, axis) == t.target {
				plain, mirrored := newView(d, h.graph, p.class.Home, axis, false), newView(d, h.graph, p.class.Home, axis, true)
				h.views[axis] = append(h.views[axis], plain, mirrored)
			}
		}
	}
	for l := range line(h.graph.lineCount()) {
		first, end := h.graph.lines(1 - h.graph.axisOf(l))
		for from := first; from < end; from++ {
			for next := first; next < end; next++ {
				if next != from {
					h.crossings[l][from] = append(h.crossings[l][from], next)
				}
			}
		}
	}
	return h
}

// view is one way to read a table. It transposes the board if the last slide is to be
// along a column. It may also mirror the board left to right: that keeps the blank's goal
// row, so the same table applies, but other tiles share a label and the bound is another.
type view struct {
	*database
	// labels is indexed by a tile's goal cell.
	labels [maxCells]uint8
	// cells and lines give those of the table for those of the board.
	cells [maxCells]uint8
	lines [maxLines]line
	// edges is the table's, indexed by the board's lines.
	edges [maxLines * maxLines]edge
}

func newView(d *database, board *graph, home, axis int, isMirrored bool) *view {
	v := &view{database: d}
	for cell := range board.Cells() {
		place := [2]int{cell / board.Width, cell % board.Width}
		row, column := place[axis], place[1-axis]
		if isMirrored {
			column = d.shape.Width - 1 - column
		}
		turned := row*d.shape.Width + column
		own, tables := board.linesThrough(cell), d.graph.linesThrough(turned)
		v.cells[cell], v.lines[own[axis]], v.lines[own[1-axis]] = uint8(turned), tables[rows], tables[columns]
	}
	labels := d.labels()
	for cell, turned := range v.cells[:board.Cells()] {
		switch {
		case turned < v.cells[home]:
			v.labels[cell] = labels[turned]
		case turned > v.cells[home]:
			v.labels[cell] = labels[turned-1]
		}
	}
	for i := range v.edges {
		v.edges[i] = d.graph.edges[v.lines[i/maxLines]][v.lines[i%maxLines]]
	}
	return v
}

// classOf gives a board's class along one of the blank's lines.
func (v *view) classOf(board *pdb.Board, blank int, l line) arrangement {
	var labelled arrangement
	for cell, tile := range board[:v.shape.Cells()] {
		labelled |= arrangement(v.labels[tile]) << (v.cells[cell] * labelBits)
	}
	return v.graph.classOf(labelled, int(v.cells[blank]), v.lines[l])
}

// measured is an arrangement with its distance in the top byte, which slides and ranks ignore.
type measured = arrangement

const distanceShift = 56

// corrected turns the distance of a class's neighbour into its own, given its entry. One that is not that of h+1 is that of h-1.
func (a measured) corrected(entry uint64) measured {
	fell := entry ^ entryOf(uint64(a>>distanceShift)+1)
	return a + measured(1-2*fell)<<distanceShift
}
