package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"slidesolver/internal/pool"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

const (
	// Runners go ahead of a slow line by up to this many lines.
	windowPerWorker, largestWindow = 512, 4096
	// slotBytes covers one place in the window, with a small answer in it.
	slotBytes = 3 << 10
	// Runners wait for the output once larger answers of this much are unwritten.
	mostUnwritten = 8 << 20
	// flushInterval gathers quick answers into one write, which leaves the cores to the searches.
	flushInterval = 5 * time.Millisecond
	// A line waits this long for memory that others hold, and then gives the answer that it has.
	longestMemoryWait = time.Minute
)

// Batch is any number of requests to solve a sliding puzzle, and where their results go.
type Batch struct {
	// Lines is read only as the window has room. A line's body must last until it has been written.
	Lines iter.Seq[wire.Line]
	// MostLines, if it is known, keeps the window of a short batch small.
	MostLines int
	// MaxTime, if it is set, is when the lines that are left get the error not_run.
	MaxTime time.Duration
	// Write gets each line's answer or error, in order. Flush is called before a
	// wait for the next. Both run on the goroutine that called Request.Batch.
	Write func(wire.Line, *wire.Answer, *wire.Error)
	Flush func()
}

// ReadBatch checks what the lines of a body share, and returns a batch that lacks only its output.
func (r *Request) ReadBatch(ctx context.Context, input wire.Input) (batch Batch, err *wire.Error) {
	err = r.read(ctx, input, func(input wire.Input, _ *limit.Limiter) *wire.Error {
		batch.Lines, batch.MostLines = wire.Lines(bytes.Lines(input.Body), input), bytes.Count(input.Body, []byte("\n"))+1
		return wire.CheckBatch(input, r.service.Config.Caps)
	})
	return batch, err
}

// batchRun is a batch under way. One goroutine reads lines into the window, a
// runner for each worker solves them, and the request's own writes them in order.
type batchRun struct {
	Batch
	request *Request
	// ctx ends when the batch is out of time, at shutdown, or when the caller leaves.
	ctx context.Context
	// window has the lines that are not yet written, and unsolved those of them that no runner has taken.
	window, unsolved chan *slot
	unwrittenBytes   atomic.Int64
}

// slot is the place of one line's result.
type slot struct {
	wire.Line
	answer *wire.Answer
	err    *wire.Error
	// reserved is what the answer holds beyond slotBytes.
	reserved int64
	// written is nil unless a runner waits for it.
	solved, written chan struct{}
}

// Batch runs all lines. None is refused for want of a worker: each waits, and then
// has its whole timeout. An error comes before any output, and no line has then run.
func (r *Request) Batch(ctx context.Context, batch Batch) *wire.Error {
	workers := r.service.Config.Workers
	size := min(windowPerWorker*workers, largestWindow, cmp.Or(batch.MostLines, largestWindow))
	if err := r.Reserve(int64(size) * slotBytes); err != nil {
		return err
	}
	wanted, abandon := context.WithCancel(ctx)
	timed, stopClock := context.WithTimeout(wanted, cmp.Or(batch.MaxTime, limit.Forever))
	defer stopClock()
	b := &batchRun{Batch: batch, request: r, ctx: timed, window: make(chan *slot, size), unsolved: make(chan *slot, size)}

	var running sync.WaitGroup
	running.Go(func() { b.readLines(wanted) })
	for range min(workers, size) {
		running.Go(b.solveLines)
	}
	finished := make(chan struct{})
	go func() {
		running.Wait()
		close(finished)
	}()
	defer func() {
		abandon()
		for left := range b.window { // only after a panic in the output
			b.retire(left)
		}
		<-finished
	}()
	for next := range b.window {
		b.write(next, finished)
		if len(b.window) == 0 {
			b.Flush() // the next line may be long in coming
		}
	}
	return nil
}

// readLines goes on to the last line unless the caller has left, so that each gets an answer or not_run.
func (b *batchRun) readLines(wanted context.Context) {
	defer close(b.window)
	defer close(b.unsolved)
	for line := range b.Lines {
		if wanted.Err() != nil && !errors.Is(context.Cause(wanted), limit.Shutdown) {
			return
		}
		next := &slot{Line: line, solved: make(chan struct{})}
		if b.ctx.Err() != nil {
			next.err = b.notRun()
			close(next.solved)
			b.window <- next
			continue
		}
		b.window <- next
		b.unsolved <- next
	}
}

