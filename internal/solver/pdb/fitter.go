package pdb

import (
	"math/rand/v2"
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

const (
	// exactTiles is the largest size of which a fitter may build the tables of all patterns: on a 5x5, some 1,500.
	exactTiles = 4
	// mostFittedTiles keeps the build of one table to a second or two.
	mostFittedTiles = 7
)

// Fitter makes partitions for one search. A set's patterns group tiles that are
// neighbours in the goal, but those that are in each other's way on one board are
// mostly others. So a fitter looks at a sample of the search's own nodes (excess.go),
// chooses the split that would prune most of them (anneal.go), and builds its tables.
// It is for one goroutine at a time, and keeps the tables that it has finished even after an error.
type Fitter struct {
	class Class
	// account holds all that the fitter has made, and bytes is the tables' part of it.
	account *memory.Account
	bytes   int64
	// most is the size of the largest pattern.
	most   int
	index  *indexTables
	graphs [mostFittedTiles + 1]*cohortGraph
	tables map[pattern]table
	// Every group of up to exact tiles has its table, and small lists those groups by size. Those
	// that read the same table lie together, which keeps it in the processor's cache.
	exact int
	small [exactTiles + 1][]turnedPattern
}

// turnedPattern is a group of tiles, and the pattern that a symmetry turns it into.
type turnedPattern struct {
	tiles    cellSet
	standard pattern
	turn     sliding.Symmetry
}

// NewFitter returns a fitter for a search that reads a set. Its partitions last as long as the account.
func NewFitter(set *Set, account *memory.Account) *Fitter {
	first := set.Partitions[0]
	f := &Fitter{class: first.class, account: account, tables: map[pattern]table{}}
	if f.most = min(mostTiles(f.class.Shape, largePlacements), mostFittedTiles); len(first.indexTables.layouts) > f.most {
		f.index = first.indexTables // a search that reads one index misses the processor's caches less often
	}
	return f
}

// Bytes is the size of the tables that the fitter holds.
func (f *Fitter) Bytes() int64 { return f.bytes }

// FitTime and FitBytes are about what the quickest Fit takes, with its sample, apart from the tables that it chooses.
const (
	FitTime  = 200 * time.Millisecond
	FitBytes = 48 << 20
)

// refine builds the tables of all patterns of up to three tiles, and of four if the budget is
// large enough. Those take a second on a 5x5, and lead to partitions that leave a quarter fewer nodes.
func (f *Fitter) refine(l *limit.Limiter, budget *Budget) (err error) {
	if f.index == nil {
		if f.index, err = newIndexTables(l, f.class.Shape, f.most); err != nil {
			return err
		}
		f.account.Adopt(memory.SizeOf[uint64](cap(f.index.regionMaps)))
	}
	// Zero regions, and patterns that are their own mirror images, add about a quarter.
	placements := int64(arrangements(f.class.Cells(), exactTiles))
	bytes := placements * placements / int64(factorial(exactTiles)) / int64(sliding.SymmetriesOf(f.class.Shape)) / 8 * 5 / 4
	wanted, before := exactTiles-1, f.bytes
	if budget.Search > 4*(FitTime+BuildTime(bytes)) && budget.Bytes > 2*bytes {
		wanted = exactTiles
	}
	for ; f.exact < wanted; f.exact++ {
		if f.small[f.exact+1], err = f.buildEvery(l, f.exact+1); err != nil {
			return err
		}
	}
	budget.Bytes = max(budget.Bytes-(f.bytes-before), 0)
	return nil
}

// Budget says what a new partition is worth.
type Budget struct {
	// Rival is the share of the sample that the search can leave without a new partition, and
	// Search is the time that one thread would then take.
	Rival  float64
	Search time.Duration
	// Bytes is the most that new tables may take.
	Bytes int64
}

// Fit returns the partition that makes the least of the time to build it and to search what it leaves
// of a tree, from which SampleSize nodes were drawn. It is nil if that would save no time.
func (f *Fitter) Fit(l *limit.Limiter, sample []SampleNode, budget Budget, random *rand.Rand) (*Partition, error) {
	if err := f.refine(l, &budget); err != nil {
		return nil, err
	}
	scratch := f.account.Open()
	defer scratch.Close()
	model, err := f.newExcessModel(l, scratch, sample)
	if err != nil {
		return nil, err
	}
	chosen, err := anneal(l, newObjective(model, budget), random)
	if err != nil || chosen == nil {
		return nil, err
	}
	return f.build(l, chosen)
}

func (f *Fitter) build(l *limit.Limiter, s split) (*Partition, error) {
	partition := &Partition{class: f.class}
	for _, tiles := range s {
		standard, turn := standardPattern(f.class, tiles)
		if err := f.buildTables(l, []pattern{standard}); err != nil {
			return nil, err
		}
		partition.add(tiles, f.tables[standard], turn)
	}
	return partition, nil
}

// KeepOnly frees the tables of more than exactTiles tiles that none of these partitions reads.
func (f *Fitter) KeepOnly(partitions []*Partition) {
	for p, t := range f.tables {
		isReader := func(partition *Partition) bool {
			return slices.ContainsFunc(partition.views, func(v view) bool { return &v.bits[0] == &t.bits[0] })
		}
		if p.cells.size() > exactTiles && !slices.ContainsFunc(partitions, isReader) {
			f.bytes -= t.layout.tableBytes()
			memory.Free(f.account, t.bits)
			delete(f.tables, p)
		}
	}
}

func (f *Fitter) buildEvery(l *limit.Limiter, size int) (all []turnedPattern, err error) {
	var byParity [2][]pattern
	images := map[pattern][]turnedPattern{}
	for tiles := range subsets(f.class.Cells(), size) {
		if tiles&only(f.class.Home) != 0 {
			continue
		}
		if err := l.Yield(); err != nil {
			return nil, err
		}
		p, turn := standardPattern(f.class, tiles)
		if parity := f.index.parity(p.cells); images[p] == nil {
			byParity[parity] = append(byParity[parity], p)
		}
		images[p] = append(images[p], turnedPattern{tiles, p, turn})
	}
	for _, patterns := range byParity {
		for _, p := range patterns {
			all = append(all, images[p]...)
		}
		if err := f.buildTables(l, patterns); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// buildTables builds those that are missing, of patterns of one size and one parity.
func (f *Fitter) buildTables(l *limit.Limiter, patterns []pattern) error {
	patterns = slices.DeleteFunc(patterns, func(p pattern) bool { return f.tables[p].bits != nil })
	if len(patterns) == 0 {
		return nil
	}
	graph, err := f.graph(l, patterns[0].cells.size())
	if err != nil {
		return err
	}
	for together := range slices.Chunk(patterns, graph.rowTables) {
		bytes, err := graph.build(l, f.account, together, func(float64) {})
		if err != nil {
			return err
		}
		f.bytes += int64(len(bytes))
		for i, p := range together {
			t := newTable(p, graph.layout)
			t.bits = memory.View[uint32](bytes)[i*factorial(graph.tiles)*graph.rowBits()/32:]
			f.tables[p] = t
		}
	}
	return nil
}

func (f *Fitter) graph(l *limit.Limiter, size int) (*cohortGraph, error) {
	if f.graphs[size] == nil {
		rowTables := 1
		if size <= exactTiles {
			rowTables = windowBits / factorial(exactTiles)
		}
		graph, err := newCohortGraph(l, f.account, &f.index.layouts[size], rowTables, FastestKernel())
		if err != nil {
			return nil, err
		}
		f.graphs[size] = graph
	}
	return f.graphs[size], nil
}
