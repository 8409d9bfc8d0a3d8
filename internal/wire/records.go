package wire

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// Records is the form of a batch's results in a file: one record for each line,
// as JSON or as CSV. It also reads them back, for a batch that goes on from them.
type Records struct {
	isCSV   bool
	columns []string
	buffer  bytes.Buffer
}

// NewRecords returns the form for one goroutine.
func NewRecords(isCSV bool) *Records { return &Records{isCSV: isCSV, columns: csvColumns()} }

// Header is what comes before the first record.
func (r *Records) Header() string {
	if r.isCSV {
		return csvHeader + "\n"
	}
	return ""
}

// Record gives a line's answer or problem, with a line end. It lasts until the next call.
func (r *Records) Record(line Line, answer *Answer, problem *Problem) []byte {
	r.buffer.Reset()
	if problem != nil {
		_ = line.WriteProblem(&r.buffer, problem) // a buffer takes all
	} else {
		_ = line.WriteAnswer(&r.buffer, answer)
	}
	if r.isCSV {
		cells, _ := cellsOf(r.buffer.Bytes(), r.columns)
		r.buffer.Reset()
		writeRow(&r.buffer, cells)
	}
	r.buffer.WriteByte('\n')
	return r.buffer.Bytes()
}

// Split is a bufio.SplitFunc. Records keep their line ends, and the last may be torn.
func (r *Records) Split(data []byte, isAll bool) (length int, record []byte, err error) {
	quotes := 0
	for text := range bytes.Lines(data) {
		length, quotes = length+len(text), quotes+bytes.Count(text, []byte(`"`))
		if text[len(text)-1] == '\n' && (!r.isCSV || quotes%2 == 0) {
			return length, data[:length], nil
		}
	}
	if isAll && length > 0 {
		return length, data, nil
	}
	return 0, nil, nil
}

// IsFinished checks that a record was written for this line. It reports false
// for one that is torn, or whose line an interrupt cut short or kept from running.
func (r *Records) IsFinished(record []byte, line Line, caps Caps) (bool, error) {
	opening := strconv.Itoa(line.Number) + ","
	if !r.isCSV {
		opening = `{"line":` + opening
	}
	if length, _, _ := r.Split(record, false); length == 0 {
		record = bytes.TrimRight(record, "\x00") // as a file may end after a power cut
		if shared := min(len(record), len(opening)); string(record[:shared]) == opening[:shared] {
			return false, nil
		}
		return false, fmt.Errorf("it ends in %q, which starts no record of line %d", Excerpt(record), line.Number)
	}
	found, isRecord := r.read(record)
	if !isRecord {
		return false, fmt.Errorf("it has %q where the record of line %d should be", Excerpt(record), line.Number)
	}
	cell := func(cells []string, name string) string { return cells[slices.Index(r.columns, name)] }
	code, subject := Code(cell(found, "error")), []string{"line", "id", "error", "board", "goal", "goal_mask", "metric", "notation"}
	if code == NotRun || code == Internal {
		subject = subject[:2]
	}
	wanted, _ := r.read(r.unanswered(line, caps))
	for _, name := range subject {
		if has, wants := cell(found, name), cell(wanted, name); has != wants {
			return false, fmt.Errorf("its record for line %d has the %s %q, not %q", line.Number, name, Excerpt(has), Excerpt(wants))
		}
	}
	return code != NotRun && limit.Reason(cell(found, "stopped_by")) != limit.Shutdown, nil
}

// unanswered is a record with all that a line itself decides.
func (r *Records) unanswered(line Line, caps Caps) []byte {
	request, err := line.Read(caps)
	if err != nil {
		return r.Record(line, nil, err.Problem())
	}
	return r.Record(line, &Answer{Request: request, Result: solver.Result{Moves: noMoves{}}}, nil)
}

type noMoves struct{}

func (noMoves) Len() int     { return 0 }
func (noMoves) Bytes() int64 { return 0 }

func (r *Records) read(record []byte) (cells []string, isRecord bool) {
	if !r.isCSV {
		return cellsOf(record, r.columns)
	}
	cells, err := csv.NewReader(bytes.NewReader(record)).Read()
	return cells, err == nil && len(cells) == len(r.columns)
}

// CheckHeader checks the first record of a file, which may be torn, against the format.
func (r *Records) CheckHeader(first []byte) error {
	switch isCSV := bytes.HasPrefix([]byte(csvHeader+"\n"), first); {
	case isCSV == r.isCSV:
		return nil
	case isCSV:
		return errors.New("it is CSV, so it needs --format csv")
	case opensObject(first):
		return errors.New("it is JSON, not CSV")
	default:
		return errors.New("its header is not that of this command's CSV")
	}
}
