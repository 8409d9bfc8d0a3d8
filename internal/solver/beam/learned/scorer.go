package learned

import (
	"math"
	"math/bits"

	"slidesolver/internal/puzzle/sliding"
)

// NoScore marks a move that is not to be made.
const NoScore = math.MaxInt32

// Scorer finds what moves do to the score. Each thread needs its own.
type Scorer struct {
	subBoard *SubBoard
	patch    *patch
}

// NewScorer returns a scorer, which must Enter a sub-board before it is used.
func NewScorer() *Scorer { return &Scorer{patch: newPatch()} }

// Enter turns the scorer to a sub-board.
func (s *Scorer) Enter(subBoard *SubBoard) {
	if s.subBoard != subBoard {
		s.subBoard = subBoard
		s.patch.setStride(subBoard.stride)
	}
}

// Children sets the score after each move of a grid that has the given score.
// Illegal moves, and those whose bit is in barred, get NoScore.
func (s *Scorer) Children(grid Grid, blank int, barred uint8, score int32, children *[sliding.MoveCount]int32) {
	subBoard := s.subBoard
	here := &subBoard.spots[blank]
	moves := here.exits &^ barred
	*children = [...]int32{NoScore, NoScore, NoScore, NoScore}
	s.patch.sum(subBoard, grid, blank, here.windows&s.patch.reach[moves])
	for ; moves != 0; moves &= moves - 1 {
		move := sliding.Move(bits.TrailingZeros8(moves)) % sliding.MoveCount
		from := blank + subBoard.Steps[move]
		there, cell := &subBoard.spots[from], grid[from]
		tile := subBoard.tiles[cell.Tile()]
		before, after := tile.toHome(there.place()), tile.toHome(here.place())

		change := s.patch.change(subBoard.weights, move, cell.Code(), CodeOf(after), here.windows&s.patch.reach[1<<move])
		change += subBoard.slideCost(before.Abs(), after.Abs(), tile.pull)
		change += there.blankCost + there.potential - here.blankCost - here.potential
		if subBoard.hasPairs {
			change += subBoard.pairChange(grid, int(tile.atHome), cell.Code(), CodeOf(after))
		}
		children[move] = score + change + subBoard.conflictChange(grid, there.place(), here.place(), before, after)
	}
}

// slideCost is the change in a tile's own cost as its distance from home changes by one step.
func (s *SubBoard) slideCost(before, after Offset, pull int32) int32 {
	// One of the two differences is zero, and the other 1 or -1.
	rows, columns := after.Rows-before.Rows, after.Columns-before.Columns
	nth := rows&1*max(before.Rows, after.Rows) + columns&1*max(before.Columns, after.Columns)
	extra := s.extraSteps[min(nth, len(s.extraSteps)-1)] + pull
	return s.weights.tileCost(after) - s.weights.tileCost(before) + int32(rows+columns)*extra
}

// conflictChange is the cost of the conflicts that a tile gains as it enters its
// own row or column, or loses as it leaves. In a line longer than Reach they would
// be too many to mean what they did in training, and are not counted.
func (s *SubBoard) conflictChange(grid Grid, from, to, before, after Offset) int32 {
	switch {
	case abs(before.Rows+after.Rows) == 1 && s.size.Columns <= Reach:
		place, sign := from, int32(-1)
		if after.Rows == 0 {
			place, sign = to, 1
		}
		return sign * s.weights.Conflict[lineKind(place.Rows, s.size.Rows)] * s.conflicts(grid, InRow, place, after)
	case abs(before.Columns+after.Columns) == 1 && s.size.Rows <= Reach:
		place, sign := from, int32(-1)
		if after.Columns == 0 {
			place, sign = to, 1
		}
		return sign * s.weights.Conflict[lineKind(place.Columns, s.size.Columns)] * s.conflicts(grid, InColumn, place, after)
	}
	return 0
}

// lineHome is a home as one number, in the order of its line and then of its place in that. No line of a sub-board has 0.
func lineHome(line, place int) uint32 { return uint32((line+1)<<16 + 1<<15 + place) }

