package beam

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

const (
	// The coarse phase ends when tiles are this many steps from home on average.
	coarseDistance = 2
	// A layer of it gets this much of the time of one of the learned beam.
	coarseLayerShare = 0.15
	// Fewer nodes are no quicker, and more find nothing shorter.
	minCoarseWidth = 4
	maxCoarseWidth = 64

	// After each round of layers the potential is relaxed near the blank, or now and then everywhere.
	roundLayers    = 32
	nearBlank      = 10
	nearSweeps     = 2
	wholeSweeps    = 3
	wholesPerStage = 8
	// A stage has about a layer for each cell. The phase gives up after this many without progress.
	stalledStages = 3
)

// coarseLayers is about the number of moves that it takes to bring the tiles that near.
func coarseLayers(cells, distance int) int { return max(0, distance-coarseDistance*cells) * 4 / 3 }

// coarse is the coarse phase. It brings the tiles near their homes, with a score so cheap that it can
// afford a million moves.
func (p *pass) coarse() {
	b := p.board
	layers := coarseLayers(b.Cells(), b.distance)
	if layers == 0 {
		return
	}
	widths := newWidthControl(p.widths.limiter)
	widths.plan(coarseLayerShare*float64(layers)/float64(passLayers(b.Shape, b.distance)), min(2*p.widths.widest, maxCoarseWidth))
	defer p.widths.resume()
	c := coarsePhase{beam: newPathBeam(newConvexDistance(b), widths.widest), widths: widths, meter: widths.limiter.Meter()}
	defer c.meter.Close()

	for record, idle := b.distance, 0; idle <= stalledStages && p.canWin() && c.stage(); idle++ {
		if b.distance < record {
			record, idle = b.distance, -1
		}
	}
	p.err = c.err
}

// coarsePhase is the state of the coarse phase.
type coarsePhase struct {
	beam     *pathBeam
	widths   *widthControl
	meter    *limit.Meter
	expanded int // in the last round
	err      error
}

// stage reports whether there is more to do, and the limits allow it.
func (c *coarsePhase) stage() bool {
	e := c.beam.cost
	whole := boxOf(e.board.Shape)
	for range wholesPerStage {
		for range max(1, e.board.Cells()/roundLayers/wholesPerStage) {
			if !c.round() {
				return false
			}
			e.relax(boxAt(c.beam.bestPlace()).grown(nearBlank, whole), nearSweeps)
		}
		e.potential.solveLineSums()
		e.relax(whole, wholeSweeps)
	}
	e.beginStage()
	return true
}

func (c *coarsePhase) round() bool {
	b := c.beam.cost.board
	layers := coarseLayers(b.Cells(), b.distance)
	if layers == 0 {
		return false
	}
	// The last steps of the way take more moves than the others.
	width := max(minCoarseWidth, c.widths.width(c.expanded, layers+b.Cells()/4))
	c.expanded = 0
	for range roundLayers {
		allowed, err := c.meter.Yield(width)
		if err != nil {
			c.err = err
			return false
		}
		made := c.beam.step(allowed)
		c.meter.Count(made, turns*made)
		c.expanded += made
	}
	return true
}

const (
	costUnit      = 256
	wallPotential = 1 << 28
	// One move for each cell adds this much to the visit penalty in all.
	visitPenaltyOfStage = 1.5 * costUnit
	// The visit penalty keeps this much of itself from one stage to the next.
	visitPenaltyKept = 0.85
)

// convexDistance is what the coarse phase lowers: the sum of a cost for each tile's rows and
// columns from home. The cost grows faster than the distance, so far tiles go
// first, and few arrive while the blank still has to pass through them.
type convexDistance struct {
	board     *board
	costs     slideCosts
	potential *potential
	cellInfo  []cellInfo
	headings  [sliding.MoveCount]heading
	// visitPenalty is the part of the potential's sources that the blank's visits have left.
	// It drives the blank on to the parts of the board that it has neglected.
	visitPenalty []float32
}

// cellInfo is what a node needs to know of a cell.
type cellInfo struct {
	potential int32
	mark      uint8
}

// heading is one move of the blank, with the bits of a cell's number that it changes.
type heading struct {
	step, mask int
	shift      uint
	sign       int // of the tile's step, which is against the blank's
}

// toGo is how far the tile in a cell has to go in the way that the move slides it.
func (h *heading) toGo(cell, tile int) int {
	return h.sign * ((tile&h.mask - cell&h.mask) >> (h.shift & 15))
}

