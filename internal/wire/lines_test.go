package wire

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/solver"
)

func TestLinesFindEachBoard(t *testing.T) {
	const grid, board = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"
	for _, test := range []struct{ body, query, want string }{
		{body: "# week 3\n```text\n1 2 3 0\n\n// more\n2,1,3,0\n,,,\n1230\n```", want: "3 1 2/3 0, 6 2 1/3 0, 8 1 2/3 0"},
		{body: "1 2 3 4\n1 2 3 5\n4 1 2 3", want: "1 1 2/3 0, 2 refused, 3 0 1/2 3"},
		{body: grid + grid + "\n4\n" + grid, want: "1 " + board + ", 5 " + board + ", 11 " + board},
		{body: strings.ReplaceAll(grid, "\n", "\r\n\r\n"), want: "1 " + board},
		{body: "1234\n5678\n9abc\nde0f\n1,2,3,4\n5,6,7,8\n9,10,11,12\n13,14,,15", want: "1 " + board + ", 5 " + board},
		{body: "[[1, 2, 3, 4],\n [5, 6, 7, 8],\n [9, 10, 11, 12],\n [13, 14, 0, 15]]", want: "1 " + board},
		{body: "1 2 3 4\n5 6 3 8\n9 10 11 12\n13 14 0 15", want: "1 refused"},
		{body: "Case 1\n1 2 3\n4 0 6\n7 5 8\n{\"id\": 5, \"board\": \"1230\"}", want: "1 refused, 2 1 2 3/4 0 6/7 5 8, 5#5 1 2/3 0"},
		{body: "3 1 2 3 4 0 6 7 5 8\n07,1,2,3,4,,6,7,5,8\n8. 123406758\n9 1 2 3 4 0 6 7 5 5", want: `1#3 1 2 3/4 0 6/7 5 8, 2#"07" 1 2 3/4 0 6/7 5 8, 3#8 1 2 3/4 0 6/7 5 8, 4#9 refused`},
		{body: "9 1 2 3 4 0 6 7 5 8", query: "width=5", want: "1 9 1 2 3 4/0 6 7 5 8"},
		{body: "a,b,c,d\n1,2,,3\n# 1 2 3 4 5 6 7 8", want: "1 refused, 2 1 2/0 3, 3 0 1 2/3 4 5/6 7 8"},
		{body: "123 406 758\n012 345 678\n12/30\n21/03", want: "1 1 2 3/4 0 6/7 5 8, 2 0 1 2/3 4 5/6 7 8, 3 1 2/3 0, 4 2 1/0 3"},
		{body: "sep=,\n#DIV/0!,2,3,0\n#NOTE this\n1,2,3,0", want: "2 refused, 4 1 2/3 0"},
		{body: "[\n[1, 2, 3, 4], # the first of four\n[5, 6, 7, 8], // and so on and on\n[9, 10, 11, 12],\n[13, 14, 0, 15]\n]", want: "2 " + board},
		{body: "2\n\n" + grid + grid, want: "3 " + board + ", 7 " + board},
		{body: "1 2 3 0\r1 2 0 3\r", want: "1 1 2/3 0, 2 1 2/0 3"},
	} {
		var got []string
		for line := range Lines(bytes.Lines([]byte(test.body)), Input{Query: test.query}) {
			name, read := fmt.Sprint(line.Number), "refused"
			if id := line.heading().ID; id != nil {
				name += "#" + string(id)
			}
			if request, err := line.Read(Caps{Timeout: time.Second, Nodes: 1}); err == nil {
				read = request.Puzzle.(solver.Sliding).Start.String()
			}
			got = append(got, name+" "+read)
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%q gave %s; want %s", test.body, strings.Join(got, ", "), test.want)
		}
	}
}

