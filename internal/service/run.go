package service

import (
	"cmp"
	"context"
	"time"

	"slidesolver/internal/pool"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

// Decode has read check a request, with the memory for that reserved, and then releases its body.
func Decode[Checked any](ctx context.Context, r *Request, input wire.Input, read func(wire.Input, wire.Caps) (Checked, *wire.Error)) (checked Checked, err *wire.Error) {
	defer r.releaseAll()
	err = r.read(ctx, input, func(input wire.Input, limiter *limit.Limiter) *wire.Error {
		err := r.Reserve(readingCost(input.Body))
		if err == nil {
			caps := r.service.Config.Caps
			caps.Reserve, caps.Pause = r.Reserve, r.pauseBy(limiter)
			checked, err = read(input, caps)
		}
		return err
	})
	return checked, err
}

// Read checks a request to solve a puzzle, and releases its body.
func (r *Request) Read(ctx context.Context, puzzle *wire.Puzzle, input wire.Input) (*wire.SolveRequest, *wire.Error) {
	return Decode(ctx, r, input, puzzle.Read)
}

// Solve runs a request that Read has returned. The monitor may be nil. An answer
// that comes with an error is only for the log.
func (r *Request) Solve(ctx context.Context, request *wire.SolveRequest, monitor *solver.Monitor) (answer *wire.Answer, err *wire.Error) {
	defer r.catchPanic(&err)
	permit := r.openPermit(pool.Request)
	defer r.closePermit(permit)
	deadline := r.origin.Arrived.Add(request.Options.Limits.Timeout)
	// A search that always has some answer is refused only if the queue has no place for it.
	algorithm := cmp.Or(request.Options.Algorithm, solver.Auto)
	isOwedAnswer := func() bool {
		return (algorithm == solver.Auto || algorithm == solver.Beam) && permit.TakePlace() == nil
	}
	resources := func() solver.Resources {
		resources := r.resources(permit, request.Options.Limits)
		resources.Monitor = monitor
		return resources
	}
	answer, cause := r.solve(ctx, request, resources, func() bool { return isOwedAnswer() && r.awaitMemory(ctx, permit, deadline) })
	cause = cmp.Or(cause, r.ending(permit, answer.StoppedBy, answer.Status == solver.LimitReached))
	if cause == nil || answer.StoppedBy == limit.Abandoned {
		r.record(answer)
	}
	if cause == nil {
		hasRoom := r.keepAnswer(answer.Bytes()) == nil
		if (!hasRoom || r.isCrowdedOut(answer)) && !isOwedAnswer() {
			cause = pool.ErrNoMemory
		}
	}
	return answer, r.classify(cause)
}

// resources is what a single request's search may use. Its timeout counts from its arrival.
func (r *Request) resources(permit *pool.Permit, limits limit.Limits) solver.Resources {
	limits.Timeout = cmp.Or(limits.Timeout-time.Since(r.origin.Arrived), -1) // 0 would be no timeout
	return solver.Resources{Limits: limits, Ledger: r.service.Config.Ledger, Scheduler: permit}
}

// solve is the one call of the solver, for single requests and for lines alike. A search
// that others have left no memory for is run again, for as long as hasAwaitedMemory says so.
func (r *Request) solve(ctx context.Context, request *wire.SolveRequest, resources func() solver.Resources, hasAwaitedMemory func() bool) (*wire.Answer, error) {
	for {
		answer, cause := r.solveOnce(ctx, request, resources())
		if cause != nil || !r.isCrowdedOut(answer) || !hasAwaitedMemory() {
			return answer, cause
		}
	}
}

func (r *Request) solveOnce(ctx context.Context, request *wire.SolveRequest, resources solver.Resources) (*wire.Answer, error) {
	r.service.searches.Add(1)
	defer r.service.searches.Add(-1)
	defer r.hold(request.Bytes())()
	options := request.Options
	options.Resources = resources
	result, err := r.service.Solver.Solve(ctx, request.Puzzle, options)
	r.expanded.Add(result.Expanded)
	return &wire.Answer{Request: request, Result: result}, err
}

// isCrowdedOut reports that a search was starved while others held the memory.
func (r *Request) isCrowdedOut(answer *wire.Answer) bool {
	return isStarved(answer) && r.othersHoldMemory()
}

// isStarved reports that there was no memory for what takes very little: to
// start, or for a search that only shortens its answer, to find a first one.
func isStarved(answer *wire.Answer) bool {
	if answer == nil || answer.Status != solver.LimitReached || answer.StoppedBy != limit.Memory {
		return false
	}
	return answer.Expanded == 0 || answer.Request.Puzzle.IsAnytime(answer.Request.Options)
}

// ending records a single request's wait, and returns what makes its result no answer, if anything does.
func (r *Request) ending(permit *pool.Permit, stop limit.Reason, foundNothing bool) error {
	usage := permit.Usage()
	switch {
	case stop == limit.Abandoned:
		return stop
	case stop == limit.Timeout && foundNothing && !usage.HasRun && usage.Waited > 0:
		return errQueueTimeout
	}
	r.service.Metrics.Waited(usage.Waited)
	return nil
}

func (r *Request) record(answer *wire.Answer) {
	r.service.Metrics.Solve(answer.Request.Kind.Name, answer.Outcome, answer.Length())
}

// Generate draws boards.
func (r *Request) Generate(ctx context.Context, input wire.Input) (boards *wire.Boards, err *wire.Error) {
	defer r.catchPanic(&err)
	boards = new(wire.Boards)
	boards.Request, err = Decode(ctx, r, input, wire.ReadGenerate)
	if err != nil {
		return nil, err
	}
	permit := r.openPermit(pool.Request)
	defer r.closePermit(permit)
	options := boards.Request
	options.Resources = r.resources(permit, options.Limits)
	var cause error
	boards.Generated, cause = r.service.Solver.Generate(ctx, options)
	r.expanded.Add(boards.Expanded)
	if cause != nil {
		return nil, r.classify(cause)
	}
	r.service.Metrics.Effort("generate", boards.Effort, boards.StoppedBy)
	isEmpty := len(boards.Boards) == 0
	if isEmpty && boards.StoppedBy == limit.Memory && r.othersHoldMemory() {
		return nil, r.classify(pool.ErrNoMemory)
	}
	return boards, r.classify(cmp.Or(r.ending(permit, boards.StoppedBy, isEmpty), r.keepAnswer(boards.Bytes())))
}