func newConvexDistance(b *board) *convexDistance {
	e := &convexDistance{board: b, potential: newPotential(b.Shape), cellInfo: slices.Repeat([]cellInfo{{potential: wallPotential}}, len(b.homes))}
	e.visitPenalty = make([]float32, len(e.potential.sources))
	for place := range boxOf(b.Shape).places {
		e.cellInfo[b.cell(place)].mark = markOf(place)
	}
	column := 1<<b.shift - 1
	e.headings = [...]heading{
		sliding.Up:    {b.steps[sliding.Up], ^column, b.shift, 1},
		sliding.Right: {b.steps[sliding.Right], column, 0, -1},
		sliding.Down:  {b.steps[sliding.Down], ^column, b.shift, -1},
		sliding.Left:  {b.steps[sliding.Left], column, 0, 1},
	}
	e.beginStage()
	e.potential.settle()
	e.relax(boxOf(b.Shape), 0)
	return e
}

// beginStage fits the costs to the distance that is left.
//
// A step costs a constant, plus the way to go and its square, both measured in
// typical ways. The square hurries stragglers.
func (e *convexDistance) beginStage() {
	const constant, square, farthest = 0.25, 0.3, 8
	b := e.board
	typical := max(float64(b.distance)/float64(b.Cells()), 1) / 2
	e.costs = newSlideCosts(max(b.Width, b.Height), func(steps int) float64 {
		way := float64(steps) / typical
		return costUnit * float64(steps) * (constant + way/2 + square*way*min(way, farthest)/3)
	})

	e.potential.setSources(func(place offset) offset { return b.home(place).Minus(place) }, e.costs)
	e.potential.addTile(b.blankPlace(), b.toHome(b.blank), e.costs, -1)
	for i := range e.visitPenalty {
		e.visitPenalty[i] *= visitPenaltyKept
		e.potential.addSource(i, e.visitPenalty[i])
	}
}

// play makes a move on the board, and keeps the potential's sources true.
func (e *convexDistance) play(move sliding.Move) {
	b, to := e.board, e.board.blank
	from := to + b.steps[move]
	e.potential.addTile(b.place(from), b.toHome(from), e.costs, -1)
	b.play(move)
	e.potential.addTile(b.place(to), b.toHome(to), e.costs, 1)

	index, visitPenalty := e.potential.index(b.place(to)), visitPenaltyOfStage/float32(b.Cells())
	e.visitPenalty[index] += visitPenalty
	e.potential.addSource(index, visitPenalty)
}

// relax brings the potential up to date in a part of the board.
func (e *convexDistance) relax(part box, sweeps int) {
	e.potential.relax(part, sweeps)
	for row := part.first.Rows; row <= part.last.Rows; row++ {
		first := offset{Rows: row, Columns: part.first.Columns}
		cellInfo := e.cellInfo[e.board.cell(first):][:part.shape().Width]
		for i, value := range e.potential.values[e.potential.index(first):][:len(cellInfo)] {
			cellInfo[i].potential = int32(value)
		}
	}
}

const (
	// From this width on, the learned score is worth its time in the coarse phase.
	learnedCoarseWidth = 64
	// It then ends when tiles are this many steps from home on average.
	learnedCoarseDistance = 1.5
	// The potential cancels this much of the tiles' pull. The rest draws the blank to the rim, which is hardest to sort.
	balanceStrength = 0.65
)

// affordsLearnedCoarse reports whether one sub-board holds the board, and the limits allow a beam of some width.
func (p *pass) affordsLearnedCoarse() bool {
	b := p.board
	return learned.Fits(b.Shape) && min(p.widths.widest, p.widths.affordable(bandLayers(b.Shape, b.distance))) >= learnedCoarseWidth
}

// learnedCoarse does the work of coarse with the learned score, in fewer moves.
func (p *pass) learnedCoarse() {
	b := p.board
	subBoard := p.subBoard(p.area, b.blankHome(), nil)
	moves, _ := p.run(subgoal{
		subBoard: subBoard, goal: int(learnedCoarseDistance * float64(b.Cells())), stallLimit: longStallLimit, guide: balance(subBoard, p.weights),
		layersLeft: func(distance int) int { return bandLayers(b.Shape, distance) },
	})
	b.playAll(moves)
}

// balance is a guide that cancels the tiles' mean pull on the blank.
func balance(subBoard *learned.SubBoard, weights *learned.Weights) guide {
	const typicalSideways, sweeps = 2, 3
	costs := newSlideCosts(learned.Reach, func(steps int) float64 {
		return balanceStrength * float64(weights.Tile[min(steps, learned.Reach)][typicalSideways])
	})
	f := newPotential(subBoard.Shape())
	setSources := func(grid learned.Grid) {
		f.setSources(func(place offset) offset { return subBoard.ToHome(grid, place) }, costs)
	}
	setSources(subBoard.Start)
	f.settle()
	return func(best learned.Grid, _ int) func(offset) int32 {
		setSources(best)
		f.solveLineSums()
		f.relax(boxOf(f.shape), sweeps)
		return f.at
	}
}
