package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
)

// This file tells what kind of line a batch has, in far less time than reading it as a board would take.

const (
	digits    = "0123456789"
	hexDigits = digits + "abcdefABCDEF"
)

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
	// shortest is the length of the shortest cell.
	shortest int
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
		} else if len(word) > 5 && len(bytes.Trim(word, hexDigits)) <= 1 && bytes.ContainsAny(word, digits) {
			r.hasRun = true
		} else {
			r.hasWord = r.hasWord || len(word) > 1 && unicode.IsLetter(rune(word[0])) && unicode.IsLetter(rune(word[1]))
		}
	}
}

var rowOfDigits = regexp.MustCompile(`(?i)^(?:[\da-f_.*-]{3,}|x[\da-f]{2,}|[\da-f]{2,}x[\da-f]*)$`)

func tileIn(word []byte) (int, bool) {
	if len(word) == 1 {
		tile := bytes.IndexByte([]byte(hexDigits), word[0]|' ') // in lower case
		return tile, tile >= 0
	}
	if len(word) == 0 || word[0]-'0' > 9 {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(word), 64)
	return int(number), err == nil && number <= sliding.MaxCells && number == float64(int(number))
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

// isNearlyABoard spots eight or more tiles with one slip among them, as a goal in digits has
// once a spreadsheet has dropped its leading zero. Taken for a label, it would leave another puzzle.
func isNearlyABoard(cell string) bool {
	if !strings.ContainsAny(cell, " ,;") && len(cell) < len("123/456/788 ") {
		cell = strings.Join(strings.Split(cell, ""), " ")
	}
	row := outlineOf([]byte(cell))
	slices.Sort(row.tiles)
	tiles := slices.Compact(row.tiles)
	return len(tiles) >= max(8, row.cells-1) && slices.Max(tiles) <= len(tiles)
}
