// Package jobs runs proofs that outlast a connection and a process, on all the
// replicas that share a database.
//
// A job is IDA*, with each iteration cut into units (solver.Unit). River hands units to
// replicas, and hands out again those that were lost. It may run one twice, so the
// proof does not rest on it, but on the table open_units, which covers all that is left of
// the iteration. One transaction takes a unit out of it and puts the unit's parts in; a
// second result for that unit finds no row, and counts for nothing. The lower
// bound rises when no row is left.
//
//	jobs.go      what callers do with jobs, and the upkeep
//	job.go       a job, its rules and its row
//	units.go     searching and recording units
//	database.go  SQLite, PostgreSQL and the migrations
package jobs

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"slidesolver/internal/solver"
)

// The reasons for a refusal. Any other error is the database's.
var (
	ErrNoDatabase     = errors.New("there is no database")
	ErrNotFound       = errors.New("there is no such job")
	ErrKeyReused      = errors.New("the key is that of a job with another request")
	ErrTooManyRunning = errors.New("too many jobs are running")
	ErrTooManyStored  = errors.New("too many jobs are stored")
)

const (
	// databaseTimeout bounds each visit to the database, so that one which hangs counts as down.
	databaseTimeout = 5 * time.Second
	upkeepInterval  = 5 * time.Second
)

// Settings is what an operator chooses.
type Settings struct {
	Location              Location
	MaxRunning, MaxStored int
	// Retention is how long a job is kept after its end.
	Retention time.Duration
	// UnitNodes is the size of unit to aim for.
	UnitNodes int64
}

// Config sets up Jobs.
type Config struct {
	Settings
	Log    zerolog.Logger
	Solver *solver.Solver
	// Workers is how many units this process takes at once.
	Workers int
	// InBackground runs a search with what requests leave of the process.
	InBackground func(search func(solver.Resources) error) error
	// OnUnit hears how each unit has ended. Any goroutine may call it.
	OnUnit func(ending Ending, nodes int64)
}

// Jobs is one process's hold on the jobs of a database. Any goroutine may use it.
type Jobs struct {
	config Config
	// working ends when this process must take no more units.
	working     context.Context
	stopWorking context.CancelFunc
	// opening holds a token while the database is being opened, and for good after Close.
	opening chan struct{}
	opened  atomic.Pointer[database]
	stats   atomic.Pointer[Stats]
}

// New opens nothing yet. The owner must Close the result.
func New(config Config) *Jobs {
	j := &Jobs{config: config, opening: make(chan struct{}, 1)}
	j.working, j.stopWorking = context.WithCancel(context.Background())
	j.stats.Store(new(Stats))
	return j
}

