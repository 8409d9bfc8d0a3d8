package movetext_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/movetext"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func threeMovesAway() sliding.Problem {
	return sliding.Puzzle{Start: slidingtest.Board("1 2 3/0 4 5/7 8 6"), Goal: slidingtest.Board("1 2 3/4 5 6/7 8 0")}.Problem()
}

func read(text string, notation sliding.Notation) (movetext.Game, error) {
	return movetext.Read(threeMovesAway(), text, movetext.Options{Notation: notation})
}

func wantSolved(t *testing.T, notation sliding.Notation, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if game, err := read(text, notation); err != nil || !game.IsSolved() {
			t.Errorf("%q under %q: %+v, %v", text, notation, game.Replay, err)
		}
	}
}

func wantRefused(t *testing.T, notation sliding.Notation, reasons map[string]string) {
	t.Helper()
	for text, want := range reasons {
		if _, err := read(text, notation); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q under %q: got %v, want %s", text, notation, err, want)
		}
	}
}

func TestWordsAreReadBackUnderTheirOwnNotationOnly(t *testing.T) {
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
		for _, under := range sliding.Notations() {
			game, err := movetext.ReadList(p, slices.Values(words), movetext.Options{Notation: under})
			if isSolved := err == nil && game.IsSolved(); isSolved != (under == notation) || err == nil && !isSolved && game.SolvedUnder != notation {
				t.Errorf("%v under %s: %+v, %v", words, under, game, err)
			}
		}
	}
}

func TestMovesAreReadAsPeopleWriteThem(t *testing.T) {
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
		"": {
			"3 R R D", "3, R, R, D", "3 right right down", "R R D (3)", "4L-5L-6U", "4L5L6U", "4← 5← 6↑", "* R R\n* D", "R\n\nR\n\nD", `["R2", "D"]`, "4 left, 5 left, 6 up", "[(4, 'left'), (5, 'left'), (6, 'up')]",
			"Move 4 to the left, 5 to the left, 6 up", "The blank to the right, right, down", "The moves are right, right and down",
			"4 5 6", "4-5-6", "3\n4L 5L 6U", "[R] [R] [D]", "Moves:\n\nRR\nD",
			"| Step | Tile | Direction |\n|---|---|---|\n| 1 | 4 | left |\n| 2 | 5 | left |\n| 3 | 6 | up |",
			"Move | Direction | Board\n:--|:--|:--\n1 | → | 1 2 3 / 4 0 5\n2 | → | 1 2 3 / 4 5 0\n3 | ↓ | solved",
			"| Move | Tile |\n| 1 | 4 |\n| 2 | 5 |\n| 3 | 6 |", "| Tile | Blank moves |\n| 4 | right |\n| 5 | right |\n| 6 | down |",
		},
	} {
		wantSolved(t, notation, texts...)
	}
	// The first number can be tapped, and yet only counts the others.
	wantSolved(t, sliding.NumberNotation, "7\n7\n7\n1\n1\n4\n5\n6", "4\n5\n6\n6\n6")
}

func TestWordsSayWhatMoves(t *testing.T) {
	byTiles := []string{
		"Move the tile left, move the tile left, move the tile up", "tile left tile left tile up", "Tile moves: LLU", "LLU (tile moves)", "Tiles: L, L, U",
		"Slide the tile left into the empty space, then left, then up", "The directions that the tiles slide:\n```\nLLU\n```", "Final answer (tiles): LLU",
		"| # | Tile direction |\n| 1 | left |\n| 2 | left |\n| 3 | up |", "<answer>tile left, left, up</answer>", `{"moves": "LLU", "notation": "tile"}`,
	}
	byBlank := []string{"Move the blank right, right, down", "1. Move the empty tile right\n2. right\n3. down", "Moves of the blank: RRD", "blank: R\nblank: R\nblank: D"}
	wantSolved(t, "", slices.Concat(byTiles, byBlank, []string{"Solution to the tile puzzle: RRD", "Tile 4 must slide left, so:\n```\nRRD\n```"})...)
	wantSolved(t, sliding.TileNotation, byTiles...)
	for _, text := range byTiles {
		wantRefused(t, sliding.BlankNotation, map[string]string{text: "ways that tiles slide"})
	}
	for _, text := range byBlank {
		wantRefused(t, sliding.TileNotation, map[string]string{text: "ways that the blank goes"})
	}
	wantRefused(t, "", map[string]string{"blank right, tile left": "which of them moves", "Move the right tile": "where a tile lies"})
	if game, _ := read("tile right, right, down", ""); game.IsLegal() || game.SolvedUnder != "" {
		t.Errorf("got %+v", game)
	}
}

