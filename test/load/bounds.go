package main

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"slidesolver/test/mix"
	"slidesolver/test/rig"
)

// bounds sends the mix of extreme requests to a server of its own with one worker: one
// at a time, beside a 4x4, in crowds, and into a drain.
func bounds(limit int64) func(*lab) error {
	return func(l *lab) error {
		const drawn, timeout = 300, 200 * time.Millisecond
		requests := mix.Worst()
		for seed := range uint64(drawn * min(l.duration, time.Minute) / time.Minute) {
			requests = append(requests, mix.Draw(seed, timeout))
		}
		server, err := rested(l.serve(limit, "--workers", "1", "--queue", "64", "--drain-delay", "0s", "--drain-timeout", "50ms"))
		if err != nil {
			return err
		}
		s := &subject{Server: server, limit: limit}
		return errors.Join(alone(l, s, requests), besideAFifteen(l, s, requests), inCrowds(l, s, requests), intoADrain(l, s))
	}
}

func (s *subject) sendDrawn(l *lab, request mix.Request) (rig.Reply, error) {
	reply, err := s.Send(l.ctx, request.Path, request.Body, "Accept: "+request.Accept)
	if err == nil && !slices.Contains(mix.Statuses(), reply.Status) {
		err = fmt.Errorf("%s: %d %.200s", request.Summary, reply.Status, reply.Body)
	}
	return reply, err
}

func alone(l *lab, s *subject, requests []mix.Request) error {
	const allowed = 50 * time.Millisecond
	var worst time.Duration
	latest := ""
	for _, request := range requests {
		reply, err := s.sendDrawn(l, request)
		if err != nil {
			return err
		}
		if late := reply.FirstByte - request.Timeout; late > worst {
			worst, latest = late, request.Summary
		}
	}
	l.row(worst <= allowed, "first byte after the timeout", "at most "+allowed.String(),
		fmt.Sprintf("%v at worst, of %d; %s", worst.Round(time.Millisecond), len(requests), latest))
	return nil
}

func besideAFifteen(l *lab, s *subject, requests []mix.Request) error {
	var waits []time.Duration
	for _, request := range requests {
		ended := make(chan error, 1)
		go func() {
			_, err := s.sendDrawn(l, request)
			ended <- err
		}()
		for seed := uint64(0); len(ended) == 0; seed++ {
			l.sleep(10 * time.Millisecond)
			reply, err := s.OK(l.ctx, "/solve", rig.Easy(seed).JSON())
			if err != nil {
				return fmt.Errorf("beside %s: %w", request.Summary, err)
			}
			waits = append(waits, reply.FirstByte)
		}
		if err := <-ended; err != nil {
			return err
		}
	}
	l.latency("a 4x4 beside each, all answered", 50*time.Millisecond, waits)
	return nil
}

// inCrowds sends each of the worst from all clients at once, and then the whole mix.
func inCrowds(l *lab, s *subject, requests []mix.Request) error {
	const clients = 32
	all, worst := rig.Tally{Statuses: map[int]int{}}, len(mix.Worst())
	for round, some := range append(slices.Collect(slices.Chunk(requests[:worst], 1)), requests) {
		crowd := s.Crowd(clients, func(number uint64) rig.Request {
			request := some[number%uint64(len(some))]
			return rig.Request{Path: request.Path, Body: request.Body}
		})
		if l.sleep(l.duration / time.Duration(2*worst)); round == worst {
			l.sleep(l.duration / 2)
		}
		for status, count := range crowd.Stop().Statuses {
			all.Statuses[status] += count
		}
	}
	l.row(all.Only(append(mix.Statuses(), http.StatusTooManyRequests)...), "answers to 32 clients", "only 200, 4xx", all.String())
	return keptToLimit(l, s)
}

// intoADrain stops the server during each of the worst.
func intoADrain(l *lab, s *subject) error {
	if err := s.Stop(); err != nil {
		return err
	}
	for _, request := range mix.Worst() {
		s.Hangup()
		if err := s.Start(); err != nil {
			return err
		}
		stop := time.AfterFunc(min(request.Timeout/2, 100*time.Millisecond), s.Terminate)
		_, err := s.sendDrawn(l, request)
		if stop.Stop() {
			s.Terminate()
		}
		if err := errors.Join(err, s.Wait()); err != nil {
			return err
		}
	}
	l.row(true, "a drain", "each gets its answer", fmt.Sprintf("all %d", len(mix.Worst())))
	return nil
}
