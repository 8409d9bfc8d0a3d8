package handlers

import (
	"bufio"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/pool"
	"slidesolver/internal/wire"
)

func (s *site) linesOf(r reply) (lines []answer) {
	s.t.Helper()
	for line := range strings.Lines(r.body) {
		lines = append(lines, decode[answer](s.t, line))
	}
	return lines
}

func (s *site) batchOf(query, body string) []answer {
	s.t.Helper()
	return s.linesOf(s.post("/batch?"+query, body))
}

func TestBatchSurvivesBadLines(t *testing.T) {
	body := strings.Join([]string{
		`{"id": 12345678901234567890, "board": "123406758"}`,
		``,
		`{"id": "broken"`,
		`{"id": ["kept"], "bord": "1230"}`,
		`{"board": "123406758", "notation": "blank"}`,
		`{"id": "long", "board": "` + strings.Repeat(" ", wire.MaxBody) + `"}`,
		`2 1/3 0`,
	}, "\r\n")
	s := newSite(t)
	for _, body := range []string{body, inUTF16(body)} {
		var got []string
		for _, line := range s.batchOf("notation=number", body) {
			if line.Error != nil {
				line.Status = string(line.Error.Code)
			}
			got = append(got, fmt.Sprint(line.Line, " ", string(line.ID), " ", line.Status, line.Moves))
		}
		want := `1 12345678901234567890 solved[5 8], 3  invalid_json[], 4 ["kept"] unknown_field[], ` +
			`5  solved[down right], 6 "long" body_too_large[], 7  unsolvable[]`
		if strings.Join(got, ", ") != want {
			t.Errorf("got %s", strings.Join(got, ", "))
		}
	}
	wantIn(t, s.batchOf("", easy+easy)[0].Error.Detail, "--data-binary")
	if lines := s.batchOf("", easy+"\r"+easy); len(lines) != 2 || !lines[1].Optimal {
		t.Errorf("lines that end in CR gave %+v", lines)
	}
	if lines := s.batchOf("", `"1 2/0 3"`); len(lines[0].Moves) != 1 {
		t.Errorf("a quoted board gave %+v", lines)
	}
	if lines := s.batchOf("", "\n \n"); len(lines) != 0 {
		t.Errorf("an empty batch gave %+v", lines)
	}
}

func TestBatchKeepsItsOrderPastTheWindow(t *testing.T) {
	const count = 3000 // the window of two workers holds 1,024
	var body strings.Builder
	for id := range count {
		fmt.Fprintf(&body, `{"id": %d, "board": %s}`+"\n", id, randomBoard(2+id%2, uint64(id)))
	}
	lines := newSite(t).batchOf("", body.String())
	if len(lines) != count {
		t.Fatalf("got %d lines", len(lines))
	}
	for id, line := range lines {
		if string(line.ID) != fmt.Sprint(id) || line.Line != id+1 || !line.Optimal {
			t.Fatalf("answer %d is %+v", id, line)
		}
	}
}

func TestBatchStreamsUsesAllWorkersAndStopsWhenItsClientLeaves(t *testing.T) {
	s := newSite(t)
	response, err := s.open(t.Context(), http.MethodPost, "/batch", strings.NewReader(easy+strings.Repeat("\n"+endless, 10)))
	if err != nil {
		t.Fatal(err)
	}
	first, _ := bufio.NewReader(response.Body).ReadString('\n')
	wantIn(t, first, `"line":1,"status":"solved"`)
	s.waitUntil("both workers are busy", func() bool { return s.service.Pool.Stats().Busy == 2 })
	response.Body.Close()
	s.waitUntil("the batch ends", func() bool { return !s.isBusy() })
}

// slow outlasts its first slice, so it needs a place in the queue.
const slow = `{"board": "8 6 7/2 5 4/3 0 1", "algorithm": "idastar", "heuristic": "misplaced", "max_nodes": 400000, "timeout_ms": 60000}`

func TestBatchGivesWayToASingleRequest(t *testing.T) {
	s := newSite(t, oneWorker, func(config *settings) { config.Queue = 0 })
	defer s.hold("/batch")()
	s.waitUntil("the batch has the worker", func() bool { return s.service.Pool.Stats().Busy == 1 })
	if got := s.solveAt("/solve", slow); got.StoppedBy != "max_nodes" {
		t.Errorf("got %+v", got)
	}
	if s.metric(`searches_stopped_total{reason="abandoned"}`) != 0 {
		t.Error("the line was stopped to make way")
	}
	s.waitUntil("the line runs again", func() bool { return s.service.Pool.Stats().Busy == 1 })
}

// takeWorker holds the only worker, and never yields it, until the function that it returns is called.
func (s *site) takeWorker() (giveBack func()) {
	permit := s.service.Pool.Open("another caller", pool.Unrefusable)
	if err := permit.Wait(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
	return permit.Close
}

func TestBatchLinesWaitAndThenGetTheirWholeTimeout(t *testing.T) {
	const timeout = 400 * time.Millisecond
	s := newSite(t, oneWorker, func(config *settings) { config.Queue = 0 })
	giveBack := s.takeWorker()
	result := s.later("/batch", strings.Replace(endless, "60000", fmt.Sprint(timeout.Milliseconds()), 1))
	s.waitUntil("the line waits", func() bool { return s.service.Pool.Stats().Queued == 1 })
	time.Sleep(timeout) // before the line starts
	giveBack()
	s.waitUntil("the line is solving", func() bool { return s.service.Config.Ledger.Used() > 3<<10 || !s.isBusy() })
	giveBack = s.takeWorker()
	time.Sleep(timeout) // and in the middle of it
	giveBack()
	line := s.linesOf(result())[0]
	if line.StoppedBy != "timeout" || line.ElapsedMS < float64(timeout.Milliseconds()) {
		t.Errorf("got %+v", line)
	}
}

func TestBatchOutOfTimeAnswersEveryLine(t *testing.T) {
	s := newSite(t, func(config *settings) { config.MaxBatchTime = 30 * time.Millisecond })
	lines := s.batchOf("", strings.Repeat(`{"id": 7, `+endless[1:]+"\n", 5))
	if len(lines) != 5 {
		t.Fatalf("got %d lines", len(lines))
	}
	for _, line := range lines {
		if line.Error.Code != wire.NotRun || string(line.ID) != "7" {
			t.Errorf("got %+v", line)
		}
	}
}

func TestBatchGradesATableOfGames(t *testing.T) {
	const games = "id;model;board;reply\n1;a;123406758;\"Down first.\nFinal answer: DR\"\n2;b;123406758;UU\n3;c;123406758;no idea\n"
	var got []string
	for line := range strings.Lines(newSite(t).post("/batch?verify=true&review=true&moves_from=reply", games).body) {
		graded := decode[struct {
			Line          int
			Extra         map[string]string
			Legal, Solved bool
			Review        struct{ Distances []int }
			Error         struct{ Field string }
		}](t, line)
		got = append(got, fmt.Sprint(graded))
	}
	const want = "{2 map[model:a] true true {[2 1 0]} {}} {4 map[model:b] false false {[2 3]} {}} {5 map[model:c] false false {[]} {moves}}"
	if strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}
