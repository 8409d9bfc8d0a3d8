package wire

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
)

// Mention says where a message names a term, so that a client can put in its own name.
// Start and End count code points, and End is the first that follows.
type Mention struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

func mentionsIn(text phrase.Text) (mentions []Mention) {
	end := 0
	for _, part := range text {
		start := end
		if end += utf8.RuneCountInString(part.Words); part.Term != nil {
			mentions = append(mentions, Mention{part.Term.Kind(), part.Term.Name(), start, end})
		}
	}
	return mentions
}

// Wording is a command's names for terms: above all, each field's flag.
type Wording phrase.Wording

// For leaves out the fields that the input's own JSON or row sets, since no flag is at fault for those.
func (w Wording) For(input Input) phrase.Wording {
	if input.row == nil && !opensObject(input.Body) {
		return phrase.Wording(w)
	}
	own := maps.Clone(phrase.Wording(w))
	leaveOut := func(name string, _ jsontext.Value) {
		if !slices.ContainsFunc(input.Flags, func(flag Flag) bool { return flag.Name == name && !flag.IsDefault }) {
			delete(own, phrase.Field(name))
		}
	}
	for _, v := range input.row {
		leaveOut(v.name, nil)
	}
	if input.row == nil {
		_ = readObject(input.Body, leaveOut) // broken JSON is the request's own error
	}
	return own
}

// Error rewords an error about an input. If a flag is at fault, the detail names it.
func (w Wording) Error(err *Error, input Input) *Error {
	wording, blamed, blaming := w.For(input), phrase.Field(err.Field), *err
	isGiven := slices.ContainsFunc(input.Flags, func(flag Flag) bool { return flag.Name == err.Field })
	if isGiven && wording[blamed] != "" && !err.Detail.Names(blamed) {
		blaming.Detail = phrase.Sprintf("%s: %s", blamed, err.Detail)
	}
	return blaming.In(wording)
}

// In is a copy of the error with a wording's names.
func (e *Error) In(wording phrase.Wording) *Error {
	reworded := *e
	reworded.Detail = e.Detail.In(wording)
	return &reworded
}

// In gives the outcome's message a wording's names. An answer or a verdict is changed in place.
func (o Outcome) In(wording phrase.Wording) Outcome {
	switch {
	case o.Err != nil:
		o.Err = o.Err.In(wording)
	case o.Verdict != nil:
		o.Verdict.Message = o.Verdict.Message.In(wording)
	case o.Answer != nil:
		o.Answer.Wording = wording
	}
	return o
}
