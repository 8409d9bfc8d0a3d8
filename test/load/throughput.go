package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"slidesolver/test/rig"
)

// rate sums the rounds of one kind of request.
type rate struct {
	requests            [][]byte
	answers             atomic.Int64
	seconds, cpuSeconds float64
}

// throughput compares 3x3 solves with the cheapest request there is. They take
// turns, so that a change in the machine's speed falls on both.
func throughput(l *lab, s *subject) error {
	const rounds = 5
	health := &rate{requests: [][]byte{[]byte("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")}}
	solves := &rate{requests: smallSolves()}
	for range rounds {
		for _, r := range []*rate{health, solves} {
			if err := r.round(s.Server, l.duration/(6*rounds)); err != nil {
				return err
			}
		}
	}
	ratio := solves.perSecond() / health.perSecond()
	l.row(ratio >= 0.5, "3x3 solves against /healthz", "at least 0.5", fmt.Sprintf("%.2f (%s against %s)", ratio, solves, health))
	return nil
}

func smallSolves() (requests [][]byte) {
	for seed := range uint64(10_000) {
		requests = append(requests, rawSolve(rig.Random(3, seed)))
	}
	return requests
}

// rawSolve is a request as it goes over a connection.
func rawSolve(search rig.Search) []byte {
	body := search.JSON()
	return fmt.Appendf(nil, "POST /solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
}

func (r *rate) perSecond() float64 { return float64(r.answers.Load()) / r.seconds }

func (r *rate) String() string {
	return fmt.Sprintf("%.0f/s at %.0f µs of the server's CPU", r.perSecond(), 1e6*r.cpuSeconds/float64(r.answers.Load()))
}

func (r *rate) round(s *rig.Server, span time.Duration) error {
	const connections = 16
	before, err := s.Metrics()
	if err != nil {
		return err
	}
	started := time.Now()
	var senders errgroup.Group
	for range connections {
		senders.Go(func() error { return r.send(s.Addr, started.Add(span)) })
	}
	if err := senders.Wait(); err != nil {
		return err
	}
	r.seconds += time.Since(started).Seconds()
	after, err := s.Metrics()
	r.cpuSeconds += after.CPUSeconds - before.CPUSeconds
	return err
}

// send writes ready-made requests to a bare connection. An http.Client costs
// more CPU than the server does, which would flatter the ratio.
func (r *rate) send(addr string, end time.Time) error {
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.SetDeadline(end.Add(rig.Patience)); err != nil {
		return err
	}
	for reader := bufio.NewReader(conn); time.Now().Before(end); {
		if _, err := conn.Write(r.requests[int(r.answers.Add(1))%len(r.requests)]); err != nil {
			return err
		}
		response, err := http.ReadResponse(reader, nil)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, response.Body)
		response.Body.Close()
		if err != nil {
			return err
		}
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("an answer was %s", response.Status)
		}
	}
	return nil
}
