package handlers

import (
	"net/http"
	"testing"
)

func TestChoicesInEveryFormOfRequest(t *testing.T) {
	s := newSite(t)
	const choices = `"compact":"RDLURD","move_costs":[{"move":"right","steps":1,"cost":6,"lower_bound":6},{"move":"down","steps":1,"cost":6,"lower_bound":6}],` +
		`"solution_count":2,"solutions":[[`
	const query = "?algorithm=bfs&include_compact&include_move_costs&max_solutions=1"
	for _, got := range []reply{
		s.post("/solve", `{"board": [[0,3],[2,1]], "algorithm": "bfs", "include_compact": true, "include_move_costs": true, "max_solutions": 1}`),
		s.post("/solve"+query, "0 3/2 1"),
		s.post("/batch"+query, `{"board": "0 3/2 1"}`),
	} {
		wantIn(t, got.body, choices)
	}
	wantIn(t, s.post("/solve"+query, "0 3/2 1", "Accept", "text/plain").body, "Starting with down costs 6.", "Optimal solutions: 2")
	wantIn(t, s.post("/solve?metric=mtm&notation=number&include_compact&include_move_costs", "1 2 3/0 4 5").body,
		`"length":2,"cost":1`, `"metric":"multi"`, `"compact":"5"`, `{"move":"5","steps":2,"cost":1,"lower_bound":1}`)
}

func TestEqualTilesAndMasks(t *testing.T) {
	s := newSite(t)
	for body, want := range map[string]string{
		`{"board": [[70000,0],[9,9]], "goal": [[70000,9],[9,0]]}`:                                           `"moves":["down"]`,
		`{"board": "7 0 / 9 9 => 7 9 / 9 0"}`:                                                               `"moves":["down"]`,
		`{"board": [[30,0],[10,20]], "goal": [[30,20],[10,0]], "notation": "number"}`:                       `"moves":["20"]`,
		`{"board": [[1,0,2],[5,4,3]], "goal_mask": "First-Row"}`:                                            `"goal_mask":[[1,1,1],[0,0,0]]`,
		`{"board": [[1,0,2],[5,4,3]], "goal": [[1,2,3],[0,0,0]], "goal_mask": "111/000"}`:                   `"moves":["right","down"]`,
		`{"board": [[1,0,2],[5,4,3]], "goal": [[1,2,99],[7,7,7]], "goal_mask": [true,true,false,0,0,0]}`:    `"moves":["right"]`,
		`{"board": [[2,1,0]], "goal_mask": [[1,0,0]]}`:                                                      `cannot pass each other`,
		`{"board": [[2,1,3],[4,5,0]], "goal_mask": [[1,1,1],[1,1,0]]}`:                                      `wrong parity`,
		`{"board": [[1,1],[2,0]], "goal": [[1,2],[1,0]], "algorithm": "astar", "heuristic": "misplaced"}`:   `"cost":4,"optimal":true`,
		`{"board": [[1,0,2],[5,4,3]], "goal_mask": "first_row", "metric": "multi", "include_states": true}`: `"cost":2,"optimal":true`,
	} {
		wantIn(t, s.post("/solve", body).body, want)
	}
	for body, want := range map[string]string{
		`{"board": [[1,1],[2,0]]}`:                                                     "give the goal as a board",
		`{"board": [[1,1],[2,0]], "goal": [[1,2],[2,0]]}`:                              "needs 2 of the tile 2, but the board has 1",
		`{"board": [[1,1],[0,0]], "goal": [[1,1],[0,0]]}`:                              "the blank appears twice",
		`{"board": [[1,1],[2,0]], "goal": [[1,2],[1,0]], "notation": "number"}`:        "several equal tiles",
		`{"board": [[1,2],[3,0]], "goal": [[0,0],[3,1]], "goal_mask": "first_row"}`:    "needs 2 blanks",
		`{"board": [[1,2,3],[4,5,0]], "goal_mask": [[1,1],[0,0],[0,0]]}`:               "2 rows of 3 cells",
		`{"board": [[1,2],[3,0]], "goal_mask": [[1,2],[0,0]]}`:                         "rows of 1 and 0",
		`{"board": [[1,2],[3,0]], "goal_mask": "first_row", "heuristic": "reversals"}`: "one cell for each tile",
		`{"board": [[1,2],[3,0]], "algorithm": "dfs", "max_solutions": 1}`:             "only after a proof",
		`{"board": [[1,2],[3,0]], "trace": 5}`:                                         "name a textbook search",
		`{"board": [[1,2],[3,0]], "algorithm": "bfs", "max_depth": 5}`:                 "only dfs",
	} {
		got := s.post("/solve", body)
		if wantIn(t, got.body, want); got.status != http.StatusBadRequest {
			t.Errorf("%s got %d", body, got.status)
		}
	}
}

func TestVerifyReviewsAGame(t *testing.T) {
	s := newSite(t)
	for body, want := range map[string]string{
		`{"board": "123406758", "moves": "UDDR", "review": true}`:                                               `"review":{"distances":[2,3,2,1,0],"mistakes":[0]}`,
		`{"board": "123406758", "moves": "DDD", "review": true}`:                                                `"review":{"distances":[2,1],"mistakes":[]}`,
		`{"board": "213406758", "moves": "D", "review": true}`:                                                  `"review":{"distances":[null,null],"mistakes":[]}`,
		`{"board": "867254301", "moves": "U", "review": true, "max_nodes": 1}`:                                  `"stopped_by":"max_nodes"`,
		`{"board": "1 2 3/0 4 5", "moves": "5", "notation": "number", "metric": "multi"}`:                       `"solved":true,"length":2,"cost":1`,
		`{"board": "1 2 3/0 4 5", "moves": "5", "notation": "number"}`:                                          `"legal":false`,
		`{"board": "1 0 2/5 4 3", "moves": "RD", "goal_mask": "first_row"}`:                                     `"solved":true`,
		`{"board": [[7,0],[9,9]], "goal": [[7,9],[9,0]], "moves": "D", "review": true}`:                         `"distances":[1,0]`,
		`{"board": [[7,0],[9,5000000]], "goal": [[7,5000000],[9,0]], "moves": "5000000", "notation": "number"}`: `"solved":true`,
	} {
		wantIn(t, s.post("/verify", body).body, want)
	}
}

func TestEveryPuzzleCanBeTraced(t *testing.T) {
	s := newSite(t)
	wantIn(t, s.post("/solve?algorithm=astar&heuristic=manhattan&trace=1", "1 2/0 3").body, `"max_frontier":2`,
		`"trace":{"nodes":[{"state":[[1,2],[0,3]],"g":0,"h":1},{"parent":0,"move":"up","state":[[0,2],[1,3]],"g":1,"h":2},`+
			`{"parent":0,"move":"right","state":[[1,2],[3,0]],"g":1,"h":0}],"steps":[{"expanded":0,"open":[2,1]}]}`)
	wantIn(t, s.post("/solve/missionaries?algorithm=bfs&trace=2", "").body, `"state":{"missionaries":2,"cannibals":3,"boat":"far"}`, `{"expanded":1,"open":[2,3]}`)
	wantIn(t, s.post("/solve/black-white?algorithm=ucs&trace=1", "BB_W", "Accept", "text/plain").body, "Step 1: expand n0", "closed: n0", "Moves: ")
	wantIn(t, s.post("/solve?algorithm=dfs&max_depth=4&goal=spiral", "283164705").body, `"stopped_by":"max_depth"`, "No solution has 4 moves or fewer")
	wantIn(t, s.post("/solve?algorithm=dfs&max_depth=5&goal=spiral", "283164705").body, `"length":5`)
}
