// Package beam finds short solutions for boards of any size, in the time that it
// is given. It proves nothing. docs/large-boards.md says more of the method.
//
// A run is one beam search: layer by layer, it keeps the boards that package learned
// scores best, and their number is its width. A pass goes from the start to the goal.
// On a small board it is one run. On a larger one, a coarse phase brings all tiles near
// their homes, short runs solve the outer bands, and one more solves the last square.
// From the top down:
//
//	beam.go       passes of growing width, and then refinement
//	width.go      the width that uses up the time or the nodes
//	pass.go       one pass, and one run
//	search.go     one layer, with the parts in layer.go and threads.go
//	coarse.go     the coarse phase, by the cost in convex.go and potential.go
//	pathbeam.go   a cheaper beam for that phase, with no network
//	bands.go      the outer bands
//	refine.go     searches again between boards on the best solution
//	slides.go     the multi-tile metric, with slidesearch.go and slidesweep.go
package beam

import (
	"cmp"
	"errors"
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
	// MaxMoves bounds the single steps of a solution by slides.
	MaxMoves int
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
	// Narrow passes come first, so that a good answer is in hand early. Each is this
	// many times as wide as the last, and the final one more than that.
	growth     = 8
	firstWidth = 12
	// The final pass has the memory to be this many times as wide as planned, for it may find idle workers.
	headroom = 4
	// A board gets two final passes if it is no farther from the goal than this, and can afford this width.
	twoWayDistance = 500
	twoWayWidth    = 400
	// The share of its limits that a pass keeps in reserve: much if its failure would leave only a
	// constructed solution, and little if an earlier pass has found one.
	firstSlack, laterSlack = 0.2, 0.03
	// Refinement gains most on what the outer bands make, so it gets this much of their share.
	refinedShare = 0.75
	// discount is the Search.Discount that gave the shortest solutions.
	discount = 6
	// Constructing and replaying a move takes about this long.
	perMove = 6 * time.Nanosecond
)

