package main

import (
	"math/rand/v2"

	"slidesolver/internal/solver/beam/learned"
)

// Each filter is used for as many neurons as there are symmetries, so that a
// board and its mirror images get the same score, and give the same gradient.
const (
	symmetries = 4
	filters    = learned.Channels / symmetries
)

// maxWeight keeps the sum of a window's ten rows inside 16 bits.
const maxWeight = 3000

// network holds the windows' rows as sums of features.
type network struct {
	formulas []rowFormula
	features [][filters]parameter
}

// rowFormula makes an input's value in each filter.
type rowFormula struct {
	parts []part
	// rows is where the values go: the input's own row, and those of its mirror images.
	rows [symmetries]int
}

type part struct {
	feature int
	factor  float32
}

func newNetwork(random *rand.Rand) network {
	const noise = 0.03
	var n network
	numbers := map[feature]int{}
	for _, in := range allInputs() {
		var r rowFormula
		for symmetry := range r.rows {
			r.rows[symmetry] = in.mirrored(symmetry).row()
		}
		for _, share := range in.shares() {
			if _, known := numbers[share.feature]; !known {
				numbers[share.feature] = len(n.features)
				var values [filters]parameter
				for i := range values {
					if share.feature.aspect != whole {
						values[i].value = noise * float32(random.NormFloat64())
					}
				}
				n.features = append(n.features, values)
			}
			r.parts = append(r.parts, part{numbers[share.feature], share.factor})
		}
		n.formulas = append(n.formulas, r)
	}
	return n
}

func (n *network) export(w *learned.Weights) {
	for _, r := range n.formulas {
		var values [filters]float32
		for _, part := range r.parts {
			for filter := range values {
				values[filter] += part.factor * n.features[part.feature][filter].value
			}
		}
		for filter, value := range values {
			weight := int16(min(max(value*learned.RowUnit, -maxWeight), maxWeight))
			for symmetry, row := range r.rows {
				w.Rows[row][filter*symmetries+symmetry] = weight
			}
		}
	}
}

func (n *network) descend(g *gradient, rate float32) {
	for _, r := range n.formulas {
		for filter := range filters {
			sum := int32(0)
			for symmetry, row := range r.rows {
				sum += g.rows[row][filter*symmetries+symmetry]
			}
			gradient := 2 * float32(sum) / learned.RowUnit // of the neurons' squares
			if filter >= filters/2 {
				gradient = -gradient
			}
			for _, part := range r.parts {
				n.features[part.feature][filter].gradient += part.factor * gradient
			}
		}
	}
	for i := range n.features {
		for filter := range filters {
			n.features[i][filter].descend(rate)
		}
	}
}
