package generate

import (
	"math"
	"math/rand/v2"
	"slices"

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
	walk   *walk
	target float64
}

func newGuidedSampler(d *Drawing) *guidedSampler {
	const usualShare = 0.85 // of the distance, that the estimate sees
	return &guidedSampler{Drawing: d, walk: newWalk(d.Goal), target: usualShare * float64(d.Distance)}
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
		switch estimate := s.walk.Estimate(); {
		case estimate > s.Distance:
			s.walk.restart()
			last = noMove
		case s.hasArrived(estimate):
			return Candidate{Board: s.walk.Board()}, false, nil
		case steps%settleAfter == 0:
			s.target--
		}
	}
}

// step makes a random move, but with probability bias one that raises the estimate, if any does.
func (s *guidedSampler) step(last sliding.Move, bias float64) sliding.Move {
	moves, before := s.walk.onward(last, s.random), s.walk.Estimate()
	if s.random.Float64() < bias {
		for _, move := range moves[1:] {
			s.walk.step(move)
			if s.walk.Estimate() > before {
				return move
			}
			s.walk.step(move.Reverse())
		}
	}
	s.walk.step(moves[0])
	return moves[0]
}

// The estimate always has the parity of the distance.
func (s *guidedSampler) hasArrived(estimate int) bool {
	return estimate >= int(math.Round(s.target)) && (s.Distance-estimate)%2 == 0 &&
		(!s.BlankAtGoal || s.walk.blank == s.walk.home)
}

func (s *guidedSampler) learn(distance int, isProven bool) {
	const nudge = 0.25
	if isProven && distance < s.Distance {
		s.target = min(s.target+3*nudge, float64(s.Distance))
	} else {
		s.target = max(s.target-nudge, 1)
	}
}

// walk is a board on its way from the goal, with its linear-conflict estimate.
type walk struct {
	*sliding.Cursor
	goalState []byte
	// blank is where the blank is, and home where the goal has it.
	blank, home int
	moves       []sliding.Move
}

func newWalk(goal sliding.Board) *walk {
	cursor := sliding.NewCursor(sliding.Puzzle{Start: goal, Goal: goal}, sliding.LinearConflict{})
	return &walk{Cursor: cursor, goalState: cursor.AppendState(nil), blank: goal.BlankCell(), home: goal.BlankCell()}
}

func (w *walk) restart() {
	w.SetState(w.goalState)
	w.blank = w.home
}

func (w *walk) step(move sliding.Move) {
	w.Make(move)
	w.blank, _ = w.Board().Neighbor(w.blank, move)
}

// onward lists, in random order, the moves that do not undo the last. The list
// lasts until the next call.
func (w *walk) onward(last sliding.Move, random *rand.Rand) []sliding.Move {
	w.moves = slices.DeleteFunc(w.AppendMoves(w.moves[:0]), func(move sliding.Move) bool { return move.Reverse() == last })
	random.Shuffle(len(w.moves), func(i, j int) { w.moves[i], w.moves[j] = w.moves[j], w.moves[i] })
	return w.moves
}
