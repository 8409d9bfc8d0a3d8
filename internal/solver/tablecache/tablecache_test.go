package tablecache

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// testCache has so little memory that its large tables build in a moment.
type testCache struct {
	*Cache
	t      *testing.T
	mu     sync.Mutex
	events []EventKind
}

func open(t *testing.T, config Config) *testCache {
	c := &testCache{t: t}
	config.Ledger = cmp.Or(config.Ledger, memory.NewLedger(32<<20))
	config.Notify = func(e Event) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if e.Kind != Building {
			c.events = append(c.events, e.Kind)
		}
	}
	c.Cache = New(config)
	t.Cleanup(func() {
		c.Close()
		if used := config.Ledger.Used(); used != 0 {
			t.Errorf("a closed cache holds %d bytes", used)
		}
	})
	return c
}

func unlimited() *limit.Limiter { return limit.Standalone(limit.Limits{}) }

func corner() pdb.Class { return pdb.Class{Shape: fifteenPuzzle()} }

func class(width, height, home int) pdb.Class {
	return pdb.Class{Shape: sliding.Shape{Width: width, Height: height}, Home: home}
}

// lease returns a lease for the rest of the test.
func (c *testCache) lease(class Class) *Lease {
	c.t.Helper()
	lease, err := c.Acquire(unlimited(), class)
	if err != nil {
		c.t.Fatalf("no tables for %v: %v", class, err)
	}
	c.t.Cleanup(lease.Release)
	return lease
}

// prepared gets the large set, and checks which kinds of event that took.
func (c *testCache) prepared(want ...EventKind) {
	c.t.Helper()
	if err := c.Prepare(context.Background(), corner()); err != nil || c.tierOf(c.keyOf(corner())) != large {
		c.t.Fatalf("no large set: %v", err)
	}
	if got := slices.Compact(slices.Sorted(slices.Values(c.events))); !slices.Equal(got, want) {
		c.t.Errorf("the events are %v, want %v", got, want)
	}
}

func isSuperseded(lease *Lease) bool {
	select {
	case <-lease.Superseded():
		return true
	default:
		return false
	}
}

func TestTheCacheIsReusedAndRepaired(t *testing.T) {
	dir := t.TempDir()
	open(t, Config{Dir: dir}).prepared(Built)
	open(t, Config{Dir: dir}).prepared(Loaded)

	files, _ := filepath.Glob(filepath.Join(dir, "*-tiles-*"))
	sound, err := os.ReadFile(files[0])
	if err != nil {
		t.Fatal(err)
	}
	other, _ := os.ReadFile(files[1])
	flipped := func(place int) []byte {
		content := bytes.Clone(sound)
		content[place] ^= 1
		return content
	}
	for damage, content := range map[string][]byte{
		"a flipped bit": flipped(len(sound) / 2), "another version": flipped(len(fileMagic)), "another kind of file": flipped(0),
		"half a file": sound[:len(sound)/2], "another table": other,
	} {
		if err := os.WriteFile(files[0], content, 0o644); err != nil {
			t.Fatal(err)
		}
		open(t, Config{Dir: dir}).prepared(Built, Damaged, Loaded)
		if repaired, _ := os.ReadFile(files[0]); !bytes.Equal(repaired, sound) {
			t.Errorf("%s was not repaired", damage)
		}
	}
}

func TestAnUnwritableCacheCostsOnlyTheCaching(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	open(t, Config{Dir: filepath.Join(file, "cache")}).prepared(Built, NotSaved)
}

func TestAnUpgradeSupersedesASetThatLastsWhileItIsUsed(t *testing.T) {
	dir := t.TempDir()
	c := open(t, Config{Dir: dir})
	first := c.lease(corner())
	c.Demand(Need{Class: corner()}, time.Hour, time.Hour)
	<-first.Superseded()
	goal := sliding.BlankFirst.Board(fifteenPuzzle())
	if h := first.Set.Estimator(goal)(goal); h != 0 || !c.lease(corner()).IsLarge() {
		t.Errorf("the new set is not the strongest, or by the old one the goal is %d moves from itself", h)
	}

	// With the files there, no build is needed.
	next := open(t, Config{Dir: dir})
	if !next.HasLarge(corner()) || next.HasLarge(class(3, 5, 0)) {
		t.Error("HasLarge does not go by the files")
	}
	if !next.lease(corner()).IsLarge() {
		t.Error("the first lease lacks the stored tables")
	}
	next.prepared(Loaded)
}

