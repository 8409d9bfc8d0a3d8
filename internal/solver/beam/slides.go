package beam

import (
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

// searchBySlides is searchBySteps under the multi-tile metric. It makes passes
// of growing width, of which the last is as wide as the limits allow.
func (s *shortening) searchBySlides() limit.Reason {
	shape := s.puzzle.Start.Shape
	if !learned.Fits(shape) {
		return s.sweepAndFinish()
	}
	// The first pass is always narrow, as it is what measures the speed and the length of the next.
	last := s.slidePass(firstWidth, nil)
	if last.distanceLeft() > max(s.distance/20, shape.Cells()/2) {
		return s.sweepAndFinish() // the score has not learned boards like this one, such as some long ones
	}
	useful := usefulWidth(shape)
	for width := firstWidth * growth; s.isOpen(); width *= growth {
		planned := s.widths.affordableInAll(last.layersLeft(s.distance))
		if width*growth <= min(planned, useful) {
			last = s.slidePass(width, last)
			continue
		}
		width = s.fittingBy(min(max(headroom*planned, minWidth), useful), func(width int) int64 {
			return s.slideCapacity(width, last).slideBytes(max(shape.Width, shape.Height))
		})
		s.slidePass(width, last)
		if planned < useful {
			s.refine(min(width, widestRefinement))
		}
		return s.widths.sizedBy(width, planned, useful)
	}
	return ""
}

// progress has the least distance that a run had reached at each of its layers. It is nil before the first run.
type progress []int

// layersLeft estimates the slides that a distance takes: as many as in that run, or else more than any is likely to.
func (p progress) layersLeft(distance int) int {
	const margin = 4
	if p == nil {
		return distance + margin
	}
	reached, _ := slices.BinarySearchFunc(p, distance, func(reached, wanted int) int { return wanted - reached })
	return len(p) - reached + margin
}

func (p progress) distanceLeft() int {
	if p == nil {
		return 0
	}
	return p[len(p)-1]
}

func (s *shortening) slideCapacity(width int, last progress) Capacity {
	// A stalled run may double its width, and that may go on for a while.
	stalled := widened(width, mostDoublings)
	return Capacity{stalled, learned.GridSize(s.puzzle.Start.Shape), width*last.layersLeft(s.distance)*5/4 + stalled*longStallLimit}
}

// slidePass runs the beam from the start until it reaches the goal, stalls or is stopped, and completes what it got.
func (s *shortening) slidePass(widest int, last progress) progress {
	account, shape := s.account.Open(), s.puzzle.Start.Shape
	defer account.Close()
	search, err := NewSlideSearch(s.widths.limiter, account, s.slideCapacity(widest, last), max(shape.Width, shape.Height))
	if err != nil {
		s.noteStop(err)
		return last
	}
	slack, toBeat := laterSlack, s.cost
	if last == nil {
		slack, toBeat = firstSlack, s.MaxMoves
	}
	s.widths.plan(1, slack, widest)
	moves, made, err := runSlides(search, s.widths, s.puzzle, toBeat, last)
	search.Close()
	if !limit.IsFailure(err) {
		err = s.finishBySteps(s.widths.limiter.Portion(1.0/16), moves, sliding.Puzzle{Start: s.puzzle.Problem().After(moves).Start, Goal: s.puzzle.Goal})
	}
	s.noteStop(err)
	return made
}

// runSlides searches fewer than toBeat layers, and returns the moves to the nearest board that it has seen.
func runSlides(search *SlideSearch, widths *widthControl, p sliding.Puzzle, toBeat int, last progress) ([]sliding.Move, progress, error) {
	record, recordNode, recordLayer := p.Manhattan(), 0, 0
	made := progress{record}
	err := search.Start(learned.WholeBoard(learned.TrainedBySlides(), p))
	for layer := 0; err == nil && search.Len() > 0 && layer < toBeat; layer++ {
		if nearest, distance := search.Nearest(); distance < record {
			record, recordNode, recordLayer = distance, nearest, layer
		}
		made = append(made, record)
		stalled := layer - recordLayer
		if record == 0 || stalled > longStallLimit {
			break
		}
		widths.record(search.Len())
		err = search.Step(widened(widths.width(last.layersLeft(record)), stalled/widenAfter))
	}
	return search.Path(recordLayer, recordNode), made, err
}

// sweepAndFinish is for a board that is too large for the learned beam to hold. Long slides bring the tiles near
// their homes, and single steps do the rest. Where few tiles have to move, the slides that moved them may be traced back.
func (s *shortening) sweepAndFinish() limit.Reason {
	if !s.isOpen() {
		return ""
	}
	// Half of the steps that an answer may have are kept for finishing.
	account, room := s.account.Open(), min(s.MaxMoves/2, 6*s.distance+s.puzzle.Start.Cells())
	defer account.Close()
	isSparse := !learned.Fits(s.puzzle.Start.Shape) && slices.ContainsFunc(s.approaches(), func(a *approach) bool { return a.isSparse })
	if isSparse && !s.isExact { // single steps can gain from all that the goal leaves free
		s.noteStop(s.solveBySteps(s.widths.limiter.Portion(1.0/2), nil, s.problem, s.best))
	}
	best, err := s.sweepAfter(account, nil, room)
	if err == nil && isSparse && s.isExact {
		if best.distance > s.distance/2 { // it has only stirred up the rest, and few steps are also few slides
			best.rewind(0)
		}
		if traced := s.retrace(account, best.distance); traced.moves != nil {
			var swept *board
			if swept, err = s.sweepAfter(account, traced.moves, room); err == nil && swept.estimatedSlides() < best.estimatedSlides() {
				best = swept
			}
		}
	}
	if err == nil {
		err = s.finishBySteps(s.widths.limiter, best.moves, best.rest(s.puzzle.Goal))
	}
	s.noteStop(err)
	s.refine(widestRefinement / growth)
	return s.widths.tighterLimit()
}

// sweepAfter makes some moves, and then a sweep of up to so many steps. One that a limit cuts short is no error.
func (s *shortening) sweepAfter(account *memory.Account, moves []sliding.Move, steps int) (*board, error) {
	if err := account.Reserve(int64(len(moves) + steps)); err != nil {
		return nil, err
	}
	s.widths.affordable(1) // which notes whether the clock is the tighter limit
	b, phase := newBoard(s.puzzle, make([]sliding.Move, 0, len(moves)+steps)), s.widths.limiter.Portion(3.0/4)
	b.playAll(moves)
	err := sweep(phase, b)
	s.widths.isTimed = s.widths.isTimed || phase.Err() != nil
	return b, limit.Failure(err)
}

// estimatedSlides is those of the board's moves, and of finishing it by single steps.
func (b *board) estimatedSlides() float64 {
	return float64(sliding.MultiTile.Cost(b.moves)) + slidesToFinish*float64(b.distance)
}
