// Package assign picks one goal board for a problem that has many, so that a
// search for exact goals can solve it. It gives each tile a cell that it may end
// in, such that the tiles have little way to go in all.
package assign

import (
	"math"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// BytesPerCell bounds what Puzzle holds at once.
const BytesPerCell = 200

// Puzzle returns a solvable puzzle whose solutions all solve a solvable problem.
// It always has one: if it is stopped, the tiles only have farther to go. Its caller reserves BytesPerCell.
func Puzzle(l *limit.Limiter, p sliding.Problem) sliding.Puzzle {
	if p.Start.IsLine() {
		moves, _ := p.WalkAlongLine()
		line := p.Kinds().Puzzle(nil)
		line.Goal = line.Start.Clone()
		line.Goal.Play(moves)
		return line
	}
	a := newAssignment(p)
	for a.improve(l) {
		continue
	}
	if puzzle := a.Puzzle(a.targets); puzzle.Solvable() {
		return puzzle
	}
	if a.flipParity() {
		return a.Puzzle(a.targets)
	}
	for puzzle := range a.Assignments { // with no two tiles alike, there are two at most
		if puzzle.Solvable() {
			return puzzle
		}
	}
	panic("assign: the problem is unsolvable")
}

// assignment has a target cell for the tile in each cell. A tile is known by the cell where it starts.
type assignment struct {
	sliding.Kinds
	blank   int
	targets []int
	// rows and columns spare the inner loop a division.
	rows, columns []int
}

// newAssignment leaves in place all that may stay, and deals out the rest in reading order.
func newAssignment(p sliding.Problem) *assignment {
	a := &assignment{Kinds: p.Kinds(), blank: p.Start.BlankCell()}
	isTaken, holders := make([]bool, a.Cells()), map[sliding.Kind][]int{}
	for cell, kind := range a.Held {
		a.targets, a.rows, a.columns = append(a.targets, cell), append(a.rows, cell/a.Width), append(a.columns, cell%a.Width)
		if a.Wanted[cell] != kind {
			holders[kind] = append(holders[kind], cell)
		}
	}
	var vacated []int // cells that do not count, and whose tiles are needed elsewhere
	for cell, kind := range a.Wanted {
		if !a.Fits(cell, cell) {
			tile := holders[kind][0]
			a.targets[tile], isTaken[tile], holders[kind] = cell, true, holders[kind][1:]
			if a.Wanted[tile] == sliding.AnyKind {
				vacated = append(vacated, tile)
			}
		}
	}
	for tile := range a.targets {
		if !a.Fits(tile, tile) && !isTaken[tile] {
			a.targets[tile], vacated = vacated[0], vacated[1:]
		}
	}
	return a
}

// cost is a tile's distance, plus a little of its square. That breaks the many ties toward short
// ways for several tiles, which a passing blank makes at little cost.
func (a *assignment) cost(tile, target int) int {
	if tile == a.blank {
		return 0
	}
	rows, columns := a.rows[tile]-a.rows[target], a.columns[tile]-a.columns[target]
	steps := max(rows, -rows) + max(columns, -columns)
	return steps * (16 + steps)
}

// bestExchange finds the other tile, among those allowed, with which a tile would best exchange targets.
func (a *assignment) bestExchange(tile int, isAllowed func(other int) bool) (partner, saving int) {
	partner, saving = -1, math.MinInt
	own := a.targets[tile]
	for other, theirs := range a.targets {
		if !a.Fits(tile, theirs) || !a.Fits(other, own) || other == tile || !isAllowed(other) {
			continue
		}
		if s := a.cost(tile, own) + a.cost(other, theirs) - a.cost(tile, theirs) - a.cost(other, own); s > saving {
			partner, saving = other, s
		}
	}
	return partner, saving
}

func (a *assignment) exchange(tile, other int) {
	a.targets[tile], a.targets[other] = a.targets[other], a.targets[tile]
}

// improve is one sweep of 2-opt, and reports whether another may help. That ends near the
// cheapest assignment, can stop at any moment, and is quadratic where an exact method is cubic.
func (a *assignment) improve(l *limit.Limiter) (improved bool) {
	for tile := range a.targets {
		if a.targets[tile] == tile {
			continue
		}
		if l.Yield() != nil {
			return false
		}
		if partner, saving := a.bestExchange(tile, func(int) bool { return true }); saving > 0 {
			a.exchange(tile, partner)
			improved = true
		}
	}
	return improved
}

// flipParity makes an unsolvable assignment solvable by a cheap exchange, if any two tiles can
// exchange. It starts from tiles that move anyway, as a solved part of the board is costly to disturb.
func (a *assignment) flipParity() bool {
	const enoughChoices = 32
	tile, partner, best, choices := -1, -1, math.MinInt, 0
	isTile := func(other int) bool { return other != a.blank }
	for _, moves := range []bool{true, false} {
		for candidate := 0; candidate < len(a.targets) && choices < enoughChoices; candidate++ {
			if (a.targets[candidate] != candidate) != moves || !isTile(candidate) || !a.IsInterchangeable(candidate) {
				continue
			}
			choices++
			if other, saving := a.bestExchange(candidate, isTile); saving > best {
				tile, partner, best = candidate, other, saving
			}
		}
	}
	if tile >= 0 {
		a.exchange(tile, partner)
	}
	return tile >= 0
}
