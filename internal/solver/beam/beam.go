// Package beam finds short solutions for boards of any size, in the time that it
// is given. It proves nothing. docs/large-boards.md explains the method.
package beam

import (
	"errors"
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/limit"
)

// Settings bounds the solutions that Shorten looks for.
type Settings struct {
	Weights *learned.Weights
	// ToBeat is the length of the incumbent, and LowerBound a length that no solution is below.
	ToBeat, LowerBound int
	// OnSolution is told the length of each better solution. It may be nil.
	OnSolution func(cost int)
}

// Result is what Shorten found. It is valid even with an error.
type Result struct {
	// Moves is nil unless it is shorter than ToBeat.
	Moves []sliding.Move
	// SizedBy is the limit that kept the beam from being wider, though it ended a little short of it.
	SizedBy limit.Reason
}

const (
	// Quick passes come first, so that a good answer is in hand early. Each is
	// this many times as wide as the last, and the final one more than that.
	growth     = 24
	firstWidth = 24
	// The final pass has the memory to be this many times as wide as planned, for it may find idle workers.
	headroom = 4
	// A board gets two final passes if it is no farther from the goal than this, and can afford this width.
	twoWayDistance = 500
	twoWayWidth    = 400
	// Constructing and replaying a move takes about this long.
	perMove = 6 * time.Nanosecond
)

// Shorten spends the limiter's time and nodes on a solution of a solvable puzzle
// that is shorter than the incumbent. The moves stay reserved in the account.
func Shorten(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, settings Settings) (Result, error) {
	if p.Start.IsLine() || settings.ToBeat <= settings.LowerBound {
		return Result{}, nil
	}
	if err := l.Yield(); err != nil {
		return Result{}, err
	}
	if l.TimeLeft()/4 < time.Duration(settings.ToBeat)*perMove {
		return Result{SizedBy: limit.Timeout}, nil // any pass would make the answer late
	}
	s := &shortening{Settings: settings, limiter: l, account: account, puzzle: crop(p)}
	s.distance = s.puzzle.Manhattan()
	s.widths = newWidthControl(s.searchPhase())
	s.widths.plan(1, 0)

	useful := usefulWidth(s.puzzle.Start.Shape)
	for width := firstWidth; s.isOpen() && width*growth <= min(s.affordable(), useful); width *= growth {
		s.try(forward, 1, s.fitting(width))
	}
	planned, tighter := s.affordable(), s.widths.tighterLimit()
	ways := 1
	// Two beams that start from opposite ends are better than one of twice the width.
	if isWhole(s.puzzle.Start.Shape, s.distance) && s.distance <= twoWayDistance && planned >= twoWayWidth {
		ways, planned = 2, planned/2
	}
	width := s.fitting(min(max(headroom*planned, minWidth), useful))
	s.try(forward, 1/float64(ways), width)
	if ways == 2 {
		s.try(backward, 1, width)
	}
	result := Result{Moves: s.best}
	switch {
	case !s.isOpen():
	case width >= planned:
		result.SizedBy = tighter
	case width < useful:
		result.SizedBy = limit.Memory
	}
	return result, s.err
}

// shortening is the passes over one puzzle. Its ToBeat falls with each better solution.
type shortening struct {
	Settings
	limiter  *limit.Limiter
	account  *memory.Account
	puzzle   sliding.Puzzle
	distance int
	widths   *widthControl
	best     []sliding.Move
	// err is why no further pass may run.
	err error
}

func (s *shortening) isOpen() bool { return s.err == nil && s.ToBeat > s.LowerBound }

// affordable is the width of a pass that would use up the limits.
func (s *shortening) affordable() int {
	return s.widths.affordable(passLayers(s.puzzle.Start.Shape, s.distance))
}

// searchPhase limits the searches. It ends soon enough to construct the rest of
// a pass that is cut short, and to replay the answer.
func (s *shortening) searchPhase() *limit.Limiter {
	const perCell, fixed = time.Microsecond, time.Millisecond
	left := s.limiter.TimeLeft()
	ending := time.Duration(s.ToBeat)*perMove + time.Duration(s.puzzle.Start.Cells())*perCell + fixed
	return s.limiter.Phase(limit.Limits{Timeout: left - min(ending, left/4)})
}

