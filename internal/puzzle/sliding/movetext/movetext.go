// Package movetext reads moves as people, programs and language models write them, and plays them.
//
// It first looks for a marked answer (marks.go), and otherwise takes the whole text. It reads
// that line by line (lines.go) and word by word (words.go), and plays each move at once, so
// millions need no memory. What moves, the blank or a tile, is settled last (game.go).
// Whatever is unclear is an error, so that no text is graded by a meaning that it may not have.
package movetext

import (
	"errors"
	"iter"
	"strings"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// MaxMoves is the most single steps that are read.
const MaxMoves = 4_000_000

// ErrTooManyMoves is the error for more than MaxMoves.
var ErrTooManyMoves = errors.New("there are more than 4,000,000 moves once runs and slides are spelled out")

// Pick says which marked answer to read, where a text has several that differ.
type Pick string

// The picks. The empty one is Only.
const (
	Only Pick = "only" // refuse the text
	Last Pick = "last"
)

// Picks lists the picks, the default first.
func Picks() []Pick { return []Pick{Only, Last} }

// Options say how to read moves.
type Options struct {
	// Notation is empty unless the caller has named one. The moves must not contradict it.
	Notation sliding.Notation
	Pick     Pick
	// Keep is how many of the first steps the game lists.
	Keep int
	// Pause, if set, is called several times a millisecond. An error from it ends the reading.
	Pause func() error
}

// Bytes bounds the memory that reading holds at once, apart from the text.
func (o Options) Bytes(p sliding.Problem) int64 {
	const replays, roomToGrow = 3, 2 // one for each meaning of a direction, and one of an earlier answer
	return int64((replays+1)*4*p.Start.Cells() + replays*roomToGrow*o.Keep)
}

// Game is moves that have been read and played.
type Game struct {
	*sliding.Replay
	// Notation is the one that they were read under. SolvedUnder is set if they solve the problem only under another.
	Notation, SolvedUnder sliding.Notation
}

// ReadList plays a list whose entries are each a direction, its first letter, an arrow or a tile's number.
func ReadList(p sliding.Problem, entries iter.Seq[string], o Options) (Game, error) {
	g := (&reading{Options: o, problem: p}).newGame()
	for entry := range entries {
		if err := g.playEntry(strings.TrimSpace(entry)); err != nil {
			return Game{}, err
		}
	}
	return g.settle()
}

func (g *game) playEntry(entry string) error {
	if move, rest, ok := cutDirection(entry); ok && rest == "" {
		return g.playDirection(move, 1)
	}
	if number, rest, ok := cutNumber(entry); ok && rest == "" {
		return g.playTile(number, sliding.AnyWay)
	}
	if move, rest, ok := cutArrow(entry); ok && strings.TrimPrefix(rest, "\uFE0F") == "" {
		return g.playDirection(move, 1)
	}
	return notAMove(g.count, entry)
}

// Read plays moves written as "ULDR", "R2D3", "up, left", "↑←", "5 8 7" or "tile 5 up". Digits right
// after a direction repeat it; elsewhere they name a tile. The list may be numbered, labelled,
// in bold or in a table, come with its length, or be marked as the answer within any prose.
func Read(p sliding.Problem, text string, o Options) (Game, error) {
	r := &reading{Options: o, problem: p}
	marks, unmarked, err := r.findMarks(text)
	if err != nil {
		return Game{}, err
	}
	if len(marks) > 0 {
		return r.pickAnswer(marks)
	}
	game, _, err := r.readAnswer(mark{text: unmarked})
	return game, err
}

// pickAnswer reads the marked answers, of which there is at least one.
func (r *reading) pickAnswer(marks []mark) (picked Game, err error) {
	var last, lastRead *mark // the last that was an answer, and the last of those that could be read
	for _, m := range marks {
		game, hasMoves, cause := r.readAnswer(m)
		// An empty tag is only spoken of. A fence may hold a board or a program, or explain an answer that was marked for sure.
		isProse := cause == nil && !hasMoves || cause != nil && m.mayBeProse && (!hasMoves || last != nil && !last.mayBeProse)
		switch {
		case r.stopped != nil:
			return Game{}, r.stopped
		case isProse && last == nil && err == nil:
			picked, err = game, cause // in case there is nothing better
		case isProse:
		case r.Pick != Last && cause != nil && !m.mayBeProse:
			return Game{}, cause
		case r.Pick != Last && cause == nil && lastRead != nil && !game.isSameAs(picked):
			return Game{}, phrase.Errorf("the text has marked answers that differ, %s and %s; give one, or set %s to %s",
				quote(lastRead.text), quote(m.text), phrase.Field("pick"), phrase.Value(Last))
		case cause != nil:
			last, err = &m, cause
		default:
			picked, last, lastRead, err = game, &m, &m, nil
		}
	}
	return picked, err
}

func (g Game) isSameAs(other Game) bool {
	return g.Digest == other.Digest && g.Length == other.Length && g.IsLegal() == other.IsLegal()
}

// reading is what all answers in one text share.
type reading struct {
	Options
	problem sliding.Problem
	// tiles is the board's, in order, once a move has named one.
	tiles []sliding.Tile
	// steps counts those of all answers, and work what has been done since the last pause.
	steps, work int
	// stopped ends the reading of the whole text: a pause has failed, or there are too many moves.
	stopped error
}

// spend counts work, of which a word or a step is one piece, and pauses when that is due.
func (r *reading) spend(work int) error {
	const betweenPauses = 2048
	if r.work += work; r.work >= betweenPauses && r.Pause != nil && r.stopped == nil {
		r.work, r.stopped = 0, r.Pause()
	}
	return r.stopped
}
