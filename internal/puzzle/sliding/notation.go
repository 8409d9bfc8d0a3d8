package sliding

import (
	"iter"
	"slices"
	"strconv"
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
			if !yield(n.direction(move).String()) {
				return
			}
		}
	}
}

// Word names a legal slide from start, whose blank is in the given cell: by its direction, or by the farthest tile that it moves.
func (n Notation) Word(start Board, blank int, slide Slide) string {
	if n == NumberNotation {
		return strconv.Itoa(int(start.Tiles[slide.End(start.Shape, blank)]))
	}
	return n.direction(slide.Move).String()
}

func (n Notation) direction(move Move) Move {
	if n == TileNotation {
		return move.Reverse()
	}
	return move
}

// NamingBytesPerCell bounds the memory that Words or Compact holds.
const NamingBytesPerCell = 32

func tileNumbers(start Board, moves []Move) iter.Seq[string] {
	return func(yield func(string) bool) {
		// A long answer names each tile many times, so its name moves with it. A cell with none still has the start's tile.
		names, blank := make([]string, start.Cells()), start.BlankCell()
		for _, move := range moves {
			next := blank + start.stride(move)
			if names[blank] = names[next]; names[blank] == "" {
				names[blank] = strconv.Itoa(int(start.Tiles[next]))
			}
			if !yield(names[blank]) {
				return
			}
			blank = next
		}
	}
}

// Compact writes legal moves as one string: each run of equal moves as a letter and its length, as
// in "R2D3LU", or under NumberNotation as the tile to tap, as in "7 4 12". A tap moves a whole run
// only under MultiTile. The string may have many megabytes, so it comes in pieces, each good until the next.
func (n Notation) Compact(start Board, moves []Move, metric Metric) iter.Seq[[]byte] {
	const pieceBytes = 1 << 10
	if n != NumberNotation {
		metric = MultiTile
	}
	return func(yield func([]byte) bool) {
		var text []byte
		tiles, blank := slices.Clone(start.Tiles), start.BlankCell()
		for rest := moves; len(rest) > 0; {
			run := metric.First(rest)
			if rest = rest[run.Steps:]; n == NumberNotation {
				stride := start.stride(run.Move)
				for range run.Steps {
					tiles[blank], blank = tiles[blank+stride], blank+stride
				}
				if text = strconv.AppendUint(text, uint64(tiles[blank]), 10); len(rest) > 0 {
					text = append(text, ' ')
				}
			} else if text = append(text, "URDL"[n.direction(run.Move)]); run.Steps > 1 {
				text = strconv.AppendUint(text, uint64(run.Steps), 10)
			}
			if len(text) >= pieceBytes || len(rest) == 0 {
				if !yield(text) {
					return
				}
				text = text[:0]
			}
		}
	}
}
