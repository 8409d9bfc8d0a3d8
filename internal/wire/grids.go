package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"unicode"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
)

const digits = "0123456789"

// grids tells the rows of a grid from boards on a line each. The rows of one grid share no
// tile, and two boards share nearly all, so "1 2 3 4" is a 2x2 board only if no line like
// "5 6 7 8" stands next to it. It only finds where a board's text ends: boardtext reads that.
type grids struct {
	hint boardtext.Hint
	emit func(text)
	// lineCells is the cells of the batch's first board, if that is one line. No line of as many is a row.
	lineCells int
	// hasTitles says that the first board is a grid. Words are then the title of the next one.
	hasTitles, hasEmitted bool

	// held is the rows since the last board ended, and above them its titles and its size.
	held, above  []text
	heldBytes    int
	width        int
	rowsAreClose bool
	// seen is the set of their tiles.
	seen [sliding.MaxCells/64 + 1]uint64
	row  rowOutline
}

func (g *grids) add(t text) {
	content := bytes.TrimSpace(t.content)
	if isSkipped(content) {
		if g.rowsAreClose && len(bytes.Trim(content, ",;")) == 0 { // some grids have an empty line after every row
			g.flush()
		}
		return
	}
	if bytes.HasSuffix(content, []byte("= [")) { // the bracket that closes it is skipped too
		t.content = bytes.TrimSuffix(content, []byte("["))
	}
	g.row.scan(content)
	row, repeated := &g.row, 0
	for _, tile := range row.tiles {
		repeated += int(g.seen[tile/64] >> (tile % 64) & 1)
	}
	if g.heldBytes+len(t.content) >= MaxBody || len(g.above) > mostTitles {
		g.flush()
	}
	goesOn := len(g.held) > 0 && 2*repeated < row.cells && max(row.cells-g.width, g.width-row.cells) <= 1
	switch isRow := row.isRow() && row.cells > 1; {
	case row.cells == g.lineCells && row.cells > 5, row.hasRun, !goesOn && row.hasOwnRows(content):
		g.flush()
		g.hasEmitted = true
		g.emit(t)
	case isRow && len(g.held) == 1 && g.width == 2 && row.cells > 2: // a size such as "3 4"
		g.above, g.held = append(g.above, g.held[0]), g.held[:0]
		g.hold(t)
	case isRow && goesOn:
		g.hold(t)
	default:
		if len(g.held) > 0 {
			g.flush()
		}
		if isRow {
			g.hold(t)
		} else if g.above, g.heldBytes = append(g.above, t), g.heldBytes+len(t.content); !g.hasTitles && !sizeLine.Match(content) {
			g.flush()
		}
	}
}

const mostTitles = 16

var sizeLine = regexp.MustCompile(`^\s*\d{1,5}(?: ?[xX] ?\d{1,5}|\s+\d{1,5})?[\s,;]*$`)

func (g *grids) hold(t text) {
	if len(g.held) == 0 {
		g.width = 0
		clear(g.seen[:])
	} else {
		g.rowsAreClose = g.held[len(g.held)-1].number == t.number-1
	}
	g.held, g.heldBytes, g.width = append(g.held, t), g.heldBytes+len(t.content)+1, max(g.width, g.row.cells)
	for _, tile := range g.row.tiles {
		g.seen[tile/64] |= 1 << (tile % 64)
	}
}

// flush ends the board that is held, which has the number of its first row. A number that opens
// the batch, and is no side of the grid below it, is dropped as an online judge's count of cases.
func (g *grids) flush() {
	if len(g.held) > 1 && len(g.above) > 0 && !g.hasEmitted {
		if count, err := strconv.Atoi(string(bytes.TrimSpace(g.above[0].content))); err == nil && (count != g.width || len(g.above) > 1 && sizeLine.Match(g.above[1].content)) {
			g.above = g.above[1:]
		}
	}
	if len(g.held) == 0 {
		for _, title := range g.above {
			g.emit(title)
		}
	} else {
		g.hasEmitted = true
		g.emit(text{g.held[0].number, joined(slices.Concat(g.above, g.held))})
	}
	g.held, g.above, g.heldBytes, g.rowsAreClose = g.held[:0], g.above[:0], 0, false
}

func joined(texts []text) []byte {
	if len(texts) == 1 {
		return texts[0].content
	}
	var all []byte
	for _, t := range texts {
		all = append(append(all, t.content...), '\n')
	}
	return all
}

// holdsWholeBoard reports that the one row which is held need not wait for another.
func (g *grids) holdsWholeBoard() bool {
	return len(g.held) == 1 && len(g.above) == 0 && (g.width == g.lineCells || isSurelyWhole(g.held[0].content, g.hint))
}

// isSurelyWhole spots a board that is unlikely to be the top of a grid, as "1 2 0 3" and "1 2 ... 9" may well be.
func isSurelyWhole(line []byte, hint boardtext.Hint) bool {
	reading, err := boardtext.Read(string(line), hint)
	return err == nil && reading.Board.Cells() > 5 && reading.Board.Height > 1 && !slices.Contains(outlineOf(line).tiles, reading.Board.Cells())
}

