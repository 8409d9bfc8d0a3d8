package handlers

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/service"
	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
)

const (
	easy = `{"board": [[1,2,3],[4,0,6],[7,5,8]]}`
	// endless keeps one worker busy until its client leaves, and needs no memory.
	endless = `{"board": "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0", "algorithm": "idastar", "heuristic": "misplaced", "timeout_ms": 60000}`
)

// site is a real server on a loopback port. Every answer that it gives is
// checked against the OpenAPI description.
type site struct {
	*Server
	t      *testing.T
	addr   string
	client *http.Client
	log    lockedBuffer
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

type serviceConfig = service.Config

// settings sets up a server and the service behind it.
type settings struct {
	Config
	serviceConfig
}

func testConfig() settings {
	return settings{
		Config{Log: zerolog.Nop(), Connections: 100, MaxBatchTime: time.Minute, StallLimits: StallLimits{Sender: time.Minute, Reader: time.Minute}},
		service.Config{
			Version: "test", Ledger: memory.NewLedger(256 << 20),
			Tables:  tablecache.Config{Ledger: memory.NewLedger(64 << 20)},
			Workers: 2, Queue: 8, Caps: wire.Caps{Timeout: 5 * time.Minute, Nodes: 1e11},
		},
	}
}

func (s settings) newServer() (*Server, error) { return New(service.New(s.serviceConfig), s.Config) }

func (s *site) isBusy() bool { return s.service.Load().Requests > 0 }

func newSite(t *testing.T, changes ...func(*settings)) *site {
	t.Helper()
	s := &site{t: t, client: &http.Client{Transport: &http.Transport{}}}
	config := testConfig()
	config.Log = zerolog.New(&s.log)
	for _, change := range changes {
		change(&config)
	}
	var err error
	if s.Server, err = config.newServer(); err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s.addr = listener.Addr().String()
	s.SetReady()
	go func() { _ = s.Serve(listener) }()
	t.Cleanup(func() {
		s.client.CloseIdleConnections()
		if !s.Drain(t.Context(), 0) || !s.Jobs().Close(time.Minute) {
			t.Fatal("work outlived the drain")
		}
		s.waitUntil("all workers and memory are given back", func() bool {
			return s.service.Pool.Stats().Busy == 0 && config.Ledger.Used() == 0
		})
		s.service.Tables.Close()
	})
	return s
}

func oneWorker(config *settings) { config.Workers = 1 }

type reply struct {
	status int
	header http.Header
	body   string
}

// open sends a request, and leaves the answer's body to the caller. Headers are names and values in turn.
func (s *site) open(ctx context.Context, method, target string, body io.Reader, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+s.addr+target, body)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	return s.client.Do(request)
}

func (s *site) do(method, target string, body io.Reader, headers ...string) reply {
	s.t.Helper()
	response, err := s.open(context.Background(), method, target, body, headers...)
	if err != nil {
		s.t.Errorf("%s %s: %v", method, target, err)
		return reply{}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Errorf("%s %s: %v", method, target, err)
	}
	r := reply{response.StatusCode, response.Header, string(text)}
	if err := conforms(response.Request, r); err != nil {
		s.t.Errorf("%s %s breaks the description: %v\n%.500s", method, target, err, r.body)
	}
	return r
}

func (s *site) get(target string, headers ...string) reply {
	s.t.Helper()
	return s.do(http.MethodGet, target, nil, headers...)
}

func (s *site) post(target, body string, headers ...string) reply {
	s.t.Helper()
	return s.do(http.MethodPost, target, strings.NewReader(body), headers...)
}

// later posts on another goroutine, and returns a function that waits for the reply.
func (s *site) later(target, body string) func() reply {
	replies := make(chan reply, 1)
	go func() { replies <- s.post(target, body) }()
	return func() reply { return <-replies }
}

// hold keeps an endless request open until the function that it returns is called.
func (s *site) hold(target string) (leave func()) {
	ctx, cancel := context.WithCancel(s.t.Context())
	go func() {
		if response, err := s.open(ctx, http.MethodPost, target, strings.NewReader(endless)); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			response.Body.Close()
		}
	}()
	return cancel
}

// occupyWorkers puts an endless search on every worker.
func (s *site) occupyWorkers() (leave func()) {
	s.t.Helper()
	const pastFirstSlice = 100 * time.Millisecond
	var clients []func()
	worked := s.service.Pool.Stats().Worked
	for range s.service.Config.Workers {
		clients = append(clients, s.hold("/solve"))
	}
	s.waitUntil("all workers are busy", func() bool {
		// A search that is past its first slice has its place in the queue.
		return s.service.Pool.Stats().Busy == s.service.Config.Workers && s.service.Pool.Stats().Worked > worked+pastFirstSlice
	})
	return func() {
		for _, leave := range clients {
			leave()
		}
	}
}

func (s *site) dial() net.Conn {
	s.t.Helper()
	conn, err := net.Dial("tcp", s.addr)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	return conn
}

func (s *site) waitUntil(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// metric is the value of a series, written as in the scrape but without the prefix.
func (s *site) metric(series string) float64 {
	s.t.Helper()
	for line := range strings.Lines(s.get("/metrics").body) {
		if text, found := strings.CutPrefix(line, "slidesolver_"+series+" "); found {
			value, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
			return value
		}
	}
	return -1
}

// answer has the fields that tests look at, of every kind of JSON answer.
type answer struct {
	Status      string
	Solvable    *bool
	Moves       []string
	Length      *int
	Cost        *int
	LowerBound  *int `json:"lower_bound"`
	Optimal     bool
	StoppedBy   string  `json:"stopped_by"`
	Expanded    int64   `json:"nodes_expanded"`
	ElapsedMS   float64 `json:"elapsed_ms"`
	Algorithm   string
	Heuristic   string
	Message     string
	SolvableFor []string `json:"solvable_for"`
	Board, Goal json.RawMessage
	States      []json.RawMessage

	Line  int
	ID    json.RawMessage
	Error *wire.Problem
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

func (s *site) answerOf(r reply) answer {
	s.t.Helper()
	if r.status != http.StatusOK {
		s.t.Fatalf("HTTP %d: %s", r.status, r.body)
	}
	return decode[answer](s.t, r.body)
}

func (s *site) solveAt(target, body string) answer {
	s.t.Helper()
	return s.answerOf(s.post(target, body))
}

func (s *site) wantProblem(r reply, code wire.Code) wire.Problem {
	s.t.Helper()
	if r.status != (&wire.Error{Code: code}).Problem().Status {
		s.t.Fatalf("want %s, got HTTP %d: %.300s", code, r.status, r.body)
	}
	problem := decode[wire.Problem](s.t, r.body)
	if problem.Code != code || problem.Status != r.status {
		s.t.Fatalf("want %s, got %s", code, r.body)
	}
	return problem
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}

// randomBoard is a solvable square board, as a JSON string.
func randomBoard(side int, seed uint64) string {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: side, Height: side})
	return strconv.Quote(sliding.NewShuffler(seed).Solvable(goal).String())
}
