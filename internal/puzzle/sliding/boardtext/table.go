package boardtext

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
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

// size is what a size line says. Files differ on which side comes first, but the
// games that write "8x2:" before the cells put the width there.
type size struct {
	first, second int
	widthFirst    bool
}

func (s size) String() string { return fmt.Sprintf("%dx%d", s.first, s.second) }
func (s size) cells() int     { return s.first * s.second }

var sizeLine = regexp.MustCompile(`^[\s,;|]*(\d+)(?:\.0*)?(?:(?: *[xX] *|[\s,;|]+)(\d+)(?:\.0*)?( ?:)?)?[\s,;|]*$`)

// parseSize reads "3", "3 4", "3x4" or "3 x 4". It gives no size if the text is none.
func parseSize(text string) (s size) {
	if match := sizeLine.FindStringSubmatch(tail(text)); match != nil && len(text) <= 200 {
		s.first, _ = parseNumber(match[1])
		s.second, _ = parseNumber(cmp.Or(match[2], match[1]))
		s.widthFirst = match[3] != ""
	}
	if s.cells() == 0 || s.cells() > sliding.MaxCells {
		return size{}
	}
	return s
}

func namesSize(text string) bool { return strings.Contains(text, "x") && parseSize(text) != (size{}) }

// readSized reads a board that may open with a size. A line such as "2 3" may also
// be a row, but not both: as a row it would double two of the tiles.
func readSized(lines []line, hint Hint) (sliding.Board, error) {
	lines = splitAtSlashes(lines)
	board, err := size{}.read(lines, hint)
	if err == nil || len(lines) == 0 {
		return board, err
	}
	if stated := parseSize(lines[0].text); len(lines) > 1 && stated != (size{}) {
		own, next := countTokens(lines[0].text), countTokens(lines[1].text)
		if own == 2 && next == 2 && min(stated.first, stated.second) == 1 && !namesSize(lines[0].text) {
			return board, err // a slip in a board of two columns is far more likely than a board of two cells
		}
		if stated == (size{first: 1, second: 1}) && parseSize(lines[1].text) != stated && hasSeveral(lines[len(lines)-1].text) {
			return readSized(lines[1:], hint) // an online judge's count of cases
		}
		// Whether the line was meant as a size only chooses between two errors.
		isMeant := own != next && (own == 1 || stated.first == stated.second || stated.cells()%max(next, 1) == 0)
		if board, err := stated.read(lines[1:], hint); err == nil || isMeant || stated.widthFirst {
			return board, err
		}
	}
	text, end := lines[0].text, 0
	for range 3 { // "3", "3 3" or "3 x 3" before the cells, perhaps inside a call
		_, end = nextToken(text, end)
		if stated := parseSize(strings.TrimLeft(text[:end], " (")); min(stated.first, stated.second) > 1 && firstToken(text[end:]) != "" {
			rest := slices.Concat([]line{lines[0].with(strings.TrimLeft(text[end:], ",;| "))}, lines[1:])
			if board, err := stated.read(paired(rest), hint); err == nil || namesSize(text[:end]) {
				return board, err
			}
		}
	}
	return board, err
}

// read reads the lines as a board of this size, or of any if there is none.
func (s size) read(lines []line, hint Hint) (board sliding.Board, err error) {
	t, err := readTable(lines)
	if err != nil || len(t.rows) == 0 {
		return board, cmp.Or(err, errEmpty)
	} else if s == (size{}) {
		return t.board(hint)
	}
	width, height := len(t.rows[0].cells), len(t.rows)
	isSide := func(side int) bool { return side == s.first || side == s.second }
	switch fits := width*height == s.cells(); {
	case !t.isFlat() && (fits && isSide(width) || checkRowLengths(t.cells()) != nil):
	case !t.isFlat():
		return board, fmt.Errorf("the size line says %s, but it is followed by %s of %s", s, count(height, "row"), count(width, "cell"))
	case !fits:
		return board, fmt.Errorf("the size line says %s, but it is followed by %s", s, count(width*height, "cell"))
	case hint.Width != 0 && !isSide(hint.Width):
		return board, hint.misfit("the size line says " + s.String())
	case hint.Width != 0 || s.first == s.second || s.widthFirst:
		hint.Width = cmp.Or(hint.Width, s.first)
	case isSide(width) && !strings.Contains(t.rows[0].text, ";\n"): // MATLAB writes a column so
		hint.Width = width
	case !isSide(t.wrappedAt):
		return board, phrase.Errorf("the size line %s does not say which side is the width; write the board in rows, or give %s", s, phrase.Field("width"))
	default:
		hint.Width = t.wrappedAt
	}
	if board, err = t.board(hint); err != nil { // its rows count from below the size, which may have been meant as one
		err = fmt.Errorf("below the size line %s, %w", s, err)
	}
	return board, err
}
