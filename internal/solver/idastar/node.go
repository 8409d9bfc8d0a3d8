package idastar

import (
	"math"
	"unsafe"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/automaton"
	"slidesolver/internal/solver/pdb"
)

// node is a board that an iteration has reached. It is complete in itself, with no
// link to its parent, so it can be expanded in any order, handed to another
// thread, or kept for the next iteration.
//
//	bytes     field     holds
//	 0 to 24  tiles     the tile in each cell
//	25        blank     the blank's cell
//	26 to 27  g         the moves from the root
//	28 to 31  route     the automaton's state, and with it the moves still to try
//	32 to 39  slack     how far f is below the threshold, by each partition
//	40 to 63  path      the first moves from the root
//	64 on     patterns  a word for each pattern of each partition, end to end
//
// The automaton is that of package automaton, which prunes duplicate paths. Only the
// patterns in use exist in memory: a node takes 96 bytes with a 4x4's large tables, and up
// to 320 on a 5x5. So nodes are stored and copied as words, and read through a pointer.
type node struct {
	// tiles is stale in the blank's cell.
	tiles    pdb.Board
	blank    uint8
	g        uint16
	route    automaton.State
	slack    slack
	path     path
	patterns [maxPartitions*pdb.MaxPatterns + copyWords]pdb.PatternState
}

// word is eight bytes of a node. Its type lets pdb read pattern states straight from a stack.
type word = pdb.PatternState

const (
	headWords = int(unsafe.Offsetof(node{}.patterns) / 8)
	// copyWords divides the size of every node, so that whole vectors can copy it.
	copyWords = 4
)

// slack stands in for h, which a node does not store. It has a byte for each
// partition, the first lowest, that holds (threshold - g - h) / 2 for that
// partition's h.
//
// A move adds 1 to g, and a one-bit table says whether h fell by 1 or rose by 1.
// If it fell, f and the slack stay as they are. If it rose, f is 2 higher, and the
// byte 1 lower. So the byte counts the rises that are still allowed, and a child
// is beyond the threshold just when the byte goes negative, which its top bit
// shows. That borrows from the next byte, but such a child is dropped anyway.
// Adding 1 to each byte readies a node for the next threshold.
type slack uint64

const (
	maxPartitions = 8
	maxSlack      = math.MaxInt8
)

// thresholdLessH is the threshold less the first partition's h. So it equals the
// threshold at the goal, and nowhere else.
func (n *node) thresholdLessH() int { return int(n.g) + 2*int(uint8(n.slack)) }

// pathMoves is the number of moves that a node remembers.
const pathMoves = 95

// path is the first moves from the root, two bits each, the first lowest. All
// later moves go into one more place, which saves a branch and is never read.
type path [(pathMoves + 1) / 4]uint8

func (p *path) set(g int, move sliding.Move) {
	g = min(g, pathMoves)
	p[g/4] |= uint8(move) << (g % 4 * 2)
}

// appendTo appends the moves that a node at this depth remembers.
func (p *path) appendTo(moves []sliding.Move, depth int) []sliding.Move {
	for g := range min(depth, pathMoves) {
		moves = append(moves, sliding.Move(p[g/4]>>(g%4*2)&3))
	}
	return moves
}

// slot is the offset of a node in a stack's words.
type slot = uint32

// stack holds the nodes that one thread has yet to expand. Nodes stay where
// they are written, and only their slots are pushed and popped.
type stack struct {
	account  *memory.Account
	words    []word
	slotSize int
	open     []slot
	free     []slot
	// used is the words that have held a node.
	used int
}

func (s *stack) at(i slot) *node { return (*node)(unsafe.Pointer(&s.words[i])) }

func (s *stack) wordsAt(i slot) []word { return s.words[i:][:s.slotSize] }

// makeRoom makes sure that there are so many free slots.
func (s *stack) makeRoom(nodes int) error {
	missing := nodes - len(s.free)
	if missing <= 0 {
		return nil
	}
	// The spare words let a pointer to the last node cover a node of full size.
	if need := s.used + missing*s.slotSize + int(unsafe.Sizeof(node{})/8); need > len(s.words) {
		if err := s.account.Reserve(stackBytes(2*need) - stackBytes(len(s.words))); err != nil {
			return err
		}
		s.words = append(make([]word, 0, 2*need), s.words[:s.used]...)[:2*need]
	}
	s.free = longer(s.free, missing)
	fresh, first, size := s.free[len(s.free)-missing:], s.used, s.slotSize
	for i := range fresh {
		fresh[i] = slot(first + i*size)
	}
	s.used += missing * size
	return nil
}

// stackBytes counts as much again for the slots and for arrays that were outgrown.
func stackBytes(words int) int64 { return 2 * memory.SizeOf[word](words) }

// push adds nodes that are laid end to end.
func (s *stack) push(nodes []word) error {
	if err := s.makeRoom(len(nodes) / s.slotSize); err != nil {
		return err
	}
	for ; len(nodes) > 0; nodes = nodes[s.slotSize:] {
		i := s.free[len(s.free)-1]
		copy(s.wordsAt(i), nodes)
		s.open, s.free = append(s.open, i), s.free[:len(s.free)-1]
	}
	return nil
}

// takeEvery removes every nth node, from the bottom up, and appends it to nodes.
func (s *stack) takeEvery(n int, nodes []word) []word {
	kept := s.open[:0]
	for place, i := range s.open {
		if place%n == 0 {
			nodes, s.free = append(nodes, s.wordsAt(i)...), append(s.free, i)
		} else {
			kept = append(kept, i)
		}
	}
	s.open = kept
	return nodes
}