// usefulWidth is the width past which a beam finds nothing shorter.
func usefulWidth(shape sliding.Shape) int { return 1 << min(shape.Cells()/2+6, 20) }

// capacity is what the runs of a pass need at a width.
func (s *shortening) capacity(width int) Capacity {
	const longestStretch = 1024 // layers
	width = widened(width, mostDoublings)
	if shape := s.puzzle.Start.Shape; learned.Fits(shape) {
		return Capacity{width, learned.GridSize(shape), width * (bandLayers(shape, s.distance) + 2*longStallLimit)}
	}
	return Capacity{width, learned.MaxGridSize, width * longestStretch}
}

// fitting narrows a width to the memory that is free.
func (s *shortening) fitting(width int) int {
	for width > minWidth && s.capacity(width).bytes() > s.account.BeamShare() {
		width = max(width*3/4, minWidth)
	}
	return width
}

// direction says whether a pass goes from the start to the goal, or from the goal to the start.
type direction bool

const (
	forward  direction = false
	backward direction = true
)

const (
	// Besides its search and its moves, a pass holds a board, a potential and sub-boards.
	passBytes        = 64 << 10
	passBytesPerCell = 80
	// A pass notices that it has lost within this many moves.
	spareMoves = 2048
)

// try makes one pass in a share of what is left, and keeps its solution if that is the shortest yet.
func (s *shortening) try(way direction, share float64, width int) {
	if !s.isOpen() {
		return
	}
	s.widths.plan(share, width)
	puzzle := s.puzzle
	if way == backward {
		puzzle.Start, puzzle.Goal = puzzle.Goal, puzzle.Start
	}
	moves, err := s.runPass(puzzle)
	// A refusal of memory costs only this pass.
	if !errors.Is(err, memory.ErrExhausted) {
		s.err = err
	}
	if moves == nil {
		return
	}
	if way == backward {
		reverse(moves)
	}
	s.account.Adopt(int64(cap(moves) - cap(s.best)))
	s.best, s.ToBeat = moves, len(moves)
	if s.OnSolution != nil {
		s.OnSolution(len(moves))
	}
}

// runPass returns a solution that beats the incumbent, or nil. Where the search
// stalls or reaches the end of its phase, construction does the rest.
func (s *shortening) runPass(puzzle sliding.Puzzle) ([]sliding.Move, error) {
	account := s.account.Open()
	defer account.Close()
	capacity := s.ToBeat + spareMoves
	if err := account.Reserve(int64(capacity + passBytes + passBytesPerCell*puzzle.Start.Cells())); err != nil {
		return nil, err
	}
	search, err := NewSearch(s.widths.limiter, account, s.capacity(s.widths.widest))
	if err != nil {
		return nil, err
	}
	defer search.Close()
	b := newBoard(puzzle, make([]sliding.Move, 0, capacity))
	p := pass{weights: s.Weights, account: account, board: b, toBeat: s.ToBeat, area: boxOf(b.Shape), search: search, widths: s.widths}
	p.solve()
	if p.err != nil && limit.ReasonOf(p.err) == "" {
		return nil, p.err
	}
	if b.distance > 0 && len(b.moves) > 0 {
		rest, err := construct.Solve(s.limiter, account, crop(b.rest(puzzle.Goal)), s.ToBeat-len(b.moves)-1)
		if err == nil {
			return join(b.moves, rest), nil
		}
		if !errors.Is(err, limit.MaxMoves) {
			return nil, err
		}
	}
	if b.distance > 0 || len(b.moves) >= s.ToBeat {
		return nil, s.limiter.Err()
	}
	return b.moves, nil
}

// join appends moves to others, without those that cancel where they meet.
func join(first, second []sliding.Move) []sliding.Move {
	for len(first) > 0 && len(second) > 0 && first[len(first)-1] == second[0].Reverse() {
		first, second = first[:len(first)-1], second[1:]
	}
	return append(first, second...)
}

// reverse turns moves into those that undo them.
func reverse(moves []sliding.Move) {
	slices.Reverse(moves)
	for i, move := range moves {
		moves[i] = move.Reverse()
	}
}
