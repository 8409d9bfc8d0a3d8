package idastar

import (
	"flag"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

var (
	thoroughDir   = flag.String("tables", "", "test thoroughly, with the full-size tables of nine classes cached in this directory")
	fullTablesDir = flag.String("full-tables", "", "test the full-size 4x4 tables, cached in this directory")
)

// sampleSize is the number of boards to try for each goal.
func sampleSize() int {
	switch {
	case *thoroughDir != "":
		return 2000
	case testing.Short():
		return 20
	}
	return 150
}

type result = search.Result[sliding.Move]

// method is one way to solve a puzzle.
type method func(*limit.Limiter, *memory.Account, sliding.Puzzle) (result, error)

func plain(h sliding.Heuristic) method {
	return func(l *limit.Limiter, _ *memory.Account, p sliding.Puzzle) (result, error) {
		return Plain(l, p, h, sliding.Order{}, nil)
	}
}

// tuned is an engine with the tables for one goal.
type tuned struct {
	*Engine
	set *pdb.Set
}

// withSmallTables has the tables that a first request gets.
func withSmallTables(t *testing.T, goal sliding.Board) tuned {
	return withCache(t, goal, tablecache.New(tablecache.Config{}))
}

// withLargeTables has the strongest tables that the ledger allows.
func withLargeTables(t *testing.T, goal sliding.Board, dir string, ledger *memory.Ledger) tuned {
	twoThreads := func() (limit.Scheduler, func()) { return limit.Threads(2), func() {} }
	cache := tablecache.New(tablecache.Config{Dir: dir, Ledger: ledger, Scheduler: twoThreads})
	if err := cache.Prepare(t.Context(), pdb.FrameOf(goal).Class); err != nil {
		t.Fatal(err)
	}
	return withCache(t, goal, cache)
}

// withTablesByFlag has full-size tables in a thorough run, and otherwise small ones.
func withTablesByFlag(t *testing.T, goal sliding.Board) tuned {
	if *thoroughDir == "" {
		return withSmallTables(t, goal)
	}
	return withLargeTables(t, goal, *thoroughDir, nil)
}

func withCache(t *testing.T, goal sliding.Board, cache *tablecache.Cache) tuned {
	t.Cleanup(cache.Close)
	lease, err := cache.Acquire(limit.Standalone(limit.Limits{}), pdb.FrameOf(goal).Class)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(lease.Release)
	return tuned{New(), lease.Set}
}

func finish(l *limit.Limiter, account *memory.Account, proof *Proof) (r result, err error) {
	for !r.Found && err == nil {
		r, err = proof.Advance(l, account, Bounds{})
	}
	return r, err
}

func (e tuned) prove(l *limit.Limiter, account *memory.Account, p sliding.Puzzle) (result, error) {
	return finish(l, account, e.NewProof(p, e.set))
}

// proveFromRoot starts every iteration from the root, as only a hard board would.
func (e tuned) proveFromRoot(l *limit.Limiter, account *memory.Account, p sliding.Puzzle) (result, error) {
	proof := e.NewProof(p, e.set)
	proof.frontierOverflowed, proof.tree().partitions = true, e.set.Partitions[:min(len(e.set.Partitions), maxPartitions)]
	return finish(l, account, proof)
}

func (e tuned) everyMethod() map[string]method {
	methods := map[string]method{
		"Manhattan": plain(sliding.Manhattan{}), "linear conflict": plain(sliding.LinearConflict{}), "a proof": e.prove, "a proof from the root": e.proveFromRoot,
	}
	if e.set.IsExact() {
		methods["a descent"] = func(l *limit.Limiter, _ *memory.Account, p sliding.Puzzle) (result, error) {
			return Descend(l, p, e.set, Bounds{})
		}
	}
	return methods
}

// solved checks a method's moves and its bound, and returns the moves and the nodes.
func solved(t *testing.T, m method, p sliding.Puzzle, scheduler limit.Scheduler) ([]sliding.Move, limit.Effort) {
	t.Helper()
	l, account := limit.New(t.Context(), limit.Limits{}, scheduler), memory.Unlimited().Open()
	defer account.Close()
	got, err := m(l, account, p)
	if err != nil || !got.Found || !p.SolvedBy(got.Moves) || got.LowerBound != len(got.Moves) {
		t.Fatalf("from %v to %v: %+v, %v", p.Start, p.Goal, got, err)
	}
	effort := l.Effort()
	effort.Elapsed = 0
	return got.Moves, effort
}

func lengthBy(t *testing.T, m method, p sliding.Puzzle) int {
	t.Helper()
	moves, _ := solved(t, m, p, limit.Threads(1))
	return len(moves)
}

// smallGoals has the blank in each kind of cell, and in cells that must be turned into place.
func smallGoals() []sliding.Board {
	at := slidingtest.GoalWithBlankAt
	if testing.Short() {
		return []sliding.Board{at(2, 2, 3), at(3, 2, 4), at(4, 2, 1)}
	}
	return []sliding.Board{at(2, 2, 3), at(3, 2, 4), at(4, 2, 7), at(4, 2, 1), at(2, 4, 5), at(3, 3, 8), at(3, 3, 5), at(3, 3, 4)}
}

func randomPuzzles(width, height, count int) (puzzles []sliding.Puzzle) {
	goal, shuffler := sliding.BlankLast.Board(sliding.Shape{Width: width, Height: height}), sliding.NewShuffler(5)
	for range count {
		puzzles = append(puzzles, sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal})
	}
	return puzzles
}
