//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/test/rig"
)

// jobsLab starts replicas that have too little memory for the large tables, so that a 4x4 is work for many units.
type jobsLab struct {
	*rig.Rig
	binary, cacheDir string
}

func (l jobsLab) serve(database string, unitNodes int) (*rig.Server, error) {
	return l.Serve(l.binary, "--database", database, "--job-unit-nodes", fmt.Sprint(unitNodes),
		"--workers", "1", "--memory", "64MiB", "--cache-dir", l.cacheDir, "--log-level", "debug")
}

// replicas start at the same moment, and so migrate at the same moment.
func (l jobsLab) replicas(t *testing.T, database string, unitNodes int) (servers [2]*rig.Server) {
	var starting errgroup.Group
	for i := range servers {
		own := l.forTest(t) // a rig is for one goroutine
		starting.Go(func() (err error) {
			servers[i], err = own.serve(database, unitNodes)
			return err
		})
	}
	rig.Must(t, starting.Wait())
	for _, server := range servers {
		rig.Must(t, server.Await(func() error {
			reply, err := server.Send(t.Context(), "/jobs/A", "")
			if err == nil && reply.Status != http.StatusNotFound {
				err = fmt.Errorf("the database is not open: %s", reply.Body)
			}
			return err
		}))
	}
	return servers
}

func TestJobs(t *testing.T) {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	l := jobsLab{r, binary, t.TempDir()}
	for name, test := range map[string]func(*testing.T){
		"seeded boards on SQLite": l.testBoardsOnSQLite, "seeded boards on PostgreSQL": l.testBoardsOnPostgres,
		"kills": l.testKills, "outages": l.testOutages,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

func (l jobsLab) forTest(t *testing.T) jobsLab { return jobsLab{rig.ForTest(t), l.binary, l.cacheDir} }

func follow(t *testing.T, server *rig.Server, job *rig.Job, search rig.Search) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*rig.Patience)
	defer cancel()
	rig.Must(t, server.Follow(ctx, job))
	if want := wantProven(t, server.Client, search); job.Answer.Length != want {
		t.Errorf("%s has %d moves as a job, and %d from /solve", search.JSON(), job.Answer.Length, want)
	}
}

func unitsRecorded(server *rig.Server) int {
	log := server.Log()
	return strings.Count(log, `"ending":"searched"`) + strings.Count(log, `"ending":"split"`)
}

// wantSolvesLengths submits to one server, and asks the other. With idastar, no beam finds the solution for the units.
func wantSolvesLengths(t *testing.T, first, second *rig.Server) {
	const boards = 200
	searches, jobs := make([]rig.Search, boards), make([]*rig.Job, boards)
	for i := range searches {
		goal := sliding.GoalNames()[i%2].Board(sliding.Shape{Width: 4, Height: 4})
		searches[i] = rig.Search{Board: sliding.NewShuffler(uint64(i)).Walk(goal, 42).Rows(), Goal: goal.Rows(), Algorithm: "idastar"}
		var err error
		jobs[i], err = first.Submit(t.Context(), searches[i].JSON())
		rig.Must(t, err)
	}
	unsettled := 0
	for i, job := range jobs {
		if job.State == "running" {
			unsettled++
		}
		follow(t, second, job, searches[i])
	}
	if t.Logf("%d boards needed units", unsettled); unsettled < boards/2 {
		t.Error("that is too few")
	}
	for _, server := range []*rig.Server{first, second} {
		t.Logf("%s recorded %d units", server.Addr, unitsRecorded(server))
		if log := server.Log(); unitsRecorded(server) < boards/2 || strings.Contains(log, `"level":"error"`) {
			t.Errorf("too few units, or an error:\n%.3000s", log[max(0, strings.Index(log, `"level":"error"`)):])
		}
	}
}

func (l jobsLab) testBoardsOnSQLite(t *testing.T) {
	server, err := l.forTest(t).serve(filepath.Join(t.TempDir(), "jobs.db"), 200)
	rig.Must(t, err)
	wantSolvesLengths(t, server, server)
	rig.Must(t, server.Stop())
}

func (l jobsLab) testBoardsOnPostgres(t *testing.T) {
	database, err := rig.ForTest(t).Postgres()
	rig.Must(t, err)
	replicas := l.replicas(t, database.URL, 200)
	wantSolvesLengths(t, replicas[0], replicas[1])
}

// longSearch takes some seconds in units of longUnit nodes.
func longSearch() rig.Search { return rig.Random(4, 11).By("idastar", "") }

const longUnit = 10_000

func awaitUnits(t *testing.T, server *rig.Server, job *rig.Job, units int) {
	t.Helper()
	rig.Must(t, rig.Eventually(rig.Patience, func() error {
		if unitsRecorded(server) < units {
			return fmt.Errorf("%d units are recorded, not %d:\n%s", unitsRecorded(server), units, server.Log())
		}
		return nil
	}))
	if rig.Must(t, server.Refresh(t.Context(), job)); job.State != "running" {
		t.Fatalf("the job ended too soon to be tested: %+v", job)
	}
}

func (l jobsLab) testKills(t *testing.T) {
	server, err := l.forTest(t).serve(filepath.Join(t.TempDir(), "jobs.db"), longUnit)
	rig.Must(t, err)
	job, err := server.Submit(t.Context(), longSearch().JSON())
	rig.Must(t, err)
	for kill := range 5 {
		awaitUnits(t, server, job, 1+kill)
		server.Kill()
		server.Hangup()
		rig.Must(t, server.Start())
	}
	follow(t, server, job, longSearch())
}

func (l jobsLab) testOutages(t *testing.T) {
	database, err := rig.ForTest(t).Postgres()
	rig.Must(t, err)
	replicas := l.replicas(t, database.URL, longUnit)
	doomed, survivor := replicas[0], replicas[1]
	job, err := doomed.Submit(t.Context(), longSearch().JSON(), "Idempotency-Key: long")
	rig.Must(t, err)
	awaitUnits(t, doomed, job, 3)
	doomed.Kill()

	_ = database.Stop() // its status is that of a crash
	for end := time.Now().Add(10 * time.Second); time.Now().Before(end); time.Sleep(time.Second) {
		for path, body := range map[string]string{"/jobs/" + job.ID: "", "/jobs": longSearch().JSON()} {
			if reply, err := survivor.Send(t.Context(), path, body); err != nil || reply.Status != http.StatusServiceUnavailable {
				t.Errorf("with the database down, %s gave %d, %v", path, reply.Status, err)
			}
		}
		rig.Must(t, survivor.Probe("/readyz"))
		wantProven(t, survivor.Client, rig.Random(3, 1))
	}
	late, err := l.forTest(t).serve(database.URL, longUnit) // becomes ready all the same
	rig.Must(t, err)
	rig.Must(t, database.Start())

	rig.Must(t, rig.Eventually(rig.Patience, func() error { return survivor.Probe("/jobs/" + job.ID) }))
	follow(t, survivor, job, longSearch())
	if again, err := late.Submit(t.Context(), longSearch().JSON(), "Idempotency-Key: long"); err != nil || again.ID != job.ID {
		t.Errorf("the key gave %+v, %v", again, err)
	}
	if strings.Contains(survivor.Log()+late.Log(), rig.PostgresPassword) {
		t.Error("the password is in a log")
	}
}
