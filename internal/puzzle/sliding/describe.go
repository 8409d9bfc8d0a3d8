package sliding

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Draw shows the board row by row in aligned columns, with _ for the blank and
// no line end after the last row.
func (b Board) Draw() string {
	digits := len(fmt.Sprint(slices.Max(b.Tiles)))
	var text strings.Builder
	text.Grow(b.Cells() * (digits + 1))
	for cell, tile := range b.Tiles {
		switch {
		case cell%b.Width != 0:
			text.WriteByte(' ')
		case cell != 0:
			text.WriteByte('\n')
		}
		name := "_"
		if tile != Blank {
			name = strconv.Itoa(int(tile))
		}
		for range digits - len(name) {
			text.WriteByte(' ')
		}
		text.WriteString(name)
	}
	return text.String()
}

// WhyUnsolvable explains to a person why no moves reach the goal, or returns ""
// if some do.
func (p Problem) WhyUnsolvable() string {
	if p.Solvable() {
		return ""
	}
	tiles, wanted := withoutBlank(p.Start), withoutBlank(p.Goal.Board)
	puzzle, isExact := p.Exact()
	switch {
	case p.Start.IsLine() && p.Goal.Mask != nil:
		return "Tiles in one line cannot pass each other, and wherever the blank goes, a cell of the mask holds the wrong one."
	case p.Start.IsLine():
		first := 0
		for tiles[first] == wanted[first] {
			first++
		}
		return fmt.Sprintf("Tiles in one line cannot pass each other, and the goal needs %d to come before %d.",
			wanted[first], tiles[first])
	case !isExact:
		return "The board has the wrong parity for this goal. The mask leaves only the blank and one tile free, " +
			"and the board can reach neither way of placing them. Exchanging any two tiles would make it solvable."
	}
	swaps, steps := puzzle.swaps(), p.Start.Distance(p.Start.BlankCell(), puzzle.Goal.BlankCell())
	return fmt.Sprintf("The board has the wrong parity for this goal. Each move swaps the blank with a tile. "+
		"Sorting this board takes an %s number of swaps (at least %d), "+
		"but bringing the blank home takes an %s number of moves (at least %d). "+
		"Exchanging any two tiles, such as %d and %d, would make it solvable.",
		parity(swaps), swaps, parity(steps), steps, tiles[len(tiles)-2], tiles[len(tiles)-1])
}

func parity(n int) string { return [...]string{"even", "odd"}[n%2] }
