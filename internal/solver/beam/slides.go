package beam

import (
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/limit"
)

// ShortenSlides is Shorten under the multi-tile metric. The settings' costs count slides,
// and their weights are those for slides. docs/multi-tile.md explains the method.
func ShortenSlides(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, settings Settings) (Result, error) {
	if p.Start.IsLine() || settings.ToBeat <= settings.LowerBound {
		return Result{}, nil
	}
	if err := l.Yield(); err != nil {
		return Result{}, err
	}
	s := &slideShortening{Settings: settings, limiter: l, account: account, puzzle: crop(p)}
	s.distance = s.puzzle.Manhattan()
	// The searches end soon enough to construct the rest of a pass that is cut short, and to replay the answer.
	const movesPerStep, fixed = 4, time.Millisecond
	left := l.TimeLeft()
	s.phase = l.Phase(limit.Limits{Timeout: left - min(time.Duration(movesPerStep*s.distance)*perMove+fixed, left/4)})
	s.widths = newWidthControl(s.phase)
	bytes := int64(passBytes + passBytesPerCell*s.puzzle.Start.Cells())
	err := account.Reserve(bytes)
	if err != nil {
		return Result{}, err
	}
	defer account.Release(bytes)
	if learned.Fits(s.puzzle.Start.Shape) {
		err = s.widen()
	} else {
		err = s.sweepAndFinish()
	}
	if s.ToBeat <= s.LowerBound {
		s.result.SizedBy = ""
	}
	return s.result, err
}

// slideShortening is the passes over one puzzle. Its ToBeat falls with each better solution.
type slideShortening struct {
	Settings
	// phase is the part of the limiter that searches may use.
	limiter, phase *limit.Limiter
	account        *memory.Account
	puzzle         sliding.Puzzle
	distance       int
	widths         *widthControl
	// progress has the least distance that the last pass had reached at each of its layers.
	progress []int
	result   Result
}

// widen makes passes of growing width. The last is as wide as the limits allow.
func (s *slideShortening) widen() error {
	useful := usefulWidth(s.puzzle.Start.Shape)
	for width := firstWidth; s.ToBeat > s.LowerBound; width *= growth {
		s.widths.plan(1, 0, 0)
		planned := s.widths.affordable(s.layersLeft(s.distance))
		// The first pass is always narrow, as it is what measures the speed and the length of the next.
		isLast := s.progress != nil && width*growth > min(planned, useful)
		if isLast {
			width, s.result.SizedBy = s.lastWidth(planned, useful)
		}
		isFirst := s.progress == nil
		distanceLeft, err := s.pass(width)
		if err != nil || isLast {
			return err
		}
		// The score has not learned boards like this one, such as some long ones.
		if isFirst && distanceLeft > max(s.distance/20, s.puzzle.Start.Cells()/2) {
			return s.sweepAndFinish()
		}
	}
	return nil
}

// lastWidth is the most that the last pass has memory for, and the limit that keeps it from being wider.
func (s *slideShortening) lastWidth(planned, useful int) (int, limit.Reason) {
	shape, width := s.puzzle.Start.Shape, min(max(headroom*planned, minWidth), useful)
	for width > minWidth && s.capacity(width).slideBytes(max(shape.Width, shape.Height)) > s.account.BeamShare() {
		width = max(width*3/4, minWidth)
	}
	switch {
	case width >= planned:
		return width, s.widths.tighterLimit()
	case width < useful:
		return width, limit.Memory
	}
	return width, ""
}

// layersLeft estimates the slides that a distance takes: as many as in the last pass, or else more than any pass is likely to.
func (s *slideShortening) layersLeft(distance int) int {
	const margin = 4
	if s.progress == nil {
		return distance + margin
	}
	reached, _ := slices.BinarySearchFunc(s.progress, distance, func(reached, wanted int) int { return wanted - reached })
	return len(s.progress) - reached + margin
}

func (s *slideShortening) capacity(width int) Capacity {
	// A stalled run may double its width, and that may go on for a while.
	stalled := widened(width, mostDoublings)
	return Capacity{stalled, learned.GridSize(s.puzzle.Start.Shape), width*s.layersLeft(s.distance)*5/4 + stalled*longStallLimit}
}

