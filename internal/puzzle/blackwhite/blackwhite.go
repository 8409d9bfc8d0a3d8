// Package blackwhite holds the rules of the black and white hop puzzle: one row
// of tiles and a blank, where every white tile must end left of every black one.
package blackwhite

import (
	"fmt"
	"math/bits"
)

// MaxCells is the length of the longest row.
const MaxCells = 64

// reach is the farthest that a tile can move: a hop over two others.
const reach = 3

// Row is an arrangement of the tiles. Bit i of each set stands for cell i, and
// the one cell in neither set is the blank.
type Row struct{ Black, White uint64 }

// Classic is the row BBB_WWW.
func Classic() Row { return Row{Black: 0b0000111, White: 0b1110000} }

// Len is the number of cells, the blank's included.
func (r Row) Len() int { return bits.OnesCount64(r.Black|r.White) + 1 }

// Blank is the empty cell.
func (r Row) Blank() int { return bits.TrailingZeros64(^(r.Black | r.White)) }

// IsGoal reports whether every white tile is left of every black one.
func (r Row) IsGoal() bool { return r.White>>bits.TrailingZeros64(r.Black) == 0 }

// Inversions counts the pairs with a black tile left of a white one. It is a
// lower bound on the cost: a move undoes at most one pair for each tile that it
// hops over, and pays one for each.
func (r Row) Inversions() int {
	pairs := 0
	for black := r.Black; black != 0; black &= black - 1 {
		pairs += bits.OnesCount64(r.White >> bits.TrailingZeros64(black))
	}
	return pairs
}

// Move takes the tile in one cell to the blank in another.
type Move struct{ From, To uint8 }

// String gives the move as in "2>3".
func (m Move) String() string { return fmt.Sprintf("%d>%d", m.From, m.To) }

// Cost is 1 for a slide or a hop over one tile, and 2 for a hop over two.
func (m Move) Cost() int { return max(m.span()-1, 1) }

func (m Move) span() int { return int(max(m.From, m.To) - min(m.From, m.To)) }

// AppendMoves appends the legal moves, from the leftmost tile to the rightmost.
func (r Row) AppendMoves(moves []Move) []Move {
	blank, last := r.Blank(), r.Len()-1
	for from := max(blank-reach, 0); from <= min(blank+reach, last); from++ {
		if from != blank {
			moves = append(moves, Move{uint8(from), uint8(blank)})
		}
	}
	return moves
}

// After is the row once a legal move is made.
func (r Row) After(move Move) Row {
	ends := uint64(1)<<move.From | uint64(1)<<move.To
	if r.Black&ends != 0 {
		r.Black ^= ends
	} else {
		r.White ^= ends
	}
	return r
}

// SolvedBy reports whether the moves are legal and end on a goal.
func (r Row) SolvedBy(moves []Move) bool {
	for _, move := range moves {
		if int(move.To) != r.Blank() || int(move.From) >= r.Len() || move.span() < 1 || move.span() > reach {
			return false
		}
		r = r.After(move)
	}
	return r.IsGoal()
}

// Cost is the sum of the moves' costs.
func (Row) Cost(moves []Move) int {
	cost := 0
	for _, move := range moves {
		cost += move.Cost()
	}
	return cost
}
