package jobs

import (
	"context"
	"database/sql"
	"math"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"slidesolver/internal/solver"
)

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

// key is the unit's row in open_units.
func (a unitArgs) key() []any { return []any{a.Job, a.Threshold, a.Reversed, a.Prefix} }

// beamArgs asks for a turn of the beam. No proof depends on it.
type beamArgs struct {
	Job          string `json:"job"`
	Milliseconds int64  `json:"milliseconds"`
}

func (beamArgs) Kind() string { return "beam" }

// newJobsQueue has the units of jobs that have had little work. A process takes as many of them as it has
// workers, beside those of the default queue, so they need not wait for a unit of an older job to end.
const newJobsQueue = "new"

// rank is the place of a job's units in the queues.
type rank struct {
	queue    string
	priority int
}

// rank lets jobs that have had little time go before those that have had much.
func (j *Job) rank() rank {
	switch {
	case j.Worked < 3*time.Second:
		return rank{newJobsQueue, 1}
	case j.Worked < 10*time.Second:
		return rank{newJobsQueue, 2}
	case j.Worked < 5*time.Minute:
		return rank{river.QueueDefault, 2}
	case j.Worked < 2*time.Hour:
		return rank{river.QueueDefault, 3}
	}
	return rank{river.QueueDefault, 4}
}

func (r rank) options() *river.InsertOpts {
	return &river.InsertOpts{Queue: r.queue, Priority: r.priority}
}

// steadyRetries replaces River's growing pauses, because a whole iteration waits for its last unit.
type steadyRetries struct{}

func (steadyRetries) NextRetry(*rivertype.JobRow) time.Time { return time.Now().Add(retryAfter) }

// newQueue returns a client that gives units to a worker once it is started.
func newQueue(w worker) (*river.Client[*sql.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(w.workUnit))
	river.AddWorker(workers, river.WorkFunc(w.workBeam))
	river.AddWorker(workers, river.WorkFunc(w.workReport))
	each := river.QueueConfig{MaxWorkers: max(w.config.Workers, 1)}
	return river.NewClient(w.db.driver, &river.Config{
		Logger: riverLog(w.config.Log), Schema: w.db.schema, Workers: workers,
		Queues: map[string]river.QueueConfig{newJobsQueue: each, river.QueueDefault: each},
		// Only polling finds the units that have changed their queue.
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: time.Second / 4, JobTimeout: lostAfter,
		// However often a unit is lost, only the job's deadline ends it.
		MaxAttempts: math.MaxInt16, RetryPolicy: steadyRetries{},
		CompletedJobRetentionPeriod: time.Minute, CancelledJobRetentionPeriod: time.Minute,
	})
}

// startIteration opens the unit that is the whole of the iteration at the job's bound. As in
// auto, the beam runs beside it for a tenth of the time so far, up to what a unit may take.
func (d *database) startIteration(ctx context.Context, tx *sql.Tx, job *Job) error {
	const shortestTurn, longestTurn = 500 * time.Millisecond, 8 * time.Second
	job.ShareDone, job.unitVersion = 0, solver.UnitVersion
	// An iteration takes some six times as long as the last, so about one gets the longest turn.
	if turn := job.Worked / 10; job.UsesBeam && shortestTurn < turn && turn < 6*longestTurn {
		if _, err := d.queue.InsertTx(ctx, tx, beamArgs{job.ID, min(turn, longestTurn).Milliseconds()}, job.rank().options()); err != nil {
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
	units := make([]unitArgs, len(parts))
	for i, part := range parts {
		units[i] = unitArgs{job.unitVersion, job.ID, part.Threshold, part.Reversed, spell(part.Prefix), share * part.Nodes / nodes}
		if _, err := tx.ExecContext(ctx, `INSERT INTO open_units VALUES ($1, $2, $3, $4)`, units[i].key()...); err != nil {
			return err
		}
	}
	return d.enqueue(ctx, tx, job, units...)
}

func (d *database) enqueue(ctx context.Context, tx *sql.Tx, job *Job, units ...unitArgs) error {
	const mostAtOnce = 1000 // a statement has a bounded number of parameters
	for chunk := range slices.Chunk(units, mostAtOnce) {
		queued := make([]river.InsertManyParams, len(chunk))
		for i, unit := range chunk {
			queued[i] = river.InsertManyParams{Args: unit, InsertOpts: job.rank().options()}
		}
		if _, err := d.queue.InsertManyTx(ctx, tx, queued); err != nil {
			return err
		}
	}
	return nil
}

// queuedJobs selects the id of each job that has a unit in the queue or under way.
const queuedJobs = `SELECT args->>'job' FROM river_job WHERE kind = 'unit' AND finalized_at IS NULL`

// requeue queues all open units of a job, unless the queue has some of them.
func (d *database) requeue(ctx context.Context, tx *sql.Tx, job *Job) error {
	scan := func(row *sql.Rows, unit *unitArgs) error {
		*unit = unitArgs{Version: job.unitVersion, Job: job.ID}
		return row.Scan(&unit.Threshold, &unit.Reversed, &unit.Prefix)
	}
	units, err := collect(ctx, tx, scan, `SELECT threshold, reversed, prefix FROM open_units
		WHERE job_id = $1 AND $1 NOT IN (`+queuedJobs+`) ORDER BY length(prefix)`, job.ID)
	if err != nil {
		return err
	}
	for i := range units {
		units[i].Share = (1 - job.ShareDone) / float64(len(units))
	}
	return d.enqueue(ctx, tx, job, units...)
}

// rerank gives a job's rank to the units that it has queued already.
func rerank(ctx context.Context, tx *sql.Tx, job *Job) error {
	rank := job.rank()
	_, err := tx.ExecContext(ctx, `UPDATE river_job SET queue = $1, priority = $2 WHERE args->>'job' = $3 AND finalized_at IS NULL`,
		rank.queue, rank.priority, job.ID)
	return err
}

// offerRunning puts units that are under way back in the queue. River's own
// rescue runs only twice a minute, on a leader that may be the replica that is lost.
const offerRunning = `UPDATE river_job SET state = 'available' WHERE state = 'running'`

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