// pass runs the beam from the start until it reaches the goal, stalls or is stopped, and completes what it got.
// It returns the distance that the run left.
func (s *slideShortening) pass(widest int) (distanceLeft int, err error) {
	account, shape := s.account.Open(), s.puzzle.Start.Shape
	defer account.Close()
	search, err := NewSlideSearch(s.phase, account, s.capacity(widest), max(shape.Width, shape.Height))
	if err != nil {
		return 0, err
	}
	slack := laterSlack
	if s.progress == nil {
		slack = firstSlack
	}
	s.widths.plan(1, slack, widest)
	moves, err := s.run(search)
	if err != nil && limit.ReasonOf(err) == "" {
		return 0, err
	}
	return s.progress[len(s.progress)-1], s.finish(s.portion(1, 16), moves)
}

// portion is a phase with so many parts of the whole that is left for searches.
func (s *slideShortening) portion(parts, whole int64) *limit.Limiter {
	left := s.phase.TimeLeft() / time.Duration(whole) * time.Duration(parts)
	return s.phase.Phase(limit.Limits{Timeout: left, MaxNodes: max(s.phase.NodesLeft()/whole*parts, 1)})
}

// run returns the moves to the nearest board that it has seen.
func (s *slideShortening) run(search *SlideSearch) ([]sliding.Move, error) {
	defer search.Close()
	progress, record, recordNode, recordLayer := []int{s.distance}, s.distance, 0, 0
	err := search.Start(learned.WholeBoard(s.Weights, s.puzzle))
	for layer := 0; err == nil && search.Len() > 0 && layer < s.ToBeat; layer++ {
		if nearest, distance := search.Nearest(); distance < record {
			record, recordNode, recordLayer = distance, nearest, layer
		}
		progress = append(progress, record)
		stalled := layer - recordLayer
		if record == 0 || stalled > longStallLimit {
			break
		}
		s.widths.record(search.Len())
		err = search.Step(widened(s.widths.width(s.layersLeft(record)), stalled/widenAfter))
	}
	s.progress = progress
	return search.Path(recordLayer, recordNode), err
}

// finish takes some moves on to the goal by single steps, with the beam for those under
// a phase of its own. It keeps the whole if that has the fewest slides yet.
func (s *slideShortening) finish(phase *limit.Limiter, moves []sliding.Move) error {
	if sliding.MultiTile.Cost(moves) >= s.ToBeat {
		return s.limiter.Err()
	}
	account, rest := s.account.Open(), sliding.Puzzle{Start: s.puzzle.Start.Clone(), Goal: s.puzzle.Goal}
	defer account.Close()
	if rest.Start.Play(moves); rest.Start.Equal(rest.Goal) {
		s.offer(moves)
		return s.limiter.Err()
	}
	constructed, err := construct.Solve(s.limiter, account, crop(rest), s.MaxMoves-len(moves))
	if err != nil {
		return err
	}
	s.offer(sliding.Join(moves, constructed))
	shorter, err := Shorten(phase, account, rest, Settings{Weights: learned.Trained(), ToBeat: len(constructed)})
	if shorter.Moves != nil {
		s.offer(sliding.Join(moves, shorter.Moves))
	}
	if err != nil && limit.ReasonOf(err) == "" {
		return err
	}
	return s.limiter.Err()
}

func (s *slideShortening) offer(moves []sliding.Move) {
	cost := sliding.MultiTile.Cost(moves)
	if cost >= s.ToBeat {
		return
	}
	s.account.Adopt(int64(cap(moves) - cap(s.result.Moves)))
	s.result.Moves, s.ToBeat = moves, cost
	if s.OnSolution != nil {
		s.OnSolution(cost)
	}
}

// sweepAndFinish is for a board that is too large for the learned beam to hold.
func (s *slideShortening) sweepAndFinish() error {
	// Half of the steps that an answer may have are kept for finishing.
	steps := min(s.MaxMoves/2, 6*s.distance+s.puzzle.Start.Cells())
	if err := s.account.Reserve(2 * int64(steps)); err != nil {
		return err
	}
	defer s.account.Release(2 * int64(steps))
	b := newBoard(s.puzzle, make([]sliding.Move, 0, steps))
	err := sweep(s.portion(3, 4), b)
	if err != nil && limit.ReasonOf(err) == "" {
		return err
	}
	s.result.SizedBy = s.widths.tighterLimit()
	return s.finish(s.phase, b.moves)
}
