package pdb

import (
	"fmt"

	"slidesolver/internal/puzzle/sliding"
)

// Class is a kind of goal. Goals of one class differ only in the names of their
// tiles and the way the board is turned, so they share tables.
type Class struct {
	// Shape is never wider than it is high.
	sliding.Shape
	// Home is the blank's goal cell, as near to cell 0 as turning can bring it.
	Home int
	// BySlides names the tables of the multi-tile metric, which package multitile makes.
	BySlides bool
}

// Under is the same kind of goal under a metric.
func (c Class) Under(metric sliding.Metric) Class {
	c.BySlides = metric == sliding.MultiTile
	return c
}

// Frame turns a puzzle into the standard position of its class.
type Frame struct {
	Class
	goal sliding.Board
	turn symmetry
}

// FrameOf finds the standard position for a goal whose shape has tables.
func FrameOf(goal sliding.Board) Frame {
	best, blank := Frame{Class: Class{Home: MaxCells}}, goal.BlankCell()
	for turn := range symmetryCount {
		class := Class{Shape: turn.shape(goal.Shape), Home: turn.cell(goal.Shape, blank)}
		if class.Width <= class.Height && class.Home < best.Home {
			best = Frame{class, goal, turn}
		}
	}
	return best
}

// Board is a board in standard position: for each cell, the goal cell of its
// tile. The blank is the tile named Class.Home.
type Board [MaxCells]uint8

// Standard turns a board, and names each tile by its goal cell.
func (f Frame) Standard(board sliding.Board) (standard Board, blank int) {
	var name Board
	for cell, tile := range f.goal.Tiles {
		name[tile] = uint8(f.turn.cell(board.Shape, cell))
	}
	for cell, tile := range board.Tiles {
		standard[f.turn.cell(board.Shape, cell)] = name[tile]
	}
	return standard, f.turn.cell(board.Shape, board.BlankCell())
}

// Restore turns moves made in standard position back, in place.
func (f Frame) Restore(moves []sliding.Move) {
	for i, move := range moves {
		moves[i] = f.turn.unturned(move)
	}
}

// StandardMove is the move in standard position that Restore turns into this one.
func (f Frame) StandardMove(move sliding.Move) sliding.Move {
	standard := sliding.Up
	for f.turn.unturned(standard) != move%sliding.MoveCount {
		standard++
	}
	return standard
}

// ClassesOf lists the kinds of goal on a shape, the corner first.
func ClassesOf(shape sliding.Shape) []Class {
	if shape.Width > shape.Height {
		shape = transpose.shape(shape)
	}
	var classes []Class
	for home := range shape.Cells() {
		nearest := home
		for turn := range symmetriesOf(shape) {
			nearest = min(nearest, turn.cell(shape, home))
		}
		if nearest == home {
			classes = append(classes, Class{Shape: shape, Home: home})
		}
	}
	return classes
}

func (c Class) String() string {
	if c.BySlides {
		return fmt.Sprintf("%v-slides-blank-%d", c.Shape, c.Home)
	}
	return fmt.Sprintf("%v-blank-%d", c.Shape, c.Home)
}

// symmetry is a way to turn a board over: the mirrors first, then the transposition.
type symmetry uint8

const (
	mirrorColumns symmetry = 1 << iota
	mirrorRows
	transpose
	symmetryCount
)

// symmetriesOf is the number of symmetries that keep a shape. They are the lowest, so a loop can range over it.
func symmetriesOf(shape sliding.Shape) symmetry {
	if shape.Width == shape.Height {
		return symmetryCount
	}
	return transpose
}

func (s symmetry) shape(shape sliding.Shape) sliding.Shape {
	if s&transpose != 0 {
		return sliding.Shape{Width: shape.Height, Height: shape.Width}
	}
	return shape
}

func (s symmetry) cell(shape sliding.Shape, cell int) int {
	row, column := cell/shape.Width, cell%shape.Width
	if s&mirrorColumns != 0 {
		column = shape.Width - 1 - column
	}
	if s&mirrorRows != 0 {
		row = shape.Height - 1 - row
	}
	if s&transpose != 0 {
		return column*shape.Height + row
	}
	return row*shape.Width + column
}

func (s symmetry) cells(shape sliding.Shape, cells cellSet) (turned cellSet) {
	for cell := range cells.all() {
		turned |= only(s.cell(shape, cell))
	}
	return turned
}

// unturned is the move that s turns into this one.
func (s symmetry) unturned(move sliding.Move) sliding.Move {
	if s&transpose != 0 {
		move = sliding.Left - move // up with left, right with down
	}
	mirror := mirrorRows
	if move == sliding.Left || move == sliding.Right {
		mirror = mirrorColumns
	}
	if s&mirror != 0 {
		return move.Reverse()
	}
	return move
}
