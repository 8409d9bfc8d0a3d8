package tablecache

import (
	"os"
	"slices"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
)

func (c *Cache) holdsLarge(class Class) bool { return c.tierOf(c.keyOf(class)) > small }

// demand returns once the try that it may have started is over.
func (c *testCache) demand(n Need, work, left time.Duration) (isWorthWaiting bool) {
	defer c.background.Wait()
	return c.Demand(n, work, left) != nil
}

// A bulk set takes just over a second to build.
func TestTablesAreBuiltOnceTheyPay(t *testing.T) {
	const s = time.Second
	for name, test := range map[string]struct {
		ended, work, left time.Duration
		config            Config
		isBuilt, waits    bool
	}{
		"an easy search":                  {work: s / 2, left: 60 * s},
		"a hard search":                   {work: 2 * s, left: 60 * s, isBuilt: true, waits: true},
		"a hard search with little time":  {work: 60 * s, left: s},
		"a few easy ones that have ended": {ended: s / 4, left: s / 100},
		"many easy ones that have ended":  {ended: s, left: s / 100, isBuilt: true},
		"a cache that builds only ahead":  {ended: 60 * s, work: 60 * s, left: 60 * s, config: Config{BuildsOnlyAhead: true}},
	} {
		for _, need := range []Need{{Class: class(4, 5, 0)}, {Class: class(4, 5, 1), IsSpare: true}} {
			c := openBulk(t, 2, test.config)
			if !need.IsSpare {
				c.lease(need.Class)
			}
			c.demand(need, leastWork, time.Hour) // which learns the price
			c.Charge(need.Class, test.ended)
			if waits := c.demand(need, test.work, test.left); waits != test.waits || c.holdsLarge(need.Class) != test.isBuilt {
				t.Errorf("%s, %+v: built is %v, and it should wait: %v", name, need, c.holdsLarge(need.Class), waits)
			}
		}
	}
}

func TestAFirstLeaseTakesSoundFilesAndBuildsNothingLarge(t *testing.T) {
	dir, sound, damaged, missing := t.TempDir(), class(4, 5, 0), class(2, 8, 0), class(5, 5, 0)
	first := openBulk(t, 3, Config{Dir: dir})
	first.mustPrepare(sound, damaged)
	if err := os.Truncate(first.store.path(bulkPlan(damaged, megabyte).blobs[0].Name), megabyte/2); err != nil {
		t.Fatal(err)
	}
	next := openBulk(t, 3, Config{Dir: dir})
	for _, class := range []pdb.Class{sound, damaged, missing} {
		next.lease(class)
	}
	next.wantTiers(map[pdb.Class]tier{sound: large, damaged: small, missing: small})
}

func TestSpareSetsTakeOnlyFreeMemoryAndGiveWayAtOnce(t *testing.T) {
	idle, spare, unfit, needed := class(2, 8, 0), class(5, 5, 1), class(5, 5, 2), class(4, 5, 0)
	c := openBulk(t, 2, Config{})
	c.mustPrepare(idle)
	c.age()
	for _, class := range []pdb.Class{spare, unfit} {
		c.demand(Need{class, true}, time.Hour, time.Hour)
	}
	c.wantTiers(map[pdb.Class]tier{idle: large, spare: large})
	if c.TryAcquire(unfit) != nil {
		t.Error("a lease on tables that are not there")
	}

	c.TryAcquire(spare).Release()
	c.mustPrepare(needed)
	c.wantTiers(map[pdb.Class]tier{idle: large, needed: large})
}

func TestASetThatASearchHasNeededIsNoLongerSpare(t *testing.T) {
	once, newcomer := class(5, 5, 1), class(4, 5, 0)
	c := openBulk(t, 1, Config{})
	c.demand(Need{once, true}, time.Hour, time.Hour)
	c.mustPrepare(once, newcomer)
	c.wantTiers(map[pdb.Class]tier{once: large, newcomer: reduced})
}

func TestOnlyTheCornerOfAPreloaded5x5IsPinned(t *testing.T) {
	c := openBulk(t, 5, Config{Preload: []sliding.Shape{{Width: 5, Height: 5}}})
	c.Warm(t.Context())
	c.background.Wait()
	want := map[pdb.Class]tier{corner(): large, class(4, 4, 1): large, class(4, 4, 5): large, class(5, 5, 0): large, class(5, 5, 1): large}
	c.wantTiers(want)

	c.mustPrepare(class(4, 5, 0))
	delete(want, class(5, 5, 1))
	want[class(4, 5, 0)] = large
	c.wantTiers(want)
}

func TestThePartitionsWhoseTablesAreStoredServeWithoutTheRest(t *testing.T) {
	// The two partitions of this class each have tables of their own.
	dir, wanted, ledger := t.TempDir(), class(2, 7, 2), memory.NewLedger(32<<20)
	c := open(t, Config{Dir: dir, Ledger: ledger})
	plans, err := c.additive.large(unlimited(), wanted, ledger.TableShare())
	if err != nil {
		t.Fatal(err)
	}
	p := plans[0]
	part := p.narrow(func(blobs []pdb.Blob) bool { return len(blobs) < len(p.blobs) })
	for _, recipe := range part.blobs {
		if err := c.ensureStored(unlimited(), recipe, func(float64) {}); err != nil {
			t.Fatal(err)
		}
	}
	c.events = nil
	c.demand(Need{wanted, true}, leastWork, time.Hour)
	c.wantTiers(map[pdb.Class]tier{wanted: reduced})
	if got := len(c.lease(wanted).Set.Partitions); got != 1 || slices.Contains(c.events, Built) {
		t.Errorf("%d partitions after the events %v", got, c.events)
	}
}

// Warm tries for sets before any search has needed them.
func TestAnEasySearchDoesNotWaitForASetThatWasPricedBeforeItCame(t *testing.T) {
	c, need := openBulk(t, 2, Config{}), Need{Class: class(4, 5, 0)}
	_ = c.makeLarge(t.Context(), upgrade{key: c.keyOf(need.Class)})
	c.lease(need.Class)
	if c.demand(need, 2*leastWork, time.Hour) {
		t.Error("it was told to wait")
	}
}
