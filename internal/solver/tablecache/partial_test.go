package tablecache

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/partial"
)

// masked is the class of a seeded 4x4 goal in which so many cells count.
func masked(seed uint64, cells int) partial.Class {
	class, _ := partial.ClassOf(slidingtest.RandomProblem(rand.New(rand.NewPCG(seed, 1)), fifteenPuzzle(), 0, 16-cells, sliding.SingleTile))
	return class
}

func TestAMaskClimbsToTheTierThatItsWorkPaysForAndStoresNothing(t *testing.T) {
	dir, class := t.TempDir(), masked(1, 5)
	c := open(t, Config{Dir: dir})
	first := c.lease(class)
	<-c.Demand(Need{Class: class}, time.Hour, time.Hour)
	last := c.lease(class)
	files, _ := os.ReadDir(dir)
	if first.IsLarge() || !isSuperseded(first) || !last.isStrongest() || !last.Partial.HasTables() || len(last.set.blobs) != 1 || len(files) != 0 {
		t.Errorf("the last set has %d tables, and the directory %v", len(last.set.blobs), files)
	}
}

func TestManyMasksKeepToTheirShareAndSpareWhatWasPaidFor(t *testing.T) {
	ledger, paid := memory.NewLedger(64<<20), masked(1, 5)
	c := open(t, Config{Ledger: ledger})
	if err := c.Prepare(t.Context(), paid); err != nil {
		t.Fatal(err)
	}
	before := ledger.Used()
	for seed := range uint64(60) {
		if err := c.prepareSmall(c.keyOf(masked(seed, 4))); err != nil {
			t.Fatal(err)
		}
		c.Charge(masked(seed, 4), time.Microsecond)
	}
	if grown := ledger.Used() - before; grown > ledger.TableShare()/16 || !c.holdsLarge(paid) || len(c.demands) > len(c.resident) {
		t.Errorf("they hold %d bytes in %d sets, with %d demands", grown, len(c.resident), len(c.demands))
	}
}

func TestMasksGiveWayToWholeGoals(t *testing.T) {
	c, mask := openBulk(t, 2, Config{}), masked(1, 4)
	if err := c.Prepare(t.Context(), mask); err != nil || !c.holdsLarge(mask) {
		t.Fatalf("no large set: %v", err)
	}
	c.blobs["ballast"] = &blob{bytes: make([]byte, c.freeBeside(nil)-megabyte+1)}
	if err := c.Prepare(t.Context(), class(4, 5, 1)); err != nil || c.tierOf(c.keyOf(class(4, 5, 1))) != large || c.Holds(mask) || !slices.Contains(c.events, Evicted) {
		t.Errorf("got %v after the events %v", err, c.events)
	}
}

// stalledFamily is a bulkFamily whose large build says that it has begun, and then waits.
type stalledFamily struct {
	bulkFamily
	begun, mayEnd chan struct{}
}

func (f stalledFamily) large(l *limit.Limiter, class Class, bytes int64) ([]*plan, error) {
	plans, err := f.bulkFamily.large(l, class, bytes)
	build := plans[0].blobs[0].Build
	plans[0].blobs[0].Build = func(l *limit.Limiter, account *memory.Account, progress func(float64)) ([]byte, error) {
		close(f.begun)
		<-f.mayEnd
		return build(l, account, progress)
	}
	return plans, err
}

func TestAMaskClimbsBesideALongBuildAndLeavesItItsRoom(t *testing.T) {
	c, mask, whole := open(t, Config{}), masked(1, 5), class(4, 5, 0)
	family := stalledFamily{begun: make(chan struct{}), mayEnd: make(chan struct{})}
	c.additive = family
	c.Demand(Need{Class: whole}, time.Hour, time.Hour)
	defer close(family.mayEnd)
	<-family.begun
	if free, want := c.freeBeside(nil), c.config.Ledger.TableShare()-megabyte; free != want {
		t.Errorf("%d bytes are free, want %d", free, want)
	}

	c.lease(mask)
	if tried := c.Demand(Need{Class: mask}, time.Hour, time.Hour); tried != nil {
		<-tried
	}
	if !c.holdsLarge(mask) || c.holdsLarge(whole) {
		t.Errorf("large tables for the mask: %v, and for the whole goal: %v", c.holdsLarge(mask), c.holdsLarge(whole))
	}
}
