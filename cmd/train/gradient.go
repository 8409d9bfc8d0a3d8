package main

import "slidesolver/internal/solver/beam/learned"

// gradient sums how the scores of some boards depend on each weight.
type gradient struct {
	// rows holds the sums of the positive neurons that each weight fed.
	rows        rowSums
	tile, blank costTable
	conflict    [learned.LineKinds]int32
	pairs       [learned.Axes][learned.Codes][learned.Codes]int32
}

type rowSums [learned.RowCount][learned.Channels]int32

// add counts a board's terms, times over.
func (g *gradient) add(terms *learned.Terms, times int32) {
	for i := range terms.Windows {
		g.rows.add(&terms.Windows[i], times)
	}
	for _, toHome := range terms.Tiles {
		g.tile[toHome.Rows][toHome.Columns] += times
	}
	g.blank[terms.Blank.Rows][terms.Blank.Columns] += times
	for kind, count := range terms.Conflicts {
		g.conflict[kind] += times * count
	}
	for _, pair := range terms.Pairs {
		g.pairs[pair.Axis][pair.First][pair.Second] += times
	}
}

// merge adds all that another has counted.
func (g *gradient) merge(other *gradient) {
	for row := range g.rows {
		addEach(g.rows[row][:], other.rows[row][:])
	}
	for rows := range g.tile {
		addEach(g.tile[rows][:], other.tile[rows][:])
		addEach(g.blank[rows][:], other.blank[rows][:])
	}
	addEach(g.conflict[:], other.conflict[:])
	for axis := range g.pairs {
		for first := range g.pairs[axis] {
			addEach(g.pairs[axis][first][:], other.pairs[axis][first][:])
		}
	}
}

func addEach(sums, terms []int32) {
	for i, term := range terms {
		sums[i] += term
	}
}

func (s *rowSums) addInGo(window *learned.Window, times int32) {
	for channel, neuron := range &window.Neurons {
		if neuron > 0 {
			for _, row := range &window.Rows {
				s[row][channel] += times * int32(neuron)
			}
		}
	}
}
