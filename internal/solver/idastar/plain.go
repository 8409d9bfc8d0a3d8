package idastar

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/packed"
	"slidesolver/internal/solver/search"
)

// Plain is IDA* with sliding.Manhattan or sliding.LinearConflict, for a solvable
// puzzle of up to 25 cells. It runs on one thread in next to no memory, and prunes
// nothing but the move back, so it is also the oracle for this package's shortcuts.
// Each threshold is a proven lower bound. It counts nodes as the textbook search
// does, which makes a successor only when its turn comes.
func Plain(l *limit.Limiter, p sliding.Puzzle, h sliding.Heuristic, order sliding.Order, onIteration search.OnIteration) (search.Result[sliding.Move], error) {
	space := packed.NewSpace(p, order)
	recursive := newRecursiveSearch(space, h)
	if h == (sliding.Manhattan{}) && space.Cells() <= wordCells {
		return deepen(l, space, newWordSearch(space, recursive.rootH), recursive.rootH, onIteration)
	}
	return deepen(l, space, recursive, recursive.rootH, onIteration)
}

func deepen(l *limit.Limiter, space *packed.Space, s plainSearch, rootH int, onIteration search.OnIteration) (search.Result[sliding.Move], error) {
	meter := l.Meter()
	defer meter.Close()
	// A move adds 0 or 2 to f, so the threshold rises by 2.
	for threshold := rootH; ; threshold += 2 {
		onIteration.Begin(meter, threshold)
		moves, found, err := s.iterate(meter, threshold)
		if found || err != nil {
			meter.Count(0, -untriedAlong(space, moves))
			return search.Result[sliding.Move]{Moves: moves, Found: found, LowerBound: threshold}, err
		}
	}
}

// untriedAlong counts the successors beside a solution whose turn never came.
func untriedAlong(space *packed.Space, moves []sliding.Move) (untried int) {
	var buffer [sliding.MoveCount]packed.Child
	state := space.Start
	for _, move := range moves {
		children := space.Children(&state, &buffer)
		taken := slices.IndexFunc(children, func(c packed.Child) bool { return c.Last == move })
		state, untried = children[taken].State, untried+len(children)-1-taken
	}
	return untried
}

// plainSearch runs one iteration of Plain.
type plainSearch interface {
	iterate(meter *limit.Meter, threshold int) (moves []sliding.Move, found bool, err error)
}

// recursiveSearch is the textbook's IDA*.
type recursiveSearch struct {
	space     *packed.Space
	heuristic packed.Heuristic
	rootH     int
	meter     *limit.Meter
	err       error
	// path is filled on the way back from the goal.
	path []sliding.Move
	// buffers holds the children at each number of moves left.
	buffers []*[sliding.MoveCount]packed.Child
}

func newRecursiveSearch(space *packed.Space, h sliding.Heuristic) *recursiveSearch {
	heuristic := space.Heuristic(h)
	return &recursiveSearch{space: space, heuristic: heuristic, rootH: heuristic.First(&space.Start)}
}

func (s *recursiveSearch) iterate(meter *limit.Meter, threshold int) (moves []sliding.Move, found bool, err error) {
	for len(s.buffers) <= threshold {
		s.buffers = append(s.buffers, new([sliding.MoveCount]packed.Child))
	}
	s.meter = meter
	if !s.descend(&s.space.Start, s.rootH, threshold) || s.err != nil {
		return nil, false, s.err
	}
	slices.Reverse(s.path)
	return s.path, true, nil
}

// descend reports that the search is over, because it has found the goal or has an error.
func (s *recursiveSearch) descend(parent *packed.State, h, movesLeft int) (over bool) {
	if h == 0 {
		return true
	}
	if _, err := s.meter.Yield(1); err != nil {
		s.err = err
		return true
	}
	children := s.space.Children(parent, s.buffers[movesLeft])
	s.meter.Count(1, len(children))
	s.heuristic.Next(parent, h, children)
	for i := range children {
		if c := &children[i]; c.H < movesLeft && s.descend(&c.State, c.H, movesLeft-1) {
			s.path = append(s.path, c.Last)
			return true
		}
	}
	return false
}

const (
	// wordCells is the most that fit one word at four bits each.
	wordCells = 16
	// wordChunk is the number of expansions between two calls of the meter.
	wordChunk = 512
)

// wordSearch is recursiveSearch for the classic case: Manhattan distance, and a board
// that fits a word. It expands the same nodes in the same order, with no branch
// that depends on the board. No such board needs 256 moves, so bytes hold depths.
type wordSearch struct {
	// exits lists, for a blank's cell and last move, the moves on from there, the last first.
	exits [1 << 7]exits
	// rises is 1 for an exit's number and a tile if sliding it takes it away from home.
	rises [wordCells * sliding.MoveCount][wordCells]uint8
	stack [1 << 10]wordNode
	path  [1 << 8]uint8
	size  int
	root  wordNode
	rootH int
}

