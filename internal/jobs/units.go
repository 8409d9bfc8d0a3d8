package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// River has no heartbeat: a unit counts as lost once it has been out for long enough.
// So each of these times on the wall is a little longer than the last.
const (
	// A unit that gets no worker in this time is left to other replicas.
	patience = time.Second
	// A unit splits after searchTime, and is given back if it has not even done that by splitTime.
	searchTime, splitTime = 10 * time.Second, 13 * time.Second
	// This leaves databaseTimeout to record it.
	lostAfter = splitTime + databaseTimeout
)

// retryAfter is the pause before a unit is offered again.
const retryAfter = time.Second

// Ending is how a unit's turn on a replica ended.
type Ending string

// The endings.
const (
	Searched Ending = "searched"
	Split    Ending = "split"
	// Declined is for want of a worker, memory or the database, or for a unit of another version.
	Declined Ending = "declined"
	// Stale is a unit that was recorded already, or whose job has ended.
	Stale   Ending = "stale"
	Errored Ending = "failed"
)

// Endings lists them all.
func Endings() []Ending { return []Ending{Searched, Split, Declined, Stale, Errored} }

// unitArgs is a unit in River's queue.
type unitArgs struct {
	// Version is the solver.UnitVersion of the replica that made it. It is no part
	// of River's kind, because River discards a lost unit of a kind that it does not know.
	Version   int    `json:"version"`
	Job       string `json:"job"`
	Threshold int    `json:"threshold"`
	Reversed  bool   `json:"reversed"`
	Prefix    string `json:"prefix"`
	// Share is its estimated part of the iteration.
	Share float64 `json:"share"`
}

func (unitArgs) Kind() string { return "unit" }

// beamArgs asks for a turn of the beam. No proof depends on it.
type beamArgs struct {
	Job          string `json:"job"`
	Milliseconds int64  `json:"milliseconds"`
}

func (beamArgs) Kind() string { return "beam" }

// steadyRetries replaces River's growing pauses, because a whole iteration waits for its last unit.
type steadyRetries struct{}

func (steadyRetries) NextRetry(*rivertype.JobRow) time.Time { return time.Now().Add(retryAfter) }

// startQueue has River give this process units until it stops working.
func (j *Jobs) startQueue(db *database, log *slog.Logger) (err error) {
	w, workers := worker{&j.config, db}, river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(w.workUnit))
	river.AddWorker(workers, river.WorkFunc(w.workBeam))
	db.queue, err = river.NewClient(db.driver, &river.Config{
		Logger: log, Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: j.config.Workers}},
		FetchCooldown: river.FetchCooldownMin, JobTimeout: lostAfter, RescueStuckJobsAfter: lostAfter,
		// However often a unit is lost, only the job's deadline ends it.
		MaxAttempts: math.MaxInt16, RetryPolicy: steadyRetries{},
		CompletedJobRetentionPeriod: time.Minute, CancelledJobRetentionPeriod: time.Minute,
	})
	if err != nil || j.working.Err() != nil {
		return err
	}
	// A file has one process as a rule, so its units that are out were lost with the last, and
	// need not wait for River to notice. If another process does have them, they run twice.
	if j.config.Location.file != "" {
		if _, err := db.ExecContext(j.working, `UPDATE river_job SET state = 'available' WHERE state = 'running'`); err != nil {
			return err
		}
	}
	return db.queue.Start(j.working)
}

// priority lets jobs that have had little time go before those that have had much.
func (j *Job) priority() int {
	priority := 1
	for _, worked := range []time.Duration{10 * time.Second, 5 * time.Minute, 2 * time.Hour} {
		if j.worked > worked {
			priority++
		}
	}
	return priority
}

// startIteration opens the unit that is the whole of the next iteration. As in auto, the beam
// runs beside it for a tenth of the time so far, up to what a unit may take.
func (d *database) startIteration(ctx context.Context, tx *sql.Tx, job *Job) error {
	const shortestTurn, longestTurn = 500 * time.Millisecond, 8 * time.Second
	job.ShareDone = 0
	// An iteration takes some six times as long as the last, so about one gets the longest turn.
	if turn := job.worked / 10; job.UsesBeam && shortestTurn < turn && turn < 6*longestTurn {
		_, err := d.queue.InsertTx(ctx, tx, beamArgs{job.ID, min(turn, longestTurn).Milliseconds()}, &river.InsertOpts{Priority: job.priority()})
		if err != nil {
			return err
		}
	}
	return d.openUnits(ctx, tx, job, []solver.Part{{Unit: solver.Unit{Threshold: job.LowerBound}, Nodes: 1}}, 1)
}

