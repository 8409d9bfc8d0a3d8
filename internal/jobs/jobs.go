// Package jobs runs proofs that outlast a connection and a process, on all the
// replicas that share a database.
//
// A job is IDA*, with each iteration cut into units (solver.Unit). River hands units to
// replicas, and those that were lost are handed out again. One may run twice, so the
// proof does not rest on the queue, but on the table open_units, which covers all that is left of
// the iteration. One transaction takes a unit out of it and puts the unit's parts in; a
// second result for that unit finds no row, and counts for nothing. The lower
// bound rises when no row is left.
//
//	jobs.go      what callers do with jobs
//	job.go       a job, its rules and its row; report.go has its lines in the log
//	queue.go     how units are queued, and in which order
//	units.go     searching and recording them
//	upkeep.go    what every replica does every few seconds
//	database.go  opening a Location, with postgres.go and sqlite.go
package jobs

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"slidesolver/internal/solver"
)

// refusal is an error that is no failure of the database.
type refusal string

func (r refusal) Error() string { return string(r) }

// The reasons for a refusal.
const (
	ErrNoDatabase     refusal = "there is no database"
	ErrNotFound       refusal = "there is no such job"
	ErrKeyReused      refusal = "the key is that of a job with another request"
	ErrTooManyRunning refusal = "too many jobs are running"
	ErrTooManyStored  refusal = "too many jobs are stored"
)

// databaseTimeout bounds each visit to the database, so that one which hangs counts as down.
const databaseTimeout = 5 * time.Second

// Settings is what an operator chooses.
type Settings struct {
	Location              Location
	MaxRunning, MaxStored int
	// Retention is how long a job is kept after its end.
	Retention time.Duration
	// UnitNodes is the size of unit to aim for.
	UnitNodes int64
}

// Config sets up Jobs. A command, which reads, cancels and deletes jobs beside the servers, gives only the Location.
type Config struct {
	Settings
	Log    zerolog.Logger
	Solver *solver.Solver
	// Workers is how many units this process can search at once.
	Workers int
	// InBackground runs a search with what requests leave of the process, and returns its
	// time on a worker. One that is ahead goes before those that are not.
	InBackground func(isAhead bool, search func(solver.Resources) error) (time.Duration, error)
	// OnUnit hears how each unit has ended. Any goroutine may call it.
	OnUnit func(ending Ending, nodes int64)
}

func (c *Config) isCommand() bool { return c.Workers == 0 }

// Jobs is one process's hold on the jobs of a database. Any goroutine may use it.
type Jobs struct {
	config    Config
	replicaID string
	// working ends when this process must take no more units.
	working     context.Context
	stopWorking context.CancelFunc
	// opening holds a token while the database is being opened, and for good after Close.
	opening chan struct{}
	opened  atomic.Pointer[database]
	// The upkeep sets these two.
	stats  atomic.Pointer[Stats]
	others atomic.Pointer[others]
	// These say what has happened since the last: the database has failed, a
	// unit has lacked a worker or memory, and a unit has had them.
	hasFailed, hasLacked, hasWorked atomic.Bool
}

// New opens nothing yet. The owner must Close the result.
func New(config Config) *Jobs {
	j := &Jobs{config: config, replicaID: rand.Text(), opening: make(chan struct{}, 1)}
	j.working, j.stopWorking = context.WithCancel(context.Background())
	j.stats.Store(new(Stats))
	j.others.Store(new(others))
	return j
}

