package wire

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// Records is the form of a batch's results in a file: one record for each line,
// as JSON or as CSV. It also reads them back, for a batch that goes on from them.
type Records struct {
	isCSV bool
	sheet *sheet
	// CSV has columns only for the lines that are like the first in these ways.
	verifies, hasExtra bool
	result             shortBuffer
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
	r := &Records{isCSV: true, verifies: first.Verifies || !found && lines.places.verifies}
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
	if r.isCSV {
		return string(r.sheet.appendHeader(nil)) + "\n"
	}
	return ""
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

// Record is one that was read back, without its long members.
type Record struct {
	// Size is its bytes in the file.
	Size int64
	// IsTorn says that it lacks its end.
	IsTorn bool
	text   []byte
}

// ErrNoRecord is for a line that is too long to be a record.
var ErrNoRecord = errors.New("it has a line that is too long for a record")

// Read gives the next record of a file, whose size is 0 at the end.
func (r *Records) Read(file *bufio.Reader) (record Record, err error) {
	const mostBytes = 8 * MaxBody // a line's own text may come back as escapes
	var text bytes.Buffer
	row := abridgedRow{out: &text, sheet: r.sheet}
	abridged := io.Writer(&row)
	if !r.isCSV {
		abridged = abridgedJSON(&text)
	}
	for text.Len() <= mostBytes {
		piece, err := file.ReadSlice('\n')
		_, _ = abridged.Write(piece) // a buffer takes all
		record.Size, record.text, record.IsTorn = record.Size+int64(len(piece)), text.Bytes(), errors.Is(err, io.EOF)
		if record.IsTorn || err == nil && !row.isQuoted {
			return record, nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return record, err
		}
	}
	return record, ErrNoRecord
}

// IsFinished checks that a record was written for this line. It reports false
// for one that is torn, or whose line an interrupt cut short or kept from running.
func (r *Records) IsFinished(read Record, line Line, caps Caps) (bool, error) {
	record, opening := read.text, strconv.Itoa(line.Number)+","
	if !r.isCSV {
		opening = `{"line":` + opening
	}
	if read.IsTorn {
		record = bytes.TrimRight(record, "\x00") // as a file may end after a power cut
		if shared := min(len(record), len(opening)); string(record[:shared]) == opening[:shared] {
			return false, nil
		}
		return false, fmt.Errorf("it ends in %q, which starts no record of line %d", Excerpt(record), line.Number)
	}
	found, isRecord := r.cells(record)
	if !isRecord {
		return false, fmt.Errorf("it has %q where the record of line %d should be", Excerpt(record), line.Number)
	}
	wanted, _ := r.cells(r.unsearched(line, caps).text)
	cell := func(cells []string, name string) string { return cells[slices.Index(r.sheet.names, name)] }
	code, subject := Code(cell(found, "error")), []string{"line", "id", "error", "board", "goal", "goal_mask", "metric", "notation"}
	if line.Verifies {
		subject = append(subject, "legal", "solved", "length")
	}
	// A server has caps that a command has not.
	wasRefused := code == NotRun || code == OverCap && Code(cell(wanted, "error")) != OverCap
	if wasRefused || code == Internal {
		subject = subject[:2]
	}
	for column, name := range r.sheet.names {
		// An apostrophe only guards a cell.
		has, wants := strings.ReplaceAll(found[column], "'", ""), strings.ReplaceAll(wanted[column], "'", "")
		if has != wants && (column >= r.sheet.firstExtra || slices.Contains(subject, name)) {
			return false, fmt.Errorf("its record for line %d has the %s %q, not %q", line.Number, Printable(name), Excerpt(has), Excerpt(wants))
		}
	}
	return !wasRefused && limit.Reason(cell(found, "stopped_by")) != limit.Shutdown, nil
}

// unsearched is the record of all that a line itself decides.
func (r *Records) unsearched(line Line, caps Caps) Record {
	r.scratch.file.Reset()
	r.scratch.Writer.Reset(&r.scratch.file)
	r.scratch.Reader.Reset(&r.scratch.file)
	_ = r.Write(&r.scratch.Writer, line, unsearched(line, caps)) // a buffer takes all
	_ = r.scratch.Flush()
	record, _ := r.Read(&r.scratch.Reader)
	return record
}

// unsearched is all of a line's outcome that takes no search.
func unsearched(line Line, caps Caps) (outcome Outcome) {
	if line.Verifies {
		request, err := line.ReadVerify(caps)
		if outcome.Err = err; err == nil {
			outcome.Verdict, outcome.Err = request.Replay(func() *Error { return nil })
		}
		return outcome
	}
	request, err := line.Read(caps)
	if err != nil {
		return Outcome{Err: err}
	}
	return Outcome{Answer: &Answer{Request: request, Result: solver.Result{Moves: noMoves{}}}}
}

type noMoves struct{}

func (noMoves) Len() int     { return 0 }
func (noMoves) Bytes() int64 { return 0 }

func (r *Records) cells(record []byte) (cells []string, isRecord bool) {
	if r.isCSV {
		cells, err := csv.NewReader(bytes.NewReader(record)).Read()
		return cells, err == nil && len(cells) == len(r.sheet.names)
	}
	if readObject(record, func(string, jsontext.Value) {}) != nil {
		return nil, false
	}
	r.sheet.spread(record)
	for _, value := range r.sheet.values {
		cells = append(cells, textOf(value))
	}
	return cells, true
}

// ReadHeader checks the start of a file against the format, and takes its header. That has no size if it is torn.
func (r *Records) ReadHeader(file *bufio.Reader) (size int64, err error) {
	const opening = "line,id,"
	start, _ := file.Peek(len(opening))
	switch isCSV := strings.HasPrefix(opening, string(start)); {
	case len(start) == 0 || !r.isCSV && !isCSV:
		return 0, nil
	case !r.isCSV:
		return 0, errors.New("it is CSV, so it needs --format csv")
	case start[0] == '{':
		return 0, errors.New("it is JSON, not CSV")
	}
	// A file goes on with the columns that it was started with, if it only lacks some at the end.
	start, _ = file.Peek(len(solveHeader))
	own, _, isWhole := strings.Cut(string(start), "\n")
	if isWhole && strings.Contains(own, ",goal_mask") && strings.HasPrefix(solveHeader, own+",") && r.Header() == solveHeader+"\n" {
		r.sheet = newSheet(own, nil, false)
	}
	header := r.Header()
	found, _ := io.ReadAll(io.LimitReader(file, int64(len(header)))) // a failure comes again with the records
	switch {
	case !strings.HasPrefix(header, string(found)):
		return 0, errors.New("its header has other columns")
	case len(found) < len(header):
		return 0, nil
	}
	return int64(len(header)), nil
}