// openUnits adds units to a job's iteration and to the queue. They divide a share by their sizes.
func (d *database) openUnits(ctx context.Context, tx *sql.Tx, job *Job, parts []solver.Part, share float64) error {
	var nodes float64
	for _, part := range parts {
		nodes += part.Nodes
	}
	queued := make([]river.InsertManyParams, len(parts))
	for i, part := range parts {
		args := unitArgs{solver.UnitVersion, job.ID, part.Threshold, part.Reversed, spell(part.Prefix), share * part.Nodes / nodes}
		queued[i] = river.InsertManyParams{Args: args, InsertOpts: &river.InsertOpts{Priority: job.priority()}}
		if _, err := tx.ExecContext(ctx, `INSERT INTO open_units VALUES ($1, $2, $3, $4)`, args.key()...); err != nil {
			return err
		}
	}
	_, err := d.queue.InsertManyTx(ctx, tx, queued)
	return err
}

// key is the unit's row in open_units.
func (a unitArgs) key() []any { return []any{a.Job, a.Threshold, a.Reversed, a.Prefix} }

// ofJob is the condition for River's rows of one job.
func ofJob(id string) (string, river.NamedArgs) {
	return "args->>'job' = @job", river.NamedArgs{"job": id}
}

// stopUnits frees the workers and the queue of a job that has ended. If it fails, or
// there are more, whichever of the units is taken next comes here again.
func (d *database) stopUnits(ctx context.Context, id string) {
	const most = 1000
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), databaseTimeout) // the caller may be one of them
	defer cancel()
	_, _ = d.queue.JobDeleteMany(ctx, river.NewJobDeleteManyParams().States(rivertype.JobStateAvailable).Where(ofJob(id)).First(most))
	running, err := d.queue.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).Where(ofJob(id)).First(most))
	if err != nil {
		return
	}
	for _, unit := range running.Jobs {
		_, _ = d.queue.JobCancel(ctx, unit.ID)
	}
}

// worker does what River hands to this process.
type worker struct {
	*Config
	db *database
}

var errStale = errors.New("nothing waits for this unit")

// declinedError is a cause that is no fault of the unit's, which goes back to the queue whole.
type declinedError struct{ error }

func (e declinedError) Unwrap() error { return e.error }

// runningJob loads a job, or returns errStale if it has no more need of work.
func (w worker) runningJob(ctx context.Context, id string) (*Job, error) {
	job, err := load(ctx, w.db, "id = $1", id)
	if errors.Is(err, ErrNotFound) || err == nil && (job.State != Running || !time.Now().Before(job.deadline())) {
		w.db.stopUnits(ctx, id)
		return nil, errStale
	}
	return job, err
}

func (w worker) workUnit(ctx context.Context, queued *river.Job[unitArgs]) error {
	started := time.Now()
	result, err := w.searchAndRecord(ctx, queued)
	ending, verdict := Searched, error(nil)
	_, isDeclined := errors.AsType[declinedError](err)
	switch {
	case errors.Is(err, errStale) || errors.Is(err, ErrNotFound):
		ending = Stale
	case isDeclined:
		ending, verdict = Declined, river.JobSnooze(retryAfter)
	case err != nil:
		ending, verdict = Errored, w.fail(ctx, queued, err)
	case len(result.Parts) > 0:
		ending = Split
	}
	w.OnUnit(ending, result.Expanded)
	unit := queued.Args
	w.Log.Debug().Str("job", unit.Job).Int("threshold", unit.Threshold).Bool("reversed", unit.Reversed).Str("prefix", unit.Prefix).
		Str("ending", string(ending)).Int("parts", len(result.Parts)).Int("length", len(result.Moves)).Int64("nodes_expanded", result.Expanded).
		Dur("search_ms", result.Elapsed).Dur("duration_ms", time.Since(started)).Err(err).Msg("unit")
	return verdict
}

// fail has River try a unit again after a bug, in case another replica does better, and then gives the job up.
func (w worker) fail(ctx context.Context, queued *river.Job[unitArgs], cause error) error {
	const tries = 5
	w.Log.Error().Str("job", queued.Args.Job).Err(cause).Msg("a unit failed")
	if queued.Attempt >= tries {
		_, _ = w.db.change(ctx, queued.Args.Job, func(_ *sql.Tx, job *Job) error { // or else the next try comes here
			job.State = Failed
			return nil
		})
	}
	return cause
}

