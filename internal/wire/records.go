package wire

import (
	"bufio"
	"bytes"
	"io"

	"slidesolver/internal/phrase"
)

// Records is the form of a batch's results in a file: one record for each line,
// as JSON or as CSV.
type Records struct {
	isCSV bool
	sheet *sheet
	// CSV has columns only for the lines that are like the first in these ways.
	verifies, hasExtra bool
	// isMarked opens CSV with a byte-order mark.
	isMarked bool
	result   shortBuffer
	// scratch is where a record is written and read back, to be compared with one from a file.
	scratch struct {
		bufio.Reader
		bufio.Writer
		file bytes.Buffer
	}
}

// NewRecords returns the form for one goroutine. For CSV it waits for the first line, which gives the columns.
func NewRecords(isCSV bool, lines *Lines) *Records {
	if !isCSV {
		return &Records{sheet: newSheet(solveHeader+",legal,solved", nil, true)}
	}
	first, found := lines.Peek()
	r := &Records{isCSV: true, verifies: first.Verifies || !found && lines.places.verifies, isMarked: lines.stream.needsMark}
	header, keepsRest := solveHeader, lines.table == nil && lines.places.areGiven() || first.hasLooseKeys()
	if r.verifies {
		header = verifyHeader
	}
	var extra []string
	if lines.table != nil {
		for _, column := range lines.table.extra {
			extra = append(extra, lines.table.names[column])
		}
	} else if first.extra != nil {
		for name := range membersOf(first.extra) {
			extra = append(extra, unquote(name))
		}
	}
	r.sheet, r.hasExtra = newSheet(header, extra, keepsRest), keepsRest
	return r
}

// Header is what comes before the first record.
func (r *Records) Header() string {
	switch {
	case !r.isCSV:
		return ""
	case r.isMarked:
		return byteOrderMark + r.sheet.header()
	default:
		return r.sheet.header()
	}
}

// Write writes a line's record, with its line end. It never holds a long one whole.
func (r *Records) Write(out *bufio.Writer, line Line, outcome Outcome) error {
	if !r.isCSV {
		_ = line.WriteJSON(out, outcome) // out remembers a failure
		return out.WriteByte('\n')
	}
	if line.Verifies != r.verifies || line.hasLooseKeys() && !r.hasExtra {
		outcome = Outcome{Err: Errorf(InvalidOption, "CSV has no columns for this line; set %s and %s for the whole batch", phrase.Field("verify"), fromField("board"))}
	}
	r.result.Reset()
	isAbridged := line.WriteJSON(&r.result, outcome) != nil
	if isAbridged {
		r.result.Reset()
		_ = line.WriteJSON(abridgedJSON(&r.result.Buffer), outcome) // a buffer takes all
	}
	r.sheet.spread(r.result.Bytes())
	row := out.AvailableBuffer()
	for column, value := range r.sheet.values {
		if value != nil && isAbridged && r.sheet.isLong(column) {
			_, _ = out.Write(append(row, '"'))
			writeLongCell(out, r.sheet.names[column], line, outcome)
			row = append(out.AvailableBuffer(), '"')
		} else if value != nil {
			row = r.sheet.appendCell(row, column)
		}
		row = append(row, ',')
	}
	row[len(row)-1] = '\n'
	_, err := out.Write(row)
	return err
}

// writeLongCell makes the result again, and keeps one member of it.
func writeLongCell(out *bufio.Writer, column string, line Line, outcome Outcome) {
	_ = line.WriteJSON(&valueRouter{frame: io.Discard, route: func(name string) io.Writer { // out remembers a failure
		if name == column {
			return longCell{out, name == "moves" || name == "compact"}
		}
		return io.Discard
	}}, outcome)
}
