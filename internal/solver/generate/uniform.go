package generate

import (
	"math"

	"slidesolver/internal/puzzle/sliding"
)

// Both uniform samplers draw evenly from a set that holds each board of the band
// exactly once, and let the proof reject the rest. The smaller set wastes fewer
// proofs: the walks for a near band, and all boards for a far one.

// uniformSampler returns nil if the proofs of neither would be quick.
func uniformSampler(d *drawing, walks *countedWalks) sampler {
	cells := d.Goal.Cells()
	// Half of all arrangements are solvable, and half of those have the band's parity.
	boards := math.Gamma(float64(cells+1)) / 4
	switch {
	case d.BlankAtGoal:
		boards = math.Gamma(float64(cells)) / 2
	case d.isBySlides() || d.Least < d.Most:
		boards *= 2 // there is no one parity
	}
	switch {
	case walks.total < boards:
		return walks
	case cells <= provableCells:
		return shuffleSampler{d, sliding.NewShuffler(d.random.Uint64())}
	default:
		return nil
	}
}

// shuffleSampler draws from all solvable boards that have the band's parity, if it has one.
type shuffleSampler struct {
	*drawing
	shuffler sliding.Shuffler
}

func (s shuffleSampler) try() (Sample, float64, error) {
	for {
		board := s.shuffler.Draw(s.Goal, sliding.Population{BlankAtGoal: s.BlankAtGoal})
		if err := s.yieldToExpand(); err != nil {
			return Sample{}, 0, err
		} else if s.allowsParityOf(s.Goal.Distance(board.BlankCell(), s.Goal.BlankCell())) {
			sample, err := s.proven(Candidate{Board: board, Ceiling: s.Most + 1, WithTables: true}, Uniform)
			return sample, 1, err
		}
	}
}

// countedWalks draws from the walks of the band's lengths that start at the goal and
// never turn straight back, nor slide twice along one line. Many lead to one board, so only one of them may count:
// the walk that, taken backward, is the optimal solution that the prover picks.
type countedWalks struct {
	*drawing
	home int
	// total is the number of walks, or infinity if they are too long to be proven quickly.
	total float64
	// continuations counts the ways in which a walk can end, from each point of one.
	continuations map[walkPoint]float64
}

type walkPoint struct {
	blank, movesLeft int
	last             sliding.Move
}

// noMove is the move before the first.
const noMove = sliding.MoveCount

func newCountedWalks(d *drawing) *countedWalks {
	const longestOnSmallBoards, longest = 64, 30
	s := &countedWalks{d, d.Goal.BlankCell(), 0, map[walkPoint]float64{}}
	if s.Most > longestOnSmallBoards || s.Goal.Cells() > provableCells && (s.Most > longest || s.hasTooManySlides()) {
		s.total = math.Inf(1)
		return s
	}
	for length := s.Least; length <= s.Most; length++ {
		s.total += s.countFrom(walkPoint{s.home, length, noMove})
	}
	return s
}

// hasTooManySlides is for boards that have no tables of all their tiles. With those for a few tiles, a
// proof visits about the square root of the number of walks, and on a larger board many more.
func (s *countedWalks) hasTooManySlides() bool {
	const tableCells, mostWalks, mostWalkCells = 25, 1e9, 1e7
	cells := s.Goal.Cells()
	walks := 2 * math.Pow(float64(max(s.Goal.Width-1, 1)*max(s.Goal.Height-1, 1)), float64(s.Most)/2)
	return s.isBySlides() && (walks > mostWalks || cells > tableCells && walks*float64(cells) > mostWalkCells)
}

func (s *countedWalks) countFrom(at walkPoint) float64 {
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

func (s *countedWalks) after(at walkPoint, slide sliding.Slide) walkPoint {
	return walkPoint{slide.End(s.Goal.Shape, at.blank), at.movesLeft - 1, slide.Move}
}

// drawLength gives each length a chance in proportion to its walks.
func (s *countedWalks) drawLength() int {
	length, left := s.Most, s.total
	for ; length > s.Least; length-- {
		count := s.countFrom(walkPoint{s.home, length, noMove})
		if s.random.Float64()*left < count {
			break
		}
		left -= count
	}
	return length
}

// try takes each step with a chance in proportion to the walks that go on from it.
func (s *countedWalks) try() (Sample, float64, error) {
	var moves []sliding.Move
	length := s.drawLength()
	for at := (walkPoint{s.home, length, noMove}); at.movesLeft > 0; {
		if err := s.yieldToExpand(); err != nil {
			return Sample{}, 0, err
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
	sample, err := s.proven(Candidate{Board: board, Ceiling: length, WithTables: s.Goal.Cells() <= provableCells, Solution: sliding.Undo(moves)}, Uniform)
	return sample, 1, err
}
