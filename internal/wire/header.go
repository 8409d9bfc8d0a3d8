package wire

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// header is a line that may name a table's columns.
type header struct {
	dialect
	text
	names []string
	// isNumbered says that a run of the names count up from 0 or 1, as pandas writes them.
	isNumbered, isAllNumbers bool
}

// columnName is a word, or a cell's row and column. A letter between digits may be part of a number or of a board.
var columnName = regexp.MustCompile(`^(?:\D*|\D*\pL\D*\d{1,4}(?:\D+\d+)*\D*|.*\pL{2}.*|\(\d+, ?\d+\)|\d{1,2}[_,]\d{1,2})$`)

// headersIn cuts a line at each separator that leaves names.
func (s *sample) headersIn(t text) (headers []header) {
	// Spaces part the names only where nothing else does.
	found := slices.DeleteFunc([]byte(separators), func(mark byte) bool { return mark == ' ' || bytes.IndexByte(t.content, mark) < 0 })
	if len(found) == 0 {
		found = []byte(", ")
	}
	for _, separator := range found {
		s.stream.Pause()
		padsQuote := func(row text) bool { return bytes.Contains(row.content, []byte{separator, ' ', '"'}) }
		isPadded := bytes.Contains(t.content, []byte{separator, ' '}) || slices.ContainsFunc(s.texts[:min(len(s.texts), trialRows)], padsQuote)
		h := header{dialect: newDialect(separator, isPadded), text: t}
		if h.names = trimmed(h.split(t.content), 0); h.classify() {
			headers = append(headers, h)
		}
	}
	return headers
}

// classify reports whether the cells may be names. They are words, or numbers that count the
// columns. A year or the like may be among words only if those say where the board is.
func (h *header) classify() bool {
	var numbers []int
	words := 0
	for _, name := range h.names {
		switch n, err := strconv.ParseUint(strings.TrimSpace(name), 10, 14); {
		case err == nil:
			numbers = append(numbers, int(n))
		case boardInLine.MatchString(name):
			return false
		case columnName.MatchString(name):
			words++
		}
	}
	// In "1,2,3,4,5,6,7,8,_" the numbers are too few to name the cells of a square.
	h.isNumbered = len(numbers) >= 4 && h.separator != ' ' && (numbers[0] == 0 || numbers[0] == 1 && largestSquare(len(numbers)) == len(numbers)) &&
		slices.Equal(numbers, span(numbers[0], numbers[0]+len(numbers)-1))
	h.isAllNumbers = words == 0
	others := len(h.names) - words
	return h.isNumbered && others == len(numbers) || words > 0 && others == 0 || others < min(3, words) && (words >= 9 || h.namesStart())
}

func (h *header) namesStart() bool {
	return slices.ContainsFunc(h.names, func(name string) bool { return startKey.MatchString(columnKey(name)) })
}

// trial is a table, and how many of the first rows it finds a board in.
type trial struct {
	table *table
	err   *Error
	fits  int
}

func (s *sample) try(d dialect, names []string, board []int, isElastic bool, rows [][]string) (t trial) {
	t.table, t.err = s.newTable(d, names, board, isElastic, rows)
	for at := 0; at < len(rows) && t.err == nil; at++ {
		if line := t.table.request(Line{}, rows[at]); line.err == nil && s.boardIn(line.row) != "" {
			t.fits++
		}
	}
	return t
}

// headedTable finds a header among the lines above the first row, and skips the titles above it. A title
// or a row of units may pass for one, so the best is that which explains some row, with the most names.
func (s *sample) headedTable() (*table, *Error) {
	var best trial
	var chosen header
	mostNames, isBelowData := 0, false
	for _, t := range s.texts[:min(len(s.texts), mostHeadLines)] {
		if opensObject(t.content) {
			break
		}
		for _, h := range s.headersIn(t) {
			if isBelowData && !h.namesStart() {
				continue
			}
			tried, isHeader := s.tryHeader(h)
			names := len(slices.DeleteFunc(slices.Clone(h.names), func(name string) bool { return columnKey(name) == "" }))
			if isHeader && (!isBelowData || tried.fits > 0) && cmp.Or(cmp.Compare(min(tried.fits, 1), min(best.fits, 1)), cmp.Compare(names, mostNames)) > 0 {
				best, chosen, mostNames = tried, h, names
			}
		}
		if holdsData(t) && mostNames > 0 {
			break
		}
		isBelowData = isBelowData || holdsData(t) // which may yet be a title with many numbers
	}
	if best.table != nil {
		best.table.header, best.table.firstRow = bytes.TrimSpace(chosen.content), chosen.number
		if !isBelowData {
			s.skipTitlesAbove(chosen.text)
		}
	}
	if best.table != nil && len(chosen.names) == 1 && !s.places.areGiven() { // below a title such as "board", a line is whatever it holds
		return nil, nil
	}
	return best.table, best.err
}

