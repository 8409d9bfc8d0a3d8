package partial

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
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
	shifts  []shift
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

// shift is one slide, from every cell that has room for it. In each direction the shortest comes first.
type shift struct {
	from          uint64
	steps, stride int
}

func (all *slides) shifts() (shifts []shift) {
	for move := range sliding.MoveCount {
		first := len(shifts)
		for blank, slides := range all.from {
			for _, s := range slides {
				if s.Move != move {
					continue
				}
				if first+int(s.Steps) > len(shifts) {
					shifts = append(shifts, shift{steps: int(s.Steps), stride: int(int8(s.stride))})
				}
				shifts[first+int(s.Steps)-1].from |= 1 << blank
			}
		}
	}
	return shifts
}

// scratchWords is what a build takes besides its table.
func (s size) scratchWords() float64 { return 2*s.cohorts()*float64(s.rowWords()) + 3*s.sets }

// buildTime is about what one worker takes. A cohort is due in more layers the more
// orders it has and the larger the board is, and has more neighbours if slides are long.
func (p *pattern) buildTime() time.Duration {
	const perVisit, perBoard = 3.75, 0.2 // nanoseconds, for each cell
	const longSlides = 1.6
	s := p.size()
	nanoseconds := s.cohorts() * (perVisit*math.Sqrt(s.orders) + perBoard*s.orders) * float64(p.shape.Cells())
	if p.metric == sliding.MultiTile {
		nanoseconds *= longSlides
	}
	return time.Duration(min(nanoseconds, float64(math.MaxInt64/(4*maxViews))))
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
	moves, sets := newSlides(&p), int(s.sets)
	b := &builder{table: p.open(blob, moves), pattern: &p, shifts: moves.shifts()}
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
			w := &worker{builder: b, arrivals: make([]uint64, p.shape.Cells()*int(b.rowWords))}
			return func(number int) { w.advance(number*chunk, min((number+1)*chunk, sets)) }
		})
		if err != nil {
			return nil, err
		}
		progress(float64(b.reached.Load()) / s.boards())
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

// worker is one thread's memory, for the set in hand.
type worker struct {
	*builder
	// rows gives the row of each blank's cohort, and arrivals has a row for each too, which is empty between sets.
	rows     [64]uint32
	arrivals []uint64
	// staying has, for each shift, the due blanks whose slides stay in the set. leaving lists the other slides.
	staying [2 * MaxCells]uint64
	leaving []departure
}

// departure is a slide that moves tiles of the set, and so leads to another.
type departure struct {
	setRank   uint32
	blank, to uint8
}

// advance takes the sets of some ranks to the next layer.
func (w *worker) advance(first, end int) {
	due, reached := w.due[w.depth%2], 0
	for rank := first; rank < end; rank++ {
		if due[rank] != 0 {
			w.gather(uint32(rank), due[rank])
			blanks, count := w.keepUnseen(due[rank])
			w.makeNeighborsDue(rank, blanks)
			due[rank], reached = 0, reached+count
		}
	}
	w.reached.Add(int64(reached))
}

// gather marks the boards of some cohorts that have a neighbour in the last layer, or at first those that meet the goal.
// It goes slide by slide, not cohort by cohort, so that masks of blanks take the place of branches.
func (w *worker) gather(rank uint32, due uint64) {
	set, layer, words := w.sets[rank], w.layers[1-w.depth%2], w.rowWords
	outside := ^set & (1<<w.pattern.shape.Cells() - 1)
	for blanks, row := outside, rank*w.blanks*words; blanks != 0; blanks, row = blanks&(blanks-1), row+words {
		w.rows[bits.TrailingZeros64(blanks)%64] = row
	}
	w.leaving = w.leaving[:0]
	var staying uint64
	for i, s := range w.shifts {
		if s.steps == 1 {
			staying = due
		}
		offset := s.steps * s.stride
		staying &= s.from & bits.RotateLeft64(outside, -offset)
		w.staying[i] = staying
		for blanks := staying; blanks != 0; blanks &= blanks - 1 {
			blank := bits.TrailingZeros64(blanks)
			or(w.arrivalsAt(blank), layer[w.rows[(blank+offset)&63]:])
		}
		for blanks := due & s.from &^ staying; blanks != 0; blanks &= blanks - 1 {
			w.gatherAcross(set, bits.TrailingZeros64(blanks), s, layer)
		}
	}
	for ; w.depth == 0 && due != 0; due &= due - 1 {
		w.markGoals(w.arrivalsAt(bits.TrailingZeros64(due)), set)
	}
}

