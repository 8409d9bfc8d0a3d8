package beam

import (
	"math"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

const (
	// The coarse phase goes on at least until tiles are this many steps from home on average.
	coarseDistance = 2
	// Until then, it gives up after this many layers for each cell without progress.
	stalledLayers = 4
	// From then on, a step of distance and a unit of circulation are taken to cost the outer bands so many moves.
	movesPerStep, movesPerCirculation = 1.3, 2
	// A blank that has stalled adds this much to the visit penalty in each layer.
	stallPenalty = 0.1 * costUnit

	// A layer of the path beam gets this much of the time of one of the learned beam.
	pathLayerShare = 0.15
	// Fewer nodes are no quicker, and more find nothing shorter.
	minPathWidth, maxPathWidth = 6, 64
	// The path beam brings the potential up to date after this many layers, and the learned beam after so many.
	roundLayers, viewRoundLayers = 32, 8

	// On a shuffled square, the learned beam is the better of the two from this width.
	learnedWidth = 24
	// The learned beam runs in a view, the part of the board round the blank, for at most this many layers.
	viewLayers = 512
	// learnedScale turns a convex cost into a score, at about the weight of the costs that the network was trained beside.
	learnedScale = 2.5 * learned.ScoreUnit / costUnit
)

// coarse is the coarse phase, which brings all tiles near their homes at once. It
// uses the path beam until the rest can be afforded with the learned beam, which
// takes five times as long for a node and wastes fewer moves.
func (p *pass) coarse() {
	c := coarsePhase{pass: p, cost: newConvexDistance(p.board), record: math.MaxInt, recordMoves: len(p.board.moves)}
	if !c.wantsLearned() {
		c.runPathBeam()
	}
	// Where the outer bands can barely be afforded, only tiles that must circle in loops are worth more time.
	if c.goesOn() && (c.widths.width(c.layersLeft()) >= 2*minWidth || !c.isNear || c.flowLayers() > 0) {
		c.cost.limitSteepness()
		for c.goesOn() {
			c.runView()
		}
	}
	p.board.rewind(c.recordMoves)
}

// coarsePhase is the state of the coarse phase.
type coarsePhase struct {
	*pass
	cost *convexDistance
	// record is the best measure of progress so far, reached after recordMoves moves and stalled layers ago.
	record, recordMoves int
	stalled, stallLimit int
	// isNear says that the tiles have been within coarseDistance.
	isNear, isOver bool
}

// goesOn decides on the end of the phase. Far from the goal, progress is a lower
// distance. Near it, it is a lower estimate of the whole solution. On a shuffled
// board that soon ends. On a turned one it lasts for as long as the tiles flow round.
func (c *coarsePhase) goesOn() bool {
	b := c.board
	if !c.isNear && b.distance <= coarseDistance*b.Cells() {
		c.isNear, c.record = true, math.MaxInt
	}
	measure := b.distance
	c.stallLimit = stalledLayers * max(b.Cells(), shortestStage)
	if c.isNear {
		measure = len(b.moves) + int(movesPerStep*float64(b.distance)) + movesPerCirculation*c.cost.circulation
		// That is enough to cross the board a few times, and a small part of the work that is left.
		c.stallLimit = int(6*math.Sqrt(float64(b.Cells()))) + bandLayers(b.Shape, b.distance)/24 + c.flowLayers()
	}
	if measure < c.record {
		c.record, c.recordMoves, c.stalled = measure, len(b.moves), 0
	}
	c.isOver = c.isOver || b.distance == 0 || c.stalled > c.stallLimit
	return !c.isOver && c.canWin()
}

func (c *coarsePhase) layersLeft() int {
	b := c.board
	return coarseLayers(b.Shape, b.distance) + bandLayers(b.Shape, b.distance) + c.flowLayers()
}

// flowLayers is an allowance for the circulation beyond that of a shuffled board. Circulation
// counts the loops that the blank must make to carry tiles round, as on a board whose rings were turned.
func (c *coarsePhase) flowLayers() int {
	b := c.board
	return min(max(c.cost.circulation-min(b.distance, b.Cells())/3, 0), b.Cells())
}

// wantsLearned reports whether the learned beam now does better than the path beam
// would in its time. On a thin or a turned board it does so at almost any width.
func (c *coarsePhase) wantsLearned() bool {
	b := c.board
	needed := max(minWidth+2, int(learnedWidth*c.cost.disorder())*min(b.Width, b.Height)/max(b.Width, b.Height))
	return coarseLayers(b.Shape, b.distance) == 0 || c.widths.width(c.layersLeft()) >= needed
}

// update keeps the costs up to date after some layers. A blank that has stalled is driven away from where it is.
func (c *coarsePhase) update(blank offset, layers int) {
	if c.stalled > c.stallLimit/8 {
		c.cost.repel(blank, stallPenalty*float32(layers))
	}
	c.cost.update(blank, layers)
	c.stalled += layers
}

func (c *coarsePhase) runPathBeam() {
	b, l := c.board, c.widths.limiter
	c.search.threads.meter.Close() // or the nodes that it has claimed ahead would count as spent
	layers, bands := pathLayerShare*float64(coarseLayers(b.Shape, b.distance)), bandLayers(b.Shape, b.distance)
	// The outer bands cannot go below a width, and are served first: constructing their part costs more than a narrow path beam does.
	share := min(layers/(layers+float64(bands)), 1-2*minRunWidth/float64(1+c.widths.affordable(bands)))
	widths := newWidthControl(l)
	widths.plan(max(share, 0), c.widths.slack/2, min(2*c.widths.widest, maxPathWidth))
	defer func() { c.widths.isTimed = c.widths.isTimed || widths.isTimed }()
	beam, meter := newPathBeam(c.cost, widths.widest), l.Meter()
	defer meter.Close()
	for c.goesOn() && !c.wantsLearned() {
		// The last steps of the way take more moves than the others.
		width := min(max(minPathWidth, widths.affordable(coarseLayers(b.Shape, b.distance)+b.Cells()/4)), widths.widest)
		expanded := 0
		for range roundLayers {
			allowed, err := meter.Yield(width)
			if err != nil {
				c.err = err
				return
			}
			made := beam.step(allowed)
			meter.Count(made, turns*made)
			expanded += made
		}
		c.update(beam.bestPlace(), roundLayers)
		widths.record(expanded)
		c.widths.skip(expanded)
	}
}

// runView runs the learned beam on the cells round the blank, until its best
// node nears their edge. The board follows that node, to keep the potential true.
func (c *coarsePhase) runView() {
	b, s := c.board, c.search
	view := viewRound(b.blankPlace(), c.area)
	open, middle := view.inner(viewMargin, c.area), view.inner(2*viewMargin, c.area)
	subBoard := c.subBoard(view, b.blankHome(), func(place offset, piece *learned.Piece) { piece.Fixed = open.distance(place) > 0 })
	subBoard.SetStepCosts(len(c.cost.costs)/2, func(n int) int32 { return -learnedScale * c.cost.costs.of(n) })
	if !c.start(subBoard) {
		return
	}
	var played []sliding.Move
	width := 0
	for layer := 0; !c.isOver; layer += viewRoundLayers {
		played = c.follow(played, s.Path(layer, s.Best()))
		if !c.goesOn() {
			return
		}
		if layer >= viewLayers || layer > 0 && middle.distance(b.blankPlace()) > 0 {
			c.follow(played, trusted(played, width))
			return
		}
		c.update(b.blankPlace(), viewRoundLayers)
		base := c.cost.at(b.blankPlace())
		s.SetPotential(func(place offset) int32 { return int32(learnedScale * (c.cost.at(place.Plus(view.first)) - base)) })
		width = c.widths.width(c.layersLeft() * 9 / 8) // some layers are searched twice
		for i := 0; i < viewRoundLayers && !c.isOver; i++ {
			c.isOver = !c.step(width)
		}
	}
}

// follow takes the board from the end of one path to the end of another from the same start, and returns that.
func (c *coarsePhase) follow(from, to []sliding.Move) []sliding.Move {
	shared := 0
	for shared < min(len(from), len(to)) && from[shared] == to[shared] {
		shared++
	}
	for _, move := range slices.Backward(from[shared:]) {
		c.cost.play(move.Reverse())
	}
	for _, move := range to[shared:] {
		c.cost.play(move)
	}
	return to
}

// viewRound is the largest box round a place that one sub-board holds, as square as the area allows.
func viewRound(place offset, area box) box {
	shape := area.shape()
	height := min(shape.Height, int(math.Sqrt(learned.MaxCells)))
	width := min(shape.Width, learned.MaxCells/height, learned.MaxSide)
	height = min(shape.Height, learned.MaxCells/width, learned.MaxSide)
	span := offset{Rows: height - 1, Columns: width - 1}
	first := box{area.first, area.last.Minus(span)}.nearest(place.Minus(offset{Rows: height / 2, Columns: width / 2}))
	return box{first, first.Plus(span)}
}
