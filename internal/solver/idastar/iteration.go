package idastar

import (
	"fmt"
	"slices"
	"unsafe"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/automaton"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
)

// Tree is the search tree of one puzzle, for one goroutine at a time.
type Tree struct {
	engine *Engine
	set    *pdb.Set
	frame  pdb.Frame
	start  position
	// partitions are those that iterations read, and sample is how they were chosen.
	partitions []*pdb.Partition
	sample     sample
	// fitting is nil until Fit is called.
	fitting *fitting
}

// NewTree takes a solvable puzzle, and a set for its goal's class that must outlast the tree.
func (e *Engine) NewTree(p sliding.Puzzle, set *pdb.Set) *Tree {
	t := &Tree{engine: e, set: set, frame: pdb.FrameOf(p.Goal), partitions: set.FirstPartitions()}
	t.start.board, t.start.blank = t.frame.Standard(p.Start)
	return t
}

// Iteration asks for the solutions that start with Prefix and have at most
// Threshold moves in all. A solution ends at its first arrival at the goal, and
// never undoes its last move.
type Iteration struct {
	Prefix    []sliding.Move
	Threshold int
	Shortcuts
	// Visit is given each solution, prefix included, to keep. Calls come one at a time,
	// from any thread and in no fixed order. They hold up the search, so should be brief.
	Visit func(moves []sliding.Move)
	// Interrupt ends the iteration with search.ErrInterrupted when it closes.
	Interrupt <-chan struct{}
}

// Shortcuts each save work by leaving out solutions. With none, an iteration visits them all.
//
// Automaton and Mirror never leave out the first optimal solution, in the order
// of moves in standard position. Which one that is depends on the puzzle alone. So
// subtrees that together cover an iteration find it, even if each is searched with
// other tables, another automaton or other shortcuts.
type Shortcuts struct {
	// Automaton skips a sequence of moves, in the prefix too, if an earlier one has the same effect.
	Automaton bool
	// Mirror skips half of the first moves of a puzzle that is its own mirror image.
	Mirror bool
	// EarlyEnd ends the iteration once it has visited a solution.
	EarlyEnd bool
}

// AllShortcuts suits a search for one solution.
func AllShortcuts() Shortcuts { return Shortcuts{Automaton: true, Mirror: true, EarlyEnd: true} }

// Iterate runs one iteration, on as many threads as l can lend. Without an error
// it has either ended early, or searched the whole subtree.
func (t *Tree) Iterate(l *limit.Limiter, account *memory.Account, spec Iteration) error {
	it, err := t.newIteration(l, account, spec, t.partitions)
	if err != nil {
		return err
	}
	return it.run()
}

// position is a board in standard position, with the moves that led to it.
type position struct {
	board pdb.Board
	blank int
	moves []sliding.Move
	// route is the automaton's state, or 0 once it has refused one of the moves.
	route automaton.State
}

// iteration is an Iteration under way. Its nodes count g and their paths from root.
type iteration struct {
	Iteration
	*searchTables
	tree    *Tree
	limiter *limit.Limiter
	account *memory.Account
	root    position
	// rootNode has no slack yet, and rootH has its h by each partition.
	rootNode node
	rootH    [maxPartitions]int
	// bestFrontier, unless nil, is offered the nodes that the threshold cuts off.
	bestFrontier *bestFrontier
	// unfinished holds the first moves of solutions that are longer than a node's path.
	unfinished map[path]struct{}
}

func (t *Tree) newIteration(l *limit.Limiter, account *memory.Account, spec Iteration, partitions []*pdb.Partition) (it *iteration, err error) {
	rows := t.set.Automaton
	if !spec.Automaton {
		if rows, err = automaton.Learn(l, t.frame.Shape, automaton.ReversalsOnly); err != nil {
			return nil, err
		}
	}
	it = &iteration{
		Iteration: spec, tree: t, limiter: l, account: account, root: t.start,
		searchTables: newSearchTables(t.frame.Shape, rows, partitions, t.engine.kernel),
	}
	it.startRoute()
	for i, move := range spec.Prefix {
		if !it.moveRoot(t.frame.StandardMove(move)) {
			return nil, fmt.Errorf("move %d of the prefix, %v, leaves the board", i+1, move)
		}
	}
	it.measureRoot()
	return it, nil
}

// startRoute has the automaton start at the root, as if no move had been made.
func (it *iteration) startRoute() {
	it.root.route = it.automaton.Start(it.root.blank)
	// Mirroring swaps up with left and right with down. Of a solution and its
	// mirror image, the one that comes first starts up or right.
	if it.Mirror && it.root.isOwnMirrorImage(it.shape) {
		it.root.route = it.root.route.Without(sliding.Down).Without(sliding.Left)
	}
}

