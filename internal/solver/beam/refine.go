package beam

import (
	"math/rand/v2"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

const (
	// A segment, the part of a solution that is searched again at once, has about this many moves
	// at first. A wider beam can mend a longer detour, so it gets more with each doubling of the width.
	refinedLength, lengthPerDoubling = 120, 110
	// The width doubles after a sweep that gains no more than one move in refinedGain.
	narrowestRefinement, widestRefinement = 24, 4096
	refinedGain                           = 150
	// A segment is left alone unless more than one move in this many is above its Manhattan distance.
	refinedWaste = 12
)

// refine searches again between boards that lie on the incumbent, a segment
// apart, and puts in what costs no more. A pass wastes moves where its phases
// and runs meet and where it stalls, and a search that is given both ends does not.
// Every segment is a gain of its own, so this can stop at any moment.
func (s *shortening) refine(widest int) {
	if !s.isOpen() || s.best == nil {
		return
	}
	account := s.account.Open()
	defer account.Close()
	r := refinement{shortening: s, length: refinedLength, random: rand.New(rand.NewPCG(1, 1))}
	closeSearch, err := r.newSearch(account, widest)
	defer closeSearch()
	s.widths.plan(1, 0, 0)
	for width := min(narrowestRefinement, widest); err == nil && width <= widest && s.isOpen(); {
		s.widths.widest = width
		before := s.cost
		err = r.sweep(account)
		if before-s.cost <= before/refinedGain {
			width, r.length = 2*width, r.length+lengthPerDoubling
		}
	}
	s.noteStop(err)
}

// refinement is the state of refine.
type refinement struct {
	*shortening
	// shorter returns the known solution of a segment's puzzle, or one that costs no more.
	// One of the same cost gives the next sweep other boards to search between.
	shorter func(p sliding.Puzzle, way direction, known []sliding.Move) ([]sliding.Move, error)
	length  int // of an average segment
	random  *rand.Rand
}

// newSearch sets shorter up for the metric.
func (r *refinement) newSearch(account *memory.Account, widest int) (closeSearch func(), err error) {
	// The incumbent may go where the puzzle was cut off.
	shape := r.problem.Start.Shape
	gridSize := learned.PairedGridSize(learned.GridSize(shape))
	capacity := Capacity{widened(widest, mostDoublings), gridSize, widened(widest, mostDoublings) * r.longestRun()}
	if r.isBySlides() {
		search, err := NewSlideSearch(r.widths.limiter, account, capacity, min(max(shape.Width, shape.Height), learned.MaxSide))
		r.shorter = func(p sliding.Puzzle, way direction, known []sliding.Move) ([]sliding.Move, error) {
			if !learned.Fits(p.Start.Shape) {
				return known, nil
			}
			slides := sliding.MultiTile.Cost(known)
			moves, _, err := runSlides(search, r.widths, way.orient(p), slides+1, nil)
			if moves = way.forward(moves); sliding.MultiTile.Cost(moves) > slides || !p.SolvedBy(moves) {
				return known, err
			}
			return moves, err
		}
		return search.Close, err
	}
	search, err := NewSearch(r.widths.limiter, account, capacity)
	search.Discount = discount
	r.shorter = func(p sliding.Puzzle, way direction, known []sliding.Move) ([]sliding.Move, error) {
		if len(known)-p.Manhattan() <= len(known)/refinedWaste {
			return known, nil
		}
		run := pass{weights: learned.Trained(), search: search, widths: r.widths}
		moves := run.shorter(p, way, known)
		return moves, run.err
	}
	return search.Close, err
}

// sweep cuts the incumbent into segments at random, and shortens each. It goes
// backward, as the end of a solution is its most wasteful part.
func (r *refinement) sweep(account *memory.Account) (err error) {
	metric, shape, rest := r.problem.Metric, r.problem.Start.Shape, r.best
	room := len(rest)
	if r.isBySlides() { // fewer slides may take more steps
		room = max(room, min(2*room, r.MaxMoves))
	}
	if err := account.Reserve(int64(room)); err != nil {
		return err
	}
	defer account.Release(int64(room))
	blank := boxOf(shape).nth(r.problem.After(rest).Start.BlankCell())
	undone := make([]sliding.Move, 0, room)
	for cost := r.cost; len(rest) > 0 && err == nil && cost > r.Enough; {
		cut := max(0, len(rest)-r.length/2-r.random.IntN(r.length))
		segment := sliding.Undo(slices.Clone(rest[cut:]))
		puzzle, end := puzzleOf(shape, blank, segment)
		moves := segment
		if err = r.widths.limiter.Yield(); err == nil {
			moves, err = r.shorter(puzzle, direction(r.random.IntN(2) == 0), segment)
		}
		if len(undone)+len(moves)+cut > room {
			moves = segment
		}
		cost += metric.Cost(moves) - metric.Cost(segment)
		undone, rest, blank = sliding.Append(undone, moves), rest[:cut], end
	}
	// What is left goes in front, in the same memory.
	undone = sliding.Undo(undone)
	for len(rest) > 0 && len(undone) > 0 && rest[len(rest)-1] == undone[0].Reverse() {
		rest, undone = rest[:len(rest)-1], undone[1:]
	}
	r.accept(slices.Insert(undone, 0, rest...))
	return err
}

// puzzleOf is the puzzle that some moves solve, on the cells that they touch and a
// margin. It also returns where they leave the blank.
func puzzleOf(shape sliding.Shape, blank offset, moves []sliding.Move) (_ sliding.Puzzle, end offset) {
	touched, end := boxAt(blank), blank
	for _, move := range moves {
		end = end.Plus(learned.StepOf(move))
		touched = touched.with(end)
	}
	part := touched.grown(1, boxOf(shape))
	start := boardWithBlankAt(part, blank)
	goal := start.Clone()
	goal.Play(moves)
	return sliding.Puzzle{Start: start, Goal: goal}, end
}
