package service

import (
	"context"
	"errors"
	"time"

	"slidesolver/internal/jobs"
	"slidesolver/internal/pool"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

// unitRunner is the caller that units count as. No address or header value has a line end.
const unitRunner = "\njobs"

// JobsConfig sets up jobs. With no location, they are refused.
type JobsConfig struct {
	jobs.Settings
	// MaxTime is the cap on a job's timeout, and its default.
	MaxTime time.Duration
}

func (s *Service) newJobs() *jobs.Jobs {
	return jobs.New(jobs.Config{
		Settings: s.Config.Jobs.Settings, Log: s.Config.Log, Solver: s.Solver, Workers: s.Config.Workers,
		InBackground: s.inBackground, OnUnit: s.Metrics.WatchJobs(func() jobs.Stats { return s.Jobs.Stats() }),
	})
}

// inBackground runs a search on one worker, whenever nothing else wants it.
func (s *Service) inBackground(search func(solver.Resources) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = s.Panicked("job", cause)
		}
	}()
	permit := s.Pool.Open(unitRunner, pool.Background)
	defer permit.Close()
	s.searches.Add(1)
	defer s.searches.Add(-1)
	return search(solver.Resources{Ledger: s.Config.Ledger, Scheduler: permit})
}

// SubmitJob stores a job, after a search that is long enough to settle an easy board.
func (r *Request) SubmitJob(ctx context.Context, input wire.Input, key string) (*wire.Job, *wire.Error) {
	const attemptTime = 500 * time.Millisecond
	config := r.service.Config.Jobs
	var request *wire.JobRequest
	err := r.read(ctx, input, func(input wire.Input, _ *limit.Limiter) *wire.Error {
		err := r.Reserve(readingCost(input.Body))
		if err == nil {
			request, err = wire.ReadJob(input, config.MaxTime)
		}
		return err
	})
	if r.releaseAll(); err != nil {
		return nil, err
	}
	limits := request.Options.Limits
	spec := jobs.Spec{Request: request.Canonical(), Puzzle: request.Exact, Limits: limits, UsesBeam: request.Options.Algorithm != solver.IDAStar}
	job, cause := r.service.Jobs.Submit(ctx, spec, key, func() (solver.Result, error) {
		attempt := *request.SolveRequest
		attempt.Options.Limits = limit.Limits{Timeout: min(limits.Timeout, attemptTime), MaxNodes: min(limits.MaxNodes, config.UnitNodes)}
		hasUnits := !request.Exact.Start.IsLine() // a line has no tables, and auto settles it whatever the limits
		if !hasUnits {
			attempt.Options.Algorithm = solver.Auto
		}
		r.origin.Arrived = time.Now() // opening the database takes none of this time
		answer, err := r.Solve(ctx, &attempt, nil)
		// A job can wait for busy workers, and the bound of a search that was refused still holds.
		if err != nil && (err.Code != wire.Overloaded || !hasUnits) {
			return solver.Result{}, err
		}
		return answer.Result, nil
	})
	return r.service.showJob(ctx, job, cause)
}

// Job reads a job.
func (s *Service) Job(ctx context.Context, id string) (*wire.Job, *wire.Error) {
	job, err := s.Jobs.Get(ctx, id)
	return s.showJob(ctx, job, err)
}

// CancelJob stops a job, which keeps its best answer.
func (s *Service) CancelJob(ctx context.Context, id string) (*wire.Job, *wire.Error) {
	job, err := s.Jobs.Cancel(ctx, id)
	return s.showJob(ctx, job, err)
}

// DeleteJob stops and removes a job.
func (s *Service) DeleteJob(ctx context.Context, id string) *wire.Error {
	return s.classifyJobError(ctx, s.Jobs.Delete(ctx, id))
}

func (s *Service) showJob(ctx context.Context, job *jobs.Job, cause error) (*wire.Job, *wire.Error) {
	if cause != nil {
		return nil, s.classifyJobError(ctx, cause)
	}
	request, err := wire.ReadCanonical(job.Request)
	if err != nil {
		return nil, wire.Errorf(wire.JobsUnavailable, "this release cannot read the job, which a later one stored: %v", err)
	}
	answer := &wire.Answer{Request: request.SolveRequest, Result: solver.Result{Outcome: job.Outcome, Moves: solver.PathOf(job.Moves)}}
	return &wire.Job{ID: job.ID, State: string(job.State), IsRunning: job.State == jobs.Running, Answer: answer, ShareDone: job.ShareDone}, nil
}

func (s *Service) classifyJobError(ctx context.Context, cause error) *wire.Error {
	config := s.Config.Jobs
	err, isClassified := errors.AsType[*wire.Error](cause)
	switch {
	case cause == nil || isClassified:
		return err
	case errors.Is(cause, jobs.ErrNotFound):
		return wire.Errorf(wire.NotFound, "there is no such job; one is removed %v after its end", config.Retention)
	case errors.Is(cause, jobs.ErrKeyReused):
		return wire.Errorf(wire.KeyReused, "this Idempotency-Key belongs to a job with another request; give each job a random key of its own")
	case errors.Is(cause, jobs.ErrTooManyRunning):
		return wire.Errorf(wire.Overloaded, "%d jobs are running, the most that --max-running-jobs allows; wait for one, or cancel one", config.MaxRunning)
	case errors.Is(cause, jobs.ErrTooManyStored):
		return wire.Errorf(wire.Overloaded, "%d jobs are stored, the most that --max-stored-jobs allows; delete some", config.MaxStored)
	case errors.Is(cause, jobs.ErrNoDatabase):
		return wire.Errorf(wire.JobsUnavailable, "this server has no database for jobs; start it with --database or SLIDESOLVER_DATABASE "+
			"set to the path of an SQLite file on a writable volume, or to a postgres:// URL")
	case errors.Is(context.Cause(ctx), limit.Shutdown):
		return ShuttingDown()
	case ctx.Err() != nil:
		return wire.Errorf(wire.ClientLeft, "the client closed its side of the connection before the answer was ready")
	default:
		s.Config.Log.Warn().Err(cause).Msg("the jobs' database failed")
		return wire.Errorf(wire.JobsUnavailable, "the database for jobs is down or full, and the server's log says which; "+
			"jobs that were accepted go on once it is back")
	}
}
