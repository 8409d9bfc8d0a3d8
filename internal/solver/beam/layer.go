package beam

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

// layers is what a beam over a sub-board needs, whatever its moves are.
type layers struct {
	limiter  *limit.Limiter
	threads  *threads
	subBoard *learned.SubBoard
	gridSize int
	// stats is of the last layer.
	stats     layerStats
	seen      seenSet
	histogram histogram
	keys      zobrist
}

func (s *layers) open(l *limit.Limiter, account *memory.Account, c Capacity, expandRange func(w *worker, first, count int)) error {
	s.limiter, s.threads, s.keys = l, newThreads(l, expandRange), newZobrist(c.GridSize)
	return allocate(account, &s.seen.slots, seenSlots(c.Width))
}

// Close ends the search's extra threads, and reports its effort to the limiter.
func (s *layers) Close() { s.threads.close() }

// Nearest is the board of the layer with the least Manhattan distance, and that distance.
func (s *layers) Nearest() (i, distance int) { return s.stats.nearest, int(s.stats.distance) }

// expandLayer makes each new node's grid and scores its children. The outcome is the same for any number of threads.
func (s *layers) expandLayer(nodes int) (err error) {
	s.stats, err = s.threads.expand(nodes)
	return err
}

// yieldAt yields now and then in a loop over a wide layer.
func (s *layers) yieldAt(i int) error {
	const every = 1 << 14
	if i%every != every-1 {
		return nil
	}
	return s.limiter.Yield()
}

// Capacity is the most that a Search can hold.
type Capacity struct {
	Width, GridSize int
	// Nodes is the sum of the widths of all layers.
	Nodes int
}

func allocate[T any](account *memory.Account, array *[]T, length int) (err error) {
	*array, err = memory.Make[T](account, length)
	return err
}

// layerStats sums up some expanded nodes.
type layerStats struct {
	lowest, highest     int32 // enclose the scores of their children
	nearest             int   // the first node of the least distance
	distance            int32
	expanded, generated int
}

func emptyStats() layerStats {
	return layerStats{lowest: math.MaxInt32, highest: math.MinInt32, distance: math.MaxInt32}
}

func (o *layerStats) merge(other layerStats) {
	o.expanded, o.generated = o.expanded+other.expanded, o.generated+other.generated
	o.lowest, o.highest = min(o.lowest, other.lowest), max(o.highest, other.highest)
	if other.distance < o.distance || other.distance == o.distance && other.nearest < o.nearest {
		o.nearest, o.distance = other.nearest, other.distance
	}
}

const maxBuckets = 2048

// histogram finds the best scores of a layer without sorting them.
type histogram struct {
	counts  [maxBuckets + 1]int32
	buckets uint32 // in use; the one after them counts scores that are out of range
	lowest  int32
	shift   int
}

// reset prepares to pick width scores from between lowest and highest.
func (h *histogram) reset(lowest, highest int32, width int) {
	clear(h.counts[:h.buckets+1])
	detail := min(bits.Len(uint(width))+1, bits.Len(maxBuckets-1))
	h.buckets, h.lowest = 1<<detail, lowest
	h.shift = max(0, bits.Len32(uint32(highest-lowest))-detail)
}

func (h *histogram) add(score int32) {
	h.counts[min(uint32(score-h.lowest)>>(h.shift&31), h.buckets)]++
}

// cut admits the scores below sure, and the first few of those below limit.
type cut struct {
	sure, limit int32
	few         int32
}

// cut finds the cut that admits width scores, or all if there are fewer.
func (h *histogram) cut(width int) cut {
	bucket, left := int32(0), int32(width)
	for ; bucket < int32(h.buckets)-1 && h.counts[bucket] < left; bucket++ {
		left -= h.counts[bucket]
	}
	sure := h.lowest + bucket<<h.shift
	return cut{sure: sure, limit: sure + 1<<h.shift, few: left}
}

