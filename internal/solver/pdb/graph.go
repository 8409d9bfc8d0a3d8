package pdb

import (
	"math"
	"math/bits"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// cohortGraph has the moves between the cohorts of a layout. They are the same for
// every order and every goal, so one graph serves to build any table of that size.
type cohortGraph struct {
	*layout
	// A builder's row has the orders of so many tables, in so many words.
	rowTables, rowWords int
	byParity            [2][]uint32
	// moves has those into each cohort together, and firstMove says where they start.
	moves     []cohortMove
	firstMove []uint32
	// reorderings is indexed by a tile's places in the order, before and after. The first keeps the order.
	reorderings [maxPatternTiles * maxPatternTiles]reordering
}

// cohortMove has the number of the cohort that it comes from, above that of its reordering.
type cohortMove uint32

const reorderingBits = 2 * digitBits

func (m cohortMove) source() uint32  { return uint32(m) >> reorderingBits }
func (m cohortMove) reordering() int { return int(m % (1 << reorderingBits)) }

func (g *cohortGraph) movesInto(cohort uint32) []cohortMove {
	return g.moves[g.firstMove[cohort]:g.firstMove[cohort+1]]
}

// newCohortGraph makes a graph that lasts as long as the account.
func newCohortGraph(limiter *limit.Limiter, account *memory.Account, l *layout, rowTables int, kernel Kernel) (g *cohortGraph, err error) {
	g = &cohortGraph{layout: l, rowTables: rowTables, rowWords: (rowTables*factorial(l.tiles) + 63) / 64}
	// A move slides a tile along a side that two cells share, either way, and the other tiles are anywhere else.
	sides := 2*l.Cells() - l.Width - l.Height
	if g.moves, err = memory.Make[cohortMove](account, 2*sides*arrangements(l.Cells()-2, l.tiles-1)/factorial(l.tiles-1)); err != nil {
		return nil, err
	}
	if err := account.Reserve(int64(32 * l.cohorts)); err != nil {
		return nil, err
	}
	sets, err := l.setsByRows(limiter, l.tiles)
	if err != nil {
		return nil, err
	}
	g.firstMove = make([]uint32, 1, l.cohorts+1)
	for i, occupied := range sets {
		if err := yieldEvery(limiter, i, setsPerYield/4); err != nil {
			return nil, err
		}
		g.addCohorts(occupied)
	}
	return g, g.addReorderings(limiter, account, kernel)
}

// addCohorts lists the moves that leave these cells occupied. Sets must come in the order of their cohorts.
func (g *cohortGraph) addCohorts(occupied cellSet) {
	var regions [lastRegion + 1]cellSet
	first := len(g.firstMove) - 1
	for cell := range (g.around(occupied) &^ occupied).all() {
		regions[g.cohort(occupied, cell)-first] |= only(cell)
	}
	for i, region := range regions {
		if region == 0 {
			break
		}
		start := g.firstMove[first+i]
		moves, inPlace := g.moves[start:start], 0
		for to := range (occupied & g.around(region)).all() {
			others := occupied &^ only(to)
			for from := range (g.around(only(to)) & region).all() {
				move := cohortMove(g.cohort(others|only(from), to)) << reorderingBits
				if was, is := (others & before(from)).size(), (others & before(to)).size(); was != is {
					moves = append(moves, move|cohortMove(was*maxPatternTiles+is))
				} else { // these come first, so that the processor can predict which kind is next
					moves = append(moves, move)
					moves[inPlace], moves[len(moves)-1] = move, moves[inPlace]
					inPlace++
				}
			}
		}
		g.firstMove = append(g.firstMove, start+uint32(len(moves)))
		g.byParity[g.parity(occupied)] = append(g.byParity[g.parity(occupied)], uint32(first+i))
	}
}

// reordering is what a move does to the order of a pattern's tiles: a permutation of the bits of a cohort's row.
type reordering struct {
	// ranks maps each rank to the rank after the move. It is nil if the move passes no tile.
	ranks []uint16
	// A frontier of up to mostSparse entries is moved bit by bit, and a larger one by shuffles.
	mostSparse int
	// shuffles are in the order of their windows. For each, targets has the word that it
	// makes, with the bit nextWindow set if it is the first to read its window.
	shuffles []shuffle
	targets  []uint16
}

// shuffle picks 64 bits from a window, which is as much of a row as two vectors hold. For each
// it has the byte, and the bit in that byte as a mask, or 0 if the bit comes from another window.
type shuffle struct{ bytes, masks [64]uint8 }

const (
	windowBits = 1024
	nextWindow = 1 << 15
)

func (g *cohortGraph) addReorderings(limiter *limit.Limiter, account *memory.Account, kernel Kernel) error {
	// With fewer cohorts, it takes longer to make the shuffles than to do without.
	const leastForShuffles = 256
	hasShuffles, orders := kernel == AVX512 && g.cohorts >= leastForShuffles, allOrders(g.tiles)
	entries := g.rowTables * len(orders)
	if !hasShuffles {
		g.reorderings[0].mostSparse = math.MaxUint16
	}
	for from := range g.tiles {
		// A tile that moves up or down passes fewer tiles than a row holds.
		for to := max(0, from-g.Width+1); to < min(g.tiles, from+g.Width); to++ {
			if to == from {
				continue
			}
			r := reordering{ranks: make([]uint16, 64*g.rowWords), mostSparse: math.MaxUint16}
			for _, o := range orders {
				for first := 0; first < entries; first += len(orders) {
					r.ranks[first+g.orders.rank(o)] = uint16(first + g.orders.rank(o.moved(from, to)))
				}
			}
			if hasShuffles {
				r.addShuffles(entries)
			}
			g.reorderings[from*maxPatternTiles+to] = r
			if err := account.Reserve(memory.SizeOf[uint16](len(r.ranks)) + memory.SizeOf[shuffle](cap(r.shuffles))); err != nil {
				return err
			}
			if err := limiter.Yield(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reordering) addShuffles(entries int) {
	for window := range slices.Chunk(r.ranks[:entries], windowBits) {
		first := len(r.targets)
		for bit, rank := range window {
			i := slices.Index(r.targets[first:], rank/64)
			if i < 0 {
				i = len(r.targets) - first
				r.shuffles, r.targets = append(r.shuffles, shuffle{}), append(r.targets, rank/64)
			}
			s := &r.shuffles[first+i]
			s.bytes[rank%64], s.masks[rank%64] = uint8(bit/8), 1<<(bit%8)
		}
		r.targets[first] |= nextWindow
	}
	// Shuffles of one window cost less than the branch that would choose against them.
	if r.mostSparse = 0; entries > windowBits {
		r.mostSparse = len(r.shuffles) / 4
	}
}

// mark adds to arrivals what the move makes of a row's frontier.
func (r *reordering) mark(arrivals *arrivalSet, value, settled []uint64) {
	marks, settled := arrivals[:len(value)], settled[:len(value)]
	if r.ranks == nil {
		for i, word := range value {
			marks[i] |= word
		}
		return
	}
	for i, word := range value {
		frontier := word &^ settled[i]
		if frontier == 0 {
			continue
		}
		wordRanks := (*[64]uint16)(r.ranks[64*i:])
		for ; frontier != 0; frontier &= frontier - 1 {
			rank := wordRanks[bits.TrailingZeros64(frontier)&63]
			arrivals[rank/64] |= 1 << (rank % 64)
		}
	}
}
