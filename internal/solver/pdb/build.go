package pdb

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// builder fills a table by breadth-first search from its goal, a whole cohort
// at a time. It keeps two bits an entry:
//
//	settled  value
//	   0       0    not reached yet
//	   0       1    on the frontier
//	   1       b    done, and b is bit 1 of its distance
//
// Every move flips the parity of the occupied cells, so a layer writes only
// cohorts of one parity and reads only those of the other. Threads need no
// locks, and when the search ends, value is the table with rows and columns swapped.
type builder struct {
	*layout
	limiter        *limit.Limiter
	value, settled []uint64
	// hasFrontier and reached, a count of entries, are by cohort. They let a layer skip most cohorts.
	hasFrontier []bool
	reached     []uint16
	byParity    [2][]cellSet
	// reranked[from][to] maps each rank to the rank after order.moved(from, to).
	reranked [maxPatternTiles][maxPatternTiles][]uint16
}

// build returns the table's bytes, which stay in the account. Progress hears the
// share of the work that is done, from 0 to 1.
func (t table) build(limiter *limit.Limiter, account *memory.Account, progress func(share float64)) ([]byte, error) {
	l, scratch := t.layout, account.Open()
	defer scratch.Close()
	if err := scratch.Reserve(builderBytes(l)); err != nil {
		return nil, err
	}
	value, err := memory.Make[uint64](scratch, int(l.tableBytes()/8))
	if err != nil {
		return nil, err
	}
	// The result's memory serves as the settled bits until the search ends.
	result, err := memory.Make[byte](account, int(l.tableBytes()))
	if err != nil {
		return nil, err
	}
	b := &builder{layout: l, limiter: limiter, value: value, settled: viewAs[uint64](result)}
	if err := b.prepare(); err != nil {
		return nil, err
	}
	if err := b.search(t.pattern, progress); err != nil {
		return nil, err
	}
	return result, transposeBits(limiter, b.settled, b.value, l.orderWords)
}

func (b *builder) prepare() error {
	b.hasFrontier, b.reached = make([]bool, b.cohorts), make([]uint16, b.cohorts)
	sets, err := b.setsByRows(b.limiter, b.tiles)
	if err != nil {
		return err
	}
	for _, occupied := range sets {
		b.byParity[b.parity(occupied)] = append(b.byParity[b.parity(occupied)], occupied)
	}
	orders := allOrders(b.tiles)
	for from := range b.tiles {
		// A tile that moves up or down passes fewer tiles than a row holds.
		for to := max(0, from-b.Width+1); to < min(b.tiles, from+b.Width); to++ {
			if to == from {
				continue
			}
			if err := b.limiter.Yield(); err != nil {
				return err
			}
			ranks := make([]uint16, 64*b.orderWords)
			for _, o := range orders {
				ranks[b.orders.rank(o)] = uint16(b.orders.rank(o.moved(from, to)))
			}
			b.reranked[from][to] = ranks
		}
	}
	return nil
}

func (b *builder) search(p pattern, progress func(share float64)) error {
	goal := b.cohort(p.cells, p.home)
	b.value[goal*b.orderWords], b.hasFrontier[goal], b.reached[goal] = 1, true, 1

	// The layer that finds nothing leaves one frontier to settle, so one more runs.
	total := int64(0)
	for layer, emptyLayers := 1, 0; emptyLayers < 2; layer++ {
		found, err := b.fillLayer(b.byParity[(b.parity(p.cells)+layer)%2], layer)
		if err != nil {
			return err
		}
		if found == 0 {
			emptyLayers++
		}
		total += found
		progress(float64(total) / float64(b.cohorts) / float64(factorial(b.tiles)))
	}
	return nil
}

// fillLayer finds the entries at one distance, and returns how many there are.
// Threads take the sets of occupied cells in chunks of a fraction of a millisecond.
func (b *builder) fillLayer(sets []cellSet, layer int) (int64, error) {
	const chunksPerNewThread = 16
	chunk := min(32, 1+1024/b.orderWords)
	var next, found atomic.Int64
	fillChunk := func(arrivals *arrivalSet) {
		end, count := int(next.Add(int64(chunk))), 0
		for _, occupied := range sets[min(end-chunk, len(sets)):min(end, len(sets))] {
			count += b.advance(occupied, layer, arrivals)
		}
		found.Add(int64(count))
	}
	setsLeft := func() int { return len(sets) - int(next.Load()) }

	group := b.limiter.WorkerGroup()
	defer group.Wait() // even after a panic, no thread may outlive the memory
	help := func(extra *limit.Limiter) {
		for arrivals := new(arrivalSet); setsLeft() > 0 && !group.ShouldYield() && extra.Yield() == nil; {
			fillChunk(arrivals)
		}
	}
	for arrivals, chunks := new(arrivalSet), 0; setsLeft() > 0; chunks++ {
		if err := b.limiter.Yield(); err != nil {
			next.Store(int64(len(sets)))
			return 0, err
		}
		if chunks%chunksPerNewThread == 0 && setsLeft() > chunksPerNewThread*chunk {
			group.TryGo(help)
		}
		fillChunk(arrivals)
	}
	group.Wait()
	return found.Load(), nil
}