func TestAMarkedAnswerIsReadWithoutItsProse(t *testing.T) {
	wantSolved(t, "",
		"<think>Left is a wall. <answer>L</answer>?</think><answer>RRD</answer>", "Left is a wall.</think>\nRRD", "I will use <answer></answer> tags. <ANSWER> R R D </ANSWER> Done!",
		"It goes in <answer> tags: <answer>RRD", "The tile 4 is left of its place.\nFinal answer: RRD", "So the final answer is $RRD$. I hope it is correct.",
		"**Final Answer:** right, right, down\nThis moves the blank right twice.", "Up fails.\n## Final answer\n\n1. Right\n\n2. Right\n\n3. Down\n\nThat solves it.",
		"Final answer: Move right. After that, move right. Finally move down.", "Final answer: RRD\nExplanation:\n1. Right frees 4.", "Hm.\nAnswer: RRD",
		`Thus \[ \boxed{\text{R, R, D}} \] solves it`, "Final answer: $\\boxed{RRD}$", "Final answer:\n```json\n[\"R\", \"R\", \"D\"]\n```\nGood luck.",
		"Start:\n```\n1 2 3\n_ 4 5\n7 8 6\n```\nand so\n```\nRRD\n```\ngives\n```\n1 2 3\n4 5 6\n7 8 0\n```", "```python\nrun(board)\n```\nFinal answer: RRD",
		"<answer>R2D</answer> or in words, <answer>right right down</answer>. Final answer: 4 5 6", "```\n<answer>RRD</answer>\n```",
		`\boxed{R \to R \rightarrow D}`, `\boxed{\rightarrow\quad\rightarrow \downarrow}`, `Hm. <answer type="moves">RRD</answer>`, "Hm. <final>RRD</final>",
		`{"reasoning": "Left? No.", "answer": "RRD", "confidence": 1}`, "So:\n```json\n{\"why\": \"not up\", \"moves\": [[4, \"L\"], [5, \"L\"], [6, \"U\"]]}\n```",
		`{"solution": "Go round.", "moves": ["R", "R", "D"]}`, "The final answer is RRD, which solves it.", "Hm.\nFinal move sequence: R, R, D", "Hm. Final answer：RRD",
		"Final answer: RRD. This goes right twice and then down.", "Final answer: RRD\nNow the blank is in the bottom right corner.", "Final answer: RRD. Then we are done.",
		"Final answer: RRD\n\nAfter moving right, right and down, it is solved.", "Final answer: RRD\nHere the blank goes right. Then it goes right again. At last we go down.",
	)
	wantRefused(t, "", map[string]string{
		`{"moves": "RR", "answer": "D"}`: "differ", "Move the tile to the right": `"to"`,
		"<think>RRD": "within its thinking", "Well. <answer>RRX</answer>": `"X"`, "Well:\n```\nRRX\n```": `"X"`, "Final answer: none exists": `"none"`,
		"Final answer:\nright\nnorth\ndown": `"north"`, "Final answer:\n1. right\nIt looks better.\n2. right": `"It"`, "```\nRR\n```\nNo,\n```\nRRX\n```": `"X"`,
		"Final answer: Right. We then go down.": `"We"`, "Final answer: RR\nYou must also slide 6.": `"You"`, "Answer: RR. Good. We go down.": `"Good"`,
		"Final answer: RR, which is followed by D": `"which"`, "Final answer: right, right\n\nOnce that is done, now move down.": `"Once"`,
		"I cannot:": "no moves", strings.Repeat("<answer>R</answer>", 2000): "over 1,000",
	})
}

func TestTwoAnswersAreNeverJoined(t *testing.T) {
	for _, text := range []string{
		"<answer>RR</answer>\n<answer>D</answer>", `\boxed{RR} \boxed{D}`, "```\nRR\n```\n```\nD\n```", "Final answer: RR\nFinal answer: D",
		"```RR``` ```RX``` ```D```", "Answer: RR\nNo.\n<answer>D</answer>", "Final answer: RR\nI mean \\boxed{D}",
	} {
		wantRefused(t, "", map[string]string{text: `differ, "RR" and "D"`})
		if game, err := movetext.Read(threeMovesAway(), text, movetext.Options{Pick: movetext.Last}); err != nil || game.Board.String() != "1 2 3/7 4 5/0 8 6" {
			t.Errorf("%q: got %+v, %v", text, game.Replay, err)
		}
	}
	for _, text := range []string{
		"[R, R] [D]", "**RR**\n**D**", "`RR` `D`", `"RR", "D"`, "RR\n\nD", "RR (right, right)", "RR\nright down", "1. R\n2. R\n1. D", "RR\nStep 1 D", "## Path\nRR\n## Solution\nD", "RR (2 moves) D", "right 2 steps, down",
	} {
		wantRefused(t, "", map[string]string{text: "a second list"})
	}
}

