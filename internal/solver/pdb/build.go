package pdb

import (
	"math/bits"
	"sync/atomic"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// builder fills a table by breadth-first search from its goal, a whole cohort
// at a time. A cohort has a row with two bits for each order, or for each order of
// several small tables that are filled together:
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
	*cohortGraph
	limiter        *limit.Limiter
	value, settled []uint64
	// frontier and reached count entries by cohort. They let a layer skip most cohorts.
	frontier, reached []uint16
	// rowEntries is the bits of a row that are in use.
	rowEntries uint16
}

// BuildTime is about how long one thread takes to build so many bytes of tables.
func BuildTime(bytes int64) time.Duration {
	if FastestKernel() == AVX512 {
		return time.Duration(bytes) * 17 * time.Nanosecond
	}
	return time.Duration(bytes) * 65 * time.Nanosecond
}

// build returns the table's bytes, which stay in the account. Progress hears the
// share of the work that is done, from 0 to 1.
func (t table) build(limiter *limit.Limiter, account *memory.Account, progress func(share float64)) ([]byte, error) {
	scratch := account.Open()
	defer scratch.Close()
	graph, err := newCohortGraph(limiter, scratch, t.layout, 1, FastestKernel())
	if err != nil {
		return nil, err
	}
	return graph.build(limiter, account, []pattern{t.pattern}, progress)
}

// build fills the tables of as many patterns as the graph's rows hold, or fewer, and returns
// them end to end. Their cells must have the same parity, so that they keep to the same layers.
func (g *cohortGraph) build(limiter *limit.Limiter, account *memory.Account, patterns []pattern, progress func(share float64)) ([]byte, error) {
	scratch, words := account.Open(), g.rowBits()*g.rowWords
	defer scratch.Close()
	counts, err := memory.Make[uint16](scratch, 2*g.cohorts)
	if err != nil {
		return nil, err
	}
	value, err := memory.Make[uint64](scratch, words+windowBits/64) // a window may reach past the last row
	if err != nil {
		return nil, err
	}
	// The result's memory serves as the settled bits until the search ends.
	result, err := memory.Make[byte](account, 8*words)
	if err != nil {
		return nil, err
	}
	b := &builder{g, limiter, value[:words], memory.View[uint64](result), counts[:g.cohorts], counts[g.cohorts:], uint16(len(patterns) * factorial(g.tiles))}
	if err = b.search(patterns, progress); err == nil {
		err = transposeBits(limiter, b.settled, b.value, g.rowWords)
	}
	if err != nil {
		memory.Free(account, result)
		return nil, err
	}
	return result, nil
}

func (b *builder) search(patterns []pattern, progress func(share float64)) error {
	for i, p := range patterns {
		goal, bit := b.cohort(p.cells, p.home), i*factorial(b.tiles)
		b.value[goal*b.rowWords+bit/64] |= 1 << (bit % 64)
		b.frontier[goal], b.reached[goal] = 1, 1 // no two patterns have the same cohort
	}

	// The layer that finds nothing leaves one frontier to settle, so one more runs.
	total := int64(0)
	for layer, emptyLayers := 1, 0; emptyLayers < 2; layer++ {
		found, err := b.fillLayer(b.byParity[(b.parity(patterns[0].cells)+layer)%2], layer)
		if err != nil {
			return err
		}
		if found == 0 {
			emptyLayers++
		}
		total += found
		progress(float64(total) / float64(b.cohorts) / float64(b.rowEntries))
	}
	return nil
}

// fillLayer finds the entries at one distance, and returns how many there are.
func (b *builder) fillLayer(cohorts []uint32, layer int) (int64, error) {
	var found atomic.Int64
	chunk := min(512, 1+8192/b.rowWords)
	err := b.limiter.Range((len(cohorts)+chunk-1)/chunk, func() func(int) {
		arrivals := new(arrivalSet)
		return func(i int) {
			found.Add(int64(b.advance(cohorts[i*chunk:min((i+1)*chunk, len(cohorts))], layer, arrivals)))
		}
	})
	return found.Load(), err
}

// arrivalSet marks the orders that a layer reaches in one cohort, by rank. It has a bit for
// every uint16, so a rank needs no bounds check.
type arrivalSet [1 << 16 / 64]uint64

// advance takes some cohorts to the next layer.
func (b *builder) advance(cohorts []uint32, layer int, arrivals *arrivalSet) (found int) {
	for _, cohort := range cohorts {
		if b.reached[cohort] < b.rowEntries && b.gather(b.movesInto(cohort), arrivals) || b.frontier[cohort] > 0 {
			found += b.admit(cohort, arrivals, layer)
		}
	}
	return found
}

func (b *builder) row(cohort uint32) (value, settled []uint64) {
	size := b.rowWords
	return b.value[int(cohort)*size:][:size], b.settled[int(cohort)*size:][:size]
}

// gather marks the orders that some moves lead to from the frontier. It may also
// mark those that they lead to from settled entries, which have been reached already.
func (b *builder) gather(moves []cohortMove, arrivals *arrivalSet) (marked bool) {
	var dense [4 * maxPatternTiles]cohortMove
	count := 0
	for _, move := range moves {
		size, r := int(b.frontier[move.source()]), &b.reorderings[move.reordering()]
		// The move is kept by counting it, because a branch could not be predicted.
		dense[count%len(dense)] = move
		count += int(uint(r.mostSparse-size) >> (bits.UintSize - 1))
		if uint(size-1) < uint(r.mostSparse) {
			value, settled := b.row(move.source())
			r.mark(arrivals, value, settled)
			marked = true
		}
	}
	if count > 0 {
		b.markRows(arrivals, dense[:count])
	}
	return marked || count > 0
}

// admit settles a cohort's frontier, which is two layers old, and makes the new arrivals the next one. It clears them.
func (b *builder) admit(cohort uint32, arrivals *arrivalSet, layer int) (count int) {
	value, settled := b.row(cohort)
	marks, frontierBit := arrivals[:len(value)], -uint64((layer-2)>>1&1)
	for i, word := range value {
		done := settled[i] | word
		fresh := marks[i] &^ done
		value[i], settled[i], marks[i] = word&(settled[i]|frontierBit)|fresh, done, 0
		count += bits.OnesCount64(fresh)
	}
	b.frontier[cohort] = uint16(count)
	b.reached[cohort] += uint16(count)
	return count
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
