// Package boardtext reads sliding boards as people type, paste and save them.
//
// A text is cut into lines (lines.go) and labelled blocks (blocks.go), and a block of two boards
// is cut apart (pair.go). The labels say which is the start and which the goal (roles.go). Each
// is then read, below any size (size.go), as a table of cells (brackets.go, table.go, cell.go),
// whose shape is settled and whose tiles are checked last (grid.go).
//
// Nothing that could be part of the puzzle is skipped, and no stage reorders
// tiles or supplies a number. Where a text has two readings, it is refused.
package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// Hint is what the caller knows about a board: its columns, or 0; for a goal its rows too; and how its tiles are numbered.
type Hint struct {
	Width, Height int
	Numbering     Numbering
}

// Numbering says which numbers a board may hold.
type Numbering uint8

// The numberings, from the strictest on.
const (
	EachOnce   Numbering = iota // each from 0 up to one below the number of cells
	AnyNumbers                  // one blank, and any positive numbers
	AnyCells                    // any number of blanks too, as in a goal of which not all cells count
)

// Allows reports that a board of this shape has the sides that the hint gives.
func (h Hint) Allows(shape sliding.Shape) bool {
	return (h.Width == 0 || h.Width == shape.Width) && (h.Height == 0 || h.Height == shape.Height)
}

// For is the hint for a board's goal, which must have its shape.
func (h Hint) For(board sliding.Board) Hint { return Hint{board.Width, board.Height, h.Numbering} }

// Reading is what a text holds.
type Reading struct {
	Board   sliding.Board
	Goal    *sliding.Board // nil unless the text has a second board, or names a goal
	Assumed string         // says which board was taken as the goal, if no label made that plain
	Skipped string         // names the lines that hold a number, and were taken for titles
}

// Notes is what the text's author should be told about how it was read.
func (r Reading) Notes() string { return strings.TrimSpace(r.Assumed + " " + r.Skipped) }

// The errors that a caller may want to tell apart.
var (
	ErrWidth    = phrase.Errorf("%s", phrase.Field("width")) // opens the errors that blame the hint
	ErrTooLarge = fmt.Errorf("the board has more than %d cells", sliding.MaxCells)
	ErrSeveral  = errors.New("the text holds several boards")
	ErrNoBoard  = errors.New("found no board")
	errEmpty    = errors.New(`the board is empty; write its rows like "1 2 3 / 4 0 6 / 7 5 8"`)
	errWhich    = fmt.Errorf(`%w, and does not say which is the goal; label one "start" and one "goal"`, ErrSeveral)
)

// Read reads a board, or a board and its goal, from text. It takes time and
// memory in proportion to the text.
func Read(text string, hint Hint) (Reading, error) {
	if cells := plainCells(strings.TrimSpace(text)); cells != nil {
		if board, err := FromList(cells, hint); err == nil {
			return Reading{Board: board}, nil
		}
	}
	if text = normalize(text); strings.Contains(text, "[,1] ") {
		text = matrixIndex.ReplaceAllString(text, "$1")
	}
	hasHash := strings.Contains(text, "#")
	if hasHash {
		if possible, certain := hashAsBlank(text); possible {
			if reading, err := read(text, true, hint); err == nil && reading.Goal == nil || certain {
				return reading, err
			}
		}
	}
	reading, err := readWithAnyBlank(text, hint)
	if hasHash && err != nil && !errors.Is(err, ErrTooLarge) {
		if _, asBlank := read(text, true, hint); errors.Is(asBlank, errFromZero) {
			err = asBlank
		}
	}
	return reading, err
}

// matrixIndex is what R prints above a matrix and before each row.
var matrixIndex = regexp.MustCompile(`(?m)^ *(?:\[,\d+\] *){2,}$|^ *\[\d+,\]( +\w)`)

