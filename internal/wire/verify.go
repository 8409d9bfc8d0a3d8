package wire

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// VerifyRequest is a checked request to replay moves.
type VerifyRequest struct {
	Problem       sliding.Problem
	Notation      sliding.Notation
	IncludeStates bool
	// Review asks for the distances along the way, which are proven within the Limits.
	Review  bool
	Limits  limit.Limits
	assumed string
	// moves is still part of the body, and is read as it is played.
	moves value
}

// ReadVerify checks a request to replay moves, all but the moves themselves.
func ReadVerify(input Input, caps Caps) (*VerifyRequest, *Error) {
	r := newReader(input, verifyFields, boardFields)
	request := &VerifyRequest{Problem: r.problem(), Review: r.boolean("review", false)}
	request.Notation = r.notation(request.Problem)
	request.Limits = r.limits(caps, defaultTimeout(solver.Sliding{Problem: request.Problem}, solver.Options{}))
	moves, found := r.get("moves")
	if kind := moves.json.Kind(); !found {
		r.fail(InvalidOption, "moves", `%s is missing: give a list such as ["up", "left"], or text such as "ULDR"`, phrase.Field("moves"))
	} else if moves.json != nil && kind != '[' && kind != '"' {
		r.fail(InvalidOption, "moves", "%s must be a list or a string, but is %s", phrase.Field("moves"), moves.shown())
	}
	request.moves, request.IncludeStates, request.assumed = moves, r.boolean("include_states", false), r.assumed
	return request, r.err
}

// MovesCost bounds the memory that ReadMoves holds at once: the moves that are kept
// for the states and the review, a copy of the moves if they are one string, and two if that has escapes.
func (v *VerifyRequest) MovesCost() int64 {
	moves := v.moves.json
	kept := int64(2 * len(sliding.Notations()) * v.keptMoves()) // with room to grow
	switch {
	case moves.Kind() != '"':
		return kept
	case bytes.IndexByte(moves, '\\') < 0:
		return kept + int64(len(moves))
	default:
		return kept + 2*int64(len(moves))
	}
}

// mostReviewed is the most moves in a review.
const mostReviewed = 100_000

func (v *VerifyRequest) keptMoves() (kept int) {
	if v.IncludeStates {
		kept = v.mostMovesWithStates()
	}
	if v.Review {
		kept = max(kept, mostReviewed)
	}
	return kept
}

func (v *VerifyRequest) mostMovesWithStates() int { return maxStateCells/v.Problem.Start.Cells() - 1 }

// ReadMoves hands the moves to a replay. It yields nil now and then, so that a
// long list or text can give way to other work, and ends on an error if there is one.
func (v *VerifyRequest) ReadMoves(replay *sliding.Replay) iter.Seq[*Error] {
	const movesPerYield = 4096
	return func(yield func(*Error) bool) {
		replay.KeptMoves = v.keptMoves()
		if text, isText := v.moves.asText(); isText {
			isWanted := true
			replay.Pause = func() error {
				if isWanted = isWanted && yield(nil); !isWanted {
					return io.EOF
				}
				return nil
			}
			if err := replay.ReadText(text); isWanted {
				yield(movesError(err))
			}
			return
		}
		count, words := 0, wordCache{}
		for move := range items(v.moves.json) {
			if err := replay.ReadMove(words.of(move)); err != nil {
				yield(movesError(err))
				return
			}
			if count++; count%movesPerYield == 0 && !yield(nil) {
				return
			}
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

func movesError(err error) *Error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sliding.ErrTooManyMoves):
		return &Error{OverCap, phrase.Of(err), "moves"}
	default:
		return &Error{InvalidOption, phrase.Of(err), "moves"}
	}
}

