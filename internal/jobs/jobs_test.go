package jobs

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/riverqueue/river/rivertype"
	"github.com/rs/zerolog"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// replica is one process's jobs, on a real SQLite file.
type replica struct {
	*Jobs
	t *testing.T

	mu      sync.Mutex
	endings map[Ending]int
}

// smallTables is shared, so that they are built once.
var smallTables = sync.OnceValue(func() *tablecache.Cache { return tablecache.New(tablecache.Config{}) })

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "data dir", "jobs #1?.db") }

func newReplica(t *testing.T, file string, changes ...func(*Config)) *replica {
	r := &replica{t: t, endings: map[Ending]int{}}
	config := Config{
		Settings: Settings{Location: must(ParseLocation(file)), MaxRunning: 1000, MaxStored: 1000, Retention: time.Hour, UnitNodes: 500},
		Log:      zerolog.Nop(), Solver: solver.New(smallTables()), Workers: 2,
		InBackground: func(_ bool, search func(solver.Resources) error) (time.Duration, error) {
			return 0, search(solver.Resources{})
		},
		OnUnit: func(ending Ending, _ int64) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.endings[ending]++
		},
	}
	for _, change := range changes {
		change(&config)
	}
	r.Jobs = New(config)
	t.Cleanup(r.stop)
	return r
}

func (r *replica) stop() {
	if r.working.Err() == nil && !r.Close(time.Minute) {
		r.t.Error("the units outlived Close")
	}
}

// withNoWorker declines every unit, as a replica does whose workers are all busy.
func withNoWorker(config *Config) {
	config.InBackground = func(bool, func(solver.Resources) error) (time.Duration, error) { return 0, limit.Timeout }
}

func seeded(seed uint64) Spec {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 4, Height: 4})
	p := sliding.Puzzle{Start: sliding.NewShuffler(seed).Walk(goal, 50), Goal: goal}
	return Spec{Request: p.Start.String(), Puzzle: p, Limits: limit.Limits{Timeout: time.Hour, MaxNodes: 1e12}}
}

func (r *replica) solve(p sliding.Puzzle, algorithm solver.Algorithm, nodes int64) solver.Result {
	options := solver.Options{Algorithm: algorithm, Resources: solver.Resources{Limits: limit.Limits{MaxNodes: nodes}}}
	return must(r.config.Solver.Solve(r.t.Context(), solver.Sliding{Problem: p.Problem()}, options))
}

// submit leaves the whole proof to units.
func (r *replica) submit(spec Spec, key string) (*Job, error) {
	matches := func(earlier Spec) bool { return earlier.Request == spec.Request }
	return r.Submit(r.t.Context(), spec, Key{key, matches}, func() (solver.Result, error) { return r.solve(spec.Puzzle, solver.Construct, 0), nil })
}

func (r *replica) await(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (r *replica) ended(ending Ending) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.endings[ending]
}

// awaitEnd also holds each reading to the last.
func (r *replica) awaitEnd(id string) *Job {
	r.t.Helper()
	job := must(r.Get(r.t.Context(), id))
	r.await("the job ends", func() bool {
		last := job
		job = must(r.Get(r.t.Context(), id))
		if job.LowerBound < last.LowerBound || job.BestCost > last.BestCost || job.Expanded < last.Expanded || job.Elapsed < last.Elapsed ||
			job.LowerBound == last.LowerBound && job.ShareDone < last.ShareDone {
			r.t.Errorf("%+v went back to %+v", last, job)
		}
		return job.State != Running
	})
	return job
}

func (r *replica) wantProven(id string) {
	r.t.Helper()
	job := r.awaitEnd(id)
	want := r.solve(job.Puzzle, solver.AStar, 0).BestCost
	if job.State != Done || !job.Optimal() || len(job.Moves) != want || !job.Puzzle.SolvedBy(job.Moves) {
		r.t.Errorf("want a proof of %d moves, got %+v", want, job)
	}
}

func (r *replica) exec(statement string, args ...any) {
	must(r.opened.Load().ExecContext(r.t.Context(), statement, args...))
}

func (r *replica) number(query string) (number int) {
	if err := r.opened.Load().QueryRowContext(r.t.Context(), query).Scan(&number); err != nil {
		r.t.Fatal(err)
	}
	return number
}

