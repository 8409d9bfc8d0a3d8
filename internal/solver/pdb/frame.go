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
	turn sliding.Symmetry
}

// FrameOf finds the standard position for a goal whose shape has tables.
func FrameOf(goal sliding.Board) Frame {
	best, blank := Frame{Class: Class{Home: MaxCells}}, goal.BlankCell()
	for turn := range sliding.SymmetryCount {
		class := Class{Shape: turn.Shape(goal.Shape), Home: turn.Cell(goal.Shape, blank)}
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
		name[tile] = uint8(f.turn.Cell(board.Shape, cell))
	}
	for cell, tile := range board.Tiles {
		standard[f.turn.Cell(board.Shape, cell)] = name[tile]
	}
	return standard, f.turn.Cell(board.Shape, board.BlankCell())
}

// Turn is the symmetry that gives the standard position.
func (f Frame) Turn() sliding.Symmetry { return f.turn }

// Restore turns moves made in standard position back, in place.
func (f Frame) Restore(moves []sliding.Move) {
	for i, move := range moves {
		moves[i] = f.turn.Unturned(move)
	}
}

// StandardMove is the move in standard position that Restore turns into this one.
func (f Frame) StandardMove(move sliding.Move) sliding.Move {
	standard := sliding.Up
	for f.turn.Unturned(standard) != move%sliding.MoveCount {
		standard++
	}
	return standard
}

// ClassesOf lists the kinds of goal on a shape, the corner first.
func ClassesOf(shape sliding.Shape) []Class {
	if shape.Width > shape.Height {
		shape = sliding.Transpose.Shape(shape)
	}
	var classes []Class
	for home := range shape.Cells() {
		nearest := home
		for turn := range sliding.SymmetriesOf(shape) {
			nearest = min(nearest, turn.Cell(shape, home))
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

// turned is where a symmetry takes the cells.
func (s cellSet) turned(turn sliding.Symmetry, shape sliding.Shape) (turned cellSet) {
	for cell := range s.all() {
		turned |= only(turn.Cell(shape, cell))
	}
	return turned
}
