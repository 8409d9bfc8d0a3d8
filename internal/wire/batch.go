package wire

import (
	"bytes"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/puzzle/sliding"
)

// Line is one request of a batch. Its query and flags are those of the whole batch.
type Line struct {
	// Number counts from 1, empty lines included, as an editor does.
	Number int
	Input
}

// CheckBatch checks what all lines share. Its input has the batch's body, or the start of it.
func CheckBatch(input Input, caps Caps) *Error {
	r := newReader(Input{Query: input.Query, Flags: input.Flags}, Sliding.Fields, searchFields)
	r.options()
	r.limits(caps, DefaultTimeout)
	r.goalName()
	r.boolean("include_states", false)
	r.integer("width", 1, sliding.MaxCells)
	oneOf(r, "notation", sliding.Notations())
	if listOfObjects.MatchString(opening(input.Body)) {
		r.fail(InvalidJSON, "", "the body is a JSON list, but a batch has one request on each line, as jq -c '.[]' writes them")
	}
	return r.err
}

// Lines numbers the texts of a batch's lines, which keep their line ends, and
// yields those that are not empty, with the query and the flags of shared.
func Lines(texts iter.Seq[[]byte], shared Input) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		line := Line{Input: shared}
		for text := range texts {
			line.Number++
			// Files that were joined with cat have a byte-order mark in the middle.
			line.Body = bytes.TrimPrefix(text, []byte(byteOrderMark))
			if len(bytes.TrimSpace(line.Body)) > 0 && !yield(line) {
				return
			}
		}
	}
}

// Read checks the line as a request to solve a sliding puzzle.
func (l Line) Read(caps Caps) (*SolveRequest, *Error) {
	if len(l.Body) > MaxBody {
		return nil, Errorf(BodyTooLarge, "the line is longer than 1 MiB%s", l.advice())
	}
	request, err := Sliding.Read(l.Input, caps)
	if err != nil && err.Code == InvalidJSON {
		err.Detail += l.advice()
	}
	return request, err
}

// advice is for a batch that has no line end, and so is all on its first line.
func (l Line) advice() string {
	switch {
	case l.Number > 1 || bytes.HasSuffix(l.Body, []byte("\n")):
		return ""
	case bytes.ContainsRune(l.Body, '\r'):
		return ". Lines must end in LF or CRLF, not in CR alone"
	default:
		return ". If the batch had several lines, " + keepLineEnds
	}
}

// lineHeading opens the answer to a line. Its zero value adds nothing to an answer.
type lineHeading struct {
	Line int            `json:"line,omitzero"`
	ID   jsontext.Value `json:"id,omitzero"`
}

// heading has the line's id even if the line has other faults. The id is found
// in place, and one that is itself too long for a line is left out.
func (l Line) heading() lineHeading {
	heading := lineHeading{Line: l.Number}
	if !bytes.Contains(l.Body, []byte(`"id"`)) || !opensObject(l.Body) {
		return heading
	}
	err := readObject(l.Body, func(name string, member jsontext.Value) {
		if name == "id" && heading.ID == nil && len(member) <= MaxBody {
			heading.ID = member
		}
	})
	if err != nil {
		heading.ID = nil
	}
	return heading
}

// WriteAnswer writes the line's answer, with no line end.
func (l Line) WriteAnswer(out io.Writer, answer *Answer) error {
	return answer.writeJSON(out, l.heading())
}

// WriteProblem writes why the line has no answer, with no line end.
func (l Line) WriteProblem(out io.Writer, problem *Problem) error {
	return writeJSON(out, &struct {
		lineHeading
		Error *Problem `json:"error"`
	}{l.heading(), problem})
}