// arrivalSet marks the orders that a layer reaches in one cohort, by rank. It has a bit for
// every uint16, so a rank needs no bounds check.
type arrivalSet [1 << 16 / 64]uint64

// advance takes the cohorts of one set of occupied cells to the next layer.
func (b *builder) advance(occupied cellSet, layer int, arrivals *arrivalSet) (found int) {
	var regions [lastRegion + 1]cellSet
	first := b.cohort(occupied, (^occupied).first())
	for cell := range (b.around(occupied) &^ occupied).all() {
		regions[b.cohort(occupied, cell)-first] |= only(cell)
	}
	for i, region := range regions {
		if region == 0 {
			break
		}
		cohort := first + i
		if b.hasFrontier[cohort] {
			b.settle(cohort, layer-2)
		}
		if int(b.reached[cohort]) < factorial(b.tiles) && b.gather(occupied, region, arrivals) {
			found += b.admit(cohort, arrivals)
		}
	}
	return found
}

func (b *builder) words(cohort int) (value, settled []uint64) {
	size := b.orderWords
	return b.value[cohort*size:][:size], b.settled[cohort*size:][:size]
}

// settle gives a cohort's frontier its final bit.
func (b *builder) settle(cohort, distance int) {
	value, settled := b.words(cohort)
	cleared := uint64(distance>>1&1) - 1
	for i, word := range value {
		frontier := word &^ settled[i]
		settled[i] |= frontier
		value[i] = word &^ (frontier & cleared)
	}
	b.hasFrontier[cohort] = false
}

// gather marks the orders that one move leads to from any frontier, where the
// move leaves these cells occupied and the blank in this region.
func (b *builder) gather(occupied, region cellSet, arrivals *arrivalSet) (marked bool) {
	for to := range (occupied & b.around(region)).all() {
		others := occupied &^ only(to)
		for from := range (b.around(only(to)) & region).all() {
			source := b.cohort(others|only(from), to)
			if !b.hasFrontier[source] {
				continue
			}
			marked = true
			value, settled := b.words(source)
			if ranks := b.reranked[(others & before(from)).size()][(others & before(to)).size()]; ranks != nil {
				markReranked(arrivals, value, settled, ranks)
			} else {
				markInPlace(arrivals, value, settled)
			}
		}
	}
	return marked
}

// markInPlace serves a move that passes no tile, and so keeps the order.
func markInPlace(arrivals *arrivalSet, value, settled []uint64) {
	marks, settled := arrivals[:len(value)], settled[:len(value)]
	for i, word := range value {
		marks[i] |= word &^ settled[i]
	}
}

func markReranked(arrivals *arrivalSet, value, settled []uint64, ranks []uint16) {
	settled = settled[:len(value)]
	for i, word := range value {
		frontier := word &^ settled[i]
		if frontier == 0 {
			continue
		}
		wordRanks := (*[64]uint16)(ranks[64*i:])
		for ; frontier != 0; frontier &= frontier - 1 {
			rank := wordRanks[bits.TrailingZeros64(frontier)&63]
			arrivals[rank/64] |= 1 << (rank % 64)
		}
	}
}

// admit makes the new arrivals a cohort's frontier, and clears them.
func (b *builder) admit(cohort int, arrivals *arrivalSet) (count int) {
	value, settled := b.words(cohort)
	marks := slices.Clip(arrivals[:len(value)])
	for i, mark := range marks {
		fresh := mark &^ settled[i]
		value[i] |= fresh
		count += bits.OnesCount64(fresh)
	}
	clear(marks)
	b.hasFrontier[cohort] = count > 0
	b.reached[cohort] += uint16(count)
	return count
}

// builderBytes bounds what a builder holds besides value and settled.
func builderBytes(l *layout) int64 {
	return int64(48*l.cohorts + (4+2*l.tiles*l.tiles)*64*l.orderWords)
}

// transposeBits turns a matrix of bits over its diagonal. Rows lie end to end,
// and both sides are whole words long.
func transposeBits(limiter *limit.Limiter, to, from []uint64, fromRowWords int) error {
	toRowWords := len(from) / fromRowWords / 64
	// Eight squares side by side fill whole cache lines of the result.
	const together = 8
	var square [64]uint64
	for band := 0; band < toRowWords; band += together {
		for column := range fromRowWords {
			if err := yieldEvery(limiter, column, 32); err != nil {
				return err
			}
			for row := band; row < min(band+together, toRowWords); row++ {
				for i := range square {
					square[i] = from[(64*row+i)*fromRowWords+column]
				}
				transposeSquare(&square)
				for i, word := range &square {
					to[(64*column+i)*toRowWords+row] = word
				}
			}
		}
	}
	return nil
}

// transposeSquare swaps the two off-diagonal quarters, and then those of each quarter, and so on.
func transposeSquare(square *[64]uint64) {
	low := uint64(1<<32 - 1)
	for half := uint(32); half > 0; half, low = half/2, low^low<<(half/2) {
		for i := uint(0); i < 64; i = (i + half + 1) &^ half {
			a, b := &square[i], &square[(i+half)%64]
			swapped := (*a>>(half%64) ^ *b) & low
			*a, *b = *a^swapped<<(half%64), *b^swapped
		}
	}
}
