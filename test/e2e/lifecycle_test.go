//go:build e2e

package e2e

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"slidesolver/test/rig"
)

func TestSIGTERMDrains(t *testing.T) {
	r := rig.ForTest(t)
	binary := buildProgram(t, r)
	// Too little memory for the large tables, so that no long build competes.
	server := serve(t, r, binary, "--workers", "2", "--memory", "128MiB", "--cache-dir", t.TempDir(), "--drain-timeout", "3s")

	var endless, anytime rig.Answer
	var requests errgroup.Group
	requests.Go(func() (err error) {
		endless, err = server.Solve(t.Context(), rig.Endless(outlastsTest))
		return err
	})
	rig.Must(t, rig.AwaitBusy(1, server))
	requests.Go(func() (err error) {
		anytime, err = server.Solve(t.Context(), rig.Unprovable(outlastsTest))
		return err
	})
	rig.Must(t, rig.AwaitBusy(2, server))

	server.Terminate()
	awaitStatus(t, server, "/readyz", http.StatusServiceUnavailable)
	rig.Must(t, requests.Wait())
	if endless.Status != "limit_reached" || endless.StoppedBy != "shutdown" {
		t.Errorf("the search with no solution yet ended as %+v", endless)
	}
	if anytime.Status != "solved" || anytime.StoppedBy != "shutdown" {
		t.Errorf("the search with a solution to give ended as %+v", anytime)
	}
	rig.Must(t, server.Wait())
}

// One server is killed as it writes a table. Two more then share what it left,
// and a fourth must find a whole cache. In 256 MiB the tables take seconds to build.
func TestSharedCacheSurvivesKill(t *testing.T) {
	r := rig.ForTest(t)
	binary := buildProgram(t, r)
	cache := t.TempDir()
	start := func() *rig.Server { return serve(t, r, binary, "--memory", "256MiB", "--cache-dir", cache) }
	drafts := func() []string {
		found, err := filepath.Glob(filepath.Join(cache, "*.draft"))
		rig.Must(t, err)
		return found
	}

	doomed := start()
	for deadline := time.Now().Add(rig.Patience); len(drafts()) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("no table was written:\n%s", doomed.Log())
		}
	}
	doomed.Kill()
	abandoned := drafts()

	board, sharers := rig.Random(4, 3), []*rig.Server{start(), start()}
	length := wantProven(t, sharers[0].Client, board)
	var loaded float64
	for _, server := range sharers {
		rig.Must(t, server.AwaitRest())
		loaded = scrape(t, server).TableBytes
		rig.Must(t, server.Stop())
	}

	// A draft may be another server's, so only old ones are cleared away.
	for _, draft := range abandoned {
		// On a slow machine it has grown old by itself, and is gone.
		if err := os.Chtimes(draft, time.Time{}, time.Now().Add(-time.Hour)); !errors.Is(err, fs.ErrNotExist) {
			rig.Must(t, err)
		}
	}
	heir := start()
	if got := scrape(t, heir).TableBytes; got != loaded || got < minBuiltTables {
		t.Errorf("ready with %.0f bytes of tables, where the builders had %.0f", got, loaded)
	}
	if got := wantProven(t, heir.Client, board); got != length {
		t.Errorf("the cached tables give %d moves, and the first answer had %d", got, length)
	}
	if left := drafts(); len(left) > 0 {
		t.Errorf("unfinished files remain: %v", left)
	}
}
