package boardtext

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// row is a line cut into cells. An empty cell is "".
type row struct {
	line
	cells []string
}

// table is text cut into rows of cells, before its shape is settled.
type table struct {
	rows      []row
	marked    bool // by brackets, so that even one row or one column is meant as such
	wrappedAt int  // the length of the even groups, perhaps rows, that a flat list was written in
}

// readTable cuts lines that hold nothing but a board into rows of cells.
func readTable(lines []line) (table, error) {
	cut := tableOf
	if anyLine(lines, func(text string) bool { return strings.ContainsAny(text, brackets) }) {
		cut = bracketedTable
	}
	if anyLine(lines, spellsBlank) { // then tabs are mere spacing; otherwise two in a row hold the blank
		lines = replaced(lines, "\t", " ")
	}
	t, err := cut(lines)
	if err != nil {
		return t, err
	}
	t = t.withoutPadding().withoutIndex().withGapFilled().spreadOut()
	cells := slices.Concat(t.cells()...)
	_, bad := parseCells(cells)
	if bad < 0 { // such a letter was taken for a word when the lines were cut, so the rows are not to be trusted
		bad = slices.IndexFunc(cells, func(cell string) bool { return isLetter(cell) && isWord(cell) && !isHexDigit(cell) })
	}
	for _, r := range t.rows {
		if bad >= 0 && bad < len(r.cells) {
			return t, r.with(r.cells[bad]).strayWord()
		}
		bad -= len(r.cells)
	}
	return t, nil
}

func anyLine(lines []line, test func(string) bool) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return test(l.text) })
}

func replaced(lines []line, mark, by string) []line {
	lines = slices.Clone(lines)
	for at, l := range lines {
		lines[at].text = strings.ReplaceAll(l.text, mark, by)
	}
	return lines
}

// splitAt gives each row between marks a line of its own.
func splitAt(lines []line, mark string) (rows []line) {
	for _, l := range lines {
		for text := range strings.SplitSeq(l.text, mark) {
			if !isDecoration(text) || mark != "/" && firstToken(text) != "" {
				rows = append(rows, l.with(text))
			}
		}
	}
	return rows
}

// splitAtSlashes takes slashes for the ends of rows. But in "1/2/3" above "4/0/6", the lines are the rows.
func splitAtSlashes(lines []line) []line {
	if len(lines) > 1 && strings.Contains(lines[0].text, "/") && strings.Contains(lines[1].text, "/") &&
		!anyLine(lines, func(text string) bool {
			return strings.Contains(text, "/") && countTokens(text) > strings.Count(text, "/")+1
		}) {
		return replaced(lines, "/", ",")
	}
	return splitAt(lines, "/")
}

// tableOf makes a row of each line, or finds the rows in a lone "1 2;3 0" or "1,2|3,0".
// Where that has both marks, the rarer one parts the rows.
func tableOf(lines []line) (t table, err error) {
	if len(lines) == 1 {
		text, mark := lines[0].text, ";"
		if semicolons, bars := strings.Count(text, ";"), strings.Count(text, "|"); semicolons == 0 || bars > 0 && bars < semicolons {
			mark = "|"
		}
		if rows := splitAt(lines, mark); strings.Contains(text, mark) && anyLine(rows, hasSeveral) {
			lines = rows
		} else {
			t.wrappedAt = evenGroups(text, ",")
		}
	}
	fields := 0
	for _, l := range lines {
		text, r := l.text, row{line: l, cells: make([]string, 0, 4)}
		if framed := strings.TrimSpace(text); len(framed) > 1 && framed[0] == '|' && framed[len(framed)-1] == '|' {
			text = framed[1 : len(framed)-1]
		} else if !strings.ContainsAny(text, ",;|") {
			text = strings.ReplaceAll(text, "\t", ",")
		}
		for field := range strings.SplitSeq(strings.ReplaceAll(strings.ReplaceAll(text, ";", ","), "|", ","), ",") {
			before := len(r.cells)
			if r.cells = slices.AppendSeq(r.cells, tokens(field)); len(r.cells) == before {
				r.cells = append(r.cells, "")
			}
			if fields += len(r.cells) - before; fields > 4*sliding.MaxCells { // padding is yet to be dropped
				return table{}, ErrTooLarge
			}
		}
		t.rows = append(t.rows, r)
	}
	return t, nil
}

// evenGroups is the number of cells between one mark and the next, if there are
// several such groups of several cells and all are alike. Otherwise it is 0.
func evenGroups(text, mark string) int {
	groups := splitAt([]line{{text: text}}, mark)
	width := countTokens(text) / max(len(groups), 1)
	if len(groups) < 2 || width < 2 || anyLine(groups, func(group string) bool { return countTokens(group) != width }) {
		return 0
	}
	return width
}

