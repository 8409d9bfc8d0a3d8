package partial

import (
	"slidesolver/internal/puzzle/sliding"
)

const maxViews = 8

// Heuristic is the open tables of one class. Any number of searches may share it.
type Heuristic struct {
	class pattern
	// The greatest of the views' distances is h.
	views  []view
	slides *slides
	// exits lists, for the blank's cell and the last move, the slides that an optimal solution can go on with.
	exits [MaxCells][noMove + 1][]slide
	goal  *goal
}

// noMove is the last move of the start.
const noMove = sliding.MoveCount

// view is one way to read a table: the class's labels and cells become the table's.
type view struct {
	*table
	labels relabelling
	cells  [64]uint8
	// passed has the table's cells whose tiles a slide moves, by its key.
	passed []uint64
}

// Assemble is given the bytes of each of the plan's blobs, which must outlast the heuristic.
func (p *Plan) Assemble(blobs [][]byte) *Heuristic {
	h, shape := &Heuristic{class: p.class, slides: newSlides(&p.class), goal: newGoal(&p.class)}, p.class.shape
	tables := make([]*table, len(p.tables))
	for i := range tables {
		tables[i] = p.tables[i].open(blobs[i], h.slides)
	}
	for _, a := range p.abstractions {
		v, cells := view{table: tables[a.table], labels: a.labels}, cellsOf(a.turn, shape)
		copy(v.cells[:], cells[:])
		v.passed = make([]uint64, h.slides.count)
		for blank, slides := range h.slides.from {
			for _, s := range slides {
				for cell := uint8(blank); cell != s.to; cell += s.stride {
					v.passed[s.key] |= 1 << cells[cell+s.stride]
				}
			}
		}
		h.views = append(h.views, v)
	}
	for cell := range uint8(shape.Cells()) {
		for _, s := range h.slides.from[cell] {
			for last := range noMove + 1 {
				if last == noMove || p.class.metric.MayFollow(last, s.Move) {
					h.exits[cell][last] = append(h.exits[cell][last], s)
				}
			}
		}
	}
	return h
}

// HasTables is false where none is quick enough to build yet, or small enough.
func (h *Heuristic) HasTables() bool { return len(h.views) > 0 }

// locate gives a board of the class as the view's table sees it, with no distance.
func (v *view) locate(board []label) place {
	var seen [MaxCells]label
	for cell, l := range board {
		seen[v.cells[cell]] = v.labels[l]
	}
	return v.placeOf(seen[:len(board)])
}

func (v *view) measured(board []label, blank uint8) place {
	p := v.locate(board)
	return p | place(v.measure(p, v.cells[blank]))<<distanceShift
}
