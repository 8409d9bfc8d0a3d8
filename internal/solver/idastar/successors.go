package idastar

import (
	"math/bits"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
)

// successors holds those of some nodes that are being expanded. Half of them are beyond the
// threshold, so a successor is at first only a slide and a slack, under one number in the
// arrays below. Each partition is asked about those that the earlier ones left, and the rest become nodes.
type successors struct {
	batch  pdb.Batch
	slacks [pdb.BatchSize]slack
	// moved has the state of the pattern that each successor moves, by partition.
	moved [maxPartitions][pdb.BatchSize]pdb.PatternState
	// count is how many are left, and the batch's Live has their numbers.
	count  int
	kernel pdb.Kernel
}

// begin generates the successors of some nodes, locates their first entries, and returns how many there are.
func (e *expander) begin(s *successors, parents []slot) int {
	// A vector takes as long for one entry as for eight, and the tables
	// of a 3x3 are so nearly exact that most of its batches are of a few nodes.
	const leastForVectors, tinyCells = 8, 9
	s.count, s.kernel, s.batch.Live = e.generateFast(s, parents), e.kernel, e.everyNumber
	if s.count < leastForVectors && e.shape.Cells() <= tinyCells {
		s.kernel = min(s.kernel, pdb.BMI2)
	}
	e.locate(s, 0)
	return s.count
}

// generate fills the batch with the successors that the automaton allows.
func (e *expander) generate(s *successors, parents []slot) (count int) {
	for _, i := range parents {
		parent := e.at(i)
		allowed := parent.route.Allowed()
		for _, slide := range e.moves.slides[parent.blank][allowed][:bits.OnesCount32(allowed)] {
			slide.Tile = parent.tiles[slide.From]
			s.batch.Queries[count], s.slacks[count] = pdb.Query{Slide: slide, Parent: i}, parent.slack
			count++
		}
	}
	return count
}

// locate finds one partition's entries, and has the processor fetch them.
func (e *expander) locate(s *successors, partition int) {
	if s.count > 0 {
		e.partitions[partition].LocateBatch(s.kernel, &s.batch, s.count, e.words[headWords+e.firstPattern[partition]:], &s.moved[partition])
	}
}

// prune drops the successors that are beyond the threshold by the partition that was located last.
func (s *successors) prune(partition int) {
	if s.count > 0 {
		s.count = s.filterFast(partition)
	}
}

// filter reads one partition's entries, and brings the slacks up to date. It writes
// every successor back and keeps it by counting it, because a branch could not be predicted.
func (s *successors) filter(partition int) (kept int) {
	b, moved, shift := &s.batch, &s.moved[partition], uint(8*partition)%64
	for i, number := range b.Live[:s.count] {
		after, rose := b.Probes[i].Read()
		left := s.slacks[number] - slack(rose)<<shift
		moved[number], s.slacks[number], b.Live[uint8(kept)] = after, left, number
		kept += int(^left>>shift>>7) & 1
	}
	return kept
}

// writeChildren writes the node of each successor, one to a slot, and leaves its parent
// allowing only the moves that were pruned. It returns the greatest g among them, and
// as nearest the greatest thresholdLessH, which is the threshold if one of them is the goal.
func (e *expander) writeChildren(s *successors, slots []slot) (deepest, nearest int) {
	for i, number := range s.batch.Live[:len(slots)] {
		q := &s.batch.Queries[number]
		copy(e.wordsAt(slots[i]), e.wordsAt(q.Parent))
		parent, child := e.at(q.Parent), e.at(slots[i])
		child.tiles[q.To], child.blank = q.Tile, q.From
		child.route = e.automaton.After(parent.route, q.Move)
		parent.route = parent.route.Without(q.Move)
		child.path.set(int(parent.g), q.Move)
		child.g, child.slack = parent.g+1, s.slacks[number]
		for partition, pattern := range e.movedBy[q.Tile][:len(e.partitions)] {
			child.patterns[pattern] = s.moved[partition][number]
		}
		deepest, nearest = max(deepest, int(child.g)), max(nearest, child.thresholdLessH())
	}
	return deepest, nearest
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
