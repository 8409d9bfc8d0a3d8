package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
)

// This file lets a record of millions of moves be written as CSV, and read back, in little memory.

// isLong reports that a member of a result has no bound but the answer's own. Resuming compares none of these.
func isLong(name string) bool {
	return slices.Contains([]string{"moves", "compact", "move_costs", "solutions", "states", "trace", "phases", "review"}, name)
}

// valueRouter takes a compact JSON object. It sends each member's value where its name says, and all else to the frame.
type valueRouter struct {
	frame io.Writer
	route func(name string) io.Writer

	// value is nil between two values.
	value               io.Writer
	name                []byte
	depth               int
	isQuoted, isEscaped bool
}

func (r *valueRouter) Write(text []byte) (int, error) {
	const longestName = 32
	from, err := 0, error(nil)
	pass := func(to int) {
		out := r.value
		if out == nil {
			out = r.frame
		}
		_, failure := out.Write(text[from:to])
		from, err = to, errors.Join(err, failure)
	}
	for at, char := range text {
		switch {
		case r.isQuoted:
			r.isQuoted, r.isEscaped = char != '"' || r.isEscaped, char == '\\' && !r.isEscaped
			if r.isQuoted && r.value == nil && len(r.name) < longestName {
				r.name = append(r.name, char)
			}
		case char == '"':
			r.isQuoted = true
		case char == '{' || char == '[':
			r.depth++
		case r.depth == 1 && char == ':':
			pass(at + 1)
			r.value, r.name = r.route(string(r.name)), r.name[:0]
		case r.depth == 1 && (char == ',' || char == '}'):
			pass(at)
			r.value = nil
		case char == '}' || char == ']':
			r.depth--
		}
	}
	pass(len(text))
	return len(text), err
}

// abridgedJSON passes a result on with 0 for each long member.
func abridgedJSON(out *bytes.Buffer) io.Writer {
	return &valueRouter{frame: out, route: func(name string) io.Writer {
		if !isLong(name) {
			return out
		}
		out.WriteByte('0')
		return io.Discard
	}}
}

// abridgedRow passes a row of CSV on without its long cells.
type abridgedRow struct {
	out   *bytes.Buffer
	sheet *sheet

	column   int
	isQuoted bool
}

func (r *abridgedRow) Write(text []byte) (int, error) {
	skips := r.sheet.isLong(r.column)
	for _, char := range text {
		if r.isQuoted = r.isQuoted != (char == '"'); char == ',' && !r.isQuoted {
			r.column++
			r.out.WriteByte(char)
			skips = r.sheet.isLong(r.column)
		} else if !skips || char == '\n' && !r.isQuoted {
			r.out.WriteByte(char)
		}
	}
	return len(text), nil
}

// longCell writes a long member as a cell, between the quotes that its caller adds. No such member holds a user's text.
type longCell struct {
	out *bufio.Writer
	// isWords leaves out the marks of JSON, as a list of moves and a string do.
	isWords bool
}

func (c longCell) Write(text []byte) (int, error) {
	var err error
	for _, char := range text {
		switch {
		case c.isWords && (char == '"' || char == '[' || char == ']'):
		case c.isWords && char == ',':
			err = c.out.WriteByte(' ')
		case char == '"':
			_, err = c.out.WriteString(`""`)
		default:
			err = c.out.WriteByte(char)
		}
	}
	return len(text), err
}

// shortBuffer refuses to hold more than a usual result.
type shortBuffer struct{ bytes.Buffer }

var errLong = errors.New("the result is long")

func (b *shortBuffer) Write(text []byte) (int, error) {
	const mostBytes = 256 << 10
	if b.Len()+len(text) > mostBytes {
		return 0, errLong
	}
	return b.Buffer.Write(text)
}
