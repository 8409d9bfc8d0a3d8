package handlers

import (
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/wire"
)

func inUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEveryFormOfBodyGivesTheSameAnswer(t *testing.T) {
	s := newSite(t)
	for _, body := range []string{
		easy,
		"\uFEFF" + easy + "\r\n",
		inUTF16(easy),
		easy + strings.Repeat(" ", 100_000),
		`{"board": [1,2,3,4,null,6,7,5,8], "goal": null, "algorithm": "A*", "id": {"a": ["}"]}, "distance": 9}`,
		`{"board": [["1","2","3"],["4","","6"],["7","5","8"]], "goal": [1,2,3,4,5,6,7,8,0], "timeout_ms": 1e4}`,
		`{"bo\u0061rd": "1 2 3\n4 _ 6\n7 5 8", "goal": "Blank-Last", "notation": "BLANK", "weight": 1}`,
		`[[1,2,3],[4,0,6],[7,5,8]]`,
		`{{1,2,3},{4,0,6},{7,5,8}}`,
		`"1 2 3\n4 0 6\n7 5 8"`,
		"1,2,3\r\n4,,6\r\n7,5,8\r\n",
		"1 2 3     1 2 3\n4 0 6 ==> 4 5 6\n7 5 8     7 8 0",
	} {
		got := s.solveAt("/solve", body)
		if !slices.Equal(got.Moves, []string{"down", "right"}) || !got.Optimal || string(got.Board) != "[[1,2,3],[4,0,6],[7,5,8]]" {
			t.Errorf("%.80q gave %+v", body, got)
		}
	}
}

func TestBodiesOfUnknownLength(t *testing.T) {
	s := newSite(t)
	for _, size := range []int{len(easy), memory.Unreserved, memory.Unreserved + 1, 64 << 10, 64<<10 + 1, wire.MaxBody, wire.MaxBody + 1} {
		body := strings.Repeat(" ", size-len(easy)) + easy
		for _, reader := range []io.Reader{strings.NewReader(body), io.MultiReader(strings.NewReader(body))} {
			if r := s.do(http.MethodPost, "/solve", reader); size > wire.MaxBody {
				s.wantProblem(r, wire.BodyTooLarge)
			} else if got := s.answerOf(r); len(got.Moves) != 2 {
				t.Errorf("%d bytes gave %+v", size, got)
			}
		}
	}
}

func TestQueryOptionsYieldToTheBody(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct{ query, body, moves string }{
		{"notation=tile", easy, "up left"},
		{"notation=tile", `{"board": "123406758", "notation": "number"}`, "5 8"},
		{"notation=number", `{"board": "123406758", "notation": null}`, "5 8"},
		{"width=3&goal=1,2,3;4,0,5", "1 2 3 4 5 0", "left"},
		{"goal=snail&board=1+2+3/8+4+0/7+6+5", "", "left"},
	} {
		if got := s.solveAt("/solve?"+c.query, c.body); strings.Join(got.Moves, " ") != c.moves {
			t.Errorf("?%s with %s gave %v", c.query, c.body, got.Moves)
		}
	}
}

func TestUnsolvableBoardIsExplained(t *testing.T) {
	got := newSite(t).solveAt("/solve", "2 8 3/1 6 4/7 0 5")
	if got.Status != "unsolvable" || *got.Solvable || got.LowerBound != nil || got.Length != nil || got.Expanded != 0 ||
		got.Moves == nil || !slices.Equal(got.SolvableFor, []string{"spiral"}) {
		t.Errorf("got %+v", got)
	}
	wantIn(t, got.Message, "parity", "spiral")
}

func TestLimitsAreAnswersAndSayWhatToRaise(t *testing.T) {
	s := newSite(t)
	got := s.solveAt("/solve?algorithm=bfs&max_nodes=100", randomBoard(4, 1))
	if got.Status != "limit_reached" || got.StoppedBy != "max_nodes" || got.Expanded != 100 || !*got.Solvable || got.Cost != nil {
		t.Errorf("got %+v", got)
	}
	wantIn(t, got.Message, "Raise max_nodes", "astar")

	wantIn(t, s.solveAt("/solve?algorithm=bfs&max_nodes=1", randomBoard(4, 1)).Message, "limit of 1 node before")

	got = s.solveAt("/solve?algorithm=idastar&heuristic=manhattan&timeout_ms=1", randomBoard(6, 1))
	if got.StoppedBy != "timeout" || *got.LowerBound == 0 {
		t.Errorf("got %+v", got)
	}
	wantIn(t, got.Message, "Raise timeout_ms")

	if got = s.solveAt("/solve/missionaries?max_nodes=1", "{}"); got.Status != "limit_reached" || got.Solvable != nil {
		t.Errorf("a stopped search cannot tell whether a crossing is solvable, but got %+v", got)
	}
}

func TestNoMessageClaimsALimitThatWasNotReached(t *testing.T) {
	s := newSite(t)
	const nodes = 200_000
	got := s.solveAt(fmt.Sprint("/solve?algorithm=beam&timeout_ms=60000&max_nodes=", nodes), randomBoard(8, 1))
	if got.Status != "solved" || got.StoppedBy != "max_nodes" || strings.Contains(got.Message, "reached") != (got.Expanded == nodes) {
		t.Errorf("got %+v", got)
	}
}