func TestAReplayStopsAtTheFirstIllegalMove(t *testing.T) {
	for _, test := range []struct {
		text       string
		notation   sliding.Notation
		length     int
		board, why string
	}{
		{"", sliding.NumberNotation, 0, "1 2 3/0 4 5/7 8 6", ""},
		{"RU", "", 2, "1 0 3/4 2 5/7 8 6", ""},
		{"R4000000", "", 2, "1 2 3/4 5 0/7 8 6", "is right, but the blank is in the rightmost column"},
		{"RRDD", "", 3, "1 2 3/4 5 6/7 8 0", "is down, but the blank is in the bottom row"},
		{"R", sliding.TileNotation, 0, "1 2 3/0 4 5/7 8 6", "is right, but no tile can slide that way, as the blank is in the leftmost column"},
		{"4 6", sliding.NumberNotation, 1, "1 2 3/4 0 5/7 8 6", "is tile 6, which is not next to the blank"},
		{"Tiles: 4 6", "", 1, "1 2 3/4 0 5/7 8 6", "is tile 6, which is not next to the blank"},
		{"tile 4 right", sliding.BlankNotation, 0, "1 2 3/0 4 5/7 8 6", "is tile 4 right, but that tile cannot slide that way"},
		{"4L 5L 6D", "", 2, "1 2 3/4 5 0/7 8 6", "is tile 6 down, but that tile cannot slide that way"},
	} {
		got, err := read(test.text, test.notation)
		if err != nil || got.IsSolved() || got.Why != test.why || got.Length != test.length || got.Played != test.length || got.Board.String() != test.board {
			t.Errorf("got %+v, %v, want %+v", got.Replay, err, test)
		}
	}
}

func TestATapCanSlideALine(t *testing.T) {
	problem := threeMovesAway()
	problem.Metric = sliding.MultiTile
	got, err := movetext.Read(problem, "5 6 1", movetext.Options{Notation: sliding.NumberNotation, Keep: 2})
	if err != nil || got.Length != 3 || got.Cost != 2 || got.Played != 2 || !strings.Contains(got.Why, "row or column") ||
		!slices.Equal(got.Moves, []sliding.Move{sliding.Right, sliding.Right}) {
		t.Errorf("got %+v, %v", got.Replay, err)
	}
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	wantRefused(t, "", map[string]string{
		"RRX":                           `move 2 is "X"`,
		"up, north":                     `move 1 is "north"`,
		"up, upp":                       `move 1 is "upp"`,
		"R0":                            "move 0 is repeated 0 times",
		"2R":                            "unclear what the numbers",
		"4 right, 5 right":              "unclear what the numbers",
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
		"1 1 2":                         "codes for directions", "4 6": "codes for directions", "2R1D": "unclear what the numbers", "1 R\n2 R\n3 D": "unclear what the numbers",
		"2 right, down": "mix directions", "2 steps right, down": "mix directions",
	})
	wantRefused(t, sliding.NumberNotation, map[string]string{
		"2 0 1": "no tile of this board", "456": "no tile of this board", "65540": "no tile", "RRD": "are directions", "1 2 3\n4 5 6\n7 8 _": "like a board",
	})
	wantRefused(t, sliding.BlankNotation, map[string]string{"4 5 6": "the moves are numbers"})
	for _, word := range []string{"", "RR", "R2", "up, left", "-1", "1.5"} {
		if _, err := movetext.ReadList(threeMovesAway(), slices.Values([]string{word}), movetext.Options{}); err == nil {
			t.Errorf("%q is taken for one move", word)
		}
	}
}

func TestALongTextYieldsAndCanBeStopped(t *testing.T) {
	stop := errors.New("stop")
	for _, piece := range []string{"RL", "4 ", "\n", ",", "the ", "→", "Step 1: RL\n"} {
		for _, start := range []string{"", "7\n", "<answer>", "Final answer: "} {
			for _, stopAt := range []int{1, 10} {
				pauses := 0
				_, err := movetext.Read(threeMovesAway(), start+strings.Repeat(piece, 30_000), movetext.Options{Pause: func() error {
					if pauses++; pauses == stopAt {
						return stop
					}
					return nil
				}})
				if !errors.Is(err, stop) || pauses != stopAt {
					t.Errorf("%q: got %v after %d pauses", start+piece, err, pauses)
				}
			}
		}
	}
}

func TestRunsAndSlidesAreCapped(t *testing.T) {
	for _, text := range []string{"R4000001", "R2000000L2000000U", "R" + strings.Repeat("9", 100), "R18446744073709551617"} {
		if _, err := read(text, ""); !errors.Is(err, movetext.ErrTooManyMoves) {
			t.Errorf("%.30s: got %v", text, err)
		}
	}
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 10_000, Height: 1})
	line := sliding.Problem{Start: goal, Goal: sliding.Goal{Board: goal}, Metric: sliding.MultiTile}
	if _, err := movetext.Read(line, strings.Repeat("1 9999 ", 201), movetext.Options{}); !errors.Is(err, movetext.ErrTooManyMoves) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"ULDR", "R2D3", "up, left", "4 5 6", "R99999999999", "4L-5L", "Final answer: \\boxed{R}\n```\nD```</think>", "|Tile|Move|\n|4|L|"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := threeMovesAway()
		if game, err := read(text, ""); err == nil {
			if p.Start = game.Board; !p.Solvable() {
				t.Errorf("%s cannot be reached", p.Start)
			}
		}
	})
}
