package multitile

import (
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/deepening"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// maxThreshold is the most slides that a path can hold. No board that has tables needs so many.
const maxThreshold = 64

var errThreshold = errors.New("multitile: the threshold is above the longest path")

// VisitSolutions takes a solvable puzzle whose goal is of the heuristic's class, with its optimal cost, and visits each optimal solution once.
// The moves are the visitor's to keep. Calls come one at a time, from any thread and in no fixed order.
func (h *Heuristic) VisitSolutions(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, cost int, visit func([]sliding.Move)) error {
	return deepening.Iteration[node, batch](h.newStart(p).trees).VisitSolutions(l, account, cost, visit)
}

// NewProof takes such a puzzle too.
func (h *Heuristic) NewProof(p sliding.Puzzle) *Proof {
	s := h.newStart(p)
	return deepening.NewProof(s.estimate(), s.trees)
}

// Proof is the iterations over one puzzle.
type Proof = deepening.Proof[node, batch]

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
	s.locate(&board, blank, (*view).distance)
	return s
}

// locate makes the roots those of a board in standard position.
func (s *start) locate(board *pdb.Board, blank int, distance func(*view, arrangement, line) int) {
	lines := s.graph.linesThrough(blank)
	for first := range s.roots {
		for last, views := range s.views {
			root := &s.roots[first][last]
			root.line, root.from = lines[first], lines[1-first]
			for i, v := range views {
				a := v.classOf(board, blank, root.line)
				root.views[i] = a | measured(distance(v, a, v.lines[root.line]))<<distanceShift
			}
		}
	}
}

// nearest is a lower bound on the slides before the last one.
func (s *start) nearest() int {
	return min(s.roots[rows][rows].h(), s.roots[rows][columns].h(), s.roots[columns][rows].h(), s.roots[columns][columns].h())
}

// estimate is a lower bound on the slides, and 0 only at the goal.
func (s *start) estimate() int {
	if s.puzzle.Start.Equal(s.puzzle.Goal) {
		return 0
	}
	return 1 + s.nearest()
}

type tree = deepening.Tree[node, batch]

// trees holds the solutions of exactly threshold slides, each along the other
// axis than the one before. At the optimal cost, those are all that there are.
func (s *start) trees(threshold int) (trees []tree, err error) {
	movesLeft := func(n *node) int { return int(n.edgesLeft) }
	// No line is longer than a column, as a class's shape is never wider than high.
	branching := max(2, s.graph.Height-1)
	switch {
	case threshold > maxThreshold:
		return nil, errThreshold
	case threshold == 0:
		isSolved := func(*node) ([]sliding.Move, bool) { return []sliding.Move{}, s.estimate() == 0 }
		return []tree{{MovesLeft: movesLeft, Solution: isSolved}}, nil
	}
	// The number of slides ties the last one's axis to the first one's. The root that
	// looks nearer goes first: its tree is the likelier to hold a solution.
	edges, axes := threshold-1, []int{rows, columns}
	if s.roots[columns][(columns+edges)%2].h() < s.roots[rows][edges%2].h() {
		slices.Reverse(axes)
	}
	for _, first := range axes {
		last := (first + edges) % 2
		root := s.roots[first][last]
		root.edgesLeft = uint8(edges)
		if root.h() <= edges {
			trees = append(trees, tree{
				Root: root, Branching: branching, MovesLeft: movesLeft,
				Expand:   func(b *batch, parents []node) ([]node, int) { return b.expand(s.Heuristic, s.views[last], parents) },
				Solution: func(leaf *node) ([]sliding.Move, bool) { return s.spell(leaf, root, last) },
			})
		}
	}
	return trees, nil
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