func TestConstructionIsNamedAndItsCapIsNoMatterOfMemory(t *testing.T) {
	s := newSite(t)
	if got := s.solveAt("/solve?algorithm=construct", randomBoard(6, 1)); got.Status != "solved" || got.Algorithm != "construct" {
		t.Errorf("got %+v", got)
	}
	defer s.hold("/solve")()
	long := sliding.NewShuffler(1).Solvable(sliding.BlankLast.Board(sliding.Shape{Width: 2500, Height: 4})).String()
	for _, got := range []answer{s.solveAt("/solve?timeout_ms=60000", long), s.batchOf("timeout_ms=60000", long)[0]} {
		if got.StoppedBy != "max_moves" || strings.Contains(got.Message, "memory") {
			t.Errorf("stopped by %q: %s", got.StoppedBy, got.Message)
		}
	}
	if stops := s.metric(`searches_stopped_total{reason="max_moves"}`); stops != 2 {
		t.Errorf("the board was solved %v times", stops)
	}
}

func TestDefaultsAreLoweredToTheCaps(t *testing.T) {
	s := newSite(t, func(config *settings) { config.Caps.Nodes = 50 })
	if got := s.solveAt("/solve?algorithm=bfs", randomBoard(4, 1)); got.Expanded != 50 {
		t.Errorf("got %+v", got)
	}
	wantIn(t, s.wantProblem(s.post("/solve?max_nodes=51", easy), wire.OverCap).Detail, "50")
}

func TestStatesOfEachPuzzle(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		target, body, first, last string
		cost                      int
	}{
		{"/solve", easy, "[[1,2,3],[4,0,6],[7,5,8]]", "[[1,2,3],[4,5,6],[7,8,0]]", 2},
		{"/solve/missionaries", "", `{"missionaries":3,"cannibals":3,"boat":"near"}`, `{"missionaries":0,"cannibals":0,"boat":"far"}`, 11},
		{"/solve/black-white", "bw_\n", `"BW_"`, `"_WB"`, 1},
	} {
		got := s.solveAt(c.target+"?include_states", c.body)
		if *got.Cost != c.cost || len(got.States) != len(got.Moves)+1 ||
			string(got.States[0]) != c.first || string(got.States[len(got.Moves)]) != c.last {
			t.Errorf("%s gave cost %d and states %s", c.target, *got.Cost, got.States)
		}
	}
}

func TestTooManyStatesAreLeftOut(t *testing.T) {
	s := newSite(t)
	line := []string{"0"}
	for tile := 1; tile < 1001; tile++ {
		line = append(line, fmt.Sprint(tile))
	}
	target, body := "/solve?width=1001&include_states=true", strings.Join(line, " ")
	got := s.solveAt(target, body)
	if len(got.Moves) != 1000 || got.States != nil {
		t.Errorf("got %d moves and %d states", len(got.Moves), len(got.States))
	}
	wantIn(t, got.Message, "1,000,000 cells")
	text := s.post(target, body, "Accept", "text/plain").body
	if wantIn(t, text, "1,000,000 cells"); strings.Count(text, "right") != 1000 {
		t.Errorf("the moves must stay:\n%.200s", text)
	}
}

func TestTextView(t *testing.T) {
	s := newSite(t)
	text := func(target, body string) string { return s.post(target, body, "Accept", "text/plain").body }
	wantIn(t, text("/solve", easy), "Start\n1 2 3\n4 _ 6\n7 5 8\n\nMove 1: down\n1 2 3\n4 5 6\n7 _ 8\n", "Solved in 2 moves, which is optimal.")
	wantIn(t, text("/solve", "2 1/3 0"), "unsolvable", "parity")
	wantIn(t, text("/solve?max_nodes=1&algorithm=dfs", easy), "limit reached", "Raise max_nodes")
	wantIn(t, text("/solve/missionaries", "{}"), "Move 11: ", "MMM CCC")
	wantIn(t, text("/solve/black-white", "{}"), "at a cost of 14")
	wantIn(t, text("/solve/black-white", "WWW_BBB"), "solved already")
}

func TestNegotiation(t *testing.T) {
	for accept, want := range map[string]view{
		"":                                     jsonView,
		"*/*":                                  jsonView,
		"text/html":                            jsonView,
		"application/json, text/plain, */*":    jsonView,
		"text/plain, */*":                      jsonView,
		"text/plain;q=0":                       jsonView,
		"Text/Plain; charset=utf-8":            textView,
		"text/*":                               textView,
		"application/json;q=0.5, text/plain":   textView,
		"text/event-stream, */*;q=0.1":         eventsView,
		"text/plain;q=0.2, text/event-stream ": eventsView,
	} {
		if got := negotiate([]string{accept}); got != want {
			t.Errorf("%q gave view %d, want %d", accept, got, want)
		}
	}
}

func TestEventStream(t *testing.T) {
	s := newSite(t)
	for _, target := range []string{"/solve?board=123406758", "/solve/missionaries", "/solve/black-white"} {
		r := s.post(target, "", "Accept", eventsType)
		events := eventsOf(r.body)
		last := events[len(events)-1]
		if events[0].name != "progress" || last.name != "result" || !decode[answer](t, last.data).Optimal {
			t.Errorf("%s sent %s", target, r.body)
		}
		if r.header.Get("X-Accel-Buffering") != "no" {
			t.Error("nginx would buffer the stream")
		}
	}
	s.wantProblem(s.post("/solve", "1 1", "Accept", eventsType), wire.InvalidBoard)
}

func TestProgressArrivesWhileTheSearchRuns(t *testing.T) {
	s := newSite(t)
	response, err := s.open(t.Context(), http.MethodPost, "/solve", strings.NewReader(endless), "Accept", eventsType)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	first := make([]byte, len("event: progress\n"))
	if _, err := io.ReadFull(response.Body, first); err != nil || string(first) != "event: progress\n" || !s.isBusy() {
		t.Errorf("read %q, %v", first, err)
	}
}
