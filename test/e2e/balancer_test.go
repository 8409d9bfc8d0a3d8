//go:build e2e

package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"slidesolver/test/rig"
)

// outlastsTest is a timeout that no test waits for, so whatever arrives did so mid-search.
const outlastsTest = 5 * time.Minute

// site is two replicas behind nginx.
type site struct {
	rig.Client
	replicas []*rig.Server
}

func testBalancer(t *testing.T, image string) {
	r := rig.ForTest(t)
	first, second := serveImage(t, r, image, 256<<20), serveImage(t, r, image, 256<<20)
	nginx, err := r.Nginx(first.Addr, second.Addr)
	rig.Must(t, err)
	s := site{nginx.Client, []*rig.Server{first, second}}

	t.Run("gives each status as the server would", s.testStatuses)
	t.Run("keeps a request id", s.testRequestID)
	t.Run("passes a large batch", s.testLargeBatch)
	t.Run("streams a batch", func(t *testing.T) {
		s.testStream(t, "/batch", rig.Random(3, 1).JSON()+"\n"+rig.Endless(outlastsTest).JSON(), "*/*", `"solved"`)
	})
	t.Run("streams progress", func(t *testing.T) {
		s.testStream(t, "/solve", rig.Endless(outlastsTest).JSON(), "text/event-stream", "event: progress")
	})
	t.Run("loses nothing to restarts", s.testRestarts)
	t.Run("says when no replica is up", s.testOutage)
}

func (s site) testStatuses(t *testing.T) {
	board := rig.Random(3, 1).JSON()
	for _, c := range []struct {
		name, path, body string
		headers          []string
		status           int
		code             string
	}{
		{"the page", "/", "", nil, http.StatusOK, ""},
		{"the page's own origin", "/solve", board, []string{"Origin: http://" + s.Addr}, http.StatusOK, ""},
		{"another origin", "/solve", board, []string{"Origin: http://other.test"}, http.StatusForbidden, "cross_origin"},
		{"a bad board", "/solve", "1 1 2 0", nil, http.StatusBadRequest, "invalid_board"},
		{"metrics", "/metrics", "", nil, http.StatusNotFound, "not_found"},
		{"over the server's limit", "/solve", strings.Repeat(" ", 8<<20), nil, http.StatusRequestEntityTooLarge, "body_too_large"},
		{"over nginx's limit", "/batch", strings.Repeat(" ", 33<<20), nil, http.StatusRequestEntityTooLarge, "body_too_large"},
	} {
		t.Run(c.name, func(t *testing.T) {
			reply, err := s.Send(t.Context(), c.path, c.body, c.headers...)
			rig.Must(t, err)
			wantStatus(t, reply, c.status, c.code)
		})
	}
}

// wantStatus checks a reply's status, and its problem's code unless that is empty.
func wantStatus(t *testing.T, reply rig.Reply, status int, code string) {
	t.Helper()
	if reply.Status != status {
		t.Fatalf("got %d, want %d: %.300s", reply.Status, status, reply.Body)
	}
	if reply.Header.Get("X-Request-Id") == "" {
		t.Error("no X-Request-Id")
	}
	if code == "" {
		return
	}
	var problem struct{ Code string }
	rig.Must(t, json.Unmarshal(reply.Body, &problem))
	if kind := reply.Header.Get("Content-Type"); problem.Code != code || kind != "application/problem+json" {
		t.Errorf("got %s as %s, want the problem %s", reply.Body, kind, code)
	}
}

func (s site) testRequestID(t *testing.T) {
	reply, err := s.OK(t.Context(), "/healthz", "", "X-Request-Id: trace-17")
	rig.Must(t, err)
	if ids := reply.Header.Values("X-Request-Id"); len(ids) != 1 || ids[0] != "trace-17" {
		t.Errorf("X-Request-Id is %q", ids)
	}
}

func (s site) testLargeBatch(t *testing.T) {
	const lines = 40_000 // over the 1 MiB that nginx takes by default
	reply, err := s.OK(t.Context(), "/batch", rig.RandomBatch(3, lines))
	rig.Must(t, err)
	count := 0
	for line := range strings.Lines(string(reply.Body)) {
		var answer struct {
			rig.Answer
			Line int
		}
		rig.Must(t, json.Unmarshal([]byte(line), &answer))
		if count++; answer.Line != count || !answer.Optimal {
			t.Fatalf("answer %d is %s", count, line)
		}
	}
	if count != lines {
		t.Errorf("got %d answers to %d lines", count, lines)
	}
}

// testStream wants a first line while the search still runs, and the worker back once the client leaves.
func (s site) testStream(t *testing.T, path, body, accept, want string) {
	// Progress would take longer than this to fill one of nginx's buffers.
	ctx, leave := context.WithTimeout(t.Context(), 8*time.Second)
	defer leave()
	response, err := s.Open(ctx, path, body, "Accept: "+accept)
	rig.Must(t, err)
	defer response.Body.Close()
	line, err := bufio.NewReader(response.Body).ReadString('\n')
	rig.Must(t, err)
	if !strings.Contains(line, want) {
		t.Errorf("the stream opens with %q, want %s", line, want)
	}
	rig.Must(t, rig.AwaitBusy(1, s.replicas...))
	leave()
	rig.Must(t, rig.AwaitBusy(0, s.replicas...))
}

func (s site) testRestarts(t *testing.T) {
	tally, err := rig.RestartUnderLoad(s.Client, 300*time.Millisecond, s.replicas...)
	rig.Must(t, err)
	if !tally.Only(http.StatusOK) {
		t.Errorf("the crowd got %s", tally)
	}
}

func (s site) testOutage(t *testing.T) {
	for _, replica := range s.replicas {
		rig.Must(t, replica.Stop())
	}
	reply, err := s.Send(t.Context(), "/solve", rig.Random(3, 1).JSON())
	rig.Must(t, err)
	wantStatus(t, reply, http.StatusServiceUnavailable, "shutting_down")
}
