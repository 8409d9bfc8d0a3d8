package sliding

import (
	"errors"
	"fmt"
	"slices"
)

// MaxReplayed is the most moves that a Replay reads, with run lengths expanded.
const MaxReplayed = 4_000_000

// ErrTooManyMoves is returned when a Replay is given more than MaxReplayed moves.
var ErrTooManyMoves = errors.New("there are more than 4,000,000 moves once run lengths are expanded")

// Replay checks written moves against a problem. It plays each move as it reads
// it, under every notation at once, so it needs no list of moves. Under MultiTile a
// number may name any tile in the blank's row or column, which pushes those between.
type Replay struct {
	// KeptMoves is how many of the first moves a verdict lists.
	KeptMoves int
	// Pause, if set, is called now and then while a long text is read. An error from it ends the reading.
	Pause func() error

	goal    Goal
	metric  Metric
	players []player
	read    int
	// inNumbers says that the moves read so far are tiles' numbers.
	inNumbers bool
}

// Verdict is what the moves do under one notation.
type Verdict struct {
	// Legal is false if a move could not be made. Illegal is then its index among the
	// written moves, and Why names it and the reason, as the end of a sentence.
	Legal   bool
	Illegal int
	Why     string
	// Solved is true if every move is legal and the last ends on the goal.
	Solved bool
	// Length counts the single steps made, and Cost is theirs in the metric.
	Length, Cost int
	// Moves is the first of those steps, and Board is where all of them lead.
	Moves []Move
	Board Board
}

// step is one written move, before a notation gives it a meaning.
type step struct {
	// number is the tile named, or noNumber for a direction.
	number    int
	direction Move
	// namesBoth marks "tile 5 up", which means the same under every notation.
	namesBoth bool
}

const noNumber = -1

// NewReplay returns a replay that stands at the problem's start.
func NewReplay(p Problem) *Replay {
	r := &Replay{goal: p.Goal, metric: p.Metric}
	for _, notation := range Notations() {
		r.players = append(r.players, player{notation: notation, blank: p.Start.BlankCell(), Verdict: Verdict{Legal: true, Board: p.Start.Clone()}})
	}
	return r
}

// canTap reports whether a tile's number would be a legal next move.
func (r *Replay) canTap(number int) bool {
	_, _, why := r.players[0].tap(step{number: number}, r.metric == MultiTile)
	return why == ""
}

// Under judges the moves read so far.
func (r *Replay) Under(notation Notation) Verdict {
	for _, p := range r.players {
		if p.notation == notation {
			p.Solved, p.Board = p.Legal && r.goal.IsMetBy(p.Board), p.Board.Clone()
			return p.Verdict
		}
	}
	panic("sliding: unknown notation " + notation)
}

func (r *Replay) play(s step, times int) error {
	if r.read > 0 && r.inNumbers != (s.number != noNumber) {
		return fmt.Errorf("the moves mix directions with numbers, from move %d on; "+
			`write "U5" for five moves up, "tile 5 up" for a tile and its way, or "5. up" for a list's item, and keep to one form`, r.read)
	}
	first := r.read
	if r.read, r.inNumbers = r.read+times, s.number != noNumber; r.read > MaxReplayed {
		return ErrTooManyMoves
	}
	for i := range r.players {
		// A long run soon meets a wall, so it costs no more than a short one.
		for p, index := &r.players[i], first; index < r.read && p.Legal; index++ {
			move, steps, why := p.interpret(s, r.metric == MultiTile)
			if why != "" {
				p.Legal, p.Illegal, p.Why = false, index, why
			}
			for range steps {
				p.make(move, r)
			}
		}
	}
	return nil
}

// player follows the moves under one notation, up to the first illegal one.
type player struct {
	Verdict
	notation Notation
	blank    int
	last     Move
}

func (p *player) make(move Move, r *Replay) {
	next, _ := p.Board.Neighbor(p.blank, move)
	p.Board.Tiles[p.blank], p.Board.Tiles[next] = p.Board.Tiles[next], Blank
	if p.Length == 0 || move != p.last || r.metric != MultiTile {
		p.Cost++
	}
	if p.Length < r.KeptMoves {
		p.Moves = append(p.Moves, move)
	}
	p.blank, p.last, p.Length = next, move, p.Length+1
}

// interpret gives the steps of the blank that a written move stands for, or why it cannot be made.
func (p *player) interpret(s step, tapsSlideLines bool) (move Move, steps int, why string) {
	switch isNumber := s.number != noNumber; {
	case isNumber && (p.notation == NumberNotation || s.namesBoth):
		return p.tap(s, tapsSlideLines)
	case isNumber:
		return 0, 0, fmt.Sprintf("is a tile's number, but the notation %q takes directions", p.notation)
	case p.notation == NumberNotation:
		return 0, 0, fmt.Sprintf("is %s, but the notation %q takes tiles' numbers", s.direction, p.notation)
	}
	if move = s.direction; p.notation == TileNotation {
		move = move.Reverse()
	}
	if _, inside := p.Board.Neighbor(p.blank, move); inside {
		return move, 1, ""
	}
	edge := [...]string{Up: "top row", Right: "rightmost column", Down: "bottom row", Left: "leftmost column"}[move]
	if p.notation == TileNotation {
		return 0, 0, fmt.Sprintf("is %s, but no tile can slide that way, as the blank is in the %s", s.direction, edge)
	}
	return 0, 0, fmt.Sprintf("is %s, but the blank is in the %s", s.direction, edge)
}

// tap looks for a tile in each direction from the blank, nearest first.
func (p *player) tap(s step, slidesLines bool) (move Move, steps int, why string) {
	number := s.number
	for steps, isOnBoard := 1, true; isOnBoard && (steps == 1 || slidesLines); steps++ {
		isOnBoard = false
		row, column := p.blank/p.Board.Width, p.blank%p.Board.Width
		room := [...]int{Up: row, Right: p.Board.Width - 1 - column, Down: p.Board.Height - 1 - row, Left: column}
		for move, stride := range [...]int{Up: -p.Board.Width, Right: 1, Down: p.Board.Width, Left: -1} {
			isMeant := !s.namesBoth || Move(move) == s.direction.Reverse()
			if isMeant && steps <= room[move] && int(p.Board.Tiles[p.blank+steps*stride]) == number {
				return Move(move), steps, ""
			}
			isOnBoard = isOnBoard || steps < room[move]
		}
	}
	switch {
	case number == 0 || !slices.Contains(p.Board.Tiles, Tile(number)):
		return 0, 0, "names no tile of this board"
	case s.namesBoth:
		return 0, 0, fmt.Sprintf("is tile %d %s, but that tile cannot slide that way", number, s.direction)
	case slidesLines:
		return 0, 0, fmt.Sprintf("is tile %d, which is not in the blank's row or column", number)
	}
	return 0, 0, fmt.Sprintf("is tile %d, which is not next to the blank", number)
}
