package sliding

import (
	"math/bits"
	"math/rand/v2"
)

// Shuffler draws boards from a seed. Callers keep seeds in place of boards, so
// what Solvable and Draw return for a seed must never change. That is why it
// uses only the raw PCG stream, and no derived method of math/rand.
type Shuffler struct{ source *rand.PCG }

// NewShuffler returns a shuffler at the start of the seed's sequence.
func NewShuffler(seed uint64) Shuffler { return Shuffler{rand.NewPCG(seed, 0x736c696465)} }

// below draws uniformly from 0 to n-1, rejecting the few values that would bias it.
func (s Shuffler) below(n int) int {
	for {
		high, low := bits.Mul64(s.source.Uint64(), uint64(n))
		if low >= -uint64(n)%uint64(n) {
			return int(high)
		}
	}
}

func (s Shuffler) permute(tiles []Tile) {
	for i := len(tiles) - 1; i > 0; i-- {
		j := s.below(i + 1)
		tiles[i], tiles[j] = tiles[j], tiles[i]
	}
}

// Solvable draws uniformly from the boards that can reach goal.
func (s Shuffler) Solvable(goal Board) Board {
	board := goal.Clone()
	if goal.IsLine() {
		tiles, blank := withoutBlank(goal), s.below(goal.Cells())
		copy(board.Tiles, tiles[:blank])
		copy(board.Tiles[blank+1:], tiles[blank:])
		board.Tiles[blank] = Blank
		return board
	}
	for {
		s.permute(board.Tiles)
		if (Puzzle{board, goal}).Solvable() {
			return board
		}
	}
}

// Population says which boards to draw from. The zero Population is all the solvable ones.
type Population struct {
	// BlankAtGoal keeps the blank in its goal cell.
	BlankAtGoal bool
	// Unsolvable needs a board of at least three cells.
	Unsolvable bool
}

// Draw draws uniformly from the boards of one population.
func (s Shuffler) Draw(goal Board, from Population) Board {
	switch {
	case from == Population{}:
		return s.Solvable(goal)
	case goal.IsLine() && !from.Unsolvable:
		return goal.Clone() // the only one with the blank at home
	}
	board, home := goal.Clone(), goal.BlankCell()
	for {
		s.permute(board.Tiles)
		if from.BlankAtGoal { // every arrangement of the rest stays equally likely
			blank := board.BlankCell()
			board.Tiles[blank], board.Tiles[home] = board.Tiles[home], Blank
		}
		if (Puzzle{board, goal}).Solvable() != from.Unsolvable {
			return board
		}
	}
}

// Walk returns the board after random moves from start, none undoing the last
// except at the end of a line.
func (s Shuffler) Walk(start Board, moves int) Board {
	board := start.Clone()
	blank, previous := board.BlankCell(), -1
	for range moves {
		choices := make([]int, 0, MoveCount)
		for move := range MoveCount {
			if next, inside := board.Neighbor(blank, move); inside && next != previous {
				choices = append(choices, next)
			}
		}
		next := previous
		if len(choices) > 0 {
			next = choices[s.below(len(choices))]
		}
		if next < 0 {
			break // a board of one cell
		}
		board.Tiles[blank], board.Tiles[next] = board.Tiles[next], Blank
		blank, previous = next, blank
	}
	return board
}
