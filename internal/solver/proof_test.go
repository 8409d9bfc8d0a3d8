package solver

import (
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

func TestAProofUsesTheOtherEndsTablesIfTheyAreInMemory(t *testing.T) {
	ledger := memory.Unlimited()
	tables := tablecache.New(tablecache.Config{Ledger: ledger, BuildsOnlyAhead: true})
	s, changed := New(tables), 0
	for seed := uint64(0); seed < 100 && changed == 0; seed++ {
		p := shuffled(seed, square(4))
		class := idastar.Backward.Class(p)
		if class.Home == 0 || tables.Holds(class) {
			continue
		}
		forward := solveWithin(s, p, IDAStar, 0)
		if tables.Holds(class) {
			t.Fatalf("a proof has had tables built for %v, which it can do without", class)
		}
		if forward.Expanded < 1_000_000 { // too easy for trials
			continue
		}
		lease, err := tables.Acquire(limit.Standalone(limit.Limits{}), class)
		if err != nil {
			t.Fatal(err)
		}
		lease.Release()
		either := solveWithin(s, p, IDAStar, 0)
		if !either.Optimal() || either.BestCost != forward.BestCost {
			t.Errorf("from %v: %+v, want %d moves", p.Start, either.Outcome, forward.BestCost)
		}
		if either.Expanded != forward.Expanded {
			changed++
		}
	}
	if tables.Close(); changed == 0 || ledger.Used() != 0 {
		t.Errorf("%d proofs changed, and leases still hold %d bytes", changed, ledger.Used())
	}
}
