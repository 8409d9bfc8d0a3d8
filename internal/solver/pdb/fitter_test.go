package pdb

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func newTestFitter(t *testing.T, class Class) *Fitter {
	plan, blobs := smallSet(t, class)
	account := memory.Unlimited().Open()
	t.Cleanup(account.Close)
	f := NewFitter(plan.Assemble(blobs), account)
	if err := f.refine(unlimited(), &Budget{Search: time.Hour, Bytes: 1 << 30}); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestTablesThatAreFilledTogetherHaveTheTrueDistances(t *testing.T) {
	f := newTestFitter(t, Class{Shape: sliding.Shape{Width: 3, Height: 4}, Home: 1})
	for size := 1; size <= exactTiles; size++ {
		for i, small := range f.small[size] {
			if i%23 != 0 {
				continue
			}
			p := small.standard
			table := f.tables[p]
			for s, want := range trueDistances(p) {
				if got := table.distance(s.placement(size), nil); got != want {
					t.Fatalf("%s gives %d for %v, want %d", p.name(), got, s, want)
				}
			}
		}
	}
}

// sampleOf has random boards, each with so many moves left beyond its Manhattan distance.
func sampleOf(class Class, room int) (sample []SampleNode) {
	goal, shuffler := slidingtest.GoalWithBlankAt(class.Width, class.Height, class.Home), sliding.NewShuffler(1)
	for range SampleSize {
		p := sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal}
		board, blank := FrameOf(goal).Standard(p.Start)
		sample = append(sample, SampleNode{board, blank, p.Manhattan() + room})
	}
	return sample
}

func TestTheModelHasMostOfTheExcessAndNeverMore(t *testing.T) {
	class := Class{Shape: fifteenPuzzle(), Home: 1}
	f, sample := newTestFitter(t, class), sampleOf(class, 0)
	model, err := f.newExcessModel(unlimited(), f.account, sample)
	if err != nil {
		t.Fatal(err)
	}
	// The first walls the blank in, and the others are scattered.
	for _, tiles := range []cellSet{0x0025, 0x8421, 0x0a58, 0x9609, 0xa5a0} {
		partition, err := f.build(unlimited(), split{tiles})
		if err != nil {
			t.Fatal(err)
		}
		var e excesses
		model.estimate(tiles, &e)
		estimated, exact := 0, 0
		for i, n := range sample {
			v, manhattan := &partition.views[0], 0
			at := spots{v.turned[n.Blank]}
			for tile := range tiles.all() {
				cell := slices.Index(n.Board[:], uint8(tile))
				at[1+v.digit(tile)], manhattan = v.turned[cell], manhattan+class.Distance(cell, tile)
			}
			got, want := int(e[i/16]>>(i%16*4)&15), (v.distance(at.placement(tiles.size()), nil)-manhattan)/2
			if got > want {
				t.Fatalf("the excess of %#x on %v is %d, and its estimate %d", tiles, n.Board, want, got)
			}
			estimated, exact = estimated+got, exact+want
		}
		if exact == 0 || estimated < exact*2/3 {
			t.Errorf("the excesses of %#x sum to %d, and their estimates to %d", tiles, exact, estimated)
		}
	}
}

func TestAFitKeepsToItsBudget(t *testing.T) {
	class := Class{Shape: fifteenPuzzle()}
	f, sample := newTestFitter(t, class), sampleOf(class, 4)
	small := f.Bytes()
	for _, c := range []struct {
		budget Budget
		most   int
	}{
		{Budget{Rival: 0.01, Search: time.Hour, Bytes: 1 << 30}, 0},
		{Budget{Rival: 2, Search: time.Microsecond, Bytes: 1 << 30}, 4},
		{Budget{Rival: 2, Search: time.Hour}, 4},
		{Budget{Rival: 2, Search: time.Hour, Bytes: 1 << 20}, 5},
	} {
		p, err := f.Fit(unlimited(), sample, c.budget, rand.New(rand.NewPCG(1, 1)))
		most := 0
		if p != nil {
			most = p.lanes.mostTiles
		}
		if err != nil || most != c.most || f.Bytes()-small > c.budget.Bytes {
			t.Errorf("within %+v: up to %d tiles in %d bytes, and %v; want up to %d", c.budget, most, f.Bytes()-small, err, c.most)
		}
		if f.KeepOnly(nil); f.Bytes() != small {
			t.Errorf("%d bytes are left, want %d", f.Bytes(), small)
		}
	}
}
