package pdb

import (
	"hash/crc32"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
)

func fifteenPuzzle() sliding.Shape { return sliding.Shape{Width: 4, Height: 4} }

func unlimited() *limit.Limiter { return limit.Standalone(limit.Limits{}) }

func layoutOf(t testing.TB, shape sliding.Shape, tiles int) *layout {
	t.Helper()
	index, err := newIndexTables(unlimited(), shape, tiles)
	if err != nil {
		t.Fatal(err)
	}
	return &index.layouts[tiles]
}

func built(t testing.TB, p pattern, scheduler limit.Scheduler) *table {
	t.Helper()
	account := memory.Unlimited().Open()
	defer account.Close()
	result := newTable(p, layoutOf(t, p.shape, p.cells.size()))
	bytes, err := result.build(limit.New(t.Context(), limit.Limits{}, scheduler), account, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	result.bits = slices.Clone(memory.View[uint32](bytes))
	return &result
}

// spots has the blank's cell, and then each tile's.
type spots [1 + maxPatternTiles]uint8

func (s spots) placement(tiles int) (p placement) {
	for _, cell := range s[1 : 1+tiles] {
		p.occupied |= only(int(cell))
	}
	p.order, p.blank = goalOrder>>(digitBits*tiles)<<(digitBits*tiles), int(s[0])
	for tile, cell := range s[1 : 1+tiles] {
		p.order |= order(tile) << (digitBits * (p.occupied & before(int(cell))).size())
	}
	return p
}

// trueDistances searches breadth first, with the blank's own steps costing nothing.
func trueDistances(p pattern) map[spots]int {
	goal, tiles := spots{uint8(p.home)}, p.cells.size()
	for tile, cell := range slices.Collect(p.cells.all()) {
		goal[1+tile] = uint8(cell)
	}
	distances := map[spots]int{}
	for layer, distance := []spots{goal}, 0; len(layer) > 0; distance++ {
		var farther []spots
		for i := 0; i < len(layer); i++ {
			s := layer[i]
			if _, seen := distances[s]; seen {
				continue
			}
			distances[s] = distance
			for move := range sliding.MoveCount {
				cell, inside := p.shape.Neighbor(int(s[0]), move)
				if !inside {
					continue
				}
				next := s
				next[0] = uint8(cell)
				if tile := slices.Index(s[1:1+tiles], next[0]); tile >= 0 {
					next[1+tile] = s[0]
					farther = append(farther, next)
				} else {
					layer = append(layer, next)
				}
			}
		}
		layer = farther
	}
	return distances
}

func TestEveryEntryIsTheTrueDistance(t *testing.T) {
	for _, p := range []pattern{
		{sliding.Shape{Width: 2, Height: 4}, 0b11111110, 0},
		{sliding.Shape{Width: 3, Height: 3}, 0b111101111, 4},
		{sliding.Shape{Width: 3, Height: 3}, 0b000011010, 0}, // the blank is walled in
		{sliding.Shape{Width: 2, Height: 6}, 0b000000101101, 1},
		{sliding.Shape{Width: 4, Height: 4}, 0b0000000000110010, 0},
		{sliding.Shape{Width: 5, Height: 5}, 1<<24 | 1<<12, 3},
	} {
		table := built(t, p, limit.Threads(3))
		for s, want := range trueDistances(p) {
			if got := table.distance(s.placement(p.cells.size()), nil); got != want {
				t.Fatalf("%s gives %d for %v, want %d", p.name(), got, s, want)
			}
		}
	}
}

func TestThreadsThatComeAndGoBuildTheSameTable(t *testing.T) {
	p, fickle := pattern{sliding.Shape{Width: 5, Height: 5}, 0b1100111, 3}, limittest.NewFickle(4)
	if !slices.Equal(built(t, p, fickle).bits, built(t, p, limit.Threads(1)).bits) || fickle.Asked() == 0 {
		t.Errorf("the tables differ, or no thread was borrowed: asked %d times", fickle.Asked())
	}
}

func TestKernelsBuildTheSameTable(t *testing.T) {
	// Rows of 2, 12, 79 and 630 words, of which the last two take several windows.
	for _, p := range []pattern{
		{fifteenPuzzle(), 0x8431, 1}, {sliding.Shape{Width: 3, Height: 4}, 0x56a, 0},
		{sliding.Shape{Width: 3, Height: 4}, 0x7f, 7}, {sliding.Shape{Width: 2, Height: 6}, 0xff, 8},
	} {
		l, account := layoutOf(t, p.shape, p.cells.size()), memory.Unlimited().Open()
		var tables [2][]byte
		for i, kernel := range []Kernel{Portable, FastestKernel()} {
			graph, err := newCohortGraph(unlimited(), account, l, 1, kernel)
			if err == nil {
				tables[i], err = graph.build(unlimited(), account, []pattern{p}, func(float64) {})
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(tables[0], tables[1]) {
			t.Errorf("%s differs", p.name())
		}
		account.Close()
	}
}

// The tables in people's cache directories are read for as long as the files' version
// stays the same. If this changes, so must that.
func TestTheBitsAreThoseOfStoredFiles(t *testing.T) {
	plan, blobs := smallSet(t, Class{Shape: fifteenPuzzle()})
	if got := crc32.ChecksumIEEE(slices.Concat(blobs...)); got != 0xccdee0c0 {
		t.Errorf("the %d blobs have the checksum %#x", len(plan.Blobs()), got)
	}
}

func TestOrdersHaveDistinctRanks(t *testing.T) {
	var ranks orderRanks
	ranks.fill()
	for tiles := 1; tiles <= maxPatternTiles; tiles++ {
		seen := make([]bool, factorial(tiles))
		for _, o := range allOrders(tiles) {
			seen[ranks.rank(o)] = true
		}
		if missing := slices.Index(seen, false); missing >= 0 {
			t.Errorf("no order of %d tiles has rank %d", tiles, missing)
		}
	}
}

func TestCohortsOfThe15Puzzle(t *testing.T) {
	layouts := layoutOf(t, fifteenPuzzle(), 8).layouts
	if seven, eight := layouts[7].cohorts, layouts[8].cohorts; seven != 27_748 || eight != 35_347 {
		t.Errorf("7 and 8 tiles have %d and %d cohorts, want 27,748 and 35,347", seven, eight)
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, p := range []pattern{
		{fifteenPuzzle(), 0x00f7, 3}, {fifteenPuzzle(), 0x00ff, 8}, {sliding.Shape{Width: 5, Height: 5}, 0x0067, 3}, {sliding.Shape{Width: 5, Height: 5}, 0x00e7, 3},
	} {
		b.Run(p.name(), func(b *testing.B) {
			for b.Loop() {
				built(b, p, limit.Threads(1))
			}
		})
	}
}