// candidates has a bit for each move whose score the cut might admit.
func (c *cut) candidates(scores *[sliding.MoveCount]int32) uint {
	below := func(score int32) uint { return uint(uint64(int64(score)-int64(c.limit)) >> 63) }
	return below(scores[0]) | below(scores[1])<<1 | below(scores[2])<<2 | below(scores[3])<<3
}

// admits decides on a score that is below the limit.
func (c *cut) admits(score int32) bool {
	if score < c.sure {
		return true
	}
	c.few--
	return c.few >= 0
}

// zobrist hashes a board as the sum of each tile's key times its cell's key.
type zobrist struct {
	source *rand.PCG
	tiles  [learned.MaxCells]uint64
	cells  []uint64
}

func newZobrist(cells int) zobrist {
	z := zobrist{source: rand.NewPCG(1, 1), cells: make([]uint64, cells)}
	for _, keys := range [][]uint64{z.tiles[:], z.cells} {
		for i := range keys {
			keys[i] = z.fresh()
		}
	}
	return z
}

// fresh is a new random hash. A search that starts from one matches nothing
// that earlier searches saw, so the set never needs clearing.
func (z *zobrist) fresh() uint64 { return z.source.Uint64() }

// slide is what moving a tile adds to the hash.
func (z *zobrist) slide(tile uint16, from, to int) uint64 {
	return z.tiles[tile] * (z.cells[to] - z.cells[from])
}

// seenSet recalls the boards of the last several layers, so that the beam holds
// no board twice and does not walk in circles. New hashes overwrite old ones: a
// mistake either way costs the beam one board.
type seenSet struct{ slots []uint32 }

const seenPerWidth = 8

func seenSlots(width int) int { return max(width*seenPerWidth, 1<<12) }

// add records a hash, and reports whether it is new.
func (s seenSet) add(hash uint64) bool {
	slot, _ := bits.Mul64(hash, uint64(len(s.slots)))
	mark := uint32(hash >> 8)
	isNew := s.slots[slot] != mark
	s.slots[slot] = mark
	return isNew
}

const nodesPerWord = 64 / int(sliding.MoveCount)

// backPointers records every path of a beam in four bits a node: one for each move,
// set if that child was kept. Children are listed in the order of those bits,
// so the layer's nth set bit names the parent and the move of the next one's nth node.
type backPointers struct {
	words  []uint64
	starts []int // each layer's first word
	used   int
	newest []uint64
}

func (l *backPointers) clear() { l.starts, l.used = l.starts[:0], 0 }

// nodesLeft is the number of nodes that there is still space for.
func (l *backPointers) nodesLeft() int { return (len(l.words) - l.used) * nodesPerWord }

// addLayer makes space for the children of a layer, and reports whether there was any.
func (l *backPointers) addLayer(parents int) bool {
	if parents > l.nodesLeft() {
		return false
	}
	l.newest = l.words[l.used:][:(parents+nodesPerWord-1)/nodesPerWord]
	clear(l.newest)
	l.starts, l.used = append(l.starts, l.used), l.used+len(l.newest)
	return true
}

func (l *backPointers) keep(parent int, move sliding.Move) {
	bit := uint(parent)*uint(sliding.MoveCount) + uint(move)
	l.newest[bit/64] |= 1 << (bit % 64)
}

// path is the moves that lead to a node of a layer.
func (l *backPointers) path(layer, node int) []sliding.Move {
	moves := make([]sliding.Move, layer)
	for depth, start := range slices.Backward(l.starts[:layer]) {
		bit := nthSetBit(l.words[start:], node)
		node, moves[depth] = bit/int(sliding.MoveCount), sliding.Move(bit%int(sliding.MoveCount))
	}
	return moves
}

func nthSetBit(words []uint64, n int) int {
	i := 0
	for ; n >= bits.OnesCount64(words[i]); i++ {
		n -= bits.OnesCount64(words[i])
	}
	word := words[i]
	for range n {
		word &= word - 1
	}
	return 64*i + bits.TrailingZeros64(word)
}
