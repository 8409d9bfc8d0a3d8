package handlers

import (
	"net/http"
	"strings"
	"testing"

	"slidesolver/internal/wire"
)

type phasedAnswer struct {
	Algorithm  string
	Moves      []string
	Cost       int
	LowerBound int    `json:"lower_bound"`
	StoppedBy  string `json:"stopped_by"`
	Generated  int64  `json:"nodes_generated"`
	Phases     []struct {
		Algorithm string
		Threshold int
		Generated int64 `json:"nodes_generated"`
	}
}

func (s *site) phased(target, body string) phasedAnswer {
	s.t.Helper()
	r := s.post(target, body)
	if r.status != http.StatusOK {
		s.t.Fatalf("%s: %d %.300s", target, r.status, r.body)
	}
	return decode[phasedAnswer](s.t, r.body)
}

func TestAKnownSolutionIsKeptOrBeaten(t *testing.T) {
	s := newSite(t)
	const board = `"board": "1 2 3/4 0 6/7 5 8"`
	for known, want := range map[string]string{`"DR"`: "given", `["down", "right"]`: "given", `"5 8"`: "given", `"UDDR"`: "idastar"} {
		if got := s.phased("/solve", `{`+board+`, "known_solution": `+known+`}`); got.Cost != 2 || got.Algorithm != want {
			t.Errorf("%s gave %+v, want 2 moves by %s", known, got, want)
		}
	}
	// A run is more steps than bytes.
	if got := s.phased("/solve?known_solution=R11", "[[0,1,2,3,4,5,6,7,8,9,10,11]]"); got.Cost != 11 || got.Algorithm != "given" {
		t.Errorf("a run gave %+v", got)
	}
	for _, known := range []string{`"D"`, `"DDR"`, `"what"`, `7`} {
		if problem := s.wantProblem(s.post("/solve", `{`+board+`, "known_solution": `+known+`}`), wire.InvalidOption); problem.Field != "known_solution" {
			t.Errorf("%s gave %+v", known, problem)
		}
	}
}

func TestOnlyAKnownSolutionMayMakeABodyLarge(t *testing.T) {
	s := newSite(t)
	long := strings.Repeat("LR", wire.MaxBody/2) + "DR"
	if got := s.phased("/solve", `{"board": "1 2 3/4 0 6/7 5 8", "known_solution": "`+long+`"}`); got.Cost != 2 {
		t.Errorf("%+v", got)
	}
	for _, body := range []string{`{"board": "1 2 3/4 0 6/7 5 8", "id": "` + long + `"}`, long, strings.Repeat(" ", len(long))} {
		s.wantProblem(s.post("/solve", body), wire.BodyTooLarge)
	}
}

// The counts are those that are published for Korf's boards 12 and 31.
func TestAnOrderOfMovesGivesThePublishedCounts(t *testing.T) {
	s := newSite(t)
	for board, want := range map[string]int64{"14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15": 546_343, "12 8 15 13 1 0 5 4 6 3 2 11 9 7 14 10": 2_351_810} {
		got := s.phased("/solve?goal=blank_first&algorithm=idastar&heuristic=manhattan&move_order=ULRD&include_phases=true", board)
		var sum int64
		for i, phase := range got.Phases {
			if sum += phase.Generated; phase.Threshold != got.Cost-2*(len(got.Phases)-1-i) {
				t.Errorf("phase %d of %+v", i, got.Phases)
			}
		}
		if got.Generated != want || sum != want {
			t.Errorf("%s: %d nodes, and %d in its phases; want %d", board, got.Generated, sum, want)
		}
	}
	for _, query := range []string{"algorithm=bfs&move_order=ULR", "algorithm=bfs&move_order=ULRR", "move_order=ULRD"} {
		if problem := s.wantProblem(s.post("/solve?"+query, easy), wire.InvalidOption); problem.Field != "move_order" {
			t.Errorf("%s gave %+v", query, problem)
		}
	}
}
