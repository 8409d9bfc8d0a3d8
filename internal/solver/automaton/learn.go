package automaton

import (
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

const maxLength = 32

// ReversalsOnly is the effort at which Learn refuses only a move that undoes the
// last one. That automaton allows every shortest route.
const ReversalsOnly = 1

// Learn returns an automaton for a shape of up to 25 cells. It refuses all
// redundant sequences up to a length, which grows until the sequences of that
// length number at least effort.
func Learn(limiter *limit.Limiter, shape sliding.Shape, effort int) (Automaton, error) {
	l := learner{limiter: limiter, shape: shape, seen: map[effect]struct{}{}}
	for length := 2; ; length++ {
		if err := l.compile(); err != nil {
			return nil, err
		}
		if l.tried >= effort || length > maxLength {
			return l.rows, nil
		}
		l.tried = 0
		for blank := range shape.Cells() {
			if err := l.findRedundant(blank, length); err != nil {
				return nil, err
			}
		}
	}
}

// effect says for each cell where its tile began, in five bits. The last of 25
// cells follows from the others, and is left out.
type effect [2]uint64

type learner struct {
	limiter   *limit.Limiter
	steps     int
	shape     sliding.Shape
	rows      Automaton
	redundant []sequence
	seen      map[effect]struct{}
	tried     int
	origins   [25]uint8
	effect    effect
}

// step counts a piece of work of some 100 ns, and yields after every so many.
func (l *learner) step() error {
	l.steps++
	if l.steps%2048 != 0 {
		return nil
	}
	return l.limiter.Yield()
}

// findRedundant tries, in order, the sequences of one length that the automaton
// allows so far. All but their last move is a shortest route, so one with the
// same effect is as long or two moves shorter.
func (l *learner) findRedundant(blank, length int) error {
	clear(l.seen)
	for cell := range l.shape.Cells() {
		l.put(cell, uint8(cell))
	}
	if err := l.extend(sequence{from: uint8(blank)}, l.rows.Start(blank), blank, length-2); err != nil {
		return err
	}
	return l.extend(sequence{from: uint8(blank)}, l.rows.Start(blank), blank, length)
}

func (l *learner) extend(s sequence, state State, blank, movesLeft int) error {
	if movesLeft == 0 {
		l.tried++
		known := len(l.seen)
		l.seen[l.effect] = struct{}{}
		if len(l.seen) == known {
			l.redundant = append(l.redundant, s)
		}
		return l.step()
	}
	for move := range sliding.MoveCount {
		if state.Allowed()>>move&1 == 0 {
			continue
		}
		next := l.rows.After(state, move)
		cell, _ := l.shape.Neighbor(blank, move)
		l.swap(blank, cell)
		if err := l.extend(sequence{s.moves | uint64(move)<<(2*s.length), s.from, s.length + 1}, next, cell, movesLeft-1); err != nil {
			return err
		}
		l.swap(blank, cell)
	}
	return nil
}

func (l *learner) swap(a, b int) {
	wasAtA := l.origins[a]
	l.put(a, l.origins[b])
	l.put(b, wasAtA)
}

func (l *learner) put(cell int, origin uint8) {
	const cellsPerWord = 12
	if word := cell / cellsPerWord; word < len(l.effect) {
		l.effect[word] ^= uint64(l.origins[cell]^origin) << (5 * (cell % cellsPerWord))
	}
	l.origins[cell] = origin
}

// LearningBytes bounds the memory that Learn uses, and so the size of its result.
func LearningBytes(effort int) int64 { return 40 * int64(effort) }

// sequence is up to 32 moves from a cell, two bits each, the first lowest.
type sequence struct {
	moves        uint64
	from, length uint8
}

// compile makes the Aho-Corasick automaton that refuses the redundant sequences,
// none of which may hold another.
func (l *learner) compile() error {
	trie, err := l.trie()
	if err != nil {
		return err
	}

	// Breadth first, each prefix becomes a state. A move that extends no prefix
	// goes where it would from the fallback: the longest suffix that is a state.
	type prefix struct {
		node, fallback State
		blank          int
	}
	prefixes := make([]prefix, 1, len(trie))
	for blank := range l.shape.Cells() {
		prefixes = append(prefixes, prefix{rootOf(blank), none, blank})
	}
	rows := make(Automaton, len(trie))
	for state := 1; state < len(prefixes); state++ {
		if err := l.step(); err != nil {
			return err
		}
		p := prefixes[state]
		for move := range sliding.MoveCount {
			blank, inside := l.shape.Neighbor(p.blank, move)
			child := trie[p.node][move]
			if !inside || child == complete {
				continue
			}
			next := rootOf(blank)
			if p.fallback != none {
				next = rows[p.fallback][move]
			}
			if child != none {
				prefixes = append(prefixes, prefix{child, next, blank})
				next = State(len(prefixes) - 1)
			}
			rows[state][move] = next
		}
	}
	for i := range rows {
		if err := l.step(); err != nil {
			return err
		}
		for move, row := range rows[i] {
			rows[i][move] = rows.state(row)
		}
	}
	l.rows = rows
	return nil
}

// While rows hold plain numbers, none marks a move that leads nowhere. In a
// trie, complete marks the last move of a sequence.
const (
	none     State = 0
	complete       = ^none
)

func (l *learner) trie() ([]Row, error) {
	trie := make([]Row, 1+l.shape.Cells())
	for _, s := range l.redundant {
		if err := l.step(); err != nil {
			return nil, err
		}
		node, moves := rootOf(int(s.from)), s.moves
		for range s.length - 1 {
			if trie[node][moves&3] == none {
				trie[node][moves&3] = State(len(trie))
				trie = append(trie, Row{})
			}
			node, moves = trie[node][moves&3], moves>>2
		}
		trie[node][moves&3] = complete
	}
	return trie, nil
}
