package wire

import (
	"encoding/json"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

func solvedBoard(side int) sliding.Board {
	return sliding.BlankLast.Board(sliding.Shape{Width: side, Height: side})
}

func TestDefaultTimeouts(t *testing.T) {
	for _, c := range []struct {
		side      int
		query     string
		cap, want time.Duration
	}{
		{4, "", time.Hour, 10 * time.Second},
		{4, "algorithm=beam", time.Hour, 10 * time.Second},
		{5, "", time.Hour, time.Second},
		{5, "algorithm=beam", time.Hour, time.Second},
		{5, "algorithm=idastar", time.Hour, 10 * time.Second},
		{4, "", 3 * time.Second, 3 * time.Second},
		{5, "timeout_ms=3000", 3 * time.Second, 3 * time.Second},
	} {
		request, err := Sliding.Read(Input{Body: []byte(solvedBoard(c.side).String()), Query: c.query}, Caps{Timeout: c.cap, Nodes: 9})
		if err != nil || request.Options.Limits != (limit.Limits{Timeout: c.want, MaxNodes: 9}) {
			t.Errorf("%+v gave %+v, %v", c, request, err)
		}
	}
}

var roomy = Caps{Timeout: time.Hour, Nodes: 1e9}

func TestFlagsWinOverTheBodyAndTheBodyOverTheQuery(t *testing.T) {
	request, err := Sliding.Read(Input{
		Flags: []Flag{{Name: "max_nodes", Value: "1"}},
		Body:  []byte(`{"board": "1230", "max_nodes": 2, "timeout_ms": 2}`),
		Query: "max_nodes=3&timeout_ms=3&algorithm=bfs",
	}, roomy)
	if err != nil || request.Options.Limits != (limit.Limits{Timeout: 2 * time.Millisecond, MaxNodes: 1}) || request.Options.Algorithm != solver.BFS {
		t.Errorf("got %+v, %v", request, err)
	}
}

// A field that is listed and never read would be accepted and ignored.
func TestEveryListedFieldHasAMeaning(t *testing.T) {
	check := func(fields []Field, body string, read func(Input) *Error) {
		for _, field := range fields {
			if err := read(Input{Body: []byte(body), Flags: []Flag{{Name: field.Name, Value: "nonsense"}}}); err == nil || err.Field != field.Name {
				t.Errorf("nonsense for %s gave %+v", field.Name, err)
			}
		}
	}
	for puzzle, body := range map[*Puzzle]string{Sliding: "1230", Missionaries: "", BlackWhite: ""} {
		check(slices.Concat(puzzle.Fields, searchFields), body, func(input Input) *Error {
			_, err := puzzle.Read(input, roomy)
			return err
		})
	}
	check(slices.Concat(generateFields, limitFields), "", func(input Input) *Error {
		_, err := ReadGenerate(input, roomy)
		return err
	})
}

func TestReadingMovesEndsAtTheTimeout(t *testing.T) {
	pauses, caps := 0, roomy
	caps.Pause = func() *Error { pauses++; return nil }
	body := func(field string) []byte {
		return []byte(`{"board": "1230", "timeout_ms": 1, "` + field + `": "` + strings.Repeat("left, then right, ", 1_700_000) + `"}`)
	}
	if _, err := Sliding.Read(Input{Body: body(knownSolution)}, caps); err == nil || err.Code != OverCap || !strings.Contains(err.Error(), "raise timeout_ms") {
		t.Errorf("a known solution gave %v", err)
	}
	request, _ := ReadVerify(Input{Body: body("moves")}, roomy)
	if verdict, err := request.Replay(caps.Pause); err == nil || err.Code != OverCap || err.Field != "timeout_ms" || pauses == 0 {
		t.Errorf("a game gave %+v, %v after %d pauses", verdict, err, pauses)
	}
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAnOverLongRequestIsNeverKept(t *testing.T) {
	long := `"\u0061` + strings.Repeat("a", 4*MaxBody) + `"`
	for text, want := range map[string]string{
		`{"id": 7, "board": ` + long + `}`:         `{"line":1,"id":7,"error"`,
		`{"id": "a", "x": {` + long + `: broken}}`: `{"line":1,"id":"a","error"`,
		`{"id": ` + long + `}`:                     `{"line":1,"error"`,
	} {
		var out strings.Builder
		lines, _ := OpenLines(NewStream(strings.NewReader(text), false), Input{}, roomy)
		line, _ := lines.Next()
		_ = line.WriteJSON(&out, unsearched(line, roomy))
		body := []byte(text)
		allocated := allocatedBy(func() { _, _ = ReadVerify(Input{Body: body}, roomy) })
		if allocated > MaxBody || line.Bytes() > 1<<10 || !strings.HasPrefix(out.String(), want) {
			t.Errorf("%.20s allocated %d bytes, and gave %.100s", text, allocated, &out)
		}
	}
}

// longAnswer has hundreds of thousands of moves.
func longAnswer(tb testing.TB) *Answer {
	board := sliding.NewShuffler(1).Solvable(solvedBoard(50))
	request, failure := Sliding.Read(Input{Body: []byte(board.String()), Query: "algorithm=construct&notation=number"}, roomy)
	if failure != nil {
		tb.Fatal(failure)
	}
	result, err := solver.New(nil).Solve(tb.Context(), request.Puzzle, request.Options)
	if err != nil || result.Moves.Len() < 100_000 {
		tb.Fatalf("got %+v, %v", result.Outcome, err)
	}
	return &Answer{Request: request, Result: result}
}

func TestALongAnswerIsWholeAndStreams(t *testing.T) {
	answer := longAnswer(t)
	if allocated := allocatedBy(func() { _ = answer.WriteJSON(io.Discard) }); allocated > uint64(2*answer.Length()) {
		t.Errorf("writing %d moves allocated %d bytes", answer.Length(), allocated)
	}
	var written strings.Builder
	_ = answer.WriteJSON(&written)
	var got struct {
		Moves []string
		Goal  [][]sliding.Tile
	}
	err := json.Unmarshal([]byte(written.String()), &got)
	if err != nil || len(got.Moves) != answer.Length() || len(got.Goal) != 50 || !slices.Equal(slices.Concat(got.Goal...), solvedBoard(50).Tiles) {
		t.Errorf("got %d moves and %d rows, %v", len(got.Moves), len(got.Goal), err)
	}
}

func BenchmarkWriteLongAnswer(b *testing.B) {
	answer := longAnswer(b)
	b.ReportAllocs()
	for b.Loop() {
		_ = answer.WriteJSON(io.Discard)
	}
}
