package jobs

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// River has no heartbeat: a unit counts as lost once it has been out for long enough.
// So each of these times on the wall is a little longer than the last.
const (
	// A unit that gets no worker in this time goes back to the queue.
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
	// Declined is for want of a worker or the database.
	Declined Ending = "declined"
	// Left is for a replica with the memory, the tables or the version that the unit needs.
	Left Ending = "left"
	// Stale is a unit that was recorded already, or whose job or iteration has ended.
	Stale   Ending = "stale"
	Errored Ending = "failed"
)

// Endings lists them all.
func Endings() []Ending { return []Ending{Searched, Split, Declined, Left, Stale, Errored} }

// worker does what River hands to this process.
type worker struct {
	*Jobs
	db *database
}

const (
	errStale        refusal = "nothing waits for this unit"
	errOtherVersion refusal = "another replica has the unit's version"
)

// leftError is the reason that a unit has been put back in the queue already.
type leftError struct{ error }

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
	taken := time.Now()
	result, err := w.searchAndRecord(ctx, queued)
	ending, verdict := Searched, error(nil)
	_, isDeclined := errors.AsType[declinedError](err)
	_, isLeft := errors.AsType[leftError](err)
	switch {
	case isLeft:
		ending = Left
	case errors.Is(err, errStale) || errors.Is(err, ErrNotFound):
		ending = Stale
	case isDeclined:
		ending, verdict = Declined, river.JobSnooze(retryAfter)
	case err != nil:
		ending, verdict = Errored, w.fail(ctx, queued, err)
	case len(result.Parts) > 0:
		ending = Split
	}
	w.config.OnUnit(ending, result.Expanded)
	unit := queued.Args
	w.config.Log.Debug().Str("job", unit.Job).Int("threshold", unit.Threshold).Bool("reversed", unit.Reversed).Str("prefix", unit.Prefix).
		Str("ending", string(ending)).Int("parts", len(result.Parts)).Int("length", len(result.Moves)).Int64("nodes_expanded", result.Expanded).
		Dur("search_ms", result.Elapsed).Dur("duration_ms", time.Since(taken)).Err(err).Msg("unit")
	return verdict
}

// fail has River try a unit again after a bug, in case another replica does better, and then gives the job up.
func (w worker) fail(ctx context.Context, queued *river.Job[unitArgs], cause error) error {
	const tries = 5
	w.config.Log.Error().Str("job", queued.Args.Job).Err(cause).Msg("a unit failed")
	if queued.Attempt >= tries {
		_, _ = w.db.end(ctx, queued.Args.Job, Failed) // or else the next try comes here
	}
	return cause
}

func (w worker) searchAndRecord(ctx context.Context, queued *river.Job[unitArgs]) (result solver.UnitResult, err error) {
	unit := queued.Args
	job, err := w.runningJob(ctx, unit.Job)
	switch {
	case err != nil:
		return result, declinedError{err}
	case unit.Version != job.unitVersion:
		return result, errStale
	case unit.Version != solver.UnitVersion && w.others.Load().unitVersions[unit.Version]:
		return result, w.leave(ctx, job, queued, errOtherVersion)
	case unit.Version != solver.UnitVersion:
		err := w.save(ctx, job.ID, func(tx *sql.Tx, job *Job) error { return w.restartIteration(ctx, tx, job) })
		return result, cmp.Or[error](err, errStale)
	}
	result, err = w.search(ctx, job, unit)
	stop := limit.ReasonOf(err)
	if err == nil || result.Elapsed >= patience { // one that fits tables may use up its time
		w.hasWorked.Store(true)
	} else if stop == limit.Timeout || stop == limit.Memory {
		w.hasLacked.Store(true)
	}
	switch {
	case errors.Is(err, solver.ErrWeakTables) || stop == limit.Memory:
		return result, w.leave(ctx, job, queued, err)
	case stop != "":
		return result, declinedError{err}
	case err != nil:
		return result, err
	}
	return result, w.save(ctx, job.ID, func(tx *sql.Tx, job *Job) error { return w.record(ctx, tx, job, queued, result) })
}

