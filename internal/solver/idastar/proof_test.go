package idastar

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/packed"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
)

func TestEveryMethodFindsBreadthFirstDistances(t *testing.T) {
	for _, goal := range smallGoals() {
		e, space := withSmallTables(t, goal), slidingtest.Explore(goal)
		estimate := e.set.Estimator(goal)
		for _, board := range space.Boards {
			if got, want := estimate(board), space.Distance(board); got > want {
				t.Fatalf("the tables put %v at %d moves from %v, but it is at %d", board, got, goal, want)
			}
		}
		for name, m := range e.everyMethod() {
			// The farthest boards come last, and are always among those taken.
			for i, stride := len(space.Boards)-1, 1+len(space.Boards)/sampleSize(); i >= 0; i -= stride {
				board := space.Boards[i]
				if got := lengthBy(t, m, sliding.Puzzle{Start: board, Goal: goal}); got != space.Distance(board) {
					t.Fatalf("%s takes %d moves from %v to %v, want %d", name, got, board, goal, space.Distance(board))
				}
			}
		}
	}
}

func TestEveryMethodStopsAtItsNodeLimit(t *testing.T) {
	p := randomPuzzles(4, 4, 1)[0]
	e := withSmallTables(t, p.Goal)
	distance := lengthBy(t, e.prove, p)
	for name, m := range e.everyMethod() {
		for _, nodes := range []int64{1, 50, 1001} {
			l, account := limit.Standalone(limit.Limits{MaxNodes: nodes}), memory.Unlimited().Open()
			got, err := m(l, account, p)
			if got.Found || !errors.Is(err, limit.MaxNodes) || l.Effort().Expanded != nodes || got.LowerBound > distance || got.LowerBound < p.Manhattan() {
				t.Errorf("%s within %d nodes: %+v and %v, after %+v", name, nodes, got, err, l.Effort())
			}
			account.Close()
		}
	}
	if got, err := e.prove(limit.Standalone(limit.Limits{}), memory.NewLedger(1000).Open(), p); got.Found || !errors.Is(err, memory.ErrExhausted) {
		t.Errorf("with no memory: %+v and %v", got, err)
	}
}

func TestTheWordSearchIsTheRecursiveOne(t *testing.T) {
	recursive := func(l *limit.Limiter, _ *memory.Account, p sliding.Puzzle) (result, error) {
		s := newRecursiveSearch(packed.NewSpace(p, sliding.Order{}), sliding.Manhattan{})
		return deepen(l, s.space, s, s.rootH, nil)
	}
	shuffler := sliding.NewShuffler(2)
	for blank := range 16 {
		goal := slidingtest.GoalWithBlankAt(4, 4, blank)
		p := sliding.Puzzle{Start: shuffler.Walk(goal, 36), Goal: goal}
		wantSameSearch(t, plain(sliding.Manhattan{}), recursive, p)
	}
}

func wantSameSearch(t *testing.T, m, reference method, p sliding.Puzzle) {
	t.Helper()
	want, wantEffort := solved(t, reference, p, limit.Threads(1))
	if got, effort := solved(t, m, p, limit.Threads(1)); !slices.Equal(got, want) || effort != wantEffort {
		t.Errorf("from %v: %v with %+v, want %v with %+v", p.Start, got, effort, want, wantEffort)
	}
}

func TestKernelsMakeTheSameSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	for _, puzzles := range [][]sliding.Puzzle{randomPuzzles(4, 4, 1+sampleSize()/50), randomPuzzles(2, 7, 4), randomPuzzles(3, 3, 50)} {
		fastest := withSmallTables(t, puzzles[0].Goal)
		for _, p := range puzzles {
			wantKernelsAgree(t, fastest.set, p)
		}
	}
	// These have up to six patterns in a partition, and eight partitions.
	shuffler := sliding.NewShuffler(8)
	for _, goal := range []sliding.Board{slidingtest.GoalWithBlankAt(5, 5, 7), slidingtest.GoalWithBlankAt(12, 2, 0)} {
		set := *withSmallTables(t, goal).set
		set.Partitions = slices.Repeat(set.Partitions, maxPartitions)
		for range 5 {
			wantKernelsAgree(t, &set, sliding.Puzzle{Start: shuffler.Walk(goal, 50), Goal: goal})
		}
	}
}

// wantKernelsAgree holds each kernel that this processor can run to the portable one.
func wantKernelsAgree(t *testing.T, set *pdb.Set, p sliding.Puzzle) {
	t.Helper()
	portable := tuned{&Engine{kernel: pdb.Portable}, set}
	for kernel := pdb.FastestKernel(); kernel > pdb.Portable; kernel-- {
		e := tuned{&Engine{kernel: kernel}, set}
		wantSameSearch(t, e.prove, portable.prove, p)
		wantSameSearch(t, e.proveFromRoot, portable.proveFromRoot, p)
	}
}

