package beam

import (
	"math"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

const (
	costUnit      = 256
	wallPotential = 1 << 28
	// A stage has a layer for each cell, and at least this many. The costs are fitted anew for each.
	shortestStage = 256
	// A move for each cell adds costUnit to the visit penalty, which keeps this much of itself from one stage to the next.
	visitPenaltyKept = 0.85
	// All tiles together draw the blank with sources of this sum, or more on a thin board.
	attraction = 15 * costUnit
	// An outer cell lowers the learned beam's potential by this much, which fades over so many cells.
	rimPull, rimDepth = 1.6 * costUnit, 2

	// The potential is relaxed this near the blank, and a few times in each stage everywhere.
	nearBlank      = 11
	nearSweeps     = 3
	wholeSweeps    = 2
	wholesPerStage = 5
)

// convexDistance is what the coarse phase lowers: the sum of a cost for each tile's
// rows and columns from home. The cost grows faster than the distance, so far
// tiles go first, and few arrive while the blank still has to pass through them.
//
// It comes with a potential that shares the blank's time fairly over the board.
// Besides what cancels the tiles' pull, that has two sources: tiles draw the blank
// by their distance, and its own visits drive it on.
type convexDistance struct {
	board *board
	costs slideCosts
	// lanes sorts tiles into one-way lines: those that go right into every other row,
	// and those that go left into the rest. The blank can then run a long way with
	// every move a gain, which is the only cheap way along a thin board. lanes[0] is
	// the cost of a step into the next row, by the columns to go, and lanes[1] the same for columns.
	lanes [2]slideCosts
	// leastTypical bounds the steepness of the costs.
	leastTypical float64

	potential    *potential
	visitPenalty []float32
	// cells holds the potential as the path beam reads it, and rim is the learned beam's addition by the steps from a wall.
	cells []cellInfo
	rim   []float32
	// strength is the part of the potential that the learned beam gets.
	strength float32

	// These are as the stage began. density is the mean distance of a tile, up to 1.
	stageDistance, circulation int
	density, attractionPerStep float32
	// These count the layers since then, and since the last relaxation of the whole.
	sinceStage, sinceWhole int
}

// cellInfo is what a node of the path beam needs to know of a cell.
type cellInfo struct {
	potential int32
	mark      uint8
}

func newConvexDistance(b *board) *convexDistance {
	d := &convexDistance{board: b, leastTypical: 0.5, potential: newPotential(b.Shape), cells: slices.Repeat([]cellInfo{{potential: wallPotential}}, len(b.homes))}
	d.visitPenalty = make([]float32, len(d.potential.sources))
	for place := range boxOf(b.Shape).places {
		d.cells[b.cell(place)].mark = markOf(place)
	}
	for steps := range max(b.Width, b.Height) {
		d.rim = append(d.rim, float32(-rimPull*math.Exp(-float64(steps)/rimDepth)))
	}
	// What is left of the tiles' pull draws the blank outward, and the outer bands need those cells sorted
	// first. On a larger board even a little of it would hold the blank there for good.
	size := float32(max(b.Width, b.Height, 24)) / 24
	d.strength = 1 - 0.3/(size*size)
	d.beginStage()
	d.potential.settle()
	d.relax(boxOf(b.Shape), 0)
	return d
}

// limitSteepness makes the costs no steeper than those that the network was trained beside.
func (d *convexDistance) limitSteepness() {
	d.leastTypical = 4.5
	d.beginStage()
	d.potential.settle()
}

// beginStage fits the costs to the distance that is left.
//
// A step costs a constant, plus the way to go and its square, both measured in
// typical ways. The square hurries stragglers.
func (d *convexDistance) beginStage() {
	const constant, square, farthest = 0.2, 0.2, 8
	b := d.board
	d.sinceStage, d.stageDistance = 0, b.distance
	typical, longest := max(float64(b.distance)/float64(b.Cells())/2, d.leastTypical), max(b.Width, b.Height, learned.Reach+1)
	d.costs = newSlideCosts(longest, func(steps int) float64 {
		way := float64(steps) / typical
		return costUnit * float64(steps) * (constant + way/2 + square*way*min(way, farthest)/3)
	})

	d.circulation = b.circulation()
	d.density = min(1, float32(b.distance)/float32(b.Cells()))
	aspect := float64(max(b.Width, b.Height)) / float64(min(b.Width, b.Height))
	d.attractionPerStep = float32(attraction * math.Sqrt(max(1, aspect/2)) / float64(b.distance+1))
	var ways offset
	d.potential.clear()
	for place := range boxOf(b.Shape).places {
		if place != b.blankPlace() {
			toHome := b.home(place).Minus(place)
			d.addTile(place, toHome, 1)
			ways = ways.Plus(toHome.Abs())
		}
	}
	for i := range d.visitPenalty {
		d.visitPenalty[i] *= visitPenaltyKept * d.density
		d.potential.addSource(i, d.visitPenalty[i])
	}
	for axis, way := range [...]int{ways.Columns, ways.Rows} {
		d.lanes[axis] = d.laneCosts(float64(way)/float64(ways.Steps()+1), typical)
	}
}

// laneCosts makes the lanes of an axis that has some share of the distance. They
// are strong where that is nearly all, and absent where they would oppose a flow.
func (d *convexDistance) laneCosts(share, typical float64) slideCosts {
	const least, more, fullAt = 0.6, 3.5, 3 // typical ways
	strength := costUnit * d.disorder() * (least + more*math.Pow(share, 6))
	costs := make(slideCosts, len(d.costs))
	for i := range costs {
		costs[i] = int32(strength * min(max(float64(i-len(costs)/2)/typical/fullAt, -1), 1))
	}
	return costs
}

// addTile adds a tile to the potential's sources, or with a sign of -1 takes it away.
func (d *convexDistance) addTile(place, toHome offset, sign int32) {
	d.potential.addTile(place, toHome, d.costs, sign)
	d.potential.addSource(d.potential.index(place), -d.attractionPerStep*float32(int(sign)*toHome.Steps()))
}

// disorder is about 1 on a shuffled board, and 0 on one whose tiles mostly flow round together.
func (d *convexDistance) disorder() float64 {
	b := d.board
	return max(0, 1-16*float64(d.circulation)/float64(1+b.distance*min(b.Width, b.Height)))
}

// play makes a move on the board, and keeps the potential's sources true.
func (d *convexDistance) play(move sliding.Move) {
	b, to, before := d.board, d.board.blank, len(d.board.moves)
	from := to + b.steps[move]
	d.addTile(b.place(from), b.toHome(from), -1)
	b.play(move)
	d.addTile(b.place(to), b.toHome(to), 1)

	visited, penalty := to, costUnit/float32(b.Cells())
	if len(b.moves) < before { // it took a move back
		visited, penalty = from, -penalty
	}
	d.repel(b.place(visited), penalty)
}

// repel adds to the visit penalty.
func (d *convexDistance) repel(place offset, penalty float32) {
	index := d.potential.index(place)
	d.visitPenalty[index] += penalty
	d.potential.addSource(index, penalty)
}

// update brings the costs and the potential up to date with the moves, as far as that is due.
func (d *convexDistance) update(blank offset, layers int) {
	d.sinceStage += layers
	d.sinceWhole += layers
	b, whole := d.board, boxOf(d.board.Shape)
	switch {
	case d.sinceStage >= max(b.Cells(), shortestStage) || b.distance < d.stageDistance/2:
		d.beginStage()
	case d.sinceWhole < b.Cells()/wholesPerStage:
		d.relax(boxAt(blank).grown(nearBlank, whole), nearSweeps)
		return
	}
	d.sinceWhole = 0
	if b.distance <= coarseDistance*b.Cells() { // until then, once a stage is enough
		d.circulation = b.circulation()
	}
	d.potential.solveLineSums()
	d.relax(whole, wholeSweeps)
}

func (d *convexDistance) relax(part box, sweeps int) {
	d.potential.relax(part, sweeps)
	for row := part.first.Rows; row <= part.last.Rows; row++ {
		first := offset{Rows: row, Columns: part.first.Columns}
		cells := d.cells[d.board.cell(first):][:part.shape().Width]
		for i, value := range d.potential.values[d.potential.index(first):][:len(cells)] {
			cells[i].potential = int32(value)
		}
	}
}

// at is the potential as the learned beam reads it.
func (d *convexDistance) at(place offset) float32 {
	far := boxOf(d.board.Shape).last.Minus(place)
	rim := d.rim[place.Rows] + d.rim[far.Rows] + d.rim[place.Columns] + d.rim[far.Columns]
	return d.strength * (d.potential.values[d.potential.index(place)] + d.density*d.density*rim)
}
