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

	"golang.org/x/sync/semaphore"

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
	// shortLine is the most bytes of a line whose request fits its slot too.
	shortLine = 160
	// Runners wait for the output once larger answers of this much are unwritten, and the reader for as much of longer lines.
	mostUnwritten = 8 << 20
	// flushInterval is the longest that answers wait for later ones to be sent with them.
	flushInterval = 5 * time.Millisecond
	// A line waits this long for memory that others hold, and then gives the answer that it has.
	longestMemoryWait = time.Minute
)

// Batch is any number of requests to solve a sliding puzzle or to replay moves, and where their results go.
type Batch struct {
	// Lines is read only as the window has room.
	Lines iter.Seq[wire.Line]
	// MostLines, if it is known, keeps the window of a short batch small.
	MostLines int
	// MaxTime, if it is set, is when the lines that are left get the error not_run.
	MaxTime time.Duration
	// Write gets each line's outcome, in order. Flush is called before a long
	// wait for the next. Both run on the goroutine that called Request.Batch.
	Write func(wire.Line, wire.Outcome)
	Flush func()
}

// ReadBatch checks what the lines of a body share, and returns a batch that lacks only its output.
func (r *Request) ReadBatch(ctx context.Context, input wire.Input) (batch Batch, err *wire.Error) {
	err = r.read(ctx, input, func(input wire.Input, limiter *limit.Limiter) *wire.Error {
		// The line that is being cut into a request is held as text, as cells and as JSON, with room to grow.
		const copiesOfALine = 6
		if err := r.Reserve(min(readingCost(input.Body), copiesOfALine*int64(min(len(input.Body), wire.MaxBody)))); err != nil {
			return err
		}
		stream := wire.NewStream(bytes.NewReader(input.Body), false)
		if limiter != nil {
			stream.Pause = func() { _ = limiter.Yield() } // the trials are few, and the batch will see why it should stop
		}
		lines, err := wire.OpenLines(stream, input, r.service.Config.Caps)
		batch.Lines, batch.MostLines = lines.All, max(bytes.Count(input.Body, []byte("\n")), bytes.Count(input.Body, []byte("\r")))+1
		return err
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
	// solvedSome wakes the writer. It is not woken for each line, which would take longer than a small board does.
	solvedSome chan struct{}
	// first is the earliest line that is not yet written.
	first atomic.Pointer[slot]
	// longLines is the room that is left for lines which do not fit their slots.
	longLines *semaphore.Weighted
}

// slot is the place of one line's result.
type slot struct {
	wire.Line
	// request is set if the line was read ahead.
	request *wire.SolveRequest
	wire.Outcome
	// reserved is what the answer holds beyond slotBytes, and lineBytes what the line does.
	reserved, lineBytes int64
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
	// A deadline would pass for the timeout of the line under way, which must rather be sent again.
	timed, expire := context.WithCancel(wanted)
	defer expire()
	defer time.AfterFunc(cmp.Or(batch.MaxTime, limit.Forever), expire).Stop()
	b := &batchRun{Batch: batch, request: r, ctx: timed, window: make(chan *slot, size), unsolved: make(chan *slot, size)}
	b.longLines, b.solvedSome = semaphore.NewWeighted(mostUnwritten), make(chan struct{}, 1)

	var running sync.WaitGroup
	running.Go(func() { b.readLines(wanted) })
	for range min(workers, size) {
		running.Go(b.solveLines)
	}
	defer func() {
		abandon()
		for left := range b.window { // only after a panic in the output
			b.retire(left)
		}
		running.Wait()
	}()
	for next := range b.window {
		b.write(next)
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
		if line.Bytes() > slotBytes/4 {
			next.lineBytes = min(line.Bytes(), mostUnwritten)
			_ = b.longLines.Acquire(context.WithoutCancel(wanted), next.lineBytes) // every line in the window is retired
			b.request.adopt(next.lineBytes)
		}
		if b.ctx.Err() != nil {
			next.Err = b.notRun()
			close(next.solved)
			b.window <- next
			continue
		}
		if len(b.unsolved) >= windowPerWorker/4 && len(line.Body) <= shortLine && !line.Verifies {
			next.request = b.readAhead(line)
		}
		b.window <- next
		b.unsolved <- next
	}
}

// readAhead spares runners that are behind the reading of a line, which is a sixth of a small board's
// time. It gives nil for a line that has a fault or needs memory: a runner reads that again.
func (b *batchRun) readAhead(line wire.Line) *wire.SolveRequest {
	var err *wire.Error
	defer b.request.catchPanic(&err)
	caps := b.request.service.Config.Caps
	caps.Reserve = func(int64) *wire.Error { return &wire.Error{Code: wire.Overloaded} }
	request, err := line.Read(caps)
	if err != nil {
		return nil
	}
	return request
}

// solveLines is one runner. It holds one permit across its lines, and gives up its worker whenever it blocks.
func (b *batchRun) solveLines() {
	permit := b.request.openPermit(pool.Unrefusable)
	defer b.request.closePermit(permit)
	for count := 1; ; count++ {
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
		wasFirst := b.first.Load() == next
		// The lines before it may have held the memory, as searches or as answers.
		if next.Outcome = b.runLine(permit, next); isStarved(next.Answer) && !wasFirst {
			for permit.Idle(); b.first.Load() != next && b.ctx.Err() == nil; {
				time.Sleep(flushInterval)
			}
			next.Outcome = b.runLine(permit, next)
		}
		mustWait := !b.keep(next)
		if mustWait {
			next.written = make(chan struct{})
		}
		close(next.solved)
		if mustWait || len(b.unsolved) == 0 || count%(windowPerWorker/4) == 0 {
			select {
			case b.solvedSome <- struct{}{}:
			default:
			}
		}
		if mustWait {
			permit.Idle()
			<-next.written
		}
	}
}

func (b *batchRun) runLine(permit *pool.Permit, next *slot) (outcome wire.Outcome) {
	defer b.request.catchPanic(&outcome.Err)
	waitedBefore := permit.Usage().Waited
	// Reading the line needs a worker too. An unrefusable permit's Wait returns no error.
	if !permit.MayRun(time.Now()) {
		_ = permit.Wait(b.ctx)
	}
	switch {
	case b.ctx.Err() != nil:
		outcome.Err = b.notRun()
	case next.Verifies:
		outcome.Verdict, outcome.Err = b.verifyLine(permit, next.Line)
	default:
		outcome.Answer, outcome.Err = b.solveLine(permit, next.Line, next.request)
	}
	if outcome.Err == nil {
		b.request.service.Metrics.Waited(permit.Usage().Waited - waitedBefore)
	}
	return outcome
}

// resources is what a line's search may use. Its timeout does not run while it waits for a worker.
func (b *batchRun) resources(permit *pool.Permit, limits limit.Limits) solver.Resources {
	limits.PauseInQueue = true
	return solver.Resources{Limits: limits, Ledger: b.request.service.Config.Ledger, Scheduler: permit}
}

func (b *batchRun) verifyLine(permit *pool.Permit, line wire.Line) (verdict *wire.Verdict, err *wire.Error) {
	request, err := readLine(b.request, line, line.ReadVerify)
	if err == nil {
		verdict, err = b.request.replay(b.ctx, request, permit)
	}
	if err == nil && request.Review {
		err = b.request.review(b.ctx, request, verdict, b.resources(permit, request.Limits))
	}
	switch {
	case err != nil && err.Code == wire.ClientLeft, err == nil && verdict.StoppedBy == limit.Abandoned:
		return nil, b.notRun()
	case err != nil:
		return nil, err
	}
	return verdict, nil
}

func (b *batchRun) solveLine(permit *pool.Permit, line wire.Line, request *wire.SolveRequest) (_ *wire.Answer, err *wire.Error) {
	r := b.request
	if request == nil {
		if request, err = readLine(r, line, line.Read); err != nil {
			return nil, err
		}
	}
	var deadline time.Time
	answer, cause := r.solve(b.ctx, request, func() solver.Resources { return b.resources(permit, request.Options.Limits) }, func() bool {
		deadline = cmp.Or(deadline, time.Now().Add(longestMemoryWait))
		return r.awaitMemory(b.ctx, permit, deadline)
	})
	if !deadline.IsZero() && b.ctx.Err() != nil {
		return nil, b.notRun()
	}
	if cause != nil {
		return nil, r.classify(cause)
	}
	r.record(answer)
	if answer.StoppedBy == limit.Abandoned {
		return nil, b.notRun()
	}
	return answer, nil
}

// readLine cannot be refused its memory, which the number of runners bounds.
func readLine[Checked any](r *Request, line wire.Line, read func(wire.Caps) (Checked, *wire.Error)) (Checked, *wire.Error) {
	cost := readingCost(line.Body)
	r.adopt(cost)
	defer func() { r.Release(cost) }()
	caps := r.service.Config.Caps
	caps.Reserve = func(bytes int64) *wire.Error {
		cost += bytes
		r.adopt(bytes)
		return nil
	}
	return read(caps)
}

// keep reserves a large answer, and reports whether there is room for more before it is written.
func (b *batchRun) keep(solved *slot) bool {
	size := solved.Outcome.Bytes()
	if size <= slotBytes/2 {
		return true
	}
	solved.reserved = size
	hadRoom := b.request.adopt(size)
	return b.unwrittenBytes.Add(size) <= mostUnwritten && hadRoom
}

// write waits for a line's result. If that takes long, it first sends the earlier ones.
func (b *batchRun) write(next *slot) {
	defer b.retire(next)
	b.first.Store(next)
	for patience := (<-chan time.Time)(nil); !next.isSolved(); {
		if patience == nil {
			patience = time.After(flushInterval)
		}
		select {
		case <-b.solvedSome:
		case <-patience:
			b.Flush()
			<-next.solved
		}
	}
	b.Write(next.Line, next.Outcome)
}

func (s *slot) isSolved() bool {
	select {
	case <-s.solved:
		return true
	default:
		return false
	}
}

func (b *batchRun) retire(done *slot) {
	<-done.solved
	done.Line, done.Outcome = wire.Line{}, wire.Outcome{} // the slot may outlive its reservation
	b.unwrittenBytes.Add(-done.reserved)
	b.request.Release(done.reserved + done.lineBytes)
	if done.lineBytes > 0 {
		b.longLines.Release(done.lineBytes)
	}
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