// wantPlainLengths holds proofs to plain IDA*, on boards up to a random walk from the goal.
func wantPlainLengths(t *testing.T, e tuned, goal sliding.Board, walk, boards int) {
	shuffler := sliding.NewShuffler(3)
	for i := range boards {
		p := sliding.Puzzle{Start: shuffler.Walk(goal, walk-i%8), Goal: goal}
		want := lengthBy(t, plain(sliding.Manhattan{}), p)
		if fringe, root := lengthBy(t, e.prove, p), lengthBy(t, e.proveFromRoot, p); fringe != want || root != want {
			t.Fatalf("from %v to %v: %d moves by Fringe Search and %d from the root, want %d", p.Start, goal, fringe, root, want)
		}
	}
}

func TestShortcutsAgreeWithPlainIDAStar(t *testing.T) {
	at, walk := slidingtest.GoalWithBlankAt, 32
	if *thoroughDir != "" {
		walk = 42
	}
	for _, goal := range []sliding.Board{
		at(4, 4, 15), at(4, 4, 7), at(4, 4, 9), at(5, 3, 14), at(3, 5, 7), at(8, 2, 15), at(4, 3, 6), at(6, 3, 0), at(5, 5, 24),
	} {
		t.Run(pdb.FrameOf(goal).String(), func(t *testing.T) { wantPlainLengths(t, withTablesByFlag(t, goal), goal, walk, sampleSize()) })
	}
}

func TestTablesKeepTheirInvariants(t *testing.T) {
	for _, shape := range []sliding.Shape{{Width: 4, Height: 4}, {Width: 3, Height: 5}, {Width: 2, Height: 8}, {Width: 5, Height: 5}} {
		goal := sliding.BlankFirst.Board(shape)
		t.Run(shape.String(), func(t *testing.T) { checkInvariants(t, withTablesByFlag(t, goal).set, goal, 10*sampleSize()) })
	}
}

// Large tables are too large to compare with a plain search, but each move must
// change a partition's sum by one, in the direction that a search would read.
func checkInvariants(t *testing.T, set *pdb.Set, goal sliding.Board, boards int) {
	frame, shuffler := pdb.FrameOf(goal), sliding.NewShuffler(4)
	for i := range boards {
		board, blank := frame.Standard(shuffler.Solvable(goal))
		checkMoves(t, set.Partitions[i%len(set.Partitions)], frame.Shape, board, blank)
	}
}

func checkMoves(t *testing.T, partition *pdb.Partition, shape sliding.Shape, board pdb.Board, blank int) {
	states, sum := partition.Measure(&board, blank)
	for move := range sliding.MoveCount {
		from, inside := shape.Neighbor(blank, move)
		if !inside {
			continue
		}
		next, pattern := board, partition.PatternOf(board[from])
		next[blank], next[from] = next[from], next[blank]
		var probe pdb.Probe
		partition.Locate(&probe, states[pattern], pdb.Slide{Tile: board[from], Move: move, From: uint8(from), To: uint8(blank)})
		after, rose := probe.Read()
		if want, wantSum := partition.Measure(&next, from); after != want[pattern] || sum+2*int(rose)-1 != wantSum {
			t.Fatalf("%v after %v: the sum goes from %d to %d, and rose is %d", board, move, sum, wantSum, rose)
		}
	}
}

func TestFullSizeTables(t *testing.T) {
	if *fullTablesDir == "" {
		t.Skip("needs -full-tables DIR")
	}
	// Instances 1 to 3, 17 and 88 of R. E. Korf, "Depth-first iterative-deepening: an
	// optimal admissible tree search" (1985), with their published lengths.
	published := map[string]int{
		"14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3": 57,
		"13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6": 55,
		"14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15": 59,
		"15 14 0 4/11 1 6 13/7 5 8 9/3 2 10 12": 66,
		"15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4": 65,
	}
	for _, blank := range []int{0, 7, 9} { // a corner, an edge and the middle
		goal := slidingtest.GoalWithBlankAt(4, 4, blank)
		t.Run(pdb.FrameOf(goal).String(), func(t *testing.T) {
			e := withLargeTables(t, goal, *fullTablesDir, nil)
			if patterns := e.set.Partitions[0].Patterns(); patterns != 2 {
				t.Fatalf("%d patterns, want the two of 7 and 8 tiles", patterns)
			}
			checkInvariants(t, e.set, goal, 5000)
			wantPlainLengths(t, e, goal, 46, 150)
			if blank != 0 {
				return
			}
			for board, want := range published {
				p := sliding.Puzzle{Start: slidingtest.Board(board), Goal: goal}
				if fringe, root := lengthBy(t, e.prove, p), lengthBy(t, e.proveFromRoot, p); fringe != want || root != want {
					t.Errorf("%s: %d moves by Fringe Search and %d from the root, want %d", board, fringe, root, want)
				}
			}
		})
	}
}

