package handlers

import (
	"net/http"
	"strings"
	"testing"

	"slidesolver/internal/wire"
)

func TestBadRequestsNameTheFieldAndTheCause(t *testing.T) {
	s := newSite(t)
	with := func(fields string) string { return `{"board": "123406758", ` + fields + `}` }
	for _, c := range []struct {
		target, body string
		code         wire.Code
		field, cause string
	}{
		{"/solve", "", wire.InvalidBoard, "board", "missing"},
		{"/solve", `{}`, wire.InvalidBoard, "board", "missing"},
		{"/solve", `{board: [1,2,3,0]}`, wire.InvalidJSON, "", "line 1, column 2"},
		{"/solve", "{\n\"board\": [1,2,3,0],\n}", wire.InvalidJSON, "", "line 2, column 19: invalid character ','"},
		{"/solve", `{'board': 1}`, wire.InvalidJSON, "", "broken"},
		{"/solve", easy + easy, wire.InvalidJSON, "", "after top-level value"},
		{"/solve", with("\"id\": \xff"), wire.InvalidJSON, "", "invalid character 'ÿ'"},
		{"/solve", "1 2 34 0 67 5 8", wire.InvalidBoard, "board", "--data-binary"},
		{"/solve", "\x1f\x8b\x08\x00", wire.InvalidBoard, "board", "compressed"},
		{"/solve", "PK\x03\x04\x14\x00", wire.InvalidBoard, "board", "workbook"},
		{"/solve", "--b\r\nContent-Disposition: form-data\r\n\r\n1 2\n3 0\r\n--b--\r\n", wire.InvalidBoard, "board", "form upload"},
		{"/solve", "goal=spiral&board=1+2%2F3+0", wire.InvalidBoard, "board", "query string"},
		{"/solve", "[" + easy + "]", wire.InvalidBoard, "board", "list of requests"},
		{"/solve", "```json\n{\n" + easy[1:] + "\n```\n", wire.InvalidBoard, "board", "Markdown fence"},
		{"/solve", `{"board": [[1,2],[2,0]]}`, wire.InvalidBoard, "board", "2"},
		{"/solve", `{"board": [[1,2],3,0]}`, wire.InvalidBoard, "board", "row 2"},
		{"/solve", `{"board": [1,2,[3,0]]}`, wire.InvalidBoard, "board", "[3,0]"},
		{"/solve", `{"board": [[1,2],[3,false]]}`, wire.InvalidBoard, "board", "false"},
		{"/solve", `{"board": [[1,2.5],[3,0]]}`, wire.InvalidBoard, "board", "2.5"},
		{"/solve", `{"board": []}`, wire.InvalidBoard, "board", "empty"},
		{"/solve", `{"board": 123406758}`, wire.InvalidBoard, "board", "a string"},
		{"/solve", `{"board": [[1,2],[3,0]], "width": 4}`, wire.InvalidBoard, "width", "width"},
		{"/solve", `{"board": [` + strings.Repeat("1,", 10_000) + `0]}`, wire.OverCap, "board", "10000"},
		{"/solve", with(`"goal": [[1,2],[3,0]]`), wire.InvalidBoard, "goal", "in the goal"},
		{"/solve", with(`"goal": "circle"`), wire.InvalidOption, "goal", "spiral"},
		{"/solve?goal=spiral", "1 2 ==> 1 2\n0 3 ==> 3 0", wire.InvalidOption, "goal", "give only one"},
		{"/solve", "1230\n1203\n1032", wire.InvalidBoard, "board", "/batch"},
		{"/solve", with(`"algorthm": "bfs"`), wire.UnknownField, "algorthm", `nearest is "algorithm"`},
		{"/solve?timeout=5", easy, wire.UnknownField, "timeout", `nearest is "timeout_ms"`},
		{"/solve", with(`"goal": null, "goal": "spiral"`), wire.InvalidOption, "goal", "twice"},
		{"/solve?weight=1&weight=1", easy, wire.InvalidOption, "weight", "twice"},
		{"/solve?goal=%zz", easy, wire.InvalidOption, "goal", "escape"},
		{"/solve", with(`"algorithm": "magic"`), wire.InvalidOption, "algorithm", "idastar"},
		{"/solve", with(`"algorithm": 7`), wire.InvalidOption, "algorithm", "string"},
		{"/solve", with(`"algorithm": "bfs", "heuristic": "manhattan"`), wire.InvalidOption, "heuristic", "bfs"},
		{"/solve", with(`"notation": "chess"`), wire.InvalidOption, "notation", "blank, tile or number"},
		{"/solve", with(`"algorithm": "astar", "weight": 0`), wire.InvalidOption, "weight", "1 to 1000"},
		{"/solve?algorithm=astar&weight=NaN", easy, wire.InvalidOption, "weight", "number"},
		{"/solve", with(`"timeout_ms": 0`), wire.InvalidOption, "timeout_ms", "at least 1"},
		{"/solve", with(`"timeout_ms": 1.5`), wire.InvalidOption, "timeout_ms", "whole"},
		{"/solve", with(`"timeout_ms": "5"`), wire.InvalidOption, "timeout_ms", "number"},
		{"/solve", with(`"timeout_ms": 300001`), wire.OverCap, "timeout_ms", "300000"},
		{"/solve", with(`"max_nodes": 1e999`), wire.OverCap, "max_nodes", "100000000000"},
		{"/solve", with(`"include_states": "yes"`), wire.InvalidOption, "include_states", "true or false"},
		{"/solve/missionaries", `{"boat": 0}`, wire.InvalidOption, "boat", "at least 1"},
		{"/solve/missionaries", `{"cannibals": 1001}`, wire.OverCap, "cannibals", "1000"},
		{"/solve/missionaries", `{"rule": "fair"}`, wire.InvalidOption, "rule", "eaten"},
		{"/solve/missionaries", `{"algorithm": "beam"}`, wire.InvalidOption, "algorithm", "beam"},
		{"/solve/missionaries", `3 3 2`, wire.InvalidJSON, "", "object"},
		{"/solve/black-white", `{"board": "BBWW"}`, wire.InvalidBoard, "board", "no blank"},
		{"/solve/black-white", `{"board": 5}`, wire.InvalidBoard, "board", "string"},
		{"/solve/black-white", `{"notation": "tile"}`, wire.UnknownField, "notation", `"notation" (known: board`},
		{"/generate", `{"count": 0}`, wire.InvalidOption, "count", "at least 1"},
		{"/generate", `{"count": 125001}`, wire.OverCap, "count", "2,000,000"},
		{"/generate", `{"width": 101, "height": 100}`, wire.OverCap, "width", "10,000"},
		{"/generate", `{"seed": 9007199254740992}`, wire.OverCap, "seed", "9007199254740991"},
		{"/generate", `{"width": 3, "distance": 32}`, wire.InvalidOption, "distance", "31"},
		{"/generate", `{"height": 3, "goal": [[1,2],[3,0]]}`, wire.InvalidOption, "height", "2 rows"},
		{"/verify", easy, wire.InvalidOption, "moves", "missing"},
		{"/verify", with(`"moves": ["up", "sideways"]`), wire.InvalidOption, "moves", "sideways"},
		{"/verify", with(`"moves": "R4000001"`), wire.OverCap, "moves", "4,000,000"},
		{"/batch", "[\n  " + easy + "\n]\n", wire.InvalidJSON, "", "one request on each line"},
		{"/batch?algorithm=magic", easy, wire.InvalidOption, "algorithm", "magic"},
	} {
		r := s.post(c.target, c.body)
		problem := decode[wire.Problem](t, strings.Replace(r.body, `"status":"`, `"ok":"`, 1))
		if r.status != http.StatusBadRequest || problem.Code != c.code || problem.Field != c.field || !strings.Contains(problem.Detail, c.cause) {
			t.Errorf("%s %.80s gave %.300s", c.target, c.body, r.body)
		}
	}
}

