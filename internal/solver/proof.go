package solver

import (
	"errors"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/partial"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// This file has the tuned IDA*, and every step's dealings with the table cache.

// advance is a tuned IDA*. It returns before each long iteration, to be called again.
type advance func(*limit.Limiter, *memory.Account, search.Bounds) (slidingResult, error)

// A proof's next iteration brings its work to about so many times what it is so far. Duplicates are few in a partial goal's.
const wholeGrowth, partialGrowth = 5, 3

// tunedIDAStar also asks, before each long iteration, for the tables that would let it search from the goal.
func (t *slidingTask) tunedIDAStar(m method, l *limit.Limiter, account *memory.Account, use *tableUse) error {
	if t.traits.isBySlides {
		return t.deepen(m, l, account, use, use.lease.Slides.NewProof(t.puzzle).Advance, wholeGrowth)
	}
	proof, isFirst := t.solver.idastar.NewProof(t.puzzle, use.lease.Set), true
	defer proof.Close()
	var backward *tablecache.Lease
	defer func() { backward.Release() }()
	return t.deepen(m, l, account, use, func(l *limit.Limiter, account *memory.Account, bounds search.Bounds) (slidingResult, error) {
		if isFirst {
			isFirst = false
		} else if lease := use.backwardTables(idastar.Backward.Class(t.puzzle)); lease != nil {
			proof.AllowBackward(lease.Set)
			backward.Release()
			backward = lease
		}
		return proof.Advance(l, account, bounds)
	}, wholeGrowth)
}

// partialIDAStar has no lease if its method reads no tables.
func (t *slidingTask) partialIDAStar(m method, l *limit.Limiter, account *memory.Account, use *tableUse) error {
	var h *partial.Heuristic
	if use.lease != nil {
		h = use.lease.Partial
	} else {
		h = partial.Tableless(*t.traits.partial)
	}
	if !h.HasTables() {
		m.heuristic = Manhattan
	}
	t.beginPhase(m, noThreshold)
	proof := h.NewProof(t.problem)
	defer proof.Close()
	if stop := t.deepen(m, l, account, use, proof.Advance, partialGrowth); !errors.Is(stop, limit.MaxMoves) {
		return stop
	}
	return t.textbookSearch(m, l, account, use.lease) // whose paths have no greatest length
}

// deepen runs a proof until the task is settled. Before each long iteration it asks for stronger tables.
func (t *slidingTask) deepen(m method, l *limit.Limiter, account *memory.Account, use *tableUse, next advance, growth int) error {
	bounds := search.Bounds{OnIteration: t.beginIteration}
	if use.lease != nil {
		bounds.Interrupt = use.lease.Superseded()
	}
	for {
		bounds.Lower, bounds.Upper = t.lowerBound, t.upperBound
		result, stop := next(l, account, bounds)
		if stop = t.absorb(m, result, stop); stop != nil || t.isSettled() {
			return stop
		}
		if tried := use.demand(growth); tried != nil {
			if stop := l.Await(tried); stop != nil {
				return stop
			}
		}
	}
}

// class is the kind of goal, which says what tables the puzzle reads.
func (t *slidingTask) class() tablecache.Class {
	if t.tableClass == nil && t.traits.partial != nil {
		t.tableClass = *t.traits.partial
	} else if t.tableClass == nil {
		t.tableClass = idastar.Forward.Class(t.puzzle).Under(t.problem.Metric)
	}
	return t.tableClass
}

// withTablesFor runs a step with the tables that its method reads, if any, and
// again whenever it has broken off because stronger ones have come.
func (t *slidingTask) withTablesFor(m method, l *limit.Limiter, run func(*tableUse) error) error {
	if m.heuristic != PatternDB {
		return run(&tableUse{})
	}
	stop := search.ErrInterrupted
	for class := t.class(); errors.Is(stop, search.ErrInterrupted); {
		lease, err := t.solver.tables.Acquire(l, class)
		if err != nil {
			return t.absorb(m, slidingResult{}, err)
		}
		stop = (&tableUse{task: t, lease: lease, class: class}).during(run)
	}
	return stop
}

// tableUse is one search's lease. It tells the cache what the search has spent, from which that decides on builds.
type tableUse struct {
	task  *slidingTask
	lease *tablecache.Lease
	class tablecache.Class
	since time.Duration
	// spare is the class that a search from the goal would read, once that is of interest.
	spare tablecache.Class
}

func (u *tableUse) during(run func(*tableUse) error) error {
	defer u.lease.Release()
	u.since = u.work()
	u.demand(0) // for those that came before
	stop := run(u)
	if !u.lease.IsStrongest() {
		u.task.solver.tables.Charge(u.class, u.work())
	}
	if u.spare != nil {
		u.task.solver.tables.Charge(u.spare, u.work()/2)
	}
	return stop
}

func (u *tableUse) work() time.Duration { return u.task.limiter.UnpausedTime() - u.since }

// workLeft takes the search to keep as many threads as it has had.
func (u *tableUse) workLeft() time.Duration {
	const longEnough = 24 * time.Hour
	l := u.task.limiter
	return time.Duration(float64(min(l.TimeLeft(), longEnough)) * float64(l.WorkerTime()+1) / float64(l.Effort().Elapsed+1))
}

// demand asks for stronger tables, for a search that will take so many times its work so far.
func (u *tableUse) demand(times int) (worthWaitingFor <-chan struct{}) {
	if u.lease == nil || u.lease.IsStrongest() {
		return nil
	}
	return u.task.solver.tables.Demand(tablecache.Need{Class: u.class}, time.Duration(times)*u.work(), u.workLeft())
}

// backwardTables leases the tables for a search from the goal, or is nil if none are in memory.
// On average they halve a proof, so a long one asks for large ones, once it has large ones itself.
func (u *tableUse) backwardTables(class pdb.Class) *tablecache.Lease {
	const longNodes = 1_000_000 // a smaller proof would end before they were loaded
	if u.lease.IsLarge() && class != u.class && u.task.limiter.Effort().Expanded >= longNodes {
		u.spare = class
		u.task.solver.tables.Demand(tablecache.Need{Class: class, IsSpare: true}, 2*u.work(), u.workLeft()/2)
	}
	return u.task.solver.tables.TryAcquire(class)
}
