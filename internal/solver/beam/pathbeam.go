package beam

import (
	"math"
	"math/bits"

	"slidesolver/internal/puzzle/sliding"
)

// turns counts the ways on from a move: left, straight and right.
const turns = 3

// pathNode is a node that is stored as its path from the shared board.
type pathNode struct {
	path    uint64 // two bits a move, the newest lowest
	overlay overlay
	costs   [turns]int32  // the cost after each turn
	tiles   [turns]uint16 // the tile that each turn slides
	cell    uint16
}

func (w *pathNode) move(turn int) uint64 {
	return (w.path + uint64(turn) - 1) % uint64(sliding.MoveCount)
}

// rank holds a node's costs, each with the potential of the cell that it leads to.
type rank [4]int32

// pathLayer is one layer of nodes.
type pathLayer struct {
	nodes []pathNode
	ranks []rank
}

// heading is one move of the blank. The tile goes along the opposite way.
type heading struct {
	step          int
	along, across axis
}

// axis is a direction, as the bits of a cell's number that change along it.
type axis struct {
	mask  int
	shift uint
	sign  int
}

// toGo is how far the tile in a cell has to go in this direction.
func (a *axis) toGo(cell, tile int) int {
	return a.sign * ((tile&a.mask - cell&a.mask) >> (a.shift & 15))
}

// parity is 1 or -1, and changes with each step along the axis.
func (a *axis) parity(cell int) int { return 1 - 2*(cell>>(a.shift&15)&1) }

// pathBeam is a beam search that has one board in place of one for each node.
// The board follows the best node, horizon moves behind, and the nodes that
// went another way are dropped.
type pathBeam struct {
	cost           *convexDistance
	current, older pathLayer
	headings       [sliding.MoveCount]heading
	picks          []uint32
	histogram      histogram
	layer          int
	// The best node has the lowest rank, and those worth keeping are within span of it.
	best         int
	lowest, span int32
}

func newPathBeam(e *convexDistance, widest int) *pathBeam {
	w := &pathBeam{cost: e, picks: make([]uint32, turns*widest+1), span: 8 * costUnit}
	b := e.board
	column := 1<<b.shift - 1
	down, right := axis{^column, b.shift, 1}, axis{column, 0, 1}
	up, left := axis{^column, b.shift, -1}, axis{column, 0, -1}
	w.headings = [...]heading{
		sliding.Up:    {b.steps[sliding.Up], down, right},
		sliding.Right: {b.steps[sliding.Right], left, up},
		sliding.Down:  {b.steps[sliding.Down], up, right},
		sliding.Left:  {b.steps[sliding.Left], right, up},
	}
	w.current = pathLayer{make([]pathNode, 1, widest), make([]rank, widest)}
	w.older = pathLayer{make([]pathNode, 0, widest), make([]rank, widest)}
	w.current.nodes[0].cell = uint16(e.board.blank)
	w.lowest = w.expand(&w.current.nodes[0], 0, &w.current.ranks[0])
	return w
}

// bestPlace is the blank's place in the best node.
func (w *pathBeam) bestPlace() offset { return w.cost.board.place(int(w.current.nodes[w.best].cell)) }

// expand finds the costs of a node's turns, and returns the lowest rank.
func (w *pathBeam) expand(n *pathNode, cost int32, ranks *rank) int32 {
	e, lowest := w.cost, int32(math.MaxInt32)
	for turn := range turns {
		heading := &w.headings[n.move(turn)]
		next := int(n.cell) + heading.step
		cellInfo := e.cells[next]
		tile := n.overlay.tileAt(w.layer, cellInfo.mark, e.board.homes[next])
		after := cost + e.costs.of(heading.along.toGo(next, int(tile)))
		after += e.lanes[n.move(turn)&1].of(heading.across.toGo(next, int(tile)) * heading.along.parity(next))
		n.tiles[turn], n.costs[turn], ranks[turn] = tile, after, after+cellInfo.potential
		lowest = min(lowest, after+cellInfo.potential)
	}
	return lowest
}

