package multitile

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
	"slidesolver/internal/solver/pdb"
)

func TestIndexNumbersEveryArrangementOnce(t *testing.T) {
	for _, grouping := range []string{"aab", "aabcd", "aabcdefg", "aabcdefgh", "aaabbbbcccc", "aaaaaaaaabbbccd"} {
		labels := table{grouping: grouping}.labels()
		x := newIndex(labels)
		if want := countArrangements(labels); int64(x.size) != want {
			t.Fatalf("%s: %d ranks, want %d", grouping, x.size, want)
		}
		ranks, again, arrangements := make([]uint32, x.size), make([]uint32, x.size), make([]arrangement, x.size)
		for i := range ranks {
			ranks[i] = uint32(i)
		}
		x.unrank(ranks, arrangements)
		x.rank(arrangements, again)
		if !slices.Equal(ranks, again) {
			t.Errorf("%s: rank does not undo unrank", grouping)
		}
	}
}

// The oracle slides labels on whole boards, and knows nothing of classes or ranks.
func TestTablesHoldTheDistancesOfTheRelabelledPuzzle(t *testing.T) {
	for _, table := range []table{
		{target{shapeOf("4x4"), 0}, "aaaaaaaabaaacca"},
		{target{shapeOf("4x4"), 1}, "baaaaaabaaaaaab"},
		{target{shapeOf("2x8"), 3}, "abaaaaaaaaaaacc"},
		{target{shapeOf("8x2"), 0}, "abaaaaaaaaaaacc"},
		{target{shapeOf("5x3"), 1}, "caaaaaaaaaaabb"},
		{target{shapeOf("3x3"), 0}, "abbcacdd"},
	} {
		// Nearest come the boards of the target, with the blank anywhere in its row.
		var boards []sliding.Board
		distances := map[[maxCells]sliding.Tile]int{}
		for column := range table.shape.Width {
			var tiles []sliding.Tile
			for _, label := range table.labels() {
				tiles = append(tiles, sliding.Tile(label+1))
			}
			board := sliding.Board{Shape: table.shape, Tiles: slices.Insert(tiles, table.goalRow*table.shape.Width+column, sliding.Blank)}
			boards, distances[keyOf(board)] = append(boards, board), 0
		}
		for i := 0; i < len(boards); i++ {
			for _, next := range slidesFrom(boards[i]) {
				if _, isSeen := distances[keyOf(next)]; !isSeen {
					boards, distances[keyOf(next)] = append(boards, next), distances[keyOf(boards[i])]+1
				}
			}
		}

		d := table.open(build(t, unlimited(), table))
		for _, board := range boards {
			var labelled arrangement
			for cell, tile := range board.Tiles {
				labelled |= arrangement(max(tile, 1)-1) << (cell * labelBits)
			}
			blank, nearest := board.BlankCell(), maxThreshold
			for _, l := range d.graph.linesThrough(blank) {
				nearest = min(nearest, d.distance(d.graph.classOf(labelled, blank, l), l))
			}
			if want := distances[keyOf(board)]; nearest != want {
				t.Fatalf("%s: %v is at %d, want %d", table.name(), board, nearest, want)
			}
		}
	}
}

func TestThreadsBuildTheSameTable(t *testing.T) {
	table := table{target{shapeOf("4x4"), 0}, "aabaaabaccaccab"}
	scheduler := limittest.NewFickle(4)
	threaded := build(t, limit.New(context.Background(), limit.Limits{}, scheduler), table)
	if !bytes.Equal(threaded, build(t, unlimited(), table)) {
		t.Error("the tables differ")
	}
	if scheduler.Asked() == 0 {
		t.Error("no second thread ran")
	}
}

func TestBuildStopsAtItsLimits(t *testing.T) {
	table := table{target{shapeOf("4x4"), 0}, "aaaaabbbbbccccc"}
	if _, err := table.build(limit.Standalone(limit.Limits{Timeout: -1}), newAccount(t), func(float64) {}); !errors.Is(err, limit.Timeout) {
		t.Errorf("out of time: got %v", err)
	}
	account := memory.NewLedger(table.bytes() + 1000).Open()
	defer account.Close()
	if _, err := table.build(unlimited(), account, func(float64) {}); !errors.Is(err, memory.ErrExhausted) {
		t.Errorf("out of memory: got %v", err)
	}
}

func TestLargePlansShrinkToTheirAllowance(t *testing.T) {
	for _, name := range []string{"4x4", "5x3", "7x2", "2x8"} {
		for _, class := range pdb.ClassesOf(shapeOf(name)) {
			for _, allowance := range []int64{16e6, 100e6, 1e12} {
				plan, err := Large(unlimited(), class, allowance)
				if err != nil {
					t.Fatal(err)
				}
				var sum int64
				for _, blob := range plan.Blobs() {
					sum += blob.Bytes
				}
				if most := min(allowance, largeBytes); sum > most || sum < most/8 {
					t.Errorf("%v takes %d bytes of %d", class, sum, allowance)
				}
			}
		}
	}
	for name, allowance := range map[string]int64{"4x4": smallBytes, "4x3": largeBytes, "5x5": largeBytes} {
		if plan, err := Large(unlimited(), pdb.Class{Shape: shapeOf(name)}, allowance); plan != nil || err != nil {
			t.Errorf("%s in %d bytes: got %v, %v", name, allowance, plan, err)
		}
	}
}
