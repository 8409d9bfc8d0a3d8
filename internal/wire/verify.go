package wire

import (
	"io"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/movetext"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/analysis"
	"slidesolver/internal/solver/limit"
)

// VerifyRequest is a checked request to replay moves.
type VerifyRequest struct {
	Problem       sliding.Problem
	IncludeStates bool
	// Review asks for the distances along the way, which are proven within the Limits.
	Review bool
	Limits limit.Limits
	note   string
	moves  writtenMoves
}

// ReadVerify checks a request to replay moves, all but the moves themselves.
func ReadVerify(input Input, caps Caps) (*VerifyRequest, *Error) {
	return readBodyOrRow(input, caps, readVerify, Flag{Name: "verify"})
}

func readVerify(input Input, caps Caps) (*VerifyRequest, *Error) {
	r := newReader(input, verifyFields, boardFields)
	request := &VerifyRequest{Problem: r.problem(), Review: r.boolean("review", false), IncludeStates: r.boolean("include_states", false)}
	if r.err != nil {
		return nil, r.err
	}
	request.Limits = r.limits(caps, defaultTimeout(solver.Sliding{Problem: request.Problem}, solver.Options{}))
	var found bool
	if request.moves, found = r.moves("moves", request.Problem, caps); !found {
		r.fail(InvalidOption, "moves", `%s is missing: give a list such as ["up", "left"], or text such as "ULDR"`, phrase.Field("moves"))
	}
	request.moves.options.Keep, request.note = request.keptMoves(), r.note
	return request, r.err
}

// MovesCost bounds the memory that Replay holds at once.
func (v *VerifyRequest) MovesCost() int64 { return v.moves.bytes() }

// Bytes is the memory that the request holds while it is reviewed.
func (v *VerifyRequest) Bytes() int64 { return int64(searchBytesPerCell * v.Problem.Start.Cells()) }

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

// Verdict is what a caller's moves do to a board.
type Verdict struct {
	Legal, Solved bool
	// Length counts the steps that were made, and Cost is theirs in the metric.
	Length, Cost int
	StoppedBy    limit.Reason
	Message      phrase.Text

	// Moves is the steps that were made, if the request needs them.
	Moves []sliding.Move

	// played counts the moves, as they were written, before any that is illegal.
	played   int
	notation sliding.Notation
	metric   sliding.Metric
	board    sliding.Board
	states   list[state]
	review   *reviewJSON
}

// Replay reads the moves and judges them. A long list calls pause now and then, unless that is nil, and ends on its error.
// Afterwards the request holds no part of its body.
func (v *VerifyRequest) Replay(pause func() *Error) (*Verdict, *Error) {
	played, err := v.moves.play(pause)
	if v.moves = (writtenMoves{}); err != nil {
		return nil, err
	}
	if v.Review && played.Length > mostReviewed {
		return nil, &Error{OverCap, phrase.Sprintf("a review takes at most %s moves, and there are %s", comma(mostReviewed), comma(played.Length)), "review"}
	}
	verdict := &Verdict{
		Legal: played.IsLegal(), Solved: played.IsSolved(), Length: played.Length, Cost: played.Cost, Moves: played.Moves,
		played: played.Played, notation: played.Notation, metric: v.Problem.Metric, board: played.Board,
	}
	verdict.Message = phrase.Sentences(phrase.Plain(v.note), explainGame(played))
	if v.IncludeStates && played.Length <= v.mostMovesWithStates() {
		verdict.states = list[state](boardsAlong(v.Problem.Start, played.Moves))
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
	v.StoppedBy, v.review = review.StoppedBy, &reviewJSON{Mistakes: review.Mistakes}
	v.review.Distances = func(yield func(*int32) bool) {
		for i := range len(v.Moves) + 1 {
			var proven *int32
			if i < len(review.Distances) && review.Distances[i] != analysis.Unproven {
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

func explainGame(game movetext.Game) (why phrase.Text) {
	if !game.IsLegal() {
		why = phrase.Sprintf("Move %d, counting from 0, %s.", game.Played, game.Why)
	}
	if other := game.SolvedUnder; other != "" {
		return phrase.Sentences(why, phrase.Sprintf(`These moves do solve the board under %s "%s".`, phrase.Field("notation").The(), phrase.Value(other)))
	}
	return why
}

// Bytes is the memory that the answer holds until it is written.
func (v *Verdict) Bytes() int64 { return int64(12*len(v.board.Tiles) + 9*cap(v.Moves)) }

// WriteJSON writes the verdict on one line, with no line end.
func (v *Verdict) WriteJSON(out io.Writer) error { return writeObject(out, v.addMembers) }

func (v *Verdict) addMembers(o *object) {
	o.addBool("legal", v.Legal)
	o.addBool("solved", v.Solved)
	o.addInt("length", int64(v.Length))
	o.addInt("cost", int64(v.Cost))
	if !v.Legal {
		o.addInt("first_illegal_move", int64(v.played))
	}
	o.addText("stopped_by", string(v.StoppedBy))
	o.addText("notation", string(v.notation))
	o.addText("metric", string(v.metric))
	o.addRows("board", v.board)
	if v.states != nil {
		addValue(o, "states", v.states)
	}
	if v.review != nil {
		addValue(o, "review", v.review)
	}
	o.addMessage(v.Message)
}
