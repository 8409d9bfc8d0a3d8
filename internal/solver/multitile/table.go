package multitile

import (
	"fmt"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
)

// table describes a pattern database.
//
// The abstraction is a grouping: tiles of one group get one label, and may stand in
// for each other. The table has the exact distance, in the graph of classes, from each
// class of the relabelled puzzle to one target, the goal's row class. That bounds the
// slides of any solution whose last slide is along a row. Those that end along a column
// are bounded by reading the transposed board in a table for the transposed shape.
//
// An entry is one bit. Every edge joins a row class to a column class, so rows are an
// even distance from the target, columns an odd one, and neighbours differ by exactly
// 1. A search that knows a class's distance h need only learn whether the next is
// h-1 or h+1, and those two always differ in their second bit, which is what is stored:
//
//	distance   0  1  2  3  4  5  6  7
//	line       r  c  r  c  r  c  r  c
//	entry      0  0  1  1  0  0  1  1
//
// The distance of a search's root is found by descending to the target and counting.
//
// A word has the entries of one line for 64 consecutive ranks, and the words of all
// lines for those ranks lie together: on 4x4, in one cache line. Seven of its sixteen
// edges keep the arrangement, and so lead to an entry that has just been fetched.
type table struct {
	target
	// grouping has a letter from a to h for each tile of the goal, in reading order.
	grouping string
}

func newTable(t target, labels []uint8) table {
	letters := make([]byte, len(labels))
	for i, label := range labels {
		letters[i] = 'a' + label
	}
	return table{t, string(letters)}
}

func (t table) name() string { return fmt.Sprintf("%v-slides-%d-%s", t.shape, t.goalRow, t.grouping) }

func (t table) bytes() int64 { return tableBytes(t.shape, countArrangements(t.labels())) }

func tableBytes(shape sliding.Shape, arrangements int64) int64 {
	return (arrangements + 63) / 64 * int64(shape.Width+shape.Height) * 8
}

func (t table) labels() []uint8 {
	labels := []uint8(t.grouping)
	for i := range labels {
		labels[i] -= 'a'
	}
	return labels
}

// database is a table that is ready to be read.
type database struct {
	table
	graph *graph
	index *index
	words []uint64
}

func (t table) open(blob []byte) *database {
	return &database{t, newGraph(t.shape), newIndex(t.labels()), memory.View[uint64](blob)}
}

// wordOf gives the place of a class's word, in which its entry is bit rank%64.
func wordOf(rank uint32, l line, lineCount uint32) uint32 { return rank/64*lineCount + uint32(l) }

// entryOf is what a table stores for a distance.
func entryOf(distance uint64) uint64 { return distance >> 1 & 1 }

// origin is the arrangement of the target.
func (d *database) origin() arrangement {
	var board arrangement
	blank := d.graph.end(line(d.goalRow))
	for cell, label := range d.labels() {
		if cell >= blank {
			cell++
		}
		board |= arrangement(label) << (cell * labelBits)
	}
	return d.graph.classOf(board, blank, line(d.goalRow))
}

func (d *database) rank(a arrangement) uint32 {
	var rank [1]uint32
	d.index.rank([]arrangement{a}, rank[:])
	return rank[0]
}

func (d *database) entry(a arrangement, l line) uint64 {
	rank := d.rank(a)
	return d.words[wordOf(rank, l, uint32(d.graph.lineCount()))] >> (rank % 64) & 1
}

// distance counts the steps from a class down to the target, the only class with no nearer neighbour.
func (d *database) distance(a arrangement, l line) (steps int) {
	// The entry and the axis give the distance modulo 4, which is all that the descent needs.
	h := d.entry(a, l)<<1 | uint64(d.graph.axisOf(l))
	for ; steps < maxThreshold; steps++ {
		next, end := d.graph.lines(1 - d.graph.axisOf(l))
		for next < end && d.entry(d.graph.edges[l][next].apply(a), next) != entryOf(h-1) {
			next++
		}
		if next == end {
			break
		}
		a, l, h = d.graph.edges[l][next].apply(a), next, h-1
	}
	return steps
}
