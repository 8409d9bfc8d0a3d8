package partial

import (
	"math/bits"
	"slices"

	"slidesolver/internal/memory"
)

// This file numbers the boards of a pattern.
//
// A board is the set of cells whose tiles are not background, the blank's cell, and the order
// in which those tiles' labels come along the rows. The first two are its cohort. Most moves
// change the cohort alone. Only a tile that goes up or down, past others in the set, changes the order.

const (
	// maxTiles is the most outside the background, so that an order and a position in it take a nibble each.
	maxTiles  = 15
	maxOrders = 1 << 16
)

// place is a board of a pattern less its blank, with its distance from the goal: from
// the lowest bit, the set of cells, the rank of the order, and the distance.
type place uint64

const (
	setMask       = 1<<orderShift - 1
	orderShift    = MaxCells
	distanceShift = orderShift + 16
)

func (p place) set() uint64   { return uint64(p) & setMask }
func (p place) order() uint32 { return uint32(uint16(p >> orderShift)) }
func (p place) distance() int { return int(p >> distanceShift) }

// size counts a pattern's boards. It is in floating point, as most patterns have far too many for a table.
type size struct {
	tiles int
	// blanks is the cells outside a set.
	blanks       int
	sets, orders float64
}

func (p *pattern) size() size {
	s := size{blanks: p.shape.Cells(), sets: 1, orders: 1}
	for _, count := range p.supply[firstLabel:] {
		for i := range int(count) {
			s.tiles++
			s.sets = s.sets * float64(s.blanks) / float64(s.tiles)
			s.orders = s.orders * float64(s.tiles) / float64(i+1)
			s.blanks--
		}
	}
	return s
}

func (s size) cohorts() float64 { return s.sets * float64(s.blanks) }

func (s size) boards() float64 { return s.cohorts() * s.orders }

// rowWords is the words that have a bit for each order.
func (s size) rowWords() int { return int(min(s.orders, maxOrders)+63) / 64 }

// A set is ranked in three parts of so many cells.
const (
	partCells = MaxCells / 3
	partMask  = 1<<partCells - 1
)

// index ranks sets and orders.
type index struct {
	blanks, rowWords uint32
	// A set's rank is the number of smaller sets, in the combinatorial number system: a sum over its
	// cells, whose terms depend on how many cells lie below. For the middle part, that takes a row of middle for each count.
	low, middle, high []uint32
	middleStride      uint32
	// orders ascend. Each has a nibble for each tile, the first lowest.
	orders []uint64
	// reordered has, from moved[i][j] on, the rank of each order once its ith tile has become its jth. It starts with no change.
	reordered []uint16
	moved     [maxTiles + 1][maxTiles + 1]uint32
}

// indexBytes bounds what newIndex allocates.
func (p *pattern) indexBytes() int64 {
	s := p.size()
	const bytesPerOrder = 8
	middleParts := 1 << min(max(p.shape.Cells()-partCells, 0), partCells)
	return memory.SizeOf[index](1) + memory.SizeOf[uint32](1<<partCells+(s.tiles+2)*middleParts) + int64(s.orders)*int64(bytesPerOrder+2*reorderings(s.tiles, p.shape.Width))
}

// reorderings bounds the rows of index.reordered. A tile that moves passes fewer others than the board is wide.
func reorderings(tiles, width int) int { return 1 + 2*tiles*(width-1) }

func newIndex(p *pattern) *index {
	s := p.size()
	x := &index{blanks: uint32(s.blanks), rowWords: uint32(s.rowWords()), orders: make([]uint64, 0, int(s.orders))}
	x.rankSets(p.shape.Cells(), s.tiles)
	supply := p.supply
	x.listOrders(supply[firstLabel:p.labelCount()], 0, s.tiles)
	x.listReorderings(s.tiles, p.shape.Width)
	return x
}

