package wire

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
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
	result             bytes.Buffer
	row                []byte
}

// NewRecords returns the form for one goroutine. For CSV it waits for the first line, which gives the columns.
func NewRecords(isCSV bool, lines *Lines) *Records {
	if !isCSV {
		return &Records{sheet: newSheet(solveHeader+",legal,solved", nil, true)}
	}
	first, found := lines.Peek()
	r := &Records{isCSV: true, verifies: first.Verifies || !found && lines.places.verifies}
	header, keepsRest := solveHeader, lines.table == nil && lines.places.areGiven() || first.hasLooseKeys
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

// Record gives a line's outcome, with a line end. It lasts until the next call.
func (r *Records) Record(line Line, outcome Outcome) []byte {
	if r.isCSV && (line.Verifies != r.verifies || line.hasLooseKeys && !r.hasExtra) {
		outcome = Outcome{Err: Errorf(InvalidOption, "CSV has no columns for this line; set %s and %s for the whole batch", phrase.Field("verify"), fromField("board"))}
	}
	r.result.Reset()
	_ = line.WriteJSON(&r.result, outcome) // a buffer takes all
	if !r.isCSV {
		r.result.WriteByte('\n')
		return r.result.Bytes()
	}
	r.sheet.spread(r.result.Bytes())
	r.row = append(r.sheet.appendRow(r.row[:0]), '\n')
	return r.row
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
	wanted, _ := r.read(r.Record(line, unsearched(line, caps)))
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

func (r *Records) read(record []byte) (cells []string, isRecord bool) {
	if r.isCSV {
		cells, err := csv.NewReader(bytes.NewReader(record)).Read()
		return cells, err == nil && len(cells) == len(r.sheet.names)
	}
	if readObject(record, func(string, jsontext.Value) {}) != nil {
		return nil, false
	}
	r.sheet.spread(record)
	for _, value := range r.sheet.values {
		if value.Kind() == '"' {
			value = jsontext.Value(unquote(value))
		}
		cells = append(cells, string(value))
	}
	return cells, true
}

// CheckHeader checks the first record of a file, which may be torn, against the format.
func (r *Records) CheckHeader(first []byte) error {
	const opening = "line,id,"
	switch isCSV := strings.HasPrefix(opening, string(first[:min(len(first), len(opening))])); {
	case r.isCSV && strings.HasPrefix(r.Header(), string(first)), !r.isCSV && !isCSV:
		return nil
	case !r.isCSV:
		return errors.New("it is CSV, so it needs --format csv")
	case opensObject(first):
		return errors.New("it is JSON, not CSV")
	default:
		return errors.New("its header has other columns")
	}
}
