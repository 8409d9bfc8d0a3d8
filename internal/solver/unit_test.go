package solver

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/automaton"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// iterate gives each unit of an iteration to searchUnit, and returns the shortest solution and the number of units.
func iterate(t *testing.T, root Unit, searchUnit func(Unit) (UnitResult, error)) (shortest []sliding.Move, units int) {
	t.Helper()
	for open := []Unit{root}; len(open) > 0; units++ {
		result, err := searchUnit(open[0])
		if err != nil {
			t.Fatal(err)
		}
		if result.Moves != nil && (shortest == nil || len(result.Moves) < len(shortest)) {
			shortest = result.Moves
		}
		open = open[1:]
		for _, part := range result.Parts {
			if len(part.Prefix) == 0 || part.Reversed != result.Parts[0].Reversed {
				t.Fatalf("%+v is a part beside %+v", part, result.Parts[0])
			}
			open = append(open, part.Unit)
		}
	}
	return shortest, units
}

func TestUnitsCoverAnIterationFromEitherEnd(t *testing.T) {
	s, shuffler, allUnits, foundAhead := newSolver(t), sliding.NewShuffler(17), 0, 0
	for number := range 24 {
		goal := slidingtest.GoalWithBlankAt(4, 4, 15)
		p := sliding.Puzzle{Start: shuffler.Walk(goal, 60), Goal: goal}
		length := slide(s, p, Options{Algorithm: IDAStar, Heuristic: LinearConflict}, 0).BestCost
		searchUnit := func(u Unit) (UnitResult, error) {
			return s.SearchUnit(t.Context(), p, u, UnitOptions{Nodes: 100 << (number % 8), UpperBound: NoCost})
		}
		reversed := number%2 == 1 // forward leaves the choice to the first unit
		moves, units := iterate(t, Unit{Threshold: length, Reversed: reversed}, searchUnit)
		if len(moves) != length || !p.SolvedBy(moves) {
			t.Errorf("from %v, reversed %v: %d moves, want %d", p.Start, reversed, len(moves), length)
		}
		allUnits += units
		moves, _ = iterate(t, Unit{Threshold: length - 2, Reversed: reversed}, searchUnit)
		if moves != nil {
			foundAhead++
		}
		if moves != nil && (len(moves) != length || !p.SolvedBy(moves)) {
			t.Errorf("from %v: looking ahead gave %d moves, want %d", p.Start, len(moves), length)
		}
	}
	if allUnits < 200 || foundAhead == 0 {
		t.Errorf("only %d units, and %d solutions beyond a threshold", allUnits, foundAhead)
	}
}

// Each unit goes to a replica drawn at random. They differ in their automata and their
// partitions, and so in which of the optimal solutions they would find alone.
func TestUnitsMeanTheSameWithAnyTables(t *testing.T) {
	goal := slidingtest.GoalWithBlankAt(4, 4, 12)
	s, shuffler, random := newSolver(t), sliding.NewShuffler(3), rand.New(rand.NewPCG(1, 7))
	unlimited := limit.Standalone(limit.Limits{})
	lease, err := s.tables.Acquire(unlimited, pdb.FrameOf(goal).Class)
	if err != nil {
		t.Fatal(err)
	}
	defer lease.Release()
	sets, allUnits := []*pdb.Set{lease.Set}, 0
	for i, effort := range []int{automaton.ReversalsOnly, 300, 3000} {
		rows, err := automaton.Learn(unlimited, goal.Shape, effort)
		if err != nil {
			t.Fatal(err)
		}
		sets = append(sets, &pdb.Set{Partitions: lease.Set.Partitions[i%len(lease.Set.Partitions):][:1], Automaton: rows})
	}
	for range 40 {
		p := sliding.Puzzle{Start: shuffler.Walk(goal, 50), Goal: goal}
		length := slide(s, p, Options{Algorithm: AStar}, 0).BestCost
		moves, units := iterate(t, Unit{Threshold: length}, func(u Unit) (UnitResult, error) {
			set := sets[random.IntN(len(sets))]
			parts, moves, err := s.idastar.SearchUnit(unlimited, memory.Unlimited().Open(), p, set, idastar.Unit{Prefix: u.Prefix, Threshold: length, Nodes: 500})
			result := UnitResult{Moves: moves}
			for _, part := range parts {
				result.Parts = append(result.Parts, Part{Unit: Unit{Threshold: length, Prefix: part.Prefix}})
			}
			return result, err
		})
		if len(moves) != length {
			t.Fatalf("from %v: %d moves, want %d", p.Start, len(moves), length)
		}
		allUnits += units
	}
	if allUnits < 400 {
		t.Errorf("only %d units", allUnits)
	}
}

// If this fails, units in users' databases have changed their meaning, and UnitVersion must change.
func TestTheMeaningOfAUnitIsThatOfItsVersion(t *testing.T) {
	var got strings.Builder
	for _, shape := range []sliding.Shape{{Width: 3, Height: 3}, {Width: 4, Height: 2}} {
		for cell := range shape.Cells() {
			inOrder := []sliding.Move{0, 1, 2, 3}
			pdb.FrameOf(slidingtest.GoalWithBlankAt(shape.Width, shape.Height, cell)).Restore(inOrder)
			for _, move := range inOrder {
				got.WriteByte(move.String()[0])
			}
			got.WriteByte(' ')
		}
	}
	if want := "urdl urdl uldr ldru urdl rdlu drul drul dlur ldru ldru rdlu rdlu lurd lurd ruld ruld "; UnitVersion != 1 || got.String() != want {
		t.Errorf("version %d orders the moves as %q", UnitVersion, &got)
	}
}

