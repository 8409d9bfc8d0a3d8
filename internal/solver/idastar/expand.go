package idastar

import (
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
	usualFringeBatch = 80
	// The successors of half of these, with the padding of a vector, just fit a pdb.Batch.
	traversalBatch = 160
	// A smaller batch is not worth cutting in two.
	leastForHalves = 24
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

// expander is one thread's stack, and the batch that it is working on.
type expander struct {
	// A batch has two halves. While the entries of one are on their way from memory, the thread works on the other.
	halves [2]successors
	// children has the slots of the batch's successors that became nodes.
	children [2 * pdb.BatchSize]slot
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
	children, generated, deepest, nearest := e.makeChildren(parents)
	meter.Count(count, generated)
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

// makeChildren writes the successors that are within the threshold to free slots. See writeChildren for deepest and nearest.
func (e *expander) makeChildren(parents []slot) (children []slot, generated, deepest, nearest int) {
	halves := e.halves[:min(1+len(parents)/leastForHalves, len(e.halves))]
	for i := range halves {
		generated += e.begin(&halves[i], parents[i*len(parents)/len(halves):(i+1)*len(parents)/len(halves)])
	}
	last := len(e.partitions) - 1
	for partition := range last {
		for i := range halves {
			halves[i].prune(partition)
			e.locate(&halves[i], partition+1)
		}
	}
	children = e.children[:0]
	for i := range halves {
		halves[i].prune(last)
		free := len(e.free) - halves[i].count
		g, thresholdLessH := e.writeChildrenFast(&halves[i], e.free[free:])
		children, e.free = append(children, e.free[free:]...), e.free[:free]
		deepest, nearest = max(deepest, g), max(nearest, thresholdLessH)
	}
	return children, generated, deepest, nearest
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
