package idastar

import (
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/tablecache"
)

// smallSets gives the small tables that a search in some direction reads.
func smallSets(t *testing.T) func(Direction, sliding.Puzzle) *pdb.Set {
	cache := tablecache.New(tablecache.Config{})
	return func(d Direction, p sliding.Puzzle) *pdb.Set { return withCache(t, d.Orient(p).Goal, cache).set }
}

func TestBackwardProofsAgreeWithPlainIDAStar(t *testing.T) {
	engine, setFor, shuffler := New(), smallSets(t), sliding.NewShuffler(7)
	backward := func(l *limit.Limiter, account *memory.Account, p sliding.Puzzle) (result, error) {
		proof := engine.NewProof(p, setFor(Forward, p))
		proof.AllowBackward(setFor(Backward, p))
		proof.frontierOverflowed, proof.ends.Easier, proof.ends.trial = true, Backward, sample{1, ampleTrialNodes}
		return finish(l, account, proof)
	}
	for _, goal := range []sliding.Board{slidingtest.GoalWithBlankAt(3, 3, 5), slidingtest.GoalWithBlankAt(5, 2, 9), slidingtest.GoalWithBlankAt(2, 5, 3)} {
		for range sampleSize() {
			p := sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal}
			if got, want := lengthBy(t, backward, p), lengthBy(t, plain(sliding.Manhattan{}), p); got != want {
				t.Fatalf("from %v to %v: %d moves, want %d", p.Start, goal, got, want)
			}
		}
	}
}

func TestAProofThatTurnsRoundKeepsItsLength(t *testing.T) {
	engine, setFor, turned := New(), smallSets(t), 0
	eitherWay := func(l *limit.Limiter, account *memory.Account, p sliding.Puzzle) (result, error) {
		proof := engine.NewProof(p, setFor(Forward, p))
		proof.AllowBackward(setFor(Backward, p))
		proof.frontierOverflowed = true
		defer func() { turned += int(proof.ends.Easier) }()
		return finish(l, account, proof)
	}
	for _, p := range randomPuzzles(4, 4, 6+sampleSize()/10) {
		if got, want := lengthBy(t, eitherWay, p), lengthBy(t, tuned{engine, setFor(Forward, p)}.prove, p); got != want {
			t.Errorf("from %v: %d moves, want %d", p.Start, got, want)
		}
	}
	if turned == 0 {
		t.Error("no proof ended backward")
	}
}

func TestTrialsChooseTheSmallerTree(t *testing.T) {
	engine, setFor, account := New(), smallSets(t), memory.Unlimited().Open()
	defer account.Close()
	var forward, backward, chosen int64
	for _, p := range randomPuzzles(4, 4, 4+sampleSize()/10) {
		ends, threshold := Ends{}, p.Manhattan()+14
		var nodes [2]int64
		for _, d := range []Direction{Forward, Backward} {
			e := tuned{engine, setFor(d, p)}
			ends.Trees[d] = e.NewTree(d.Orient(p), e.set)
			_, nodes[d] = e.visited(t, d.Orient(p), Iteration{Threshold: threshold, Shortcuts: Shortcuts{Automaton: true}}, limit.Threads(1))
		}
		if err := ends.Choose(limit.Standalone(limit.Limits{}), account, threshold, nil); err != nil {
			t.Fatal(err)
		}
		forward, backward, chosen = forward+nodes[Forward], backward+nodes[Backward], chosen+nodes[ends.Easier]
	}
	if chosen >= min(forward, backward) {
		t.Errorf("%d nodes from the chosen ends, %d forward and %d backward", chosen, forward, backward)
	}
}

func TestEstimatesChooseBetweenTreesTooLargeToSearch(t *testing.T) {
	p := randomPuzzles(5, 5, 1)[0]
	engine, setFor, threshold := New(), smallSets(t), p.Manhattan()+30
	for _, bytes := range []int64{1 << 30, 3 << 20} { // the second is too little for an estimate
		ends := Ends{Trees: [2]*Tree{engine.NewTree(p, setFor(Forward, p)), engine.NewTree(Backward.Orient(p), setFor(Backward, p))}}
		l := limit.Standalone(limit.Limits{MaxNodes: 10_000_000})
		if err := ends.Choose(l, memory.NewLedger(bytes).Open(), threshold, nil); err != nil {
			t.Fatal(err)
		}
		if isAmple := ends.trial.nodes >= ampleTrialNodes; isAmple != (bytes == 1<<30) {
			t.Errorf("in %d bytes, the last trial is %+v", bytes, ends.trial)
		}
	}
}
