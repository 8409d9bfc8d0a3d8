package blackwhite

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Row {
	t.Helper()
	row, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return row
}

// costs gives the true cost of every row of one length, by relaxing until nothing changes.
func costs(t *testing.T, cells int) map[Row]int {
	t.Helper()
	const unknown = math.MaxInt32
	cost := map[Row]int{}
	for colors := range 1 << (cells - 1) {
		tiles := strings.NewReplacer("0", "W", "1", "B").Replace(fmt.Sprintf("%b", colors|1<<(cells-1)))[1:]
		for blank := range cells {
			row := mustParse(t, tiles[:blank]+"_"+tiles[blank:])
			if cost[row] = 0; strings.Contains(tiles, "BW") {
				cost[row] = unknown
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for row := range cost {
			for _, move := range row.AppendMoves(nil) {
				if through := move.Cost() + cost[row.After(move)]; through < cost[row] {
					cost[row], changed = through, true
				}
			}
		}
	}
	return cost
}

func TestEveryRowIsSolvableAndInversionsNeverOverestimates(t *testing.T) {
	for cells := 1; cells <= 11; cells++ {
		for row, cost := range costs(t, cells) {
			if cost > 100 || row.Inversions() > cost || row.IsGoal() != (cost == 0) {
				t.Fatalf("%s costs %d, has %d inversions, and IsGoal is %t", row, cost, row.Inversions(), row.IsGoal())
			}
		}
	}
}

func TestClassic(t *testing.T) {
	row := Classic()
	if got := fmt.Sprint(row, " ", row.Inversions(), " ", costs(t, 7)[row]); got != "BBB_WWW 9 14" {
		t.Errorf("row, inversions and cost are %s", got)
	}
	moves := row.AppendMoves(nil)
	if got := fmt.Sprint(moves, Row{}.Cost(moves)); got != "[0>3 1>3 2>3 4>3 5>3 6>3] 8" {
		t.Errorf("the moves and their cost are %s", got)
	}
	if got := row.Draw(); got != "| B | B | B | _ | W | W | W |" {
		t.Errorf("drawn as %s", got)
	}
}

func TestLongestRow(t *testing.T) {
	text := strings.Repeat("B", 31) + strings.Repeat("W", 32) + "_"
	cursor := NewCursor(mustParse(t, text))
	state := cursor.AppendState(nil)
	if got := fmt.Sprint(cursor.Estimate(), cursor.AppendMoves(nil)); got != "992 [60>63 61>63 62>63]" {
		t.Errorf("the estimate and the moves are %s", got)
	}
	cursor.Make(Move{60, 63})
	if got := cursor.row.String(); !strings.HasSuffix(got, "W_WWW") {
		t.Errorf("moved to %s", got)
	}
	if cursor.SetState(state); cursor.row.String() != text {
		t.Errorf("restored %s", cursor.row)
	}
}

func TestSolvedBy(t *testing.T) {
	row := mustParse(t, "BW_WW")
	if !row.SolvedBy([]Move{{0, 2}, {3, 0}, {2, 3}, {4, 2}}) {
		t.Error("the solution is rejected")
	}
	for _, moves := range [][]Move{nil, {{0, 4}}, {{2, 2}}, {{5, 2}, {0, 5}}, {{4, 2}, {0, 4}}} {
		if row.SolvedBy(moves) {
			t.Errorf("%v is accepted", moves)
		}
	}
}

func TestParseTakesRowsAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{
		"bbb_www", "BBB WWW", "B B B _ W W W", "\uFEFFBBB_WWW\r\n", "\uFEFF BBB WWW\r\n", "BBB-WWW", "BBBEWWW", "BBB0WWW",
		`["B","B","B","_","W","W","W"]`, Classic().Draw(),
		"| B | B | B |   | W | W | W |", "+---+---+\n|B|B|B| |W|W|W|\n+---+---+\n", "B,B,B,,W,W,W,\r\n", "B\tB\tB\t\tW\tW\tW", "[B][B][B][ ][W][W][W]",
		"| 0 | 1 | 2 | 3 | 4 | 5 | 6 |\n|--|--|\n| B | B | B |  | W | W | W |", "┌──┬──┐\n│B│B│B│ │W│W│W│\n└──┴──┘", "```\nBBB_WWW\n```",
		`["B","B","B","","W","W","W"]`, `["B","B","B",null,"W","W","W"]`, "start = ['B', 'B', 'B', ' ', 'W', 'W', 'W']",
		"black black black empty white white white",
	} {
		if row := mustParse(t, text); row != Classic() {
			t.Errorf("%q is read as %s", text, row)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		" ":                           "empty",
		"# only a comment\n":          "empty",
		"2 3 6\n0 4 5":                "the 1st cell is '2'",
		"BBBWWW":                      "no blank",
		"B B W W":                     "no blank",
		"B, W":                        "no blank",
		"B__W":                        "2 blanks",
		"BB_R":                        "the 4th cell is 'R'",
		strings.Repeat("B", 64) + "_": "65 cells",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("BBB_WWW")
	f.Add("[b, w, 0]")
	f.Fuzz(func(t *testing.T, text string) {
		if row, err := Parse(text); err == nil && mustParse(t, row.String()) != row {
			t.Errorf("%q is read as %s, which reads differently", text, row)
		}
	})
}

func TestParseFindsAnEmptyCellAtEitherEnd(t *testing.T) {
	for text, want := range map[string]string{"|   | B | W |": "_BW", "| B | W |   |": "BW_", `["B", "W", " "]`: "BW_", ",B,W": "_BW"} {
		if row := mustParse(t, text); row.String() != want {
			t.Errorf("%q is read as %s", text, row)
		}
	}
	for _, text := range []string{"| B | W |", "B,,,W", "B,,W,,B", "Start: B_W\nGoal: W_B"} {
		if row, err := Parse(text); err == nil {
			t.Errorf("%q is read as %s", text, row)
		}
	}
}
