package sliding

import (
	"errors"
	"fmt"
	"slices"
)

// Problem is a sliding puzzle as a caller poses it. Its tiles may bear any numbers,
// and tiles with equal numbers may change places. Most problems have one goal board
// and so come down to a Puzzle, which is what the tuned searches take.
type Problem struct {
	// Start has one blank.
	Start  Board
	Goal   Goal
	Metric Metric
}

// Problem poses the puzzle under the single-tile metric.
func (p Puzzle) Problem() Problem { return Problem{Start: p.Start, Goal: Goal{Board: p.Goal}} }

// After is the problem that is left after some legal moves.
func (p Problem) After(moves []Move) Problem {
	p.Start = p.Start.Clone()
	p.Start.Play(moves)
	return p
}

// SolvedBy reports whether the moves are legal and end on a board that meets the goal.
func (p Problem) SolvedBy(moves []Move) bool {
	board := p.Start.Clone()
	return board.Play(moves) == len(moves) && p.Goal.IsMetBy(board)
}

// Cost is what the moves cost under the problem's metric.
func (p Problem) Cost(moves []Move) int { return p.Metric.Cost(moves) }

// UntilSolved cuts legal moves short at the first board that meets the goal.
func (p Problem) UntilSolved(moves []Move) []Move {
	board, blank, wrong := p.Start.Clone(), p.Start.BlankCell(), 0
	isWrong := func(cell int) int { return oneIf(!p.Goal.accepts(cell, board.Tiles[cell])) }
	for cell := range board.Tiles {
		wrong += isWrong(cell)
	}
	for made, move := range moves {
		if wrong == 0 {
			return moves[:made]
		}
		next, _ := board.Neighbor(blank, move)
		wrong -= isWrong(blank) + isWrong(next)
		board.Tiles[blank], board.Tiles[next] = board.Tiles[next], Blank
		wrong += isWrong(blank) + isWrong(next)
		blank = next
	}
	return moves
}

// Exact gives the problem as a Puzzle, with its tiles numbered from 1, if each
// tile has one cell that it can end in. Moves that solve the one solve the other.
func (p Problem) Exact() (Puzzle, bool) {
	if p.Goal.Mask == nil && p.Start.IsNumberedInFull() {
		return Puzzle{p.Start, p.Goal.Board}, true
	}
	// Parity rules out one assignment in two, so of more than two, several can be reached.
	kinds := p.Kinds()
	if kinds.CountAssignments() > 2 {
		return Puzzle{}, false
	}
	puzzles := slices.Collect(kinds.Assignments)
	if len(puzzles) > 1 {
		puzzles = slices.DeleteFunc(puzzles, func(p Puzzle) bool { return !p.Solvable() })
	}
	if len(puzzles) != 1 {
		return Puzzle{}, false
	}
	return puzzles[0], true
}

// Renumbered gives an exact problem the tiles and the whole goal of its Puzzle, and leaves any other as it is.
func (p Problem) Renumbered() (_ Problem, isExact bool) {
	puzzle, isExact := p.Exact()
	if isExact {
		p.Start, p.Goal = puzzle.Start, Goal{Board: puzzle.Goal}
	}
	return p, isExact
}

// IsNumberedInFull reports whether the board holds each of 0 to Cells-1.
func (b Board) IsNumberedInFull() bool {
	seen := make([]bool, len(b.Tiles))
	for _, tile := range b.Tiles {
		if int(tile) >= len(seen) || seen[tile] {
			return false
		}
		seen[tile] = true
	}
	return true
}

// HasEqualTiles reports whether a number stands on more than one tile.
func (b Board) HasEqualTiles() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(b.Tiles)))) < len(b.Tiles)
}

