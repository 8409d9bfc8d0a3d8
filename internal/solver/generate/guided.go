package generate

import (
	"math"

	"slidesolver/internal/puzzle/sliding"
)

// guidedSampler walks at random until the linear-conflict estimate reaches a target,
// and lets a proof say whether the board is in the band. Each proof moves the
// target, until about one board in four falls short of the band.
//
// A higher target would waste proofs on boards that are too far. A lower one would
// give boards that the heuristics underrate, which are the costly ones to prove.
type guidedSampler struct {
	*drawing
	walk *walk
	// The estimate counts single steps, whatever the metric. It is never to pass the ceiling.
	target, ceiling float64
}

func newGuidedSampler(d *drawing) *guidedSampler {
	const usualShare = 0.85 // of the distance, that the estimate sees
	const mostStepsPerSlide = 2.5
	s := &guidedSampler{drawing: d, walk: newWalk(Band{Goal: d.Goal}), target: usualShare * float64(d.Least), ceiling: float64(d.Most)}
	if d.isBySlides() {
		s.target, s.ceiling = mostStepsPerSlide/2*float64(d.Least), mostStepsPerSlide*s.ceiling
	}
	return s
}

func (s *guidedSampler) try() (Sample, float64, error) {
	// A walk that has not arrived favours a rising estimate more and more, and at last settles for less.
	const fullBiasAfter, settleAfter = 4000, 10_000
	s.walk.restart()
	for steps, last := 1, noMove; ; steps++ {
		if err := s.yieldToExpand(); err != nil {
			return Sample{}, 0, err
		}
		last = s.step(last, min(float64(steps)/fullBiasAfter, 0.9))
		switch estimate := s.walk.estimate(); {
		case float64(estimate) > s.ceiling:
			s.walk.restart()
			last = noMove
		case s.hasArrived(estimate):
			sample, err := s.proven(Candidate{Board: s.walk.board(), Ceiling: s.Most + 1, WithTables: true}, Guided)
			s.learn(sample.Distance)
			return sample, 1, err
		case steps%settleAfter == 0:
			s.target--
		}
	}
}

// step makes a random move, but with probability bias one that raises the estimate, if any does.
func (s *guidedSampler) step(last sliding.Move, bias float64) sliding.Move {
	moves, before := s.walk.onward(last, 0, s.random), s.walk.estimate()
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
	return estimate >= int(math.Round(s.target)) && s.allowsParityOf(estimate) &&
		(!s.BlankAtGoal || s.walk.blank == s.walk.home)
}

func (s *guidedSampler) learn(distance int) {
	const nudge = 0.25
	if distance < s.Least {
		s.target = min(s.target+3*nudge, s.ceiling)
	} else {
		s.target = max(s.target-nudge, 1)
	}
}
