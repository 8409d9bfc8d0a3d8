package multitile

import (
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// maxThreshold is the most slides that a path can hold. No board that has tables needs so many.
const maxThreshold = 64

var errThreshold = errors.New("multitile: the threshold is above the longest path")

// iteration is one depth-first search for the solutions of exactly threshold slides, each
// along the other axis than the one before. At the optimal cost, those are all that there are.
type iteration struct {
	threshold int
	// endsEarly ends the iteration once it has visited a solution.
	endsEarly bool
	visit     func(moves []sliding.Move)
	interrupt <-chan struct{}
}

// start is a board to search from, measured for each way that a solution can begin and end.
type start struct {
	*Heuristic
	puzzle sliding.Puzzle
	frame  pdb.Frame
	// roots is indexed by the axis of the first slide, and then that of the last.
	roots [2][2]node
}

func (h *Heuristic) newStart(p sliding.Puzzle) *start {
	s := &start{Heuristic: h, puzzle: p, frame: pdb.FrameOf(p.Goal)}
	board, blank := s.frame.Standard(p.Start)
	lines := h.graph.linesThrough(blank)
	for first := range s.roots {
		for last, views := range h.views {
			root := &s.roots[first][last]
			root.line, root.from = lines[first], lines[1-first]
			for i, v := range views {
				root.views[i] = v.measure(&board, blank, root.line)
			}
		}
	}
	return s
}

// estimate is a lower bound on the slides, and 0 only at the goal.
func (s *start) estimate() int {
	if s.puzzle.Start.Equal(s.puzzle.Goal) {
		return 0
	}
	return 1 + min(s.roots[rows][rows].h(), s.roots[rows][columns].h(), s.roots[columns][rows].h(), s.roots[columns][columns].h())
}

// iterate runs an iteration on as many threads as are idle. With no error, it has
// either ended early, or visited every solution.
func (s *start) iterate(l *limit.Limiter, account *memory.Account, it iteration) error {
	switch {
	case it.threshold > maxThreshold:
		return errThreshold
	case it.threshold == 0:
		if s.estimate() == 0 {
			it.visit([]sliding.Move{})
		}
		return nil
	}
	// The number of slides ties the last one's axis to the first one's. The root that
	// looks nearer goes first: its tree is the likelier to hold a solution.
	edges, e := it.threshold-1, new(expander)
	axes := []int{rows, columns}
	if s.roots[columns][(columns+edges)%2].h() < s.roots[rows][edges%2].h() {
		slices.Reverse(axes)
	}
	for _, first := range axes {
		last := (first + edges) % 2
		root := s.roots[first][last]
		root.edgesLeft = uint8(edges)
		if root.h() > edges {
			continue
		}
		goOn := true
		t := traversal{heuristic: s.Heuristic, views: s.views[last], account: account, interrupt: it.interrupt}
		t.visit = func(leaf *node) bool {
			if moves, solves := s.spell(leaf, root, last); solves {
				it.visit(moves)
				goOn = !it.endsEarly
			}
			return goOn
		}
		if err := t.run(l, e, root); err != nil || !goOn {
			return err
		}
	}
	return nil
}

// forward is the move along an axis towards later lines.
func forward(axis int) sliding.Move {
	return [...]sliding.Move{rows: sliding.Right, columns: sliding.Down}[axis]
}

// spell gives the single steps of the path to a leaf, and of the last slide, which takes
// the blank home. A leaf is at the target in every view, but tiles that share a label in
// all of them may still be exchanged, so it also reports whether the steps solve the puzzle.
func (s *start) spell(leaf *node, root node, lastAxis int) (moves []sliding.Move, solves bool) {
	// Each slide goes along one of these lines, from the line before it to the one after.
	lines := make([]line, root.edgesLeft+3)
	lines[0], lines[1] = root.from, root.line
	lines[len(lines)-1] = s.graph.linesThrough(s.frame.Home)[1-lastAxis]
	for i, rest := len(lines)-2, leaf.path; i > 1; i-- {
		first, _ := s.graph.lines(s.graph.axisOf(lines[i%2]))
		rest, lines[i] = rest.before(first)
	}
	for i := 1; i < len(lines)-1; i++ {
		move, steps := forward(s.graph.axisOf(lines[i])), int(lines[i+1])-int(lines[i-1])
		switch {
		case steps == 0:
			return nil, false // the blank was home a slide earlier
		case steps < 0:
			move, steps = move.Reverse(), -steps
		}
		moves = append(moves, slices.Repeat([]sliding.Move{move}, steps)...)
	}
	s.frame.Restore(moves)
	return moves, s.puzzle.SolvedBy(moves)
}
