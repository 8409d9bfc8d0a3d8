package beam

import (
	"math"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

const (
	// A tile's step costs linearCost, plus its way to go measured in typical ways, in sweepUnits.
	sweepUnit  = 256
	linearCost = 0.3
	// Any step adds this much. It costs no slide, but lengthens the answer.
	stepPenalty = 0.27
	// The potential goes stale between stages. This much on each cell where a slide has ended keeps it from trapping the blank.
	endPenalty = 4
	// So many ends of a slide are judged with the best slide after them.
	lookAheads = 4
	// The beam for single steps takes about this many slides for each step of distance that is left.
	slidesToFinish = 1.2
	// The sweep gives up after this many slides without progress, for each cell of a line.
	sweepStallLimit = 8
)

// sweeper is the coarse phase by slides. Like that by single steps, it lowers a cost that is
// quadratic in each tile's distance from home, under a potential that keeps the blank free.
//
// A line of a large board offers so many slides that no beam is needed. A slide changes
// nothing in the line that crosses its end, so the next one can be judged without making it.
type sweeper struct {
	*board
	// costs is that of a tile's step, and field the potential in each of the board's cells.
	costs     slideCosts
	potential *potential
	field     []int32
	// ends is the best few places to end the next slide, the best first.
	ends []slideEnd
}

// slideEnd is a slide of so many steps, below 0 if they go up or left, and what it does to the cost.
type slideEnd struct {
	steps int
	cost  int32
}

// sweep makes slides for as long as they bring tiles home faster than single steps would, and
// the board's moves have room. It leaves the board where the estimate of the whole solution was least.
func sweep(l *limit.Limiter, b *board) error {
	s := &sweeper{board: b, potential: newPotential(b.Shape), field: make([]int32, len(b.homes))}
	meter := l.Meter()
	defer meter.Close()
	record, recordMoves, recordDistance := math.MaxFloat64, len(b.moves), b.distance
	defer func() { b.rewind(recordMoves) }()
	forward, longest := sliding.Right, max(b.Width, b.Height)
	for slides, stalled, nextStage := 0, 0, 0; recordDistance > 0 && stalled < sweepStallLimit*longest && len(b.moves)+longest <= cap(b.moves); slides++ {
		if estimate := float64(slides) + slidesToFinish*float64(b.distance); estimate < record {
			record, recordMoves, recordDistance, stalled = estimate, len(b.moves), b.distance, 0
		}
		if len(b.moves) >= nextStage || stalled%longest == longest-1 {
			s.beginStage()
			nextStage = len(b.moves) + b.Cells()/2
		}
		if _, err := meter.Yield(1); err != nil {
			return err
		}
		meter.Count(1, longest-1)
		b.slide(slideTo(offset{}, forward, s.choose(forward)))
		s.field[b.blank] += endPenalty * sweepUnit
		forward, stalled = across(forward), stalled+1
	}
	return nil
}

// beginStage fits the costs to the distance that is left, and the potential to the tiles.
func (s *sweeper) beginStage() {
	const sweeps = 4
	typical := max(float64(s.distance)/float64(2*s.Cells()), 1)
	isFirst := s.costs == nil
	s.costs = newSlideCosts(max(s.Width, s.Height), func(steps int) float64 {
		return sweepUnit * float64(steps) * (linearCost + float64(steps)/typical/2)
	})
	s.potential.clear()
	for place := range boxOf(s.Shape).places {
		if cell := s.cell(place); cell != s.blank {
			s.potential.addTile(place, s.toHome(cell), s.costs, 1)
		}
	}
	if isFirst {
		s.potential.settle()
	}
	s.potential.solveLineSums()
	s.potential.relax(boxOf(s.Shape), sweeps)
	for place := range boxOf(s.Shape).places {
		s.field[s.cell(place)] = int32(s.potential.values[s.potential.index(place)])
	}
	for i := range s.costs {
		s.costs[i] += int32(math.Round(stepPenalty * sweepUnit))
	}
}

// choose looks two slides ahead from the best few first ones, and returns the steps of the first.
func (s *sweeper) choose(forward sliding.Move) (steps int) {
	s.ends = s.bestEnds(s.ends[:0], lookAheads, s.blank, forward)
	least := int32(math.MaxInt32)
	var second [1]slideEnd
	for _, end := range s.ends {
		next := s.bestEnds(second[:0], 1, s.blank+end.steps*s.steps[forward], across(forward))
		if cost := end.cost + next[0].cost; cost < least {
			least, steps = cost, end.steps
		}
	}
	return steps
}

// bestEnds lists up to so many slides from a cell along an axis, the cheapest first.
func (s *sweeper) bestEnds(ends []slideEnd, most, blank int, forward sliding.Move) []slideEnd {
	axis := learned.StepOf(forward)
	first, length := s.place(blank).Dot(axis), offset{Rows: s.Height, Columns: s.Width}.Dot(axis)
	// These pick a cell's place in its line, counted from 1, out of its number.
	shift, mask := uint(axis.Rows)*s.shift&15, 1<<(s.shift+uint(axis.Rows)*16)-1
	worst := int32(math.MaxInt32)
	for way := -1; way <= 1; way += 2 {
		cell, stride, sum := blank, way*s.steps[forward], -s.field[blank]
		for at := first + way; uint(at) < uint(length); at += way {
			cell += stride
			// The tile goes the other way than the blank.
			sum += s.costs.of(way * (at + 1 - int(s.homes[cell])>>shift&mask))
			if cost := sum + s.field[cell]; cost < worst {
				ends = insertEnd(ends, most, slideEnd{at - first, cost})
				if len(ends) == most {
					worst = ends[most-1].cost
				}
			}
		}
	}
	return ends
}

// insertEnd keeps a list in order of cost, and drops its last if it is full.
func insertEnd(ends []slideEnd, most int, end slideEnd) []slideEnd {
	ends = append(ends[:min(len(ends), most-1)], end)
	for i := len(ends) - 1; i > 0 && ends[i-1].cost > end.cost; i-- {
		ends[i], ends[i-1] = ends[i-1], end
	}
	return ends
}
