package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// FromRows reads a board whose rows are known. A cell is a number or any spelling of the blank, "" included.
func FromRows(rows [][]string, hint Hint) (sliding.Board, error) {
	if err := checkRowLengths(rows); err != nil {
		return sliding.Board{}, err
	}
	shape := sliding.Shape{Width: len(rows[0]), Height: len(rows)}
	if !hint.Allows(shape) {
		return sliding.Board{}, hint.misfit(fmt.Sprintf("this has %s of %s", count(shape.Height, "row"), count(shape.Width, "cell")))
	}
	return grid{cells: slices.Concat(rows...), width: shape.Width, inRows: true}.board(hint.Numbering)
}

// FromList reads a board from its cells, row after row. Without a width in the hint, it must be square.
func FromList(cells []string, hint Hint) (sliding.Board, error) {
	switch err := checkRowLengths([][]string{cells}); {
	case err != nil:
		return sliding.Board{}, err
	case hint.Height != 0 && len(cells) != hint.Width*hint.Height:
		return sliding.Board{}, hint.misfit("this has " + count(len(cells), "cell"))
	case hint.Width < 0 || hint.Width > 0 && len(cells)%hint.Width != 0:
		return sliding.Board{}, hint.misfit(count(len(cells), "cell") + " do not fill rows of that length")
	}
	return grid{cells: cells, width: cmp.Or(hint.Width, squareSide(len(cells)))}.board(hint.Numbering)
}

// squareSide is 0 if the cells make no square.
func squareSide(cells int) int {
	if side := int(math.Sqrt(float64(cells))); side*side == cells {
		return side
	}
	return 0
}

// checkRowLengths blames the first row that differs from the median one.
func checkRowLengths(rows [][]string) error {
	cells, even := 0, true
	for _, row := range rows {
		cells, even = cells+len(row), even && len(row) == len(rows[0])
	}
	switch {
	case cells == 0:
		return errEmpty
	case cells > sliding.MaxCells:
		return ErrTooLarge
	case even:
		return nil
	}
	usual := len(slices.SortedFunc(slices.Values(rows), func(a, b []string) int { return len(a) - len(b) })[len(rows)/2])
	model := slices.IndexFunc(rows, func(row []string) bool { return len(row) == usual })
	odd := slices.IndexFunc(rows, func(row []string) bool { return len(row) != usual })
	fault, advice := "short", ""
	if len(rows[odd]) > usual {
		fault = "long"
	} else if !slices.ContainsFunc(slices.Concat(rows...), isBlank) {
		advice = "; if the blank is in it, write that as 0"
	}
	numbers, _ := parseCells(slices.Concat(rows...))
	return fromZero(fmt.Errorf("row %d is too %s: it has %s, but row %d has %d%s", odd+1, fault, count(len(rows[odd]), "cell"), model+1, usual, advice),
		numbers, usual*len(rows))
}

// misfit is the error for a board that is not as the hint says.
func (h Hint) misfit(found string) error {
	if h.Height != 0 {
		return fmt.Errorf("a goal needs the board's %s of %s, but %s", count(h.Height, "row"), count(h.Width, "cell"), found)
	}
	return phrase.Errorf("%w is %d, but %s", ErrWidth, h.Width, found)
}

// grid is a board's cells, before they are known to hold each tile once.
type grid struct {
	cells  []string
	width  int // or 0 for a list that has none
	inRows bool
}

func (g grid) board(numbering Numbering) (sliding.Board, error) {
	numbers, bad := parseCells(g.cells)
	if bad >= 0 {
		return sliding.Board{}, fmt.Errorf("%s has %s, which is neither a tile's number nor a blank", g.place(bad), quote(g.cells[bad]))
	}
	if numbering == EachOnce && g.width*g.width == len(numbers) && !slices.Contains(numbers, 0) && slices.Contains(numbers, len(numbers)) {
		numbers[slices.Index(numbers, len(numbers))] = 0
	}
	// A wrong tile is reported first, since it is often why the count is not square.
	tiles, err := g.tiles(numbers, numbering)
	if err != nil {
		return sliding.Board{}, fromZero(err, numbers, len(numbers))
	} else if g.width == 0 {
		err = phrase.Errorf("%d cells do not make a square; write the board in rows, or give %s", len(numbers), phrase.Field("width"))
		if squareSide(len(numbers)+1) != 0 { // the blank may have been an empty cell at one end
			err = fromZero(err, numbers, len(numbers)+1)
		}
		return sliding.Board{}, err
	}
	return sliding.Board{Shape: sliding.Shape{Width: g.width, Height: len(tiles) / g.width}, Tiles: tiles}, nil
}