// solveLines is one runner. It holds one permit across its lines, and gives up its worker whenever it blocks.
func (b *batchRun) solveLines() {
	permit := b.request.openPermit(pool.Unrefusable)
	defer b.request.closePermit(permit)
	for {
		var next *slot
		select {
		case next = <-b.unsolved:
		default:
			permit.Idle()
			next = <-b.unsolved
		}
		if next == nil {
			return
		}
		next.answer, next.err = b.solveLine(permit, next.Line)
		mustWait := next.err == nil && !b.keep(next)
		if mustWait {
			next.written = make(chan struct{})
		}
		close(next.solved)
		if mustWait {
			permit.Idle()
			<-next.written
		}
	}
}

func (b *batchRun) solveLine(permit *pool.Permit, line wire.Line) (_ *wire.Answer, err *wire.Error) {
	r := b.request
	defer r.catchPanic(&err)
	waitedBefore := permit.Usage().Waited
	// Reading the line needs a worker too. An unrefusable permit's Wait returns no error.
	if !permit.MayRun(time.Now()) {
		_ = permit.Wait(b.ctx)
	}
	if b.ctx.Err() != nil {
		return nil, b.notRun()
	}
	request, err := b.readLine(line)
	if err != nil {
		return nil, err
	}
	resources := solver.Resources{Limits: request.Options.Limits, Ledger: r.service.Config.Ledger, Scheduler: permit}
	resources.Limits.PauseInQueue = true
	answer, cause := r.solve(b.ctx, request, resources)
	for deadline := time.Now().Add(longestMemoryWait); cause == nil && r.isCrowdedOut(answer); {
		isFreed := r.awaitMemory(b.ctx, permit, deadline)
		if b.ctx.Err() != nil {
			return nil, b.notRun()
		}
		if !isFreed {
			break
		}
		answer, cause = r.solve(b.ctx, request, resources)
	}
	if cause != nil {
		return nil, r.classify(cause)
	}
	r.record(answer)
	r.service.Metrics.Waited(permit.Usage().Waited - waitedBefore)
	if answer.StoppedBy == limit.Abandoned {
		return nil, b.notRun()
	}
	return answer, nil
}

// readLine cannot be refused its memory, which the number of runners bounds.
func (b *batchRun) readLine(line wire.Line) (*wire.SolveRequest, *wire.Error) {
	if len(line.Body) <= wire.MaxBody {
		cost := readingCost(line.Body)
		b.request.adopt(cost)
		defer b.request.Release(cost)
	}
	return line.Read(b.request.service.Config.Caps)
}

// keep reserves a large answer, and reports whether there is room for more before it is written.
func (b *batchRun) keep(solved *slot) bool {
	size := solved.answer.Bytes()
	if size <= slotBytes/2 {
		return true
	}
	solved.reserved = size
	hadRoom := b.request.adopt(size)
	return b.unwrittenBytes.Add(size) <= mostUnwritten && hadRoom
}

// write waits for a line's result, and first sends the earlier ones.
func (b *batchRun) write(next *slot, finished <-chan struct{}) {
	defer b.retire(next)
	select {
	case <-next.solved:
	default:
		b.Flush()
		select {
		case <-finished:
		case <-time.After(flushInterval):
		}
		<-next.solved
	}
	b.Write(next.Line, next.answer, next.err)
}

func (b *batchRun) retire(done *slot) {
	<-done.solved
	b.unwrittenBytes.Add(-done.reserved)
	b.request.Release(done.reserved)
	if done.written != nil {
		close(done.written)
	}
}

func (b *batchRun) notRun() *wire.Error {
	if errors.Is(context.Cause(b.ctx), limit.Shutdown) {
		return wire.Errorf(wire.NotRun, "the server is shutting down; send this line again")
	}
	return wire.Errorf(wire.NotRun, "the batch reached its cap of %v (--max-batch-time); send this line again", b.MaxTime)
}
