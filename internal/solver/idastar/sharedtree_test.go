package idastar

import (
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

func TestUnitsShareTheTablesThatOneOfThemFits(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 5, Height: 4})
	e, ledger, p := withSmallTables(t, goal), memory.NewLedger(260<<20), sliding.Puzzle{Start: sliding.NewShuffler(1).Solvable(goal), Goal: goal}
	// The iteration would take minutes, but the automaton refuses this prefix, so the unit itself has no nodes.
	there := sliding.Up
	if p.Start.BlankCell() < goal.Width {
		there = sliding.Down
	}
	unit := Unit{Threshold: p.Manhattan() + 28, Prefix: []sliding.Move{there, there.Reverse()}, Nodes: 2e7, UpperBound: math.MaxInt}
	var payers atomic.Int64
	search := func() {
		l, account := limit.Standalone(limit.Limits{}), ledger.Open()
		defer account.Close()
		if parts, _, err := e.SearchUnit(l, account, p, e.set, unit); err != nil || len(parts) > 0 {
			t.Errorf("%+v and %v", parts, err)
		}
		if l.Expanded() > 0 {
			payers.Add(1)
		}
	}
	var units sync.WaitGroup
	for range 3 {
		units.Go(search)
	}
	if units.Wait(); ledger.Used() == 0 {
		t.Error("no table was fitted")
	}
	e.shared.keepFor = time.Millisecond
	if search(); payers.Load() != 1 {
		t.Errorf("%d units drew samples, want one", payers.Load())
	}
	for deadline := time.Now().Add(10 * time.Second); ledger.Used() > 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d bytes outlast the proof", ledger.Used())
		}
	}
}

func TestATreeThatCannotBePreparedInTimeIsUsedAsItIs(t *testing.T) {
	tree, l, turns := &sharedTree{turnsLeft: 3}, limit.Standalone(limit.Limits{}), 0
	for errors.Is(tree.prepare(l, func(*limit.Limiter) error { turns++; return limit.Timeout }), limit.Timeout) {
		if turns > 3 {
			t.Fatal("the units never search")
		}
	}
	if turns != 3 {
		t.Errorf("%d turns, want 3", turns)
	}
}