func wantError[T any](t *testing.T, want error) func(T, error) {
	return func(_ T, err error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestJobsProveWhatAStarProves(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t))
	var ids []string
	for seed := range uint64(16) {
		ids = append(ids, must(r.submit(seeded(seed), "")).ID)
	}
	for _, id := range ids {
		r.wantProven(id)
	}
	if r.ended(Split) < len(ids)/10 || r.ended(Errored) > 0 || r.number(`SELECT count(*) FROM open_units`) > 0 {
		t.Errorf("%d units were split, and %d failed", r.ended(Split), r.ended(Errored))
	}
}

// hardSeed is a board whose last iterations have dozens of units.
const hardSeed = 8

func tinyUnits(config *Config) { config.UnitNodes = 300 }

func TestARepeatedUnitCountsOnce(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t), tinyUnits)
	must(r.submit(seeded(0), ""))
	r.exec(`CREATE TRIGGER twice AFTER INSERT ON river_job WHEN new.max_attempts > 9 BEGIN
		INSERT INTO river_job (args, kind, max_attempts, scheduled_at, queue, priority)
		VALUES (new.args, new.kind, 9, new.scheduled_at, new.queue, new.priority); END`)
	r.wantProven(must(r.submit(seeded(hardSeed), "")).ID)
	if r.ended(Stale) < 10 {
		t.Errorf("only %d units came twice", r.ended(Stale))
	}
}

func TestTheBoundWaitsForALostUnit(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t), tinyUnits)
	r.awaitEnd(must(r.submit(seeded(0), "")).ID)
	spec := seeded(hardSeed)
	threshold := r.solve(spec.Puzzle, solver.AStar, 0).BestCost - 2
	r.exec(`CREATE TABLE lose AS SELECT $1 AS threshold`, threshold)
	r.exec(`CREATE TRIGGER lose AFTER INSERT ON river_job WHEN new.args->>'prefix' <> '' AND new.args->>'threshold' IN lose BEGIN
		UPDATE river_job SET queue = 'lost' WHERE id = new.id; DELETE FROM lose; END`)
	id := must(r.submit(spec, "")).ID
	r.await("only the lost unit is left", func() bool {
		return r.number(`SELECT count(*) = 1 AND min(queue) = 'lost' FROM river_job WHERE finalized_at IS NULL`) == 1
	})
	if job := must(r.Get(t.Context(), id)); job.State != Running || job.LowerBound != threshold || job.ShareDone <= 0 || job.ShareDone >= 1 {
		t.Errorf("want it still at %d, got %+v", threshold, job)
	}
	r.exec(`UPDATE river_job SET queue = 'default'`)
	r.wantProven(id)
}

func TestAnIterationOfAnotherVersionIsBegunAgainOnceNoReplicaKnowsIt(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	first := newReplica(t, file, withNoWorker)
	job := must(first.submit(seeded(hardSeed), ""))
	first.opened.Load().stopWorking()
	first.exec(`UPDATE jobs SET unit_version = 1000; UPDATE river_job SET args = jsonb_set(args, '$.version', 1000)`)
	first.exec(`INSERT INTO replicas VALUES ('other', $1, 1000, '{}')`, time.Now().Add(time.Hour).UnixMilli())
	first.stop()

	r := newReplica(t, file)
	must(r.Get(t.Context(), job.ID))
	r.await("the unit is left to the other", func() bool { return r.number(`SELECT count(*) FROM river_job WHERE state = 'completed'`) > 0 })
	if now := must(r.Get(t.Context(), job.ID)); now.Expanded != job.Expanded || now.unitVersion != 1000 {
		t.Errorf("got %+v", now)
	}
	r.exec(`DELETE FROM replicas WHERE id = 'other'`)
	r.upkeep(t.Context())
	r.wantProven(job.ID)
	if taken := r.ended(Left) + r.ended(Declined); taken > 4 {
		t.Errorf("units were put back %d times", taken)
	}
}