func (w *worker) arrivalsAt(blank int) []uint64 {
	return w.arrivals[blank*int(w.rowWords):][:w.rowWords]
}

func or(to, from []uint64) {
	for i, word := range from[:len(to)] {
		to[i] |= word
	}
}

// gatherAcross is gather for one slide that moves tiles of the set.
func (w *worker) gatherAcross(set uint64, blank int, s shift, layer []uint64) {
	// undo has the rows of reordered that take each such tile back.
	undo, cell := make([]uint32, 0, maxTiles), uint8(blank)
	for range s.steps {
		next := cell + uint8(s.stride)
		if set>>(next%64)&1 != 0 {
			position := before(set, next)
			set ^= 1<<(cell%64) | 1<<(next%64)
			if row := w.moved[before(set, cell)&maxTiles][position&maxTiles]; row != 0 {
				undo = append(undo, row)
			}
		}
		cell = next
	}
	rank, arrivals := w.setRank(set), w.arrivalsAt(blank)
	w.leaving = append(w.leaving, departure{rank, uint8(blank), cell})
	row := layer[w.row(rank, set, cell):][:len(arrivals)]
	if len(undo) == 0 {
		or(arrivals, row)
		return
	}
	slices.Reverse(undo)
	for i, orders := range row {
		for ; orders != 0; orders &= orders - 1 {
			order := uint32(64*i + bits.TrailingZeros64(orders))
			for _, back := range undo {
				order = uint32(w.reordered[back+order])
			}
			arrivals[order/64] |= 1 << (order % 64)
		}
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

// keepUnseen puts the arrivals that are new in the table and in the layer. It counts them, and gives the blanks of their cohorts.
func (w *worker) keepUnseen(due uint64) (blanks uint64, count int) {
	layer, code := w.layers[w.depth%2], uint64(1+w.depth%3)
	low, high := -(code & 1), -(code >> 1)
	for ; due != 0; due &= due - 1 {
		blank, found := bits.TrailingZeros64(due)%64, 0
		arrivals := w.arrivalsAt(blank)
		row, all := layer[w.rows[blank]:][:len(arrivals)], w.entries[w.rows[blank]:][:len(arrivals)]
		for i := range arrivals {
			e := &all[i]
			fresh := arrivals[i] &^ (e.low | e.high)
			arrivals[i], row[i], e.low, e.high = 0, fresh, e.low|fresh&low, e.high|fresh&high
			found += bits.OnesCount64(fresh)
		}
		blanks, count = blanks|uint64(min(found, 1))<<blank, count+found
	}
	return blanks, count
}

// makeNeighborsDue takes the blanks of the set's cohorts that have boards in the layer.
func (w *worker) makeNeighborsDue(rank int, blanks uint64) {
	due := w.due[1-w.depth%2]
	var own uint64
	for i, s := range w.shifts {
		own |= bits.RotateLeft64(w.staying[i]&blanks, s.steps*s.stride)
	}
	atomic.OrUint64(&due[rank], own)
	for _, d := range w.leaving {
		if bit := blanks >> (d.blank % 64) & 1 << (d.to % 64); bit&^atomic.LoadUint64(&due[d.setRank]) != 0 {
			atomic.OrUint64(&due[d.setRank], bit)
		}
	}
}