// bulkFamily has a blob of a megabyte for a large set, or of half as much where
// that does not fit, and builds nothing.
type bulkFamily struct{}

const megabyte = 1 << 20

func bulkPlan(class Class, bytes int64) *plan {
	build := func(_ *limit.Limiter, account *memory.Account, _ func(float64)) ([]byte, error) {
		return memory.Make[byte](account, int(bytes))
	}
	name := class.(pdb.Class).Shape.String() + "-tiles-" + class.String() + "-" + strconv.FormatInt(bytes, 10)
	return &plan{blobs: []pdb.Blob{{Name: name, Bytes: bytes, Build: build}}, buildTimePerMegabyte: time.Second, assemble: func([][]byte) Tables { return Tables{} }}
}

func (bulkFamily) small(_ *limit.Limiter, class Class) (*plan, error) {
	return bulkPlan(class, 16), nil
}

func (bulkFamily) large(_ *limit.Limiter, class Class, bytes int64) ([]*plan, error) {
	if bytes < megabyte/2 || !pdb.HasLargeTables(class.(pdb.Class).Shape) {
		return nil, nil
	}
	return []*plan{bulkPlan(class, min(megabyte, bytes/(megabyte/2)*(megabyte/2)))}, nil
}

// openBulk has room for so many large sets and a reduced one.
func openBulk(t *testing.T, sets int64, config Config) *testCache {
	config.Ledger = memory.NewLedger(2 * (sets*megabyte + megabyte*3/4))
	c := open(t, config)
	c.additive = bulkFamily{}
	for i := range c.pinned {
		c.pinned[i].family = c.additive
	}
	return c
}

func (c *testCache) mustPrepare(classes ...pdb.Class) {
	c.t.Helper()
	for _, class := range classes {
		if err := c.Prepare(context.Background(), class); err != nil {
			c.t.Fatal(err)
		}
	}
}

func (c *testCache) age() {
	for _, s := range c.resident {
		s.lastUsed = s.lastUsed.Add(-idleBeforeEviction)
	}
}

func (c *testCache) wantTiers(want map[pdb.Class]tier) {
	c.t.Helper()
	got := map[pdb.Class]tier{}
	for k, s := range c.resident {
		if pdb.HasLargeTables(k.info().Shape) {
			got[k.class.(pdb.Class)] = s.tier
		}
	}
	if !maps.Equal(got, want) {
		c.t.Fatalf("the resident sets are %v, want %v", got, want)
	}
}

func TestOnlyIdleSetsThatAreNotPinnedAreEvicted(t *testing.T) {
	preloaded, older, newer, last := class(3, 5, 0), class(2, 8, 0), class(5, 5, 0), class(4, 5, 0)
	c := openBulk(t, 3, Config{Preload: []sliding.Shape{{Width: 5, Height: 3}}})
	c.mustPrepare(corner(), preloaded, older, newer)
	c.wantTiers(map[pdb.Class]tier{corner(): large, preloaded: large, older: large, newer: reduced})

	c.age()
	held := c.lease(newer)
	c.mustPrepare(newer)
	c.wantTiers(map[pdb.Class]tier{corner(): large, preloaded: large, newer: large})
	if !isSuperseded(held) || !slices.Contains(c.events, Evicted) {
		t.Errorf("superseded: %v, with the events %v", isSuperseded(held), c.events)
	}

	c.lease(newer)
	c.age()
	c.mustPrepare(last)
	c.wantTiers(map[pdb.Class]tier{corner(): large, preloaded: large, newer: large, last: small})
}

func TestWarmPutsPreloadedShapesFirst(t *testing.T) {
	dir, edge, preloaded := t.TempDir(), class(4, 4, 1), class(5, 5, 0)
	openBulk(t, 2, Config{Dir: dir}).mustPrepare(corner(), edge)

	// The stored sets fill the memory before the preloaded one is built.
	c := openBulk(t, 2, Config{Dir: dir, Preload: []sliding.Shape{preloaded.Shape}})
	c.Warm(t.Context())
	if c.tierOf(key{c.additive, corner()}) != large {
		t.Error("Warm returned before the stored tables were in use")
	}
	c.background.Wait()
	c.wantTiers(map[pdb.Class]tier{corner(): large, preloaded: large, class(4, 4, 5): reduced})
}

