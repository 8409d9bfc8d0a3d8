package main

import (
	"math"
	"math/rand/v2"

	"slidesolver/internal/solver/beam/learned"
)

// model is the weights as the trainer holds them: each is a sum of shared
// parameters, so that what is learned of one input carries over to its like.
type model struct {
	network network
	linear  linear
	pairs   pairCosts
}

func newModel(random *rand.Rand) *model {
	return &model{network: newNetwork(random), linear: newLinear(), pairs: newPairCosts()}
}

// export rounds the model into weights.
func (m *model) export(w *learned.Weights) {
	m.network.export(w)
	m.linear.export(w)
	m.pairs.export(w)
}

// descend takes one step against the gradient.
func (m *model) descend(g *gradient, rate float32) {
	m.network.descend(g, rate)
	m.linear.descend(g, rate)
	m.pairs.descend(g, rate)
}

// parameter is one learned number, with its gradient and the two moments of the Adam method.
type parameter struct{ value, gradient, moment1, moment2 float32 }

// descend uses up the gradient.
func (p *parameter) descend(rate float32) {
	const decay1, decay2, floor = 0.1, 0.002, 1e-4
	p.moment1 += decay1 * (p.gradient - p.moment1)
	p.moment2 += decay2 * (p.gradient*p.gradient - p.moment2)
	p.value -= rate * p.moment1 / float32(math.Sqrt(float64(p.moment2+floor)))
	p.gradient = 0
	// Left to decay for ever, these would become denormal numbers, which are very slow.
	if p.moment2 < 1e-12 || p.moment1*p.moment1 < 1e-24 {
		p.moment1, p.moment2 = 0, max(p.moment2, 1e-12)
	}
}

// Offsets beyond this share their correction to the smooth cost.
const correctedReach = 7

// linear is the costs of tiles, of the blank and of conflicts.
type linear struct {
	tile, blank distanceCost
	conflict    [learned.LineKinds]parameter
}

// newLinear starts from the Manhattan distance with linear conflicts.
func newLinear() linear {
	var l linear
	l.tile.step.value, l.tile.square.value = 0.3, 0.3
	for kind := range l.conflict {
		l.conflict[kind].value = 0.6
	}
	return l
}

func (l *linear) export(w *learned.Weights) {
	l.tile.export(&w.Tile)
	l.blank.export(&w.Blank)
	for kind, conflict := range l.conflict {
		w.Conflict[kind] = int32(conflict.value * learned.ScoreUnit)
	}
}

func (l *linear) descend(g *gradient, rate float32) {
	l.tile.descend(&g.tile, rate)
	l.blank.descend(&g.blank, rate)
	for kind := range l.conflict {
		l.conflict[kind].gradient = float32(g.conflict[kind])
		l.conflict[kind].descend(rate)
	}
}

type costTable = [learned.Reach + 1][learned.Reach + 1]int32

// distanceCost is a smooth function of an offset, which carries on to offsets
// that training never sees, and a correction for each short one.
type distanceCost struct {
	step, square parameter
	correction   [correctedReach + 1][correctedReach + 1]parameter
}

// terms yields the parameters of an offset's cost, each with its factor.
func (c *distanceCost) terms(rows, columns int, yield func(*parameter, float32)) {
	const squareFactor = 0.1
	yield(&c.step, float32(rows+columns))
	yield(&c.square, float32(rows*rows+columns*columns)*squareFactor)
	yield(&c.correction[min(rows, columns, correctedReach)][min(max(rows, columns), correctedReach)], 1)
}

func (c *distanceCost) export(table *costTable) {
	for rows := range table {
		for columns := range table[rows] {
			cost := float32(0)
			c.terms(rows, columns, func(p *parameter, factor float32) { cost += p.value * factor })
			table[rows][columns] = int32(cost * learned.ScoreUnit)
		}
	}
}

func (c *distanceCost) descend(sums *costTable, rate float32) {
	for rows := range sums {
		for columns, gradient := range &sums[rows] {
			if gradient != 0 {
				c.terms(rows, columns, func(p *parameter, factor float32) { p.gradient += float32(gradient) * factor })
			}
		}
	}
	c.step.descend(rate)
	c.square.descend(rate)
	for i := range c.correction {
		for j := range c.correction[i] {
			c.correction[i][j].descend(rate)
		}
	}
}
