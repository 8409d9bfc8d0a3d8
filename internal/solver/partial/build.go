package partial

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// builder is a breadth-first search from the goal that takes all orders of a cohort at once, as a row of bits.
//
// A cohort gathers the last layer's rows from its neighbours, and keeps the boards that it has not
// seen. Most neighbours have the same orders, and their rows are just ORed. So a thread
// writes only the rows of its own sets, and nothing that others read until the next layer.
type builder struct {
	*table
	pattern *pattern
	// sets is in order of rank.
	sets  []uint64
	depth int
	// layers has the boards at even and at odd depths. A row may still hold those of an earlier
	// depth, which do no harm: their neighbours have all been seen.
	layers [2][]uint64
	// due has for each set the blanks of the cohorts with a neighbour in the layer before, also by the parity of the depth.
	due     [2][]uint64
	reached atomic.Int64
}

// scratchWords is what a build takes besides its table.
func (s size) scratchWords() float64 { return 2*s.cohorts()*float64(s.rowWords()) + 3*s.sets }

// buildTime is about what one worker takes.
func (p *pattern) buildTime() time.Duration {
	const perCohort, perBoard = 100, 4 // nanoseconds
	s := p.size()
	return time.Duration(s.cohorts() * (perCohort + perBoard*s.orders))
}

func (p pattern) build(l *limit.Limiter, account *memory.Account, progress func(share float64)) ([]byte, error) {
	s, heapBytes := p.size(), p.indexBytes()
	if err := account.Reserve(heapBytes); err != nil {
		return nil, err
	}
	defer account.Release(heapBytes)
	blob, err := memory.Make[byte](account, int(s.tableBytes()))
	if err != nil {
		return nil, err
	}
	scratch, err := memory.Make[uint64](account, int(s.scratchWords()))
	if err != nil {
		return nil, err
	}
	defer memory.Free(account, scratch)
	b, sets := &builder{table: p.open(blob, newSlides(&p)), pattern: &p}, int(s.sets)
	b.sets, b.due[0], b.due[1] = scratch[:sets], scratch[sets:2*sets], scratch[2*sets:3*sets]
	b.layers[0], b.layers[1] = scratch[3*sets:][:len(b.entries)], scratch[3*sets:][len(b.entries):]
	if err := b.listSets(l, s.tiles); err != nil {
		return nil, err
	}

	// A chunk is about 100 µs of work in the widest layers.
	const chunkWords = 8192
	chunk := max(1, chunkWords/(s.blanks*(s.rowWords()+2)))
	for before := int64(-1); b.reached.Load() > before; b.depth++ {
		before = b.reached.Load()
		err := l.Range((sets+chunk-1)/chunk, func() func(int) {
			w := &worker{builder: b, carried: make([]uint64, b.rowWords)}
			return func(number int) { w.advance(number*chunk, min((number+1)*chunk, sets)) }
		})
		if err != nil {
			return nil, err
		}
		progress(float64(b.reached.Load()) / (s.cohorts() * s.orders))
	}
	return blob, nil
}

// listSets also makes due the cohorts that have goal boards.
func (b *builder) listSets(l *limit.Limiter, tiles int) error {
	var inside, outside, blanks uint64
	for cell, wanted := range b.pattern.wanted[:b.pattern.shape.Cells()] {
		switch {
		case wanted == anyLabel:
			blanks |= 1 << cell
		case wanted >= firstLabel:
			inside |= 1 << cell
		default:
			outside |= 1 << cell
		}
	}
	if home := slices.Index(b.pattern.wanted[:b.pattern.shape.Cells()], blankLabel); home >= 0 {
		blanks = 1 << home
	}
	const setsPerYield = 1 << 14
	for rank, set := 0, uint64(1)<<tiles-1; rank < len(b.sets); rank++ {
		if b.sets[rank] = set; set&(inside|outside) == inside {
			b.due[0][rank] = blanks &^ set
		}
		// The next number with as many bits: the lowest run's top bit goes up by one, and its others to the bottom.
		carried := set + set&-set
		set = carried | (set^carried)>>2>>bits.TrailingZeros64(set)
		if rank%setsPerYield == 0 {
			if err := l.Yield(); err != nil {
				return err
			}
		}
	}
	return nil
}

// worker is one thread's memory.
type worker struct {
	*builder
	// neighbors is those of the cohort in hand, one for each of its slides.
	neighbors [maxCells]neighbor
	carried   []uint64
}

type neighbor struct {
	setRank, row uint32
	// reordering is the row of index.reordered that undoes the slide's last step.
	reordering uint32
}