// step makes the next layer, of at most width nodes, and returns their number.
func (w *pathBeam) step(width int) int {
	if w.layer >= horizon {
		w.follow()
	}
	w.current, w.older = w.older, w.current
	parents, ranks := w.older.nodes, w.older.ranks
	cut, picks := w.pick(ranks[:len(parents)], width)

	layer, base := w.layer, w.lowest
	w.layer, w.lowest = layer+1, math.MaxInt32
	children := w.current.nodes[:0]
	for _, pick := range picks {
		parent, turn := &parents[pick/4], int(pick%4)
		if !cut.admits(ranks[pick/4][turn]) {
			continue
		}
		i, move := len(children), parent.move(turn)
		children = children[:i+1]
		child := &children[i]
		child.path, child.overlay = parent.path<<2|move, parent.overlay
		child.overlay.leave(layer, w.cost.cells[parent.cell].mark, parent.tiles[turn])
		child.cell = parent.cell + uint16(w.headings[move].step)
		lowest := w.expand(child, parent.costs[turn]-base, &w.current.ranks[i])
		if lowest < w.lowest {
			w.lowest, w.best = lowest, i
		}
	}
	w.current.nodes = children
	return len(children)
}

// follow makes the best node's oldest move on the board.
func (w *pathBeam) follow() {
	const oldest = 2 * (horizon - 1)
	move := w.current.nodes[w.best].path >> oldest
	w.cost.play(sliding.Move(move))
	for i := range w.current.nodes {
		if w.current.nodes[i].path>>oldest != move {
			w.current.ranks[i] = rank{wallPotential, wallPotential, wallPotential}
		}
	}
}

// pick lists the turns that the cut might admit, each as 4*node + turn.
func (w *pathBeam) pick(ranks []rank, width int) (cut, []uint32) {
	w.histogram.reset(w.lowest, w.lowest+w.span, width/2)
	for i := range ranks {
		w.histogram.add(ranks[i][0])
		w.histogram.add(ranks[i][1])
		w.histogram.add(ranks[i][2])
	}
	c := w.histogram.cut(width)
	w.span = min((c.limit-w.lowest)*5/4+costUnit/4, wallPotential/16)
	count := 0
	for i := range ranks {
		for turn := range turns {
			// Counting by the sign saves a branch that is a coin's toss.
			w.picks[count] = uint32(4*i + turn)
			count += int(uint32(ranks[i][turn]-c.limit) >> 31)
		}
	}
	return c, w.picks[:count]
}

// horizon is how many moves a node may be ahead of the board.
const horizon = 32

// overlay is the tiles that a node has left in its last cells, which is all
// that its board differs by. The blank alternates between the colours of a
// chessboard, so each colour has half of the overlay to itself.
type overlay [2]struct {
	// marks has a byte for each cell, the newest lowest in the first word.
	marks [2]uint64
	// tiles is a ring, which all nodes of a layer have turned equally far.
	tiles [horizon / 2]uint16
}

// markOf is a byte, never zero, that tells a cell from others of its colour up
// to some twenty steps away. A mix-up only misjudges one move.
func markOf(place offset) uint8 {
	const stride = 22
	return uint8(1 + (place.Rows*stride+place.Columns)/2%255)
}

// leave records the tile that the move made at a layer puts in a cell.
func (t *overlay) leave(layer int, mark uint8, tile uint16) {
	half := &t[layer&1]
	half.tiles[layer>>1&(horizon/2-1)] = tile
	half.marks[1] = half.marks[1]<<8 | half.marks[0]>>56
	half.marks[0] = half.marks[0]<<8 | uint64(mark)
}

// tileAt is the tile in a cell next to the blank at a layer: the last one left
// there, or else the board's.
func (t *overlay) tileAt(layer int, mark uint8, onBoard uint16) uint16 {
	half := &t[(layer-1)&1]
	// Whether the cell is there is a coin's toss, so this is written without branches.
	age := firstByte(half.marks[0], mark)
	age += firstByte(half.marks[1], mark) & -(age >> 3)
	left := half.tiles[((layer-1)>>1-age)&(horizon/2-1)]
	return left ^ (left^onBoard)&-uint16(age>>4)
}

// firstByte is the index of the lowest byte of word that equals b, or 8.
func firstByte(word uint64, b uint8) int {
	const ones = 0x0101010101010101
	word ^= uint64(b) * ones
	return bits.TrailingZeros64((word-ones)&^word&(ones<<7)) >> 3
}
