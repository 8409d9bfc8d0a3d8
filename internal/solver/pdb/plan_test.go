package pdb

import (
	"cmp"
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
)

// smallSet builds the blobs of a class's small set.
func smallSet(t testing.TB, class Class) (plan *Plan, blobs [][]byte) {
	t.Helper()
	account := memory.Unlimited().Open()
	t.Cleanup(account.Close)
	plan, err := new(Planner).Small(unlimited(), class)
	if err != nil {
		t.Fatal(err)
	}
	for _, blob := range plan.Blobs() {
		bytes, err := blob.Build(unlimited(), account, func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		blobs = append(blobs, bytes)
	}
	return plan, blobs
}

func checkPlan(t *testing.T, p *Plan) {
	t.Helper()
	if len(p.splits) == 0 {
		t.Errorf("%v has no partition", p.class)
	}
	for _, s := range p.splits {
		covered, count := only(p.class.Home), 1
		for _, tiles := range s {
			covered, count = covered|tiles, count+tiles.size()
		}
		if covered != before(p.class.Cells()) || count != p.class.Cells() || len(s) > MaxPatterns {
			t.Errorf("%v is split into %b, which does not hold each tile once in few patterns", p.class, s)
		}
	}
	for _, table := range p.tables {
		if 8*table.layout.tableBytes() > math.MaxUint32 {
			t.Errorf("the entries of %s do not fit 32 bits", table.name())
		}
	}
}

func TestEveryClassHasSoundPlans(t *testing.T) {
	for width := 2; width*width <= MaxCells; width++ {
		for height := width; width*height <= MaxCells; height++ {
			// Holding the plans keeps their index tables for the next class.
			planner, held := new(Planner), []*Plan{}
			for _, class := range ClassesOf(sliding.Shape{Width: width, Height: height}) {
				small, smallErr := planner.Small(unlimited(), class)
				large, largeErr := planner.Large(unlimited(), class, math.MaxInt64)
				if err := errors.Join(smallErr, largeErr); err != nil || (large != nil) != HasLargeTables(class.Shape) {
					t.Fatalf("a large plan for %v: %v, with the error %v", class, large != nil, err)
				}
				held = append(held, small, cmp.Or(large, small))
			}
			for _, p := range held {
				checkPlan(t, p)
			}
		}
	}
}

func TestPlansKeepToTheirBytes(t *testing.T) {
	for _, c := range []struct {
		shape          sliding.Shape
		allowed, limit int64
	}{
		{fifteenPuzzle(), math.MaxInt64, 199_000_000},
		{fifteenPuzzle(), 100_000_000, 100_000_000},
		{fifteenPuzzle(), 10_000_000, 10_000_000},
		{sliding.Shape{Width: 5, Height: 5}, math.MaxInt64, 340_000_000},
	} {
		p, err := new(Planner).Large(unlimited(), Class{Shape: c.shape}, c.allowed)
		if p == nil {
			t.Fatalf("no plan for %v within %d bytes: %v", c.shape, c.allowed, err)
		}
		if p.tableBytes() > c.limit {
			t.Errorf("%v within %d bytes takes %d", c.shape, c.allowed, p.tableBytes())
		}
	}
}

// refuser refuses to go on after so many yields.
type refuser struct {
	limit.Scheduler
	yieldsLeft int
}

var errRefused = errors.New("refused")

func (r *refuser) MayRun(time.Time) bool {
	r.yieldsLeft--
	return r.yieldsLeft >= 0
}

func (*refuser) Wait(context.Context) error { return errRefused }

func TestPlanningAndBuildingStopAtAnyYield(t *testing.T) {
	class := Class{Shape: sliding.Shape{Width: 2, Height: 4}}
	for yields := 0; ; yields++ {
		scheduler, account := &refuser{limit.Threads(1), yields}, memory.Unlimited().Open()
		l := limit.New(t.Context(), limit.Limits{}, scheduler)
		plan, err := new(Planner).Small(l, class)
		for i := 0; err == nil && i < len(plan.Blobs()); i++ {
			_, err = plan.Blobs()[i].Build(l, account, func(float64) {})
		}
		account.Close()
		if scheduler.yieldsLeft >= 0 && err == nil && yields > 0 {
			return
		}
		if !errors.Is(err, errRefused) || scheduler.yieldsLeft != -1 {
			t.Fatalf("refused at yield %d: the error is %v, after %d more", yields, err, -1-scheduler.yieldsLeft)
		}
	}
}

func TestMovesTurnIntoStandardPositionAndBack(t *testing.T) {
	for blank := range 12 {
		frame := FrameOf(slidingtest.GoalWithBlankAt(4, 3, blank))
		for move := range sliding.MoveCount {
			moves := []sliding.Move{frame.StandardMove(move)}
			if frame.Restore(moves); moves[0] != move {
				t.Errorf("with the blank at %d, %v comes back as %v", blank, move, moves[0])
			}
		}
	}
}

func TestAll5x5ClassesShare500MB(t *testing.T) {
	planner, sizes, total := new(Planner), map[string]int64{}, int64(0)
	var held []*Plan // for their index tables
	for _, class := range ClassesOf(sliding.Shape{Width: 5, Height: 5}) {
		p, err := planner.Large(unlimited(), class, math.MaxInt64)
		if err != nil || len(p.splits) < 20 {
			t.Fatalf("%v has few partitions, or the error %v", class, err)
		}
		held = append(held, p)
		for _, blob := range p.Blobs() {
			total += blob.Bytes - sizes[blob.Name]
			sizes[blob.Name] = blob.Bytes
		}
	}
	if total > 499_000_000 {
		t.Errorf("%d classes take %d bytes", len(held), total)
	}
}