// visit runs some work on the database, which it opens if need be. A file that
// does not exist has no jobs, and only mayCreate makes it.
func (j *Jobs) visit(ctx context.Context, mayCreate bool, work func(context.Context, *database) error) (err error) {
	defer func(ctx context.Context) { j.noteFailure(ctx, err) }(ctx)
	db := j.opened.Load()
	if db != nil && db.isReplaced() {
		j.config.Log.Error().Stringer("database", j.config.Location).Msg("the jobs' file was removed or replaced, and its jobs with it")
		j.drop(db)
		db = nil
	}
	switch location := j.config.Location; {
	case db != nil:
	case location == Location{}:
		return ErrNoDatabase
	case !mayCreate && location.isMissingFile():
		return ErrNotFound
	default:
		if db, err = j.openOnce(ctx); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	return work(ctx, db)
}

// openOnce lets callers who come together share one database.
func (j *Jobs) openOnce(ctx context.Context) (*database, error) {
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
	db, err := j.open(ctx)
	if err != nil {
		return nil, err
	}
	if !j.config.isCommand() {
		_ = j.join(ctx, db) // the upkeep tries again, and jobs on a full disk can be read meanwhile
	}
	j.opened.Store(db)
	return db, nil
}

// drop has the next visit open the database anew.
func (j *Jobs) drop(db *database) {
	if j.opened.CompareAndSwap(db, nil) {
		endsWithin(time.Second, db.close)
	}
}

// Close stops the units under way and closes the database. It reports whether
// it could do so in good time; if not, a search may still be reading its tables.
func (j *Jobs) Close(patience time.Duration) bool {
	j.stopWorking()
	return endsWithin(patience, func() {
		j.opening <- struct{}{}
		if db := j.opened.Load(); db != nil {
			// Others would go on leaving units to this replica for a while.
			_, _ = db.ExecContext(context.Background(), `DELETE FROM replicas WHERE id = $1`, j.replicaID)
			db.close()
		}
	})
}

// endsWithin leaves work running if it takes too long.
func endsWithin(patience time.Duration, work func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
		return true
	case <-time.After(patience):
		return false
	}
}

// Key makes a submission safe to repeat. The zero value is none.
type Key struct {
	Text string
	// Matches reports that an earlier job with this key was asked for by the same request.
	Matches func(earlier Spec) bool
}

// Submit stores a job, unless its key gives one that is still stored. It first calls attempt for a
// short search that may settle the puzzle, and whose elapsed time is that on workers.
func (j *Jobs) Submit(ctx context.Context, spec Spec, key Key, attempt func() (solver.Result, error)) (job *Job, err error) {
	created, keyHash := time.Now().Truncate(time.Millisecond), ""
	if key.Text != "" {
		keyHash = fmt.Sprintf("%x", sha256.Sum256([]byte(key.Text)))
	}
	findEarlier := func(ctx context.Context, from querier) (err error) {
		job, err = load(ctx, from, "key_hash = $1", keyHash)
		switch {
		case errors.Is(err, ErrNotFound):
			return nil
		case err == nil && !key.Matches(job.Spec):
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
	fresh := newJob(spec, first, created)
	err = j.visit(ctx, true, func(ctx context.Context, db *database) error {
		return transact(ctx, db.DB, func(tx *sql.Tx) error {
			if _, err := tx.ExecContext(ctx, db.lockAll); err != nil {
				return err
			}
			if err := findEarlier(ctx, tx); err != nil || job != nil {
				return err
			}
			job = fresh
			if err := j.checkRoom(ctx, tx, job); err != nil {
				return err
			}
			if err := job.insert(ctx, tx, keyHash); err != nil || job.State != Running {
				return err
			}
			return db.startIteration(ctx, tx, job)
		})
	})
	if err == nil && job == fresh {
		if job.report().write(j.config.Log, started); job.State != Running {
			job.report().write(j.config.Log, ended)
		}
	}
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
	// The job may have ended in a commit that was under way when it was read, and the time must never go back.
	const lag = time.Second
	job.settle(time.Now().Add(-lag))
	job.Elapsed = job.updated.Sub(job.Created)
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

// List reads all jobs, the oldest first.
func (j *Jobs) List(ctx context.Context) (all []*Job, err error) {
	err = j.visit(ctx, false, func(ctx context.Context, db *database) (err error) {
		all, err = collect(ctx, db, scanJob, selectJobs+` ORDER BY created_ms, id`)
		return err
	})
	for _, job := range all {
		_, _ = shown(job, nil)
	}
	return all, err
}

// Cancel stops a job, unless it has ended.
func (j *Jobs) Cancel(ctx context.Context, id string) (job *Job, err error) {
	err = j.visitJob(ctx, id, func(ctx context.Context, db *database) (err error) {
		job, err = db.end(ctx, id, Cancelled)
		return err
	})
	return shown(job, err)
}

// Delete stops and removes a job.
func (j *Jobs) Delete(ctx context.Context, id string) error {
	return j.visitJob(ctx, id, func(ctx context.Context, db *database) error {
		_, err := db.end(ctx, id, Cancelled)
		if err == nil {
			_, err = db.ExecContext(ctx, `DELETE FROM jobs WHERE id = $1`, id)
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
