package partial

import (
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// SuitsBothEnds reports that FromBothEnds proves a shuffled board sooner than tables could be built for it.
// That takes few boards, and a goal that leaves only the blank a choice of cells.
func (c Class) SuitsBothEnds() bool {
	// Shorter lines make narrower layers, and slides make fewer layers and dearer tables.
	mostBoards := 6e5
	if c.pattern.shape.Cells() <= 16 {
		mostBoards = 6e6
		if c.pattern.metric == sliding.MultiTile {
			mostBoards = 6e7
		}
	}
	unplaced := c.pattern.supply
	for _, l := range c.pattern.wanted[:c.pattern.shape.Cells()] {
		if l != anyLabel {
			unplaced[l]--
		}
	}
	return slices.Max(unplaced[firstLabel:]) == 0 && c.pattern.size().boards() <= mostBoards
}

// arrival is a board that one side has reached, with its tiles' kinds for labels.
type arrival struct {
	board board
	// parent is an index among the arrivals. A root has none, and its last move is noMove.
	parent   uint32
	blank    uint8
	last     sliding.Move
	fromGoal bool
}

// side is one half of the search. Its last layer is the arrivals from first up to end.
type side struct{ first, end, depth int }

// bothEnds is the state of FromBothEnds.
type bothEnds struct {
	problem  sliding.Problem
	slides   *slides
	account  *memory.Account
	meter    *limit.Meter
	arrivals []arrival
	// slots is a hash table with linear probing, of 1 plus each arrival's index.
	slots []uint32
}

// FromBothEnds searches breadth first from the start and from all goal boards, so each side goes half as deep. It takes a
// solvable problem that has a class and is not solved already. It finds an optimal solution, or that none costs less than upper.
func FromBothEnds(l *limit.Limiter, account *memory.Account, p sliding.Problem, upper int) (result search.Result[sliding.Move], err error) {
	kinds := p.Kinds()
	s := &bothEnds{problem: p, slides: newSlides(&pattern{shape: kinds.Shape, metric: p.Metric}), account: account.Open(), meter: l.Meter()}
	defer s.account.Close()
	defer s.meter.Close()
	err = s.addRoot(kinds.Held, false)
	for goal := range kinds.GoalBoards {
		if err == nil {
			err = s.addRoot(goal, true)
		}
	}
	for next, other := (side{end: 1}), (side{first: 1, end: len(s.arrivals)}); err == nil && !result.Found; {
		// The sides have not met, so a solution is longer than their depths together.
		if result.LowerBound = next.depth + other.depth + 1; result.LowerBound >= upper {
			break
		}
		if other.end-other.first < next.end-next.first {
			next, other = other, next
		}
		first := len(s.arrivals)
		result.Moves, err = s.expand(next)
		result.Found, next = result.Moves != nil, side{first, len(s.arrivals), next.depth + 1}
	}
	return result, err
}

func (s *bothEnds) addRoot(kinds []sliding.Kind, isGoal bool) error {
	root := arrival{blank: uint8(slices.Index(kinds, sliding.Kind(blankLabel))), last: noMove, fromGoal: isGoal}
	for cell, kind := range kinds {
		root.board.flip(uint8(cell), label(kind))
	}
	_, err := s.add(&root)
	return err
}

// expand adds a side's next layer, unless that meets the other side and so gives a solution.
func (s *bothEnds) expand(from side) ([]sliding.Move, error) {
	for parent := from.first; parent < from.end; parent++ {
		if _, err := s.meter.Yield(1); err != nil {
			return nil, err
		}
		s.meter.Count(1, 0)
		for _, slide := range s.slides.from[s.arrivals[parent].blank] {
			child := s.arrivals[parent]
			if child.last != noMove && !s.problem.Metric.MayFollow(child.last, slide.Move) {
				continue
			}
			for child.parent, child.last = uint32(parent), slide.Move; child.blank != slide.to; child.blank += slide.stride {
				l := child.board.at(child.blank + slide.stride)
				child.board.flip(child.blank, l)
				child.board.flip(child.blank+slide.stride, l)
			}
			s.meter.Count(0, 1)
			switch seen, err := s.add(&child); {
			case err != nil:
				return nil, err
			case seen.fromGoal && !child.fromGoal:
				return append(sliding.Undo(s.wayBack(&child)), s.wayBack(seen)...), nil
			case child.fromGoal && !seen.fromGoal:
				return append(sliding.Undo(s.wayBack(seen)), s.wayBack(&child)...), nil
			}
		}
	}
	return nil, nil
}

// add returns the first arrival at a board, which is a copy of this one if the board is new.
func (s *bothEnds) add(a *arrival) (*arrival, error) {
	if len(s.arrivals) == cap(s.arrivals) {
		if err := s.grow(); err != nil {
			return nil, err
		}
	}
	slot := s.slotOf(&a.board)
	if *slot == 0 {
		s.arrivals = append(s.arrivals, *a)
		*slot = uint32(len(s.arrivals))
	}
	return &s.arrivals[*slot-1], nil
}

func (s *bothEnds) slotOf(b *board) *uint32 {
	for i := b.hashBelow(len(s.slots)); ; i = (i + 1) & (len(s.slots) - 1) {
		if slot := &s.slots[i]; *slot == 0 || s.arrivals[*slot-1].board == *b {
			return slot
		}
	}
}

func (s *bothEnds) grow() error {
	const fewest = 128
	size := max(4*len(s.arrivals), fewest)
	arrivals, err := memory.Make[arrival](s.account, size)
	if err != nil {
		return err
	}
	memory.Free(s.account, s.slots)
	if s.slots, err = memory.Make[uint32](s.account, 2*size); err != nil {
		return err
	}
	older := s.arrivals
	defer memory.Free(s.account, older)
	s.arrivals = arrivals[:copy(arrivals, older)]
	for i := range older {
		*s.slotOf(&older[i].board) = uint32(i + 1)
	}
	return nil
}

// wayBack is the moves from an arrival to its root.
func (s *bothEnds) wayBack(a *arrival) (moves []sliding.Move) {
	for ; a.last != noMove; a = &s.arrivals[a.parent] {
		for cell := int(a.blank); cell != int(s.arrivals[a.parent].blank); cell, _ = s.problem.Start.Neighbor(cell, a.last.Reverse()) {
			moves = append(moves, a.last.Reverse())
		}
	}
	return moves
}
