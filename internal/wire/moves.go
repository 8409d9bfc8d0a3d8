package wire

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/movetext"
)

// writtenMoves is a field's moves for a problem. They are still part of the body, and are read as they are played.
type writtenMoves struct {
	value
	problem sliding.Problem
	options movetext.Options
}

// moves checks a field that holds moves, as a list or as text, all but the moves themselves.
// A game will list so many of their first steps.
func (r *reader) moves(name string, p sliding.Problem, keep int) (moves writtenMoves, found bool) {
	moves = writtenMoves{problem: p, options: movetext.Options{Pick: oneOf(r, "pick", movetext.Picks()), Keep: keep}}
	if r.has("notation") {
		moves.options.Notation = r.notation(p)
	}
	moves.value, found = r.get(name)
	if kind := moves.json.Kind(); moves.json != nil && kind != '[' && kind != '"' {
		r.fail(InvalidOption, name, "%s must be a list or a string, but is %s", phrase.Field(name), moves.shown())
	}
	return moves, found && r.err == nil
}

// bytes bounds the memory that play holds at once. A JSON string is copied, and twice if it has escapes.
func (m writtenMoves) bytes() int64 {
	copies := 0
	if m.json.Kind() == '"' {
		copies = 1 + min(bytes.IndexByte(m.json, '\\')+1, 1)
	}
	return m.options.Bytes(m.problem) + int64(copies*len(m.json))
}

// play reads the moves. If pause is not nil, it lets a long list give way to other work, or ends it.
func (m writtenMoves) play(pause func() *Error) (game movetext.Game, failure *Error) {
	if pause != nil {
		m.options.Pause = func() error {
			if failure = pause(); failure != nil {
				return failure
			}
			return nil
		}
	}
	var err error
	if text, isText := m.asText(); isText {
		game, err = movetext.Read(m.problem, text, m.options)
	} else {
		game, err = movetext.ReadList(m.problem, m.entries, m.options)
	}
	switch {
	case err == nil || failure != nil:
		return game, failure
	case errors.Is(err, movetext.ErrTooManyMoves):
		return game, &Error{OverCap, phrase.Of(err), m.name}
	default:
		return game, &Error{InvalidOption, phrase.Of(err), m.name}
	}
}

func (m writtenMoves) entries(yield func(string) bool) {
	words := wordCache{}
	for entry := range items(m.json) {
		if !yield(words.of(entry)) {
			return
		}
	}
}

// wordCache makes each different entry of a list of moves into a string once.
type wordCache map[string]string

func (c wordCache) of(move jsontext.Value) string {
	const longestMove, mostWords = 256, 1024
	if len(move) > longestMove {
		return Excerpt(move)
	}
	word, isCached := c[string(move)]
	if isCached {
		return word
	}
	if word = string(move); move.Kind() == '"' {
		word = unquote(move)
	}
	if len(c) < mostWords {
		c[string(move)] = word
	}
	return word
}
