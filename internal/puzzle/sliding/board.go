// Package sliding holds the rules of sliding puzzles on any rectangle: boards,
// moves, goals and solvability.
package sliding

import (
	"fmt"
	"slices"
)

// MaxCells is the size of the largest board.
const MaxCells = 10_000

// Tile is the number on a tile.
type Tile uint32

// MaxTile is the largest number that a tile may bear.
const MaxTile = 999_999_999

// Blank is the tile that stands for the empty cell.
const Blank Tile = 0

// Shape is the size of a board. Cells are numbered row by row from 0.
type Shape struct{ Width, Height int }

// Cells is the number of cells, the blank's included.
func (s Shape) Cells() int { return s.Width * s.Height }

// IsLine reports whether the board is one row or one column, where tiles
// cannot pass each other.
func (s Shape) IsLine() bool { return s.Width == 1 || s.Height == 1 }

// Distance is the number of steps between two cells.
func (s Shape) Distance(from, to int) int {
	rows, columns := from/s.Width-to/s.Width, from%s.Width-to%s.Width
	return max(rows, -rows) + max(columns, -columns)
}

// String gives width x height, as in "5x3".
func (s Shape) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Board is an arrangement of tiles. That of a Puzzle holds each of 0 to Cells-1
// once; whoever makes one from outside input checks that.
type Board struct {
	Shape
	Tiles []Tile
}

// Clone returns a board that shares no memory with b.
func (b Board) Clone() Board { return Board{b.Shape, slices.Clone(b.Tiles)} }

// Equal reports whether both boards have the same shape and tiles.
func (b Board) Equal(other Board) bool {
	return b.Shape == other.Shape && slices.Equal(b.Tiles, other.Tiles)
}

// BlankCell is the cell that holds the blank.
func (b Board) BlankCell() int { return slices.Index(b.Tiles, Blank) }

// Places gives the cell of each tile of a Puzzle's board.
func (b Board) Places() []int { return b.placesIn(nil) }

// smallPlaces is room, on the caller's stack, for the places of a board whose solution takes only microseconds.
type smallPlaces [16]int

// placesIn is Places in the memory of room, if that is enough.
func (b Board) placesIn(room []int) []int {
	places := slices.Grow(room[:0], len(b.Tiles))[:len(b.Tiles)]
	for cell, tile := range b.Tiles {
		places[tile] = cell
	}
	return places
}

// Rows gives the board's rows, which share its memory.
func (b Board) Rows() [][]Tile { return slices.Collect(slices.Chunk(b.Tiles, b.Width)) }

// String gives the board on one line, as in "1 2/3 0".
func (b Board) String() string {
	var text []byte
	for cell, tile := range b.Tiles {
		switch {
		case cell%b.Width != 0:
			text = append(text, ' ')
		case cell != 0:
			text = append(text, '/')
		}
		text = fmt.Append(text, tile)
	}
	return string(text)
}
