package multitile

import "sort"

const (
	partCells = 5
	partBits  = partCells * labelBits
	partMask  = 1<<partBits - 1
)

// index numbers the arrangements of a multiset of labels from 0, without gaps.
//
// It cuts an arrangement into three parts of up to five cells. Arrangements whose
// parts hold the same labels, in any order, make a block of consecutive ranks. Within
// it, the orders of the three parts are the digits of a number of mixed radix. So a
// rank costs four reads of arrays that stay in the processor's cache.
type index struct {
	parts [3]*partIndex
	// starts has the first rank of each block, by the multisets of the first two parts.
	starts []uint32
	stride uint32
	// blocks is in order of rank.
	blocks []block
	size   uint32
}

type block struct {
	start, end uint32
	multisets  [3]uint16
}

// partIndex numbers the multisets that a part of some length can hold, and the orders of each.
type partIndex struct {
	codes     [1 << partBits]partCode
	multisets []multiset
	numbers   map[multiset]uint16
	// orders lists the parts that hold each multiset.
	orders [][]uint16
}

// partCode says that a part is a multiset in one of so many orders.
type partCode struct {
	multiset      uint16
	order, orders uint8
}

// multiset counts each label in a byte of its own.
type multiset uint64

func (m multiset) with(label uint8) multiset { return m + 1<<(8*label) }

// contains subtracts all counts at once. One that is too great borrows from its byte's top bit.
func (m multiset) contains(other multiset) bool {
	const topBits = 0x8080808080808080
	return ((m|topBits)-other)&topBits == topBits
}

func newIndex(labels []uint8) *index {
	var all multiset
	for _, label := range labels {
		all = all.with(label)
	}
	x, byLength := &index{}, map[int]*partIndex{}
	for i := range x.parts {
		length := min(max(len(labels)-i*partCells, 0), partCells)
		if byLength[length] == nil {
			byLength[length] = newPartIndex(all, length)
		}
		x.parts[i] = byLength[length]
	}
	first, second, third := x.parts[0], x.parts[1], x.parts[2]
	x.stride = uint32(len(second.multisets))
	x.starts = make([]uint32, len(first.multisets)*len(second.multisets))
	for a, inFirst := range first.multisets {
		for b, inSecond := range second.multisets {
			if !all.contains(inFirst + inSecond) {
				continue
			}
			c := third.numbers[all-inFirst-inSecond]
			end := x.size + uint32(len(first.orders[a])*len(second.orders[b])*len(third.orders[c]))
			x.blocks = append(x.blocks, block{x.size, end, [3]uint16{uint16(a), uint16(b), c}})
			x.starts[a*int(x.stride)+b], x.size = x.size, end
		}
	}
	return x
}

func newPartIndex(all multiset, length int) *partIndex {
	p := &partIndex{numbers: map[multiset]uint16{}}
	for part := range uint16(1) << (length * labelBits) {
		var held multiset
		for cell := range length {
			held = held.with(uint8(part>>(cell*labelBits)) % maxLabels)
		}
		if !all.contains(held) {
			continue
		}
		number, isKnown := p.numbers[held]
		if !isKnown {
			number = uint16(len(p.multisets))
			p.numbers[held], p.multisets, p.orders = number, append(p.multisets, held), append(p.orders, nil)
		}
		p.orders[number] = append(p.orders[number], part)
	}
	for number, parts := range p.orders {
		for order, part := range parts {
			p.codes[part] = partCode{uint16(number), uint8(order), uint8(len(parts))}
		}
	}
	return p
}

// rank writes the rank of each arrangement. It takes many at
// once because it is too long to be inlined.
func (x *index) rank(arrangements []arrangement, ranks []uint32) {
	first, second, third := &x.parts[0].codes, &x.parts[1].codes, &x.parts[2].codes
	starts, stride := x.starts, x.stride
	ranks = ranks[:len(arrangements)]
	for i, whole := range arrangements {
		a, b, c := &first[whole&partMask], &second[whole>>partBits&partMask], &third[whole>>(2*partBits)&partMask]
		within := (uint32(a.order)*uint32(b.orders)+uint32(b.order))*uint32(c.orders) + uint32(c.order)
		ranks[i] = starts[uint32(a.multiset)*stride+uint32(b.multiset)] + within
	}
}

// unrank is the inverse of rank, for ranks that ascend.
func (x *index) unrank(ranks []uint32, arrangements []arrangement) {
	for i := 0; i < len(ranks); {
		b := x.blocks[sort.Search(len(x.blocks), func(n int) bool { return x.blocks[n].end > ranks[i] })]
		first, second, third := x.parts[0].orders[b.multisets[0]], x.parts[1].orders[b.multisets[1]], x.parts[2].orders[b.multisets[2]]
		for ; i < len(ranks) && ranks[i] < b.end; i++ {
			within, middle, low := ranks[i]-b.start, uint32(len(second)), uint32(len(third))
			arrangements[i] = arrangement(first[within/low/middle]) |
				arrangement(second[within/low%middle])<<partBits | arrangement(third[within%low])<<(2*partBits)
		}
	}
}

// countArrangements is the size that an index of the labels would have.
func countArrangements(labels []uint8) int64 {
	var counts [maxLabels]int64
	arrangements := int64(1)
	for i, label := range labels {
		counts[label]++
		arrangements = arrangements * int64(i+1) / counts[label]
	}
	return arrangements
}