// conflicts counts the tiles of a place's row or column that belong in it, and that a tile must pass to go from there to its home.
func (s *SubBoard) conflicts(grid Grid, axis int, from, toHome Offset) (count int32) {
	line, place, toGo, length, step := from.Rows, from.Columns, toHome.Columns, s.size.Columns, 1
	if axis == InColumn {
		line, place, toGo, length, step = from.Columns, from.Rows, toHome.Rows, s.size.Rows, s.stride
	}
	homes, index, home, first := &s.lineHomes[axis], s.index(from), lineHome(line, place+toGo), uint32(line+1)<<16
	// One comparison of unsigned numbers tests both ends of a range.
	for i := index - place*step; i < index; i += step {
		count += oneIf(homes[grid[i].Tile()]-home-1 < first+1<<16-home-1)
	}
	for i := index + (length-1-place)*step; i > index; i -= step {
		count += oneIf(homes[grid[i].Tile()]-first < home-first)
	}
	return count
}

// oneIf compiles to no branch, which matters where the outcome is a coin's toss.
func oneIf(holds bool) int32 {
	if holds {
		return 1
	}
	return 0
}

// Terms is everything that the score of one grid is summed from, which is what
// the trainer needs for its gradient.
type Terms struct {
	Windows []Window
	// Tiles holds each tile's distance from home, and Blank the blank's.
	Tiles     []Offset
	Blank     Offset
	Conflicts [LineKinds]int32
	Pairs     []Pair
}

// Window is the inputs and the neurons of one window.
type Window struct {
	Rows    WindowRows
	Neurons Row
}

// Explain fills terms for a grid, reusing their memory. It leaves out most of
// those that the grid has in common with another, which cancel in a comparison.
// The other may be nil. No side of the sub-board may be longer than Reach.
func (s *Scorer) Explain(grid, other Grid, terms *Terms) {
	const middle = patchCells / 2
	subBoard := s.subBoard
	*terms = Terms{Windows: terms.Windows[:0], Tiles: terms.Tiles[:0], Pairs: subBoard.appendPairs(terms.Pairs[:0], grid, other)}
	var differs [MaxSide + 2]uint64 // a bit for each column, in each row, both counted from 1
	var columns uint64
	for index, cell := range grid[:len(subBoard.spots)] {
		if spot := &subBoard.spots[index]; cell.Code() != WallCode && (other == nil || cell != other[index]) {
			differs[spot.row+1] |= 2 << spot.column
			columns |= 2 << spot.column
		}
	}
	for index := range subBoard.open() {
		place := subBoard.spots[index].place()
		rows, column := differs[place.Rows:][:3], uint64(2)<<place.Columns
		if (rows[0]|rows[1]|rows[2])&(column>>1|column|column<<1) != 0 {
			s.patch.sum(subBoard, grid, index, 1<<middle)
			terms.Windows = append(terms.Windows, Window{subBoard.windowRows(grid, index), s.patch.sums[middle]})
		}
		if grid[index].Code() == BlankCode {
			terms.Blank = subBoard.blankHome.Minus(place).Clamp(blankReach).Abs()
			continue
		}
		toHome := subBoard.tiles[grid[index].Tile()].home().Minus(place)
		if rows[1]&column != 0 {
			terms.Tiles = append(terms.Tiles, toHome.Abs())
		}
		if toHome.Rows == 0 && rows[1] != 0 {
			terms.Conflicts[lineKind(place.Rows, subBoard.size.Rows)] += subBoard.conflicts(grid, InRow, place, toHome)
		}
		if toHome.Columns == 0 && columns&column != 0 {
			terms.Conflicts[lineKind(place.Columns, subBoard.size.Columns)] += subBoard.conflicts(grid, InColumn, place, toHome)
		}
	}
	for kind := range terms.Conflicts {
		terms.Conflicts[kind] /= 2 // both tiles of a pair counted it
	}
}
