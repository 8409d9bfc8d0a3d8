package sliding

import "slices"

// Puzzle asks for moves from Start to Goal, which have the same shape, and whose tiles all differ.
type Puzzle struct{ Start, Goal Board }

// Solvable reports whether any moves lead from the start to the goal.
//
// In one line the tiles keep their order. On any other shape, each move swaps
// two cells and takes the blank one step, so the permutation from start to goal
// must be even exactly when the blank's distance from home is. That is also enough.
func (p Puzzle) Solvable() bool {
	if p.Start.IsLine() {
		return slices.Equal(withoutBlank(p.Start), withoutBlank(p.Goal))
	}
	blankSteps := p.Start.Distance(p.Start.BlankCell(), p.Goal.BlankCell())
	return p.swaps()%2 == blankSteps%2
}

// swaps is the least number of exchanges of any two cells that reach the goal.
func (p Puzzle) swaps() int {
	home := p.Goal.placesIn(new(smallPlaces)[:])
	seen := make([]bool, len(home))
	swaps := len(home)
	for first := range home {
		if !seen[first] {
			swaps-- // a cycle of n cells takes n-1 swaps
		}
		for cell := first; !seen[cell]; cell = home[p.Start.Tiles[cell]] {
			seen[cell] = true
		}
	}
	return swaps
}

func withoutBlank(b Board) []Tile {
	return slices.DeleteFunc(slices.Clone(b.Tiles), func(tile Tile) bool { return tile == Blank })
}

// SolvedBy reports whether the moves are legal and end on the goal.
func (p Puzzle) SolvedBy(moves []Move) bool {
	board := p.Start.Clone()
	return board.Play(moves) == len(moves) && board.Equal(p.Goal)
}

// Manhattan is the sum of the tiles' distances from home, a lower bound on the moves.
func (p Puzzle) Manhattan() int {
	home := p.Goal.placesIn(new(smallPlaces)[:])
	sum := 0
	for cell, tile := range p.Start.Tiles {
		if tile != Blank {
			sum += p.Start.Distance(cell, home[tile])
		}
	}
	return sum
}

// RoundBound raises a lower bound to the parity that all of a puzzle's solutions
// have. That is the Manhattan distance's, as each move changes it by 1.
func RoundBound(bound, manhattan int) int { return bound + (bound-manhattan)&1 }
