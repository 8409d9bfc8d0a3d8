package wire

import (
	"bytes"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
)

const digits = "0123456789"

// Lines turns the texts of a batch's lines, which keep their line ends, into requests
// with the query and the flags of shared. It skips comments, fences and empty lines,
// joins the rows of a grid, and takes a number before a square board as its id.
// A goal above the first board is that of every board in text.
// It holds one board at a time, and the texts must not change while that is in use.
func Lines(texts iter.Seq[[]byte], shared Input) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		options := newReader(Input{Query: shared.Query, Flags: shared.Flags}, Sliding.Fields, searchFields)
		s := splitter{shared: shared, yield: yield, hint: boardtext.Hint{Width: options.intOr("width", 1, sliding.MaxCells, 0)}}
		s.hasGoalOption = options.has("goal")
		for text := range texts {
			// Files that were joined with cat have a byte-order mark in the middle.
			if text = bytes.TrimPrefix(text, []byte(byteOrderMark)); opensObject(text) || len(text) > MaxBody {
				s.flush()
				s.number++
				s.emit(s.line(text))
			} else {
				// Two boards between CRs alone would pass for a start and a goal.
				for text := range bytes.SplitSeq(bytes.TrimRight(text, "\r\n"), []byte("\r")) {
					s.addText(text)
				}
			}
			if s.isStopped {
				return
			}
		}
		s.flush()
	}
}

// splitter tells the rows of a grid from boards on a line each. The rows of one
// grid share no tile, and two boards share nearly all, so "1 2 3 4" is a 2x2 board
// only if no line like "5 6 7 8" stands next to it.
type splitter struct {
	shared    Input
	hint      boardtext.Hint
	yield     func(Line) bool
	isStopped bool
	number    int

	// goal is the line above the first board that gives one, and strayGoal numbers any other such line.
	goal                     []byte
	strayGoal                int
	hasGoalOption, hasOpened bool

	// held is the rows since the last board ended, and size a lone number above them.
	held, size   Line
	rows, width  int
	lastRow      int
	rowsAreClose bool
	sizeIsFirst  bool
	// seenIn has, for each tile, the number of the last board that held it.
	seenIn []int
	tiles  []int
}

func (s *splitter) line(text []byte) Line {
	line := Line{Number: s.number, Input: s.shared}
	line.Body = text
	return line
}

func (s *splitter) emit(line Line) {
	if !opensObject(line.Body) {
		line.strayGoal = s.strayGoal
		if s.goal != nil && len(line.Body) <= MaxBody {
			line.Body = slices.Concat(s.goal, []byte("\n"), line.Body)
		}
	}
	s.isStopped = s.isStopped || !s.yield(line)
}

func (s *splitter) addText(text []byte) {
	s.number++
	content := bytes.TrimSpace(text)
	if isGoalLine(content) {
		s.addGoal(content)
		return
	}
	if isSkipped(content) {
		if s.rowsAreClose && len(bytes.Trim(content, ",;")) == 0 { // some grids have an empty line after every row
			s.flush()
		}
		return
	}
	cells, repeated := s.scan(content), 0
	isFirst := !s.hasOpened
	s.hasOpened = true
	for _, tile := range s.tiles {
		if s.rows > 0 && s.seenIn[tile] == s.held.Number {
			repeated++
		}
	}
	isRow := cells > 1 && 2*len(s.tiles) > cells && (s.rows > 0 || bytes.ContainsAny(content, digits)) && !hasOwnRows(content, cells)
	goesOn := 2*repeated < cells && max(cells-s.width, s.width-cells) <= 1 && len(s.held.Body)+len(text) < MaxBody
	if !isRow || s.rows > 0 && !goesOn {
		s.flush()
	}
	switch {
	case !isRow && len(s.tiles) == 1 && cells == 1:
		s.size, s.sizeIsFirst = s.line(text), isFirst
	case !isRow:
		s.emit(s.withID(s.line(text), cells))
	case s.rows == 0:
		s.held, s.rows, s.width = s.line(text[:len(text):len(text)]), 1, cells // so that a second row makes a copy
	default:
		s.held.Body = append(append(s.held.Body, '\n'), text...)
		s.rows, s.width, s.rowsAreClose = s.rows+1, max(s.width, cells), s.lastRow == s.number-1
	}
	for _, tile := range s.tiles {
		s.seenIn[tile] = s.held.Number
	}
	s.lastRow = s.number
}

// flush ends the board that is held. A number above a grid is dropped if it is the grid's
// size, or if it opens the batch, as an online judge's count of cases does.
func (s *splitter) flush() {
	isSide := s.rows == s.width && string(bytes.TrimSpace(s.size.Body)) == strconv.Itoa(s.rows)
	if s.size.Number != 0 && (s.rows < 2 || !isSide && !s.sizeIsFirst) {
		s.emit(s.size)
	}
	if s.rows == 1 {
		s.held = s.withID(s.held, s.width)
	}
	if s.rows > 0 {
		s.emit(s.held)
	}
	s.held, s.size, s.rows, s.rowsAreClose = Line{}, Line{}, 0, false
}

