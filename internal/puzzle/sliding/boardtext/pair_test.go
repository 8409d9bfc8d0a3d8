package boardtext_test

import (
	"strings"
	"testing"

	"slidesolver/internal/puzzle/sliding/boardtext"
)

// In a layout, S and G stand for the start and the goal, each written in every one of these ways.
func spellings() [][2]string {
	return [][2]string{
		{"812043765", "123804765"},
		{"8 1 2 _ 4 3 7 6 5", "1 2 3 8 _ 4 7 6 5"},
		{"8,1,2/b,4,3/7,6,5", "1,2,3/8,b,4/7,6,5"},
		{"[[8, 1, 2], [0, 4, 3], [7, 6, 5]]", "[[1, 2, 3], [8, 0, 4], [7, 6, 5]]"},
		{"(8, 1, 2, 0, 4, 3, 7, 6, 5)", "np.array([1, 2, 3, 8, 0, 4, 7, 6, 5])"},
		{"8 1 2\n0 4 3\n7 6 5", "1 2 3\n8 0 4\n7 6 5"},
		{"8,1,2\n,4,3\n7,6,5", "1,2,3\n8,,4\n7,6,5"},
		{"[[8, 1, 2],\n [0, 4, 3],\n [7, 6, 5]]", "[\n[1, 2, 3],\n[8, 0, 4],\n[7, 6, 5]\n]"},
		{"812043765", "1 2 3\n8 0 4\n7 6 5"},
	}
}

func wantPair(t *testing.T, text string, assumed bool) {
	t.Helper()
	got, err := boardtext.Read(text, boardtext.Hint{})
	if err != nil || got.Board.String() != eight || got.Goal == nil || got.Goal.String() != "1 2 3/8 0 4/7 6 5" || (got.Assumed != "") != assumed {
		t.Errorf("Read(%q) = %v, %v", text, got, err)
	}
}

func TestLabelsSayWhichBoardIsTheGoal(t *testing.T) {
	for _, layout := range []string{
		"Start:\n{S}\nGoal:\n{G}", "GOAL STATE\n{G}\n\nINITIAL STATE\n{S}", "From: {S}\nTo: {G}", "to\n{G}\nfrom\n{S}",
		"**Target:** {G}\n\n**Puzzle:** {S}", "**Final**\n```\n{G}\n```\n**Input**\n```\n{S}\n```", "Goal: {G}\n\n\nmine:\n{S}",
		"# solved\n{G}\n# scrambled\n{S}", "// the end state\n{G}\n// where we begin\n{S}", "## Goal\n{G}\n## Start\n{S}",
		"goalState = {G};\ninit_state = {S};", "{S}\nGoal\n{G}", "{G}\nGoal state\n{S}\nStart state", "Goal and start\n{G}\n\n{S}",
		"{S}\n==>\n{G}", "{S}\n  ↓\n{G}", "Reach the goal\n{S}\n-->\n{G}", "Goal\n{G}\n==>\nStart\n{S}", "goal -> {G}\nstart -> {S}",
		"Here is the goal state:\n{G}\nAnd my current board is:\n{S}", "- Start: {S}\n- Goal: {G}", "{S}\ngoal: spiral", "Goal = \"Snail\"\n{S}",
		"# goal: spiral\n{S}", "Start\n{S}\nGoal\nspiral", "Goal (spiral):\n{G}\nStart:\n{S}",
		"Reach this:\n{G}\nfrom this:\n{S}", "8-puzzle, spiral goal\n{S}", "{S} # goal: spiral", "{S} // goal: 123804765",
	} {
		for _, boards := range spellings() {
			wantPair(t, strings.NewReplacer("{S}", boards[0], "{G}", boards[1]).Replace(layout), false)
		}
	}
}