func TestSmallSetsAreMadeUntilClose(t *testing.T) {
	c := openBulk(t, 4, Config{})
	ctx, cancel := context.WithCancel(t.Context())
	c.Warm(ctx)
	cancel()
	<-c.upgrades.Done()
	lease := c.lease(class(5, 5, 0))
	c.demand(Need{Class: class(5, 5, 0)}, time.Hour, time.Hour)
	if isSuperseded(lease) || slices.Contains(c.events, Failed) {
		t.Errorf("a large build started after the end of Warm's context: %v", c.events)
	}
	c.Close()
	if _, err := c.Acquire(unlimited(), class(2, 3, 0)); !errors.Is(err, limit.Shutdown) {
		t.Errorf("a closed cache says %v", err)
	}
}

// refuser gives no worker.
type refuser struct{ limit.Scheduler }

var errRefused = errors.New("refused")

func (refuser) MayRun(time.Time) bool      { return false }
func (refuser) Wait(context.Context) error { return errRefused }

func TestFailuresKeepTheirCause(t *testing.T) {
	var schedulers atomic.Int64
	refusing := func() (limit.Scheduler, func()) {
		schedulers.Add(1)
		return refuser{limit.Threads(1)}, func() { schedulers.Add(-1) }
	}
	for _, c := range []struct {
		config Config
		limits limit.Limits
		want   error
	}{
		{Config{Ledger: memory.NewLedger(1000)}, limit.Limits{}, memory.ErrExhausted},
		{Config{Scheduler: refusing}, limit.Limits{}, errRefused},
		{Config{}, limit.Limits{Timeout: -1}, limit.Timeout},
	} {
		if _, err := open(t, c.config).Acquire(limit.Standalone(c.limits), corner()); !errors.Is(err, c.want) {
			t.Errorf("the error is %v, want %v", err, c.want)
		}
	}
	if open := schedulers.Load(); open != 0 {
		t.Errorf("%d schedulers were not released", open)
	}
}

func TestManyGoalsDoNotPileUp(t *testing.T) {
	c := openBulk(t, 1, Config{Preload: []sliding.Shape{{Width: 2, Height: 2}}})
	c.lease(class(3, 3, 0))
	c.lease(class(2, 2, 0))
	for i := range maxSmallSets + 1 {
		c.lease(class(2, 4+i/8, i%8))
	}
	if len(c.resident) != maxSmallSets+2 || !c.Holds(class(3, 3, 0)) || !c.Holds(class(2, 2, 0)) {
		t.Errorf("%d sets are kept, want %d, the 3x3's and the preloaded one", len(c.resident), maxSmallSets)
	}
}

func TestOnlyOurOwnFilesAreListedOrRemoved(t *testing.T) {
	dir, shape := t.TempDir(), sliding.Shape{Width: 3, Height: 5}
	c := openBulk(t, 1, Config{Dir: dir})
	if err := c.Build(t.Context(), shape, sliding.SingleTile, nil); err != nil {
		t.Fatal(err)
	}
	const stale, growing = "4x4-routes-500000.123.draft", "4x4-routes-500000.456.draft"
	kept := []string{growing, "thesis.draft", "4x4-notes.1.draft", "4x4-routes-500000.draft", "prices.table", "5x5-routes-1.table"}
	for _, name := range append(kept, stale) {
		path, changed := filepath.Join(dir, name), time.Now().Add(-time.Hour)
		if name == growing {
			changed = time.Now().Add(time.Hour)
		}
		if err := errors.Join(os.WriteFile(path, []byte("text"), 0o644), os.Chtimes(path, changed, changed)); err != nil {
			t.Fatal(err)
		}
	}
	want := []File{
		{Info{bulkPlan(class(3, 5, 0), megabyte).blobs[0].Name, shape, megabyte + 24}, true},
		{Info{"5x5-routes-1", sliding.Shape{Width: 5, Height: 5}, 4}, false},
	}
	if got, err := c.Stored(); err != nil || !slices.Equal(got, want) {
		t.Errorf("the files are %v (%v), want %v", got, err, want)
	}
	c.Warm(t.Context())
	for _, name := range append(kept, stale) {
		if _, err := os.Stat(filepath.Join(dir, name)); (err != nil) != (name == stale) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