func (x *index) rankSets(cells, tiles int) {
	var choose [MaxCells + 1][maxTiles + 2]uint32
	for n := range choose {
		choose[n][0] = 1
		for k := 1; n > 0 && k < len(choose[n]); k++ {
			choose[n][k] = choose[n-1][k-1] + choose[n-1][k]
		}
	}
	// sums has the terms of each part of so many cells, given how many of the set's cells lie before the part.
	sums := func(to []uint32, first, below int) {
		for part := 1; part < len(to); part++ {
			top := bits.Len(uint(part)) - 1
			to[part] = to[part&^(1<<top)] + choose[first+top][min(below+bits.OnesCount(uint(part)), maxTiles+1)]
		}
	}
	parts := func(first int) int { return 1 << min(max(cells-first, 0), partCells) }
	x.middleStride = uint32(parts(partCells))
	x.low, x.middle, x.high = make([]uint32, parts(0)), make([]uint32, (tiles+1)*parts(partCells)), make([]uint32, parts(2*partCells))
	sums(x.low, 0, 0)
	for below := range tiles + 1 {
		sums(x.middle[below*parts(partCells):][:parts(partCells)], partCells, below)
	}
	// The last part's cells are counted from the top.
	for part := 1; part < len(x.high); part++ {
		x.high[part] = x.high[part&(part-1)] + choose[2*partCells+bits.TrailingZeros(uint(part))][max(tiles+1-bits.OnesCount(uint(part)), 0)]
	}
}

// listOrders appends each order that ends in suffix, and has so many tiles from the supply before that.
func (x *index) listOrders(supply []uint8, suffix uint64, tiles int) {
	if tiles == 0 {
		x.orders = append(x.orders, suffix)
	}
	for i := range supply {
		if supply[i] > 0 {
			supply[i]--
			x.listOrders(supply, suffix<<4|uint64(i), tiles-1)
			supply[i]++
		}
	}
}

// listReorderings makes each row from a shorter move and one exchange of neighbours.
func (x *index) listReorderings(tiles, width int) {
	x.reordered = make([]uint16, len(x.orders), len(x.orders)*reorderings(tiles, width))
	for rank := range x.orders {
		x.reordered[rank] = uint16(rank)
	}
	for i := range tiles - 1 {
		x.moved[i][i+1], x.moved[i+1][i] = uint32(len(x.reordered)), uint32(len(x.reordered))
		for _, order := range x.orders {
			differ := (order>>(4*i) ^ order>>(4*i+4)) & 15
			x.reordered = append(x.reordered, x.orderRank(order^differ*0x11<<(4*i)))
		}
	}
	extend := func(from, via, to int) {
		x.moved[from][to] = uint32(len(x.reordered))
		exchange := x.reordering(via, to)
		for _, rank := range x.reordering(from, via) {
			x.reordered = append(x.reordered, exchange[rank])
		}
	}
	for passed := 2; passed < width; passed++ {
		for i := range tiles - passed {
			extend(i, i+passed-1, i+passed)
			extend(i+passed, i+1, i)
		}
	}
}

func (x *index) reordering(from, to int) []uint16 {
	return x.reordered[x.moved[from][to]:][:len(x.orders)]
}

func (x *index) orderRank(order uint64) uint16 {
	rank, _ := slices.BinarySearch(x.orders, order)
	return uint16(rank)
}

func (x *index) setRank(set uint64) uint32 {
	low := set & partMask
	return x.low[low] + x.middle[uint32(bits.OnesCount64(low))*x.middleStride+uint32(set>>partCells&partMask)] + x.high[set>>(2*partCells)]
}

// before counts the cells of a set that come before a cell.
func before(set uint64, cell uint8) int { return bits.OnesCount64(set & (1<<(cell%64) - 1)) }

// row is the place of a cohort's first word, among words that have a bit for each board.
func (x *index) row(setRank uint32, set uint64, blank uint8) uint32 {
	return (setRank*x.blanks + uint32(int(blank)-before(set, blank))) * x.rowWords
}

// step moves the blank to a cell next to it, and leaves the distance as it was. It has no branch, as none could be predicted.
func (x *index) step(p place, blank, to uint8) place {
	isInSet := -(uint64(p) >> (to % 64) & 1)
	change := (1<<(blank%64) | 1<<(to%64)) & isInSet
	row := x.moved[before(uint64(p), to)&maxTiles][before(uint64(p)^change, blank)&maxTiles] & uint32(isInSet)
	return p ^ place(change) ^ place(p.order()^uint32(x.reordered[row+p.order()]))<<orderShift
}

// placeOf has no distance yet.
func (x *index) placeOf(board []label) place {
	var set, order uint64
	for cell, l := range slices.Backward(board) {
		if l >= firstLabel {
			set, order = set|1<<cell, order<<4|uint64(l-firstLabel)
		}
	}
	return place(set) | place(x.orderRank(order))<<orderShift
}