func TestAGoalLineInABatchIsNeverSolvedOrSkipped(t *testing.T) {
	caps := Caps{Timeout: time.Second, Nodes: 1}
	const ordered, spiral = "1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5"
	for _, test := range []struct{ body, query, goals string }{
		{body: "Goal: 123804765\n812043765\n7 8 1 2 0 4 3 7 6 5\n8 1 2\n0 4 3\n7 6 5", goals: spiral + spiral + spiral},
		{body: "# goal: spiral\n812043765\n{\"board\": \"812043765\"}", goals: spiral + ordered},
		{body: "To: 1 2 3 8 0 4 7 6 5\nFrom: 812043765", goals: spiral},
		{body: "# goal: spiral\n812043765", query: "goal=spiral", goals: spiral},
		{body: "# goal: be quick\n812043765\ngoal: 123804765 start: 812043765\n812043765 # the goal is far", goals: ordered + spiral + ordered},
		{body: "Start: 812043765\nGoal: 123804765\n812043765", goals: ordered + "--"},
		{body: "Goal:\n1 2 3\n8 0 4\n7 6 5\n\n812043765", goals: "---"},
		{body: "812043765\n==>\n123804765", goals: ordered + "--"},
	} {
		input, goals := Input{Body: []byte(test.body), Query: test.query}, ""
		for line := range Lines(bytes.Lines(input.Body), input) {
			if request, err := line.Read(caps); err != nil {
				goals += "-"
			} else {
				goals += request.Puzzle.(solver.Sliding).Goal.String()
			}
		}
		if err := CheckBatch(input, caps); goals != test.goals || (err != nil) != strings.Contains(goals, "-") {
			t.Errorf("%q gave the goals %s and %v; want %s", test.body, goals, err, test.goals)
		}
	}
}

func TestBoardsWithAGoalBoardMayHoldAnyNumbers(t *testing.T) {
	for _, test := range []struct{ body, goal, want string }{
		{"2 4\n1 1 2 2\n3 3 0 4", "1122/3340", "1 1 2 2/3 3 0 4"},
		{"1122 3304", "1122/3340", "1 1 2 2/3 3 0 4"},
		{"11223304", "1122/3340", "1 1 2 2/3 3 0 4"},
		{"| 1 | 1 |\n|   | 2 |", "1120", "1 1/0 2"},
		{"2 2\n10 20\n0 30", "10,20/30,0", "10 20/0 30"},
		{"2 2\n1 1\n0 2", "1,2/1,2/2,0", "2 2/1 1/0 2"},
		{"8 1 2\n0 4 3\n7 6 6", "123804765", "tile 6 appears twice, at row 3, column 2 and at row 3, column 3; tile 5 is missing"},
		{"3\n8 1 2\n0 4 3\n7 6 55", "123804765", `row 3, column 3 has "55"`},
		{"1122 3304", "1122/3440", "the goal needs 2 of the tile 4"},
	} {
		var got string
		if request, err := Sliding.Read(Input{Body: []byte(test.body), Query: "goal=" + test.goal}, Caps{Timeout: time.Second, Nodes: 1}); err != nil {
			got = err.Error()
		} else {
			got = request.Puzzle.(solver.Sliding).Start.String()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%q with the goal %s gave %s; want %s", test.body, test.goal, got, test.want)
		}
	}
}

func TestNearestSuggestsOnlyWhatMayBeMeant(t *testing.T) {
	names := strings.Fields("board width goal notation algorithm heuristic weight timeout_ms max_nodes")
	for word, want := range map[string]string{
		"algo": "algorithm", "bord": "board", "gaol": "goal", "goal_state": "goal", "timeoutMs": "timeout_ms", "Board": "board",
		"height": "", "start": "", "depth": "", "max_depth": "", "": "",
	} {
		if got := nearest(word, names); got != want {
			t.Errorf("%q suggests %q, want %q", word, got, want)
		}
	}
}

func TestABatchThatIsOneJSONStringIsRefused(t *testing.T) {
	caps := Caps{Timeout: time.Second, Nodes: 1}
	if err := CheckBatch(Input{Body: []byte(`"{\"board\": \"1230\"}\n"`)}, caps); err == nil || !strings.Contains(err.Error(), "quoted") {
		t.Errorf("got %v", err)
	}
	if err := CheckBatch(Input{Body: []byte("\"1230\"\n\"1203\"\n")}, caps); err != nil {
		t.Errorf("two quoted boards gave %v", err)
	}
}
