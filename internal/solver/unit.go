package solver

import (
	"context"
	"errors"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// UnitVersion names what a Unit means. It must change with anything that changes which
// optimal solution every search of a puzzle keeps (see idastar.Shortcuts): the order of
// the moves, or a goal's standard position. Tables, partitions and automata may change freely.
const UnitVersion = 1

// Unit is a subtree of one iteration of IDA*: the solutions that start with Prefix and
// have at most Threshold moves. If the units that cover an iteration all find
// nothing, no solution is that short, whichever processes have searched them.
type Unit struct {
	Threshold int
	// Reversed says that the search goes from the goal to the start. It is the same for all parts of
	// an iteration, and is chosen in the search of the unit that is the whole, which is given as forward.
	Reversed bool
	Prefix   []sliding.Move
}

// NextBound is what the iteration proves if it finds nothing, as all solutions have the same parity.
func (u Unit) NextBound() int { return u.Threshold + 2 }

func (u Unit) direction() idastar.Direction {
	if u.Reversed {
		return idastar.Backward
	}
	return idastar.Forward
}

// TableSizes has the bytes of a process's pattern databases, by the name of the class of goal that they serve.
type TableSizes map[string]int64

// TableSizes is for the UnitOptions of other processes.
func (s *Solver) TableSizes() TableSizes { return s.tables.Sizes() }

// ErrWeakTables declines a unit that another process would search many times as fast. Searched
// here it would keep the iteration waiting, and split here it would leave that process tiny parts.
var ErrWeakTables = errors.New("another replica has far larger tables for the unit")

// Part is one of the units that another was split into.
type Part struct {
	Unit
	// Nodes is an estimate of its size.
	Nodes float64
}

// UnitOptions says how to search a unit.
type UnitOptions struct {
	// Nodes is the size to aim for. A unit that looks much larger is split instead of searched.
	Nodes int64
	// Patience is how long to wait for a first worker, and SearchTime when to give up
	// the search and split. The Limits should leave time for that.
	Patience, SearchTime time.Duration
	// UpperBound is the length of a solution in hand, or NoCost.
	UpperBound int
	// Elsewhere has the largest tables of the other processes that could search the unit.
	Elsewhere TableSizes
	Resources
}

// UnitResult stands in for its unit: every optimal solution that the unit would keep is
// in one of the Parts, unless Moves is as short as the threshold.
type UnitResult struct {
	limit.Effort
	// Parts has the largest first, and is empty if the unit was searched to its end.
	Parts []Part
	// Moves, unless nil, solves the puzzle from its start. It may be 2 longer than the threshold.
	Moves []sliding.Move
}

// SearchUnit searches a unit of a solvable puzzle that has tables, or else splits it.
// With an error, which may be a limit.Reason or ErrWeakTables, the unit is still to be done.
func (s *Solver) SearchUnit(ctx context.Context, p sliding.Puzzle, u Unit, o UnitOptions) (result UnitResult, err error) {
	l := o.start(ctx)
	defer func() { result.Effort = l.Effort() }()
	class := u.direction().Class(p)
	charge := func(need tablecache.Need, work time.Duration) {
		s.tables.Charge(need.Class, work)
		s.tables.Demand(need, 0, limit.Forever)
	}
	const weakAbove = 4 // tables are weak beside those that are over this many times their size
	// This waits for nothing, not even a worker, as the unit is out of the others' reach meanwhile.
	if elsewhere := o.Elsewhere[class.String()]; elsewhere > weakAbove*s.TableSizes()[class.String()] {
		if elsewhere/2 <= o.Ledger.TableShare() { // a build could end the worker's idleness, so that pays for one
			small, _ := s.tables.Acquire(l.Phase(limit.Limits{Timeout: -1}), class) // starts on the first tables, if there are none
			small.Release()
			charge(tablecache.Need{Class: class}, o.SearchTime)
		}
		return result, ErrWeakTables
	}
	if err := l.Phase(limit.Limits{Timeout: o.Patience}).Yield(); err != nil {
		return result, err
	}
	account := o.Ledger.Open()
	defer account.Close()
	lease, err := s.tables.Acquire(l, class)
	if err != nil {
		return result, err
	}
	defer lease.Release()
	isForward := !u.Reversed
	defer func() {
		charge(tablecache.Need{Class: class}, l.WorkerTime())
		if lease.IsLarge() && isForward { // a choice of direction halves the work on average
			charge(tablecache.Need{Class: idastar.Backward.Class(p), IsSpare: true}, l.WorkerTime()/2)
		}
	}()
	set := lease.Set
	if len(u.Prefix) == 0 && isForward {
		if backward := s.tables.TryAcquire(idastar.Backward.Class(p)); backward != nil {
			defer backward.Release()
			ends := idastar.Ends{Trees: [2]*idastar.Tree{s.idastar.NewTree(p, set), s.idastar.NewTree(idastar.Backward.Orient(p), backward.Set)}}
			// Either direction is sound, so trials that run out of time have said enough.
			err := ends.Choose(l.Phase(limit.Limits{Timeout: o.SearchTime / 2}), account, u.Threshold, nil)
			if err != nil && !errors.Is(err, limit.Timeout) {
				return result, err
			}
			if u.Reversed = ends.Easier == idastar.Backward; u.Reversed {
				set = backward.Set
			}
		}
	}

	parts, moves, err := s.idastar.SearchUnit(l, account, u.direction().Orient(p), set, idastar.Unit{
		Prefix: u.Prefix, Threshold: u.Threshold, UpperBound: o.UpperBound, Nodes: o.Nodes, SearchTime: o.SearchTime,
	})
	if err != nil {
		return result, err
	}
	if u.direction().Restore(moves); moves != nil && !p.SolvedBy(moves) {
		return result, errors.New("a unit gave a wrong solution")
	}
	for _, part := range parts {
		result.Parts = append(result.Parts, Part{Unit{u.Threshold, u.Reversed, part.Prefix}, part.Nodes})
	}
	result.Moves = moves
	return result, nil
}
