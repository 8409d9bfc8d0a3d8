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
	switch {
	case d.BlankAtGoal:
		boards = math.Gamma(float64(cells)) / 2
	case d.isBySlides():
		boards *= 2 // slides have no parity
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

// shuffleSampler draws from all solvable boards that have the layer's parity, if its metric has one.
type shuffleSampler struct {
	*Drawing
	shuffler sliding.Shuffler
}

func (s shuffleSampler) propose() (Candidate, bool, error) {
	for {
		board := s.shuffler.Draw(s.Goal, sliding.Population{BlankAtGoal: s.BlankAtGoal})
		if err := s.yieldToExpand(); err != nil || s.isBySlides() || (sliding.Puzzle{Start: board, Goal: s.Goal}).Manhattan()%2 == s.Distance%2 {
			return Candidate{Board: board}, false, err
		}
	}
}

func (shuffleSampler) learn(int, bool) {}

// walkSampler draws from the walks of the layer's length that start at the goal and
// never turn straight back, nor slide twice along one line. Many lead to one board, so only one of them may count:
// the walk that, taken backward, is the optimal solution that the prover picks.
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
	if s.Distance > longestOnSmallBoards || s.Goal.Cells() > provableCells && (s.Distance > longest || s.hasTooManySlides()) {
		return math.Inf(1)
	}
	return s.countFrom(walkPoint{s.home, s.Distance, noMove})
}

// hasTooManySlides is for boards that have no tables. No estimate of slides is then of much use, so
// a proof visits about the square root of the number of walks if it can search from both ends, and otherwise many more.
func (s *walkSampler) hasTooManySlides() bool {
	const twoEndedCells, mostWalks, mostWalkCells = 25, 1e9, 1e7
	cells := s.Goal.Cells()
	walks := 2 * math.Pow(float64(max(s.Goal.Width-1, 1)*max(s.Goal.Height-1, 1)), float64(s.Distance)/2)
	return s.isBySlides() && (walks > mostWalks || cells > twoEndedCells && walks*float64(cells) > mostWalkCells)
}

func (s *walkSampler) countFrom(at walkPoint) float64 {
	switch {
	case s.BlankAtGoal && s.Metric.BlankCost(s.Goal.Shape, at.blank, s.home) > at.movesLeft:
		return 0
	case at.movesLeft == 0:
		return 1
	}
	count, isKnown := s.continuations[at]
	if !isKnown {
		for _, slide := range s.appendOnward(nil, at.blank, at.last) {
			count += s.countFrom(s.after(at, slide))
		}
		s.continuations[at] = count
	}
	return count
}

func (s *walkSampler) after(at walkPoint, slide sliding.Slide) walkPoint {
	return walkPoint{slide.End(s.Goal.Shape, at.blank), at.movesLeft - 1, slide.Move}
}

// propose takes each step with a chance in proportion to the walks that go on from it.
func (s *walkSampler) propose() (Candidate, bool, error) {
	var moves []sliding.Move
	for at := (walkPoint{s.home, s.Distance, noMove}); at.movesLeft > 0; {
		if err := s.yieldToExpand(); err != nil {
			return Candidate{}, false, err
		}
		total := 0.0
		var taken sliding.Slide
		for _, slide := range s.appendOnward(nil, at.blank, at.last) {
			count := s.countFrom(s.after(at, slide))
			if total += count; s.random.Float64()*total < count {
				taken = slide
			}
		}
		at, moves = s.after(at, taken), append(moves, sliding.Moves(taken)...)
	}
	board := s.Goal.Clone()
	board.Play(moves)
	return Candidate{Board: board, Solution: sliding.Undo(moves)}, false, nil
}

func (*walkSampler) learn(int, bool) {}
