package jobs

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"slidesolver/internal/solver"
)

const (
	upkeepInterval = 5 * time.Second
	// A replica counts as gone once it has missed two upkeeps.
	goneAfter = 3 * upkeepInterval
)

// Stats describes the jobs of the whole database, as of the last upkeep.
type Stats struct {
	Running, Stored int
	// LongestStall is the longest that a running job has now gone with no unit recorded.
	LongestStall time.Duration
	// IsDown says that the database has just failed. The rest may be from before that.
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

// Run opens the database, if it exists, so that its jobs go on, and then keeps
// it up. When ctx ends it gives back the units under way, and returns.
func (j *Jobs) Run(ctx context.Context) {
	defer j.stopWorking()
	for ticks := time.Tick(upkeepInterval); ctx.Err() == nil; {
		j.upkeep(ctx)
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

func (j *Jobs) upkeep(ctx context.Context) {
	// The address may now lead to another server, or to an empty one. Opening it anew mends both.
	if db := j.opened.Load(); db != nil && j.join(ctx, db) != nil && ctx.Err() == nil {
		j.drop(db)
	}
	var stats Stats
	err := j.visit(ctx, false, func(ctx context.Context, db *database) (err error) {
		tidyErr := db.tidy(ctx)
		stats, err = count(ctx, db)
		return cmp.Or(tidyErr, err)
	})
	if j.noteFailure(ctx, err) {
		j.config.Log.Warn().Err(err).Msg("the jobs' database failed")
		stats = j.Stats()
	}
	stats.IsDown = j.hasFailed.Swap(false)
	j.stats.Store(&stats)
}

// noteFailure reports whether an error is the database's, and keeps that for the next Stats.
// A small write can succeed on a full disk where a job's does not, so the upkeep's own are not enough.
func (j *Jobs) noteFailure(ctx context.Context, err error) bool {
	_, isRefusal := errors.AsType[refusal](err)
	if err == nil || isRefusal || ctx.Err() != nil {
		return false
	}
	j.hasFailed.Store(true)
	return true
}

// others is what the other replicas could do with a unit.
type others struct {
	unitVersions map[int]bool
	// tables has the largest of each kind.
	tables solver.TableSizes
}

// join tells the other replicas that this one is there, learns of them, and starts taking
// units if it has not yet. Its write is also the test of the database's health.
func (j *Jobs) join(ctx context.Context, db *database) (err error) {
	defer func(ctx context.Context) {
		if j.noteFailure(ctx, err) {
			j.config.Log.Warn().Err(err).Msg("the jobs' database takes no writes")
		}
	}(ctx)
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	own := j.config.Solver.TableSizes()
	if hasLacked, hasWorked := j.hasLacked.Swap(false), j.hasWorked.Swap(false); hasLacked && !hasWorked {
		own = nil // requests take all that it has, so no unit should be left to it
	}
	sizes, _ := json.Marshal(own) // numbers always encode
	now := time.Now()
	_, err = db.ExecContext(ctx, `INSERT INTO replicas VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO UPDATE SET seen_ms = $2, table_sizes = $4`,
		j.replicaID, now.UnixMilli(), solver.UnitVersion, string(sizes))
	if err != nil {
		return err
	}
	found, err := db.othersThan(ctx, j.replicaID, now)
	if err != nil {
		return err
	}
	j.others.Store(found)
	// River starts under the context that it then works under, which has no timeout.
	defer time.AfterFunc(databaseTimeout, db.stopWorking).Stop()
	return cmp.Or(db.queue.Start(db.working), db.working.Err())
}

func (d *database) othersThan(ctx context.Context, id string, now time.Time) (*others, error) {
	type replica struct {
		unitVersion int
		tables      solver.TableSizes
	}
	scan := func(row *sql.Rows, r *replica) error {
		var sizes []byte
		return cmp.Or(row.Scan(&r.unitVersion, &sizes), json.Unmarshal(sizes, &r.tables))
	}
	replicas, err := collect(ctx, d, scan, `SELECT unit_version, table_sizes FROM replicas WHERE id <> $1 AND seen_ms > $2`, id, now.Add(-goneAfter).UnixMilli())
	found := &others{map[int]bool{}, solver.TableSizes{}}
	for _, r := range replicas {
		found.unitVersions[r.unitVersion] = true
		for name, size := range r.tables {
			if r.unitVersion == solver.UnitVersion {
				found.tables[name] = max(found.tables[name], size)
			}
		}
	}
	return found, err
}

// tidy offers lost units again, ends the jobs that are past their deadlines, and removes what is old. Every replica does so.
func (d *database) tidy(ctx context.Context) error {
	now := time.Now()
	if _, err := d.ExecContext(ctx, offerRunning+` AND attempted_at < `+fmt.Sprintf(d.secondsAgo, lostAfter/time.Second)); err != nil {
		return err
	}
	scan := func(row *sql.Rows, id *string) error { return row.Scan(id) }
	ids, err := collect(ctx, d, scan, `SELECT id FROM jobs WHERE state = 'running' AND (deadline_ms <= $1 OR id NOT IN (`+queuedJobs+`))`, now.UnixMilli())
	if err != nil {
		return err
	}
	for _, id := range ids {
		if _, err := d.change(ctx, id, func(tx *sql.Tx, job *Job) error { return d.requeue(ctx, tx, job) }); err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	if _, err := d.ExecContext(ctx, `DELETE FROM replicas WHERE seen_ms < $1`, now.Add(-goneAfter).UnixMilli()); err != nil {
		return err
	}
	_, err = d.ExecContext(ctx, `DELETE FROM jobs WHERE state IN ('done', 'cancelled', 'failed') AND updated_ms < $1`, now.Add(-d.config.Retention).UnixMilli())
	return err
}
