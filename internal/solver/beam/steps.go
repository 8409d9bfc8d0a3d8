package beam

import (
	"errors"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/limit"
)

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
)

// searchBySteps shares the limits between passes and refinement, and names the one that sized them.
func (s *shortening) searchBySteps() limit.Reason {
	shape := s.puzzle.Start.Shape
	useful, width := usefulWidth(shape), firstWidth
	for ; s.isOpen() && width*growth <= min(s.affordable(), useful); width *= growth {
		s.try(forward, 1, s.fitting(width))
	}
	if width == firstWidth && s.Enough >= s.distance*3/2 {
		s.try(forward, 1.0/4, s.fitting(width)) // a hasty pass may well be good enough
	}
	share, ways := 1.0, 1
	if !isWhole(shape, s.distance) {
		share = 1 - refinedShare*float64(bandLayers(shape, s.distance))/float64(coarseLayers(shape, s.distance)+bandLayers(shape, s.distance))
	}
	planned := int(share * float64(s.affordable()))
	// Two beams that start from opposite ends are better than one of twice the width.
	if isWhole(shape, s.distance) && s.distance <= twoWayDistance && planned >= twoWayWidth {
		ways, planned = 2, planned/2
	}
	width = s.fitting(min(max(headroom*planned, 2*maxPathWidth), useful))
	s.try(forward, share/float64(ways), width)
	if ways == 2 {
		s.try(backward, share, width)
	}
	if planned < useful {
		s.refine(s.fitting(min(width, widestRefinement)))
	}
	return s.widths.sizedBy(width, planned, useful)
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

// usefulWidth is the width past which a beam finds nothing shorter.
func usefulWidth(shape sliding.Shape) int { return 1 << min(shape.Cells()/2+6, 20) }

// capacity is what the runs of a pass need at a width.
func (s *shortening) capacity(width int) Capacity {
	width = widened(width, mostDoublings)
	shape := s.puzzle.Start.Shape
	return Capacity{width, learned.PairedGridSize(learned.GridSize(shape)), width * s.longestRun()}
}

func (s *shortening) longestRun() int { return min(2*wholeLayers(s.distance), 4096) + 2*longStallLimit }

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
	if s.hasTried {
		slack = laterSlack
	}
	s.hasTried = true
	s.widths.plan(share, slack, width)
	s.noteStop(s.runPass(way))
}

// runPass offers a solution after each of the two halves of a pass. The first is quick to
// complete, and so a pass that is stopped or stalls in the second still leaves a fair one.
func (s *shortening) runPass(way direction) error {
	toBeat := min(s.cost, s.UpperBound+s.UpperBound/4, s.MaxMoves+1) // refinement can take off a fifth
	account := s.account.Open()
	defer account.Close()
	if err := account.Reserve(int64(toBeat + spareMoves)); err != nil {
		return err
	}
	search, err := NewSearch(s.widths.limiter, account, s.capacity(s.widths.widest))
	if err != nil {
		return err
	}
	defer search.Close()
	search.Discount = discount
	b := newBoard(way.orient(s.puzzle), make([]sliding.Move, 0, toBeat+spareMoves))
	p := &pass{weights: learned.Trained(), account: account, board: b, toBeat: toBeat, area: boxOf(b.Shape), search: search, widths: s.widths}
	for _, half := range []func(){p.approach, p.complete} {
		half()
		if isFailure(p.err) {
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
	p.toBeat = len(b.moves) + len(rest)
	return s.acceptJoined(way, b.moves, rest)
}
