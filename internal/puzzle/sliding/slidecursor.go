package sliding

import (
	"encoding/binary"
	"slices"
)

// SlideCursor is any Problem as a search sees it: it stands on an arrangement of
// kinds, and moves by the slides of the metric. Cursor does the same for a Puzzle
// under the single-tile metric, and is quicker, as it keeps its heuristic up to date.
type SlideCursor struct {
	Kinds
	metric Metric
	blank  int
	// balance is scratch space for stepsAcross.
	balance []int32
}

// NewSlideCursor returns a cursor on the problem's start.
func NewSlideCursor(p Problem) *SlideCursor {
	kinds := p.Kinds()
	return &SlideCursor{kinds, p.Metric, p.Start.BlankCell(), make([]int32, len(kinds.supply))}
}

// IsGoal reports whether every cell that counts holds the kind that it wants.
func (c *SlideCursor) IsGoal() bool {
	for cell := range c.Held {
		if !c.Fits(cell, cell) {
			return false
		}
	}
	return true
}

// AppendMoves appends the slides that cost 1.
func (c *SlideCursor) AppendMoves(slides []Slide) []Slide {
	return c.metric.AppendSlides(slides, c.Shape, c.blank)
}

// Make makes a slide, at a cost of 1.
func (c *SlideCursor) Make(slide Slide) int {
	step := c.stride(slide.Move)
	for range slide.Steps {
		c.Held[c.blank] = c.Held[c.blank+step]
		c.blank += step
	}
	c.Held[c.blank] = blankKind
	return 1
}

// Reverse is the slide that undoes one.
func (*SlideCursor) Reverse(slide Slide) Slide { return slide.Reverse() }

// AppendState appends the kind in each cell.
func (c *SlideCursor) AppendState(state []byte) []byte {
	for _, kind := range c.Held {
		state = binary.AppendUvarint(state, uint64(kind))
	}
	return state
}

// SetState goes to a state that AppendState wrote.
func (c *SlideCursor) SetState(state []byte) {
	for cell := range c.Held {
		kind, length := binary.Uvarint(state)
		c.Held[cell], state = Kind(kind), state[length:]
	}
	c.blank = slices.Index(c.Held, blankKind)
}

// Misplaced is a lower bound: a tile must step into each cell that wants one and holds something else.
func (c *SlideCursor) Misplaced() int {
	cells := 0
	for cell, wanted := range c.Wanted {
		cells += oneIf(wanted != blankKind && !c.Fits(cell, cell))
	}
	return c.metric.LeastCost(cells, max(c.Width, c.Height))
}

// Manhattan is a lower bound from the steps that tiles must take along each axis.
// For tiles that all differ it is the Manhattan distance. Equal tiles can hide
// their faults from both axes, so it is never less than Misplaced.
func (c *SlideCursor) Manhattan() int {
	vertical, horizontal := c.stepsAcross(c.Height, c.Width, c.Width, 1), c.stepsAcross(c.Width, 1, c.Height, c.Width)
	return max(c.metric.LeastCost(vertical, c.Height)+c.metric.LeastCost(horizontal, c.Width), c.Misplaced())
}

// stepsAcross sums, over the cuts between neighbouring lines, the tiles that must
// cross. If one side of a cut wants more of a kind than it holds, the rest must come from the other.
func (c *SlideCursor) stepsAcross(lines, lineStride, length, cellStride int) (steps int) {
	// A kind's balance is what the lines so far hold of it, less what they want. Below 0
	// they lack some, and above the kind's spare tiles, the other lines do.
	clear(c.balance)
	crossing := 0
	add := func(kind Kind, change int32) {
		if kind >= firstWantedKind && kind != AnyKind {
			spare, before := c.supply[kind]-c.demand[kind], c.balance[kind]
			c.balance[kind] += change
			crossing += int(max(-c.balance[kind], c.balance[kind]-spare, 0) - max(-before, before-spare, 0))
		}
	}
	for line := range lines - 1 {
		for i := range length {
			add(c.Held[line*lineStride+i*cellStride], 1)
			add(c.Wanted[line*lineStride+i*cellStride], -1)
		}
		steps += crossing
	}
	return steps
}
