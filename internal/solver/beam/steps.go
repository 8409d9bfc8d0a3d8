package beam

import (
	"errors"

	"slidesolver/internal/memory"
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
	// The share of its limits that a pass keeps in reserve: much if its failure would leave only a
	// constructed solution, and little if an earlier pass has found one.
	firstSlack, laterSlack = 0.2, 0.03
	// From this width, a pass from each end is better than one of twice the width.
	twoWayWidth = 400
	// discount is the Search.Discount that gave the shortest solutions.
	discount = 6
)

// searchBySteps shares the limits between passes and refinement, and names the one that sized them.
// The narrow passes try each approach, and the one that has done best gets the rest.
func (s *shortening) searchBySteps() limit.Reason {
	approaches, useful, width := s.approaches(), usefulWidth(s.puzzle.Start.Shape), firstWidth
	best := approaches[0]
	for ; s.isOpen() && width*growth <= min(s.affordable(best), useful) && (width == firstWidth || !best.isTour); width *= growth {
		leader := best
		s.try(leader, forward, 1, s.fitting(width))
		for _, a := range approaches {
			if a != leader && width*growth <= s.affordable(a) && s.tryBriefly(a, s.fitting(width)) {
				best = a
			}
		}
	}
	if best.isTour {
		s.retour(best)
		s.refine(s.fitting(widestRefinement))
		return s.widths.tighterLimit()
	}
	if width == firstWidth && s.Enough >= s.distance*3/2 {
		s.try(best, forward, 1.0/4, s.fitting(width)) // a hasty pass may well be good enough
	}
	planned := int(best.share * float64(s.affordable(best)))
	share := best.share
	isTwoWay := best.isTwoWay && planned >= twoWayWidth
	if isTwoWay {
		share, planned = share/2, planned/2
	}
	width = s.fitting(min(max(headroom*planned, 2*maxPathWidth), useful))
	s.try(best, forward, share, width)
	if isTwoWay {
		s.try(best, backward, best.share, width)
	}
	if planned < useful {
		s.refine(s.fitting(min(width, widestRefinement)))
	}
	return s.widths.sizedBy(width, planned, useful)
}

// affordable is the width of a pass that would use up the limits.
func (s *shortening) affordable(a *approach) int { return s.widths.affordableInAll(a.layers) }

// usefulWidth is the width past which a beam finds nothing shorter.
func usefulWidth(shape sliding.Shape) int { return 1 << min(shape.Cells()/2+6, 20) }

// capacity is what the runs of a pass need at a width.
func (s *shortening) capacity(width int) Capacity {
	width = widened(width, mostDoublings)
	shape := s.puzzle.Start.Shape
	if !s.isExact {
		shape = s.whole.Start.Shape
	}
	return Capacity{width, learned.PairedGridSize(learned.GridSize(shape)), width * s.longestRun()}
}

func (s *shortening) longestRun() int { return min(2*wholeLayers(s.distance), 4096) + 2*longStallLimit }

// fitting narrows the width of a pass to the memory that is free.
func (s *shortening) fitting(width int) int {
	return s.fittingBy(width, func(width int) int64 { return s.capacity(width).bytes() })
}

func (s *shortening) fittingBy(width int, bytes func(width int) int64) int {
	for width > minWidth && bytes(width) > s.account.BeamShare() {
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

// forward turns the moves of a pass in this direction, in place, into those from the start to the goal.
func (d direction) forward(moves []sliding.Move) []sliding.Move {
	if d == backward {
		return sliding.Undo(moves)
	}
	return moves
}

const (
	// A pass notices that it has lost within this many moves.
	spareMoves = 2048
	// Constructing the rest of a board this small is too quick to count. A pass that
	// was paused until after the deadline still gets that, and so is not lost.
	instantCells = 1024
)

// try makes one pass in a share of what is left, and reports whether its solution is the shortest yet.
func (s *shortening) try(a *approach, way direction, share float64, width int) bool {
	if !s.isOpen() {
		return false
	}
	slack, before := firstSlack, s.cost
	if s.hasTried {
		slack = laterSlack
	}
	s.widths.plan(share, slack, width)
	s.noteStop(s.runPass(a, way))
	s.hasTried = true
	return s.cost < before
}

// tryBriefly is try for an approach that may be so ill suited that it stalls all the time.
func (s *shortening) tryBriefly(a *approach, width int) bool {
	defer s.restrict(1.0 / 6)()
	return s.try(a, forward, 1, width)
}

// restrict holds the searches to a share of what is left, until it is lifted.
func (s *shortening) restrict(share float64) (lift func()) {
	whole := s.widths.limiter
	s.widths.limiter = whole.Portion(share)
	return func() { s.widths.limiter = whole }
}

// runPass reserves what a pass needs, but for its board.
func (s *shortening) runPass(a *approach, way direction) error {
	toBeat := min(s.cost, s.UpperBound+s.UpperBound/4, s.MaxMoves+1) // refinement can take off a fifth
	account := s.account.Open()
	defer account.Close()
	p, err := s.newPass(account, s.widths, toBeat)
	if err != nil {
		return err
	}
	defer p.search.Close()
	p.isFirst = !s.hasTried
	return a.run(p, way)
}

// newPass has no board yet. Its search must be closed.
func (s *shortening) newPass(account *memory.Account, widths *widthControl, toBeat int) (*pass, error) {
	search, err := NewSearch(widths.limiter, account, s.capacity(widths.widest))
	search.Discount = discount
	return &pass{weights: learned.Trained(), account: account, toBeat: toBeat, search: search, widths: widths}, err
}

// offer constructs the rest of a pass's solution, and accepts it if it beats the incumbent.
func (s *shortening) offer(p *pass, way direction) error {
	b := p.board
	if limit.IsFailure(p.err) {
		return p.err
	}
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