func TestAReplicaWithNoMemoryNeitherHoldsUnitsNorOffersItsTables(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	short := newReplica(t, file, func(config *Config) {
		config.InBackground = func(bool, func(solver.Resources) error) (time.Duration, error) { return 0, limit.Memory }
	})
	short.solve(seeded(0).Puzzle, solver.IDAStar, 1) // so that it has tables
	id := must(short.submit(seeded(hardSeed), "")).ID
	short.await("it has left the unit", func() bool { return short.number(`SELECT count(*) FROM river_job WHERE state = 'completed'`) > 0 })
	if short.upkeep(t.Context()); short.number(`SELECT count(*) FROM replicas WHERE table_sizes = 'null'`) != 1 {
		t.Error("it offers its tables")
	}
	other := newReplica(t, file)
	other.wantProven(id)
	if other.upkeep(t.Context()); other.number(`SELECT count(*) FROM replicas WHERE table_sizes LIKE '%4x4%'`) != 1 || short.ended(Declined) > 0 {
		t.Error("the other does not offer its tables, or a unit was held back")
	}
}

func TestTheUpkeepQueuesWhatTheQueueHasLost(t *testing.T) {
	t.Parallel()
	for _, loss := range []string{`DELETE FROM river_job`, `UPDATE river_job SET state = 'running', attempted_at = datetime('now', '-1 minute')`} {
		r := newReplica(t, newFile(t), tinyUnits)
		r.awaitEnd(must(r.submit(seeded(0), "")).ID)
		r.exec(`CREATE TRIGGER lose AFTER INSERT ON river_job WHEN new.args->>'prefix' <> '' BEGIN ` + loss + ` WHERE id = new.id; END`)
		splits := r.ended(Split)
		id := must(r.submit(seeded(hardSeed), "")).ID
		r.await("a unit's parts are lost", func() bool { return r.ended(Split) > splits })
		r.exec(`DROP TRIGGER lose`)
		r.upkeep(t.Context())
		r.wantProven(id)
	}
}

func TestQueuedUnitsFallBehindWithTheirJob(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t), withNoWorker)
	id := must(r.submit(seeded(1), "")).ID
	for worked, want := range map[time.Duration]string{0: "new1", 5 * time.Second: "new2", time.Minute: "default2", 3 * time.Hour: "default4"} {
		must(r.opened.Load().change(t.Context(), id, func(_ *sql.Tx, job *Job) error {
			job.Worked = worked
			return nil
		}))
		if r.number(`SELECT count(*) FROM river_job WHERE queue || priority = '`+want+`'`) != 1 {
			t.Errorf("after %v of work, the unit is not in %s", worked, want)
		}
	}
}

func TestAUnitIsSizedToFitItsTime(t *testing.T) {
	job := Job{Spec: seeded(0), Worked: 100 * time.Second}
	job.Expanded = 1e9
	if usual, huge := job.unitNodes(2e7), job.unitNodes(1e12); usual != 2e7 || huge != 2.5e7 {
		t.Errorf("got %d and %d nodes", usual, huge)
	}
}

func TestAJobGoesOnInTheNextProcess(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	first := newReplica(t, file, withNoWorker)
	wantError[*Job](t, ErrNotFound)(first.Get(t.Context(), "A"))
	wantError[os.FileInfo](t, os.ErrNotExist)(os.Stat(file))
	id := must(first.submit(seeded(hardSeed), "")).ID
	first.stop()

	next := newReplica(t, file)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go next.Run(ctx)
	next.await("it works unasked", func() bool { return next.ended(Searched) > 0 })
	next.wantProven(id)
}

func TestAStoredDatabaseOfVersion1Opens(t *testing.T) {
	t.Parallel()
	const running, done, cancelled = "MJXZ2RNCUTOMYOD36UFSX5PEMZ", "RKHLTJU5KWDJF6EQ7BY67EI6WO", "JJVPP52YST3G2CBL5RHCFVI2JJ"
	file := filepath.Join(t.TempDir(), "jobs.db")
	db := must(sql.Open("sqlite", file))
	must(db.ExecContext(t.Context(), string(must(os.ReadFile("testdata/version-1.sql")))))
	db.Close()
	r := newReplica(t, file)
	r.wantProven(running)
	r.wantProven(done)
	if job := r.awaitEnd(cancelled); job.State != Cancelled || !job.Puzzle.SolvedBy(job.Moves) || job.Optimal() {
		t.Errorf("got %+v", job)
	}
	if r.ended(Searched) == 0 {
		t.Error("no stored unit was searched")
	}

	r.exec(`INSERT INTO jobs_schema (version_id, is_applied) VALUES (1000, true)`)
	if _, err := newReplica(t, file).Get(t.Context(), done); err == nil || !strings.Contains(err.Error(), "version 1000") {
		t.Errorf("a newer schema gave %v", err)
	}
}

