package tablecache

import (
	"os"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
)

func TestRepeatedDemandBuildsForSearchesThatCannotWait(t *testing.T) {
	c, wanted := openBulk(t, 2, Config{}), class(4, 5, 0)
	c.isWarm = true
	for searches := 1; searches <= demandsForBuild; searches++ {
		lease := c.lease(wanted)
		for range demandsForBuild { // one search counts once
			lease.RequestUpgrade(false)
			c.background.Wait()
		}
		if got := isSuperseded(lease); got != (searches == demandsForBuild) {
			t.Fatalf("after %d searches, built is %v", searches, got)
		}
	}
}

func TestLoadTakesSoundFilesAndBuildsNothing(t *testing.T) {
	dir, sound, damaged, missing := t.TempDir(), class(4, 5, 0), class(2, 8, 0), class(5, 5, 0)
	first := openBulk(t, 3, Config{Dir: dir})
	first.mustPrepare(sound, damaged)
	if err := os.Truncate(first.store.path(bulkPlan(damaged, megabyte).blobs[0].Name), megabyte/2); err != nil {
		t.Fatal(err)
	}
	next := openBulk(t, 3, Config{Dir: dir})
	for _, class := range []pdb.Class{sound, damaged, missing} {
		_ = next.Load(class)
	}
	next.wantTiers(map[pdb.Class]tier{sound: large})
}

func TestRepeatedDemandBuildsASpareSet(t *testing.T) {
	c, wanted := openBulk(t, 2, Config{}), class(4, 5, 1)
	c.isWarm = true
	for calls := 1; calls <= demandsForSpareBuild; calls++ {
		c.RequestSpare(wanted, false)
		c.background.Wait()
		if got := c.HoldsLarge(wanted); got != (calls == demandsForSpareBuild) {
			t.Fatalf("after %d calls, built is %v", calls, got)
		}
	}
}

func TestSpareSetsTakeOnlyFreeMemoryAndGiveWayAtOnce(t *testing.T) {
	idle, spare, unfit, needed := class(2, 8, 0), class(5, 5, 1), class(5, 5, 2), class(4, 5, 0)
	c := openBulk(t, 2, Config{})
	c.isWarm = true
	c.mustPrepare(idle)
	c.age()
	for _, class := range []pdb.Class{spare, unfit} {
		c.RequestSpare(class, true)
		c.background.Wait()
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
	c.isWarm = true
	c.RequestSpare(once, true)
	c.background.Wait()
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
	p, err := c.additive.large(unlimited(), wanted, ledger.TableShare())
	if err != nil {
		t.Fatal(err)
	}
	part := p.narrow(func(blobs []pdb.Blob) bool { return len(blobs) < len(p.blobs) })
	for _, recipe := range part.blobs {
		if err := c.ensureStored(unlimited(), recipe, func(float64) {}); err != nil {
			t.Fatal(err)
		}
	}
	c.events = nil
	c.RequestSpare(wanted, false)
	c.background.Wait()
	c.wantTiers(map[pdb.Class]tier{wanted: reduced})
	if got := len(c.lease(wanted).Set.Partitions); got != 1 || slices.Contains(c.events, Built) {
		t.Errorf("%d partitions after the events %v", got, c.events)
	}
}
