package idastar

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
	"slidesolver/internal/solver/pdb"
)

// eagerToFit believes nodes to be so slow that a tree of some 100,000 is worth tables of six tiles.
func eagerToFit(e tuned) tuned { return tuned{&Engine{kernel: e.kernel, lookUpTime: 5000}, e.set} }

// thresholdWith is the first at which an iteration has so many nodes, and their number.
func (e tuned) thresholdWith(t *testing.T, p sliding.Puzzle, least int64) (threshold int, nodes int64) {
	for threshold = p.Manhattan(); ; threshold += 2 {
		if nodes = sizeOf(t, e.NewTree(p, e.set), threshold); nodes >= least {
			return threshold, nodes
		}
	}
}

func sizeOf(t *testing.T, tree *Tree, threshold int) int64 {
	account := memory.Unlimited().Open()
	defer account.Close()
	s := newSampler(limit.Standalone(limit.Limits{}), account, nil)
	s.spec.Threshold, s.spec.EarlyEnd = threshold, false
	nodes, err := s.treeSize(tree, tree.partitions, math.MaxInt64)
	if err != nil {
		t.Fatal(err)
	}
	return nodes
}

func TestASampleGivesATreesSizeAndItsNodes(t *testing.T) {
	p := randomPuzzles(5, 5, 1)[0]
	e, account := withSmallTables(t, p.Goal), memory.Unlimited().Open()
	defer account.Close()
	for _, least := range []int64{100, 3_000_000} {
		threshold, nodes := e.thresholdWith(t, p, least)
		tree := e.NewTree(p, e.set)
		it, err := tree.newIteration(limit.Standalone(limit.Limits{}), account, Iteration{Threshold: threshold, Shortcuts: AllShortcuts()}, tree.partitions)
		if err != nil {
			t.Fatal(err)
		}
		s, err := it.drawSample(50, rand.New(rand.NewPCG(1, 1)))
		if err != nil || len(s.nodes) != 50 || math.Abs(s.size/float64(nodes)-1) > 0.2 {
			t.Errorf("%d nodes from a tree of %.0f, and %v; want 50 from %d", len(s.nodes), s.size, err, nodes)
		}
		for _, partition := range tree.partitions {
			if survival, _ := partition.Survival(it.limiter, s.nodes); survival != 1 {
				t.Errorf("only %v of the sample is within the threshold", survival)
			}
		}
	}
}

// Scattered patterns cut the board into zero regions that compact ones never do.
func TestFittedTablesAgreeWithPlainIDAStar(t *testing.T) {
	goals := []sliding.Board{slidingtest.GoalWithBlankAt(4, 4, 9), slidingtest.GoalWithBlankAt(9, 2, 17), slidingtest.GoalWithBlankAt(5, 4, 2)}
	if testing.Short() {
		goals = goals[:1]
	}
	for _, goal := range goals {
		t.Run(pdb.FrameOf(goal).String(), func(t *testing.T) {
			e, p := eagerToFit(withSmallTables(t, goal)), sliding.Puzzle{Start: sliding.NewShuffler(4).Solvable(goal), Goal: goal}
			threshold, before := e.thresholdWith(t, p, 200_000)
			tree, account := e.NewTree(p, e.set), memory.NewLedger(300<<20).Open()
			defer tree.Close()
			if err := tree.Fit(limit.New(t.Context(), limit.Limits{}, limittest.NewFickle(2)), account, threshold, threshold+2, nil); err != nil {
				t.Fatal(err)
			}
			if after := sizeOf(t, tree, threshold); after > before*2/3 {
				t.Fatalf("%d nodes with %d partitions, and %d before", after, len(tree.partitions), before)
			}
			// The tables hold for every board of the goal, and the first partition is not a fitted one.
			fitted := tuned{New(), &pdb.Set{Partitions: tree.partitions[1:], Automaton: e.set.Automaton}}
			checkInvariants(t, fitted.set, goal, 10*sampleSize())
			wantPlainLengths(t, fitted, goal, 32, sampleSize()/2)
			wantKernelsAgree(t, fitted.set, sliding.Puzzle{Start: sliding.NewShuffler(4).Walk(goal, 60), Goal: goal})
		})
	}
}

// empties waits for large tables to be freed, which happens in the background.
func empties(ledger *memory.Ledger) bool {
	for deadline := time.Now().Add(10 * time.Second); ledger.Used() != 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	return ledger.Used() == 0
}

func TestAProofFitsAsFarAsItPaysAndMemoryAllows(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	p := slices.MaxFunc(randomPuzzles(4, 4, 12), func(a, b sliding.Puzzle) int { return a.Manhattan() - b.Manhattan() })
	usual := withSmallTables(t, p.Goal)
	prove := func(e tuned, bytes int64) (moves []sliding.Move, nodes, held int64) {
		l, ledger, proof := limit.Standalone(limit.Limits{}), memory.NewLedger(bytes), e.NewProof(p, e.set)
		got, err := finish(l, ledger.Open(), proof)
		held = ledger.Used()
		if proof.Close(); err != nil || !p.SolvedBy(got.Moves) || !empties(ledger) {
			t.Fatalf("%+v and %v, with %d bytes left", got, err, ledger.Used())
		}
		return got.Moves, l.Effort().Expanded, held
	}
	want, unfitted, held := prove(usual, 128<<20)
	if held > 0 {
		t.Errorf("a proof of %d nodes holds %d bytes", unfitted, held)
	}
	if _, nodes, held := prove(eagerToFit(usual), 128<<20); nodes != unfitted || held > 0 {
		t.Errorf("with little memory: %d nodes and %d bytes, want %d and none", nodes, held, unfitted)
	}
	moves, nodes, held := prove(eagerToFit(usual), 220<<20)
	if again, nodesAgain, _ := prove(eagerToFit(usual), 220<<20); !slices.Equal(again, moves) || nodesAgain != nodes {
		t.Errorf("%d nodes, and the next time %d", nodes, nodesAgain)
	}
	if len(moves) != len(want) || held == 0 {
		t.Errorf("%d moves with %d bytes of tables, want %d with some", len(moves), held, len(want))
	}
}

func TestAFitThatIsStoppedGoesOn(t *testing.T) {
	p := randomPuzzles(4, 4, 6)[4]
	e, ledger := eagerToFit(withSmallTables(t, p.Goal)), memory.NewLedger(220<<20)
	threshold, before := e.thresholdWith(t, p, 200_000)
	tree, stops := e.NewTree(p, e.set), 0
	// Each call is cancelled after twice as many yields as the last.
	for yields := 1; ; yields, stops = 2*yields, stops+1 {
		ctx, cancel := context.WithCancel(t.Context())
		left := yields
		err := tree.Fit(limit.New(ctx, limit.Limits{}, onYield{limit.Threads(1), func() {
			if left--; left == 0 {
				cancel()
			}
		}}), ledger.Open(), threshold, threshold+2, nil)
		if cancel(); err == nil {
			break
		} else if !errors.Is(err, limit.Abandoned) {
			t.Fatal(err)
		}
	}
	after := sizeOf(t, tree, threshold)
	if tree.Close(); stops < 10 || after > before*2/3 || !empties(ledger) {
		t.Errorf("after %d stops: %d nodes, where there were %d, and %d bytes are left", stops, after, before, ledger.Used())
	}
}
