package service

import (
	"context"
	"errors"

	"slidesolver/internal/pool"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

// Verify replays moves as it reads them, and reviews them if asked.
func (r *Request) Verify(ctx context.Context, input wire.Input) (verdict *wire.Verdict, err *wire.Error) {
	defer r.catchPanic(&err)
	var request *wire.VerifyRequest
	err = r.read(ctx, input, func(input wire.Input, _ *limit.Limiter) (err *wire.Error) {
		cost := readingCost(input.Body)
		if err = r.Reserve(cost); err == nil {
			defer r.Release(cost)
			request, err = wire.ReadVerify(input, r.service.Config.Caps)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	permit := r.openPermit(pool.Request)
	defer r.closePermit(permit)
	verdict, err = r.replay(ctx, request, permit)
	if r.releaseAll(); err != nil {
		return nil, err
	}
	if request.Review {
		if err = r.review(ctx, request, verdict, r.resources(permit, request.Limits)); err == nil {
			err = r.classify(r.ending(permit, verdict.StoppedBy, true))
		}
	}
	if err != nil {
		return nil, err
	}
	return verdict, r.classify(r.keepAnswer(verdict.Bytes()))
}

// replay has no timeout and outlasts a shutdown, since the caps on the body and on moves keep it short.
func (r *Request) replay(ctx context.Context, request *wire.VerifyRequest, permit *pool.Permit) (*wire.Verdict, *wire.Error) {
	cost := request.MovesCost()
	if err := r.Reserve(cost); err != nil {
		return nil, err
	}
	defer r.Release(cost)
	return request.Replay(r.pauseBy(limit.New(ctx, limit.Limits{}, permit)))
}

// pauseBy lets the reading of moves give way to other work. It is nil if the limiter is.
func (r *Request) pauseBy(limiter *limit.Limiter) func() *wire.Error {
	if limiter == nil {
		return nil
	}
	return func() *wire.Error {
		if cause := limiter.Yield(); !errors.Is(cause, limit.Shutdown) {
			return r.classify(cause)
		}
		return nil
	}
}

// review adds to a verdict. It is a search like any other.
func (r *Request) review(ctx context.Context, request *wire.VerifyRequest, verdict *wire.Verdict, resources solver.Resources) *wire.Error {
	defer r.hold(request.Bytes() + verdict.Bytes())()
	review, cause := r.service.Solver.Review(ctx, request.Problem, verdict.Moves, resources)
	r.expanded.Add(review.Expanded)
	if cause == nil {
		r.service.Metrics.Effort("review", review.Effort, review.StoppedBy)
		verdict.AddReview(request, review)
	}
	return r.classify(cause)
}