var (
	// skipped is a comment, a Markdown fence, or the line that names a CSV file's separator.
	skipped = regexp.MustCompile("^(#|//|```[^1-9]*$|sep=.?$)")
	// failedFormula opens a spreadsheet's row, which must get its error rather than pass for a comment.
	failedFormula = regexp.MustCompile(`^#[A-Z/0]+[!?A]\W`)
)

// isSkipped also spots an empty row and a table's rule. A line that opens with # is
// a board if that is its blank, and it is too long to be a remark.
func isSkipped(line []byte) bool {
	switch {
	case len(line) > 0 && line[0]-'0' <= 9:
		return false
	case bytes.HasPrefix(line, []byte("#")) && !bytes.ContainsFunc(line, unicode.IsLetter):
		reading, err := boardtext.Read(string(line), boardtext.Hint{})
		return err != nil || reading.Board.Cells() < 9
	}
	return len(bytes.Trim(line, " \t,;|+-=:~[]─│┌┬┐├┼┤└┴┘")) == 0 || skipped.Match(line) && !failedFormula.Match(line)
}

// cutComment parts a line from a remark after it, which has letters, unlike the rest of a row with # for its blank.
func cutComment(line []byte) (content, comment []byte) {
	content = line
	for _, mark := range []string{"#", "//"} {
		if before, after, _ := bytes.Cut(content, []byte(mark)); bytes.ContainsFunc(after, unicode.IsLetter) && !failedFormula.Match(content[len(before):]) {
			content = bytes.TrimSpace(before)
		}
	}
	return content, line[len(content):]
}

// rowOutline is what can be told of a line at a glance.
type rowOutline struct {
	cells int
	// tiles is the cells that are numbers, or hexadecimal digits.
	tiles []int
	// hasRun says that a word has more digits than a row of them would, so that it may be a board.
	hasRun, hasWord bool
	shortest        int
}

func (r *rowOutline) isRow() bool {
	return 2*len(r.tiles) >= r.cells && len(r.tiles) > 0 && !r.hasRun && (!r.hasWord || len(r.tiles) > 1)
}

func outlineOf(line []byte) *rowOutline {
	var row rowOutline
	row.scan(line)
	return &row
}

// scan takes a lone short word for a row of digits, as in "9abc", but no count such as "100".
func (r *rowOutline) scan(line []byte) {
	*r = rowOutline{tiles: r.tiles[:0], shortest: len(line)}
	line, _ = cutComment(line)
	words := bytes.FieldsFuncSeq(line, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsDigit(r) && !unicode.IsLetter(r) && r != '_' && r != '.' && r != '+'
	})
	if word := bytes.Trim(line, `"',`); len(word) <= 5 && rowOfDigits.Match(word) && !bytes.HasSuffix(word, []byte("00")) {
		words = bytes.SplitSeq(word, nil)
	}
	for word := range words {
		r.cells, r.shortest = r.cells+1, min(r.shortest, len(word))
		if tile, isTile := tileIn(word); isTile && r.cells <= sliding.MaxCells {
			r.tiles = append(r.tiles, tile)
		} else if len(word) > 5 && len(bytes.Trim(word, digits+"abcdefABCDEF")) <= 1 && bytes.ContainsAny(word, digits) || bytes.HasPrefix(word, []byte("0x")) && len(word) > 5 {
			r.hasRun = true
		} else {
			r.hasWord = r.hasWord || len(word) > 1 && unicode.IsLetter(rune(word[0])) && unicode.IsLetter(rune(word[1]))
		}
	}
}

var rowOfDigits = regexp.MustCompile(`(?i)^(?:[\da-f_.*-]{3,}|x[\da-f]{2,}|[\da-f]{2,}x[\da-f]*)$`)

func tileIn(word []byte) (int, bool) {
	if len(word) == 1 {
		tile := bytes.IndexByte([]byte(digits+"abcdef"), word[0]|' ')
		return tile, tile >= 0
	}
	if len(word) == 0 || word[0]-'0' > 9 {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(word), 64)
	return int(number), err == nil && number <= sliding.MaxCells
}

// hasOwnRows spots a whole board, as in "[[1,2],[3,0]]", "1 2 / 3 0" and "123 406 758".
func (r *rowOutline) hasOwnRows(line []byte) bool {
	if r.shortest > 1 && r.cells <= 5 {
		reading, err := boardtext.Read(string(line), boardtext.Hint{})
		return err == nil && reading.Board.Cells() > r.cells+1
	}
	groups, depth := 0, 0
	for group := range bytes.FieldsFuncSeq(line, func(r rune) bool { return bytes.ContainsRune([]byte("/;|])}>"), r) }) {
		if bytes.ContainsAny(bytes.Trim(group, " \t,[({'\""), " \t,") && bytes.ContainsAny(group, digits) {
			groups++
		}
	}
	for at := range len("[({") {
		depth += bytes.Count(line, []byte{"[({"[at]}) - bytes.Count(line, []byte{"])}"[at]})
	}
	return depth == 0 && (groups > 1 || bytes.Contains(line, []byte("[[")))
}
