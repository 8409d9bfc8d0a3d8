package wire

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
)

// export is one way to write a data set down.
type export struct {
	separator, blank, number      string
	hasHeader, hasID, isInOneCell bool
	labels                        int
}

func pick[Item any](random *rand.Rand, items ...Item) Item { return items[random.IntN(len(items))] }

func (e export) row(id string, cells, labels []string) string {
	if e.isInOneCell {
		cells = []string{`"` + strings.Join(cells, " ") + `"`}
	}
	if e.hasID {
		cells = slices.Insert(cells, 0, id)
	}
	return strings.Join(slices.Concat(cells, labels[:e.labels]), e.separator) + "\n"
}

func (e export) header(cells int) string {
	names := []string{"state"}
	if !e.isInOneCell {
		names = make([]string, cells)
		for at := range names {
			names[at] = fmt.Sprint("c", at)
		}
	}
	return e.row("id", names, []string{"solvable", "length"})
}

// Ids and labels are small numbers, so that they often look like tiles, and boards are often near their goal.
func TestEveryExportGivesItsOwnBoards(t *testing.T) {
	random, refused := rand.New(rand.NewPCG(3, 3)), 0
	const files = 300
	for range files {
		e := export{pick(random, ",", ";", "\t", " "), pick(random, "0", "0", "_", "-1", "g"), pick(random, "%d", "%d", "%d.0"),
			random.IntN(2) == 0, random.IntN(2) == 0, random.IntN(3) == 0, random.IntN(3)}
		side, rows, body := 3+random.IntN(2), 1+random.IntN(5), ""
		if e.hasHeader {
			body = e.header(side * side)
		}
		want, damaged := map[int]string{}, 2+random.IntN(4)
		for row := range rows {
			board := sliding.NewShuffler(random.Uint64()).Solvable(solvedBoard(side))
			if random.IntN(3) == 0 {
				board = solvedBoard(side)
			}
			cells := make([]string, side*side)
			for at, tile := range board.Tiles {
				cells[at] = fmt.Sprintf(e.number, tile)
			}
			if cells[board.BlankCell()] = e.blank; row == damaged {
				cells = slices.Delete(cells, 2, 3)
			} else {
				want[strings.Count(body, "\n")+1] = board.String()
			}
			body += e.row(fmt.Sprint(row+1), cells, []string{fmt.Sprint(random.IntN(2)), fmt.Sprint(random.IntN(20))})
		}
		lines, err := OpenLines(NewStream(strings.NewReader(body), false), Input{}, roomy)
		if err != nil && strings.Contains(err.Error(), "two layouts") && !e.hasHeader {
			refused++
			continue
		} else if err != nil {
			t.Fatalf("%q is refused: %v", body, err)
		}
		for line := range lines.All {
			got := ""
			if request, err := line.Read(roomy); err == nil {
				got = request.Puzzle.(solver.Sliding).Start.String()
			}
			if wanted := want[line.Number]; got != wanted {
				t.Errorf("line %d is %q, not %q, in %q", line.Number, got, wanted, body)
			}
			delete(want, line.Number)
		}
		if len(want) > 0 {
			t.Errorf("%q lost %v", body, want)
		}
	}
	if refused > files/20 {
		t.Errorf("%d files fit two layouts", refused)
	}
}
