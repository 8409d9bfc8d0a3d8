package generate

import (
	"math"

	"slidesolver/internal/puzzle/sliding"
)

// Both uniform samplers draw evenly from a set that holds each board of the layer
// exactly once, and let the proof reject the rest. The smaller set wastes fewer
// proofs: the walks for a near layer, and all boards for a far one.

// uniformSampler returns nil if the proofs of neither would be quick.
func uniformSampler(d *Drawing, walks *walkSampler) sampler {
	cells := d.Goal.Cells()
	// Half of all arrangements are solvable, and half of those have the layer's parity.
	boards := math.Gamma(float64(cells+1)) / 4
	if d.BlankAtGoal {
		boards = math.Gamma(float64(cells)) / 2
	}
	switch {
	case walks.count() < boards:
		return walks
	case cells <= provableCells:
		return shuffleSampler{d, sliding.NewShuffler(d.random.Uint64())}
	default:
		return nil
	}
}

// shuffleSampler draws from all solvable boards that have the layer's parity.
type shuffleSampler struct {
	*Drawing
	shuffler sliding.Shuffler
}

func (s shuffleSampler) propose() (Candidate, bool, error) {
	for {
		board := s.shuffler.Draw(s.Goal, sliding.Population{BlankAtGoal: s.BlankAtGoal})
		if err := s.yieldToExpand(); err != nil || (sliding.Puzzle{Start: board, Goal: s.Goal}).Manhattan()%2 == s.Distance%2 {
			return Candidate{Board: board}, false, err
		}
	}
}

func (shuffleSampler) learn(int, bool) {}

// walkSampler draws from the walks of the layer's length that start at the goal and
// never turn straight back. Many lead to one board, so only one of them may count:
// the walk that, taken backward, is the board's first optimal solution.
type walkSampler struct {
	*Drawing
	home int
	// continuations counts the ways in which a walk can end, from each point of one.
	continuations map[walkPoint]float64
}

type walkPoint struct {
	blank, movesLeft int
	last             sliding.Move
}

// noMove is the move before the first.
const noMove = sliding.MoveCount

func newWalkSampler(d *Drawing) *walkSampler {
	return &walkSampler{d, d.Goal.BlankCell(), map[walkPoint]float64{}}
}

// count is the number of walks, or infinity if they are too long to be proven quickly.
func (s *walkSampler) count() float64 {
	const longestOnSmallBoards, longest = 64, 30
	if s.Distance > longestOnSmallBoards || s.Distance > longest && s.Goal.Cells() > provableCells {
		return math.Inf(1)
	}
	return s.countFrom(walkPoint{s.home, s.Distance, noMove})
}

func (s *walkSampler) countFrom(at walkPoint) float64 {
	switch {
	case s.BlankAtGoal && s.Goal.Distance(at.blank, s.home) > at.movesLeft:
		return 0
	case at.movesLeft == 0:
		return 1
	}
	count, isKnown := s.continuations[at]
	if !isKnown {
		for _, next := range s.onward(at) {
			count += s.countFrom(next)
		}
		s.continuations[at] = count
	}
	return count
}

func (s *walkSampler) onward(at walkPoint) []walkPoint {
	points := make([]walkPoint, 0, sliding.MoveCount)
	for move := range sliding.MoveCount {
		if blank, inside := s.Goal.Neighbor(at.blank, move); inside && move.Reverse() != at.last {
			points = append(points, walkPoint{blank, at.movesLeft - 1, move})
		}
	}
	return points
}

// propose takes each step with a chance in proportion to the walks that go on from it.
func (s *walkSampler) propose() (Candidate, bool, error) {
	var moves []sliding.Move
	for at := (walkPoint{s.home, s.Distance, noMove}); at.movesLeft > 0; moves = append(moves, at.last) {
		if err := s.yieldToExpand(); err != nil {
			return Candidate{}, false, err
		}
		total := 0.0
		for _, next := range s.onward(at) {
			count := s.countFrom(next)
			if total += count; s.random.Float64()*total < count {
				at = next
			}
		}
	}
	board := s.Goal.Clone()
	board.Play(moves)
	return Candidate{Board: board, Solution: sliding.Undo(moves)}, false, nil
}

func (*walkSampler) learn(int, bool) {}
