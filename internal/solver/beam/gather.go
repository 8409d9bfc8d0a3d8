package beam

import (
	"math"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

// gatherLayers is wholeLayers for gathering, those that are searched twice included.
func gatherLayers(distance int) int { return 6*distance + 8 }

// leaveFree lets the tiles end anywhere whose homes do not count.
func (b *board) leaveFree(goal sliding.Goal) {
	b.isFree, b.distance = make([]bool, len(b.homes)), 0
	for i := range goal.Tiles {
		b.isFree[b.nth(i)] = !goal.Counts(i)
	}
	for i := range goal.Tiles {
		if cell := b.nth(i); cell != b.blank {
			b.distance += b.toHome(cell).Steps()
		}
	}
}

// gather brings home the tiles that count, where most are free. A tile that is carried
// alone takes 3 to 5 moves a step, and each of a train little more than 2. Trains form
// if far tiles go first, until they meet nearer ones. So a step costs more the farther
// it is from home, and the blank is drawn to a tile that is far from home and near to it.
func (p *pass) gather() {
	b := p.board
	p.roam(course{
		prepare:    p.gatheringView,
		viewLayers: 36,
		stallLimit: 2*(b.Width+b.Height) + longStallLimit,
		layersLeft: gatherLayers,
	})
}

func (p *pass) gatheringView(view, open box) (*learned.SubBoard, guide) {
	const (
		// The blank would go this many steps for a tile that is one step farther from home.
		detourPerStep = 3
		// A step costs 1, and this much more for each typical way to go, up to so many.
		steepness, farthest = 1.3, 8
	)
	b := p.board
	var target offset
	most, wrong := math.MinInt, 0
	for place := range p.area.places {
		if steps := b.toHome(b.cell(place)).Steps(); steps > 0 && place != b.blankPlace() {
			wrong++
			if worth := detourPerStep*steps - place.Minus(b.blankPlace()).Steps(); worth > most {
				most, target = worth, place
			}
		}
	}
	subBoard := p.subBoard(view, b.blankHome(), func(place offset, piece *learned.Piece) { piece.Fixed = open.distance(place) > 0 })
	typical := max(float64(b.distance)/float64(2*wrong), 2)
	subBoard.SetStepCosts(max(b.Width, b.Height), func(n int) int32 {
		return int32(learned.ScoreUnit * (1 + steepness*min(float64(n)/typical, farthest)))
	})
	inView, tile := view.distance(target) == 0, view.number(target)
	target = view.nearest(target).Minus(view.first)
	return subBoard, func(best learned.Grid, stalled int) func(offset) int32 {
		if inView {
			target = subBoard.PlaceOf(best, tile)
		}
		return distancePenalty{slope: 0.45}.round(target, stalled)
	}
}