// tiles checks the set of tiles, which is the last step of every reading.
func (g grid) tiles(numbers []int, numbering Numbering) ([]sliding.Tile, error) {
	if numbering == EachOnce {
		return g.eachOnce(numbers)
	}
	tiles, blank := make([]sliding.Tile, len(numbers)), slices.Index(numbers, 0)
	for at, number := range numbers {
		switch {
		case number < 0 || number > sliding.MaxTile:
			return nil, fmt.Errorf("%s has %s, but a tile's number is from 1 to %d", g.place(at), quote(g.cells[at]), sliding.MaxTile)
		case number == 0 && at != blank && numbering == AnyNumbers:
			return nil, fmt.Errorf("the blank appears twice, at %s and at %s", g.place(blank), g.place(at))
		}
		tiles[at] = sliding.Tile(number)
	}
	if blank < 0 && numbering == AnyNumbers {
		return nil, errors.New("the blank is missing; write it as 0")
	}
	return tiles, nil
}

func (g grid) eachOnce(numbers []int) ([]sliding.Tile, error) {
	tiles, seen := make([]sliding.Tile, len(numbers)), make([]bool, len(numbers))
	for at, number := range numbers {
		switch {
		case number < 0 || number >= len(numbers):
			return nil, fmt.Errorf("%s has %s, but a board of %s is numbered from 0 to %d%s",
				g.place(at), quote(g.cells[at]), count(len(numbers), "cell"), len(numbers)-1, g.missing(numbers))
		case seen[number]:
			return nil, fmt.Errorf("%s appears twice, at %s and at %s%s",
				tileName(number), g.place(slices.Index(numbers, number)), g.place(at), g.missing(numbers))
		}
		tiles[at], seen[number] = sliding.Tile(number), true
	}
	return tiles, nil
}

func (g grid) place(at int) string {
	if !g.inRows {
		return fmt.Sprintf("cell %d", at+1)
	}
	return fmt.Sprintf("row %d, column %d", at/g.width+1, at%g.width+1)
}

func tileName(number int) string {
	if number == 0 {
		return "the blank"
	}
	return "tile " + strconv.Itoa(number)
}

// missing names the first few tiles that the numbers lack, as the end of a sentence.
func (g grid) missing(numbers []int) string {
	var names []string
	sorted := slices.Sorted(slices.Values(numbers))
	for number := range numbers {
		if _, found := slices.BinarySearch(sorted, number); !found {
			names = append(names, tileName(number))
		}
	}
	advice := ""
	if len(numbers) == 8 && !g.inRows && slices.Equal(names, []string{tileName(0)}) {
		advice = ". A spreadsheet drops it from the front of a board of digits"
	} else if len(names) > 3 {
		names = append(names[:3], fmt.Sprintf("%d more", len(names)-3))
	}
	return "; " + english.WordSeries(names, "and") + english.PluralWord(len(names), " is", " are") + " missing" + advice
}

var errFromZero = errors.New("If the tiles are numbered from 0, add 1 to each") //nolint:staticcheck // it is a sentence that ends other errors

// fromZero adds its advice to an error about a board of so many cells, if that fits the numbers.
func fromZero(err error, numbers []int, cells int) error {
	if areFromZero(numbers, cells) {
		return fmt.Errorf("%w. %w", err, errFromZero)
	}
	return err
}

// areFromZero reports whether the numbers hold all the tiles of a board that counts them from 0, and beside those at most a blank.
func areFromZero(numbers []int, cells int) bool {
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(numbers)), func(number int) bool { return number >= cells })
	zeros := slices.IndexFunc(tiles, func(number int) bool { return number != 0 })
	return zeros > 0 && tiles[len(tiles)-1] == cells-2 && len(tiles)-zeros == cells-2 && len(slices.Compact(tiles)) == cells-1
}

func count(n int, noun string) string { return english.Plural(n, noun, noun+"s") }
