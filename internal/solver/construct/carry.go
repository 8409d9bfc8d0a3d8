package construct

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
)

// The ring is the eight cells round a tile, clockwise from the one above it.
// The cell that lies one move from the tile is at twice that move.
const ringSize = 8

// carry takes the tile in one cell toward another, until it is there or, if
// closeEnough is not nil, in a cell that it accepts. The blank circles the tile to push it.
func (b *board) carry(tile, to int, closeEnough func(cell int) bool) {
	arrived := func() bool { return tile == to || closeEnough != nil && closeEnough(tile) }
	if arrived() {
		return
	}
	b.approach(tile)
	at := slices.Index(b.ring[:], b.blank-tile)
	for rows, columns := b.offset(tile, to); !arrived(); {
		vertical, horizontal := facing(sliding.Down, rows > 0), facing(sliding.Right, columns > 0)
		heading, turn := vertical, blocked
		if rows != 0 {
			turn = b.turnTo(tile, at, vertical)
		}
		if columns != 0 {
			other := b.turnTo(tile, at, horizontal)
			if abs(other) < abs(turn) || abs(other) == abs(turn) && abs(columns) > abs(rows) {
				heading, turn = horizontal, other
			}
		}
		b.circle(at, turn)
		b.play(heading.Reverse())
		tile, at = tile+b.steps[heading], 2*int(heading.Reverse())
		if heading == vertical {
			rows -= sign(rows)
		} else {
			columns -= sign(columns)
		}
	}
}

// approach walks the blank until it is on a cell or its ring. The free cells
// form a staircase, so one of the two steps that lead closer is always open.
func (b *board) approach(cell int) {
	for rows, columns := b.offset(b.blank, cell); abs(rows) > 1 || abs(columns) > 1; {
		vertical, horizontal := facing(sliding.Down, rows > 0), facing(sliding.Right, columns > 0)
		if b.locked[b.blank+b.steps[horizontal]] || abs(rows) > abs(columns) && !b.locked[b.blank+b.steps[vertical]] {
			b.play(vertical)
			rows -= sign(rows)
		} else {
			b.play(horizontal)
			columns -= sign(columns)
		}
	}
}

// blocked is a turn longer than any that is possible.
const blocked = ringSize

// turnTo is the shortest open way round a tile, from a place on its ring to the
// cell that it should move into. It counts steps clockwise.
func (b *board) turnTo(tile, at int, heading sliding.Move) int {
	shorter := (2*int(heading) - at) & (ringSize - 1)
	longer := shorter - ringSize
	if shorter > ringSize/2 {
		shorter, longer = longer, shorter
	}
	switch {
	case b.isOpen(tile, at, shorter):
		return shorter
	case b.isOpen(tile, at, longer):
		return longer
	}
	return blocked
}

func (b *board) isOpen(tile, at, turn int) bool {
	for step := sign(turn); turn != 0; turn -= step {
		if b.locked[tile+b.ring[(at+turn)&(ringSize-1)]] {
			return false
		}
	}
	return true
}

// circle takes the blank round a tile. Clockwise, it leaves place 0 to the
// right, 1 and 2 downward, and so on.
func (b *board) circle(at, turn int) {
	for ; turn > 0; turn, at = turn-1, at+1 {
		b.play(sliding.Move((at+3)>>1) % sliding.MoveCount)
	}
	for ; turn < 0; turn, at = turn+1, at-1 {
		b.play(sliding.Move((at+6)>>1) % sliding.MoveCount)
	}
}

// placement is the cells of the blank and of up to three tiles.
type placement [4]int

// searchPocket plays the fewest moves within a few cells that take the blank and
// some tiles to a goal placement. It searches breadth first, and one must be in reach.
func (b *board) searchPocket(pocket []int, tiles []sliding.Tile, isGoal func(placement) bool) {
	type node struct {
		places [len(placement{})]int8 // indexes in the pocket
		move   sliding.Move
		parent int32
	}
	index := func(cell int) int8 { return int8(slices.Index(pocket, cell)) }
	neighbors := make([][sliding.MoveCount]int8, len(pocket))
	for i, cell := range pocket {
		for move, step := range b.steps {
			neighbors[i][move] = index(cell + step)
		}
	}
	start, states := node{places: [...]int8{index(b.blank), 0, 0, 0}}, len(pocket)
	for i, tile := range tiles {
		start.places[i+1], states = index(int(b.places[tile])), states*len(pocket)
	}
	seen, queue, head := make([]bool, states), append(make([]node, 0, 256), start), int32(0)
	for ; ; head++ {
		from := queue[head].places
		if isGoal(placement{pocket[from[0]], pocket[from[1]], pocket[from[2]], pocket[from[3]]}) {
			break
		}
		for move, blank := range neighbors[from[0]] {
			to, state := from, int(blank)
			to[0] = blank
			for i := 1; i <= len(tiles); i++ {
				if to[i] == blank {
					to[i] = from[0]
				}
				state = state*len(pocket) + int(to[i])
			}
			if blank >= 0 && !seen[state] {
				seen[state] = true
				queue = append(queue, node{to, sliding.Move(move), head})
			}
		}
	}
	var moves []sliding.Move
	for ; head != 0; head = queue[head].parent {
		moves = append(moves, queue[head].move)
	}
	for _, move := range slices.Backward(moves) {
		b.play(move)
	}
}

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return min(max(n, -1), 1) }
