package construct

import (
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// Three tiles that stand in a 2x2 square with the blank change places when it goes
// round once, and no other tile moves. So any three can be exchanged: gather them,
// turn them, and take the gathering back. That suits a board with few wrong tiles,
// of which solving line by line would disturb and mend all that lie between.
//
// The gatherings are taken back together at the end, so the blank makes one tour.

// mostGathered bounds the pocket in which three tiles are searched for a square.
const mostGathered = 36

// suitsCycles guesses whether solveByCycles will be quick, and need fewer than so many moves.
func suitsCycles(p sliding.Puzzle, distance, maxMoves int) bool {
	const mostWrong = 512
	wrong := 0
	for cell, tile := range p.Start.Tiles {
		if tile != p.Goal.Tiles[cell] {
			wrong++
		}
	}
	return wrong <= min(mostWrong, p.Start.Cells()/3) && 5*(distance+wrong) < maxMoves
}

func solveByCycles(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, maxMoves int) ([]sliding.Move, error) {
	b := newBoard(p)
	b.bringBlankHome()
	// successor names, for each wrong tile, the one that must take its place. Gathering does not change that.
	var wrong []sliding.Tile
	successor := make([]sliding.Tile, p.Start.Cells())
	for cell, tile := range b.tiles {
		if tile != b.goal[cell] {
			wrong, successor[tile] = append(wrong, tile), b.goal[cell]
		}
	}
	moves, gatherings := b.moves, []sliding.Move(nil)
	for len(wrong) > 0 {
		if err := l.Yield(); err != nil {
			return nil, err
		}
		first := b.nearest(wrong, b.blank)
		second := successor[first]
		third := successor[second]
		if third == first { // a solvable board has another pair to exchange
			others := slices.DeleteFunc(slices.Clone(wrong), func(tile sliding.Tile) bool { return tile == first || tile == second })
			third = b.nearest(others, int(b.places[second]))
		}
		b.moves = nil
		if !b.gather([]sliding.Tile{first, second, third}) || len(moves)+len(gatherings)+2*len(b.moves) > maxMoves {
			return nil, limit.MaxMoves
		}
		if err := account.Reserve(int64(6 * len(b.moves))); err != nil { // three copies, in lists that double
			return nil, err
		}
		gatherings, moves = sliding.Append(gatherings, b.moves), sliding.Append(moves, b.moves)
		moves = sliding.Append(moves, b.turnInto(first, second, third))
		successor[second], successor[third], successor[first] = successor[first], successor[second], successor[third]
		wrong = slices.DeleteFunc(wrong, func(tile sliding.Tile) bool { return successor[tile] == tile })
	}
	moves = sliding.Append(moves, sliding.Undo(gatherings))
	if len(moves) > maxMoves {
		return nil, limit.MaxMoves
	}
	return moves, nil
}

// bringBlankHome first retraces the blank's way as far as each step puts a tile home, and then goes straight.
func (b *board) bringBlankHome() {
	for b.goal[b.blank] != sliding.Blank {
		move := slices.Index(b.steps[:], b.owner(b.blank)-b.blank)
		if move < 0 {
			break
		}
		b.play(sliding.Move(move))
	}
	for cell, tile := range b.goal {
		for tile == sliding.Blank && !b.locked[cell] && b.blank != cell {
			rows, columns := b.offset(b.blank, cell)
			if rows != 0 {
				b.play(facing(sliding.Down, rows > 0))
			} else {
				b.play(facing(sliding.Right, columns > 0))
			}
		}
	}
}

func (b *board) nearest(tiles []sliding.Tile, cell int) sliding.Tile {
	steps := func(tile sliding.Tile) int {
		rows, columns := b.offset(cell, int(b.places[tile]))
		return abs(rows) + abs(columns)
	}
	return slices.MinFunc(tiles, func(x, y sliding.Tile) int { return steps(x) - steps(y) })
}

// cellsRound lists the free cells of the smallest rectangle that holds some tiles, and a margin.
func (b *board) cellsRound(tiles []sliding.Tile, margin int) (cells []int) {
	top, left, bottom, right := len(b.tiles), b.stride, 0, 0
	for _, tile := range tiles {
		row, column := b.offset(0, int(b.places[tile]))
		top, left, bottom, right = min(top, row-margin), min(left, column-margin), max(bottom, row+margin), max(right, column+margin)
	}
	for row := top; row <= bottom; row++ {
		for cell := row*b.stride + left; cell <= row*b.stride+right; cell++ {
			if !b.locked[cell] {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// meetingCell is where some tiles are cheapest to bring.
func (b *board) meetingCell(tiles []sliding.Tile) int {
	// A tile takes three moves a step diagonally and five straight on, and the blank one to fetch it.
	cost := func(cell int) (moves int) {
		for _, tile := range tiles {
			rows, columns := b.offset(cell, int(b.places[tile]))
			moves += 4*(abs(rows)+abs(columns)) + 2*abs(abs(rows)-abs(columns))
		}
		return moves
	}
	return slices.MinFunc(b.cellsRound(tiles, 0), func(x, y int) int { return cost(x) - cost(y) })
}

// gather brings three tiles into a 2x2 square with the blank, and reports whether it could.
func (b *board) gather(tiles []sliding.Tile) bool {
	meeting := b.meetingCell(tiles)
	isNear := func(cell int) bool { return cell == meeting || slices.Contains(b.ring[:], cell-meeting) }
	for _, tile := range tiles {
		b.carry(int(b.places[tile]), meeting, isNear)
	}
	b.approach(meeting)
	b.places[sliding.Blank] = int32(b.blank)
	all := append([]sliding.Tile{sliding.Blank}, tiles...)
	pocket := b.cellsRound(all, 0)
	if len(pocket) < 6 || pocket[1] != pocket[0]+1 || pocket[len(pocket)-1]-pocket[0] < b.stride { // too narrow to pass in
		pocket = b.cellsRound(all, 1)
	}
	if len(pocket) > mostGathered {
		return false
	}
	b.searchPocket(pocket, tiles, func(cells placement) bool {
		corner := slices.Min(cells[:])
		return !slices.ContainsFunc(cells[:], func(cell int) bool { return cell-corner > 1 && cell-corner != b.stride && cell-corner != b.stride+1 })
	})
	return true
}

// turnInto takes the blank once round a gathered square, so that the second tile
// takes the place of the first, the third that of the second, and the first that of the third.
func (b *board) turnInto(first, second, third sliding.Tile) []sliding.Move {
	b.moves = nil
	target := int(b.places[first])
	corner := min(b.blank, target, int(b.places[second]), int(b.places[third]))
	for range 4 {
		b.turn(corner, true)
	}
	if b.tiles[target] != second { // the other way, which cancels those moves first
		for range 8 {
			b.turn(corner, false)
		}
	}
	return b.moves
}
