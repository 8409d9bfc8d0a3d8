package wire

import (
	"bytes"
	"errors"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/movetext"
	"slidesolver/internal/solver"
)

// writtenMoves is a field's moves for a problem. They are still part of the body, and are read as they are played.
type writtenMoves struct {
	value
	problem sliding.Problem
	options movetext.Options
	// timeout bounds the time that reading them takes, without its pauses.
	timeout time.Duration
}

// moves checks a field that holds moves, as a list or as text, all but the moves themselves.
func (r *reader) moves(name string, p sliding.Problem, caps Caps) (moves writtenMoves, found bool) {
	// A timeout of a few milliseconds is meant for a search, and should not cost the game that the search starts from.
	const leastTimeout = 25 * time.Millisecond
	moves = writtenMoves{problem: p, options: movetext.Options{Pick: oneOf(r, "pick", movetext.Picks())}}
	moves.timeout = max(r.limits(caps, DefaultTimeout).Timeout, leastTimeout)
	if r.has("notation") {
		moves.options.Notation = r.notation(p)
	}
	moves.value, found = r.get(name)
	if kind := moves.json.Kind(); moves.json != nil && kind != '[' && kind != '"' {
		r.fail(InvalidOption, name, "%s must be a list or a string, but is %s", phrase.Field(name), moves.shown())
	}
	return moves, found && r.err == nil
}

// knownSolution plays that field's moves, which must solve the problem. It is nil only if the field is not set.
func (r *reader) knownSolution(p sliding.Problem, caps Caps) []sliding.Move {
	if !r.has(knownSolution) {
		return nil
	}
	written, _ := r.moves(knownSolution, p, caps)
	play := func(keep int) (game movetext.Game) {
		if written.options.Keep = keep; r.err == nil && caps.Reserve != nil {
			r.err = caps.Reserve(written.bytes())
		}
		if r.err == nil {
			game, r.err = written.play(caps.Pause)
		}
		return game
	}
	// Most ways to write a step take a byte or more. Runs and taps may not, and are then played again with room for all.
	game := play(min(len(written.json)+len(written.text), solver.MaxMoves))
	if r.err == nil && game.IsSolved() && game.Length > len(game.Moves) {
		game = play(game.Length)
	}
	switch {
	case r.err != nil:
		return nil
	case !game.IsSolved():
		r.fail(InvalidOption, knownSolution, "%s", phrase.Sentences(phrase.Sprintf("%s does not solve the board.", phrase.Field(knownSolution)), explainGame(game)))
		return nil
	case game.Length == 0:
		return []sliding.Move{}
	}
	return game.Moves
}

// bytes bounds the memory that play holds at once. A JSON string is copied, and twice if it has escapes.
func (m writtenMoves) bytes() int64 {
	copies := 0
	if m.json.Kind() == '"' {
		copies = 1 + min(bytes.IndexByte(m.json, '\\')+1, 1)
	}
	return m.options.Bytes(m.problem) + int64(copies*len(m.json))
}

// play reads the moves. If pause is not nil, it lets a long list give way to other work, and the timeout holds.
// Half a game has no verdict, so whatever ends the reading is an error.
func (m writtenMoves) play(pause func() *Error) (game movetext.Game, failure *Error) {
	if pause != nil {
		left, resumed := m.timeout, time.Now()
		m.options.Pause = func() error {
			if left -= time.Since(resumed); left < 0 {
				failure = &Error{OverCap, phrase.Sprintf("%s takes longer to read than the timeout allows; raise %s", phrase.Field(m.name), phrase.Field("timeout_ms")), "timeout_ms"}
			} else {
				failure, resumed = pause(), time.Now()
			}
			if failure != nil {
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
