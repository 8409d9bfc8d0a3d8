package multitile

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

var isFullSize = flag.Bool("full-size", false, "build and test the full-size 4x4 tables")

// A stored table passes its checksum whatever its bits mean. If this fails, the table cache needs a new version of its files.
func TestTheFormatOfTablesIsPinned(t *testing.T) {
	for table, want := range map[table]string{
		{target{shapeOf("4x4"), 0}, "aabaaabaccaccab"}: "ca0ea6ae4cef9002",
		{target{shapeOf("3x5"), 1}, "abaaaaacaaaddb"}:  "ba94c07b7ca06276",
		{target{shapeOf("3x3"), 1}, "abcdefgg"}:        "1d2c995cd63713b3",
	} {
		if got := fmt.Sprintf("%.8x", sha256.Sum256(build(t, unlimited(), table))); got != want {
			t.Errorf("%s has the hash %s, want %s", table.name(), got, want)
		}
	}
}

// A change that is not meant to alter the search leaves these as they are.
func TestNodeCountsArePinned(t *testing.T) {
	for _, c := range []struct {
		goal sliding.Board
		want [3]int64 // slides, expanded and generated
	}{
		{sliding.BlankLast.Board(shapeOf("4x3")), [3]int64{232, 32385, 80040}},
		{sliding.Spiral.Board(shapeOf("4x3")), [3]int64{230, 30185, 74653}},
		{sliding.BlankFirst.Board(shapeOf("2x6")), [3]int64{277, 54241, 136081}},
	} {
		h, l, shuffler, slides := tablesWithin(t, c.goal, tinyBytes/4), unlimited(), sliding.NewShuffler(9), 0
		for range 10 {
			slides += prove(t, l, h, sliding.Puzzle{Start: shuffler.Solvable(c.goal), Goal: c.goal})
		}
		if got := [3]int64{int64(slides), l.Effort().Expanded, l.Effort().Generated}; got != c.want {
			t.Errorf("%v: got %v, want %v", c.goal, got, c.want)
		}
	}
}

func TestFullSizeTables(t *testing.T) {
	if !*isFullSize {
		t.Skip("needs -full-size")
	}
	goal, l := sliding.BlankLast.Board(shapeOf("4x4")), limit.New(t.Context(), limit.Limits{}, limit.Threads(2))
	plan, err := Large(l, pdb.FrameOf(goal).Class, largeBytes)
	if err != nil {
		t.Fatal(err)
	}
	var blobs [][]byte
	for _, table := range plan.tables {
		blobs = append(blobs, build(t, l, table))
	}
	large, small, near := plan.Assemble(blobs), smallTables(t, goal), explore(goal, 9)
	for _, board := range near.sample(500) {
		checkAgainst(t, *near.of(board), large, sliding.Puzzle{Start: board, Goal: goal})
	}
	shuffler := sliding.NewShuffler(4)
	for range 20 {
		p := sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal}
		if got, want := prove(t, l, large, p), prove(t, l, small, p); got != want {
			t.Errorf("%v: %d slides, and %d with the small tables", p.Start, got, want)
		}
	}
	// Norskog and Davidson (2010) found that no board needs more.
	farthest := sliding.Puzzle{Start: slidingtest.Board("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"), Goal: goal}
	if got := prove(t, l, large, farthest); got != 43 {
		t.Errorf("%v: %d slides, want 43", farthest.Start, got)
	}
}