// Verdict is what a caller's moves do to a board.
type Verdict struct {
	Legal            bool             `json:"legal"`
	Solved           bool             `json:"solved"`
	Length           int              `json:"length"`
	Cost             int              `json:"cost"`
	FirstIllegalMove *int             `json:"first_illegal_move,omitzero"`
	StoppedBy        limit.Reason     `json:"stopped_by,omitzero"`
	Message          phrase.Text      `json:"-"`
	Notation         sliding.Notation `json:"notation"`
	Metric           sliding.Metric   `json:"metric"`
	Board            rows             `json:"board"`
	States           list[state]      `json:"states,omitzero"`
	Review           *reviewJSON      `json:"review,omitzero"`

	// Moves is the steps that were made, if the request needs them.
	Moves []sliding.Move `json:"-"`
}

// Verdict judges a replay that has read all the moves.
func (v *VerifyRequest) Verdict(replay *sliding.Replay) (*Verdict, *Error) {
	played := replay.Under(v.Notation)
	if v.Review && played.Length > mostReviewed {
		return nil, &Error{OverCap, phrase.Sprintf("a review takes at most %s moves, and there are %s", comma(mostReviewed), comma(played.Length)), "review"}
	}
	verdict := &Verdict{
		Legal: played.Legal, Solved: played.Solved, Length: played.Length, Cost: played.Cost,
		Notation: v.Notation, Metric: v.Problem.Metric, Board: rows(played.Board), Moves: played.Moves,
	}
	if !played.Legal {
		verdict.FirstIllegalMove = new(played.Illegal)
	}
	verdict.Message = phrase.Sentences(phrase.Plain(v.assumed), explainVerdict(played, replay))
	if v.IncludeStates && played.Length <= v.mostMovesWithStates() {
		verdict.States = list[state](boardsAlong(v.Problem.Start, played.Moves))
	} else if v.IncludeStates {
		verdict.Message = phrase.Sentences(verdict.Message, phrase.Plain(statesLeftOut))
	}
	return verdict, nil
}

type reviewJSON struct {
	Distances list[*int32] `json:"distances"`
	Mistakes  []int32      `json:"mistakes"`
}

// AddReview completes the verdict on a request that asked for one.
func (v *Verdict) AddReview(request *VerifyRequest, review solver.Review) {
	v.StoppedBy, v.Review = review.StoppedBy, &reviewJSON{Mistakes: review.Mistakes}
	v.Review.Distances = func(yield func(*int32) bool) {
		for i := range len(v.Moves) + 1 {
			var proven *int32
			if i < len(review.Distances) && review.Distances[i] != solver.Unproven {
				proven = &review.Distances[i]
			}
			if !yield(proven) {
				return
			}
		}
	}
	why := phrase.Plain(request.Problem.WhyUnsolvable())
	if v.StoppedBy != "" {
		why = phrase.Sprintf("The review %s, so some distances are not proven. %s", howItStopped(v.StoppedBy, request.Limits), remedy(v.StoppedBy))
	}
	v.Message = phrase.Sentences(v.Message, why)
}

func explainVerdict(verdict sliding.Verdict, replay *sliding.Replay) (why phrase.Text) {
	if !verdict.Legal {
		why = phrase.Sprintf("Move %d, counting from 0, %s.", verdict.Illegal, verdict.Why)
	}
	for _, other := range sliding.Notations() {
		if !verdict.Solved && replay.Under(other).Solved {
			return phrase.Sentences(why, phrase.Sprintf(`These moves do solve the board under %s "%s".`, phrase.Field("notation").The(), phrase.Value(other)))
		}
	}
	return why
}

// Bytes is the memory that the answer holds until it is written.
func (v *Verdict) Bytes() int64 { return int64(12*len(v.Board.Tiles) + 9*cap(v.Moves)) }

// WriteJSON writes the verdict on one line, with no line end.
func (v *Verdict) WriteJSON(out io.Writer) error {
	return writeJSON(out, &struct {
		*Verdict
		messageJSON
	}{v, newMessageJSON(v.Message)})
}
