package beam

import (
	"errors"
	"math"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

// wholeSide is the longest side of a shuffled board that a single run can solve.
const wholeSide = 12

// isWhole reports whether a board is likely to yield to a single run.
func isWhole(shape sliding.Shape, distance int) bool {
	return max(shape.Width, shape.Height) <= wholeSide || learned.Fits(shape) && max(shape.Width, shape.Height) <= 24 && distance <= coarseDistance*shape.Cells()
}

// pass is one way from the start to the goal.
type pass struct {
	weights *learned.Weights
	account *memory.Account
	board   *board
	// toBeat is the length of the incumbent.
	toBeat int
	// area is the part of the board that is not finished.
	area   box
	search *Search
	widths *widthControl
	// isFirst says that no pass has found a solution to fall back on.
	isFirst bool
	// isRecalled, unless it is nil, says that the pass must give up its thread.
	isRecalled func() bool
	// err is why the pass had to stop.
	err error
}

// begin is the first half of a pass. One run may well solve a small board; the
// phases for larger ones also mend what it has stalled on.
func (p *pass) begin(swirl float64) {
	if isWhole(p.board.Shape, p.board.distance) {
		p.finish(swirl)
	}
	if p.board.distance > 0 && p.canWin() {
		p.coarse()
	}
}

// complete is the second half.
func (p *pass) complete() {
	if p.solveOuterBands() {
		p.finish(0)
	}
}

// canWin reports whether the pass may go on, and can still give a shorter solution.
func (p *pass) canWin() bool {
	return p.err == nil && len(p.board.moves)+p.board.distance < p.toBeat
}

// finish solves the area in one run. If that stalls in an area too small to have
// outer bands, a wider one tries again. The board is left where the better of them got to.
func (p *pass) finish(swirl float64) {
	whole, home := boxOf(p.area.shape()), p.board.blankHome()
	attempt := func(doublings int) ([]sliding.Move, int) {
		subBoard := p.subBoard(p.area, home, nil)
		subBoard.EnablePairs()
		guide := focus(subBoard, whole, whole.farthest(home.Minus(p.area.first)), distancePenalty{radius: 4, slope: 0.05})
		return p.run(subgoal{subBoard: subBoard, layersLeft: p.lastRunLayers, stallLimit: longStallLimit, doublings: doublings, guide: guide, swirl: swirl})
	}
	moves, distance := attempt(0)
	if distance > 0 && p.err == nil && p.area.shape().Cells() <= lastSide*lastSide {
		again, nearer := attempt(1)
		if nearer < distance {
			moves = again
		}
	}
	p.board.playAll(moves)
}

// shorter returns the known solution of another puzzle, or one that is no longer if one run can hold it.
func (p *pass) shorter(puzzle sliding.Puzzle, way direction, known []sliding.Move) []sliding.Move {
	if !learned.Fits(puzzle.Start.Shape) {
		return known
	}
	run := *p
	run.board, run.toBeat, run.area = newBoard(way.orient(puzzle), nil), len(known)+1, boxOf(puzzle.Start.Shape)
	if run.finish(0); !errors.Is(run.err, limit.MaxMoves) {
		p.err = run.err
	}
	if run.board.distance > 0 || len(run.board.moves) > len(known) {
		return known
	}
	return way.forward(run.board.moves)
}

// subBoard prepares a part of the board. Unless it is nil, adjust may change each piece first.
func (p *pass) subBoard(view box, blankHome offset, adjust func(place offset, piece *learned.Piece)) *learned.SubBoard {
	pieces, blank := make([]learned.Piece, view.shape().Cells()), view.number(p.board.blankPlace())
	for place := range view.places {
		piece := &pieces[view.number(place)]
		piece.Home = p.board.home(place)
		piece.Free = p.board.isFree != nil && p.board.isFree[p.board.cell(piece.Home)]
		if adjust != nil {
			adjust(place, piece)
		}
		piece.Home = piece.Home.Minus(view.first)
	}
	pieces[blank].Home = blankHome.Minus(view.first)
	return learned.NewSubBoard(p.weights, view.shape(), pieces, blank)
}

// wholeLayers is about the number of moves that one run needs for a distance.
func wholeLayers(distance int) int { return distance*5/4 + int(math.Sqrt(float64(distance))) + 6 }

// lastRunLayers is wholeLayers for the planning of widths. A wide beam has width to spare
// near the goal, so it counts the last layers for less, and spends more on those before them.
// A first pass keeps some layers in hand, as what it cannot search has to be constructed.
func (p *pass) lastRunLayers(distance int) int {
	const wide, easyLayers = 4096, 40
	layers := wholeLayers(distance)
	if p.isFirst {
		return layers + stallLayers
	}
	if p.widths.widest < wide {
		return layers
	}
	return max(layers-easyLayers, min(layers, layers/3+6))
}

// bandLayers is wholeLayers for the outer bands, which waste some on each cell that they touch.
// They begin once the coarse phase has brought the tiles near their homes.
func bandLayers(area sliding.Shape, distance int) int {
	distance, cells := min(distance, coarseDistance*area.Cells()), float64(area.Cells())
	return wholeLayers(distance) + int(2*cells*(1-math.Exp(-3*float64(distance)/cells)))
}

// coarseLayers is the same for the coarse phase.
func coarseLayers(shape sliding.Shape, distance int) int {
	return max(0, distance-coarseDistance*shape.Cells()) * 4 / 3
}

const (
	// A run can begin narrower than minWidth, as it widens where it stalls.
	minRunWidth = 5
	// A run that comes no nearer doubles its width every widenAfter layers, at
	// most mostDoublings times and up to stalledWidth.
	widenAfter    = 16
	mostDoublings = 4
	stalledWidth  = 2048
	// A stall near the goal lasts about this many layers, so a run widens no more than it can afford for them.
	stallLayers = 100
	// longStallLimit is the stall limit of a run that has no second try.
	longStallLimit = 128
	// guideEvery is the number of layers after which a run asks its guide again.
	guideEvery = 6
	// A swirl has faded when this part of the distance is left.
	swirlEnds = 0.3
)

// subgoal is the aim of one run of the beam: to bring a sub-board's distance to zero.
type subgoal struct {
	subBoard *learned.SubBoard
	// layersLeft estimates what the whole pass still needs, given the sub-board's distance.
	layersLeft func(distance int) int
	// stallLimit is the number of layers without progress after which the run gives up.
	stallLimit int
	// doublings widens the beam from its first layer.
	doublings int
	guide     guide
	// swirl is the Search.Swirl for the whole distance, in units of score. It fades as the distance falls.
	swirl float64
}

// guide gives a potential: a cost of the blank's cell, which is added to the score. It
// is asked again every few layers, with the best board and the layers since the last progress.
type guide func(best learned.Grid, stalled int) (potential func(place offset) int32)

// run searches until some board reaches the subgoal, or the search stalls or is
// stopped. It returns the moves to the nearest board that it saw, and its distance.
func (p *pass) run(g subgoal) (moves []sliding.Move, distance int) {
	s := p.search
	if !p.start(g.subBoard) {
		return nil, g.subBoard.Distance
	}
	record, recordNode, recordLayer := math.MaxInt, 0, 0
	for layer := 0; ; layer++ {
		nearest, distance := s.Nearest()
		if distance < record {
			record, recordNode, recordLayer = distance, nearest, layer
		}
		stalled := layer - recordLayer
		if distance == 0 || stalled > g.stallLimit {
			break
		}
		if layer%guideEvery == 0 {
			s.SetPotential(g.guide(s.Grid(s.Best()), stalled))
		}
		s.Swirl = int32(g.swirl * learned.ScoreUnit * max(0, float64(distance)/float64(g.subBoard.Distance)-swirlEnds))
		// No node that is farther from the subgoal than this after the next move can beat the incumbent.
		s.MaxDistance = p.toBeat - len(p.board.moves) - layer - 2
		if distance-1 > s.MaxDistance {
			p.err = limit.MaxMoves
		}
		width := max(minRunWidth, min(p.widths.affordable(g.layersLeft(distance)), p.widths.widest))
		if !p.step(min(widened(width, g.doublings+stalled/widenAfter), max(width, p.widths.affordable(stallLayers)))) {
			break
		}
	}
	return s.Path(recordLayer, recordNode), record
}

// start begins a run, and step makes its next layer. Both report whether it can go on.
func (p *pass) start(subBoard *learned.SubBoard) bool {
	if p.err == nil {
		p.err = p.search.Start(subBoard)
		p.widths.record(1)
	}
	return p.err == nil
}

func (p *pass) step(width int) bool {
	if p.err == nil && p.isRecalled != nil && p.isRecalled() {
		p.err = limit.Abandoned
	}
	if p.err == nil {
		p.err = p.search.Step(width)
		p.widths.record(p.search.Len())
	}
	return p.err == nil && p.search.Len() > 0
}

func widened(width, doublings int) int {
	return max(width, min(width<<min(doublings, mostDoublings), stalledWidth))
}

// distancePenalty keeps the blank near a cell: each step beyond a radius adds some score.
type distancePenalty struct {
	radius int
	slope  float64
}

// For each layer without progress, a distance penalty's slope grows by this much of itself.
const urgency = 0.1

// round is the penalty's potential round a cell, after some layers without progress.
func (d distancePenalty) round(centre offset, stalled int) func(offset) int32 {
	slope := d.slope * learned.ScoreUnit * (1 + urgency*float64(stalled))
	return func(place offset) int32 { return int32(slope * float64(max(0, place.Minus(centre).Steps()-d.radius))) }
}

// focus is a guide that keeps the blank near the first wrong cell of a target,
// counted from one of its corners. Left to itself, a beam moves on to easier work
// and walls that cell in with solved tiles, and a narrow one never finds the way back.
func focus(subBoard *learned.SubBoard, target box, corner offset, penalty distancePenalty) guide {
	order := slices.SortedStableFunc(target.places, func(a, b offset) int {
		return a.Minus(corner).Steps() - b.Minus(corner).Steps()
	})
	return func(best learned.Grid, stalled int) func(offset) int32 {
		isWrong := func(place offset) bool { return subBoard.ToHome(best, place) != offset{} }
		return penalty.round(order[max(0, slices.IndexFunc(order, isWrong))], stalled)
	}
}
