package packed

import (
	"fmt"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
)

// Heuristic gives consistent lower bounds, which are 0 only at the goal and
// have the parity of the true distance.
type Heuristic interface {
	// First is h for the start, in which it may note what Next needs.
	First(start *State) int
	// Next sets H in a state's children, given its own h.
	Next(parent *State, h int, children []Child)
}

// Heuristic is the packed form of sliding.Manhattan or sliding.LinearConflict.
func (s *Space) Heuristic(kind sliding.Heuristic) Heuristic {
	switch kind.(type) {
	case sliding.Manhattan:
		return newManhattan(s)
	case sliding.LinearConflict:
		return linearConflict{newManhattan(s)}
	}
	panic(fmt.Sprintf("packed: %T has no packed form", kind))
}

// manhattan sums the tiles' distances from home.
type manhattan struct {
	*Space
	row, column [1 << tileBits]int8
}

func newManhattan(s *Space) *manhattan {
	m := &manhattan{Space: s}
	for cell := range s.Cells() {
		m.row[cell], m.column[cell] = int8(cell/s.Width), int8(cell%s.Width)
	}
	return m
}

func (m *manhattan) distance(tile, cell uint8) int {
	tile, cell = tile&tileMask, cell&tileMask
	rows, columns := int(m.row[tile]-m.row[cell]), int(m.column[tile]-m.column[cell])
	return max(rows, -rows) + max(columns, -columns)
}

func (m *manhattan) First(start *State) (sum int) {
	for cell := range uint8(m.Cells()) {
		if cell != start.Blank {
			sum += m.distance(start.Tiles.At(cell), cell)
		}
	}
	return sum
}

func (m *manhattan) Next(parent *State, h int, children []Child) {
	for i := range children {
		c := &children[i]
		c.H = h + m.distance(c.tile, parent.Blank) - m.distance(c.tile, c.Blank)
	}
}

// linearConflict adds two moves for each tile that must leave its own row or
// column so that the others there can pass.
type linearConflict struct{ *manhattan }

func (l linearConflict) First(start *State) int {
	leaving := 0
	for row := range l.Height {
		leaving += l.leavingRow(start.Tiles, int8(row))
	}
	for column := range l.Width {
		leaving += l.leavingColumn(start.Tiles, int8(column))
	}
	return l.manhattan.First(start) + 2*leaving
}

// Next recounts only the moved tile's own line, and only if the tile enters or leaves it.
func (l linearConflict) Next(parent *State, h int, children []Child) {
	l.manhattan.Next(parent, h, children)
	for i := range children {
		c := &children[i]
		if row := l.row[c.tile]; (l.row[c.Blank] == row) != (l.row[parent.Blank] == row) {
			c.H += 2 * (l.leavingRow(c.Tiles, row) - l.leavingRow(parent.Tiles, row))
		} else if column := l.column[c.tile]; (l.column[c.Blank] == column) != (l.column[parent.Blank] == column) {
			c.H += 2 * (l.leavingColumn(c.Tiles, column) - l.leavingColumn(parent.Tiles, column))
		}
	}
}

func (l linearConflict) leavingRow(tiles Board, row int8) int {
	return l.leaving(tiles, &l.row, row, int(row)*l.Width, 1, l.Width)
}

func (l linearConflict) leavingColumn(tiles Board, column int8) int {
	return l.leaving(tiles, &l.column, column, int(column), l.Width, l.Height)
}

// leaving counts a line's own tiles that are outside their longest increasing
// subsequence. It finds that by patience sorting, with a bit for the top of each pile.
func (l linearConflict) leaving(tiles Board, lineOf *[1 << tileBits]int8, line int8, first, stride, length int) (count int) {
	var pileTops uint32
	for place := range length {
		tile := tiles.At(uint8(first + place*stride))
		if tile == l.Home || lineOf[tile] != line {
			continue
		}
		if larger := pileTops >> tile << tile; larger != 0 {
			pileTops ^= larger & -larger
			count++
		}
		pileTops |= 1 << tile
	}
	return count
}

// patternMemo is the least that a state must keep to read pattern databases, whose
// one bit an entry says only whether a distance rose or fell.
type patternMemo struct {
	// residues has, for two partitions, each pattern's distance modulo 4.
	residues [2]uint16
	// difference is the first partition's sum less the second's. With h, it gives both.
	difference int16
}

// patterns is the larger of two partitions' sums.
type patterns struct {
	*Space
	partitions [2]*pdb.Partition
}

// Patterns reads a set's first partitions. The space must be in standard position.
func (s *Space) Patterns(set *pdb.Set) Heuristic {
	first := set.FirstPartitions()
	return &patterns{s, [2]*pdb.Partition{first[0], first[len(first)-1]}}
}

func (p *patterns) First(start *State) int {
	board := p.unpack(start.Tiles)
	var sums [2]int
	for i, partition := range p.partitions {
		var states [pdb.MaxPatterns]pdb.PatternState
		states, sums[i] = partition.Measure(&board, int(start.Blank))
		for pattern, state := range states {
			start.memo.residues[i] |= uint16(state.Residue()) << (2 * pattern)
		}
	}
	start.memo.difference = int16(sums[0] - sums[1])
	return max(sums[0], sums[1])
}

func (p *patterns) Next(parent *State, h int, children []Child) {
	board := p.unpack(parent.Tiles)
	states := [2][pdb.MaxPatterns]pdb.PatternState{p.partitions[0].Place(&board), p.partitions[1].Place(&board)}
	var probes [sliding.MoveCount][2]pdb.Probe
	for j := range children {
		c := &children[j]
		slide := pdb.Slide{Tile: c.tile, Move: c.Last, From: c.Blank, To: parent.Blank}
		for i, partition := range p.partitions {
			pattern := partition.PatternOf(c.tile)
			partition.Locate(&probes[j][i], states[i][pattern].WithResidue(int(parent.memo.residues[i]>>(2*pattern))), slide)
		}
	}
	difference := int(parent.memo.difference)
	for j := range children {
		c, sums := &children[j], [2]int{h + min(difference, 0), h - max(difference, 0)}
		for i, partition := range p.partitions {
			shift := 2 * partition.PatternOf(c.tile)
			after, rose := probes[j][i].Read()
			sums[i] += 2*int(rose) - 1
			c.memo.residues[i] = parent.memo.residues[i]&^(3<<shift) | uint16(after.Residue())<<shift
		}
		c.H, c.memo.difference = max(sums[0], sums[1]), int16(sums[0]-sums[1])
	}
}
