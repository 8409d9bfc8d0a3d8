package sliding

import (
	"iter"
	"slices"
)

// Move is the way that the blank goes.
type Move uint8

// The moves, in the order that searches try them by default.
const (
	Up Move = iota
	Right
	Down
	Left
)

// MoveCount is the number of directions: `for move := range MoveCount` tries each.
const MoveCount Move = 4

// Reverse is the move that undoes m.
func (m Move) Reverse() Move { return m ^ 2 }

func (m Move) String() string { return [...]string{"up", "right", "down", "left"}[m] }

// Order is the four moves, in the order in which a search tries them.
type Order [MoveCount]Move

// IsValid reports that the order has each move once.
func (o Order) IsValid() bool {
	slices.Sort(o[:])
	return o == Order{Up, Right, Down, Left}
}

// OrDefault takes the zero Order for up, right, down, left.
func (o Order) OrDefault() Order {
	if o == (Order{}) {
		return Order{Up, Right, Down, Left}
	}
	return o
}

// Join returns some moves followed by others, without those that cancel where they meet.
func Join(first, second []Move) []Move { return Append(slices.Clone(first), second) }

// Append is Join in the memory of first, as far as that has the capacity.
func Append(first, second []Move) []Move {
	for len(first) > 0 && len(second) > 0 && first[len(first)-1] == second[0].Reverse() {
		first, second = first[:len(first)-1], second[1:]
	}
	return append(first, second...)
}

// Undo turns moves, in place, into those that take them back.
func Undo(moves []Move) []Move {
	slices.Reverse(moves)
	for i, move := range moves {
		moves[i] = move.Reverse()
	}
	return moves
}

// Neighbor is the cell one move from cell, unless that is off the board.
func (s Shape) Neighbor(cell int, move Move) (int, bool) {
	switch move {
	case Up:
		return cell - s.Width, cell >= s.Width
	case Right:
		return cell + 1, cell%s.Width != s.Width-1
	case Down:
		return cell + s.Width, cell+s.Width < s.Cells()
	default:
		return cell - 1, cell%s.Width != 0
	}
}

// Play makes the moves on b in place, up to the first illegal one, and returns
// how many it made.
func (b Board) Play(moves []Move) int {
	rowStep, columnStep := [4]int{Up: -1, Down: 1}, [4]int{Right: 1, Left: -1}
	blank := b.BlankCell()
	row, column := blank/b.Width, blank%b.Width
	for made, move := range moves {
		row, column = row+rowStep[move], column+columnStep[move]
		if uint(row) >= uint(b.Height) || uint(column) >= uint(b.Width) {
			return made
		}
		next := row*b.Width + column
		b.Tiles[blank], b.Tiles[next] = b.Tiles[next], Blank
		blank = next
	}
	return len(moves)
}

// Along yields b and then the board after each of some legal moves. Each lasts until the next.
func (b Board) Along(moves []Move) iter.Seq[Board] {
	return func(yield func(Board) bool) {
		board, blank := b.Clone(), b.BlankCell()
		for made := 0; yield(board) && made < len(moves); made++ {
			next := blank + b.stride(moves[made])
			board.Tiles[blank], board.Tiles[next], blank = board.Tiles[next], Blank, next
		}
	}
}

// stride is what a move adds to the blank's cell.
func (s Shape) stride(move Move) int {
	return [...]int{Up: -s.Width, Right: 1, Down: s.Width, Left: -1}[move]
}
