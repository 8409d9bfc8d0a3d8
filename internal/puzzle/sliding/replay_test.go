package sliding_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"slidesolver/internal/puzzle/sliding"
)

func threeMovesAway() sliding.Puzzle { return puzzle("1 2 3/0 4 5/7 8 6", "1 2 3/4 5 6/7 8 0") }

func TestWordsReplayUnderTheirOwnNotationOnly(t *testing.T) {
	p, moves := threeMovesAway(), []sliding.Move{sliding.Right, sliding.Right, sliding.Down}
	for notation, want := range map[sliding.Notation][]string{
		sliding.BlankNotation:  {"right", "right", "down"},
		sliding.TileNotation:   {"left", "left", "up"},
		sliding.NumberNotation: {"4", "5", "6"},
	} {
		words := slices.Collect(notation.Words(p.Start, moves))
		if !slices.Equal(words, want) {
			t.Errorf("%s: got %v, want %v", notation, words, want)
		}
		replay := sliding.NewReplay(p.Problem())
		for _, word := range words {
			if err := replay.ReadMove(word); err != nil {
				t.Fatal(err)
			}
		}
		for _, under := range sliding.Notations() {
			if got := replay.Under(under).Solved; got != (under == notation) {
				t.Errorf("%v under %s: solved is %t", words, under, got)
			}
		}
	}
}

func TestReadTextTakesMovesAsPeopleWriteThem(t *testing.T) {
	for notation, texts := range map[sliding.Notation][]string{
		sliding.BlankNotation: {
			"RRD", "rrd", "R2D", "r2 d1", "R02D", "right, right, down", "Right2;Down", "rightrightdown", "RRDUD",
			"\uFEFFR\r\nR\r\nD\r\n", `["right", "right", "down"]`, "('R', 'R', 'D')", "right -> right -> down", "R-R-D", "R → R → D",
			"→→↓", "→ → ↓", "→2↓", "➡️➡️⬇️", "→, →, ↓", "1. →\n2. →\n3. ↓", "right→right→down", "→ right\n→ right\n→ down",
			"1. right 2. right 3. down", "1) Right\n2) Right\n3) Down\n", "1. R\n1. R\n1. D", "0: R\n1: R\n2: D", "- right\n- right\n* down",
			"**Step 1:** right\n**Step 2:** right\n**Step 3:** down", "Step 1 - R, Step 2 - R, Step 3 - D", "Move 1: R\nMove 2: R\nMove 3: D",
			"1. Move the blank right.\n2. Move the blank right.\n3. Move the blank down.", "right, then right and then down",
			"```text\nRRD\n```", "`RRD`", "__RRD__", "Right (R), Right (R), D (down)", "1 - right\n2 - right\n3 - down", "```rrd\n```", "**RRD**", "Solution: RRD", "**Final answer:** R, R, D", "## Solution\n\nRRD",
			"Here are the moves (3):\n```\nR\nR\nD\n```", "moves = ['Right', 'Right', 'Down']\ncost_of_path: 3",
			"3\nRRD\n", "3\r\nright\r\nright\r\ndown", "RRD\n3", "Length: 3\nRRD", "Moves: 3\nPath: RRD", "Solved in 3 moves: RRD", "RRD (3 moves)", "2\nR2D",
			"3 RRD", "RRD (3)", "[3] RRD", "RRD\nTotal: 3 moves", "<answer>RRD</answer>", `$\boxed{RRD}$`,
			"| Step | Move |\n|---|---|\n| 1 | Right |\n| 2 | Right |\n| 3 | Down |",
			"Move 4 left\nMove 5 left\nMove 6 up", "1. Slide tile 4 left.\n2. Slide tile 5 left.\n3. Slide 6 up.",
		},
		sliding.TileNotation:   {"L2U"},
		sliding.NumberNotation: {"4 5 6", "[4,5,6]", "04, 05, 06.", "4→5→6", "4\n5\n6", "3\n4 5 6", "3\n4\n5\n6", "1. 4\n2. 5\n3. 6", "Tiles: 4, 5, 6", "move tile 4, move tile 5, move tile 6"},
	} {
		for _, text := range texts {
			replay := sliding.NewReplay(threeMovesAway().Problem())
			if err := replay.ReadText(text); err != nil || !replay.Under(notation).Solved {
				t.Errorf("%q under %s: %+v, %v", text, notation, replay.Under(notation), err)
			}
		}
	}
}

func TestReplayStopsAtTheFirstIllegalMove(t *testing.T) {
	for _, test := range []struct {
		text     string
		notation sliding.Notation
		legal    bool
		length   int
		board    string
	}{
		{"", sliding.BlankNotation, true, 0, "1 2 3/0 4 5/7 8 6"},
		{"RU", sliding.BlankNotation, true, 2, "1 0 3/4 2 5/7 8 6"},
		{"R3D", sliding.BlankNotation, false, 2, "1 2 3/4 5 0/7 8 6"},
		{"R4000000", sliding.BlankNotation, false, 2, "1 2 3/4 5 0/7 8 6"},
		{"RRDD", sliding.BlankNotation, false, 3, "1 2 3/4 5 6/7 8 0"},
		{"4 6", sliding.NumberNotation, false, 1, "1 2 3/4 0 5/7 8 6"},
		{"0", sliding.NumberNotation, false, 0, "1 2 3/0 4 5/7 8 6"},
		{"65540", sliding.NumberNotation, false, 0, "1 2 3/0 4 5/7 8 6"},
	} {
		replay := sliding.NewReplay(threeMovesAway().Problem())
		if err := replay.ReadText(test.text); err != nil {
			t.Fatalf("%q: %v", test.text, err)
		}
		got := replay.Under(test.notation)
		if got.Solved || got.Legal != test.legal || got.Length != test.length || got.Board.String() != test.board {
			t.Errorf("%q: got %+v, want %+v", test.text, got, test)
		}
	}
}

