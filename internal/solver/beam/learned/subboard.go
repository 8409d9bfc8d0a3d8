package learned

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
)

// A sub-board has at most MaxCells cells, so that nine bits name a tile, and at most
// MaxSide in a line.
const (
	MaxCells = 512
	MaxSide  = 120
)

// MaxGridSize bounds the GridSize of any sub-board.
const MaxGridSize = MaxCells + 3*MaxSide + 3

// Piece is what a cell holds when a sub-board begins.
type Piece struct {
	// Home is the cell where it belongs, which may be outside the sub-board.
	Home Offset
	// Fixed keeps the blank out of the cell. The network still sees its tile.
	Fixed bool
	// Spare leaves the tile out of the distance.
	Spare bool
	// Free says that the tile may end anywhere. The network sees it as at home, wherever it is.
	Free bool
	// Pull is added to the score for each step between the tile and its home.
	Pull int32
}

// Cell is a Code in the low bits, and a tile's number in the rest.
type Cell uint16

const codeBits = 7

// Code is what the network sees of the cell.
func (c Cell) Code() Code { return Code(c & (1<<codeBits - 1)) }

// Tile is the index of the Piece that the cell holds.
func (c Cell) Tile() uint16 { return uint16(c >> codeBits) }

func cellOf(tile uint16, code Code) Cell { return Cell(tile)<<codeBits | Cell(code) }

// Grid is one arrangement of a sub-board, row by row, with walls all round. A single
// column of wall serves as the right side of one row and the left of the next.
// EnablePairs adds a second half.
type Grid []Cell

// GridSize is the length of a grid of this shape, without a second half.
func GridSize(shape sliding.Shape) int { return (shape.Width+1)*(shape.Height+2) + 1 }

// SubBoard is a board, or a part of one, prepared for scoring. It does not change
// once it is made, so threads may share it.
type SubBoard struct {
	// Start is the first arrangement, Blank the blank's index in it, and Distance its Manhattan distance.
	Start           Grid
	Blank, Distance int
	// Steps is what each move adds to an index.
	Steps [sliding.MoveCount]int

	weights   *Weights
	size      Offset
	stride    int
	blankHome Offset
	spots     []spot
	zones     []uint16 // the row of each index's zone
	tiles     [MaxCells]tile
	// blank is the blank's cell. Its piece has a number too, and is in no line.
	blank Cell
	// lineHomes has each piece's home as lineHome gives it, for rows and for columns.
	lineHomes [Axes][MaxCells]uint32
	hasPairs  bool
	// extraSteps is what the nth step from home along an axis costs on top of Weights.Tile. The last entry holds for all after it.
	extraSteps []int32
}

// spot is what a sub-board knows of one index of its grids.
type spot struct {
	row, column int8
	exits       uint8  // a bit for each move that the blank can make
	windows     uint32 // a bit for each cell of the patch round it that is not a wall
	potential   int32
	blankCost   int32 // the cost of the blank being here
}

func (s spot) place() Offset { return Offset{int(s.row), int(s.column)} }

type tile struct {
	row, column int16  // of its home
	atHome      uint16 // the index of its code in the second half of a grid, if the sub-board scores pairs
	counts      int8
	isFree      bool
	pull        int32
}

func (t tile) home() Offset { return Offset{int(t.row), int(t.column)} }

// toHome is how far the tile has to go from a place.
func (t tile) toHome(place Offset) Offset {
	if t.isFree {
		return Offset{}
	}
	return t.home().Minus(place)
}

// Fits reports whether a sub-board can hold a whole board of this shape.
func Fits(shape sliding.Shape) bool {
	return shape.Cells() <= MaxCells && max(shape.Width, shape.Height) <= MaxSide
}

// WholeBoard prepares a puzzle that Fits.
func WholeBoard(w *Weights, p sliding.Puzzle) *SubBoard {
	homes := p.Goal.Places()
	pieces := make([]Piece, p.Start.Cells())
	for cell, tile := range p.Start.Tiles {
		pieces[cell].Home = Offset{homes[tile] / p.Goal.Width, homes[tile] % p.Goal.Width}
	}
	return NewSubBoard(w, p.Start.Shape, pieces, p.Start.BlankCell())
}

