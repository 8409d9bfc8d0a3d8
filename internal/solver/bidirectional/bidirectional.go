// Package bidirectional searches breadth first from the start and from all goal
// boards at once, on boards of up to 25 cells and under either metric.
//
// It needs no heuristic, and each side goes half as deep as a plain search would.
// That suits goals which leave many tiles free or alike: their estimates are weak,
// and their spaces are small, as only the kinds of the tiles matter.
package bidirectional

import (
	"cmp"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/packed"
	"slidesolver/internal/solver/search"
)

// MaxCells is the size of the largest board.
const MaxCells = 25

const (
	// A layer is kept in pieces of up to so many nodes, and each is freed once it is expanded.
	largestPiece = 1 << 16
	// So many nodes are expanded together, so that the reads of their children's slots overlap.
	batchSize = 16
)

// node is a board whose tiles are named by their kinds, with 0 for the blank. Tiles that
// the goal does not tell apart are of one kind.
type node struct {
	board packed.Board
	blank uint8
	// barred has a bit for each direction that could only lead back to an earlier layer.
	barred uint8
}

// side is one half of the search.
type side struct {
	isBackward bool
	depth      int
	// layer holds the boards at that depth, and width counts them.
	layer [][]node
	width int
}

type searcher struct {
	problem sliding.Problem
	account *memory.Account
	meter   *limit.Meter
	reached reachedSet
	// slides lists what can be done from each cell of the blank.
	slides            [MaxCells][]sliding.Slide
	forward, backward side
}

// Solve looks for a solution that costs less than upper, and one that it finds is
// optimal. The goal must not be met already. onBound hears each rise of the lower bound.
func Solve(l *limit.Limiter, account *memory.Account, p sliding.Problem, upper int, onBound func(int)) (search.Result[sliding.Move], error) {
	s := &searcher{problem: p, account: account, meter: l.Meter(), reached: reachedSet{limiter: l, account: account}, backward: side{isBackward: true}}
	defer s.meter.Close()
	for blank := range p.Start.Cells() {
		s.slides[blank] = p.Metric.AppendSlides(nil, p.Start.Shape, blank)
	}
	var result search.Result[sliding.Move]
	err := s.addRoots(l, p.Kinds())
	for err == nil && !result.Found && min(s.forward.width, s.backward.width) > 0 {
		// The sides have not met, so a solution is longer than their depths together.
		result.LowerBound = s.forward.depth + s.backward.depth + 1
		onBound(result.LowerBound)
		if result.LowerBound >= upper {
			break
		}
		narrower := &s.forward
		if s.backward.width < s.forward.width {
			narrower = &s.backward
		}
		result.Moves, err = s.expandLayer(narrower)
		result.Found = result.Moves != nil
	}
	return result, err
}

func (s *searcher) addRoots(l *limit.Limiter, kinds sliding.Kinds) error {
	add := func(to *side, board []sliding.Kind) error {
		root := node{blank: uint8(slices.Index(board, 0))}
		for cell, kind := range board {
			root.board = root.board.Flip(uint8(cell), uint8(kind))
		}
		if err := s.reached.makeRoom(1); err != nil {
			return err
		}
		s.reached.add(s.reached.find(root.board), root.board, to.mark())
		return cmp.Or(s.push(to, root), l.Yield())
	}
	for board := range kinds.GoalBoards {
		if err := add(&s.backward, board); err != nil {
			return err
		}
	}
	return add(&s.forward, kinds.Held)
}

func (s *side) mark() mark { return markOf(s.isBackward, s.depth) }

// push adds a node to a side's layer.
func (s *searcher) push(to *side, n node) error {
	last := len(to.layer) - 1
	if last < 0 || len(to.layer[last]) == cap(to.layer[last]) {
		piece, err := memory.Make[node](s.account, min(max(to.width, batchSize), largestPiece))
		if err != nil {
			return err
		}
		to.layer, last = append(to.layer, piece[:0]), last+1
	}
	to.layer[last] = append(to.layer[last], n)
	to.width++
	return nil
}

// after makes a slide. Going back is never of use, and under the multi-tile metric neither is going on.
func (s *searcher) after(n node, slide sliding.Slide) node {
	width := s.problem.Start.Width
	step := uint8([...]int{sliding.Up: -width, sliding.Right: 1, sliding.Down: width, sliding.Left: -1}[slide.Move%sliding.MoveCount])
	for range slide.Steps {
		kind := n.board.At(n.blank + step)
		n.board, n.blank = n.board.Flip(n.blank, kind).Flip(n.blank+step, kind), n.blank+step
	}
	if n.barred = 1 << slide.Move.Reverse(); s.problem.Metric == sliding.MultiTile {
		n.barred |= 1 << slide.Move
	}
	return n
}

// expandLayer replaces a side's layer with the next, unless it meets the other side and so has a solution.
func (s *searcher) expandLayer(own *side) ([]sliding.Move, error) {
	layer := own.layer
	own.layer, own.width, own.depth = nil, 0, own.depth+1
	var children []node
	for _, piece := range layer {
		for left := piece; len(left) > 0; {
			count, err := s.meter.Yield(min(len(left), batchSize))
			if err != nil {
				return nil, err
			}
			children = s.appendChildren(children[:0], left[:count])
			s.meter.Count(count, len(children))
			if moves, err := s.admit(own, children); moves != nil || err != nil {
				return moves, err
			}
			left = left[count:]
		}
		memory.Free(s.account, piece)
	}
	return nil, nil
}

func (s *searcher) appendChildren(children, parents []node) []node {
	for _, parent := range parents {
		for _, slide := range s.slides[parent.blank] {
			if parent.barred>>slide.Move&1 == 0 {
				children = append(children, s.after(parent, slide))
			}
		}
	}
	return children
}

// admit puts the new ones among some children in their side's layer, or returns the solution through one that the other side has reached.
func (s *searcher) admit(own *side, children []node) ([]sliding.Move, error) {
	if err := s.reached.makeRoom(len(children)); err != nil {
		return nil, err
	}
	for i := range children {
		s.reached.touch(children[i].board)
	}
	for _, child := range children {
		switch slot := s.reached.find(child.board); {
		case slot.isEmpty():
			s.reached.add(slot, child.board, own.mark())
			if err := s.push(own, child); err != nil {
				return nil, err
			}
		case slot.mark().isBackward() != own.isBackward:
			// It is in the other side's last layer, or the sides would have met before.
			return append(sliding.Undo(s.wayBack(child, s.forward)), s.wayBack(child, s.backward)...), nil
		}
	}
	return nil, nil
}

// wayBack is the moves from a board at a side's depth to one of that side's roots.
func (s *searcher) wayBack(n node, along side) (moves []sliding.Move) {
	for along.depth > 0 {
		along.depth--
		for _, slide := range s.slides[n.blank] {
			if next := s.after(n, slide); s.reached.find(next.board).mark() == along.mark() {
				n, moves = next, append(moves, sliding.Moves(slide)...)
				break
			}
		}
	}
	return moves
}
