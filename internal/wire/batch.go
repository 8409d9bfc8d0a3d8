package wire

import (
	"bytes"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
)

// Line is one request of a batch. Its query and flags are those of the whole batch.
type Line struct {
	// Number counts from 1, empty lines included, as an editor does. A grid has that of its first row.
	Number int
	Input
	// Verifies says that it is a request to replay moves, and not one to solve.
	Verifies bool
	// id is set unless the body has it. The extra is an object of the row's other columns.
	id, extra jsontext.Value
	// err is a fault of the row, which then makes no request.
	err *Error
	// lacksEnd says that the batch has no line end, and so is all on its first line.
	lacksEnd bool
}

// Bytes is the memory that the line holds until it is written.
func (l Line) Bytes() int64 {
	held := int64(cap(l.Body)+cap(l.id)+cap(l.extra)) + memory.SizeOf[value](cap(l.row))
	if l.row != nil {
		held += 2 * int64(len(l.Body)) // as cells, and as those that were joined
	}
	for _, v := range l.row {
		for _, cells := range v.cells {
			held += memory.SizeOf[string](len(cells) + 2)
		}
	}
	return held
}

// hasLooseKeys says that the line was JSON whose unknown keys are its extra.
func (l Line) hasLooseKeys() bool { return l.row != nil && !l.isText }

// Read checks the line as a request to solve a sliding puzzle.
func (l Line) Read(caps Caps) (*SolveRequest, *Error) { return readLine(l, caps, Sliding.Read) }

// ReadVerify checks the line as a request to replay moves.
func (l Line) ReadVerify(caps Caps) (*VerifyRequest, *Error) { return readLine(l, caps, ReadVerify) }

func readLine[Request any](l Line, caps Caps, read func(Input, Caps) (*Request, *Error)) (*Request, *Error) {
	if l.err != nil {
		return nil, l.err
	}
	request, err := read(l.Input, caps)
	if err != nil && err.Code == InvalidJSON {
		err.Detail = phrase.Sprintf("%s%s", err.Detail, l.advice())
	}
	return request, err
}

func (l Line) advice() string {
	if l.lacksEnd {
		return ". If the batch had several lines, " + keepLineEnds
	}
	return ""
}

// Outcome is what came of a line. One of its members is set.
type Outcome struct {
	Answer  *Answer
	Verdict *Verdict
	Err     *Error
}

// Bytes is the memory that the outcome holds until it is written.
func (o Outcome) Bytes() int64 {
	switch {
	case o.Answer != nil:
		return o.Answer.Bytes()
	case o.Verdict != nil:
		return o.Verdict.Bytes()
	default:
		return 0
	}
}

// lineHeading opens the result of a line. Its zero value adds nothing to an answer.
type lineHeading struct {
	line      int
	id, extra jsontext.Value
}

func (h lineHeading) addTo(o *object) {
	if h.line > 0 {
		o.addInt("line", int64(h.line))
	}
	o.addJSON("id", h.id)
	o.addJSON("extra", h.extra)
}

// heading has the line's id even if the line has other faults. A line that was answered is known to be valid.
func (l Line) heading(wasAnswered bool) lineHeading {
	h := lineHeading{l.Number, l.id, l.extra}
	if l.isText || l.row != nil || !bytes.Contains(l.Body, []byte(`"id"`)) || !wasAnswered && readObject(l.Body, func(string, jsontext.Value) {}) != nil {
		return h
	}
	for name, member := range membersOf(l.Body) {
		if string(name) == `"id"` {
			h.id = compacted(member)
			break
		}
	}
	return h
}

// compacted leaves the valid value that it is given as it is.
func compacted(valid jsontext.Value) jsontext.Value {
	if valid.Kind() == '{' || valid.Kind() == '[' {
		valid = slices.Clone(valid)
		_ = valid.Compact(jsonOptions)
	}
	return valid
}

// WriteJSON writes the line's result, with no line end.
func (l Line) WriteJSON(out io.Writer, outcome Outcome) error {
	heading := l.heading(outcome.Err == nil)
	// What a terminal would obey is escaped. Its value stays the same.
	if indexUnprintable(heading.id) >= 0 || indexUnprintable(heading.extra) >= 0 {
		out = PrintableWriter{out}
	}
	if outcome.Answer != nil {
		return outcome.Answer.writeJSON(out, heading)
	}
	o := newObject(out)
	heading.addTo(o)
	if outcome.Verdict != nil {
		return o.closeWith(outcome.Verdict.WriteJSON)
	}
	addValue(o, "error", outcome.Err.Problem())
	return o.close()
}
