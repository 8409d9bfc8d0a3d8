package wire

import (
	"bytes"
	"cmp"
	stdjson "encoding/json"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// Line is one request of a batch. Its query and flags are those of the whole batch.
type Line struct {
	// Number counts from 1, empty lines included, as an editor does. A grid has that of its first row.
	Number int
	Input
	// id is the number that stood before a board in text.
	id jsontext.Value
	// strayGoal, if it is not 0, numbers a line whose goal may or may not be meant for this one.
	strayGoal int
}

// CheckBatch checks what all lines share. Its input has the batch's body, or the start of it.
func CheckBatch(input Input, caps Caps) *Error {
	r := newReader(Input{Query: input.Query, Flags: input.Flags}, Sliding.Fields, searchFields)
	r.options()
	r.limits(caps, DefaultTimeout)
	r.goalName()
	r.metric()
	r.boolean("include_compact", false)
	r.boolean("include_states", false)
	r.integer("width", 1, sliding.MaxCells)
	oneOf(r, "notation", sliding.Notations())
	if listOfObjects.MatchString(opening(input.Body)) {
		r.fail(InvalidJSON, "", "the %s is a JSON list, but a batch has one request on each line, as jq -c '.[]' writes them", phrase.Body)
	}
	// A quoted board alone is a line like any other.
	if body := bytes.TrimSpace(input.Body); bytes.HasPrefix(body, []byte(`"`)) && bytes.ContainsAny(body, `{\`) && stdjson.Valid(body) {
		r.fail(InvalidJSON, "", "the %s is one quoted JSON string; send the lines themselves, as text/plain, with no quotes around them", phrase.Body)
	}
	return cmp.Or(r.err, checkGoalLines(input))
}

// Read checks the line as a request to solve a sliding puzzle.
func (l Line) Read(caps Caps) (*SolveRequest, *Error) {
	if len(l.Body) > MaxBody {
		return nil, Errorf(BodyTooLarge, "the line is longer than 1 MiB%s", l.advice())
	}
	if l.strayGoal != 0 {
		return nil, strayGoalError(l.strayGoal)
	}
	l.isLine = true
	request, err := Sliding.Read(l.Input, caps)
	if err != nil && err.Code == InvalidJSON {
		err.Detail = phrase.Sprintf("%s%s", err.Detail, l.advice())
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

func (h lineHeading) addTo(o *object) {
	if h.Line > 0 {
		o.addInt("line", int64(h.Line))
	}
	if h.ID != nil {
		addValue(o, "id", h.ID)
	}
}

// heading has the line's id even if the line has other faults. The id is found
// in place, and one that is itself too long for a line is left out.
func (l Line) heading() lineHeading {
	heading := lineHeading{Line: l.Number, ID: l.id}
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

// printable escapes an id that a terminal would obey. Its value stays the same.
func (h lineHeading) printable(out io.Writer) io.Writer {
	if bytes.ContainsFunc(h.ID, isUnprintable) {
		return PrintableWriter{out}
	}
	return out
}

// WriteAnswer writes the line's answer, with no line end.
func (l Line) WriteAnswer(out io.Writer, answer *Answer) error {
	heading := l.heading()
	return answer.writeJSON(heading.printable(out), heading)
}

// WriteProblem writes why the line has no answer, with no line end.
func (l Line) WriteProblem(out io.Writer, problem *Problem) error {
	heading := l.heading()
	return writeJSON(heading.printable(out), &struct {
		lineHeading
		Error *Problem `json:"error"`
	}{heading, problem})
}
