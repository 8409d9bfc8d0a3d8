package pdb

import (
	"math/bits"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// SampleNode is a node that an iteration would expand.
type SampleNode struct {
	Board Board
	Blank int
	// MovesLeft is the threshold less g. A larger h prunes the node.
	MovesLeft int
}

// SampleSize is the number of nodes that a partition is fitted to.
const SampleSize = 1024

// Survival is the share of a sample that the partition does not prune.
func (p *Partition) Survival(l *limit.Limiter, sample []SampleNode) (float64, error) {
	survivors := 0
	for i := range sample {
		if err := yieldEvery(l, i, 32); err != nil {
			return 0, err
		}
		if _, h := p.Measure(&sample[i].Board, sample[i].Blank); h <= sample[i].MovesLeft {
			survivors++
		}
	}
	return float64(survivors+1) / float64(len(sample)+1), nil
}

// excesses has four bits for each node of a sample, so that one instruction works on 16 nodes.
// They hold a pattern's excess: half of what its distance adds to its tiles' Manhattan distances.
type excesses [SampleSize / 16]uint64

const (
	lowBits  = 0x1111111111111111
	highBits = 8 * lowBits
)

// raiseToSum raises each excess to the sum of two others. No sum may pass 7.
func (e *excesses) raiseToSum(a, b *excesses) {
	for i, old := range e {
		sum := a[i] + b[i]
		isHigher := ((sum | highBits) - old) & highBits
		e[i] = old ^ (old^sum)&(isHigher-isHigher>>3)
	}
}

// excessModel estimates, without its table, the excess of any pattern at each node of
// a sample. Tiles need at least as many moves together as they do in two groups, so
// the best split of a pattern into two small ones bounds its excess from below. For six
// tiles on a 5x5 and groups of four, that is about seven eighths of the true excess.
type excessModel struct {
	*Fitter
	// cells has, for each tile and the blank, its cell at each node.
	cells [32][SampleSize]uint8
	// bySet is indexed by the setNumber of each group of tiles that has a table.
	bySet []excesses
	// needs has for each node the excess of a whole partition that would prune it.
	needs [SampleSize]uint8
}

func (f *Fitter) newExcessModel(l *limit.Limiter, account *memory.Account, nodes []SampleNode) (m *excessModel, err error) {
	m = &excessModel{Fitter: f}
	for i, n := range nodes[:SampleSize] {
		room := n.MovesLeft
		for cell, tile := range n.Board[:f.class.Cells()] {
			if m.cells[tile][i] = uint8(cell); cell != n.Blank {
				room -= f.class.Distance(cell, int(tile))
			}
		}
		m.needs[i] = uint8(room/2 + 1)
	}
	lastSet := f.index.whole &^ (f.index.whole >> f.exact)
	if m.bySet, err = memory.Make[excesses](account, int(f.index.layouts[f.exact].setNumber(lastSet))+1); err != nil {
		return nil, err
	}
	for size := 2; size <= f.exact; size++ {
		const chunk = 8
		sets := f.small[size]
		err := l.Range((len(sets)+chunk-1)/chunk, func() func(int) {
			return func(i int) {
				for _, p := range sets[i*chunk : min((i+1)*chunk, len(sets))] {
					m.read(p)
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *excessModel) ofSmall(tiles cellSet) *excesses {
	return &m.bySet[m.index.layouts[tiles.size()].setNumber(tiles)]
}

// estimate gives the excesses of a pattern of any size.
func (m *excessModel) estimate(tiles cellSet, e *excesses) {
	switch {
	case tiles == 0:
		*e = excesses{}
	case tiles.size() <= m.exact:
		*e = *m.ofSmall(tiles)
	default:
		m.bestSplit(tiles, e)
	}
}

func (m *excessModel) bestSplit(tiles cellSet, e *excesses) {
	*e = excesses{}
	// Each split is met once, by its part that lacks the first tile.
	others := tiles & (tiles - 1)
	for part := others; part != 0; part = (part - 1) & others {
		if rest := tiles &^ part; max(part.size(), rest.size()) <= m.exact {
			e.raiseToSum(m.ofSmall(part), m.ofSmall(rest))
		}
	}
}

// read finds a small pattern's excesses. A table's bit tells only whether one is odd. That is
// enough, because it is nearly always that of the best split, or 1 more.
func (m *excessModel) read(p turnedPattern) {
	tiles, v := p.tiles, newView(m.tables[p.standard], p.turn)
	// A tile has a term for each cell: that cell's bit in the table's view, and above the
	// cells its Manhattan distance. So a sum of terms has the occupied cells and their distance.
	var terms [exactTiles][32]uint32
	var digits [exactTiles]order
	var cells [exactTiles]*[SampleSize]uint8
	count := 0
	for tile := range tiles.all() {
		for cell := range m.class.Cells() {
			terms[count][cell] = uint32(only(int(v.turned[cell]))) | uint32(m.class.Distance(cell, tile))<<MaxCells
		}
		digits[count], cells[count] = order(v.digit(tile)), &m.cells[tile]
		count++
	}
	for i := count; i < exactTiles; i++ {
		cells[i] = cells[0] // with no term and the digit 0, it adds nothing
	}
	e, blanks, unused := m.ofSmall(tiles), &m.cells[m.class.Home], goalOrder>>(digitBits*count)<<(digitBits*count)
	m.bestSplit(tiles, e)
	for i := range SampleSize {
		a, b, c, d := terms[0][cells[0][i]%32], terms[1][cells[1][i]%32], terms[2][cells[2][i]%32], terms[3][cells[3][i]%32]
		sum := a + b + c + d
		occupied := cellSet(sum) & before(MaxCells)
		place := func(term uint32) int { return digitBits * bits.OnesCount32(uint32(occupied)&(term-1)&^term) & 31 }
		o := unused | digits[0]<<place(a) | digits[1]<<place(b) | digits[2]<<place(c) | digits[3]<<place(d)
		// The distance is the Manhattan distance plus twice the excess, so their bits 1 differ just if the excess is odd.
		isOdd := uint64(v.bit(placement{occupied, o, int(v.turned[blanks[i]%32])})) ^ uint64(sum>>(MaxCells+1))
		word, shift := &e[i/16], i%16*4
		*word += (isOdd ^ *word>>shift) & 1 << shift
	}
}
