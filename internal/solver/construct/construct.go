// Package construct solves any sliding puzzle the way a person does: a line at
// a time, a tile at a time. It never searches the board, so it takes time in
// proportion to its moves, of which a random board needs about four times the
// Manhattan distance. A board with few wrong tiles is solved three tiles at a time.
package construct

import (
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// Solve returns moves for a solvable puzzle, none followed by its reverse. It
// expands no nodes. If it needs more than maxMoves, the error is limit.MaxMoves.
// What it reserves for the moves stays in the account, also after an error.
func Solve(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, maxMoves int) ([]sliding.Move, error) {
	const bytesPerCell = 64 // of two boards with their borders, on a shape of two lines
	boards := int64(bytesPerCell * p.Start.Cells())
	if err := account.Reserve(boards); err != nil {
		return nil, err
	}
	defer account.Release(boards)
	distance := p.Manhattan()
	if distance > maxMoves {
		return nil, limit.MaxMoves
	}
	if p.Start.IsLine() {
		if err := account.Reserve(int64(distance)); err != nil {
			return nil, err
		}
		return slideAlong(p), nil
	}
	moves, err := solveByLines(l, account, p, distance, maxMoves)
	switch {
	case err == nil:
		maxMoves = len(moves) - 1
	case !errors.Is(err, limit.MaxMoves):
		return nil, err
	}
	if suitsCycles(p, distance, maxMoves) {
		shorter, failure := solveByCycles(l, account, p, maxMoves)
		if failure == nil {
			return shorter, nil
		}
	}
	return moves, err
}

func solveByLines(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, distance, maxMoves int) ([]sliding.Move, error) {
	b := newBoard(p)
	for area := wholeArea(p.Goal); !area.isLastSquare() && len(b.moves) <= maxMoves; {
		if err := l.Yield(); err != nil {
			return nil, err
		}
		next := b.line(area.peel())
		// The first guess is enough for nearly every board, so that the list is seldom copied.
		room := mostMoves(next, p.Start.Shape) + squareCycle
		if err := b.grow(account, max(len(b.moves)+room, min(9*distance/2, maxMoves)), maxMoves+room); err != nil {
			return nil, err
		}
		b.solveLine(next)
	}
	if len(b.moves) <= maxMoves {
		b.turnLastSquare()
	}
	if len(b.moves) > maxMoves {
		return nil, limit.MaxMoves
	}
	return b.moves, nil
}

// slideAlong solves a board of one line, where only the blank can be out of place.
func slideAlong(p sliding.Puzzle) []sliding.Move {
	move, steps := sliding.Right, p.Goal.BlankCell()-p.Start.BlankCell()
	if p.Start.Width == 1 {
		move = sliding.Down
	}
	if steps < 0 {
		move, steps = move.Reverse(), -steps
	}
	return slices.Repeat([]sliding.Move{move}, steps)
}

// mostMoves bounds the moves of one line. For each step that a tile travels,
// the blank takes one to reach it and at most seven to go round it and push.
func mostMoves(l line, shape sliding.Shape) int {
	return l.length * 8 * (shape.Width + shape.Height + 4)
}

// grow lets the list reach count moves without allocating. It will never need more than most.
func (b *board) grow(account *memory.Account, count, most int) error {
	old := cap(b.moves)
	if count <= old {
		return nil
	}
	count = max(count, min(old+old/2, most))
	if err := account.Reserve(int64(count)); err != nil {
		return err
	}
	b.moves = append(make([]sliding.Move, 0, count), b.moves...)
	account.Release(int64(old))
	return nil
}

// board is the puzzle as far as it is solved. It has a border of locked cells, so
// that a wall and a finished tile are the same obstacle.
type board struct {
	stride int
	steps  [sliding.MoveCount]int // what each move adds to a cell
	ring   [ringSize]int          // the same for the cells round a tile
	tiles  []sliding.Tile
	goal   []sliding.Tile
	places []int32 // the cell of each tile but the blank
	locked []bool
	blank  int
	moves  []sliding.Move
}

func newBoard(p sliding.Puzzle) *board {
	stride := p.Start.Width + 2
	size := stride * (p.Start.Height + 2)
	b := &board{
		stride: stride,
		steps:  [...]int{sliding.Up: -stride, sliding.Right: 1, sliding.Down: stride, sliding.Left: -1},
		ring:   [...]int{-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -1 - stride},
		tiles:  make([]sliding.Tile, size),
		goal:   make([]sliding.Tile, size),
		places: make([]int32, p.Start.Cells()),
		locked: make([]bool, size),
	}
	for cell := range b.locked {
		b.locked[cell] = true
	}
	for i, tile := range p.Start.Tiles {
		cell := b.cell(i/p.Start.Width, i%p.Start.Width)
		b.tiles[cell], b.goal[cell], b.locked[cell] = tile, p.Goal.Tiles[i], false
		b.places[tile] = int32(cell)
	}
	b.blank = int(b.places[sliding.Blank])
	return b
}

func (b *board) cell(row, column int) int { return (row+1)*b.stride + column + 1 }

// offset is how many rows and columns lie from one cell to another.
func (b *board) offset(from, to int) (rows, columns int) {
	return to/b.stride - from/b.stride, to%b.stride - from%b.stride
}

// owner is the cell of the tile that belongs in home.
func (b *board) owner(home int) int { return int(b.places[b.goal[home]]) }

// play makes a move, which cancels the last one if it is its reverse.
func (b *board) play(move sliding.Move) {
	next := b.blank + b.steps[move]
	tile := b.tiles[next]
	b.tiles[b.blank], b.tiles[next] = tile, sliding.Blank
	b.places[tile], b.blank = int32(b.blank), next
	if last := len(b.moves) - 1; last >= 0 && b.moves[last] == move.Reverse() {
		b.moves = b.moves[:last]
		return
	}
	b.moves = append(b.moves, move)
}