// NewSubBoard prepares pieces, given row by row, of which the one at index blank is the blank.
func NewSubBoard(w *Weights, shape sliding.Shape, pieces []Piece, blank int) *SubBoard {
	stride, length := shape.Width+1, GridSize(shape)
	s := &SubBoard{
		Start:   slices.Repeat(Grid{cellOf(0, WallCode)}, length),
		Steps:   [...]int{sliding.Up: -stride, sliding.Right: 1, sliding.Down: stride, sliding.Left: -1},
		weights: w, size: Offset{shape.Height, shape.Width}, stride: stride, blankHome: pieces[blank].Home,
		spots: make([]spot, length),
		zones: make([]uint16, length),
	}
	s.SetStepCosts(Reach+1, func(n int) int32 { return w.stepCost(min(n, Reach)) })
	for i, piece := range pieces {
		s.put(uint16(i), Offset{i / shape.Width, i % shape.Width}, piece, i == blank)
	}
	return s
}

func (s *SubBoard) index(place Offset) int { return (place.Rows+1)*s.stride + place.Columns + 1 }

func (s *SubBoard) put(number uint16, place Offset, piece Piece, isBlank bool) {
	index := s.index(place)
	away := s.blankHome.Minus(place).Clamp(blankReach).Abs()
	spot := &s.spots[index]
	spot.row, spot.column = int8(place.Rows), int8(place.Columns)
	spot.blankCost = s.weights.Blank[away.Rows][away.Columns]
	spot.windows = patchWithin(place, s.size)
	for move, step := range s.Steps {
		if !piece.Fixed {
			s.spots[index-step].exits |= 1 << move
		}
	}
	s.zones[index] = uint16(zoneOf(place, s.size, s.blankHome).Row())
	if isBlank {
		s.blank = cellOf(number, BlankCode)
		s.Start[index], s.Blank = s.blank, index
		return
	}
	t := tile{row: int16(piece.Home.Rows), column: int16(piece.Home.Columns), counts: int8(oneIf(!piece.Spare)), pull: piece.Pull}
	if piece.Free {
		t = tile{isFree: true}
	} else {
		s.lineHomes[InRow][number], s.lineHomes[InColumn][number] = lineHome(piece.Home.Rows, piece.Home.Columns), lineHome(piece.Home.Columns, piece.Home.Rows)
	}
	s.tiles[number], s.Start[index] = t, cellOf(number, CodeOf(t.toHome(place)))
	s.Distance += t.toHome(place).Steps() * int(t.counts)
}

// open yields the indexes that are not walls.
func (s *SubBoard) open() func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for index, cell := range s.Start[:len(s.spots)] {
			if cell.Code() != WallCode && !yield(index) {
				return
			}
		}
	}
}

// Shape is the sub-board's size.
func (s *SubBoard) Shape() sliding.Shape {
	return sliding.Shape{Width: s.size.Columns, Height: s.size.Rows}
}

// ToHome is how far the tile in a cell of a grid has to go. For the blank it is zero.
func (s *SubBoard) ToHome(grid Grid, place Offset) Offset {
	cell := grid[s.index(place)]
	if cell.Code() == BlankCode {
		return Offset{}
	}
	return s.tiles[cell.Tile()].toHome(place)
}

// PlaceOf is the cell of a grid that holds the tile of one of the pieces.
func (s *SubBoard) PlaceOf(grid Grid, piece int) Offset {
	return s.Place(slices.IndexFunc(grid, func(c Cell) bool { return c.Code() < BlankCode && int(c.Tile()) == piece }))
}

// Place is the cell of an index.
func (s *SubBoard) Place(index int) Offset { return s.spots[index].place() }

// SetStepCosts replaces the trained cost of a tile's nth step from home along an axis, for n from 1 to longest.
func (s *SubBoard) SetStepCosts(longest int, cost func(n int) int32) {
	s.extraSteps = make([]int32, longest+1)
	for n := 1; n <= longest; n++ {
		s.extraSteps[n] = cost(n) - s.weights.stepCost(n)
	}
}

// SetPotential replaces the part of each cell's cost that its owner may change.
func (s *SubBoard) SetPotential(potential func(place Offset) int32) {
	for index := range s.open() {
		spot := &s.spots[index]
		spot.potential = potential(spot.place())
	}
}

// Potential is what SetPotential gave the cell at an index.
func (s *SubBoard) Potential(index int) int32 { return s.spots[index].potential }

// Play makes a legal move from the blank's index, and returns the change in
// the Manhattan distance.
func (s *SubBoard) Play(grid Grid, blank int, move sliding.Move) int {
	from := blank + s.Steps[move]
	number := grid[from].Tile()
	tile := s.tiles[number]
	toHome := tile.toHome(s.spots[blank].place())
	grid[blank], grid[from] = cellOf(number, CodeOf(toHome)), s.blank
	if s.hasPairs {
		grid[tile.atHome] = Cell(CodeOf(toHome))
	}
	return (toHome.Steps() - tile.toHome(s.spots[from].place()).Steps()) * int(tile.counts)
}