func (w worker) searchAndRecord(ctx context.Context, queued *river.Job[unitArgs]) (result solver.UnitResult, err error) {
	unit := queued.Args
	job, err := w.runningJob(ctx, unit.Job)
	switch {
	case err != nil:
		return result, declinedError{err}
	case unit.Version != solver.UnitVersion:
		return result, declinedError{fmt.Errorf("the unit has version %d, and this release knows %d", unit.Version, solver.UnitVersion)}
	}
	prefix, err := readMoves(unit.Prefix)
	if err != nil {
		return result, err
	}
	subtree := solver.Unit{Threshold: unit.Threshold, Reversed: unit.Reversed, Prefix: prefix}
	// The node limit is checked between units, so these must be small beside it.
	nodes := min(w.UnitNodes, max(job.Limits.MaxNodes/100, 1))
	const workedBeforeBuild = 10 * time.Second // as for a request
	err = w.InBackground(func(resources solver.Resources) (err error) {
		resources.Limits.Timeout = min(splitTime, time.Until(job.deadline()))
		result, err = w.Solver.SearchUnit(ctx, job.Puzzle, subtree, solver.UnitOptions{
			Nodes: nodes, Patience: patience, SearchTime: searchTime,
			UpperBound: job.BestCost, MayBuildSpare: job.worked >= workedBeforeBuild, Resources: resources,
		})
		return err
	})
	if err != nil && limit.ReasonOf(err) == "" {
		return result, err
	}
	if err == nil {
		_, err = w.db.change(ctx, unit.Job, func(tx *sql.Tx, job *Job) error { return w.record(ctx, tx, job, queued, result) })
	}
	if err != nil {
		return result, declinedError{err}
	}
	return result, nil
}

// record puts a unit's result in the place of the unit.
func (w worker) record(ctx context.Context, tx *sql.Tx, job *Job, queued *river.Job[unitArgs], result solver.UnitResult) error {
	unit := queued.Args
	err := tx.QueryRowContext(ctx, `DELETE FROM open_units WHERE (job_id, threshold, reversed, prefix) = ($1, $2, $3, $4) RETURNING prefix`,
		unit.key()...).Scan(new(string))
	if errors.Is(err, sql.ErrNoRows) {
		return errStale
	}
	if err != nil {
		return err
	}
	if _, err := river.JobCompleteTx[riverdriver.Driver[*sql.Tx]](ctx, tx, queued); err != nil {
		return err
	}
	job.count(result.Effort)
	job.offer(result.Moves, solver.IDAStar, solver.PatternDB)
	switch {
	case job.BestCost <= job.LowerBound:
		return nil
	case len(result.Parts) > 0:
		return w.db.openUnits(ctx, tx, job, result.Parts, unit.Share)
	}
	job.ShareDone = min(job.ShareDone+unit.Share, 1)
	var hasMore bool
	err = tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM open_units WHERE job_id = $1)`, job.ID).Scan(&hasMore)
	if err != nil || hasMore {
		return err
	}
	job.LowerBound += 2 // all solutions have the same parity
	if job.BestCost <= job.LowerBound {
		return nil
	}
	return w.db.startIteration(ctx, tx, job)
}

// workBeam is never tried again: the next iteration has a turn of its own.
func (w worker) workBeam(ctx context.Context, queued *river.Job[beamArgs]) error {
	job, err := w.runningJob(ctx, queued.Args.Job)
	var result solver.Result
	if err == nil {
		err = w.InBackground(func(resources solver.Resources) (err error) {
			resources.Limits.Timeout = time.Duration(queued.Args.Milliseconds) * time.Millisecond
			result, err = w.Solver.Solve(ctx, solver.Sliding{Problem: job.Puzzle.Problem()}, solver.Options{Algorithm: solver.Beam, Resources: resources})
			return err
		})
	}
	if err == nil && result.Status == solver.Solved {
		_, err = w.db.change(ctx, job.ID, func(_ *sql.Tx, job *Job) error {
			job.count(result.Effort)
			job.offer(solver.MovesOf[sliding.Move](result), result.Algorithm, result.Heuristic)
			return nil
		})
	}
	w.Log.Debug().Str("job", queued.Args.Job).Int("length", len(solver.MovesOf[sliding.Move](result))).Dur("search_ms", result.Elapsed).Err(err).Msg("beam")
	return nil
}
