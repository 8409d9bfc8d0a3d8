//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"slidesolver/test/rig"
)

// pauseDoomed is a trigger's function that holds one replica inside its transaction, for long enough to stop it there.
const pauseDoomed = `CREATE FUNCTION public.pause() RETURNS %s LANGUAGE plpgsql AS $$ BEGIN
	IF current_setting('application_name') = 'doomed' THEN PERFORM pg_sleep(2); END IF; %s END $$;`

func (l jobsLab) testFrozen(t *testing.T) {
	database := postgres(t)
	tests := map[string]func(*testing.T){}
	for name, trigger := range map[string]string{
		"migration": "",
		"submit":    "AFTER INSERT ON jobs FOR EACH ROW",
		"record":    "AFTER UPDATE ON jobs FOR EACH ROW",
		"cancel":    "AFTER UPDATE ON jobs FOR EACH ROW WHEN (new.state = 'cancelled')",
	} {
		tests[name] = func(t *testing.T) { l.freezeIn(t, database, name, trigger) }
	}
	together(t, tests)
}

// freezeIn stops a replica inside the transaction that fires a trigger, or with none inside the first
// migration. It has started first, and so is River's leader too.
func (l jobsLab) freezeIn(t *testing.T, database *rig.Postgres, name, trigger string) {
	runSQL(t, database, "postgres", "CREATE DATABASE "+name)
	url := rig.PostgresURL(database.Addr, name)
	if trigger == "" {
		runSQL(t, database, name, fmt.Sprintf(pauseDoomed, "event_trigger", "")+
			`CREATE EVENT TRIGGER pause ON ddl_command_end WHEN TAG IN ('CREATE TYPE') EXECUTE FUNCTION pause()`)
	}
	doomed := l.replica(t, url+"&application_name=doomed", longUnit)
	defer doomed.Signal(syscall.SIGCONT)
	var endless, proof *rig.Job
	if trigger != "" {
		endless = submit(t, doomed, hardestSearch)
		proof = submit(t, doomed, longSearch().JSON())
		runSQL(t, database, name, fmt.Sprintf(pauseDoomed, "trigger", "RETURN NULL;")+
			`SET search_path = slidesolver_jobs; CREATE TRIGGER pause `+trigger+` EXECUTE FUNCTION public.pause()`)
		calls := map[string]string{"submit": "/jobs", "cancel": "/jobs/" + endless.ID + "/cancel"}
		if path := calls[name]; path != "" {
			go func() { _, _ = doomed.Send(t.Context(), path, "1 2/0 3") }()
		}
	}
	inState := func(condition string) func() error {
		return func() error {
			_, err := database.SQL(name, `SELECT 1 / count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'doomed' AND `+condition)
			return err
		}
	}
	within(t, rig.Patience, "it is in the transaction", inState(`wait_event = 'PgSleep' AND now() - query_start < '1.5 s'`))
	doomed.Signal(syscall.SIGSTOP)
	frozen, cancel := context.WithTimeout(t.Context(), 90*time.Second)
	defer cancel()
	started := time.Now()
	within(t, rig.Patience, "it holds its locks in silence", inState(`state = 'idle in transaction' AND backend_xid IS NOT NULL`))

	other := l.replica(t, url, longUnit)
	within(t, 30*time.Second, "the other accepts a job", func() error { return accepts(t, other) })
	if trigger == "" {
		endless, proof = submit(t, other, hardestSearch), submit(t, other, longSearch().JSON())
	}
	within(t, 30*time.Second, "the other cancels a job", func() error { return other.Cancel(frozen, endless) })
	rig.Must(t, other.Follow(frozen, proof))
	t.Logf("the other has finished the proof %v after the stop", time.Since(started).Round(time.Second))
	if follow(t, other, proof, longSearch()); endless.State != "cancelled" {
		t.Errorf("got %+v", endless)
	}

	runSQL(t, database, name, `DROP FUNCTION pause CASCADE`)
	doomed.Signal(syscall.SIGCONT)
	within(t, 30*time.Second, "the stopped one works again", func() error { return accepts(t, doomed) })
}

// address stands for a database's name or virtual address, which a failover moves.
type address struct {
	net.Listener

	mu     sync.Mutex
	target string
	open   []*link
}

// link is a connection that can lose all that is written to it, as one does whose peer has vanished.
type link struct {
	net.Conn
	isSilent atomic.Bool
}

func (l *link) Write(data []byte) (int, error) {
	if l.isSilent.Load() {
		return len(data), nil
	}
	return l.Conn.Write(data)
}

func newAddress(t *testing.T, target string) *address {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	a := &address{Listener: listener, target: target}
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		to.Close()
	}
	go func() {
		for client, err := a.Accept(); err == nil; client, err = a.Accept() {
			a.mu.Lock()
			if server, err := net.Dial("tcp", a.target); err == nil {
				back := &link{Conn: client}
				a.open = append(a.open, back)
				go pass(back, server)
				go pass(server, client)
			} else {
				client.Close()
			}
			a.mu.Unlock()
		}
	}()
	return a
}

// point leaves the connections that are open where they are.
func (a *address) point(target string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.target = target
}

func (a *address) forEachOpen(do func(*link)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, conn := range a.open {
		do(conn)
	}
}

func (l jobsLab) testFailover(t *testing.T) {
	primary := postgres(t)
	runSQL(t, primary, "postgres", "CREATE DATABASE app")
	standby, err := primary.Standby()
	rig.Must(t, err)
	name := newAddress(t, primary.Addr)
	server := l.replica(t, rig.PostgresURL(name.Addr().String(), "app"), longUnit)
	isDown := func(want string) func() error {
		return func() error {
			reply, err := server.OK(t.Context(), "/metrics", "")
			if err == nil && !strings.Contains(string(reply.Body), "\nslidesolver_job_database_down "+want) {
				err = errors.New("the gauge is not " + want)
			}
			return err
		}
	}
	worksAgain := func(after string) {
		within(t, 30*time.Second, after+": a job is accepted", func() error { return accepts(t, server) })
		recorded := unitsRecorded(server)
		within(t, 30*time.Second, after+": a longer one too", func() error {
			_, err := server.Submit(t.Context(), longSearch().JSON())
			return err
		})
		within(t, 30*time.Second, after+": units are searched", hasUnits(server, recorded+1))
	}
	first := submit(t, server, longSearch().JSON())

	name.point(standby.Addr)
	name.forEachOpen(func(conn *link) { conn.Close() })
	within(t, 30*time.Second, "the standby counts as down", isDown("1"))
	if accepts(t, server) == nil {
		t.Error("a standby took a job")
	}
	name.point(primary.Addr)
	worksAgain("back on the primary")

	follow(t, server, first, longSearch())

	name.forEachOpen(func(conn *link) { conn.isSilent.Store(true) })
	worksAgain("after the connections fell silent")

	// The old primary stays up and keeps its connections, but takes no more writes.
	runSQL(t, primary, "postgres", `ALTER SYSTEM SET default_transaction_read_only = on; SELECT pg_reload_conf()`)
	runSQL(t, standby, "postgres", `SELECT pg_promote()`)
	name.point(standby.Addr)
	worksAgain("on the promoted standby")
	rig.Must(t, server.Refresh(t.Context(), first))

	runSQL(t, standby, "postgres", `DROP DATABASE app WITH (FORCE); CREATE DATABASE app`)
	worksAgain("on an empty database")
	within(t, 30*time.Second, "it counts as up", isDown("0"))
}
