package astar

import (
	"errors"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

func solve(limits limit.Limits, ledger *memory.Ledger, p sliding.Puzzle, s Settings) (search.Result[sliding.Move], limit.Effort, error) {
	l, account := limit.Standalone(limits), ledger.Open()
	defer account.Close()
	result, err := Solve(l, account, p, s)
	return result, l.Effort(), err
}

func everyHeuristic(t *testing.T, goal sliding.Board) map[string]Settings {
	cache := tablecache.New(tablecache.Config{})
	t.Cleanup(cache.Close)
	lease, err := cache.Acquire(limit.Standalone(limit.Limits{}), pdb.FrameOf(goal).Class)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(lease.Release)
	return map[string]Settings{
		"Manhattan": {Heuristic: sliding.Manhattan{}}, "linear conflict": {Heuristic: sliding.LinearConflict{}}, "tables": {Tables: lease.Set},
	}
}

func TestSolutionsAndBoundsAgreeWithBreadthFirstSearch(t *testing.T) {
	at := slidingtest.GoalWithBlankAt
	for _, goal := range []sliding.Board{at(2, 2, 3), at(3, 2, 4), at(4, 2, 7), at(4, 2, 1), at(2, 4, 5), at(3, 3, 8), at(3, 3, 5), at(3, 3, 4)} {
		space := slidingtest.Explore(goal)
		for name, settings := range everyHeuristic(t, goal) {
			// The farthest boards come last, and are always among those taken.
			for i := len(space.Boards) - 1; i >= 0; i -= 1 + len(space.Boards)/150 {
				p, distance := sliding.Puzzle{Start: space.Boards[i], Goal: goal}, space.Distance(space.Boards[i])
				for _, settings.Weight = range []float64{1, 1.5} {
					bounds := []int{0}
					settings.OnBound = func(bound int) { bounds = append(bounds, bound) }
					got, _, err := solve(limit.Limits{}, memory.Unlimited(), p, settings)
					isShortEnough := float64(len(got.Moves)) <= settings.Weight*float64(got.LowerBound)
					if err != nil || !got.Found || !p.SolvedBy(got.Moves) || got.LowerBound > distance || !isShortEnough {
						t.Fatalf("%s × %v from %v to %v, which is %d moves: %+v, %v", name, settings.Weight, p.Start, goal, distance, got, err)
					}
					if !slices.IsSorted(bounds) || bounds[len(bounds)-1] != got.LowerBound {
						t.Fatalf("%s reports the bounds %v, and returns %d", name, bounds, got.LowerBound)
					}
				}
			}
		}
	}
}

func TestAStoppedSearchSaysWhyAndKeepsItsBound(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 5, Height: 5})
	p := sliding.Puzzle{Start: sliding.NewShuffler(1).Solvable(goal), Goal: goal}
	for name, settings := range everyHeuristic(t, goal) {
		check := func(limits limit.Limits, ledger *memory.Ledger, want error) limit.Effort {
			got, effort, err := solve(limits, ledger, p, settings)
			if got.Found || !errors.Is(err, want) || got.LowerBound < p.Manhattan() || ledger.Used() != 0 {
				t.Errorf("%s gives %+v and %v, and leaves %d bytes; want %v", name, got, err, ledger.Used(), want)
			}
			return effort
		}
		for _, nodes := range []int64{1, 50, 1001} {
			if got := check(limit.Limits{MaxNodes: nodes}, memory.Unlimited(), limit.MaxNodes).Expanded; got != nodes {
				t.Errorf("%s expands %d nodes, want %d", name, got, nodes)
			}
		}
		check(limit.Limits{}, memory.NewLedger(1<<20), memory.ErrExhausted)

		interrupt, rises := make(chan struct{}), 0
		settings.Interrupt, settings.OnBound = interrupt, func(int) {
			rises++
			if rises == 3 {
				close(interrupt)
			}
		}
		check(limit.Limits{MaxNodes: 1e6}, memory.Unlimited(), search.ErrInterrupted)
	}
}

// A search is the same every time. So a refactoring leaves these counts as they
// are, and a change to the search shows here what it saves.
func TestTheNodeCounts(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 4, Height: 4})
	want := map[string]int64{"Manhattan": 176_840, "linear conflict": 34_411, "tables": 2190}
	for name, settings := range everyHeuristic(t, goal) {
		shuffler, nodes := sliding.NewShuffler(1), int64(0)
		for range 5 {
			_, effort, err := solve(limit.Limits{}, memory.Unlimited(), sliding.Puzzle{Start: shuffler.Walk(goal, 40), Goal: goal}, settings)
			if err != nil {
				t.Fatal(err)
			}
			nodes += effort.Expanded
		}
		if nodes != want[name] {
			t.Errorf("%s expands %d nodes, want %d", name, nodes, want[name])
		}
	}
}