// readWithAnyBlank reads a text again if what passed for a word may have been the blank.
func readWithAnyBlank(text string, hint Hint) (Reading, error) {
	reading, err := read(text, false, hint)
	if err == nil && reading.Skipped == "" || errors.Is(err, ErrTooLarge) {
		return reading, err
	}
	marked := withLetterAsBlank(text)
	if marked == text {
		return reading, err
	}
	again, againErr := read(marked, false, hint)
	readsMore := againErr == nil && (err != nil || again.Goal != nil && reading.Goal == nil)
	explainsMore := err != nil && (errors.Is(againErr, errFromZero) || !spellsBlank(text) && !strings.Contains(text, "0"))
	if readsMore || explainsMore {
		return again, againErr
	}
	return reading, err
}

// plainCells cuts the commonest forms, which need no stages: numbers with one kind of separator, and the digits of a 3x3.
func plainCells(list string) []string {
	marks := strings.Trim(list, digits+" ")
	switch {
	case len(list) >= 1<<16 || len(list) <= 4:
		return nil
	case marks == "" && len(list) == 9 && !strings.Contains(list, " "):
		return strings.Split(list, "")
	case marks == "":
		return strings.Fields(list)
	case strings.ContainsAny(marks[:1], ",;\t") && strings.Trim(marks, digits+" "+marks[:1]) == "":
		return strings.Split(list, marks[:1])
	}
	return nil
}

func read(text string, hashIsBlank bool, hint Hint) (reading Reading, err error) {
	lines, err := contentLines(text, hashIsBlank)
	if err == nil {
		lines, err = stackAtArrow(lines)
	}
	blocks, below := cutBlocks(lines)
	switch {
	case err != nil:
		return reading, err
	case len(blocks) == 0 && len(below) > 0 && !below[len(below)-1].commented:
		return reading, fmt.Errorf("%w: %w", ErrNoBoard, below[len(below)-1].strayWord())
	case len(blocks) == 0 || len(blocks) == 1 && blocks[0].lacksStart():
		return reading, errEmpty
	case len(blocks) == 1:
		if reading.Board, err = blocks[0].board(hint); err != nil {
			blocks, err = blocks[0].halves(hint, err)
		}
	}
	if len(blocks) > 1 {
		reading, err = readPair(blocks, below, hint)
	}
	if err != nil {
		return Reading{}, err
	}
	labels := slices.Concat(blocks[0].labels, blocks[len(blocks)-1].labels, below)
	reading.Skipped = skippedNumbers(labels)
	err = reading.takeNamedGoal(labels)
	return reading, cmp.Or(err, reading.checkBelow(below))
}

// skippedNumbers names the titles with a number, which may be a rule of the puzzle, as in "Fixed tile: 3".
func skippedNumbers(labels []line) string {
	const mostNamed = 5
	var named []string
	last := 0
	for _, l := range labels {
		if l.number > last && !l.commented && !l.inline && strings.ContainsAny(l.text, digits) {
			named, last = append(named, fmt.Sprintf("%d (%s)", l.number, quote(strings.TrimSpace(l.text)))), l.number
		}
	}
	if named == nil {
		return ""
	}
	verb := english.PluralWord(len(named), "was", "were")
	if len(named) > mostNamed {
		named = append(named[:mostNamed], fmt.Sprintf("%d more", len(named)-mostNamed))
	}
	return fmt.Sprintf("%s %s %s skipped.", english.PluralWord(len(named), "Line", "Lines"), english.WordSeries(named, "and"), verb)
}

// checkBelow refuses words after the last board, unless they are a comment, a caption or a goal's name.
func (r *Reading) checkBelow(labels []line) error {
	for _, l := range labels {
		switch own, _ := rolesIn(l.text); {
		case l.commented || r.Goal != nil && (own != noRole || goalName(l.text) != ""):
		case own == surelyGoal:
			return fmt.Errorf("in the goal after %.20s, %w", strings.TrimSpace(l.text), errEmpty)
		default:
			return fmt.Errorf("%w; only comments, which start with #, may follow the board", l.strayWord())
		}
	}
	return nil
}
