package wire

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"slidesolver/internal/puzzle/sliding/boardtext"
)

// This file finds the board in a table whose columns have no names: the first rows vote on it.

// headlessTable is nil if the rows hold boards and nothing else. If the first is on one line, the grids then learn its cells.
func (s *sample) headlessTable(isNeeded bool) (*table, *Error) {
	at := slices.IndexFunc(s.texts, func(t text) bool {
		return !opensObject(t.content) && holdsData(t) && len(bytes.TrimSpace(t.content)) >= 4
	})
	if at < 0 {
		return nil, nil
	}
	first, row := s.texts[at], outlineOf(s.texts[at].content)
	reading, err := boardtext.Read(string(first.content), s.hint)
	isWhole := err == nil && (row.cells <= reading.Board.Cells() && !row.hasRun || row.cells == 1 || reading.Goal != nil)
	isAlike := at+1 == len(s.texts) || outlineOf(s.texts[at+1].content).cells <= row.cells // unless its label is empty
	if !isWhole || !isAlike || isNeeded {
		switch best := s.bestSeparator(first); {
		case best.err != nil:
			return nil, best.err
		case best.table != nil && (isNeeded || len(best.table.names) > len(best.table.fields[0].columns)):
			best.table.firstRow = first.number
			return best.table, nil
		case best.fits == 0:
			return nil, nil
		}
	}
	if at == 0 || !sizeLine.Match(s.texts[at-1].content) {
		s.grids.lineCells = row.cells
	}
	return nil, nil
}

// bestSeparator gives the table that explains the most rows, in the most columns.
func (s *sample) bestSeparator(first text) (best trial) {
	mostColumns := 0
	for _, separator := range []byte(separators) {
		d := newDialect(separator, true)
		d.isLoose, d.joinsWords = true, separator == ' ' && !s.places.areGiven() // which count each word as a column
		rows := s.rowsFrom(d, first.number, true)
		names := make([]string, usualLength(rows, math.MaxInt))
		var tried trial
		if s.places.of("board") != "" {
			tried = s.try(d, names, nil, false, rows)
		} else if v := s.vote(d, len(names), rows); v.board != nil {
			tried.table, tried.err = s.newTable(d, names, v.board, true, rows)
			tried.fits, tried.err, names = v.fits, cmp.Or(v.err, tried.err), names[len(v.board)-1:]
		}
		if cmp.Or(cmp.Compare(tried.fits, best.fits), cmp.Compare(len(names), mostColumns)) > 0 && tried != (trial{}) {
			best, mostColumns = tried, len(names)
		}
	}
	return best
}

// ballot is a run of columns, and the board that it holds in each of the first rows, or "".
type ballot struct {
	board  []int
	boards []string
	// fits counts those boards, and largest is the length of the longest.
	fits, largest int
	// abstains counts the rows that do not fit only because all their cells are one list of tiles, as nine cells and the label 9 are.
	// The id 9 is usual among other rows, but alone it may as well open a 5x2 board.
	abstains int
	err      *Error
}

// vote finds the columns that hold a board in the most rows, and in half of them at least.
// If two runs of columns do equally well, and give one row two boards, the table is refused.
func (s *sample) vote(d dialect, columns int, rows [][]string) (best ballot) {
	mostBefore, mostAfter := 3, 6
	if columns > 200 || len(rows) > 0 && len(strings.Join(rows[0], "")) > 2000 { // each trial takes long
		mostBefore, mostAfter = 1, 1
	}
	for before := range min(mostBefore+1, columns) {
		for after := range min(mostAfter+1, columns-before) {
			b := s.count(d, rows, before, after)
			b.board = span(before, columns-1-after)
			switch order := cmp.Or(cmp.Compare(b.fits, best.fits), cmp.Compare(b.largest, best.largest)); {
			case b.fits == 0 || 2*(b.fits+b.abstains) < len(rows) || order < 0:
			case order > 0:
				best = b
			case b.contradicts(best):
				best.err = Errorf(InvalidOption, "the rows fit two layouts, with the board in the columns %d:%d or %d:%d; give %s",
					best.board[0]+1, slices.Max(best.board)+1, before+1, columns-after, fromField("board"))
			// Of two runs that find the same boards, the wider only passed because words may stand before a board.
			case b.boards[0] > best.boards[0], len(b.board) < len(best.board) && slices.Equal(b.boards, best.boards):
				b.err = best.err
				best = b
			}
		}
	}
	return best
}

func (s *sample) count(d dialect, rows [][]string, before, after int) (b ballot) {
	const hopeless = 4
	b.boards = make([]string, len(rows))
	for at := 0; at < len(rows) && (at < hopeless || b.fits+b.abstains > 0); at++ {
		if row := rows[at]; s.mayFlank(row, before, after) {
			b.boards[at] = s.boardOf(strings.Join(row[before:len(row)-after], string(d.separator)))
		}
		switch {
		case b.boards[at] == "":
		case (after > 0 || len(rows) == 1 && len(rows[at])%2 == 0) && isOneList(rows[at]):
			b.boards[at], b.abstains = "", b.abstains+1
		default:
			b.fits, b.largest = b.fits+1, max(b.largest, len(b.boards[at]))
		}
	}
	return b
}

func isOneList(cells []string) bool {
	_, err := boardtext.FromList(cells, boardtext.Hint{Width: 1})
	return err == nil
}

func (b ballot) contradicts(other ballot) bool {
	for at, board := range b.boards {
		if board != "" && other.boards[at] != "" && board != other.boards[at] {
			return true
		}
	}
	return false
}

// partOfPuzzle is a cell that is neither an id nor a label: a size, a name before a board, an arrow or a goal.
var partOfPuzzle = regexp.MustCompile(`(?i)[<>=\[\]{}→]|^\d+x\d+(?::.*)?$|^\pL+:$|^goal(?: |$)|(?:^| )` + namedGoal + `$`)

// mayFlank reports whether the cells before and after a row's board may be ids and labels. Beside
// plain cells, numbers must be few: else the row is a larger board, or one with a slip in it.
func (s *sample) mayFlank(row []string, before, after int) bool {
	cells := len(row) - before - after
	if cells < 1 {
		return false
	}
	ids, labels := row[:before], row[len(row)-after:]
	tilesIn := func(flank []string) int {
		return len(slices.DeleteFunc(slices.Clone(flank), func(cell string) bool { _, isTile := tileIn([]byte(cell)); return !isTile }))
	}
	if cells > 2 && (tilesIn(ids) > 1 || 3*tilesIn(labels) > cells) {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(ids, labels), func(cell string) bool {
		return partOfPuzzle.MatchString(cell) || len(cell) > 5 && (isNearlyABoard(cell) || s.isBoard(cell))
	})
}
