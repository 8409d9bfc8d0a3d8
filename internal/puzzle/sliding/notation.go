package sliding

import (
	"iter"
	"strconv"
	"strings"
)

// Notation is a way to write moves.
type Notation string

// The notations.
const (
	BlankNotation  Notation = "blank"  // the way that the blank moves
	TileNotation   Notation = "tile"   // the way that the tile slides
	NumberNotation Notation = "number" // the number of the tile that slides
)

// Notations lists the notations, the default first.
func Notations() []Notation { return []Notation{BlankNotation, TileNotation, NumberNotation} }

// Words writes each of the moves, which must be legal from start.
func (n Notation) Words(start Board, moves []Move) iter.Seq[string] {
	if n == NumberNotation {
		return tileNumbers(start, moves)
	}
	return func(yield func(string) bool) {
		for _, move := range moves {
			if n == TileNotation {
				move = move.Reverse()
			}
			if !yield(move.String()) {
				return
			}
		}
	}
}

// Word names a legal slide from start: by its direction, or by the farthest tile that it moves.
func (n Notation) Word(start Board, slide Slide) (word string) {
	for word = range n.Words(start, Moves(slide)) {
		continue
	}
	return word
}

func tileNumbers(start Board, moves []Move) iter.Seq[string] {
	return func(yield func(string) bool) {
		board, blank := start.Clone(), start.BlankCell()
		// A long answer names each tile many times, and should allocate it once.
		names := map[Tile]string{}
		for _, move := range moves {
			next, _ := board.Neighbor(blank, move)
			tile := board.Tiles[next]
			board.Tiles[blank], board.Tiles[next], blank = tile, Blank, next
			if names[tile] == "" {
				names[tile] = strconv.Itoa(int(tile))
			}
			if !yield(names[tile]) {
				return
			}
		}
	}
}

// Compact writes legal moves as one string: each run of equal moves as a letter and
// its length, as in "R2D3LU", or under NumberNotation as the tile to tap, as in "7 4 12".
// A tap moves a whole run only under MultiTile.
func (n Notation) Compact(start Board, moves []Move, metric Metric) string {
	var text []byte
	board, blank := start.Clone(), start.BlankCell()
	if n != NumberNotation {
		metric = MultiTile
	}
	for len(moves) > 0 {
		run := metric.First(moves)
		moves = moves[run.Steps:]
		if n == NumberNotation {
			var tile Tile
			for range run.Steps {
				next, _ := board.Neighbor(blank, run.Move)
				tile = board.Tiles[next]
				board.Tiles[blank], board.Tiles[next], blank = tile, Blank, next
			}
			text = append(strconv.AppendUint(text, uint64(tile), 10), ' ')
			continue
		}
		if n == TileNotation {
			run = run.Reverse()
		}
		text = append(text, "URDL"[run.Move])
		if run.Steps > 1 {
			text = strconv.AppendUint(text, uint64(run.Steps), 10)
		}
	}
	return strings.TrimSuffix(string(text), " ")
}
