package wire

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// table makes a request of each row.
type table struct {
	dialect
	// header is its line, or nil if the table has none.
	header []byte
	// firstRow numbers the line where its rows start.
	firstRow int
	// names has one for each column. No two are the same.
	names []string
	// fields opens with the board.
	fields []tableField
	id     []int
	// extra is the columns that come back with the result.
	extra []int
	// isElastic says that the board's columns take up whatever a row has more or fewer than the names.
	isElastic bool
}

// tableField is where a table keeps a field of the request.
type tableField struct {
	name    string
	columns []int
	// width is that of a board whose columns are named by row and column, or else 0.
	width int
}

// skips spots an empty row, a rule, a comment, and the header of a second file that was joined on.
func (t *table) skips(line []byte) bool {
	isRow := func() bool { // such as "#7,812043765"
		return t.header != nil && line[0] == '#' && !bytes.HasPrefix(line, []byte("# ")) && len(t.split(line)) >= len(t.names)
	}
	return bytes.Equal(line, t.header) || isSkipped(line) && (len(line) == 0 || !isRow())
}

// hasRoomFor reports whether a row has a cell for each column beside the board.
func (t *table) hasRoomFor(cells []string) bool {
	return len(cells) > len(t.names)-len(t.fields[0].columns)
}

// aligned gives a row one cell for each name. An elastic board is joined in its first column.
func (t *table) aligned(cells []string) (row []string, fits bool) {
	board := t.fields[0].columns
	if first, after := board[0], len(t.names)-1-board[len(board)-1]; t.isElastic && t.hasRoomFor(cells) {
		row = append(make([]string, 0, len(t.names)), cells[:first]...)
		row = append(row, strings.Join(cells[first:len(cells)-after], string(t.separator)))
		return append(row[:len(t.names)-after], cells[len(cells)-after:]...), true
	}
	if cells = trimmed(cells, len(t.names)); len(cells) >= len(t.names) {
		return cells, len(cells) == len(t.names)
	}
	// Where each cell has a column, one that was left out would put a label into the board.
	return append(cells, make([]string, len(t.names)-len(cells))...), len(board) == 1
}

// trimmed drops the empty cells at the end of a row, but keeps so many.
func trimmed(cells []string, least int) []string {
	for len(cells) > least && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	return slices.Clip(cells)
}

// request gives a line the fields, the id and the extra that its cells hold.
func (t *table) request(line Line, cells []string) Line {
	row, fits := t.aligned(cells)
	line.row = make([]value, 0, len(t.fields))
	for at, field := range t.fields {
		if at == 0 && t.isElastic {
			field.columns = field.columns[:1]
		}
		if v, isSet := field.valueIn(row); isSet {
			line.row = append(line.row, v)
		}
	}
	extra := make(members, 0, len(t.extra)*24)
	for _, column := range t.extra {
		extra.addText(t.names[column], row[column])
		line.statedSize.take(row[column])
	}
	line.id, line.extra = idOf(textIn(row, t.id, " ")), extra.object()
	if !fits {
		line.err = Errorf(InvalidBoard, "the row has %s, but the table has %d", counted(len(cells), "column"), len(t.names))
	}
	return line
}

func textIn(row []string, columns []int, separator string) string {
	if len(columns) == 1 {
		return row[columns[0]]
	}
	return strings.Join(cellsIn(row, columns), separator)
}

// cellsIn shares the row's memory where it can.
func cellsIn(row []string, columns []int) []string {
	if last := len(columns) - 1; last >= 0 && columns[last]-columns[0] == last && slices.IsSorted(columns) {
		return row[columns[0] : columns[last]+1]
	}
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = row[column]
	}
	return cells
}

// valueIn reports false for an empty cell that leaves the field to its default.
func (f tableField) valueIn(row []string) (v value, isSet bool) {
	v.name = f.name
	isBoard := f.name == "board" || f.name == "goal"
	if isBoard && len(f.columns) > 1 {
		cells := cellsIn(row, f.columns)
		v.cells = slices.AppendSeq(make([][]string, 0, 1), slices.Chunk(cells, cmp.Or(f.width, len(cells))))
		return v, true
	}
	whole := textIn(row, f.columns, " ")
	switch text := strings.TrimSpace(whole); {
	case isBoard && isPlainList(text): // JSON is read faster than text
		v.json = jsontext.Value(text)
	case f.name == "board" || f.name == "moves":
		v.text = whole
	default:
		v.text = text
		return v, text != ""
	}
	return v, true
}

func isPlainList(text string) bool {
	return strings.HasPrefix(text, "[") && strings.Trim(text, digits+"[], ") == "" && jsontext.Value(text).IsValid()
}

// idOf is a number if JSON can hold it as one, and as it was written.
func idOf(cell string) jsontext.Value {
	const mostDigits = 15
	rest := strings.TrimLeftFunc(cell, func(char rune) bool { return '0' <= char && char <= '9' })
	whole := cell[:len(cell)-len(rest)]
	if whole != "" && (rest == "." || rest == ":" || rest == ")") { // as in a numbered list
		cell, rest = whole, ""
	}
	switch {
	case cell == "":
		return nil
	case whole != "" && len(whole) <= mostDigits && (rest == "" || rest == ".0") && (whole == "0" || whole[0] != '0'):
		return jsontext.Value(cell)
	}
	return appendString(nil, cell)
}
