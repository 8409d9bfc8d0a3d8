package handlers

import (
	"context"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"slidesolver/api"
	"slidesolver/internal/wire"
)

func TestDrain(t *testing.T) {
	s := newSite(t)
	running := s.later("/solve", endless)
	s.waitUntil("the search has a worker", func() bool { return s.service.Pool.Stats().Busy == 1 })
	batch := s.later("/batch", strings.Repeat(endless+"\n", 4))
	s.waitUntil("the batch has the other", func() bool { return s.service.Pool.Stats().Busy == 2 })

	patience, expire := context.WithCancel(t.Context())
	drained := make(chan bool)
	go func() { drained <- s.Drain(patience, 0) }()
	s.waitUntil("new work is refused", func() bool { return s.post("/solve", easy).status != http.StatusOK })
	s.wantProblem(s.post("/solve", easy), wire.ShuttingDown)
	s.wantProblem(s.get("/readyz"), wire.ShuttingDown)
	if s.get("/healthz").status != http.StatusOK || s.metric("workers_busy") != 2 {
		t.Error("accepted work must go on, in a live process")
	}

	expire()
	if got := s.answerOf(running()); got.StoppedBy != "shutdown" {
		t.Errorf("got %+v", got)
	}
	if lines := s.linesOf(batch()); len(lines) != 4 || lines[3].Error.Code != wire.NotRun {
		t.Errorf("got %+v", lines)
	}
	if !<-drained {
		t.Error("work was left")
	}
}

func TestDrainDelayKeepsServingWhileReadinessFails(t *testing.T) {
	s := newSite(t)
	go s.Drain(t.Context(), time.Hour)
	s.waitUntil("readiness fails", func() bool { return s.get("/readyz").status != http.StatusOK })
	s.solveAt("/solve", easy)
}

func TestNotReadyUntilWarm(t *testing.T) {
	s := newSite(t)
	s.warm.Store(false)
	s.wantProblem(s.get("/readyz"), wire.Starting)
}

func TestRequestIDsAndTheLog(t *testing.T) {
	s := newSite(t)
	if id := s.post("/solve", easy, requestIDHeader, "abc-123").header.Get(requestIDHeader); id != "abc-123" {
		t.Errorf("a safe id became %q", id)
	}
	if id := s.get("/%0A%22", requestIDHeader, `"><script>`).header.Get(requestIDHeader); len(id) != 16 {
		t.Errorf("an unsafe id became %q", id)
	}
	s.waitUntil("each request has its line", func() bool { return strings.Count(s.log.String(), "\n") == 2 })
	wantIn(t, s.log.String(), `"request_id":"abc-123"`, `"outcome":"solved"`, `"path":"/\\u000a\""`, `"code":"not_found"`)
}

func TestMetricsCountEffortUnderBoundedLabels(t *testing.T) {
	s := newSite(t)
	got := s.solveAt("/solve?algorithm=BFS", easy)
	s.get("/secret-path")
	s.do("SECRET", "/solve", nil)
	const labels = `{algorithm="bfs",outcome="solved",puzzle="sliding"}`
	for series, want := range map[string]float64{
		"solves_total" + labels:                          1,
		"nodes_expanded_total" + labels:                  float64(got.Expanded),
		"solution_length_moves_sum" + labels:             2,
		`http_requests_total{code="200",route="/solve"}`: 1,
		`http_requests_total{code="404",route="other"}`:  1,
		"queue_wait_seconds_count":                       1,
		"workers":                                        2,
		"ready":                                          1,
		`build_info{version="test"}`:                     1,
	} {
		if value := s.metric(series); value != want {
			t.Errorf("%s is %v, want %v", series, value, want)
		}
	}
	if strings.Contains(strings.ToLower(s.get("/metrics").body), "secret") {
		t.Error("a caller's text became a label")
	}
}

func TestPagesNeedNoOtherServer(t *testing.T) {
	s := newSite(t)
	if s.get("/openapi.yaml").body != api.OpenAPI() {
		t.Error("the description differs")
	}
	for _, page := range []string{"/", "/docs"} {
		links := regexp.MustCompile(`<(?:script|link)[^>]* (?:src|href)="([^"]+)"`).FindAllStringSubmatch(s.get(page).body, -1)
		if len(links) == 0 && page == "/docs" {
			t.Error("the reference loads nothing")
		}
		for _, link := range links {
			if target := "/" + strings.TrimPrefix(link[1], "/"); s.get(target).status != http.StatusOK {
				t.Errorf("%s needs %s", page, link[1])
			}
		}
	}
	s.wantProblem(s.get("/debug/pprof/"), wire.NotFound)
}

func TestBrowsersOnOtherOrigins(t *testing.T) {
	const friend, stranger = "https://game.example", "https://other.example"
	preflight := func(s *site, origin string) reply {
		return s.do(http.MethodOptions, "/solve", nil, "Origin", origin, "Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "content-type")
	}
	s := newSite(t)
	s.wantProblem(s.post("/solve", easy, "Origin", stranger), wire.CrossOrigin)
	s.wantProblem(s.post("/solve", easy, "Origin", "null", "Sec-Fetch-Site", "cross-site"), wire.CrossOrigin)
	s.wantProblem(preflight(s, stranger), wire.CrossOrigin)
	s.answerOf(s.post("/solve", easy, "Origin", "http://"+s.addr))

	s = newSite(t, func(config *settings) { config.Origins = []string{friend + ":443/"} })
	s.wantProblem(s.post("/solve", easy, "Origin", stranger), wire.CrossOrigin)
	for _, r := range []reply{preflight(s, friend), s.post("/solve", easy, "Origin", friend, "Sec-Fetch-Site", "cross-site")} {
		if r.status != http.StatusOK || r.header.Get("Access-Control-Allow-Origin") != friend {
			t.Errorf("an allowed origin got HTTP %d, %v", r.status, r.header)
		}
	}

	s = newSite(t, func(config *settings) { config.Origins = []string{"*"} })
	s.answerOf(s.post("/solve", easy, "Origin", stranger))

	for _, origin := range []string{"game.example", friend + "/play", "https://*.example"} {
		config := testConfig()
		config.Origins = []string{origin}
		if _, err := config.newServer(); err == nil {
			t.Errorf("%q was taken for an origin", origin)
		}
	}
}
