package jobs

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestACopyOfALiveFileHasItsJobs(t *testing.T) {
	t.Parallel()
	file, copied := newFile(t), filepath.Join(t.TempDir(), "copy.db")
	r := newReplica(t, file, withNoWorker)
	id := must(r.submit(seeded(1), "")).ID
	idle := must(r.opened.Load().Conn(t.Context())) // no commit is under way while this is held
	if err := errors.Join(os.WriteFile(copied, must(os.ReadFile(file)), 0o600), idle.Close()); err != nil {
		t.Fatal(err)
	}
	newReplica(t, copied).wantProven(id)
}

func TestAJobThatIsAcceptedAfterTheFileWasRemovedIsStored(t *testing.T) {
	t.Parallel()
	for _, remove := range []func(string) error{os.Remove, func(file string) error { return os.RemoveAll(filepath.Dir(file)) }} {
		file := newFile(t)
		r := newReplica(t, file, withNoWorker)
		must(r.submit(seeded(0), ""))
		if err := remove(file); err != nil {
			t.Skipf("this system keeps a file that is open: %v", err)
		}
		id := must(r.submit(seeded(1), "")).ID
		r.stop()
		newReplica(t, file).wantProven(id)
	}
}

func TestServersMakeOneFileTogether(t *testing.T) {
	t.Parallel()
	for range 5 {
		file := newFile(t)
		var servers sync.WaitGroup
		for seed := range uint64(3) {
			r := newReplica(t, file, withNoWorker)
			servers.Go(func() {
				if _, err := r.submit(seeded(seed), ""); err != nil {
					t.Error(err)
				}
			})
		}
		servers.Wait()
	}
}

func TestADatabaseThatTakesNoWritesIsDownUntilItIsOpenedAnew(t *testing.T) {
	t.Parallel()
	r := newReplica(t, newFile(t), withNoWorker)
	must(r.submit(seeded(0), ""))
	r.exec(`PRAGMA query_only = on`)
	for _, want := range []bool{true, false} {
		if r.upkeep(t.Context()); r.Stats().IsDown != want || r.Stats().Stored != 1 {
			t.Errorf("got %+v, want down to be %v", r.Stats(), want)
		}
	}
}
