// Package jobservice runs requests about jobs, on the workers of a service. It stands
// apart from that package, so that a program that embeds the solver links no database.
package jobservice

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"slidesolver/internal/jobs"
	"slidesolver/internal/metrics"
	"slidesolver/internal/service"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

// unitRunner is the caller that units count as. No address or header value has a line end.
const unitRunner = "\njobs"

// Config sets up jobs. With no location, they are refused.
type Config struct {
	jobs.Settings
	// MaxTime is the cap on a job's timeout, and its default.
	MaxTime time.Duration
}

// Service answers requests about jobs.
type Service struct {
	Jobs   *jobs.Jobs
	config Config
	log    zerolog.Logger
}

// New lends the jobs the idle workers of work. Its owner closes its Jobs before the tables of work.
func New(work *service.Service, series *metrics.Metrics, log zerolog.Logger, config Config) *Service {
	s := &Service{config: config, log: log}
	s.Jobs = jobs.New(jobs.Config{
		Settings: config.Settings, Log: s.log, Solver: work.Solver, Workers: work.Config.Workers,
		InBackground: func(isAhead bool, search func(solver.Resources) error) (time.Duration, error) {
			return work.InBackground(unitRunner, isAhead, search)
		},
		OnUnit: series.WatchJobs(func() jobs.Stats { return s.Jobs.Stats() }),
	})
	return s
}

// SubmitJob stores a job, after a search that is long enough to settle an easy board.
func (s *Service) SubmitJob(ctx context.Context, r *service.Request, input wire.Input, key string) (*wire.Job, *wire.Error) {
	const attemptTime = 500 * time.Millisecond
	config := s.config
	request, err := service.Decode(ctx, r, input, func(input wire.Input, caps wire.Caps) (*wire.JobRequest, *wire.Error) {
		caps.Timeout = config.MaxTime
		return wire.ReadJob(input, caps)
	})
	if err != nil {
		return nil, err
	}
	limits := request.Options.Limits
	spec := jobs.Spec{
		Request: request.Canonical(limits.Timeout), Fingerprint: fmt.Sprintf("%x", sha256.Sum256([]byte(request.Fingerprint()))),
		Tag: request.Tag, Caller: r.Caller(), Puzzle: request.Exact, Limits: limits, UsesBeam: request.Options.Algorithm != solver.IDAStar,
	}
	matches := func(earlier jobs.Spec) bool {
		// A job of schema version 1 has no fingerprint, and does not say whether its timeout was the default.
		return earlier.Fingerprint == spec.Fingerprint || earlier.Fingerprint == "" && earlier.Request == request.Canonical(earlier.Limits.Timeout)
	}
	job, cause := s.Jobs.Submit(ctx, spec, jobs.Key{Text: key, Matches: matches}, func() (solver.Result, error) {
		attempt := *request.SolveRequest
		attempt.Options.Limits = limit.Limits{Timeout: min(limits.Timeout, attemptTime), MaxNodes: min(limits.MaxNodes, config.UnitNodes)}
		hasUnits := !request.Exact.Start.IsLine() // a line has no tables, and auto settles it whatever the limits
		if !hasUnits {
			attempt.Options.Algorithm = solver.Auto
		}
		r.RestartClock() // opening the database takes none of this time
		answer, err := r.Solve(ctx, &attempt, nil)
		// A job can wait for busy workers, and the bound of a search that was refused still holds.
		if err != nil && (err.Code != wire.Overloaded || !hasUnits) {
			return solver.Result{}, err
		}
		if known := request.Options.KnownSolution; known != nil && answer.Status != solver.Solved { // a refused search drops it
			answer.Status, answer.Moves, answer.BestCost = solver.Solved, solver.PathOf(known), len(known)
			answer.Algorithm, answer.Heuristic = solver.Given, solver.None
		}
		answer.Elapsed = r.Effort().CPU
		return answer.Result, nil
	})
	return s.showJob(ctx, job, cause)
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
	return Show(job)
}

// Show gives a job as its caller sees it.
func Show(job *jobs.Job) (*wire.Job, *wire.Error) {
	request, err := wire.ReadCanonical(job.Request)
	if err != nil {
		return nil, wire.Errorf(wire.JobsUnavailable, "this release cannot read the job, which a later one stored: %v", err)
	}
	answer := &wire.Answer{Request: request.SolveRequest, Result: solver.Result{Outcome: job.Outcome, Moves: solver.PathOf(job.Moves)}}
	return &wire.Job{
		ID: job.ID, State: string(job.State), Tag: job.Tag, Worked: job.Worked,
		IsRunning: job.State == jobs.Running, Answer: answer, ShareDone: job.ShareDone,
	}, nil
}

func (s *Service) classifyJobError(ctx context.Context, cause error) *wire.Error {
	config := s.config
	err, isClassified := errors.AsType[*wire.Error](cause)
	switch {
	case cause == nil || isClassified:
		return err
	case errors.Is(cause, jobs.ErrNotFound) && config.Location.IsFile():
		return wire.Errorf(wire.NotFound, "there is no such job; one is removed %v after its end. This server keeps its jobs in a file of its own, "+
			"so it has none of another replica's; replicas share jobs through one postgres:// URL in --database", config.Retention)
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
		return service.ShuttingDown()
	case ctx.Err() != nil:
		return wire.Errorf(wire.ClientLeft, "the client closed its side of the connection before the answer was ready")
	default:
		s.log.Warn().Err(cause).Msg("the jobs' database failed")
		return wire.Errorf(wire.JobsUnavailable, "the database for jobs is down or full, and the server's log says which; "+
			"jobs that were accepted go on once it is back")
	}
}