func TestAnIllegalMoveIsNamedWithItsReason(t *testing.T) {
	for _, test := range []struct {
		text     string
		notation sliding.Notation
		why      string
	}{
		{"UU", sliding.BlankNotation, "is up, but the blank is in the top row"},
		{"R", sliding.TileNotation, "is right, but no tile can slide that way, as the blank is in the leftmost column"},
		{"5", sliding.NumberNotation, "is tile 5, which is not next to the blank"},
		{"tile 4 right", sliding.BlankNotation, "is tile 4 right, but that tile cannot slide that way"},
		{"9", sliding.NumberNotation, "names no tile of this board"},
		{"4", sliding.BlankNotation, `is a tile's number, but the notation "blank" takes directions`},
	} {
		replay := sliding.NewReplay(threeMovesAway().Problem())
		if err := replay.ReadText(test.text); err != nil || replay.Under(test.notation).Why != test.why {
			t.Errorf("%q: got %+v, %v", test.text, replay.Under(test.notation), err)
		}
	}
}

func TestATapCanSlideALine(t *testing.T) {
	problem := threeMovesAway().Problem()
	problem.Metric = sliding.MultiTile
	replay := sliding.NewReplay(problem)
	replay.KeptMoves = 2
	err := replay.ReadText("5 6 1")
	got := replay.Under(sliding.NumberNotation)
	if err != nil || got.Length != 3 || got.Cost != 2 || got.Illegal != 2 || !strings.Contains(got.Why, "row or column") ||
		!slices.Equal(got.Moves, []sliding.Move{sliding.Right, sliding.Right}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReadTextNamesWhatIsNotAMove(t *testing.T) {
	for text, want := range map[string]string{
		"RRX":                           `move 2 is "X"`,
		"up, north":                     `move 1 is "north"`,
		"up, upp":                       `move 1 is "upp"`,
		"R0":                            "move 0 is repeated 0 times",
		"2R":                            `move 0 is "2R"`,
		"4 right, 5 right":              "mix directions with numbers",
		"Move 1 down":                   `"tile 5 up" for a tile and its way`,
		"tile 4 left, left":             "mix directions with numbers",
		"4 RRD":                         "gives its length as 4",
		strings.Repeat("note:\n", 2000): "a label and no move",
		"R - right":                     "one move or two",
		"R 2 D":                         "mix directions with numbers",
		"4\nRRD":                        "gives its length as 4, but the number of moves in it is 3",
		"1. R\n3. D":                    "item 3 follows item 1",
		"1. →\n2. down":                 "which arrows are moves",
		"R →":                           "which arrows are moves",
		"R→→D":                          "which arrows are moves",
		"↓ (down)":                      "which arrows are moves",
		">>":                            `move 0 is ">"`,
		"First: RRD\nSecond: DRR":       `the label "Second" comes after 3 moves`,
		"4 -5":                          `move 1 is "-5"`,
		strings.Repeat("é", 999):        `move 0 is "` + strings.Repeat("é", 20) + `..."`,
	} {
		if err := sliding.NewReplay(threeMovesAway().Problem()).ReadText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
	for _, word := range []string{"", "RR", "R2", "up, left", "-1", "1.5"} {
		if sliding.NewReplay(threeMovesAway().Problem()).ReadMove(word) == nil {
			t.Errorf("%q is taken for one move", word)
		}
	}
}

func TestALongTextYieldsAndCanBeStopped(t *testing.T) {
	stop := errors.New("stop")
	for _, piece := range []string{"RL", "4 ", "\n", ",", "the ", "→", "Step 1: RL\n"} {
		for _, length := range []string{"", "7\n"} {
			replay, yields := sliding.NewReplay(threeMovesAway().Problem()), 0
			replay.Pause = func() error {
				yields++
				return stop
			}
			if err := replay.ReadText(length + strings.Repeat(piece, 20_000)); !errors.Is(err, stop) || yields != 1 {
				t.Errorf("%q: got %v after %d yields", length+piece, err, yields)
			}
		}
	}
}

func TestRunLengthsAreCapped(t *testing.T) {
	for _, text := range []string{"R4000001", "R2000000L2000000U", "R" + strings.Repeat("9", 100), "R18446744073709551617"} {
		if err := sliding.NewReplay(threeMovesAway().Problem()).ReadText(text); !errors.Is(err, sliding.ErrTooManyMoves) {
			t.Errorf("%.30s: got %v", text, err)
		}
	}
}

func FuzzReadText(f *testing.F) {
	for _, text := range []string{"ULDR", "R2D3", "up, left", "4 5 6", "R99999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := threeMovesAway()
		replay := sliding.NewReplay(p.Problem())
		if replay.ReadText(text) != nil {
			return
		}
		for _, notation := range sliding.Notations() {
			if p.Start = replay.Under(notation).Board; !p.Solvable() {
				t.Errorf("%s under %s cannot be reached", p.Start, notation)
			}
		}
	})
}