// visit runs some work on the database. The first to succeed also migrates it, and starts
// taking its units. A file that does not exist yet has no jobs, and only mayCreate makes it.
func (j *Jobs) visit(ctx context.Context, mayCreate bool, work func(context.Context, *database) error) error {
	db := j.opened.Load()
	switch location := j.config.Location; {
	case db != nil:
	case location == Location{}:
		return ErrNoDatabase
	case !mayCreate && location.isMissingFile():
		return ErrNotFound
	default:
		var err error
		if db, err = j.open(ctx); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	return work(ctx, db)
}

func (j *Jobs) open(ctx context.Context) (*database, error) {
	select {
	case j.opening <- struct{}{}:
		defer func() { <-j.opening }()
	case <-time.After(databaseTimeout):
		return nil, errors.New("the database is still being opened")
	}
	// A migration may take longer than a visit, and would never end if each try were cut short.
	const migrationTimeout = 5 * time.Minute
	ctx, cancel := context.WithTimeout(ctx, migrationTimeout)
	defer cancel()
	if db := j.opened.Load(); db != nil {
		return db, nil
	}
	db, err := j.config.Location.open(ctx)
	if err != nil {
		return nil, err
	}
	log := slog.New(zerolog.NewSlogHandler(j.config.Log.Level(max(j.config.Log.GetLevel(), zerolog.WarnLevel))))
	if err = db.migrate(ctx, log); err == nil {
		err = j.startQueue(db, log)
	}
	if err != nil {
		db.close()
		return nil, err
	}
	j.opened.Store(db)
	return db, nil
}

// Submit stores a job. It first calls attempt, for a short search that may settle
// the puzzle. A key that is not empty gives the job that it gave before, if that is still stored.
func (j *Jobs) Submit(ctx context.Context, spec Spec, key string, attempt func() (solver.Result, error)) (job *Job, err error) {
	created, keyHash := time.Now().Truncate(time.Millisecond), ""
	if key != "" {
		keyHash = fmt.Sprintf("%x", sha256.Sum256([]byte(key)))
	}
	findEarlier := func(ctx context.Context, from querier) (err error) {
		job, err = load(ctx, from, "key_hash = $1", keyHash)
		switch {
		case errors.Is(err, ErrNotFound):
			return nil
		case err == nil && job.Request != spec.Request:
			return ErrKeyReused
		}
		return err
	}
	err = j.visit(ctx, true, func(ctx context.Context, db *database) error { return findEarlier(ctx, db) })
	if err != nil || job != nil {
		return shown(job, err)
	}
	first, err := attempt()
	if err != nil {
		return nil, err
	}
	err = j.visit(ctx, true, func(ctx context.Context, db *database) error {
		return db.transact(ctx, func(tx *sql.Tx) error {
			if _, err := tx.ExecContext(ctx, db.lockAll); err != nil {
				return err
			}
			if err := findEarlier(ctx, tx); err != nil || job != nil {
				return err
			}
			job = newJob(spec, first, created)
			if err := j.checkRoom(ctx, tx, job); err != nil {
				return err
			}
			if err := job.insert(ctx, tx, keyHash); err != nil || job.State != Running {
				return err
			}
			return db.startIteration(ctx, tx, job)
		})
	})
	return shown(job, err)
}

func (j *Jobs) checkRoom(ctx context.Context, tx *sql.Tx, job *Job) error {
	stats, err := count(ctx, tx)
	switch {
	case err != nil:
		return err
	case stats.Stored >= j.config.MaxStored:
		return ErrTooManyStored
	case job.State == Running && stats.Running >= j.config.MaxRunning:
		return ErrTooManyRunning
	}
	return nil
}

// shown readies a job for its caller, to whom the time that has elapsed is that on the wall.
func shown(job *Job, err error) (*Job, error) {
	if err != nil {
		return nil, err
	}
	job.settle(time.Now())
	job.Elapsed = max(0, job.updated.Sub(job.created))
	return job, nil
}

// Get reads a job.
func (j *Jobs) Get(ctx context.Context, id string) (job *Job, err error) {
	err = j.visitJob(ctx, id, func(ctx context.Context, db *database) (err error) {
		job, err = load(ctx, db, "id = $1", id)
		if err == nil && job.State == Running && !time.Now().Before(job.deadline()) {
			job, err = db.change(ctx, id, func(*sql.Tx, *Job) error { return nil })
		}
		return err
	})
	return shown(job, err)
}

// Cancel stops a job, unless it has ended.
func (j *Jobs) Cancel(ctx context.Context, id string) (job *Job, err error) {
	err = j.visitJob(ctx, id, func(ctx context.Context, db *database) (err error) {
		job, err = db.change(ctx, id, func(_ *sql.Tx, job *Job) error {
			job.State = Cancelled
			return nil
		})
		return err
	})
	return shown(job, err)
}

// Delete stops and removes a job.
func (j *Jobs) Delete(ctx context.Context, id string) error {
	return j.visitJob(ctx, id, func(ctx context.Context, db *database) error {
		err := db.QueryRowContext(ctx, `DELETE FROM jobs WHERE id = $1 RETURNING id`, id).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrNotFound
		}
		if err == nil {
			db.stopUnits(ctx, id)
		}
		return err
	})
}

