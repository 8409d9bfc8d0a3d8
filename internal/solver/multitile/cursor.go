package multitile

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
)

// Cursor is a puzzle as the textbook searches see it, with the tables' distances kept up to date slide by slide.
type Cursor struct {
	*sliding.SlideCursor
	// start's roots are the classes of the board that the cursor stands on.
	start *start
	// cells gives the standard position's cell for each of the puzzle's, and names the name there of each kind of tile.
	cells, names [maxCells + 1]uint8
	blank        int
}

// NewCursor takes a solvable puzzle whose goal is of the heuristic's class, and stands on its start.
func (h *Heuristic) NewCursor(p sliding.Puzzle) *Cursor {
	problem := p.Problem()
	problem.Metric = sliding.MultiTile
	c := &Cursor{SlideCursor: sliding.NewSlideCursor(problem), start: h.newStart(p), blank: p.Start.BlankCell()}
	for cell, kind := range c.Wanted {
		c.cells[cell] = uint8(c.start.frame.Turn().Cell(p.Start.Shape, cell))
		c.names[kind] = c.cells[cell] // a tile is named by its goal cell
	}
	return c
}

// Estimate is h.
func (c *Cursor) Estimate() int {
	if h := c.start.nearest(); h > 0 || !c.IsGoal() {
		return 1 + h
	}
	return 0
}

// Make makes a slide, at a cost of 1. The class along the slide's line stays, and the other becomes a neighbour of that one.
func (c *Cursor) Make(slide sliding.Slide) int {
	c.blank = slide.End(c.Shape, c.blank)
	lines, along := c.start.graph.linesThrough(int(c.cells[c.blank])), rows
	if lines[rows] != c.start.roots[rows][0].line {
		along = columns
	}
	for last, views := range c.start.views {
		from, to := &c.start.roots[along][last], &c.start.roots[1-along][last]
		to.line = lines[1-along]
		for i, v := range views {
			a := v.edges[from.line*maxLines+to.line].apply(from.views[i])
			to.views[i] = a.corrected(v.entry(a, v.lines[to.line]))
		}
	}
	return c.SlideCursor.Make(slide)
}

// AppendState puts the distances before the board. They follow from it, but would be slow to measure again.
func (c *Cursor) AppendState(state []byte) []byte {
	for _, roots := range &c.start.roots {
		for last, views := range c.start.views {
			for _, a := range roots[last].views[:len(views)] {
				state = append(state, byte(a>>distanceShift))
			}
		}
	}
	return c.SlideCursor.AppendState(state)
}

// SetState goes to a state that AppendState wrote.
func (c *Cursor) SetState(state []byte) {
	distances := state[:2*(len(c.start.views[rows])+len(c.start.views[columns]))]
	c.SlideCursor.SetState(state[len(distances):])
	c.blank = slices.Index(c.Held, 0)
	var board pdb.Board
	for cell, kind := range c.Held {
		board[c.cells[cell]] = c.names[kind]
	}
	c.start.locate(&board, int(c.cells[c.blank]), func(*view, arrangement, line) int {
		distance := distances[0]
		distances = distances[1:]
		return int(distance)
	})
}
