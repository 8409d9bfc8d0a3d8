package handlers

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/wire"
)

// fuzzRoute holds a route to its description on any query and body, which rules
// out broken JSON, and holds it to no 500, no 429 and no leak.
func fuzzRoute(f *testing.F, target string, seeds ...[2]string) {
	config := testConfig()
	config.Ledger = memory.NewLedger(24 << 20)
	config.Caps, config.MaxBatchTime = wire.Caps{Timeout: 20 * time.Millisecond, Nodes: 300}, 100*time.Millisecond
	server, err := config.newServer()
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(server.service.Tables.Close)
	views := []string{jsonType, "text/plain", eventsType}
	for i, seed := range seeds {
		f.Add(seed[0], []byte(seed[1]), uint8(i))
	}
	ctx := server.connections.accept(context.Background(), nil)
	f.Fuzz(func(t *testing.T, query string, body []byte, view uint8) {
		request := httptest.NewRequestWithContext(ctx, http.MethodPost, target, bytes.NewReader(body))
		request.URL.RawQuery = query
		request.Header.Set("Accept", views[int(view)%len(views)])
		recorder := httptest.NewRecorder()
		server.http.Handler.ServeHTTP(recorder, request)

		r := reply{recorder.Code, recorder.Header(), recorder.Body.String()}
		if r.status > http.StatusRequestEntityTooLarge || strings.Contains(r.body, `Server Error","code":"internal"`) {
			t.Fatalf("HTTP %d: %.500s", r.status, r.body)
		}
		if err := conforms(request, r); err != nil {
			t.Fatalf("%v in %.500s", err, r.body)
		}
		if held := config.Ledger.Used(); held != 0 {
			t.Fatalf("%d bytes are still reserved", held)
		}
	})
}

func FuzzSolve(f *testing.F) {
	fuzzRoute(f, "/solve",
		[2]string{"", easy},
		[2]string{"goal=spiral&notation=number&include_states", "2 8 3\n1 6 4\n7 _ 5\n"},
		[2]string{"algorithm=ida*&weight=1.5&heuristic=linear-conflict", `{"board": [4,"1",2,5,null,3], "width": 3, "goal": "1 2 3;4 5 0"}`},
		[2]string{"max_nodes=1e2&timeout_ms=10&algorithm=beam", `{"board": ` + randomBoard(5, 1) + `, "id": {"a": ["\"]"]}}`},
		[2]string{"algorithm=dfs", inUTF16("| 1 | 2 |  ==> | 1 | 2 |\n|   | 3 |      | 3 |   |")},
		[2]string{"algorithm=greedy", "0xfe169b4c0a73d852"},
	)
}

func FuzzMissionaries(f *testing.F) {
	fuzzRoute(f, "/solve/missionaries",
		[2]string{"", "{}"},
		[2]string{"rule=eaten&include_states=1", `{"missionaries": 4, "cannibals": 3, "boat": 2}`},
		[2]string{"algorithm=idastar&heuristic=crossings&weight=2", `{"missionaries": 1000, "cannibals": 0, "boat": 100}`},
	)
}

func FuzzBlackWhite(f *testing.F) {
	fuzzRoute(f, "/solve/black-white",
		[2]string{"", `{"board": "BBB_WWW", "include_states": true}`},
		[2]string{"algorithm=bfs", "b w _ b"},
		[2]string{"heuristic=inversions&algorithm=astar", `{"board": ["B", "_", "W"]}`},
	)
}

func FuzzGenerate(f *testing.F) {
	fuzzRoute(f, "/generate",
		[2]string{"", `{"width": 4, "height": 4, "count": 2, "seed": 7, "goal": "blank_last"}`},
		[2]string{"distance=6&blank_at_goal", `{"goal": [[0,1,2],[3,4,5]]}`},
		[2]string{"solvable=false&width=1&height=5", ""},
	)
}

func FuzzVerify(f *testing.F) {
	fuzzRoute(f, "/verify",
		[2]string{"", `{"board": "123406758", "moves": ["up", "left"], "notation": "blank"}`},
		[2]string{"moves=R2D3&goal=spiral", "123406758"},
		[2]string{"notation=number", `{"board": [1,2,0,3], "goal": [1,2,3,0], "moves": [3, "3"]}`},
	)
}

func FuzzBatch(f *testing.F) {
	fuzzRoute(f, "/batch",
		[2]string{"", easy + "\n\n" + `{"id": [1, "a"], "board": "2 1/3 0"}` + "\r\n{"},
		[2]string{"algorithm=astar&width=2", inUTF16("1 2 0 3\n" + `{"id": 1, "id": 2}`)},
	)
}
