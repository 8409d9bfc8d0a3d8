package partial

import (
	"encoding/binary"
	"slices"

	"slidesolver/internal/puzzle/sliding"
)

// Cursor is a problem as the textbook searches see it, with the tables' distances kept up to date move by move.
type Cursor struct {
	*sliding.SlideCursor
	views []view
	frame frame
	// blank is in the problem's own position.
	blank  int
	places [maxViews]place
}

// NewCursor takes a solvable problem of the heuristic's class, and stands on its start.
func (h *Heuristic) NewCursor(p sliding.Problem) *Cursor {
	c := &Cursor{SlideCursor: sliding.NewSlideCursor(p), views: h.views, blank: p.Start.BlankCell()}
	c.frame, _ = frameOf(c.Kinds, p.Metric)
	labels, blank := c.frame.board(c.Held)
	for i := range c.views {
		c.places[i] = c.views[i].measured(labels[:len(c.Held)], blank)
	}
	return c
}

// Estimate is h.
func (c *Cursor) Estimate() int { return max(slices.Max(c.places[:]).distance(), c.Manhattan()) }

// Make makes a slide, at a cost of 1.
func (c *Cursor) Make(slide sliding.Slide) int {
	for range slide.Steps {
		next, _ := c.Neighbor(c.blank, slide.Move)
		for i := range c.views {
			v := &c.views[i]
			c.places[i] = v.step(c.places[i], v.cells[c.frame.cells[c.blank]], v.cells[c.frame.cells[next]])
		}
		c.blank = next
	}
	for i := range c.views {
		v := &c.views[i]
		c.places[i] = c.places[i].corrected(v.code(c.places[i], v.cells[c.frame.cells[c.blank]]))
	}
	return c.SlideCursor.Make(slide)
}

// AppendState puts the distances before the board. They follow from it, but would be slow to measure again.
func (c *Cursor) AppendState(state []byte) []byte {
	for _, p := range c.places[:len(c.views)] {
		state = binary.AppendUvarint(state, uint64(p.distance()))
	}
	return c.SlideCursor.AppendState(state)
}

// SetState goes to a state that AppendState wrote.
func (c *Cursor) SetState(state []byte) {
	for i := range c.views {
		distance, length := binary.Uvarint(state)
		c.places[i], state = place(distance)<<distanceShift, state[length:]
	}
	c.SlideCursor.SetState(state)
	c.blank = slices.Index(c.Held, 0)
	labels, _ := c.frame.board(c.Held)
	for i := range c.views {
		c.places[i] |= c.views[i].locate(labels[:len(c.Held)])
	}
}
