package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
)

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
			return
		}
		g.above, g.heldBytes = append(g.above, t), g.heldBytes+len(t.content)
		if !g.hasTitles && !sizeLine.Match(content) {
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
		count, err := strconv.Atoi(string(bytes.TrimSpace(g.above[0].content)))
		if hasOtherSize := len(g.above) > 1 && sizeLine.Match(g.above[1].content); err == nil && (count != g.width || hasOtherSize) {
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

// holdsWholeBoard reports that the rows which are held need not wait for another.
func (g *grids) holdsWholeBoard() bool {
	if len(g.held) > 1 {
		return bytes.HasSuffix(bytes.TrimSpace(g.held[len(g.held)-1].content), []byte("]]"))
	}
	return len(g.held) == 1 && len(g.above) == 0 && (g.width == g.lineCells || isSurelyWhole(g.held[0].content, g.hint))
}

// isSurelyWhole spots a board that is unlikely to be the top of a grid, as "1 2 0 3" and "1 2 ... 9" may well be.
func isSurelyWhole(line []byte, hint boardtext.Hint) bool {
	reading, err := boardtext.Read(string(line), hint)
	tiles := outlineOf(line).tiles
	countsUp := slices.Contains(tiles, reading.Board.Cells()) && slices.IsSorted(tiles)
	return err == nil && reading.Board.Height > 1 && (hint.Width > 0 || reading.Board.Cells() > 5 && !countsUp)
}
