package handlers

import (
	"io"
	"sync"
	"time"

	"slidesolver/internal/service"
	"slidesolver/internal/solver"
	"slidesolver/internal/wire"
)

const progressInterval = 200 * time.Millisecond

// work is an endpoint that the service runs. It gets the request that the service has let in, and what the caller sent.
type work func(c *call, request *service.Request, input wire.Input) *wire.Error

// admitted reads a body of up to limit bytes for some work.
func (s *Server) admitted(limit int64, serve work) endpoint {
	return func(c *call) *wire.Error {
		request, err := s.service.Open(service.Origin{Caller: c.caller, ID: c.id, Arrived: c.arrived, Connected: c.connected})
		if err != nil {
			return err
		}
		defer request.Close()
		defer func() { c.effort = request.Effort() }()
		body, err := c.readBody(request, limit)
		if err != nil {
			return err
		}
		if !s.connections.startWork(c.conn, &c.caller) {
			s.Metrics.Refused(service.NoConnection)
			return wire.Errorf(wire.Overloaded, "too many requests are open; try again shortly")
		}
		defer s.connections.endWork(c.conn)
		return serve(c, request, wire.Input{Body: body, Query: c.request.URL.RawQuery})
	}
}

func solve(puzzle *wire.Puzzle) work {
	return func(c *call, request *service.Request, input wire.Input) *wire.Error {
		asked, err := request.Read(c.request.Context(), puzzle, input)
		if err != nil {
			return err
		}
		view := negotiate(c.request.Header["Accept"])
		c.Header()["Vary"] = append(c.Header()["Vary"], "Accept")
		if view == eventsView {
			return streamSolve(c, request, asked)
		}
		c.answer, err = request.Solve(c.request.Context(), asked, nil)
		switch {
		case err != nil:
		case view == textView:
			c.setType(textType)
			c.buffered(c.answer.WriteText)
		default:
			c.sendJSON(c.answer.WriteJSON)
		}
		return err
	}
}

// streamSolve answers with server-sent events. They start with the first tick, so
// a refusal that comes before it is an ordinary 429. Progress is sent from a
// goroutine of its own, so that a client that stops reading never stalls a worker.
func streamSolve(c *call, request *service.Request, asked *wire.SolveRequest) *wire.Error {
	var monitor solver.Monitor
	var ticking sync.WaitGroup
	solved := make(chan struct{})
	ticking.Go(func() {
		for ticks := time.Tick(progressInterval); ; {
			select {
			case <-solved:
				return
			case <-ticks:
				c.sendEvent("progress", wire.Progress(monitor.Progress()).WriteJSON)
				c.flush()
			}
		}
	})
	answer, err := request.Solve(c.request.Context(), asked, &monitor)
	close(solved)
	ticking.Wait()

	c.answer = answer
	switch {
	case err == nil:
		c.sendEvent("progress", wire.Progress(answer.Progress).WriteJSON)
		c.sendEvent("result", answer.WriteJSON)
	case c.status == 0:
		return err
	default:
		c.err = err
		c.sendEvent("error", err.Problem().WriteJSON)
	}
	return nil
}

func (c *call) sendEvent(name string, writeData func(io.Writer) error) {
	c.startStream(eventsType)
	c.buffered(func(out io.Writer) error {
		_, _ = io.WriteString(out, "event: "+name+"\ndata: ")
		defer func() { _, _ = io.WriteString(out, "\n\n") }()
		return writeData(out)
	})
}

func generate(c *call, request *service.Request, input wire.Input) *wire.Error {
	boards, err := request.Generate(c.request.Context(), input)
	if err == nil {
		c.sendJSON(boards.WriteJSON)
	}
	return err
}

func verify(c *call, request *service.Request, input wire.Input) *wire.Error {
	verdict, err := request.Verify(c.request.Context(), input)
	if err == nil {
		c.sendJSON(verdict.WriteJSON)
	}
	return err
}

// batch streams one line for each that it was sent. A failed write ends the request's context, and so the batch.
func batch(c *call, request *service.Request, input wire.Input) *wire.Error {
	lines, err := request.ReadBatch(c.request.Context(), input)
	if err != nil {
		return err
	}
	out := c.takeBuffer()
	defer c.returnBuffer(out)
	lines.MaxTime = c.server.config.MaxBatchTime
	lines.Write = func(line wire.Line, outcome wire.Outcome) {
		c.startStream(linesType)
		c.lines++
		_ = line.WriteJSON(out, outcome)
		_ = out.WriteByte('\n')
	}
	lines.Flush = func() {
		c.startStream(linesType)
		_ = out.Flush()
		c.flush()
	}
	if err := request.Batch(c.request.Context(), lines); err != nil {
		return err
	}
	c.startStream(linesType) // for a batch with no lines
	return nil
}
