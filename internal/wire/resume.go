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

	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// This file reads a batch's records back, and checks each against its line, for a run that goes on from them.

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
			outcome.Verdict, outcome.Err = request.Replay(nil)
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
	if !isObject(record) {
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
	mark, _ := file.Peek(len(byteOrderMark))
	if strings.HasPrefix(byteOrderMark, string(mark)) { // whole or torn
		size = int64(len(mark))
		_, _ = file.Discard(len(mark))
	}
	start, _ := file.Peek(len(opening))
	switch isCSV := strings.HasPrefix(opening, string(start)); {
	case len(start) == 0 || !r.isCSV && !isCSV && size == 0:
		return 0, nil
	case !r.isCSV:
		return 0, errors.New("it is CSV, so it needs --format csv")
	case start[0] == '{':
		return 0, errors.New("it is JSON, not CSV")
	}
	// A file goes on with the columns that it was started with, if it only lacks some at the end.
	start, _ = file.Peek(len(solveHeader))
	own, _, isWhole := strings.Cut(string(start), "\n")
	if isWhole && strings.Contains(own, ",goal_mask") && strings.HasPrefix(solveHeader, own+",") && r.sheet.header() == solveHeader+"\n" {
		r.sheet = newSheet(own, nil, false)
	}
	header := r.sheet.header()
	found, _ := io.ReadAll(io.LimitReader(file, int64(len(header)))) // a failure comes again with the records
	switch {
	case !strings.HasPrefix(header, string(found)):
		return 0, errors.New("its header has other columns")
	case len(found) < len(header):
		return 0, nil
	}
	return size + int64(len(header)), nil
}
