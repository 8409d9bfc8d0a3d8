package pdb

// BatchSize is the most look-ups that a batch holds. A byte can number them,
// which saves the bounds checks.
const BatchSize = 256

// Batch is look-ups that are made together. A read of a large table takes as long
// as a thousand instructions, but many can be under way at once. So a search
// locates the entries of a whole batch, and only then reads them.
type Batch struct {
	Queries [BatchSize]Query
	// Live starts with the numbers of the queries to look up, and Probes gets their
	// entries in that order. A search can drop a query without moving the others.
	Live   [BatchSize]uint8
	Probes [BatchSize]Probe
	// The kernel AVX512 writes these in place of Probes. An entry is bit number Bits modulo 64 of the word at Words.
	Words [BatchSize]uintptr
	Bits  [BatchSize]uint64
}

// Query is a slide on some board.
type Query struct {
	Slide
	// Parent is where that board's pattern states start, in the array that LocateBatch is given.
	Parent uint32
}

// Kernel is the code that works on batches. Each gives the same results, and a
// processor that can run one can run those before it.
type Kernel uint8

// The kernels.
const (
	// Portable is plain Go.
	Portable Kernel = iota
	// BMI2 is assembly for amd64, which can also prefetch.
	BMI2
	// AVX512 is assembly that works on 8 or 16 queries at once.
	AVX512
)

// laneTables is a partition as AVX512 reads it, in arrays that fill whole vectors.
type laneTables struct {
	// These are by tile.
	patterns, digits [64]uint8
	// These are by pattern.
	turned             [MaxPatterns][32]uint8
	rowBits, firstMaps [16]uint32
	tables             [8]*uint32
	mostTiles          int
}

func (p *Partition) locateEach(b *Batch, count int, states []PatternState) {
	for i, number := range b.Live[:count] {
		q := &b.Queries[number]
		p.Locate(&b.Probes[i], states[int(q.Parent)+p.PatternOf(q.Tile)], q.Slide)
	}
}
