package beam

import (
	"errors"
	"math/rand/v2"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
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
// apart, and puts in what is no longer. A pass wastes moves where its phases
// and runs meet and where it stalls, and a search that is given both ends does not.
// Every segment is a gain of its own, so this can stop at any moment.
func (s *shortening) refine(widest int) {
	account := s.account.Open()
	defer account.Close()
	search, err := s.newSearch(account, widest)
	if err != nil {
		return
	}
	defer search.Close()
	r := refinement{
		pass:   pass{weights: s.Weights, account: account, search: search, widths: s.widths},
		shape:  s.puzzle.Start.Shape,
		length: refinedLength,
		random: rand.New(rand.NewPCG(1, 1)),
	}
	s.widths.plan(1, 0, 0)
	goalBlank := boxOf(r.shape).nth(s.puzzle.Goal.BlankCell())
	for width := min(narrowestRefinement, widest); r.err == nil && width <= widest && s.isOpen(); {
		s.widths.widest = width
		before := len(s.best)
		// The end of a solution is its most wasteful part, so a sweep begins there.
		sliding.Undo(s.best)
		moves := r.sweep(goalBlank, s.best)
		sliding.Undo(moves)
		s.accept(moves)
		if before-len(moves) <= before/refinedGain {
			width, r.length = 2*width, r.length+lengthPerDoubling
		}
	}
	s.noteStop(r.err)
}

// refinement is the state of refine. Its pass gets a new board for each segment.
type refinement struct {
	pass
	shape  sliding.Shape
	length int // of an average segment
	random *rand.Rand
}

// sweep cuts moves into segments at random, and shortens each in place.
func (r *refinement) sweep(blank offset, moves []sliding.Move) []sliding.Move {
	done := moves[:0]
	for len(moves) > 0 && r.err == nil {
		length := r.length/2 + r.random.IntN(r.length)
		segment := moves[:min(length, len(moves))]
		moves = moves[len(segment):]
		puzzle, end := puzzleOf(r.shape, blank, segment)
		done, blank = sliding.Append(done, r.shortest(puzzle, segment)), end
	}
	return sliding.Append(done, moves)
}

// shortest returns the known solution of a puzzle, or one that is no longer.
// One of the same length gives the next sweep other boards to search between.
func (r *refinement) shortest(puzzle sliding.Puzzle, known []sliding.Move) []sliding.Move {
	r.err = r.widths.limiter.Yield()
	if r.err != nil || !learned.Fits(puzzle.Start.Shape) || len(known)-puzzle.Manhattan() <= len(known)/refinedWaste {
		return known
	}
	way := direction(r.random.IntN(2) == 0)
	r.board, r.toBeat, r.area = newBoard(way.orient(puzzle), nil), len(known)+1, boxOf(puzzle.Start.Shape)
	r.finish()
	if errors.Is(r.err, limit.MaxMoves) {
		r.err = nil
	}
	if r.board.distance > 0 || len(r.board.moves) > len(known) {
		return known
	}
	if way == backward {
		sliding.Undo(r.board.moves)
	}
	return r.board.moves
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