// skipTitlesAbove drops them with the header. One that holds a number may be a rule of the puzzle, so the first answer names it.
func (s *sample) skipTitlesAbove(header text) {
	for _, t := range s.texts {
		if t.number < header.number && bytes.ContainsAny(t.content, digits) {
			s.shared.note = withNote(s.shared.note, fmt.Sprintf("Line %d (%q) was skipped.", t.number, Excerpt(t.content)))
			s.shared.statedSize.take(opening(t.content))
		}
	}
	s.dropThrough(header)
}

// tryHeader reports whether a line is the header of the rows below it.
func (s *sample) tryHeader(h header) (best trial, isHeader bool) {
	rows := s.rowsFrom(h.dialect, h.number+1, false)
	if isRow, err := s.isSortedRow(h, rows); isRow || err != nil {
		return trial{err: err}, err != nil
	}
	surplus := usualLength(rows, len(h.names)) - len(h.names)
	best = s.try(h.dialect, append(slices.Clip(h.names), make([]string, max(0, surplus))...), nil, false, rows)
	if surplus > 0 {
		if other := s.tryWithSurplus(h, rows, surplus); other.fits >= max(best.fits, 1) {
			best = other
		}
	}
	place, isEven := s.places.of("board"), surplus == 0 && len(h.names) > 1 && h.separator != ' '
	if isEven && best.fits == 0 && place == "" { // each cell may have a name of its own
		if v := s.vote(h.dialect, len(h.names), rows); len(v.board) > 2 && !h.outgrowsRun(v.board) {
			if other := s.try(h.dialect, h.names, v.board, false, rows); other.fits > 0 {
				best = trial{other.table, v.err, other.fits}
			}
		}
	}
	// Rows that do not fit such a header would be read with their start and goal exchanged.
	opensWithGoal := goalKey.MatchString(columnKey(h.names[0])) && len(h.names) > 1 && startKey.MatchString(columnKey(h.names[1]))
	isNamed := findColumns(place, h.names, false) != nil && !h.isAllNumbers
	return best, isNamed || isEven || opensWithGoal || best.fits > 0 && (len(h.names) > 1 || h.namesStart())
}

// tryWithSurplus finds the cells that the rows have beyond the header's names elsewhere than at their end.
func (s *sample) tryWithSurplus(h header, rows [][]string, surplus int) trial {
	byName, err := s.newTable(h.dialect, h.names, nil, false, nil)
	if err != nil {
		return trial{}
	}
	switch board := byName.fields[0].columns; {
	case surplus == 1: // R has no name for its rows' names
		for at := range board {
			board[at]++
		}
		return s.try(h.dialect, slices.Concat([]string{""}, h.names), board, false, rows)
	case len(board) == 1: // the board lacks its quotes
		return s.try(h.dialect, h.names, board, true, rows)
	}
	return trial{}
}

// outgrowsRun reports that some of the columns are a run's and some are not, so that an index or a label would pass for a cell.
func (h *header) outgrowsRun(columns []int) bool {
	return slices.ContainsFunc(groupsOf(keysOf(h.names)), func(g group) bool {
		return len(g.columns) > 1 && slices.Contains(g.columns, columns[len(columns)/2]) &&
			(columns[0] < slices.Min(g.columns) || slices.Max(columns) > slices.Max(g.columns))
	})
}

// isSortedRow tells a first row whose board is "0,1,2,..." from a header that numbers its columns.
func (s *sample) isSortedRow(h header, rows [][]string) (bool, *Error) {
	recurs := func(name string) bool {
		return slices.ContainsFunc(rows, func(row []string) bool { return slices.Contains(row, name) })
	}
	isOfARow := func(name string) bool { // a label or a blank that other rows have too, or an id such as "b1"
		isID := strings.ContainsAny(name, digits) && !indexKey.MatchString(columnKey(name))
		return strings.Trim(name, digits+" ") != "" && (recurs(name) || isID || len(name) == 1 && len(rows) == 0)
	}
	switch last, place := h.names[len(h.names)-1], s.places.of("board"); {
	case !h.isAllNumbers:
		return h.isNumbered && slices.ContainsFunc(h.names, isOfARow), nil
	case len(rows) == 0 || len(rows[0]) < len(h.names):
		return true, nil
	case strings.TrimSpace(h.names[0]) == "1":
		return recurs(last), nil
	case place != "":
		return !strings.HasPrefix(place, "0:"), nil
	case s.hint.Width == 0 && largestSquare(len(h.names)) < len(h.names) && !recurs(last), strings.Contains(rows[0][0], "."):
		return false, nil
	default:
		return false, Errorf(InvalidOption, "line %d could be a header that numbers the columns, or a board; give %s 0:%d for a header, or 1:%d for a board",
			h.number, fromField("board"), largestSquare(len(h.names))-1, largestSquare(len(h.names)))
	}
}

func largestSquare(most int) int {
	side := int(math.Sqrt(float64(most)))
	return side * side
}

// usualLength is the median number of cells, without the empty ones that follow so many.
func usualLength(rows [][]string, least int) int {
	if len(rows) == 0 {
		return least
	}
	lengths := make([]int, len(rows))
	for at, row := range rows {
		lengths[at] = len(trimmed(row, least))
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}
