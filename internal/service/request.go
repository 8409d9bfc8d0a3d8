package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/pool"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

// Origin says where a request comes from.
type Origin struct {
	// Caller names the sender. The pool shares its workers evenly between callers.
	Caller string
	// ID finds the request in the log.
	ID string
	// Arrived is when its timeout started to run.
	Arrived time.Time
	// Connected is when its connection was accepted, if it is the first request on that. In a
	// burst, this gives the order in which requests were sent, and Arrived does not.
	Connected time.Time
}

// Request is one request that the service has let in, from its first byte to the
// last of its answer. It is run once, by Solve, Generate, Verify or Batch. Their
// context ends with the cause limit.Shutdown to ask for the best answer so far, and
// with any other if the caller has left.
type Request struct {
	service *Service
	origin  Origin
	// reserved is the memory that it holds outside its searches: its body, and then its answer.
	reserved      atomic.Int64
	cpu, expanded atomic.Int64
}

// Effort is what a request has cost, over all its searches and threads.
type Effort struct {
	// CPU is the time that it was read and solved in, without its waits.
	CPU      time.Duration
	Expanded int64
}

// Effort is exact once the request has been run.
func (r *Request) Effort() Effort { return Effort{time.Duration(r.cpu.Load()), r.expanded.Load()} }

// Caller names the request's sender.
func (r *Request) Caller() string { return r.origin.Caller }

// RestartClock makes the request's timeout count from now.
func (r *Request) RestartClock() { r.origin.Arrived = time.Now() }

// openPermit is for one part of the request's work, and closePermit adds that to its effort.
func (r *Request) openPermit(class pool.Class) *pool.Permit {
	permit := r.service.Pool.Open(r.origin.Caller, class)
	permit.Sent = cmp.Or(r.origin.Connected, permit.Sent)
	return permit
}

func (r *Request) closePermit(permit *pool.Permit) {
	permit.Close()
	r.cpu.Add(int64(permit.Usage().CPU))
}

// Open lets a request in, unless the service is shut. Its owner must Close it.
func (s *Service) Open(origin Origin) (*Request, *wire.Error) {
	if !s.enter() {
		s.Metrics.Refused(Draining)
		return nil, ShuttingDown()
	}
	return &Request{service: s, origin: origin}, nil
}

// Close ends the request, once its answer is written.
func (r *Request) Close() {
	r.releaseAll()
	r.service.leave()
}

// ShuttingDown is the error for a request that comes too late.
func ShuttingDown() *wire.Error {
	return wire.Errorf(wire.ShuttingDown, "the server is shutting down; send the request again")
}

var errQueueTimeout = errors.New("the timeout passed while the request waited for a worker")

// classify gives the error for whatever kept a request from its answer.
func (r *Request) classify(cause error) *wire.Error {
	overloaded := func(reason Refusal) *wire.Error {
		r.service.Metrics.Refused(reason)
		return wire.Errorf(wire.Overloaded, "%v; try again shortly", cause)
	}
	switch {
	case cause == nil:
		return nil
	case errors.Is(cause, pool.ErrQueueFull):
		return overloaded(QueueFull)
	case errors.Is(cause, pool.ErrNoMemory):
		return overloaded(NoMemory)
	case errors.Is(cause, errQueueTimeout):
		return overloaded(QueueTimeout)
	case errors.Is(cause, limit.Shutdown):
		return ShuttingDown()
	case errors.Is(cause, limit.Abandoned):
		return wire.Errorf(wire.ClientLeft, "the client closed its side of the connection before the answer was ready")
	default:
		r.service.Log(Failure{RequestID: r.origin.ID, Cause: cause.Error()})
		return wire.Errorf(wire.Internal, "the server failed; its log has the details under the request id %s", r.origin.ID)
	}
}

// catchPanic, when deferred, makes a panic cost one request or one line of a batch.
func (r *Request) catchPanic(err **wire.Error) {
	if cause := recover(); cause != nil {
		*err = r.service.Panicked(r.origin.ID, cause)
	}
}

// Panicked logs a recovered panic, whose details are not for the caller.
func (s *Service) Panicked(requestID string, cause any) *wire.Error {
	s.Metrics.Panicked()
	s.Log(Failure{requestID, fmt.Sprint(cause), debug.Stack()})
	return wire.Errorf(wire.Internal, "the server met a bug; its log has the details under the request id %s", requestID)
}

// read turns the input's body into UTF-8, and passes it to decode. Reading a large
// body is work like any other: it waits for a worker, and reserves its memory.
// The limiter lets decode give way to others. For a small body it is nil.
func (r *Request) read(ctx context.Context, input wire.Input, decode func(wire.Input, *limit.Limiter) *wire.Error) (err *wire.Error) {
	defer r.catchPanic(&err)
	if len(input.Body) <= memory.Unreserved {
		defer func(started time.Time) { r.cpu.Add(int64(time.Since(started))) }(time.Now())
		input.Body = wire.ToUTF8(input.Body)
		return decode(input, nil)
	}
	permit := r.openPermit(pool.Request)
	defer r.closePermit(permit)
	permit.Idle() // the head start is only for what takes microseconds
	limiter := limit.New(ctx, limit.Limits{}, permit)
	cause := limiter.Phase(limit.Limits{Timeout: wire.DefaultTimeout}).Yield()
	if errors.Is(cause, limit.Timeout) {
		cause = errQueueTimeout
	}
	if cause != nil {
		return r.classify(cause)
	}
	cost := wire.ToUTF8Cost(input.Body)
	if err := r.Reserve(cost); err != nil {
		return err
	}
	input.Body = wire.ToUTF8(input.Body)
	r.Release(max(0, cost-int64(cap(input.Body))))
	return decode(input, limiter)
}