// advance takes the sets of some ranks to the next layer.
func (w *worker) advance(first, end int) {
	due, reached := w.due[w.depth%2], 0
	for rank := first; rank < end; rank++ {
		if due[rank] == 0 {
			continue
		}
		var ownDue uint64
		for blanks := due[rank]; blanks != 0; blanks &= blanks - 1 {
			blank := uint8(bits.TrailingZeros64(blanks))
			if count := w.advanceCohort(uint32(rank), blank); count > 0 {
				reached += count
				ownDue |= w.makeNeighborsDue(uint32(rank), blank)
			}
		}
		atomic.OrUint64(&w.due[1-w.depth%2][rank], ownDue)
		due[rank] = 0
	}
	w.reached.Add(int64(reached))
}

// advanceCohort counts the cohort's boards at the present depth.
func (w *worker) advanceCohort(rank uint32, blank uint8) (count int) {
	set := w.sets[rank]
	row := w.row(rank, set, blank)
	arrivals, all := w.layers[w.depth%2][row:][:w.rowWords], w.entries[row:][:w.rowWords]
	clear(arrivals)
	w.findNeighbors(rank, set, blank)
	if w.depth == 0 {
		w.markGoals(arrivals, set)
	} else {
		w.gather(arrivals, blank)
	}
	code := uint64(1 + w.depth%3)
	low, high := -(code & 1), -(code >> 1)
	for i := range arrivals {
		e := &all[i]
		fresh := arrivals[i] &^ (e.low | e.high)
		arrivals[i], e.low, e.high = fresh, e.low|fresh&low, e.high|fresh&high
		count += bits.OnesCount64(fresh)
	}
	return count
}

func (w *worker) findNeighbors(ownRank uint32, own uint64, blank uint8) {
	var set uint64
	var rank uint32
	for i, s := range w.slides.from[blank] {
		if s.Steps == 1 {
			set, rank = own, ownRank
		}
		n := &w.neighbors[i]
		if n.reordering = 0; set>>(s.to%64)&1 != 0 {
			from, position := s.to-s.stride, before(set, s.to)
			set ^= 1<<(from%64) | 1<<(s.to%64)
			rank, n.reordering = w.setRank(set), w.moved[before(set, from)&maxTiles][position&maxTiles]
		}
		n.setRank, n.row = rank, w.row(rank, set, s.to)
	}
}

// markGoals marks the orders that put the wanted label in each cell of the set that counts.
func (w *worker) markGoals(row []uint64, set uint64) {
	var counts, wanted uint64
	for shift := 0; set != 0; shift, set = shift+4, set&(set-1) {
		if l := w.pattern.wanted[bits.TrailingZeros64(set)]; l != anyLabel {
			counts, wanted = counts|15<<shift, wanted|uint64(l-firstLabel)<<shift
		}
	}
	for rank, order := range w.orders {
		if order&counts == wanted {
			row[rank/64] |= 1 << (rank % 64)
		}
	}
}

// gather marks the boards that have a neighbour in the last layer.
func (w *worker) gather(arrivals []uint64, blank uint8) {
	layer, slides := w.layers[1-w.depth%2], w.slides.from[blank]
	first := 0
	for i, s := range slides {
		if s.Steps == 1 {
			first = i
		}
		w.bringBack(arrivals, layer[w.neighbors[i].row:][:len(arrivals)], w.neighbors[first:i+1])
	}
}

// bringBack marks the orders that some steps turn into those of a row.
func (w *worker) bringBack(arrivals, row []uint64, steps []neighbor) {
	var rows [maxTiles]uint32
	count := 0
	for i := len(steps) - 1; i >= 0; i-- {
		if r := steps[i].reordering; r != 0 {
			rows[count], count = r, count+1
		}
	}
	switch count {
	case 0:
		for i, orders := range row {
			arrivals[i] |= orders
		}
	case 1:
		reordered := w.reordered[rows[0]:]
		for i, orders := range row {
			for ; orders != 0; orders &= orders - 1 {
				rank := reordered[64*i+bits.TrailingZeros64(orders)]
				arrivals[rank/64] |= 1 << (rank % 64)
			}
		}
	default:
		for i, orders := range row {
			for ; orders != 0; orders &= orders - 1 {
				rank := uint32(64*i + bits.TrailingZeros64(orders))
				for _, r := range rows[:count] {
					rank = uint32(w.reordered[r+rank])
				}
				arrivals[rank/64] |= 1 << (rank % 64)
			}
		}
	}
}

// makeNeighborsDue leaves those in the cohort's own set to the caller, and returns their blanks.
func (w *worker) makeNeighborsDue(ownRank uint32, blank uint8) (own uint64) {
	due := w.due[1-w.depth%2]
	for i, s := range w.slides.from[blank] {
		bit := uint64(1) << (s.to % 64)
		if rank := w.neighbors[i].setRank; rank == ownRank {
			own |= bit
		} else if atomic.LoadUint64(&due[rank])&bit == 0 {
			atomic.OrUint64(&due[rank], bit)
		}
	}
	return own
}
