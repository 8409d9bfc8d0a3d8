package beam

import (
	"math/bits"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

// board is a large board on its way to the goal, with the moves made so far.
//
// A cell is numbered row<<shift | column, both counted from 1, which leaves
// space for walls all round. A tile is known by the number of its home.
type board struct {
	sliding.Shape
	shift  uint
	steps  [sliding.MoveCount]int
	homes  []uint16 // of the tile in each cell; a wall's is the wall itself
	places []uint16 // the cell of the tile of each home
	// isFree, unless it is nil, marks the homes that do not count. Their tiles have no way to go.
	isFree   []bool
	blank    int
	distance int // Manhattan
	moves    []sliding.Move
}

// newBoard sets a puzzle up. Its moves will be appended to moves.
func newBoard(p sliding.Puzzle, moves []sliding.Move) *board {
	b := &board{Shape: p.Start.Shape, shift: uint(bits.Len(uint(p.Start.Width))), distance: p.Manhattan(), moves: moves}
	stride := 1 << b.shift
	b.steps = [...]int{sliding.Up: -stride, sliding.Right: 1, sliding.Down: stride, sliding.Left: -1}
	b.homes = make([]uint16, (b.Height+2)*stride+1)
	for cell := range b.homes {
		b.homes[cell] = uint16(cell)
	}
	places := p.Goal.Places()
	for i, tile := range p.Start.Tiles {
		b.homes[b.nth(i)] = uint16(b.nth(places[tile]))
	}
	b.places = make([]uint16, len(b.homes))
	for cell, home := range b.homes {
		b.places[home] = uint16(cell)
	}
	b.blank = b.nth(p.Start.BlankCell())
	return b
}

// rest is the puzzle that is still to be solved.
func (b *board) rest(goal sliding.Board) sliding.Puzzle {
	start, whole := goal.Clone(), boxOf(b.Shape)
	for place := range whole.places {
		start.Tiles[whole.number(place)] = goal.Tiles[whole.number(b.home(place))]
	}
	return sliding.Puzzle{Start: start, Goal: goal}
}

// nth is the cell that a sliding.Board numbers i.
func (b *board) nth(i int) int {
	return b.cell(learned.Offset{Rows: i / b.Width, Columns: i % b.Width})
}

func (b *board) cell(place learned.Offset) int { return (place.Rows+1)<<b.shift + place.Columns + 1 }

func (b *board) place(cell int) learned.Offset {
	return learned.Offset{Rows: cell>>b.shift - 1, Columns: cell&(1<<b.shift-1) - 1}
}

// toHome is how far the tile in a cell has to go.
func (b *board) toHome(cell int) learned.Offset {
	if b.isFree != nil && b.isFree[b.homes[cell]] {
		return learned.Offset{}
	}
	return b.place(int(b.homes[cell])).Minus(b.place(cell))
}

// play makes a legal move, which cancels the last one if it is its reverse.
func (b *board) play(move sliding.Move) {
	to, from := b.blank, b.blank+b.steps[move]
	b.distance -= b.toHome(from).Steps()
	b.homes[to], b.homes[from], b.blank = b.homes[from], b.homes[to], from
	b.places[b.homes[to]], b.places[b.homes[from]] = uint16(to), uint16(from)
	b.distance += b.toHome(to).Steps()
	if last := len(b.moves) - 1; last >= 0 && b.moves[last] == move.Reverse() {
		b.moves = b.moves[:last]
		return
	}
	b.moves = append(b.moves, move)
}

func (b *board) slide(s sliding.Slide) {
	for range s.Steps {
		b.play(s.Move)
	}
}

// rewind takes back all moves after the first count.
func (b *board) rewind(count int) {
	for len(b.moves) > count {
		b.play(b.moves[len(b.moves)-1].Reverse())
	}
}

func (b *board) playAll(moves []sliding.Move) {
	for _, move := range moves {
		b.play(move)
	}
}

// home is where the tile in a place belongs, and owner where the tile that belongs in a place is.
func (b *board) home(place offset) offset  { return b.place(int(b.homes[b.cell(place)])) }
func (b *board) owner(place offset) offset { return b.place(int(b.places[b.cell(place)])) }

func (b *board) blankPlace() offset { return b.place(b.blank) }
func (b *board) blankHome() offset  { return b.home(b.blankPlace()) }

// isSolved reports whether each cell of a box holds its own tile.
func (b *board) isSolved(part box) bool {
	for place := range part.places {
		if b.home(place) != place {
			return false
		}
	}
	return true
}

// circulation measures how far the tiles flow round in closed loops. For each
// corner between cells it counts the tiles that must pass above it to the right,
// less those that must pass to the left. The blank has to circle that corner as
// many times, or carry the surplus tiles round one by one. It sums those counts
// over the corners, but a single loop, which any shuffled board has, only as a quarter.
func (b *board) circulation() (sum int) {
	// A tile goes half by its own row and half by its home's. halves holds the differences along each row.
	halves := make([]int16, b.Cells())
	for place := range boxOf(b.Shape).places {
		home := b.home(place)
		for _, row := range [...]int{place.Rows, home.Rows} {
			halves[row*b.Width+place.Columns]++
			halves[row*b.Width+home.Columns]--
		}
	}
	above := make([]int, b.Width)
	for row := range slices.Chunk(halves, b.Width) {
		passing := 0
		for column, change := range row {
			passing += int(change)
			above[column] += passing
			loops := max(above[column], -above[column]) / 2
			sum += max(min(loops, 1), 4*loops-4)
		}
	}
	return sum / 4
}

// walkToward takes the blank straight toward a box, until it is near enough.
func (b *board) walkToward(target box, near int) {
	for target.distance(b.blankPlace()) > near {
		toGo := target.nearest(b.blankPlace()).Minus(b.blankPlace())
		move, steps := sliding.Right, toGo.Columns
		if away := toGo.Abs(); away.Rows > away.Columns {
			move, steps = sliding.Down, toGo.Rows
		}
		if steps < 0 {
			move = move.Reverse()
		}
		b.play(move)
	}
}

// boardWithBlankAt fills a box with tiles, in no particular order.
func boardWithBlankAt(part box, blank offset) sliding.Board {
	filled, cell := sliding.BlankFirst.Board(part.shape()), part.number(blank)
	filled.Tiles[0], filled.Tiles[cell] = filled.Tiles[cell], sliding.Blank
	return filled
}

// crop cuts a puzzle down to the cells that are wrong, and a margin. Moves that
// solve the one solve the other.
func crop(p sliding.Puzzle) sliding.Puzzle {
	const margin = 1
	whole := boxOf(p.Start.Shape)
	kept := boxAt(whole.nth(p.Start.BlankCell()))
	for place := range whole.places {
		if cell := whole.number(place); p.Start.Tiles[cell] != p.Goal.Tiles[cell] {
			kept = kept.with(place)
		}
	}
	kept = kept.grown(margin, whole)

	part := sliding.Puzzle{Start: sliding.BlankFirst.Board(kept.shape()), Goal: sliding.BlankFirst.Board(kept.shape())}
	renamed, last := make([]sliding.Tile, p.Start.Cells()), sliding.Blank
	for place := range kept.places {
		if tile := p.Goal.Tiles[whole.number(place)]; tile != sliding.Blank {
			last++
			renamed[tile] = last
		}
	}
	for place := range kept.places {
		part.Start.Tiles[kept.number(place)] = renamed[p.Start.Tiles[whole.number(place)]]
		part.Goal.Tiles[kept.number(place)] = renamed[p.Goal.Tiles[whole.number(place)]]
	}
	return part
}