func TestAHardBoardGetsThePartitionsThatSuitIt(t *testing.T) {
	puzzles := randomPuzzles(4, 4, 6)
	weak, strong := withSmallTables(t, puzzles[0].Goal), withLargeTables(t, puzzles[0].Goal, "", memory.NewLedger(32<<20))
	both := tuned{weak.Engine, &pdb.Set{Partitions: slices.Concat(weak.set.Partitions, strong.set.Partitions), Automaton: weak.set.Automaton}}
	effort := func(e tuned) (lengths []int, nodes int64) {
		for _, p := range puzzles {
			moves, effort := solved(t, e.prove, p, limit.Threads(1))
			lengths, nodes = append(lengths, len(moves)), nodes+effort.Expanded
		}
		return lengths, nodes
	}
	want, before := effort(weak)
	if got, after := effort(both); !slices.Equal(got, want) || after >= before {
		t.Errorf("with more partitions: lengths %v in %d nodes, want %v in under %d", got, after, want, before)
	}
}

func TestAProofKeepsToTheCallersBounds(t *testing.T) {
	puzzles := randomPuzzles(4, 4, 4)
	e, account := withSmallTables(t, puzzles[0].Goal), memory.Unlimited().Open()
	defer account.Close()
	for _, p := range puzzles {
		distance := lengthBy(t, e.prove, p)
		for _, bounds := range []Bounds{{Upper: distance}, {Lower: distance, Upper: distance}, {Lower: distance - 1, Upper: distance + 2}} {
			proof, l := e.NewProof(p, e.set), limit.Standalone(limit.Limits{})
			var got result
			for !got.Found && got.LowerBound < bounds.Upper {
				next, err := proof.Advance(l, account, bounds)
				if err != nil || next.LowerBound < max(got.LowerBound, bounds.Lower) {
					t.Fatalf("%+v and %v after %+v", next, err, got)
				}
				got = next
			}
			if got.LowerBound != distance || got.Found != (bounds.Upper > distance) || bounds.Lower == bounds.Upper && l.Effort().Expanded > 0 {
				t.Errorf("from %v within %+v: %+v after %+v", p.Start, bounds, got, l.Effort())
			}
		}
	}
}

// onYield calls a function whenever the search's own thread yields.
type onYield struct {
	limit.Scheduler
	do func()
}

func (s onYield) MayRun(time.Time) bool {
	s.do()
	return true
}

// This is what a solver does when stronger tables come in mid-search.
func TestAProofWhoseThreadsAreInterruptedGoesOnWithOtherTables(t *testing.T) {
	puzzles := randomPuzzles(4, 4, 6)
	e, interrupted := withSmallTables(t, puzzles[0].Goal), 0
	other := tuned{e.Engine, &pdb.Set{Partitions: e.set.Partitions[1:], Automaton: e.set.Automaton}}
	for _, p := range puzzles {
		moves, effort := solved(t, e.prove, p, limit.Threads(1))
		interrupt := make(chan struct{})
		closeInterrupt := sync.OnceFunc(func() { close(interrupt) })
		var l *limit.Limiter
		l = limit.New(t.Context(), limit.Limits{}, onYield{limit.Threads(3), func() {
			if l.Effort().Expanded > effort.Expanded/8 {
				closeInterrupt()
			}
		}})
		ledger := memory.Unlimited()
		account, proof := ledger.Open(), e.NewProof(p, e.set)
		var got result
		var err error
		for !got.Found && err == nil {
			got, err = proof.Advance(l, account, Bounds{Interrupt: interrupt})
		}
		if got.Found {
			continue
		}
		interrupted++
		if !errors.Is(err, search.ErrInterrupted) || got.LowerBound > len(moves) || ledger.Used() != 0 {
			t.Fatalf("from %v: %+v and %v, with %d bytes held", p.Start, got, err, ledger.Used())
		}
		for proof, err = other.NewProof(p, other.set), nil; !got.Found && err == nil; {
			got, err = proof.Advance(l, account, Bounds{Lower: got.LowerBound})
		}
		if err != nil || len(got.Moves) != len(moves) || !p.SolvedBy(got.Moves) {
			t.Errorf("from %v: %+v and %v, want %d moves", p.Start, got, err, len(moves))
		}
	}
	if interrupted == 0 {
		t.Error("no proof was interrupted")
	}
}
