package solver

import (
	"strings"
	"testing"

	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/missionaries"
	"slidesolver/internal/solver/limit"
)

func cross(p missionaries.Puzzle, o Options, maxNodes int64) Outcome {
	return solve(New(nil), Missionaries{p}, o, maxNodes).Outcome
}

func hop(t *testing.T, text string, o Options, maxNodes int64) Outcome {
	t.Helper()
	row, err := blackwhite.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return solve(New(nil), BlackWhite{row}, o, maxNodes).Outcome
}

func everyPlainSearch() (all []Options) {
	for _, m := range []method{
		{Auto, "", 1}, {Auto, None, 1}, {DFS, "", 1}, {BFS, "", 1}, {BestFirst, "", 1}, {BestFirst, None, 1},
		{AStar, "", 1}, {AStar, None, 1}, {AStar, "", 2}, {IDAStar, "", 1}, {IDAStar, None, 1}, {IDAStar, "", 1.5}, {IDAStar, "", MaxWeight},
	} {
		all = append(all, m.options())
	}
	return all
}

func TestEverySearchAgreesOnSmallCrossings(t *testing.T) {
	for _, rule := range missionaries.Rules() {
		for i := range 7 * 7 * 4 {
			p := missionaries.Puzzle{Missionaries: i % 7, Cannibals: i / 7 % 7, Boat: 1 + i/49, Rule: rule}
			want := cross(p, Options{Algorithm: BFS}, 0)
			for _, o := range everyPlainSearch() {
				got := cross(p, o, 0)
				if got.Status != want.Status || want.Status == Solved && !keepsPromise(o, got, want.BestCost) {
					t.Fatalf("%v on %+v: %+v, but BFS gives %+v", o, p, got, want)
				}
			}
		}
	}
}

func TestKnownCrossings(t *testing.T) {
	impossible := missionaries.Puzzle{Missionaries: 1000, Cannibals: 1000, Boat: 3, Rule: missionaries.Converted}
	unsafe := missionaries.Puzzle{Missionaries: 4, Cannibals: 3, Boat: 7, Rule: missionaries.Converted}
	for _, o := range everyPlainSearch() {
		if got := cross(missionaries.Classic(), o, 0); !keepsPromise(o, got, 11) {
			t.Errorf("%v on the classic: %+v", o, got)
		}
		if got := cross(impossible, o, 1e7); got.Status != Unsolvable {
			t.Errorf("%v with a boat of 3: %+v", o, got)
		}
		if got := cross(unsafe, o, 0); got.Status != Unsolvable || got.Expanded != 0 {
			t.Errorf("%v from an unsafe start: %+v", o, got)
		}
	}
}

func TestKnownRows(t *testing.T) {
	for row, optimal := range map[string]int{"_": 0, "WWW_BBB": 0, "BB_": 0, "BW_": 1, "B_W": 2, "BBB_WWW": 14, "BBBBB_WWWWW": 34} {
		for _, o := range everyPlainSearch() {
			if got := hop(t, row, o, 0); !keepsPromise(o, got, optimal) || optimal == 0 && got.Expanded != 0 {
				t.Errorf("%v on %s: %+v", o, row, got)
			}
		}
	}
}

func TestFewestMovesAreNotCalledOptimal(t *testing.T) {
	if got := hop(t, "BBBBB_WWWWW", Options{Algorithm: BFS}, 0); got.BestCost <= 34 || got.Optimal() {
		t.Errorf("%+v", got)
	}
}

func TestAutoSolvesTheLongestRow(t *testing.T) {
	row := strings.Repeat("B", 31) + "_" + strings.Repeat("W", 32)
	greedy := hop(t, row, Options{Algorithm: BestFirst}, 0)
	if got := hop(t, row, Options{}, greedy.Expanded); got.Status != Solved || got.StoppedBy != limit.MaxNodes {
		t.Errorf("with nodes for one greedy pass: %+v", got)
	}
}

func TestAutoComesNearTheBoundWhereItCannotProve(t *testing.T) {
	// 16 x 16 pairs have to pass each other. Best-first alone pays 455.
	row := strings.Repeat("B", 16) + "_" + strings.Repeat("W", 16)
	if got := hop(t, row, Options{}, 300_000); got.Status != Solved || got.LowerBound < 256 || got.BestCost > 300 {
		t.Errorf("%+v", got)
	}
}
