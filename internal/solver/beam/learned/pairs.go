package learned

import "slices"

// A pair is two tiles whose homes are side by side. A window sees tiles that are
// neighbours now, and the cost of a pair adds what it cannot: whether those that
// must end as neighbours can come home together.

// PairUnit is the score of 1 in a PairCosts.
const PairUnit = 32

// PairCosts has the cost of a pair by the codes of its two tiles, the upper or left home first.
// Either may also be the blank or a wall.
type PairCosts [1 << codeBits][1 << codeBits]int16

// The axes along which the homes of a pair can lie.
const (
	InRow = iota
	InColumn
	Axes
)

// Pair names an entry of Weights.Pairs.
type Pair struct {
	Axis          int
	First, Second Code
}

// PairedGridSize is the most that a grid takes after EnablePairs, on a sub-board within a grid of some size.
func PairedGridSize(gridSize int) int { return min(2*gridSize, MaxGridSize) }

// EnablePairs adds the costs of pairs to the score, unless a grid would then be above MaxGridSize, as from 20x20.
// The sub-board must hold the home of each of its pieces, and no search may have begun on it.
//
// Each grid gets a second half, laid out like the first, with each tile's code at its home.
func (s *SubBoard) EnablePairs() {
	half := len(s.spots)
	if 2*half > MaxGridSize {
		return
	}
	s.Start, s.hasPairs = slices.Concat(s.Start, s.Start), true
	s.Start[half+s.index(s.blankHome)] = Cell(BlankCode)
	for _, cell := range s.Start[:half] {
		if cell.Code() < BlankCode {
			tile := &s.tiles[cell.Tile()]
			tile.atHome = uint16(half + s.index(tile.home()))
			s.Start[tile.atHome] = Cell(cell.Code())
		}
	}
}

// pairChange is the change in the costs of a tile's four pairs, as its code changes.
func (s *SubBoard) pairChange(grid Grid, atHome int, before, after Code) int32 {
	left, right := grid[atHome-1].Code(), grid[atHome+1].Code()
	above, below := grid[atHome-s.stride].Code(), grid[atHome+s.stride].Code()
	inRow, inColumn := &s.weights.Pairs[InRow], &s.weights.Pairs[InColumn]
	cost := func(c Code) int32 {
		return int32(inRow[left][c]) + int32(inRow[c][right]) + int32(inColumn[above][c]) + int32(inColumn[c][below])
	}
	return (cost(after) - cost(before)) * PairUnit
}

// appendPairs lists the pairs of a grid, less those that are the same in another. That may be nil.
func (s *SubBoard) appendPairs(pairs []Pair, grid, other Grid) []Pair {
	for first := len(s.spots); first < len(grid)-s.stride; first++ {
		for axis, step := range [Axes]int{InRow: 1, InColumn: s.stride} {
			if second := first + step; other == nil || grid[first] != other[first] || grid[second] != other[second] {
				pairs = append(pairs, Pair{axis, grid[first].Code(), grid[second].Code()})
			}
		}
	}
	return pairs
}
