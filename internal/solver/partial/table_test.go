package partial

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
)

func TestThreadsBuildTheSameTables(t *testing.T) {
	for _, metric := range sliding.Metrics() {
		class, scheduler := classOf(t, shuffled("4x4", sliding.FirstRow, metric, 1)[0]), limittest.NewFickle(4)
		plan := newPlanner(&class.pattern).plan(4)
		if !slices.EqualFunc(build(t, limit.New(t.Context(), limit.Limits{}, scheduler), plan), build(t, unlimited(), plan), bytes.Equal) {
			t.Error("the tables differ")
		}
		if scheduler.Asked() == 0 {
			t.Error("no second thread ran")
		}
	}
}

func TestBuildStopsAtItsLimits(t *testing.T) {
	table := classOf(t, shuffled("4x4", sliding.FirstRow, sliding.SingleTile, 1)[0]).pattern
	if _, err := table.build(limit.Standalone(limit.Limits{Timeout: -1}), newAccount(t), func(float64) {}); !errors.Is(err, limit.Timeout) {
		t.Errorf("out of time: got %v", err)
	}
	account := memory.NewLedger(table.indexBytes() + int64(table.size().tableBytes()) + 1000).Open()
	defer account.Close()
	if _, err := table.build(unlimited(), account, func(float64) {}); !errors.Is(err, memory.ErrExhausted) {
		t.Errorf("out of memory: got %v", err)
	}
}

func TestGoalsThatLookAlikeShareAClass(t *testing.T) {
	class := func(name string, mask sliding.MaskName, metric sliding.Metric) Class {
		return classOf(t, shuffled(name, mask, metric, 1)[0])
	}
	row := class("5x3", sliding.FirstRow, "")
	if column := class("3x5", sliding.FirstColumn, sliding.SingleTile); row != column {
		t.Errorf("%v is not %v", row, column)
	}
	if row == class("5x3", sliding.FirstColumn, "") || row == class("5x3", sliding.FirstRow, sliding.MultiTile) {
		t.Errorf("another goal or metric is of the class %v", row)
	}
	for _, name := range []string{"7x1", "6x7", "6x6"} {
		if class, isCovered := ClassOf(slidingtest.RandomProblem(rand.New(rand.NewPCG(1, 1)), shapeOf(name), 0, 2, "")); isCovered {
			t.Errorf("%s has the class %v", name, class)
		}
	}
}

func TestPlansGrowAndKeepToTheirBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 150 {
		shape := shapeOf([]string{"3x3", "4x4", "2x9", "5x5", "3x10"}[i%5])
		class := classOf(t, slidingtest.RandomProblem(random, shape, random.IntN(8), random.IntN(shape.Cells()), sliding.Metrics()[i%2]))
		plans, fewer := append([]*Plan{Small(class)}, Large(class, 1e12)...), Large(class, 5e6)
		if plans[0].buildTime() > longestWait {
			t.Errorf("%v: the small plan takes %v", class, plans[0].buildTime())
		}
		for i, plan := range plans[1:] {
			isAmongFewer := i < len(fewer) && slices.Equal(fewer[i].tables, plan.tables)
			if plan.bytes() > largeBytes || plan.buildTime() < plans[0].buildTime() || i < len(fewer) && (!isAmongFewer || plan.bytes() > 5e6) {
				t.Errorf("%v: plan %d takes %v and %v bytes", class, i, plan.buildTime(), plan.bytes())
			}
		}
	}
	for _, name := range []string{"4x4", "5x5", "6x6"} {
		p := slidingtest.RandomProblem(random, shapeOf(name), 0, shapeOf(name).Cells()-3, sliding.MultiTile)
		if len(Small(classOf(t, p)).tables) == 0 {
			t.Errorf("a mask of three cells on a %s starts with no tables", name)
		}
	}
	for name, mask := range map[string]sliding.MaskName{"4x4": sliding.Fringe, "5x5": sliding.FirstRow} {
		class := classOf(t, shuffled(name, mask, "", 1)[0])
		if plans := Large(class, largeBytes); !slices.Equal(plans[len(plans)-1].tables, []pattern{class.pattern}) {
			t.Errorf("the last plan of %v is not exact", class)
		}
	}
}

func TestHeapBytesCoverAnAssembledSet(t *testing.T) {
	for _, name := range []string{"3x3", "4x4", "2x18", "5x5", "6x6"} {
		class := classOf(t, shuffled(name, sliding.Fringe, sliding.MultiTile, 1)[0])
		for _, plan := range append(Large(class, largeBytes), Small(class)) {
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			h := plan.Assemble(make([][]byte, len(plan.tables)))
			runtime.GC()
			runtime.ReadMemStats(&after)
			if got := int64(after.HeapAlloc) - int64(before.HeapAlloc); got > plan.HeapBytes() {
				t.Errorf("%v: %d on the heap, above %d", plan.tables, got, plan.HeapBytes())
			}
			runtime.KeepAlive(h)
		}
	}
}

// The ratio to the estimate should stay near 1.
func BenchmarkBuild(b *testing.B) {
	for _, metric := range sliding.Metrics() {
		for _, c := range []struct {
			shape string
			tiles int
		}{{"4x4", 2}, {"4x4", 3}, {"4x4", 4}, {"4x4", 5}, {"4x4", 6}, {"5x5", 3}, {"5x5", 4}, {"5x5", 5}, {"6x6", 3}} {
			b.Run(fmt.Sprint(metric, "/", c.shape, "/", c.tiles), func(b *testing.B) {
				class := classOf(b, shuffled(c.shape, sliding.Fringe, metric, 1)[0])
				plan := newPlanner(&class.pattern).plan(c.tiles)
				plan.tables = plan.tables[:1]
				for b.Loop() {
					build(b, unlimited(), plan)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(plan.buildTime()), "/estimate")
			})
		}
	}
}
