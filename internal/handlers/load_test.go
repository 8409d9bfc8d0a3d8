package handlers

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

func TestFullServerRefusesWorkButAnswersCheapRequests(t *testing.T) {
	s := newSite(t, oneWorker, func(config *settings) { config.Queue = 1 })
	giveBack := s.takeWorker()
	streamed := s.post("/solve", strings.Replace(endless, "60000", "500", 1), "Accept", eventsType)
	wantIn(t, streamed.body, `"code":"overloaded"`, "timeout passed")
	giveBack()

	defer s.occupyWorkers()()
	defer s.hold("/solve")()
	s.waitUntil("the queue is full", func() bool { return s.service.Pool.Stats().Queued == 1 })
	wantIn(t, s.wantProblem(s.post("/solve", endless), wire.Overloaded).Detail, "queue is full")
	if full, timeout := s.metric(`refusals_total{reason="queue_full"}`), s.metric(`refusals_total{reason="queue_timeout"}`); full != 1 || timeout != 1 {
		t.Errorf("counted %v and %v refusals", full, timeout)
	}

	// A loaded machine can stall even this search past its first slice, but not every time.
	s.waitUntil("a cheap request is answered", func() bool { return s.post("/solve", easy).status == http.StatusOK })
	if s.get("/readyz").status != http.StatusOK || s.metric("workers_busy") != 1 || s.metric("queue_depth") != 1 {
		t.Error("a busy server must stay ready, and say that it is busy")
	}
}

func TestIdleServerNeverRefuses(t *testing.T) {
	s := newSite(t, oneWorker, func(config *settings) { config.Queue = 0 })
	for timeout := 1; timeout <= 12; timeout++ {
		if got := s.solveAt("/solve", strings.Replace(endless, "60000", fmt.Sprint(timeout), 1)); got.StoppedBy != "timeout" {
			t.Fatalf("got %+v", got)
		}
	}
}

func TestLeavingFreesTheWorker(t *testing.T) {
	s := newSite(t, oneWorker)
	s.occupyWorkers()()
	s.waitUntil("the request is logged", func() bool { return strings.Contains(s.log.String(), `"status":499`) })
	if s.metric("workers_busy") != 0 || s.metric(`searches_stopped_total{reason="abandoned"}`) != 1 {
		t.Error("the search went on")
	}
}

func TestSearchStopsAtTheLedger(t *testing.T) {
	s := newSite(t, func(config *settings) { config.Ledger = memory.NewLedger(4 << 20) })
	if got := s.solveAt("/solve?algorithm=bfs&timeout_ms=60000", randomBoard(4, 1)); got.StoppedBy != "memory" {
		t.Errorf("got %+v", got)
	}
	// Asking again would not help, so this is no 429.
	wantIn(t, s.wantProblem(s.post("/verify", strings.Repeat(" ", 5<<20)), wire.BodyTooLarge).Detail, "--memory")
}

func TestBodyThatOthersLeaveNoRoomForGets429(t *testing.T) {
	s := newSite(t, func(config *settings) { config.Ledger = memory.NewLedger(10 << 20) })
	conn := s.dial()
	fmt.Fprintf(conn, "POST /batch HTTP/1.1\r\nHost: x\r\nContent-Length: 6000000\r\n\r\n%s", strings.Repeat(" ", 5<<20))
	s.waitUntil("the first body is held", func() bool { return s.service.Config.Ledger.Used() == 6_000_001 })
	wantIn(t, s.wantProblem(s.post("/batch", strings.Repeat(" ", 4<<20)), wire.Overloaded).Detail, "memory")
	s.solveAt("/solve", easy)
	conn.Close()
}

