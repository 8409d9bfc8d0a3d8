package blackwhite

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
)

const (
	blankMarks = "_-.*0XE"
	// What people put around and between the cells. U+FEFF is a byte-order mark.
	separators = ",;|│[](){}\"'`‘’“”\uFEFF"
)

var (
	// frame is a table's rule, a Markdown fence, or a comment.
	frame = regexp.MustCompile("(?m)^[^\\pL\\d\n]*[-=─═]{2}[^\\pL\\d\n]*$|^\\s*```.*$|^\\s*#.*$")
	// numbers is a line that may number the cells.
	numbers = regexp.MustCompile(`(?m)^[^\pL\d\n]*\d+([^\pL\d\n]+\d+)+[^\pL\d\n]*$`)
	// label is as in "start:" or "row =". The goal is fixed, so a text that gives one is refused.
	label = regexp.MustCompile(`(?i)^\W*(start|init|board|row|state|tiles|puzzle|input|from)[\w *]*[:=]\**`)
	named = regexp.MustCompile(`(?i)\b(black|white|blank|empty|none|null|nil)\b`)
	// border stands between two cells, so that two in a row hold the blank.
	border = regexp.MustCompile(`\] *\[|[,;|│\t]`)
)

// withoutNumbering drops a line that counts up from 0 or 1. Any other numbers are cells, and no row has those.
func withoutNumbering(line string) string {
	counts := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsDigit(r) })
	first, _ := strconv.Atoi(counts[0])
	for at, count := range counts {
		if first > 1 || count != strconv.Itoa(first+at) {
			return line
		}
	}
	return ""
}

// HasOnlyTiles reports whether a text's cells, leaving out its comments, are black or white tiles and blanks, with a tile among them.
func HasOnlyTiles(text string) bool {
	if len(text) > 1<<16 { // far more than the longest row takes
		return false
	}
	cells := strings.ToUpper(withBlankMarked(text))
	return strings.ContainsAny(cells, "BW") &&
		!strings.ContainsFunc(cells, func(r rune) bool { return !isSeparator(r) && !strings.ContainsRune("BW"+blankMarks, r) })
}

// withBlankMarked leaves a row's cells alone, with a mark in place of an empty one.
func withBlankMarked(text string) string {
	text = numbers.ReplaceAllStringFunc(text, withoutNumbering)
	text = named.ReplaceAllStringFunc(label.ReplaceAllString(frame.ReplaceAllString(text, ""), ""), func(word string) string {
		if strings.EqualFold(word, "black") || strings.EqualFold(word, "white") {
			return word[:1]
		}
		return "_"
	})
	if cells := strings.ToUpper(text); strings.ContainsAny(cells, blankMarks) || !strings.ContainsAny(cells, "BW") {
		return text
	}
	if tiles := strings.TrimFunc(text, isSeparator); strings.Trim(tiles, "BWbw") == " " {
		return strings.Replace(tiles, " ", "_", 1)
	}
	cells := border.Split(strings.Trim(text, "\uFEFF \r\n"), 2*MaxCells)
	for at, cell := range cells {
		cells[at] = strings.TrimFunc(cell, isSeparator)
	}
	// Empty cells at the ends are a frame or padding, unless the blank must be one of them.
	row := strings.Join(cells, ",")
	if tiles := strings.Trim(row, ","); strings.Contains(tiles, ",,") {
		row = tiles
	} else if strings.HasPrefix(row, ",") && strings.HasSuffix(row, ",") {
		row = row[1 : len(row)-1]
	}
	return strings.ReplaceAll(strings.ReplaceAll(","+row+",", ",,", ",_,"), ",,", ",_,")
}

// Parse reads a row such as "BBB_WWW", also as a list or a table. It ignores case,
// and spaces, commas, bars, brackets and quotes. The blank is any of _ - . * 0 x e,
// an empty cell, or the one space in a row that is otherwise all tiles.
func Parse(text string) (Row, error) {
	if strings.TrimFunc(text, isSeparator) != "" && strings.Trim(text, "BW_") != "" {
		text = withBlankMarked(text)
	}
	var row Row
	cells, blanks := 0, 0
	for _, char := range text {
		switch letter := unicode.ToUpper(char); {
		case isSeparator(char):
			continue
		case letter == 'B':
			row.Black |= 1 << cells
		case letter == 'W':
			row.White |= 1 << cells
		case strings.ContainsRune(blankMarks, letter):
			blanks++
		default:
			return Row{}, fmt.Errorf("the %s cell is %q, but a cell is B, W or _ for the blank", humanize.Ordinal(cells+1), char)
		}
		cells++
	}
	switch {
	case cells == 0:
		return Row{}, errors.New("the row is empty; write it as in BBB_WWW")
	case cells > MaxCells:
		return Row{}, fmt.Errorf("the row has %d cells, and the most is %d", cells, MaxCells)
	case blanks == 0:
		return Row{}, errors.New("the row has no blank; mark it with _, as in BBB_WWW")
	case blanks > 1:
		return Row{}, fmt.Errorf("the row has %d blanks, but must have one", blanks)
	}
	return row, nil
}

func isSeparator(char rune) bool {
	return unicode.IsSpace(char) || strings.ContainsRune(separators, char)
}

// String gives the row as in "BBB_WWW".
func (r Row) String() string {
	text := make([]byte, r.Len())
	for cell := range text {
		switch {
		case r.Black>>cell&1 != 0:
			text[cell] = 'B'
		case r.White>>cell&1 != 0:
			text[cell] = 'W'
		default:
			text[cell] = '_'
		}
	}
	return string(text)
}

// Draw shows the row on one line, with no line end, as in "| B | _ | W |".
func (r Row) Draw() string {
	return "| " + strings.Join(strings.Split(r.String(), ""), " | ") + " |"
}
