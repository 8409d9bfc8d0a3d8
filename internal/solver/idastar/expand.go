package idastar

import (
	"math/bits"
	"slices"
	"unsafe"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/automaton"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// These are the numbers of nodes to expand together. Larger batches hide more of
// the wait for memory, and smaller ones waste less once the goal is near.
const (
	nearGoalBatch    = 8
	usualFringeBatch = 40
	traversalBatch   = 80
)

// searchTables is what the threads of an iteration share and only read.
type searchTables struct {
	shape      sliding.Shape
	automaton  automaton.Automaton
	partitions []*pdb.Partition
	kernel     pdb.Kernel
	// firstPattern is where each partition's patterns start among a node's, and
	// movedBy is where a tile's own pattern is, for each partition.
	firstPattern [maxPartitions]int
	movedBy      [32][maxPartitions]uint8
	nodeWords    int
	// slackStep has a 1 for each partition.
	slackStep slack
}

func newSearchTables(shape sliding.Shape, a automaton.Automaton, partitions []*pdb.Partition, kernel pdb.Kernel) *searchTables {
	t, patterns := &searchTables{shape: shape, automaton: a, partitions: partitions, kernel: kernel}, 0
	for i, p := range partitions {
		for tile := range shape.Cells() {
			t.movedBy[tile][i] = uint8(patterns + p.PatternOf(uint8(tile)))
		}
		t.firstPattern[i] = patterns
		t.slackStep |= 1 << (8 * i)
		patterns += p.Patterns()
	}
	t.nodeWords = (headWords + patterns + copyWords - 1) / copyWords * copyWords
	return t
}

// expander is one thread's stack, and the batch that it is working on. Most
// successors are beyond the threshold, so a successor is at first only a slide and
// a slack, under one number in the arrays below. It becomes a node if it survives.
type expander struct {
	batch  pdb.Batch
	slacks [pdb.BatchSize]slack
	// moved has the state of the pattern that each successor moves, by partition.
	moved [maxPartitions][pdb.BatchSize]pdb.PatternState
	// everyNumber counts from 0.
	everyNumber [pdb.BatchSize]uint8
	moves       moveTable
	stack
	*searchTables

	// Nodes that had a child beyond the threshold go to frontier while keepsFrontier
	// is true, and are offered to bestFrontier unless that is nil.
	frontier      frontier
	keepsFrontier bool
	bestFrontier  *bestFrontier
}

func (e *expander) reset(account *memory.Account, tables *searchTables) {
	if e.moves.shape != tables.shape {
		e.moves.fill(tables.shape)
		for number := range e.everyNumber {
			e.everyNumber[number] = uint8(number)
		}
	}
	e.stack = stack{account: account, words: e.words, slotSize: tables.nodeWords, open: e.open[:0], free: e.free[:0]}
	e.searchTables, e.keepsFrontier, e.frontier.nodes = tables, false, e.frontier.nodes[:0]
}

func (e *expander) bytes() int64 { return int64(unsafe.Sizeof(*e)) + stackBytes(len(e.words)) }

// solution is what a node at the goal knows of its way there.
type solution struct {
	path   path
	length int
}

// expand replaces up to so many of the top nodes with their children that are
// within the threshold. Children at the goal are returned instead.
func (e *expander) expand(meter *limit.Meter, most, threshold int) (solutions []solution, err error) {
	count, err := meter.Yield(min(len(e.open), most))
	if err != nil {
		return nil, err
	}
	if err := e.makeRoom(3*count + 1); err != nil { // only a root has four children
		return nil, err
	}
	top := len(e.open) - count
	parents := e.open[top:]
	generated := e.generateFast(parents)
	meter.Count(count, generated)
	kept := e.pruneFast(generated)

	var slots [pdb.BatchSize]slot
	children := slots[:copy(slots[:], e.free[len(e.free)-len(kept):])]
	e.free = e.free[:len(e.free)-len(kept)]
	deepest, nearest := e.writeChildrenFast(kept, children)
	if nearest == threshold {
		children, solutions = e.takeSolutions(children, threshold)
	}
	if e.bestFrontier != nil {
		e.bestFrontier.offer(e, parents, deepest)
	}
	if e.keepsFrontier {
		e.retain(parents)
	} else {
		e.free = append(e.free, parents...)
	}
	e.open = append(e.open[:top], children...)
	return solutions, nil
}

// generate fills the batch with the successors that the automaton allows.
func (e *expander) generate(parents []slot) (count int) {
	for _, i := range parents {
		parent := e.at(i)
		allowed := parent.route.Allowed()
		for _, slide := range e.moves.slides[parent.blank][allowed][:bits.OnesCount32(allowed)] {
			slide.Tile = parent.tiles[slide.From]
			e.batch.Queries[count], e.slacks[count] = pdb.Query{Slide: slide, Parent: i}, parent.slack
			count++
		}
	}
	return count
}

// prune returns the numbers of the successors that are within the threshold by
// every partition. Each partition is asked only about those that the earlier ones kept.
func (e *expander) prune(count int) (kept []uint8) {
	e.batch.Live = e.everyNumber
	for i, partition := range e.partitions {
		if count == 0 {
			break
		}
		partition.LocateBatch(e.kernel, &e.batch, count, e.words[headWords+e.firstPattern[i]:])
		count = e.filterFast(count, i)
	}
	return e.batch.Live[:count]
}

// filter reads one partition's entries, and brings the slacks up to date. It writes
// every successor back and keeps it by counting it, because a branch could not be predicted.
func (e *expander) filter(count, partition int) (kept int) {
	b, moved, shift := &e.batch, &e.moved[partition], uint(8*partition)%64
	for i, number := range b.Live[:count] {
		after, rose := b.Probes[i].Read()
		left := e.slacks[number] - slack(rose)<<shift
		moved[number], e.slacks[number], b.Live[uint8(kept)] = after, left, number
		kept += int(^left>>shift>>7) & 1
	}
	return kept
}

// writeChildren writes the node of each kept successor, one to a slot, and leaves its parent
// allowing only the moves that were pruned. It returns the greatest g among them, and
// as nearest the greatest thresholdLessH, which is the threshold if one of them is the goal.
func (e *expander) writeChildren(kept []uint8, slots []slot) (deepest, nearest int) {
	for i, number := range kept {
		q := &e.batch.Queries[number]
		copy(e.wordsAt(slots[i]), e.wordsAt(q.Parent))
		parent, child := e.at(q.Parent), e.at(slots[i])
		child.tiles[q.To], child.blank = q.Tile, q.From
		child.route = e.automaton.After(parent.route, q.Move)
		parent.route = parent.route.Without(q.Move)
		child.path.set(int(parent.g), q.Move)
		child.g, child.slack = parent.g+1, e.slacks[number]
		for partition, pattern := range e.movedBy[q.Tile][:len(e.partitions)] {
			child.patterns[pattern] = e.moved[partition][number]
		}
		deepest, nearest = max(deepest, int(child.g)), max(nearest, child.thresholdLessH())
	}
	return deepest, nearest
}

// takeSolutions frees the children that are at the goal.
func (e *expander) takeSolutions(children []slot, threshold int) (others []slot, solutions []solution) {
	others = slices.DeleteFunc(children, func(i slot) bool {
		n := e.at(i)
		isGoal := n.thresholdLessH() == threshold
		if isGoal {
			solutions, e.free = append(solutions, solution{n.path, int(n.g)}), append(e.free, i)
		}
		return isGoal
	})
	return others, solutions
}

// moveTable lists, for a blank's cell and a set of moves, their slides without the tiles.
type moveTable struct {
	slides [pdb.MaxCells][1 << sliding.MoveCount][sliding.MoveCount]pdb.Slide
	shape  sliding.Shape
}

func (t *moveTable) fill(shape sliding.Shape) {
	*t = moveTable{shape: shape}
	for blank := range shape.Cells() {
		// The lowest move of a set goes in front of the list for the others.
		for moves := uint(1); moves < 1<<sliding.MoveCount; moves++ {
			move := sliding.Move(bits.TrailingZeros(moves))
			if from, inside := shape.Neighbor(blank, move); inside {
				others := t.slides[blank][moves&(moves-1)]
				t.slides[blank][moves] = [...]pdb.Slide{{Move: move, From: uint8(from), To: uint8(blank)}, others[0], others[1], others[2]}
			}
		}
	}
}
