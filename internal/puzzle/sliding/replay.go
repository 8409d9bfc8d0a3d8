package sliding

import "fmt"

// Replay plays a caller's moves as they are read, up to the first illegal one, so it needs no list of them.
type Replay struct {
	// Why is empty while all moves are legal. Otherwise it names the first that is not and the reason, as the
	// end of a sentence. Played counts the moves before that one, a tap as one and a run by its length.
	Why    string
	Played int
	// Length counts the single steps made, and Cost is theirs in the metric.
	Length, Cost int
	// Moves is the first of those steps, Digest a hash of them all, and Board where they lead.
	Moves  []Move
	Digest uint64
	Board  Board

	problem     Problem
	keep, blank int
	last        Move
}

// AnyWay is the way of a tile that is named by its number alone.
const AnyWay = MoveCount

// NewReplay returns a replay that stands at the problem's start, and will list so many of its steps.
func NewReplay(p Problem, keep int) *Replay {
	return &Replay{Board: p.Start.Clone(), problem: p, keep: keep, blank: p.Start.BlankCell()}
}

// IsLegal reports that every move could be made.
func (r *Replay) IsLegal() bool { return r.Why == "" }

// IsSolved reports that every move could be made, and that the last ends on the goal.
func (r *Replay) IsSolved() bool { return r.IsLegal() && r.problem.Goal.IsMetBy(r.Board) }

// Go plays a direction so many times, as the blank's or, under TileNotation, as a tile's.
func (r *Replay) Go(direction Move, times int, notation Notation) {
	if !r.IsLegal() {
		return
	}
	move, obstacle := direction, "the blank is in the"
	if notation == TileNotation {
		move, obstacle = direction.Reverse(), "no tile can slide that way, as the blank is in the"
	}
	steps := min(times, r.room(move))
	r.slide(move, steps)
	if r.Played += steps; steps < times {
		edge := [...]string{Up: "top row", Right: "rightmost column", Down: "bottom row", Left: "leftmost column"}[move]
		r.Why = fmt.Sprintf("is %s, but %s %s", direction, obstacle, edge)
	}
}

// Tap slides a tile towards the blank, which must be the given way. Under MultiTile it
// may be any tile in the blank's row or column, and pushes those between.
func (r *Replay) Tap(tile Tile, way Move) {
	if !r.IsLegal() {
		return
	}
	var reach [MoveCount]int
	for move := range MoveCount {
		if way == AnyWay || way == move.Reverse() {
			reach[move] = r.problem.Metric.longest(r.room(move))
		}
	}
	// Nearest first, so that the search costs no more than the slide.
	for steps := 1; steps <= max(reach[Up], reach[Right], reach[Down], reach[Left]); steps++ {
		for move := range MoveCount {
			if steps <= reach[move] && r.Board.Tiles[r.blank+steps*r.Board.stride(move)] == tile {
				r.slide(move, steps)
				r.Played++
				return
			}
		}
	}
	switch {
	case way != AnyWay:
		r.Why = fmt.Sprintf("is tile %d %s, but that tile cannot slide that way", tile, way)
	case r.problem.Metric == MultiTile:
		r.Why = fmt.Sprintf("is tile %d, which is not in the blank's row or column", tile)
	default:
		r.Why = fmt.Sprintf("is tile %d, which is not next to the blank", tile)
	}
}

// room is how far the blank can go.
func (r *Replay) room(move Move) int {
	row, column := r.blank/r.Board.Width, r.blank%r.Board.Width
	return [...]int{Up: row, Right: r.Board.Width - 1 - column, Down: r.Board.Height - 1 - row, Left: column}[move]
}

func (r *Replay) slide(move Move, steps int) {
	const fnvPrime = 1099511628211
	tiles, stride := r.Board.Tiles, r.Board.stride(move)
	for range steps {
		tiles[r.blank], tiles[r.blank+stride] = tiles[r.blank+stride], Blank
		if r.Length == 0 || move != r.last || r.problem.Metric != MultiTile {
			r.Cost++
		}
		if r.Length < r.keep {
			r.Moves = append(r.Moves, move)
		}
		r.blank, r.last, r.Length, r.Digest = r.blank+stride, move, r.Length+1, (r.Digest^uint64(move+1))*fnvPrime
	}
}
