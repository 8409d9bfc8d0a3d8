package pdb

import (
	"slidesolver/internal/puzzle/sliding"
)

// MaxPatterns is the most that a partition has.
const MaxPatterns = 6

// Partition splits a class's tiles into patterns, whose distances add up to a
// consistent lower bound with the parity of the true distance.
type Partition struct {
	// members is indexed by tile. Its size lets a mask stand in for a bounds check.
	members [32]member
	lanes   laneTables
	// views has one for each pattern.
	views       []view
	class       Class
	indexTables *indexTables
}

// view is a table, turned to fit one pattern of a partition.
type view struct {
	table
	// turned maps the class's cells onto the table's.
	turned [32]uint8
}

// member is a tile's pattern and its number in that pattern's order. It repeats
// what a slide of the tile needs from the view, so that one cache line holds it all.
type member struct {
	turned         [32]uint8
	bits           *uint32
	highCells      *uint32
	rowBits        uint32
	pattern, digit uint32
}

func newView(t table, turn sliding.Symmetry) view {
	v := view{table: t}
	for cell := range t.shape.Cells() {
		v.turned[cell] = uint8(turn.Cell(t.shape, cell))
	}
	return v
}

// digit is a tile's number in the pattern's order.
func (v *view) digit(tile int) int { return (v.cells & before(int(v.turned[tile]))).size() }

// add gives the partition one more pattern.
func (p *Partition) add(tiles cellSet, t table, turn sliding.Symmetry) {
	v, pattern, lanes := newView(t, turn), len(p.views), &p.lanes
	for tile := range tiles.all() {
		p.members[tile] = member{
			turned: v.turned, bits: &t.bits[0], highCells: &t.layout.highCells[0], rowBits: uint32(t.layout.rowBits()),
			pattern: uint32(pattern), digit: uint32(v.digit(tile)),
		}
		lanes.patterns[tile], lanes.digits[tile] = uint8(pattern), uint8(p.members[tile].digit)
	}
	lanes.turned[pattern], lanes.tables[pattern], lanes.mostTiles = v.turned, &t.bits[0], max(lanes.mostTiles, tiles.size())
	lanes.rowBits[pattern], lanes.firstMaps[pattern] = uint32(t.layout.rowBits()), t.layout.highCells[0]
	p.views, p.indexTables = append(p.views, v), t.layout.indexTables
}

// Patterns is the number of patterns, and so of states for a board.
func (p *Partition) Patterns() int { return len(p.views) }

// PatternOf is the pattern that a tile belongs to.
func (p *Partition) PatternOf(tile uint8) int { return int(p.members[tile%32].pattern) }

// Place gives a board's state for each pattern, without its distance. It reads no table.
func (p *Partition) Place(board *Board) (states [MaxPatterns]PatternState) {
	var placements [MaxPatterns]placement
	var digits [MaxPatterns][32]uint8
	for cell, tile := range board[:p.class.Cells()] {
		if m := &p.members[tile%32]; int(tile) != p.class.Home {
			turned := m.turned[cell] % 32
			placements[m.pattern].occupied |= only(int(turned))
			digits[m.pattern][turned] = uint8(m.digit)
		}
	}
	for pattern, placed := range placements[:len(p.views)] {
		shift := 0
		for cell := range placed.occupied.all() {
			placed.order |= order(digits[pattern][cell]) << shift
			shift += digitBits
		}
		placed.order |= goalOrder >> shift << shift
		states[pattern] = stateOf(placed)
	}
	return states
}

// Measure gives a solvable board's states, and the sum of their distances. It
// costs a few hundred look-ups, where a slide costs one.
func (p *Partition) Measure(board *Board, blank int) (states [MaxPatterns]PatternState, sum int) {
	states = p.Place(board)
	for pattern := range p.views {
		v := &p.views[pattern]
		distance := v.distance(states[pattern].placement(int(v.turned[blank])), nil)
		states[pattern] = states[pattern].WithResidue(distance)
		sum += distance
	}
	return states, sum
}

// PatternState is a board as one table sees it:
//
//	bits 0 to 31    a bit for each cell that the pattern occupies
//	bits 32 to 55   the order of the tiles in those cells
//	bits 62 and 63  the residue: the pattern's distance modulo 4
//
// A search carries one for each pattern, and updates only that of the tile it moves.
type PatternState uint64

const (
	orderShift   = 32
	residueShift = 62
)

func stateOf(p placement) PatternState {
	return PatternState(p.order)<<orderShift | PatternState(p.occupied)
}

func (s PatternState) placement(blank int) placement {
	return placement{cellSet(s), order(s >> orderShift), blank}
}

// Residue is the pattern's distance modulo 4.
func (s PatternState) Residue() int { return int(s >> residueShift) }

// WithResidue returns the state of a pattern at this distance.
func (s PatternState) WithResidue(distance int) PatternState {
	return s&(1<<residueShift-1) | PatternState(distance)<<residueShift
}

// Slide is one tile going from its cell into the blank's. Unlike a sliding.Slide, it is always one step.
type Slide struct {
	Tile uint8
	// Move is the blank's, from To to From.
	Move     sliding.Move
	From, To uint8
}

// Probe is a look-up whose entry has been located, and not yet read.
type Probe struct {
	// State is the pattern's after the slide, on the guess that its distance fell.
	State PatternState
	// The entry is bit number Bit modulo 32 of Word.
	Word *uint32
	Bit  uint32
	// Assembly keeps these between its two loops. The cells are the table's.
	from, to uint16  //nolint:unused // see above
	member   *member //nolint:unused // see above
}

// Locate applies a slide to the state of its tile's pattern, and finds the entry
// for the result. Reads overlap if several slides are located before any is read.
func (p *Partition) Locate(into *Probe, state PatternState, s Slide) {
	v := &p.views[p.PatternOf(s.Tile)]
	next := state.placement(0).slide(int(v.turned[s.From%32]), int(v.turned[s.To%32]))
	// The residue comes along in the order's top byte, and goes down by 1 as the guess.
	into.State, into.Bit = stateOf(next)-1<<residueShift, uint32(v.layout.entry(next))
	into.Word = &v.bits[into.Bit/32]
}

// Read gives the state after the slide. Rose is 1 if its distance rose, and 0 if it fell.
func (p *Probe) Read() (after PatternState, rose uint32) {
	// The state's top bit is bit 1 of the guess, d-1. An entry that differs from it says d+1.
	rose = (*p.Word>>(p.Bit%32) ^ uint32(p.State>>63)) & 1
	// Then the residue is off by 2, which modulo 4 is a flip of that same bit.
	return p.State ^ PatternState(rose)<<63, rose
}
