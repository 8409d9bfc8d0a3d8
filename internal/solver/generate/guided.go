package generate

import (
	"math"
	"math/rand/v2"

	"slidesolver/internal/puzzle/sliding"
)

// guidedSampler walks at random until the linear-conflict estimate reaches a target,
// and lets a proof say whether the board is in the layer. Each proof moves the
// target, until about one board in four falls short of the layer.
//
// A higher target would waste proofs on boards that are too far. A lower one would
// give boards that the heuristics underrate, which are the costly ones to prove.
type guidedSampler struct {
	*Drawing
	walk *walk
	// The estimate counts single steps, whatever the metric. It is never to pass the ceiling.
	target, ceiling float64
}

func newGuidedSampler(d *Drawing) *guidedSampler {
	const usualShare = 0.85 // of the distance, that the estimate sees
	const mostStepsPerSlide = 2.5
	s := &guidedSampler{Drawing: d, walk: newWalk(Layer{Goal: d.Goal}), target: usualShare * float64(d.Distance), ceiling: float64(d.Distance)}
	if d.isBySlides() {
		s.target, s.ceiling = mostStepsPerSlide/2*s.ceiling, mostStepsPerSlide*s.ceiling
	}
	return s
}

func (s *guidedSampler) propose() (Candidate, bool, error) {
	// A walk that has not arrived favours a rising estimate more and more, and at last settles for less.
	const fullBiasAfter, settleAfter = 4000, 10_000
	s.walk.restart()
	for steps, last := 1, noMove; ; steps++ {
		if err := s.yieldToExpand(); err != nil {
			return Candidate{}, false, err
		}
		last = s.step(last, min(float64(steps)/fullBiasAfter, 0.9))
		switch estimate := s.walk.estimate(); {
		case float64(estimate) > s.ceiling:
			s.walk.restart()
			last = noMove
		case s.hasArrived(estimate):
			return Candidate{Board: s.walk.board()}, false, nil
		case steps%settleAfter == 0:
			s.target--
		}
	}
}

// step makes a random move, but with probability bias one that raises the estimate, if any does.
func (s *guidedSampler) step(last sliding.Move, bias float64) sliding.Move {
	moves, before := s.walk.onward(last, s.random), s.walk.estimate()
	if s.random.Float64() < bias {
		for _, move := range moves[1:] {
			s.walk.step(move)
			if s.walk.estimate() > before {
				return move.Move
			}
			s.walk.step(move.Reverse())
		}
	}
	s.walk.step(moves[0])
	return moves[0].Move
}

// The estimate always has the parity of the distance in single steps.
func (s *guidedSampler) hasArrived(estimate int) bool {
	return estimate >= int(math.Round(s.target)) && (s.isBySlides() || (s.Distance-estimate)%2 == 0) &&
		(!s.BlankAtGoal || s.walk.blank == s.walk.home)
}

func (s *guidedSampler) learn(distance int, isProven bool) {
	const nudge = 0.25
	if isProven && distance < s.Distance {
		s.target = min(s.target+3*nudge, s.ceiling)
	} else {
		s.target = max(s.target-nudge, 1)
	}
}

// walk is a board on its way from a layer's goal, by the slides of its metric.
type walk struct {
	layer     Layer
	cursor    *sliding.Cursor
	goalState []byte
	// blank is where the blank is, and home where the goal has it.
	blank, home int
	slides      []sliding.Slide
}

func newWalk(l Layer) *walk {
	var h sliding.Heuristic = sliding.LinearConflict{}
	if l.isBySlides() {
		h = sliding.Misplaced{} // the cheapest, as it is not read
	}
	cursor := sliding.NewCursor(sliding.Puzzle{Start: l.Goal, Goal: l.Goal}, h)
	return &walk{layer: l, cursor: cursor, goalState: cursor.AppendState(nil), blank: l.Goal.BlankCell(), home: l.Goal.BlankCell()}
}

func (w *walk) board() sliding.Board { return w.cursor.Board() }

// estimate is a lower bound on the distance.
func (w *walk) estimate() int {
	if w.layer.isBySlides() {
		return sliding.Puzzle{Start: w.board(), Goal: w.layer.Goal}.LeastSlides()
	}
	return w.cursor.Estimate()
}

func (w *walk) restart() {
	w.cursor.SetState(w.goalState)
	w.blank = w.home
}

func (w *walk) step(slide sliding.Slide) {
	for range slide.Steps {
		w.cursor.Make(slide.Move)
	}
	w.blank = slide.End(w.layer.Goal.Shape, w.blank)
}

// onward lists, in random order, the slides that may follow the last move. The list
// lasts until the next call.
func (w *walk) onward(last sliding.Move, random *rand.Rand) []sliding.Slide {
	w.slides = w.layer.appendOnward(w.slides[:0], w.blank, last)
	random.Shuffle(len(w.slides), func(i, j int) { w.slides[i], w.slides[j] = w.slides[j], w.slides[i] })
	return w.slides
}