func TestTwoBoardsOnOneLine(t *testing.T) {
	for layout, assumed := range map[string]bool{
		"{S} -> {G}": false, "{S}=>{G}": false, "{S} → {G}": false, "{S} ⇒ spiral": false, "{G} <- {S}": true, "{S} to {G}": true,
		"from {S} to {G}": false, "start: {S} goal: {G}": false, "solve(goal={G}, start={S})": false, "Puzzle({S}, goal={G})": false,
		"The goal is {G} and the initial state is {S}": false, "{G} # goal\n{S} # start": false, "{G} (goal)\n{S} (start)": false,
		"Goal: {G}\n{S}": false, "Goal {G}\n{S}": false, "# goal: {G}\n{S}": false, "{S} goal=spiral": false,
		"{S} {G}": true, "{S}, {G}": true, "{S} | {G}": true, "solve({S}, {G})": true, "a = {S}\nb = {G}": true,
		"Goal\n{S} ==> {G}": true, "start = {S} ==> start = {G}": true, "{S} ➛ {G}": false,
	} {
		for _, boards := range spellings()[:5] {
			wantPair(t, strings.NewReplacer("{S}", boards[0], "{G}", boards[1]).Replace(layout), assumed)
		}
	}
}

func TestTheSecondOfTwoBareBoardsIsTheGoal(t *testing.T) {
	for _, layout := range []string{"{S}\n\n{G}", "{S}\n{G}", "3\n{S}\n\n{G}", "3\n{S}\n3\n{G}", "Homework 2\n{S}\n-----\n{G}", "Input:\n{S}\n\n{G}"} {
		for _, boards := range spellings()[:7] {
			wantPair(t, strings.NewReplacer("{S}", boards[0], "{G}", boards[1]).Replace(layout), true)
		}
	}
}

func TestBoardsSideBySide(t *testing.T) {
	for text, assumed := range map[string]bool{
		"8 1 2     1 2 3\n0 4 3  →  8 0 4\n7 6 5     7 6 5":                                        false,
		"8 1 2    1 2 3\n  4 3 -> 8   4\n7 6 5    7 6 5":                                           false,
		"Goal     Start\n1 2 3    8 1 2\n8 0 4    0 4 3\n7 6 5    7 6 5":                           false,
		"1 2 3    8 1 2\n8 0 4    0 4 3\n7 6 5    7 6 5\nGoal     Start":                           false,
		"Start -> Goal\n8 1 2 | 1 2 3\n0 4 3 | 8 0 4\n7 6 5 | 7 6 5":                               false,
		"Start,,,,Goal,,\n8,1,2,,1,2,3\n,4,3,,8,,4\n7,6,5,,7,6,5":                                  false,
		"Start: 8 1 2   Goal: 1 2 3\n       0 4 3         8 0 4\n       7 6 5         7 6 5":       false,
		"Goal: 1 2 3   Start: 8 1 2\n      8 0 4          0 4 3\n      7 6 5          7 6 5":       false,
		"Goal: 123804765\n8 1 2\n0 4 3\n7 6 5":                                                     false,
		"# Goal:\n# 1 2 3\n# 8 0 4\n# 7 6 5\n8 1 2\n0 4 3\n7 6 5":                                  false,
		"1 2 3      8 1 2\n8 0 4  <=  0 4 3\n7 6 5      7 6 5":                                     true,
		"1 2 3     8 1 2\n8 0 4  ←  0 4 3\n7 6 5     7 6 5":                                        true,
		"8 1 2     1 2 3\n0 4 3 <=> 8 0 4\n7 6 5     7 6 5":                                        true,
		"8 1 2\t1 2 3\n0 4 3\t8 0 4\n7 6 5\t7 6 5":                                                 true,
		"| 8 | 1 | 2 |  | 1 | 2 | 3 |\n|   | 4 | 3 |  | 8 |   | 4 |\n| 7 | 6 | 5 |  | 7 | 6 | 5 |": true,
	} {
		wantPair(t, text, assumed)
	}
}