func TestAKeyGivesOneJob(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t), withNoWorker)
	ids := make([]string, 8)
	var callers sync.WaitGroup
	for i := range ids {
		callers.Go(func() { ids[i] = must(r.submit(seeded(1), "key")).ID })
	}
	callers.Wait()
	if len(slices.Compact(ids)) != 1 || must(r.submit(seeded(1), "")).ID == ids[0] {
		t.Errorf("got %v", ids)
	}
	wantError[*Job](t, ErrKeyReused)(r.submit(seeded(2), "key"))
}

func TestJobsAreBounded(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t), withNoWorker, func(config *Config) { config.MaxRunning, config.MaxStored = 1, 3 })
	solved := seeded(0)
	solved.Puzzle.Start = solved.Puzzle.Goal
	first := must(r.submit(seeded(1), "")).ID
	wantError[*Job](t, ErrTooManyRunning)(r.submit(seeded(2), ""))
	if job := must(r.submit(solved, "")); job.State != Done || !r.awaitEnd(job.ID).Optimal() {
		t.Errorf("got %+v", job)
	}
	if job := must(r.Cancel(t.Context(), first)); job.State != Cancelled || job.Status != solver.Solved {
		t.Errorf("got %+v", job)
	}
	last := must(r.submit(seeded(2), "")).ID
	wantError[*Job](t, ErrTooManyStored)(r.submit(solved, ""))

	r.config.Retention = -time.Second
	if r.upkeep(t.Context()); r.Stats().IsDown || r.Stats().Stored != 1 || r.Stats().Running != 1 {
		t.Errorf("after the upkeep: %+v", r.Stats())
	}
	wantError[*Job](t, ErrNotFound)(r.Get(t.Context(), first))
	if err := r.Delete(t.Context(), last); err != nil || !errors.Is(r.Delete(t.Context(), last), ErrNotFound) {
		t.Errorf("deleting gave %v", err)
	}
	r.await("no unit is left", func() bool {
		return r.number(`SELECT (SELECT count(*) FROM open_units) + count(*) FROM river_job WHERE finalized_at IS NULL`) == 0
	})
}

func TestAJobEndsAtItsLimits(t *testing.T) {
	t.Parallel()
	late, long := seeded(hardSeed), seeded(hardSeed)
	late.Limits.Timeout, long.Limits.MaxNodes = 300*time.Millisecond, 100
	r := newReplica(t, newFile(t), withNoWorker)
	if job := r.awaitEnd(must(r.submit(late, "")).ID); job.State != Done || job.StoppedBy != limit.Timeout || job.Elapsed != late.Limits.Timeout {
		t.Errorf("got %+v", job)
	}
	r = newReplica(t, newFile(t))
	if job := r.awaitEnd(must(r.submit(long, "")).ID); job.State != Done || job.StoppedBy != limit.MaxNodes || job.Optimal() {
		t.Errorf("got %+v", job)
	}
}

func TestAUnitThatKeepsFailingFailsItsJob(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t), func(config *Config) {
		config.InBackground = func(bool, func(solver.Resources) error) (time.Duration, error) { return 0, errors.New("a bug") }
	})
	id := must(r.submit(seeded(1), "")).ID
	r.exec(`UPDATE river_job SET attempt = attempt + 3 WHERE state <> $1`, rivertype.JobStateCompleted)
	if job := r.awaitEnd(id); job.State != Failed || job.Optimal() {
		t.Errorf("got %+v", job)
	}
}

func TestAFullDatabaseRefusesAndLosesNothing(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t), tinyUnits)
	accepted := must(r.submit(seeded(hardSeed), "")).ID
	r.exec(`PRAGMA max_page_count = 1`) // it cannot go below the present size
	large := seeded(1)
	large.Request = strings.Repeat("x", 1<<20)
	if _, err := r.submit(large, ""); err == nil || !strings.Contains(err.Error(), "full") {
		t.Errorf("got %v", err)
	}
	if r.upkeep(t.Context()); !r.Stats().IsDown {
		t.Error("it does not count as down")
	}
	r.exec(`PRAGMA max_page_count = 1000000`)
	r.wantProven(accepted)
}