// stalling takes the worker away once, when the search has expanded so many nodes, until the wait
// is given up. Before that, it keeps the worker for slowBy.
type stalling struct {
	limit.Scheduler
	monitor *Monitor
	after   int64
	slowBy  time.Duration
}

func (s *stalling) MayRun(time.Time) bool {
	if s.monitor.Progress().Expanded < s.after {
		return true
	}
	slowBy := s.slowBy
	s.slowBy = 0
	time.Sleep(slowBy)
	return slowBy > 0
}

func (s *stalling) Wait(ctx context.Context) error {
	<-ctx.Done()
	s.after = math.MaxInt64
	return nil
}

func TestAUnitThatOverrunsSplitsUnlessItWasStarved(t *testing.T) {
	const nodes = 1 << 16
	s, p := newSolver(t), walked(4, 4, 0, 1)
	p.Start = p.Goal.Clone()
	slices.Reverse(p.Start.Tiles)
	search := func(u Unit, aim, stallAfter int64, slowBy time.Duration) (UnitResult, error) {
		o := UnitOptions{Nodes: aim}
		if stallAfter < math.MaxInt64 {
			o.Patience, o.SearchTime = time.Second/2, time.Second
		}
		o.Monitor = new(Monitor)
		o.Scheduler = &stalling{limit.Threads(1), o.Monitor, stallAfter, slowBy}
		return s.SearchUnit(t.Context(), p, u, o)
	}
	// Going down the largest parts leads to one that is searched whole.
	unit := Unit{Threshold: 70}
	for {
		result, err := search(unit, nodes, math.MaxInt64, 0)
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Parts) == 0 {
			break
		}
		unit = result.Parts[0].Unit
	}
	for _, after := range []int64{0, nodes / 6} {
		if result, err := search(unit, nodes, after, 0); !errors.Is(err, limit.Timeout) || len(result.Parts) > 0 {
			t.Errorf("starved after %d nodes: %d parts, %v", after, len(result.Parts), err)
		}
	}
	// However large the aim, a unit that has had its time on a worker splits.
	if result, err := search(Unit{Threshold: 76, Reversed: true}, 1e15, 2e6, time.Second/4); err != nil || len(result.Parts) < 8 {
		t.Errorf("out of time: %d parts after %d nodes, %v", len(result.Parts), result.Expanded, err)
	}
}

func TestAUnitIsLeftToFarLargerTablesOfItsOwnClass(t *testing.T) {
	s, p := newSolver(t), walked(4, 4, 40, 1)
	search := func(elsewhere TableSizes) error {
		_, err := s.SearchUnit(t.Context(), p, Unit{Threshold: p.Manhattan()}, UnitOptions{Nodes: 1000, Elsewhere: elsewhere})
		return err
	}
	if err := search(TableSizes{"5x5-blank-0": 1 << 40}); err != nil {
		t.Errorf("beside tables of another class: %v", err)
	}
	name := pdb.FrameOf(p.Goal).String()
	busy := UnitOptions{Patience: time.Second, Elsewhere: TableSizes{name: 1 << 40}}
	busy.Monitor = new(Monitor)
	busy.Scheduler = &stalling{Scheduler: limit.Threads(1), monitor: busy.Monitor}
	if _, err := s.SearchUnit(t.Context(), p, Unit{Threshold: p.Manhattan()}, busy); !errors.Is(err, ErrWeakTables) {
		t.Errorf("with no worker: %v", err)
	}
	for times, want := range map[int64]error{1: nil, 2: nil, 10: ErrWeakTables} {
		if err := search(TableSizes{name: times * s.TableSizes()[name]}); !errors.Is(err, want) {
			t.Errorf("beside tables %d times as large: %v", times, err)
		}
	}
}

func TestWhatUnitsCannotProveIsRefused(t *testing.T) {
	plain := ofShape(3, 3)
	multi, equal, masked := plain, plain, plain
	multi.Metric = sliding.MultiTile
	equal.Start = slidingtest.Board("1 1 2/2 3 3/4 4 0")
	equal.Goal.Board = equal.Start
	masked.Goal.Mask = []bool{true, true, true, false, false, false, false, false, false}
	wantRefusal(t, ofShape(13, 2).CheckUnits(Options{}), "board", "25 cells")
	wantRefusal(t, multi.CheckUnits(Options{}), "metric", "single")
	wantRefusal(t, equal.CheckUnits(Options{}), "goal", "equal tiles")
	wantRefusal(t, masked.CheckUnits(Options{}), "goal_mask", "exact goal")
	wantRefusal(t, plain.CheckUnits(Options{MoveCosts: true}), "include_move_costs", "one solution")
	wantRefusal(t, plain.CheckUnits(Options{MaxSolutions: new(0)}), "max_solutions", "one solution")
	wantRefusal(t, plain.CheckUnits(Options{MoveOrder: sliding.Order{0, 3, 1, 2}}), "move_order", "one order")
	wantRefusal(t, plain.CheckUnits(Options{Phases: true}), "include_phases", "/solve")
	wantRefusal(t, plain.CheckUnits(Options{KnownSolution: make([]sliding.Move, 2001)}), "known_solution", "2000 moves")
	wantRefusal(t, plain.CheckUnits(Options{Algorithm: AStar}), "algorithm", "auto or idastar")
	wantRefusal(t, plain.CheckUnits(Options{Heuristic: Manhattan}), "heuristic", "pattern_db")
	wantRefusal(t, plain.CheckUnits(Options{Algorithm: IDAStar, Weight: 2}), "weight", "no weight")
	if err := plain.CheckUnits(Options{Algorithm: IDAStar, Heuristic: PatternDB, Weight: 1}); err != nil {
		t.Error(err)
	}
}