// Shorten spends the limiter's time and nodes on a solution of a solvable puzzle
// that is shorter than the incumbent. The moves stay reserved in the account.
func Shorten(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, settings Settings) (Result, error) {
	if p.Start.IsLine() || settings.ToBeat <= max(settings.LowerBound, p.Manhattan()) {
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
	result := Result{SizedBy: s.search()}
	if len(s.best) < s.ToBeat {
		result.Moves = s.best
	} else {
		account.Release(int64(cap(s.best)))
	}
	if !s.isOpen() {
		result.SizedBy = ""
	}
	return result, s.err
}

// shortening is the work on one puzzle.
type shortening struct {
	Settings
	limiter  *limit.Limiter
	account  *memory.Account
	puzzle   sliding.Puzzle
	distance int
	widths   *widthControl
	// best is the beam's own incumbent. It may be longer than ToBeat, until it is refined.
	best []sliding.Move
	// err is why no further pass may run.
	err error
}

// search shares the limits between passes and refinement, and names the one that sized them.
func (s *shortening) search() limit.Reason {
	shape := s.puzzle.Start.Shape
	useful := usefulWidth(shape)
	for width := firstWidth; s.isOpen() && width*growth <= min(s.affordable(), useful); width *= growth {
		s.try(forward, 1, s.fitting(width))
	}
	share, ways := 1.0, 1
	if !isWhole(shape, s.distance) {
		share = 1 - refinedShare*float64(bandLayers(shape, s.distance))/float64(coarseLayers(shape, s.distance)+bandLayers(shape, s.distance))
	}
	planned, tighter := int(share*float64(s.affordable())), s.widths.tighterLimit()
	// Two beams that start from opposite ends are better than one of twice the width.
	if isWhole(shape, s.distance) && s.distance <= twoWayDistance && planned >= twoWayWidth {
		ways, planned = 2, planned/2
	}
	width := s.fitting(min(max(headroom*planned, 2*maxPathWidth), useful))
	s.try(forward, share/float64(ways), width)
	if ways == 2 {
		s.try(backward, share, width)
	}
	if s.isOpen() && s.best != nil && planned < useful {
		s.refine(s.fitting(min(width, widestRefinement)))
	}
	switch {
	case width >= planned:
		return tighter
	case width < useful:
		return limit.Memory
	}
	return ""
}

// isOpen reports that nothing has stopped the search, and that a shorter solution may exist.
func (s *shortening) isOpen() bool {
	return s.err == nil && (s.best == nil || len(s.best) > s.LowerBound)
}

// affordable is the width of a pass that would use up the limits.
func (s *shortening) affordable() int {
	s.widths.plan(1, 0, 0)
	shape := s.puzzle.Start.Shape
	if isWhole(shape, s.distance) {
		return s.widths.affordable(wholeLayers(s.distance))
	}
	return s.widths.affordable(coarseLayers(shape, s.distance) + bandLayers(shape, s.distance))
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
	longestRun := min(2*wholeLayers(s.distance), 4096) + 2*longStallLimit
	width = widened(width, mostDoublings)
	shape := s.puzzle.Start.Shape
	return Capacity{width, learned.PairedGridSize(learned.GridSize(shape)), width * longestRun}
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

func (d direction) orient(p sliding.Puzzle) sliding.Puzzle {
	if d == backward {
		return sliding.Puzzle{Start: p.Goal, Goal: p.Start}
	}
	return p
}

const (
	// Besides its search and its moves, a pass holds a board, a potential and sub-boards.
	passBytes        = 64 << 10
	passBytesPerCell = 80
	// A pass notices that it has lost within this many moves.
	spareMoves = 2048
	// Constructing the rest of a board this small is too quick to count. A pass that
	// was paused until after the deadline still gets that, and so is not lost.
	instantCells = 1024
)

// try makes one pass in a share of what is left, and keeps its solution if that is the shortest yet.
func (s *shortening) try(way direction, share float64, width int) {
	if !s.isOpen() {
		return
	}
	slack := firstSlack
	if s.best != nil {
		slack = laterSlack
	}
	s.widths.plan(share, slack, width)
	s.noteStop(s.runPass(way))
}

// noteStop ends the search for an error, unless that cost only one pass or was the end of the search phase.
func (s *shortening) noteStop(err error) {
	s.err = s.limiter.Err()
	if err != nil && limit.ReasonOf(err) == "" {
		s.err = err
	}
}

// accept makes moves the incumbent.
func (s *shortening) accept(moves []sliding.Move) {
	if s.OnSolution != nil && len(moves) < s.ToBeat && len(moves) != len(s.best) {
		s.OnSolution(len(moves))
	}
	s.account.Adopt(int64(cap(moves) - cap(s.best)))
	s.best = moves
}

// newSearch reserves all that a pass needs but its moves.
func (s *shortening) newSearch(account *memory.Account, widest int) (*Search, error) {
	if err := account.Reserve(int64(passBytes + passBytesPerCell*s.puzzle.Start.Cells())); err != nil {
		return nil, err
	}
	search, err := NewSearch(s.widths.limiter, account, s.capacity(widest))
	search.Discount = discount
	return search, err
}

// runPass offers a solution after each of the two halves of a pass. The first is quick to
// complete, and so a pass that is stopped or stalls in the second still leaves a fair one.
func (s *shortening) runPass(way direction) error {
	toBeat := cmp.Or(len(s.best), s.ToBeat+s.ToBeat/4) // refinement can take off a fifth
	account := s.account.Open()
	defer account.Close()
	if err := account.Reserve(int64(toBeat + spareMoves)); err != nil {
		return err
	}
	search, err := s.newSearch(account, s.widths.widest)
	if err != nil {
		return err
	}
	defer search.Close()
	b := newBoard(way.orient(s.puzzle), make([]sliding.Move, 0, toBeat+spareMoves))
	p := &pass{weights: s.Weights, account: account, board: b, toBeat: toBeat, area: boxOf(b.Shape), search: search, widths: s.widths}
	for _, half := range []func(){p.approach, p.complete} {
		half()
		if p.err != nil && limit.ReasonOf(p.err) == "" {
			return p.err
		}
		if err := s.offer(p, way); err != nil || b.distance == 0 || !p.canWin() {
			return err
		}
	}
	return nil
}

// offer constructs the rest of a pass's solution, and accepts it if it beats the incumbent.
func (s *shortening) offer(p *pass, way direction) error {
	b := p.board
	if len(b.moves) == 0 || len(b.moves)+b.distance >= p.toBeat {
		return nil
	}
	var rest []sliding.Move
	if b.distance > 0 {
		puzzle, l := crop(b.rest(way.orient(s.puzzle).Goal)), s.limiter
		if puzzle.Start.Cells() <= instantCells {
			l = limit.Standalone(limit.Limits{})
		}
		var err error
		rest, err = construct.Solve(l, p.account, puzzle, p.toBeat-len(b.moves)-1)
		s.widths.skip(0)
		if errors.Is(err, limit.MaxMoves) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	moves := sliding.Append(append(make([]sliding.Move, 0, len(b.moves)+len(rest)), b.moves...), rest)
	if way == backward {
		sliding.Undo(moves)
	}
	s.accept(moves)
	p.toBeat = len(moves)
	return nil
}