func (t table) cells() [][]string {
	cells := make([][]string, len(t.rows))
	for at, r := range t.rows {
		cells[at] = r.cells
	}
	return cells
}

func (t table) isFlat() bool {
	return !t.marked && (len(t.rows) == 1 || !slices.ContainsFunc(t.rows, func(r row) bool { return len(r.cells) != 1 }))
}

func (t table) board(hint Hint) (sliding.Board, error) {
	if !t.isFlat() {
		return FromRows(t.cells(), hint)
	}
	cells := slices.Concat(t.cells()...)
	if hint.Width == 0 && t.wrappedAt > 0 && len(cells)%t.wrappedAt == 0 {
		if side := squareSide(len(cells)); side != 0 && side != t.wrappedAt {
			return sliding.Board{}, phrase.Errorf("the list could be %d rows of %d, as it is grouped, or %d rows of %d; give %s",
				len(cells)/t.wrappedAt, t.wrappedAt, side, side, phrase.Field("width"))
		}
		hint.Width = t.wrappedAt
	}
	return FromList(cells, hint)
}

// withoutPadding drops the empty columns on both sides of the board, which spreadsheets
// and trailing separators leave. A list with no other blank keeps one at each end.
func (t table) withoutPadding() table {
	left, right := math.MaxInt, 0
	for _, r := range t.rows {
		for at, cell := range r.cells {
			if cell != "" {
				left, right = min(left, at), max(right, at+1)
			}
		}
	}
	// If every row ends in a separator, the last one in a short row holds no blank.
	terminated := len(t.rows) > 1 && !slices.ContainsFunc(t.rows, func(r row) bool { return r.cells[len(r.cells)-1] != "" })
	if len(t.rows) == 1 && right > 0 && len(t.rows[0].cells[left]) < 4 && !slices.ContainsFunc(t.rows[0].cells[left:right], isBlank) {
		left, right = max(left-1, 0), right+1
	}
	for at, r := range t.rows {
		if terminated {
			r.cells = r.cells[:len(r.cells)-1]
		}
		t.rows[at].cells = r.cells[min(left, right, len(r.cells)):min(right, len(r.cells))]
	}
	return t
}

// withoutIndex drops the numbers that pandas and R print beside the rows, and above the columns
// unless those have names. No board is mistaken for that, since it has 1 twice.
func (t table) withoutIndex() table {
	if len(t.rows) < 3 || len(t.rows[1].cells) < 3 {
		return t
	}
	header := slices.DeleteFunc(slices.Clone(t.rows[0].cells), func(cell string) bool { return cell == "" })
	body, isNumbered := slices.Clone(t.rows), countsUp(header) && len(header) == len(t.rows[1].cells)-1
	if isNumbered {
		body = body[1:]
	}
	index := make([]string, len(body))
	for at, r := range body {
		if len(r.cells) != len(t.rows[1].cells) {
			return t
		}
		index[at], body[at].cells = r.cells[0], r.cells[1:]
	}
	indexed := table{rows: body, marked: t.marked}
	if !countsUp(index) || isNumbered && index[0] != header[0] {
		return t
	} else if _, err := FromRows(indexed.cells(), Hint{}); err != nil && !isNumbered { // equal tiles may count up too
		return t
	}
	return indexed
}

// countsUp reports that the cells count from 0 or 1.
func countsUp(cells []string) bool {
	first := slices.Index(cells, "1")
	for at, cell := range cells {
		if cell != strconv.Itoa(at+1-first) {
			return false
		}
	}
	return first == 0 || first == 1
}

// withGapFilled finds the blank of a board that shows it as spaces. The columns must line up,
// and the spaces must be there: a row that merely ends early may have lost any of its cells.
func (t table) withGapFilled() table {
	width := 0
	for _, r := range t.rows {
		width = max(width, len(r.cells))
	}
	short := slices.IndexFunc(t.rows, func(r row) bool { return len(r.cells) == width-1 })
	if short < 0 || slices.ContainsFunc(slices.Concat(t.cells()...), isBlank) {
		return t
	}
	starts, ends := slices.Repeat([]int{math.MaxInt}, width), make([]int, width)
	for _, r := range t.rows {
		for column, from := 0, 0; column < width && len(r.cells) == width; column++ {
			start, end := nextToken(r.text, from)
			starts[column], ends[column], from = min(starts[column], start), max(ends[column], end), end
		}
	}
	text, gap := t.rows[short].text, -1
	for column := range width {
		start, end := min(starts[column], len(text)), min(ends[column], len(text))
		isGap := firstToken(text[start:end]) == ""
		if column > 0 && ends[column-1] >= starts[column] || isGap && (gap >= 0 || end < ends[column] || countTokens(text[:start]) != column) {
			return t
		} else if isGap {
			gap = column
		}
	}
	if gap >= 0 {
		t.rows[short].cells = slices.Insert(t.rows[short].cells, gap, "")
	}
	return t
}
