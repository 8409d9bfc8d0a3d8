package wire

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding/boardtext"
)

// Line is one request of a batch. Its query and flags are those of the whole batch.
type Line struct {
	// Number counts from 1, empty lines included, as an editor does. A grid has that of its first row.
	Number int
	Input
	// Verifies says that it is a request to replay moves, and not one to solve.
	Verifies bool
	// id is set unless the body has it. extra is an object of the row's other columns.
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

// ownID is the line's id, even if the line has other faults. A line that was answered is known to be valid.
func (l Line) ownID(wasAnswered bool) jsontext.Value {
	isRequest := !l.isText && l.row == nil
	if isRequest && bytes.Contains(l.Body, []byte(`"id"`)) && (wasAnswered || isObject(l.Body)) {
		for name, member := range membersOf(l.Body) {
			if string(name) == `"id"` {
				return compacted(member)
			}
		}
	}
	return l.id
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
	id := l.ownID(outcome.Err == nil)
	// What a terminal would obey is escaped. Its value stays the same.
	if indexUnprintable(id) >= 0 || indexUnprintable(l.extra) >= 0 {
		out = PrintableWriter{out}
	}
	return writeObject(out, func(o *object) {
		if l.Number > 0 {
			o.addInt("line", int64(l.Number))
		}
		o.addJSON("id", id)
		o.addJSON("extra", l.extra)
		switch {
		case outcome.Answer != nil:
			outcome.Answer.addMembers(o)
		case outcome.Verdict != nil:
			outcome.Verdict.addMembers(o)
		default:
			addValue(o, "error", outcome.Err.Problem())
		}
	})
}

// readBodyOrRow reads a single request. A body that is no board may be a batch of one row, such as a board after
// its id or a line of JSON below a comment. It then gives what it would as a batch with these flags.
func readBodyOrRow[Request any](input Input, caps Caps, read func(Input, Caps) (*Request, *Error), batchFlags ...Flag) (*Request, *Error) {
	request, err := read(input, caps)
	// A browser sends only JSON objects, and is spared the download of the batches' code.
	if runtime.GOARCH == "wasm" || err == nil || err.Field != "board" || input.isLine || len(input.Body) > MaxBody || opensObject(input.Body) {
		return request, err
	}
	stream := NewStream(bytes.NewReader(input.Body), false)
	if caps.Pause != nil {
		stream.Pause = func() { _ = caps.Pause() } // the trials are few
	}
	lines, refusal := OpenLines(stream, Input{Query: input.Query, Flags: slices.Concat(input.Flags, batchFlags)}, caps)
	if refusal != nil {
		return nil, err
	}
	// Of a board in text, the first error says most.
	row, _ := lines.Next()
	if row.err != nil || lines.boardIn(row.row) == "" && !isObject(row.Body) {
		return nil, err
	}
	if _, hasMore := lines.Peek(); hasMore {
		return nil, &Error{InvalidBoard, phrase.Sprintf("%v%s", boardtext.ErrSeveral, useBatch()), "board"}
	}
	if beside := bytes.TrimSpace(slices.Concat(row.id, []byte(" "), row.extra)); len(beside) > 0 {
		row.note = withNote(row.note, fmt.Sprintf("The text is one row of a table, whose id and labels were skipped: %s.", Excerpt(beside)))
	}
	return read(row.Input, caps)
}