func (w worker) search(ctx context.Context, job *Job, unit unitArgs) (result solver.UnitResult, err error) {
	prefix, err := readMoves(unit.Prefix)
	if err != nil {
		return result, err
	}
	result.Elapsed, err = w.inBackground(job, func(resources solver.Resources) (err error) {
		resources.Limits.Timeout = min(splitTime, time.Until(job.deadline()))
		result, err = w.config.Solver.SearchUnit(ctx, job.Puzzle, solver.Unit{Threshold: unit.Threshold, Reversed: unit.Reversed, Prefix: prefix}, solver.UnitOptions{
			Nodes: job.unitNodes(w.config.UnitNodes), Patience: patience, SearchTime: searchTime, Elsewhere: w.others.Load().tables,
			UpperBound: job.BestCost, Resources: resources,
		})
		return err
	})
	return result, err
}

func (w worker) inBackground(job *Job, search func(solver.Resources) error) (time.Duration, error) {
	return w.config.InBackground(job.rank().queue == newJobsQueue, search)
}

// unitNodes lowers the size of unit to what the job's speed so far fits well within searchTime.
// The node limit is checked between units, so they must be small beside that too.
func (j *Job) unitNodes(wanted int64) int64 {
	const leastSpeed = 4e6 // nodes a second; a job's first moments may show less than its units will have
	speed := max(float64(j.Expanded)/max(j.Worked, time.Second).Seconds(), leastSpeed)
	return max(min(wanted, int64(speed*searchTime.Seconds()/4), j.Limits.MaxNodes/100), 1)
}

// save is change for a unit, which goes back to the queue if the database fails.
func (w worker) save(ctx context.Context, id string, edit func(*sql.Tx, *Job) error) error {
	if _, err := w.db.change(ctx, id, edit); err != nil {
		w.noteFailure(ctx, err)
		return declinedError{err}
	}
	return nil
}

// leave gives a unit to the replicas that are better suited. They have it at once, and this
// worker then pauses, or it would take every unit in the queue out of their reach in turn.
func (w worker) leave(ctx context.Context, job *Job, queued *river.Job[unitArgs], why error) error {
	err := transact(ctx, w.db.DB, func(tx *sql.Tx) error {
		if _, err := river.JobCompleteTx[riverdriver.Driver[*sql.Tx]](ctx, tx, queued); err != nil {
			return err
		}
		return w.db.enqueue(ctx, tx, job, queued.Args)
	})
	if err != nil {
		return declinedError{err}
	}
	select {
	case <-time.After(upkeepInterval):
	case <-ctx.Done():
	}
	return leftError{why}
}

// restartIteration replaces the units of a version that no replica knows. The bound and the best solution stay.
func (w worker) restartIteration(ctx context.Context, tx *sql.Tx, job *Job) error {
	if job.unitVersion == solver.UnitVersion {
		return errStale
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM open_units WHERE job_id = $1`, job.ID); err != nil {
		return err
	}
	return w.db.startIteration(ctx, tx, job)
}

// record puts a unit's result in the place of the unit.
func (w worker) record(ctx context.Context, tx *sql.Tx, job *Job, queued *river.Job[unitArgs], result solver.UnitResult) error {
	unit := queued.Args
	if unit.Version != job.unitVersion { // the iteration was begun again during the search
		return errStale
	}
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
	job.LowerBound = solver.Unit{Threshold: unit.Threshold}.NextBound()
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
		result.Elapsed, err = w.inBackground(job, func(resources solver.Resources) (err error) {
			resources.Limits.Timeout = time.Duration(queued.Args.Milliseconds) * time.Millisecond
			options := solver.Options{Algorithm: solver.Beam, Resources: resources}
			if job.Status == solver.Solved {
				options.KnownSolution = job.Moves
			}
			result, err = w.config.Solver.Solve(ctx, solver.Sliding{Problem: job.Puzzle.Problem()}, options)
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
	w.config.Log.Debug().Str("job", queued.Args.Job).Int("length", len(solver.MovesOf[sliding.Move](result))).Dur("search_ms", result.Elapsed).Err(err).Msg("beam")
	return nil
}