// isOwnMirrorImage reports that flipping a board and its goal over the diagonal
// changes nothing. Such boards are the hardest, as mirrored partitions then agree.
func (p *position) isOwnMirrorImage(shape sliding.Shape) bool {
	side := shape.Width
	flipped := func(cell int) int { return cell%side*side + cell/side }
	if side != shape.Height || flipped(p.blank) != p.blank {
		return false
	}
	for cell, tile := range p.board[:side*side] {
		if int(p.board[flipped(cell)]) != flipped(int(tile)) {
			return false
		}
	}
	return true
}

// moveRoot makes a move, and reports whether it stays on the board.
func (it *iteration) moveRoot(move sliding.Move) bool {
	p := &it.root
	next, inside := it.shape.Neighbor(p.blank, move)
	if !inside {
		return false
	}
	p.board[p.blank], p.board[next] = p.board[next], p.board[p.blank]
	p.blank, p.moves = next, append(p.moves, move)
	if p.route.Allowed()>>move&1 == 0 {
		p.route = 0
	} else {
		p.route = it.automaton.After(p.route, move)
	}
	return true
}

func (it *iteration) measureRoot() {
	it.rootNode = node{tiles: it.root.board, blank: uint8(it.root.blank), route: it.root.route}
	for i, partition := range it.partitions {
		states, sum := partition.Measure(&it.root.board, it.root.blank)
		copy(it.rootNode.patterns[it.firstPattern[i]:], states[:partition.Patterns()])
		it.rootH[i] = sum
	}
}

func (it *iteration) h() int { return slices.Max(it.rootH[:]) }

// movesLeft is the threshold as nodes see it: from the root, and rounded down to
// the parity that every f has.
func (it *iteration) movesLeft() int {
	left := it.Threshold - len(it.root.moves)
	return left - (left-it.rootH[0])&1
}

// rootWords is the root's node, whose h must be within the threshold.
func (it *iteration) rootWords() ([]word, error) {
	it.rootNode.slack = 0
	for i, h := range it.rootH[:len(it.partitions)] {
		rises := (it.movesLeft() - h) / 2
		if rises > maxSlack { // a tree that deep could not be searched anyway
			return nil, fmt.Errorf("the threshold %d is more than %d above the estimate", it.Threshold, 2*maxSlack)
		}
		it.rootNode.slack |= slack(rises) << (8 * i)
	}
	return slices.Clone(unsafe.Slice((*word)(unsafe.Pointer(&it.rootNode)), it.nodeWords)), nil
}

func (it *iteration) run() error {
	switch {
	case it.root.route == 0 || it.h() > it.movesLeft():
		return nil
	case it.h() == 0:
		return it.report(solution{})
	}
	nodes, err := it.rootWords()
	if err != nil {
		return err
	}
	return it.searchBelow(nodes)
}

// searchBelow searches the subtrees of some nodes, which lie end to end, and overwrites them.
func (it *iteration) searchBelow(nodes []word) error {
	if err := traverse(it, nodes); err != nil {
		return err
	}
	return it.finishSolutions()
}

// report visits a solution, or leaves it to finishSolutions if only its first moves are known.
func (it *iteration) report(s solution) error {
	if s.length <= pathMoves {
		moves := s.path.appendTo(slices.Concat(it.root.moves), s.length)
		it.tree.frame.Restore(moves)
		it.Visit(moves)
		return nil
	}
	s.path.set(pathMoves, 3) // so that equal paths differ in no bit
	if _, isKnown := it.unfinished[s.path]; isKnown {
		return nil
	}
	if it.unfinished == nil {
		it.unfinished = map[path]struct{}{}
	}
	it.unfinished[s.path] = struct{}{}
	return it.account.Reserve(memory.SizeOf[path](3)) // a map takes up to thrice its keys
}

// finishSolutions finds the rest of each long solution, by an iteration that
// starts where the known moves end. So near the goal, that costs next to nothing.
func (it *iteration) finishSolutions() error {
	for known := range it.unfinished {
		rest := *it
		rest.root.moves, rest.bestFrontier, rest.unfinished = slices.Clip(it.root.moves), nil, nil
		for _, move := range known.appendTo(nil, pathMoves) {
			rest.moveRoot(move)
		}
		if it.EarlyEnd { // any way to finish will do
			rest.startRoute()
		}
		rest.measureRoot()
		if err := rest.run(); err != nil {
			return err
		}
	}
	it.unfinished = nil
	return nil
}

func (it *iteration) checkInterrupt() error {
	select {
	case <-it.Interrupt:
		return search.ErrInterrupted
	default:
		return nil
	}
}