func TestProblemsStayShort(t *testing.T) {
	s, long := newSite(t), strings.Repeat("é", 100_000)
	for _, body := range []string{
		`{"` + long + `": 1}`, long, `{"board": ["` + long + `"]}`,
		`{"board": "1230", "algorithm": "` + long + `"}`, `{"board": "1230", "goal": "` + long + `"}`, `{"board": "1230", "weight": "` + long + `"}`,
	} {
		if r := s.post("/solve", body); r.status != http.StatusBadRequest || len(r.body) > 1000 {
			t.Errorf("%.30s gave HTTP %d and %d bytes", body, r.status, len(r.body))
		}
	}
}

func TestWrongPathsAndMethods(t *testing.T) {
	s := newSite(t)
	s.wantProblem(s.get("/nowhere"), wire.NotFound)
	s.wantProblem(s.get("/assets/nothing.js"), wire.NotFound)
	s.wantProblem(s.get("/docs/nothing.js"), wire.NotFound)
	s.wantProblem(s.do("BREW", "/nowhere", nil), wire.NotFound)
	for _, c := range [][3]string{{"GET", "/solve", "POST"}, {"OPTIONS", "/batch", "POST"}, {"POST", "/healthz", "GET, HEAD"}, {"BREW", "/", "GET, HEAD"}} {
		r := s.do(c[0], c[1], nil)
		if s.wantProblem(r, wire.MethodNotAllowed); r.header.Get("Allow") != c[2] {
			t.Errorf("%s %s allows %q", c[0], c[1], r.header.Get("Allow"))
		}
	}
}

func TestBulkRoutesHaveTheirOwnBodyLimit(t *testing.T) {
	s, body := newSite(t), strings.Repeat(" ", wire.MaxBulkBody+1)
	for _, target := range []string{"/verify", "/batch"} {
		wantIn(t, s.wantProblem(s.post(target, body), wire.BodyTooLarge).Detail, "32 MiB")
	}
}

func TestPanicCostsOneRequest(t *testing.T) {
	s := newSite(t, oneWorker)
	s.service.Solver = nil // its tables are now out of reach
	board := `{"board": ` + randomBoard(4, 1) + `}`

	r := s.post("/solve", board)
	wantIn(t, s.wantProblem(r, wire.Internal).Detail, r.header.Get(requestIDHeader))
	wantIn(t, s.post("/solve", board, "Accept", eventsType).body, `"code":"internal"`)
	if lines := s.batchOf("", board+"\n{}"); lines[0].Error.Code != wire.Internal || lines[1].Error.Code != wire.InvalidBoard {
		t.Errorf("the batch gave %+v", lines)
	}
	if panics := s.metric("panics_total"); panics != 3 {
		t.Errorf("counted %v panics", panics)
	}
	wantIn(t, s.log.String(), `"message":"panic"`, "goroutine ")
}
