package boardtext

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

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