func TestWhenOthersHoldTheMemoryARequestGets429AndALineWaits(t *testing.T) {
	s := newSite(t)
	other, _ := s.service.Open(service.Origin{Caller: "another caller"})
	defer other.Close()
	ledger := s.service.Config.Ledger
	ledger.Adopt(ledger.Capacity() - ledger.Capacity()/8)
	board := randomBoard(100, 1)
	wantIn(t, s.wantProblem(s.post("/solve?algorithm=construct", board), wire.Overloaded).Detail, "memory")

	result := s.later("/batch?algorithm=construct", `{"board": `+board+`}`)
	s.waitUntil("the batch has begun", func() bool { return s.service.Load().Requests == 2 })
	time.Sleep(300 * time.Millisecond)
	ledger.Release(ledger.Capacity() - ledger.Capacity()/8)
	if line := s.linesOf(result())[0]; line.Status != "solved" {
		t.Errorf("got %s: %s", line.Status, line.Message)
	}
}

func quickToCutOff(config *settings) {
	config.StallLimits = StallLimits{Sender: 200 * time.Millisecond, Reader: 200 * time.Millisecond}
}

func TestSlowSendersAreCutOff(t *testing.T) {
	s := newSite(t, quickToCutOff)
	silent := s.dial()
	fmt.Fprint(silent, "POST /solve HTTP/1.1\r\nHost: x\r\n")
	if _, err := io.ReadAll(silent); err != nil {
		t.Errorf("unfinished headers: %v", err)
	}

	trickle := s.dial()
	fmt.Fprint(trickle, "POST /solve HTTP/1.1\r\nHost: x\r\nContent-Length: 5000\r\n\r\n")
	go func() {
		for ; ; time.Sleep(30 * time.Millisecond) {
			if _, err := fmt.Fprint(trickle, " "); err != nil {
				return
			}
		}
	}()
	s.waitUntil("the trickle is cut off", func() bool { return strings.Contains(s.log.String(), "slow_request") })

	stalled := s.dial()
	fmt.Fprint(stalled, "POST /solve HTTP/1.1\r\nHost: x\r\nContent-Length: 5000\r\n\r\n{")
	response, err := http.ReadResponse(bufio.NewReader(stalled), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	s.wantProblem(reply{response.StatusCode, response.Header, string(body)}, wire.SlowRequest)
}

func TestSearchMayOutlastTheStallLimits(t *testing.T) {
	s := newSite(t, func(config *settings) { config.StallLimits = StallLimits{Sender: time.Second, Reader: time.Second} })
	if got := s.solveAt("/solve", strings.Replace(endless, "60000", "1200", 1)); got.StoppedBy != "timeout" {
		t.Errorf("got %+v", got)
	}
}

func TestStalledReaderIsCutOff(t *testing.T) {
	s := newSite(t, func(config *settings) { config.StallLimits.Reader = 200 * time.Millisecond })
	body := strings.Repeat("8 6 7/2 5 4/3 0 1\n", 50_000) // far more to read than a socket buffers
	fmt.Fprintf(s.dial(), "POST /batch?algorithm=best_first&include_states HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	s.waitUntil("the batch is logged", func() bool { return strings.Contains(s.log.String(), `"path":"/batch"`) })
	if strings.Contains(s.log.String(), `"lines":50000`) {
		t.Error("the batch ran to its end")
	}
}

func TestQuietConnectionsMakeWayForNewOnes(t *testing.T) {
	s := newSite(t, func(config *settings) { config.Connections = 3 })
	oldest := s.dial()
	s.dial()
	s.dial()
	s.solveAt("/solve", easy)
	if _, err := io.ReadAll(oldest); err != nil {
		t.Errorf("the oldest connection should be closed: %v", err)
	}
}

func TestStallTimerForgivesBurstsButNotTrickles(t *testing.T) {
	start, p := time.Now(), stallTimer{limit: 10 * time.Second}
	p.moved(1<<20, 9*time.Second)
	if left := p.deadline(start).Sub(start); left != 10*time.Second {
		t.Errorf("after a burst, %v is left", left)
	}
	for range 4 {
		p.moved(minRate, 3*time.Second)
	}
	if left := p.deadline(start).Sub(start); left != 2*time.Second {
		t.Errorf("after a trickle, %v is left", left)
	}
}
