package sliding

import (
	"encoding/binary"
	"math/bits"
)

// CursorBytesPerCell bounds the memory that a Cursor and one encoded state take.
const CursorBytesPerCell = 32

// A state holds the whole board if each tile fits in a byte.
const maxWholeCells = 256

// Cursor stands on one board, and is a puzzle as a search sees it. It keeps a
// heuristic up to date move by move, so a move costs little on any size of board.
type Cursor struct {
	layout
	heuristic Heuristic
	start     []Tile
	blank     int
	// astray counts the cells that differ from the goal.
	astray int
	// changed has a bit for each cell that differs from the start. It is nil on a small board.
	changed []uint64

	estimate int
	// Half of all moves take back the last one, so its estimate is worth keeping.
	lastBlank, lastEstimate int
}

// NewCursor returns a cursor on the puzzle's start.
func NewCursor(p Puzzle, h Heuristic) *Cursor {
	c := &Cursor{layout: newLayout(p), heuristic: h, start: p.Start.Tiles, blank: p.Start.BlankCell(), lastBlank: -1}
	if cells := p.Start.Cells(); cells > maxWholeCells {
		c.changed = make([]uint64, (cells+63)/64)
	}
	for cell, tile := range c.start {
		if tile != p.Goal.Tiles[cell] {
			c.astray++
		}
	}
	c.estimate = h.total(&c.layout)
	return c
}

// Board is the board that the cursor stands on. It changes with the cursor.
func (c *Cursor) Board() Board { return c.board }

// IsGoal reports whether every tile is home.
func (c *Cursor) IsGoal() bool { return c.astray == 0 }

// Estimate is the value of the cursor's heuristic.
func (c *Cursor) Estimate() int { return c.estimate }

// AppendMoves appends the moves that keep the blank on the board, in the order
// up, right, down, left.
func (c *Cursor) AppendMoves(moves []Move) []Move {
	blank := c.spots[c.blank]
	if blank.row > 0 {
		moves = append(moves, Up)
	}
	if int(blank.column) < c.board.Width-1 {
		moves = append(moves, Right)
	}
	if int(blank.row) < c.board.Height-1 {
		moves = append(moves, Down)
	}
	if blank.column > 0 {
		moves = append(moves, Left)
	}
	return moves
}

// Make moves the blank, at a cost of 1.
func (c *Cursor) Make(move Move) int {
	to := c.blank
	from := to + c.board.stride(move)
	before := c.estimate
	if from == c.lastBlank {
		c.slide(from, to)
		c.estimate = c.lastEstimate
	} else {
		c.estimate -= c.heuristic.share(&c.layout, from, move)
		c.slide(from, to)
		c.estimate += c.heuristic.share(&c.layout, to, move)
	}
	c.lastBlank, c.lastEstimate = to, before
	return 1
}

// Reverse is the move that undoes one.
func (*Cursor) Reverse(move Move) Move { return move.Reverse() }

func (c *Cursor) slide(from, to int) {
	c.put(to, c.board.Tiles[from])
	c.put(from, Blank)
	c.blank = from
}

func (c *Cursor) put(cell int, tile Tile) {
	wanted := c.goal[cell]
	c.astray += oneIf(tile != wanted) - oneIf(c.board.Tiles[cell] != wanted)
	c.board.Tiles[cell] = tile
	if c.changed != nil {
		word, bit := &c.changed[uint(cell)/64], uint(cell)%64
		*word = *word&^(1<<bit) | uint64(oneIf(tile != c.start[cell]))<<bit
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// AppendState appends the board. A small one is a byte for each cell. A large
// one is the cells that differ from the start, each with its tile, which is
// short for any board near enough to search. The estimate and the blank's cell
// come first, to save working them out again.
func (c *Cursor) AppendState(state []byte) []byte {
	state = binary.AppendUvarint(state, uint64(c.estimate))
	state = binary.AppendUvarint(state, uint64(c.blank))
	if c.changed == nil {
		for _, tile := range c.board.Tiles {
			state = append(state, byte(tile))
		}
		return state
	}
	for cell := range c.changedCells {
		state = binary.LittleEndian.AppendUint32(state, uint32(cell)<<16|uint32(c.board.Tiles[cell]))
	}
	return state
}

// SetState goes to a state that AppendState wrote.
func (c *Cursor) SetState(state []byte) {
	estimate, n := binary.Uvarint(state)
	blank, m := binary.Uvarint(state[n:])
	c.estimate, c.blank, c.lastBlank, state = int(estimate), int(blank), -1, state[n+m:]
	if c.changed == nil {
		for cell, tile := range state {
			if c.board.Tiles[cell] != Tile(tile) {
				c.put(cell, Tile(tile))
			}
		}
		return
	}
	for cell := range c.changedCells {
		c.put(cell, c.start[cell])
	}
	for ; len(state) > 0; state = state[4:] {
		pair := binary.LittleEndian.Uint32(state)
		c.put(int(pair>>16), Tile(uint16(pair)))
	}
}

func (c *Cursor) changedCells(yield func(cell int) bool) {
	for i, word := range c.changed {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