// visitJob keeps from the database what cannot be an id, some of which PostgreSQL would refuse as text.
func (j *Jobs) visitJob(ctx context.Context, id string, work func(context.Context, *database) error) error {
	return j.visit(ctx, false, func(ctx context.Context, db *database) error {
		if strings.Trim(id, idLetters) != "" {
			return ErrNotFound
		}
		return work(ctx, db)
	})
}

// change lets edit alter a job that is running, in one transaction that holds the job's
// row. It returns the job as it then stands, and stops its units if it has just ended.
func (d *database) change(ctx context.Context, id string, edit func(*sql.Tx, *Job) error) (job *Job, err error) {
	wasRunning := false
	err = d.transact(ctx, func(tx *sql.Tx) (err error) {
		job, err = load(ctx, tx, "id = $1"+d.lockRow, id)
		if wasRunning = err == nil && job.State == Running; !wasRunning {
			return err
		}
		now := time.Now()
		if job.settle(now); job.State == Running {
			if err := edit(tx, job); err != nil {
				return err
			}
			job.settle(now)
		}
		return job.save(ctx, tx)
	})
	if err == nil && wasRunning && job.State != Running {
		d.stopUnits(ctx, id)
	}
	return job, err
}

// Stats describes the jobs of the whole database, as of the last upkeep.
type Stats struct {
	Running, Stored int
	// LongestStall is the longest that a running job has now gone with no unit recorded.
	LongestStall time.Duration
	// IsDown says that the database failed, and the rest is from before that.
	IsDown bool
}

// Stats never waits for the database.
func (j *Jobs) Stats() Stats { return *j.stats.Load() }

func count(ctx context.Context, from querier) (stats Stats, err error) {
	now, stalled := time.Now().UnixMilli(), int64(0)
	err = from.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM jobs), count(*), coalesce(min(updated_ms), $1)
		FROM jobs WHERE state = 'running' AND deadline_ms > $1`, now).Scan(&stats.Stored, &stats.Running, &stalled)
	stats.LongestStall = time.Duration(max(0, now-stalled)) * time.Millisecond
	return stats, err
}

// Run opens the database, if it exists, so that its jobs go on. It tries again while
// that fails, and removes old jobs. When ctx ends it gives back the units under way, and returns.
func (j *Jobs) Run(ctx context.Context) {
	defer j.stopWorking()
	for ticks := time.Tick(upkeepInterval); ctx.Err() == nil; {
		err := j.visit(ctx, false, j.upkeep)
		if err != nil && ctx.Err() == nil && !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrNoDatabase) {
			j.config.Log.Warn().Err(err).Msg("the jobs' database failed")
			stats := j.Stats()
			stats.IsDown = true
			j.stats.Store(&stats)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

func (j *Jobs) upkeep(ctx context.Context, db *database) error {
	// A job that nobody has asked for since its deadline ended then.
	_, err := db.ExecContext(ctx, `DELETE FROM jobs WHERE state IN ('done', 'cancelled', 'failed') AND updated_ms < $1
		OR state = 'running' AND deadline_ms < $1`, time.Now().Add(-j.config.Retention).UnixMilli())
	if err != nil {
		return err
	}
	stats, err := count(ctx, db)
	if err == nil {
		j.stats.Store(&stats)
	}
	return err
}

// Close stops the units under way and closes the database. It reports whether
// it could do so in good time; if not, a search may still be reading its tables.
func (j *Jobs) Close(patience time.Duration) bool {
	j.stopWorking()
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		j.opening <- struct{}{}
		if db := j.opened.Load(); db != nil {
			if stopped := db.queue.Stopped(); stopped != nil {
				<-stopped
			}
			db.close()
		}
	}()
	select {
	case <-closed:
		return true
	case <-time.After(patience):
		return false
	}
}