// hasOwnRows spots a whole board, as in "1 2 / 3 0" and "123 406 758", which need not wait for the next line.
func hasOwnRows(line []byte, cells int) bool {
	if cells > 5 {
		return bytes.Contains(line, []byte("/")) && bytes.ContainsAny(line, " ,")
	}
	reading, err := boardtext.Read(string(line), boardtext.Hint{})
	return err == nil && reading.Board.Cells() > cells
}

var (
	// skipped is a comment, a Markdown fence, or the line that names a CSV file's separator.
	skipped = regexp.MustCompile("^(#|//|```[^1-9]*$|sep=.$)")
	// failedFormula opens a spreadsheet's row, which must get its error rather than pass for a comment.
	failedFormula = regexp.MustCompile(`^#[A-Z/0]+[!?A]\W`)
)

// isSkipped also spots an empty row and a table's rule. A line that opens with # is
// a board if that is its blank, and it is too long to be a remark.
func isSkipped(line []byte) bool {
	if bytes.HasPrefix(line, []byte("#")) && !bytes.ContainsFunc(line, unicode.IsLetter) {
		reading, err := boardtext.Read(string(line), boardtext.Hint{})
		return err != nil || reading.Board.Cells() < 9
	}
	return len(bytes.Trim(line, " \t,;|+-=:~[]─│┌┬┐├┼┤└┴┘")) == 0 || skipped.Match(line) && !failedFormula.Match(line)
}

// scan counts a line's cells, and lists in tiles those that can be told at a glance.
// A lone short word is a row of digits, as in "9abc".
func (s *splitter) scan(line []byte) (cells int) {
	if s.seenIn == nil {
		s.seenIn = make([]int, sliding.MaxCells+1)
	}
	s.tiles = s.tiles[:0]
	for _, mark := range []string{"#", "//"} {
		if before, comment, _ := bytes.Cut(line, []byte(mark)); bytes.ContainsFunc(comment, unicode.IsLetter) {
			line = bytes.TrimSpace(before)
		}
	}
	words := bytes.FieldsFuncSeq(line, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsDigit(r) && !unicode.IsLetter(r) && r != '_' && r != '.'
	})
	if word := bytes.Trim(line, `"',`); len(word) >= 3 && len(word) <= 5 && !bytes.ContainsAny(word, " \t,;|/") {
		words = bytes.SplitSeq(word, nil)
	}
	for word := range words {
		base := 10
		if word = bytes.TrimSuffix(word, []byte(".0")); len(word) == 1 {
			base = 16
		}
		if tile, err := strconv.ParseUint(string(word), base, 16); err == nil && tile <= sliding.MaxCells && cells <= sliding.MaxCells {
			s.tiles = append(s.tiles, int(tile))
		}
		cells++
	}
	return cells
}

// withID takes a number off the front of a square board, as Korf's list has one.
func (s *splitter) withID(line Line, cells int) Line {
	text := bytes.TrimLeft(line.Body, " \t\"")
	number := text[:len(text)-len(bytes.TrimLeft(text, digits))]
	rest := bytes.TrimLeft(bytes.TrimLeft(text[len(number):], `".:)`), " ")
	if len(rest) > 0 && bytes.IndexByte([]byte(",;\t"), rest[0]) >= 0 {
		rest = rest[1:]
	}
	if len(number) == 0 || len(number) > 15 || len(rest) == len(text)-len(number) || !s.opensWithID(text, rest, cells) {
		return line
	}
	line.Body, line.id = rest, jsontext.Value(number)
	if len(number) > 1 && number[0] == '0' {
		line.id = jsontext.Value(strconv.Quote(string(number))) // JSON has no number with a leading zero
	}
	return line
}

// opensWithID reports whether the rest of a line is a square board, and the whole is no other board.
func (s *splitter) opensWithID(line, rest []byte, cells int) bool {
	side := int(math.Sqrt(float64(cells)))
	hasOneMore := side > 1 && side*side == cells-1
	if s.hint.Width == 0 && len(bytes.Trim(line, digits+" ")) == 0 && cells > 5 { // the count tells, with no reading
		return hasOneMore
	}
	whole, wholeErr := boardtext.Read(string(line), s.hint)
	if wholeErr == nil && (whole.Board.Cells() >= cells || whole.Goal != nil) {
		return false
	}
	after, err := boardtext.Read(string(rest), s.hint)
	isSquare := err == nil && after.Board.Width == after.Board.Height && after.Board.Width > 1 && after.Goal == nil
	return isSquare && (wholeErr != nil || whole.Board.Equal(after.Board)) || wholeErr != nil && hasOneMore
}
