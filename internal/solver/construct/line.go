package construct

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
)

// span is the rows, or the columns, that are not finished yet. It always holds
// the blank's home.
type span struct{ first, last, home int }

func (s span) length() int { return s.last - s.first + 1 }

// shrink drops the end that is farther from the blank's home. It returns that
// end, and whether it was the first.
func (s *span) shrink() (end int, wasFirst bool) {
	if s.home-s.first >= s.last-s.home {
		s.first++
		return s.first - 1, true
	}
	s.last--
	return s.last + 1, false
}

// area is the rectangle that is not finished yet.
type area struct{ rows, columns span }

func wholeArea(goal sliding.Board) area {
	home := goal.BlankCell()
	return area{span{0, goal.Height - 1, home / goal.Width}, span{0, goal.Width - 1, home % goal.Width}}
}

func (a area) isLastSquare() bool { return a.rows.length() == 2 && a.columns.length() == 2 }

// side is an outer line of an area that is at least three lines deep.
type side struct {
	row, column   int // of its first cell
	length        int
	along, inward sliding.Move
}

// peel takes one of the shorter sides off the area, so that tiles travel
// diagonally, which costs three moves a step in place of five.
func (a *area) peel() side {
	if a.rows.length() >= a.columns.length() {
		row, wasFirst := a.rows.shrink()
		return side{row, a.columns.first, a.columns.length(), sliding.Right, facing(sliding.Down, wasFirst)}
	}
	column, wasFirst := a.columns.shrink()
	return side{a.rows.first, column, a.rows.length(), sliding.Down, facing(sliding.Right, wasFirst)}
}

func facing(move sliding.Move, forward bool) sliding.Move {
	if forward {
		return move
	}
	return move.Reverse()
}

// line is a side in the cells and steps of a board.
type line struct{ first, length, along, inward int }

func (b *board) line(side side) line {
	return line{b.cell(side.row, side.column), side.length, b.steps[side.along], b.steps[side.inward]}
}

// solveLine brings a line's tiles home and locks them.
func (b *board) solveLine(l line) {
	home := l.first
	for range l.length - 2 {
		b.carry(b.owner(home), home, nil)
		b.locked[home] = true
		home += l.along
	}
	b.solveCorner(home+l.along, l)
	b.locked[home], b.locked[home+l.along] = true, true
}

// squareCycle is the number of moves after which a turning 2x2 square repeats.
const squareCycle = 12

// turnLastSquare turns the four cells that are left, the shorter way, until they are solved.
func (b *board) turnLastSquare() {
	corner := 0
	for b.locked[corner] {
		corner++
	}
	cells := b.square(corner)
	turnUntilSolved := func(clockwise bool) bool {
		for range squareCycle / 2 {
			if b.holdsGoal(cells[:]) {
				break
			}
			b.turn(corner, clockwise)
		}
		return b.holdsGoal(cells[:])
	}
	// Turning back cancels the first attempt, and then tries the other half.
	_ = turnUntilSolved(true) || turnUntilSolved(false) || turnUntilSolved(false)
}

// square lists the cells of a 2x2 square from its top left one. Clockwise, each is left by the move of the same index.
func (b *board) square(corner int) [4]int {
	return [...]int{corner + b.stride, corner, corner + 1, corner + b.stride + 1}
}

// turn takes the blank one step round such a square.
func (b *board) turn(corner int, clockwise bool) {
	cells := b.square(corner)
	move := sliding.Move(slices.Index(cells[:], b.blank))
	if !clockwise {
		move = (move + 1) % sliding.MoveCount
	}
	b.play(move)
}

func (b *board) holdsGoal(cells []int) bool {
	return !slices.ContainsFunc(cells, func(cell int) bool { return b.tiles[cell] != b.goal[cell] })
}

// A line's last two tiles must go in together. They are gathered in the pocket,
// the cells nearest the line's end, and a small search does the rest.
const (
	pocketLength = 3
	pocketDepth  = 4
)

// solveCorner brings home the tiles of the line's last cell and the one before it.
func (b *board) solveCorner(last int, l line) {
	previous := last - l.along
	if b.holdsGoal([]int{previous, last}) {
		return
	}
	// Stopping a cell inside the pocket leaves the blank, which trails the tile, in it too.
	inner := b.cellsNear(last, l, pocketLength-1, pocketDepth-1)
	b.carry(b.owner(previous), last, nil)
	b.locked[last] = true
	b.carry(b.owner(last), last+2*l.inward, func(cell int) bool { return slices.Contains(inner, cell) })
	b.locked[last] = false

	pocket := b.cellsNear(last, l, pocketLength, pocketDepth)
	if !slices.Contains(pocket, b.blank) {
		b.approach(last - l.along + 2*l.inward)
	}
	b.searchPocket(pocket, []sliding.Tile{b.goal[previous], b.goal[last]}, func(cells placement) bool {
		return cells[1] == previous && cells[2] == last
	})
}

// cellsNear lists the free cells of a rectangle at the end of a line.
func (b *board) cellsNear(last int, l line, length, depth int) []int {
	cells := make([]int, 0, length*depth)
	for back := range min(length, l.length) {
		for deep := range depth {
			if cell := last - back*l.along + deep*l.inward; !b.locked[cell] {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}