// wordNode is a board with 0 for the blank, and its place in the search.
type wordNode struct {
	tiles uint64
	// place holds, a byte each from the lowest: the blank's cell and last move, the
	// depth, and the slack: how many more moves may raise h. It is negative past the threshold.
	place int64
}

const (
	depthShift = 8
	slackShift = 16
)

type exits struct {
	// Only the start can have four, and a missing one is never within the threshold.
	list  [sliding.MoveCount]exit
	count int
}

type exit struct {
	// swap times the tile, added to the board, moves the tile to the blank's cell.
	swap uint64
	// change is what the move adds to a place if the tile does not rise.
	change int64
	rises  *[wordCells]uint8
	shift  uint8
}

func spotOf(blank int, last sliding.Move) int64 { return int64(blank)<<3 | int64(last) }

func newWordSearch(space *packed.Space, rootH int) *wordSearch {
	s := &wordSearch{root: wordNode{place: spotOf(int(space.Start.Blank), packed.NoMove)}, rootH: rootH}
	for blank := range space.Cells() {
		for last := range packed.NoMove + 1 {
			e := &s.exits[spotOf(blank, last)]
			for i := range e.list {
				e.list[i] = exit{change: -1 << 32, rises: &s.rises[0]}
			}
			for _, move := range slices.Backward(space.Order[:]) {
				cell := space.Target[blank][move]
				if cell < 0 || move.Reverse() == last {
					continue
				}
				e.list[e.count] = exit{
					swap:   1<<(4*blank) - 1<<(4*cell),
					change: 1<<depthShift + spotOf(int(cell), move) - spotOf(blank, last),
					rises:  &s.rises[blank*len(e.list)+int(move)], shift: 4 * uint8(cell),
				}
				e.count++
			}
		}
		s.noteRises(space, blank)
		s.root.tiles |= uint64(space.Start.Tiles.At(uint8(blank))^space.Home) << (4 * blank)
	}
	return s
}

// noteRises stores tiles by name XOR the blank's name, which makes the blank 0.
func (s *wordSearch) noteRises(space *packed.Space, blank int) {
	for move, cell := range space.Target[blank] {
		for tile := range uint8(space.Cells()) {
			if cell >= 0 && space.Distance(int(tile), blank) > space.Distance(int(tile), int(cell)) {
				s.rises[blank*int(sliding.MoveCount)+move][tile^space.Home] = 1
			}
		}
	}
}

func (s *wordSearch) iterate(meter *limit.Meter, threshold int) (moves []sliding.Move, found bool, err error) {
	s.stack[0], s.size = s.root, 1
	s.stack[0].place |= int64(threshold-s.rootH) / 2 << slackShift
	for s.size > 0 {
		// Only the goal can be as deep as the threshold.
		if top := s.stack[s.size-1].place; int(uint8(top>>depthShift)) == threshold {
			s.path[threshold] = uint8(top)
			return s.moves(threshold), true, nil
		}
		allowed, err := meter.Yield(wordChunk)
		if err != nil {
			return nil, false, err
		}
		unused, generated := s.run(allowed, uint8(threshold))
		meter.Count(allowed-unused, generated)
	}
	return nil, false, nil
}

// run expands up to so many nodes. It stops early at an empty stack, or with the goal on top.
func (s *wordSearch) run(nodes int, threshold uint8) (unused, generated int) {
	size := uint(s.size)
	for ; nodes > 0 && size > 0; nodes-- {
		n := s.stack[(size-1)%uint(len(s.stack))]
		depth := uint8(n.place >> depthShift)
		if depth == threshold {
			break
		}
		s.path[depth] = uint8(n.place)
		e := &s.exits[n.place&127]
		generated += e.count
		size = s.push(size-1, n, &e.list[0])
		size = s.push(size, n, &e.list[1])
		size = s.push(size, n, &e.list[2])
		if depth == 0 {
			size = s.push(size, n, &e.list[3])
		}
	}
	s.size = int(size)
	return nodes, generated
}

// push writes a child, and keeps it by counting it if it is within the threshold.
func (s *wordSearch) push(size uint, n wordNode, e *exit) uint {
	tile := n.tiles >> (e.shift % 64) % wordCells
	place := n.place + e.change - int64(e.rises[tile])<<slackShift
	s.stack[size%uint(len(s.stack))] = wordNode{n.tiles + tile*e.swap, place}
	return size + uint(^place)>>63
}

func (s *wordSearch) moves(length int) []sliding.Move {
	moves := make([]sliding.Move, length)
	for i := range moves {
		moves[i] = sliding.Move(s.path[i+1] & 3)
	}
	return moves
}
