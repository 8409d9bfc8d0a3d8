// Package packed holds boards of up to 25 cells in 128 bits, and heuristics that
// follow them from move to move. It serves the searches that expand one node at a time.
package packed

import (
	"math/bits"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
)

const (
	tileBits = 5
	tileMask = 1<<tileBits - 1
)

// Board is one 128-bit number, with five bits for each cell, the first lowest. A
// tile, the blank included, is named by its goal cell. The top three bits are 0.
type Board struct{ Low, High uint64 }

func pack(board *pdb.Board) (b Board) {
	for cell, tile := range board {
		b = b.Flip(uint8(cell), tile)
	}
	return b
}

func (s *Space) unpack(b Board) (board pdb.Board) {
	for cell := range board[:s.Cells()] {
		board[cell] = uint8(b.Low) & tileMask
		b = Board{b.Low>>tileBits | b.High<<(64-tileBits), b.High >> tileBits}
	}
	return board
}

// At is the tile in a cell. Like Flip, it relies on a shift of 64 or more, as a
// negative one becomes, giving 0.
func (b Board) At(cell uint8) uint8 {
	shift := tileBits * uint(cell)
	return uint8(b.Low>>shift|b.High<<(64-shift)|b.High>>(shift-64)) & tileMask
}

// Flip XORs the tile in a cell with toggled. Doing so in two cells, with the XOR of their tiles, swaps them.
func (b Board) Flip(cell, toggled uint8) Board {
	shift, wide := tileBits*uint(cell), uint64(toggled)
	return Board{b.Low ^ wide<<shift, b.High ^ (wide>>(64-shift) | wide<<(shift-64))}
}

// Hash mixes a board into a word whose top bits are the best.
func (b Board) Hash() uint64 {
	high, low := bits.Mul64(b.Low^0x9e3779b97f4a7c15, b.High^0xd1b54a32d192ed03)
	return (high ^ low) * 0xff51afd7ed558ccd
}

// NoMove is the last move of the start.
const NoMove = sliding.MoveCount

// State is a board with what it takes to make and estimate its children.
type State struct {
	Tiles Board
	memo  patternMemo
	Blank uint8
	Last  sliding.Move
}

// Child is a state with its estimate, and the tile that moved to make it.
type Child struct {
	State
	H    int
	tile uint8
}

// Space makes the states of one puzzle.
type Space struct {
	sliding.Shape
	Start State
	// Home is the blank's goal cell, and so its name.
	Home uint8
	// Target is the cell that each move takes the blank to, or -1 off the board.
	Target [pdb.MaxCells][sliding.MoveCount]int8
	Order  sliding.Order
}

// NewSpace keeps the puzzle's own directions, and so can keep an order of moves.
func NewSpace(puzzle sliding.Puzzle, order sliding.Order) *Space {
	var board pdb.Board
	home := puzzle.Goal.Places()
	for cell, tile := range puzzle.Start.Tiles {
		board[cell] = uint8(home[tile])
	}
	return newSpace(puzzle.Start.Shape, &board, puzzle.Start.BlankCell(), order)
}

// StandardSpace turns the board by a frame, as pattern databases need. The frame must restore its moves.
func StandardSpace(frame pdb.Frame, start sliding.Board) *Space {
	board, blank := frame.Standard(start)
	return newSpace(frame.Shape, &board, blank, sliding.Order{})
}

func newSpace(shape sliding.Shape, board *pdb.Board, blank int, order sliding.Order) *Space {
	s := &Space{Shape: shape, Start: State{Tiles: pack(board), Blank: uint8(blank), Last: NoMove}, Home: board[blank], Order: order.OrDefault()}
	for cell := range shape.Cells() {
		for move := range sliding.MoveCount {
			s.Target[cell][move] = -1
			if next, inside := shape.Neighbor(cell, move); inside {
				s.Target[cell][move] = int8(next)
			}
		}
	}
	return s
}

// Children makes every move but the one back, in order. It leaves H unset.
func (s *Space) Children(parent *State, buffer *[sliding.MoveCount]Child) []Child {
	count, targets := 0, &s.Target[parent.Blank]
	for _, move := range &s.Order {
		target := targets[move%sliding.MoveCount]
		if target < 0 || move.Reverse() == parent.Last {
			continue
		}
		c, cell := &buffer[count%len(buffer)], uint8(target)
		c.tile = parent.Tiles.At(cell)
		c.Tiles = parent.Tiles.Flip(cell, c.tile^s.Home).Flip(parent.Blank, c.tile^s.Home)
		c.Blank, c.Last = cell, move
		count++
	}
	return buffer[:count]
}

// Undo takes back the move that led to a board.
func (s *Space) Undo(tiles Board, blank uint8, move sliding.Move) (Board, uint8) {
	cell := uint8(s.Target[blank][move.Reverse()])
	swap := tiles.At(cell) ^ s.Home
	return tiles.Flip(cell, swap).Flip(blank, swap), cell
}
