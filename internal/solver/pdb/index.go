package pdb

import (
	"maps"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

const (
	lowCellBits = 12
	lowCellMask = 1<<lowCellBits - 1

	regionBits = 3
	// Regions past the last share its number. That only lets the blank jump
	// between them, so distances stay lower bounds.
	lastRegion       = 1<<regionBits - 1
	firstCohortShift = regionBits * ((MaxCells + 1) / 2)
)

// indexTables number the cohorts of one shape, for each pattern size up to a limit. A cohort is
// a set of occupied cells together with the blank's zero region, the free cells that it can reach.
type indexTables struct {
	orders orderRanks
	// A set of occupied cells finds its region map by the sum of one look-up for
	// its low cells, and one in its layout for the others.
	lowCells [1 << lowCellBits]uint16
	// There is a region map for each set of occupied cells. Its top bits hold the
	// number of the set's first cohort, and the others say which zero region each cell
	// is in. Three bits a cell would not fit, so neighbouring cells are paired into
	// dominoes: where both of a domino's cells are free, they are in the same region.
	regionMaps  []uint64
	regionShift [32]uint32
	// rankTerms has what the nth lowest cell of a set adds to its rank, by the leading zeros of that cell's bit.
	rankTerms [maxPatternTiles][32]uint32

	grid
	// toward has the cells next to one cell that are nearer to another.
	toward [MaxCells][MaxCells]cellSet
	// layouts is indexed by pattern size.
	layouts []layout
}

// layout numbers the entries of the tables of one shape and pattern size. Each
// order has a row of whole words, with a bit for each cohort. A sideways move
// keeps the order and leads to a cohort nearby, so its entry is usually in a cache
// line that was read a moment ago.
type layout struct {
	*indexTables
	tiles, cohorts int
	// orderWords is enough for a bit for each order.
	orderWords int
	highCells  []uint32
}

func newIndexTables(limiter *limit.Limiter, shape sliding.Shape, mostTiles int) (*indexTables, error) {
	x := &indexTables{grid: newGrid(shape)}
	x.orders.fill()
	for cell := range shape.Cells() {
		row, column := cell/shape.Width, cell%shape.Width
		if row%2 == 1 {
			column = shape.Width - 1 - column
		}
		domino := (row*shape.Width + column) / 2
		x.regionShift[cell] = uint32(domino * regionBits)
		for earlier := range min(cell, maxPatternTiles) {
			x.rankTerms[earlier][31-cell] = uint32(partialRank(only(cell), earlier))
		}
		for target := range shape.Cells() {
			for next := range x.around(only(cell)).all() {
				if shape.Distance(next, target) < shape.Distance(cell, target) {
					x.toward[cell][target] |= only(next)
				}
			}
		}
	}
	for low := range min(x.whole, lowCellMask) + 1 {
		x.lowCells[low] = uint16(partialRank(low, 0))
	}
	x.layouts = make([]layout, 1, mostTiles+1)
	for tiles := 1; tiles <= mostTiles; tiles++ {
		if err := x.addLayout(limiter, tiles); err != nil {
			return nil, err
		}
	}
	return x, nil
}

func (x *indexTables) addLayout(limiter *limit.Limiter, tiles int) error {
	l := layout{indexTables: x, tiles: tiles, orderWords: (factorial(tiles) + 63) / 64, highCells: make([]uint32, x.whole>>lowCellBits+1)}
	for high := range cellSet(len(l.highCells)) {
		if high.size() <= tiles {
			l.highCells[high] = uint32(len(x.regionMaps) + partialRank(high<<lowCellBits, tiles-high.size()))
		}
	}
	sets, err := x.setsByRows(limiter, tiles)
	if err != nil {
		return err
	}
	x.regionMaps = append(x.regionMaps, make([]uint64, len(sets))...)
	for i, occupied := range sets {
		if err := yieldEvery(limiter, i, setsPerYield); err != nil {
			return err
		}
		regionMap, regions := x.mapRegions(occupied)
		*l.regionMapOf(occupied) = uint64(l.cohorts)<<firstCohortShift | regionMap
		l.cohorts += regions
	}
	x.layouts = append(x.layouts, l)
	return nil
}

// A set of cells takes some 100 ns to number.
const setsPerYield = 2048

// yieldEvery yields at the first step of a loop, and after every so many.
func yieldEvery(limiter *limit.Limiter, step, steps int) error {
	if step%steps != 0 {
		return nil
	}
	return limiter.Yield()
}

// setsByRows lists the sets of so many cells. Those with the same number in each
// row, which are all that sideways moves reach, lie together.
func (g *grid) setsByRows(limiter *limit.Limiter, size int) ([]cellSet, error) {
	byRowCounts, count := map[uint64][]cellSet{}, 0
	for set := range subsets(g.Cells(), size) {
		if err := yieldEvery(limiter, count, setsPerYield); err != nil {
			return nil, err
		}
		var rowCounts uint64
		for row := range g.Height {
			rowCounts |= uint64((set >> (row * g.Width) & before(g.Width)).size()) << (4 * row)
		}
		byRowCounts[rowCounts] = append(byRowCounts[rowCounts], set)
		count++
	}
	sets := make([]cellSet, 0, count)
	for _, rowCounts := range slices.Sorted(maps.Keys(byRowCounts)) {
		sets = append(sets, byRowCounts[rowCounts]...)
	}
	return sets, nil
}

// partialRank is what some cells add to the rank of a set that has so many
// cells before them, in the combinatorial number system.
func partialRank(cells cellSet, earlier int) int {
	rank := 0
	for cell := range cells.all() {
		earlier++
		rank += arrangements(cell, earlier) / factorial(earlier)
	}
	return rank
}

func (x *indexTables) mapRegions(occupied cellSet) (regionMap uint64, regions int) {
	for free := x.whole &^ occupied; free != 0; regions++ {
		region := x.region(occupied, free.first())
		free &^= region
		if regions > 0 {
			for cell := range region.all() {
				regionMap |= uint64(min(regions, lastRegion)) << x.regionShift[cell]
			}
		}
	}
	return regionMap, min(regions, lastRegion+1)
}

// setNumber numbers the sets of cells from 0, the smaller sets first.
func (l *layout) setNumber(cells cellSet) uint32 {
	return uint32(l.lowCells[cells&lowCellMask]) + l.highCells[cells>>lowCellBits]
}

func (l *layout) regionMapOf(occupied cellSet) *uint64 { return &l.regionMaps[l.setNumber(occupied)] }

// cohort numbers a set of occupied cells together with the blank's region.
func (l *layout) cohort(occupied cellSet, blank int) int {
	regionMap := *l.regionMapOf(occupied)
	return int(regionMap>>firstCohortShift + regionMap>>(l.regionShift[blank&31]%64)&lastRegion)
}

// entry is the number of a placement's bit in a table. It fits 32 bits.
func (l *layout) entry(p placement) int {
	return l.orders.rank(p.order)*l.rowBits() + l.cohort(p.occupied, p.blank)
}

func (l *layout) rowBits() int      { return (l.cohorts + 63) &^ 63 }
func (l *layout) tableBytes() int64 { return int64(l.rowBits()) * int64(l.orderWords) * 8 }

// order lists a pattern's tiles as they are met along the rows. Each takes
// three bits, the first lowest, and is numbered by its place in the goal. Places
// past the pattern's size hold their own number, so one ranking serves every
// size. The top byte is not part of the list. It is kept as it is, for a PatternState's residue.
type order uint32

const (
	digitBits       = 3
	digitMask       = 1<<digitBits - 1
	goalOrder order = 0o76543210

	halfOrderBits = 4 * digitBits
	halfOrderMask = 1<<halfOrderBits - 1
)

func (o order) at(place int) order { return o >> (digitBits * place) & digitMask }

// moved takes the tile at one place out of the list and puts it in at another.
func (o order) moved(from, to int) order {
	tile := o.at(from)
	below := order(1)<<(digitBits*from) - 1
	o = o&below | o>>digitBits&^below
	below = order(1)<<(digitBits*to) - 1
	return o&below | tile<<(digitBits*to) | o&^below<<digitBits
}

// orderRanks numbers the orders of k tiles from 0 to k!-1. The rank is the sum
// over places p of p! times the number of larger tiles before p. Each half of
// an order fixes its own terms, so two small look-ups give the sum.
type orderRanks struct {
	low, high [1 << halfOrderBits]uint16
}

func (r *orderRanks) fill() {
	for half := range order(len(r.low)) {
		for place := range 4 {
			tile := half.at(place)
			largerBefore, largerAfter := 0, 0
			for other := range 4 {
				switch {
				case half.at(other) <= tile:
				case other < place:
					largerBefore++
				default:
					largerAfter++
				}
			}
			r.low[half] += uint16(largerBefore * factorial(place))
			r.high[half] += uint16((digitMask - int(tile) - largerAfter) * factorial(place+4))
		}
	}
}

func (r *orderRanks) rank(o order) int {
	return int(r.low[o&halfOrderMask]) + int(r.high[o>>halfOrderBits&halfOrderMask])
}

// allOrders lists every order of so many tiles.
func allOrders(tiles int) []order {
	orders := append(make([]order, 0, factorial(tiles)), goalOrder)
	for tile := 1; tile < tiles; tile++ {
		for _, shorter := range orders {
			for place := range tile {
				orders = append(orders, shorter.moved(tile, place))
			}
		}
	}
	return orders
}

func factorial(n int) int { return arrangements(n, n) }

// arrangements is the number of ways to put distinct tiles on cells.
func arrangements(cells, tiles int) int {
	count := 1
	for placed := range tiles {
		count *= cells - placed
	}
	return count
}
