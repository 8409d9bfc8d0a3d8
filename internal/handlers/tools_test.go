package handlers

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

type generated struct {
	Seed      int64
	Goal      json.RawMessage
	Boards    []json.RawMessage
	StoppedBy string `json:"stopped_by"`
	Message   string
}

func TestGenerateRepeatsForTheSeedThatItReports(t *testing.T) {
	s := newSite(t)
	first := s.post("/generate", `{"count": 3}`).body
	got := decode[generated](t, first)
	if again := s.post(fmt.Sprintf("/generate?seed=%d&count=3&width=4&height=4", got.Seed), "").body; again != first || len(got.Boards) != 3 {
		t.Errorf("got %s and then %s", first, again)
	}
}

func TestGeneratedBoardsCanBeSentToSolve(t *testing.T) {
	s := newSite(t)
	for _, board := range decode[generated](t, s.post("/generate", `{"width": 3, "count": 4, "distance": 14, "goal": "spiral"}`).body).Boards {
		if got := s.solveAt("/solve?goal=spiral", string(board)); !got.Optimal || *got.Length != 14 {
			t.Errorf("%s gave %+v", board, got)
		}
	}
	unsolvable := decode[generated](t, s.post("/generate", `{"goal": [[0,1,2],[3,4,5]], "solvable": false, "blank_at_goal": true}`).body)
	got := s.solveAt("/solve?goal=blank_first", string(unsolvable.Boards[0]))
	if got.Status != "unsolvable" || !strings.HasPrefix(string(got.Board), "[[0,") || string(got.Goal) != string(unsolvable.Goal) {
		t.Errorf("got %+v", got)
	}
}

func TestGenerateStopsAtALimit(t *testing.T) {
	got := decode[generated](t, newSite(t).post("/generate", `{"width": 5, "count": 1000, "distance": 40, "max_nodes": 10}`).body)
	if got.StoppedBy != "max_nodes" || got.Boards == nil || len(got.Boards) == 1000 {
		t.Errorf("got %d boards, stopped by %q", len(got.Boards), got.StoppedBy)
	}
	wantIn(t, got.Message, "of 1,000 boards")
}

func TestGenerateTellsOfRepeatsAndOfTooFewBoards(t *testing.T) {
	s := newSite(t)
	for request, want := range map[string]string{
		`{"width": 2, "count": 500}`:                                    "The 500 boards include 488 repeats",
		`{"width": 2, "count": 500, "distinct": true}`:                  "12 of the 500 asked for",
		`{"width": 3, "count": 9, "distance": 1}`:                       "include 7 repeats",
		`{"width": 3, "count": 9, "max_distance": 2, "distinct": true}`: "7 of the 9 asked for",
		`{"width": 3, "distance": 31, "max_distance": 50}`:              `"distance":31,"sampler":"uniform"`,
		`{"width": 3, "distance": 5, "max_distance": 4}`:                "max_distance must be at least 5",
	} {
		wantIn(t, s.post("/generate", request).body, want)
	}
}

func TestVerify(t *testing.T) {
	s := newSite(t)
	for fields, want := range map[string]string{
		`"moves": ["down", "right"]`:            `{"legal":true,"solved":true,"length":2,"cost":2,"notation":"blank","metric":"single","board":[[1,2,3],[4,5,6],[7,8,0]]}`,
		`"moves": "UL", "notation": "tile"`:     `"solved":true`,
		`"moves": [5, 8], "notation": "number"`: `"solved":true`,
		`"moves": []`:                           `{"legal":true,"solved":false,"length":0,`,
		`"moves": "up, left"`:                   `under the notation \"tile\"`,
		`"moves": "L1U3999999"`:                 `{"legal":false,"solved":false,"length":2,"cost":2,"first_illegal_move":2,`,
	} {
		wantIn(t, s.post("/verify", `{"board": "123406758", `+fields+`}`).body, want)
	}
}

func TestVerifyTakesAMillionMoves(t *testing.T) {
	body := `{"board": "123406758", "moves": [` + strings.Repeat(`"up","down",`, 499_999) + `"down","right"]}`
	wantIn(t, newSite(t).post("/verify", body).body, `{"legal":true,"solved":true,"length":1000000,`)
}
