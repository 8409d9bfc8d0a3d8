package wire

import (
	"strings"
	"testing"
	"time"

	"slidesolver/internal/solver"
)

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
