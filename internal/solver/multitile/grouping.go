package multitile

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// finestLabels labels so many tiles for the largest table of a shape that fits in bytes.
// The labels ascend. Groups differ in size by at most three, since a large one costs
// more of the bound than the small ones that it pays for bring. There is no finer
// grouping than one pair, whose order follows from the board being solvable.
func finestLabels(shape sliding.Shape, bytes int64) (finest []uint8) {
	const spread = 3
	tiles, most := shape.Cells()-1, int64(0)
	var extend func(labels []uint8, groups uint8, largest, last int)
	extend = func(labels []uint8, groups uint8, largest, last int) {
		if len(labels) == tiles {
			if size := countArrangements(labels); size > most && tableBytes(shape, size) <= bytes {
				finest, most = slices.Clone(labels), size
			}
			return
		}
		for size := min(last, tiles-len(labels)); groups < maxLabels && size >= max(1, largest-spread); size-- {
			extend(append(labels, slices.Repeat([]uint8{groups}, size)...), groups+1, largest, size)
		}
	}
	for largest := 2; largest <= tiles; largest++ {
		extend(make([]uint8, largest, tiles), 1, largest, largest)
	}
	return finest
}

// chooseGroupings deals the labels to the goal's tiles, once for each of a target's tables.
// The choice is the same on every call, so that a stored table is found again.
//
// Two things make a grouping weak. Tiles of one label whose goal cells are far apart
// let the relabelled puzzle be solved far sooner than the real one. And two tiles that
// share a label in several views are confused by all of them at once: the search then
// follows paths to the very end that leave those two exchanged. So this minimises a
// cost with a term for each, by iterated local search, in some ten milliseconds.
func chooseGroupings(l *limit.Limiter, t target, labels []uint8) (groupings, error) {
	const rounds, exchangesPerRound = 100, 4
	g, source := newGoalTiles(t.shape, t.goalRow), rand.NewPCG(1, 1)
	var best groupings
	for i := range best {
		copy(best[i][:], labels)
	}
	least := g.cost(&best)
	for range rounds {
		if err := l.Yield(); err != nil {
			return best, err
		}
		next := best
		for i := range exchangesPerRound * len(next) {
			grouping, a, b := &next[i%len(next)], source.Uint64()%uint64(g.count), source.Uint64()%uint64(g.count)
			grouping[a], grouping[b] = grouping[b], grouping[a]
		}
		if cost := g.improve(&next); cost <= least {
			best, least = next, cost
		}
	}
	return best, nil
}

// groupings has each table's label for each tile.
type groupings [tablesPerTarget][maxCells]uint8

// overlapCost is for two views that both confuse two tiles. Neighbours that share a label cost 4 a view.
const overlapCost = 12

// goalTiles is the geometry of a target's tiles, numbered in reading order.
type goalTiles struct {
	count int
	// mirrored is the tile in each one's place once the board is mirrored.
	mirrored [maxCells]int
	// apart is the square of the distance between two tiles, in half cells.
	apart [maxCells][maxCells]int
}

func newGoalTiles(shape sliding.Shape, goalRow int) *goalTiles {
	g := &goalTiles{}
	var x, y [maxCells]int
	for row := range shape.Height {
		// The tiles of the blank's row slide to and fro, and so lie between two cells.
		tiles := shape.Width
		if row == goalRow {
			tiles--
		}
		for column := range tiles {
			tile := g.count + column
			x[tile], y[tile], g.mirrored[tile] = 2*column+shape.Width-tiles, 2*row, g.count+tiles-1-column
		}
		g.count += tiles
	}
	for a := range g.count {
		for b := range g.count {
			g.apart[a][b] = (x[a]-x[b])*(x[a]-x[b]) + (y[a]-y[b])*(y[a]-y[b])
		}
	}
	return g
}

// improve exchanges labels until no exchange lowers the cost, and returns that.
func (g *goalTiles) improve(all *groupings) int {
	cost := g.cost(all)
	for before := cost + 1; cost < before; {
		before = cost
		for i := range all {
			labels := all[i][:g.count]
			for a := range labels {
				for b := range a {
					if labels[a] == labels[b] {
						continue
					}
					labels[a], labels[b] = labels[b], labels[a]
					if changed := g.cost(all); changed < cost {
						cost = changed
					} else {
						labels[a], labels[b] = labels[b], labels[a]
					}
				}
			}
		}
	}
	return cost
}

func (g *goalTiles) cost(all *groupings) (cost int) {
	// Each tile's labels in all views, a nibble each, so that one subtraction compares them.
	var labels [maxCells]uint16
	const topBits = 0x8888
	for _, grouping := range all {
		for tile := range g.count {
			labels[tile] = labels[tile]<<8 | uint16(grouping[tile]<<4|grouping[g.mirrored[tile]])
		}
	}
	for a := range g.count {
		for b := range a {
			views := bits.OnesCount16((topBits - (labels[a] ^ labels[b])) & topBits)
			cost += views*g.apart[a][b] + views*(views-1)/2*overlapCost
		}
	}
	return cost
}