// Check returns an error unless the start is a board, and holds the tiles that the goal needs.
// Where every cell counts, both then hold the same.
func (p Problem) Check() error {
	switch shape, blank := p.Start.Shape, p.Start.BlankCell(); {
	case min(shape.Width, shape.Height) < 1 || max(shape.Width, shape.Height, shape.Cells()) > MaxCells || len(p.Start.Tiles) != shape.Cells():
		return fmt.Errorf("a board has from 1 to %d cells, and a tile or the blank in each", MaxCells)
	case p.Goal.Shape != shape || len(p.Goal.Tiles) != shape.Cells() || p.Goal.Mask != nil && len(p.Goal.Mask) != shape.Cells():
		return fmt.Errorf("the goal and its mask must be %v, as the board is", shape)
	case blank < 0 || slices.Contains(p.Start.Tiles[blank+1:], Blank):
		return errors.New("a board has one blank")
	case p.Start.IsNumberedInFull() && p.Goal.IsNumberedInFull():
		return nil
	}
	held, needed := map[Tile]int{}, map[Tile]int{}
	for cell, tile := range p.Start.Tiles {
		held[tile]++
		needed[p.Goal.Tiles[cell]] += oneIf(p.Goal.Counts(cell))
	}
	for _, tile := range p.Goal.Tiles {
		switch {
		case needed[tile] <= held[tile]:
		case tile == Blank:
			return fmt.Errorf("the goal needs %d blanks, but a board has one", needed[tile])
		default:
			return fmt.Errorf("the goal needs %d of the tile %d, but the board has %d", needed[tile], tile, held[tile])
		}
	}
	return nil
}

// Solvable reports, with no search, whether any moves meet the goal of a problem that has passed Check.
func (p Problem) Solvable() bool {
	if puzzle, isExact := p.Exact(); isExact {
		return puzzle.Solvable()
	}
	if p.Start.IsLine() {
		_, found := p.WalkAlongLine()
		return found
	}
	// Exchanging two tiles changes a puzzle's parity, so if two are interchangeable, one
	// assignment in two is solvable. Otherwise there are two assignments at most.
	kinds := p.Kinds()
	if kinds.hasInterchangeableTiles() {
		return true
	}
	for puzzle := range kinds.Assignments {
		if puzzle.Solvable() {
			return true
		}
	}
	return false
}

// SolvableFor lists the named goals that the start can reach, under the same mask.
func (p Problem) SolvableFor() []GoalName {
	return slices.DeleteFunc(GoalNames(), func(name GoalName) bool {
		p.Goal.Board = name.Board(p.Start.Shape)
		return !p.Start.IsNumberedInFull() || !p.Solvable()
	})
}

// WalkAlongLine gives the optimal solution for a board of one line. Its tiles keep
// their order, so all that can be chosen is the cell where the blank ends.
func (p Problem) WalkAlongLine() (moves []Move, found bool) {
	tiles, blank := withoutBlank(p.Start), p.Start.BlankCell()
	// Cells before the blank hold the tile of their own index, and those after it the tile before.
	first, last := len(tiles), 0
	for first > 0 && p.Goal.accepts(first, tiles[first-1]) {
		first--
	}
	for last < len(tiles) && p.Goal.accepts(last, tiles[last]) {
		last++
	}
	forward := Right
	if p.Start.Width == 1 {
		forward = Down
	}
	for steps := range p.Start.Cells() {
		for i, end := range [...]int{blank - steps, blank + steps} {
			if first <= end && end <= last && p.Goal.accepts(end, Blank) {
				return Moves(Slide{[...]Move{forward.Reverse(), forward}[i], uint16(steps)}), true
			}
		}
	}
	return nil, false
}

// CostParity is the remainder by 2 of the cost of every solution, if they all have
// the same. They do if each move takes the blank one step, and it has one cell to end in.
func (p Problem) CostParity() (parity int, isFixed bool) {
	for cell, tile := range p.Goal.Tiles {
		if tile == Blank && p.Goal.Counts(cell) && p.Metric != MultiTile {
			return p.Start.Distance(p.Start.BlankCell(), cell) % 2, true
		}
	}
	return 0, false
}
