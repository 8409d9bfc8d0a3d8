package multitile

import (
	"math/bits"
	"sync/atomic"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// A chunk is the ranks that a thread takes at a time: about 100 µs of work.
const (
	chunkWords = 32
	chunkRanks = 64 * chunkWords
)

// build makes a table by breadth-first search from the target. It takes as much memory again while it runs.
func (t table) build(l *limit.Limiter, account *memory.Account, progress func(share float64)) ([]byte, error) {
	if err := account.Reserve(heapBytesPerTable); err != nil {
		return nil, err
	}
	defer account.Release(heapBytesPerTable)
	blob, err := memory.Make[byte](account, int(t.bytes()))
	if err != nil {
		return nil, err
	}
	seen, err := memory.Make[uint64](account, len(blob)/8)
	if err != nil {
		return nil, err
	}
	defer memory.Free(account, seen)
	b := &builder{database: t.open(blob), seen: seen, lineCount: uint32(t.shape.Width + t.shape.Height)}
	rank := b.rank(b.origin())
	seen[wordOf(rank, line(t.goalRow), b.lineCount)] = 1 << (rank % 64)

	// Each board is an edge. These count the edges of the layer, and those of each side's unseen classes.
	degree := [2]int64{rows: int64(t.shape.Width), columns: int64(t.shape.Height)}
	boards := int64(b.index.size) * int64(t.shape.Cells())
	layer, unseen := degree[rows], [2]int64{boards - degree[rows], boards}
	for ; layer > 0; b.depth++ {
		next := int(b.depth+1) % 2
		// Bottom-up wins early, as it stops at a class's first seen neighbour and writes in order.
		b.isBottomUp = b.isBottomUp || 3*layer > unseen[next]
		reached, err := b.nextLayer(l)
		if err != nil {
			return nil, err
		}
		layer = reached * degree[next]
		unseen[next] -= layer
		progress(1 - float64(unseen[rows]+unseen[columns])/float64(2*boards))
	}
	return blob, nil
}

// builder is a breadth-first search with no queue. Its layers lie on the two sides of
// the graph by turns, and it keeps every unseen class's entry at the value for the next
// layer on that side. So to reach a class is only to mark it in seen.
//
// While layers are small it goes top-down, and marks the neighbours of each class in
// the layer. Later it goes bottom-up, and looks for a seen neighbour of each unseen class.
type builder struct {
	*database
	// seen is laid out like the table.
	seen       []uint64
	lineCount  uint32
	depth      uint64
	isBottomUp bool
}

// nextLayer marks the classes at depth+1, on as many threads as are idle, and counts them.
func (b *builder) nextLayer(l *limit.Limiter) (int64, error) {
	var reached atomic.Int64
	err := l.Range(int(b.index.size+chunkRanks-1)/chunkRanks, func() func(int) {
		c := &chunk{builder: b}
		return func(number int) {
			c.first, c.reached = uint32(number)*chunkRanks, 0
			c.advance()
			reached.Add(c.reached)
		}
	})
	return reached.Load(), err
}

// chunk is one thread's work on the ranks from first on.
type chunk struct {
	*builder
	first   uint32
	reached int64

	// active marks the classes of one line whose edges are being followed. The
	// other arrays list them and their neighbours along one edge, and unseen marks places in that list.
	active, unseen          [chunkWords]uint64
	ranks, neighborRanks    [chunkRanks]uint32
	arrangements, neighbors [chunkRanks]arrangement
}

// advance does the chunk's part of one layer.
func (c *chunk) advance() {
	axis := int(c.depth % 2)
	active := c.active[:(min(c.index.size-c.first, chunkRanks)+63)/64]
	for l, end := c.graph.lines(axis); l < end; l++ {
		c.takeLayer(l, active)
		if !c.isBottomUp {
			c.topDown(l, active)
		}
	}
	for l, end := c.graph.lines(1 - axis); c.isBottomUp && l < end; l++ {
		c.bottomUp(l, active)
	}
}

// word is the place of the chunk's ith word for a line.
func (c *chunk) word(i int, l line) uint32 { return wordOf(c.first+64*uint32(i), l, c.lineCount) }

// takeLayer gives a line's unseen classes the entry for depth+2, and makes active those
// that are left with the entry for depth. They are the layer, and the far smaller ones
// 4, 8 and so on before it, which have no unseen neighbours and do no harm.
func (c *chunk) takeLayer(l line, active []uint64) {
	later := -entryOf(c.depth + 2)
	for i := range active {
		w := c.word(i, l)
		c.words[w] = c.words[w]&c.seen[w] | later&^c.seen[w]
		active[i] = c.words[w] ^ later
	}
}

func (c *chunk) topDown(l line, active []uint64) {
	count := -1
	for next, end := c.graph.lines(1 - c.graph.axisOf(l)); next < end; next++ {
		if c.graph.keepsArrangement(l, next) {
			for i, classes := range active {
				c.mark(c.word(i, next), classes)
			}
			continue
		}
		if count < 0 {
			count = c.list(active)
		}
		// Reading first lets the cache misses overlap, which atomic writes would not.
		for i, unseen := range c.follow(l, next, count) {
			for ; unseen != 0; unseen &= unseen - 1 {
				rank := c.neighborRanks[64*i+bits.TrailingZeros64(unseen)]
				c.mark(wordOf(rank, next, c.lineCount), 1<<(rank%64))
			}
		}
	}
}

func (c *chunk) mark(word uint32, classes uint64) {
	if classes != 0 {
		c.reached += int64(bits.OnesCount64(classes &^ atomic.OrUint64(&c.seen[word], classes)))
	}
}

// bottomUp needs no atomic operations: it writes only its own words, on the side that no other thread reads.
func (c *chunk) bottomUp(l line, active []uint64) {
	first, end := c.graph.lines(1 - c.graph.axisOf(l))
	// The edges that keep the arrangement are the last ones, and are followed a word at a time.
	moving := first
	for !c.graph.keepsArrangement(l, moving) {
		moving++
	}
	var reachable [chunkWords]uint64
	for i := range active {
		for next := moving; next < end; next++ {
			reachable[i] |= c.seen[c.word(i, next)]
		}
		active[i] = ^(reachable[i] | c.seen[c.word(i, l)])
	}
	if moving > first {
		// The classes that stay in the list to the end are those that are not reached.
		count := c.list(active)
		for next := first; next < moving; next++ {
			count = c.keep(c.follow(l, next, count))
		}
		for _, rank := range c.ranks[:count] {
			active[rank/64%chunkWords] &^= 1 << (rank % 64)
		}
		for i, classes := range active {
			reachable[i] |= classes
		}
	}
	for i, classes := range reachable[:len(active)] {
		seen := &c.seen[c.word(i, l)]
		c.reached += int64(bits.OnesCount64(classes &^ *seen))
		*seen |= classes
	}
}

// keep cuts the list down to the marked classes, and counts them.
func (c *chunk) keep(marked []uint64) (count int) {
	for i, kept := range marked {
		for ; kept != 0; kept &= kept - 1 {
			from := 64*i + bits.TrailingZeros64(kept)
			c.ranks[count], c.arrangements[count] = c.ranks[from], c.arrangements[from]
			count++
		}
	}
	return count
}

// list fills in the ranks and arrangements of the active classes, and counts them.
func (c *chunk) list(active []uint64) (count int) {
	if c.first+64*uint32(len(active)) > c.index.size {
		active[len(active)-1] &= 1<<(c.index.size%64) - 1
	}
	for i, classes := range active {
		for ; classes != 0; classes &= classes - 1 {
			c.ranks[count] = c.first + uint32(64*i+bits.TrailingZeros64(classes))
			count++
		}
	}
	c.index.unrank(c.ranks[:count], c.arrangements[:])
	return count
}

// follow finds the listed classes' neighbours along one edge, and marks those that are unseen.
func (c *chunk) follow(l, next line, count int) []uint64 {
	e := &c.graph.edges[l][next]
	for i, a := range c.arrangements[:count] {
		c.neighbors[i] = e[3].apply(e[2].apply(e[1].apply(e[0].apply(a))))
	}
	c.index.rank(c.neighbors[:count], c.neighborRanks[:])
	unseen := c.unseen[:(count+63)/64]
	for i := range unseen {
		unseen[i] = absent(c.seen[next:], c.lineCount, c.neighborRanks[64*i:min(64*i+64, count)])
	}
	return unseen
}

// absent has a bit for each of up to 64 ranks, set if its bit in one line's words is not.
// Out of line, its loop has the registers to itself.
//
//go:noinline
func absent(words []uint64, lineCount uint32, ranks []uint32) (marks uint64) {
	for i, rank := range ranks {
		marks |= ^atomic.LoadUint64(&words[wordOf(rank, 0, lineCount)]) >> (rank % 64) & 1 << (uint(i) % 64)
	}
	return marks
}
