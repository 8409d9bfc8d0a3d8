package solver

import (
	"errors"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// This file has the tuned IDA*, and every step's dealings with the table cache.

// advance is a tuned IDA* of either metric. It returns before each long iteration, to be called again.
type advance func(*limit.Limiter, *memory.Account, search.Bounds) (slidingResult, error)

// tunedIDAStar runs until the task is settled. Before each long iteration it asks for
// stronger tables, and for those that would let it search from the goal.
func (t *slidingTask) tunedIDAStar(m method, l *limit.Limiter, account *memory.Account, use *tableUse) error {
	var next advance
	var twoEnded *idastar.Proof
	if t.traits.isBySlides {
		next = use.lease.Slides.NewProof(t.puzzle).Advance
	} else {
		twoEnded = t.solver.idastar.NewProof(t.puzzle, use.lease.Set)
		defer twoEnded.Close()
		next = twoEnded.Advance
	}
	var backward *tablecache.Lease
	defer func() { backward.Release() }()
	for {
		bounds := search.Bounds{Lower: t.lowerBound, Upper: t.upperBound, Interrupt: use.lease.Superseded(), OnIteration: t.beginIteration}
		result, stop := next(l, account, bounds)
		if stop = t.absorb(m, result, stop); stop != nil || t.isSettled() {
			return stop
		}
		// The next iteration will take about four times as long as all so far.
		const soFarAndNext = 5
		if tried := use.demand(soFarAndNext); tried != nil {
			if stop := l.Await(tried); stop != nil {
				return stop
			}
		}
		if twoEnded == nil {
			continue
		}
		if lease := use.backwardTables(idastar.Backward.Class(t.puzzle)); lease != nil {
			twoEnded.AllowBackward(lease.Set)
			backward.Release()
			backward = lease
		}
	}
}

// class is the kind of goal, which says what tables the puzzle reads.
func (t *slidingTask) class() pdb.Class {
	return idastar.Forward.Class(t.puzzle).Under(t.problem.Metric)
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
	class pdb.Class
	since time.Duration
	// spare is the class that a search from the goal would read, once that is of interest.
	spare *pdb.Class
}

func (u *tableUse) during(run func(*tableUse) error) error {
	defer u.lease.Release()
	u.since = u.work()
	u.demand(0) // for those that came before
	stop := run(u)
	if !u.lease.IsStrongest() {
		u.task.solver.tables.Charge(tablecache.Need{Class: u.class}, u.work())
	}
	if u.spare != nil {
		u.task.solver.tables.Charge(tablecache.Need{Class: *u.spare, IsSpare: true}, u.work()/2)
	}
	return stop
}

func (u *tableUse) work() time.Duration {
	return u.task.limiter.WorkerTime() - u.task.besideProof - u.since
}

// workLeft takes the search to keep as many threads as it has had.
func (u *tableUse) workLeft() time.Duration {
	const longEnough = 24 * time.Hour
	l := u.task.limiter
	return time.Duration(float64(min(l.TimeLeft(), longEnough)) * float64(l.WorkerTime()+1) / float64(l.Effort().Elapsed+1))
}

// demand asks for stronger tables, for a search that will take so many times its work so far.
func (u *tableUse) demand(times time.Duration) (worthWaitingFor <-chan struct{}) {
	if u.lease.IsStrongest() {
		return nil
	}
	return u.task.solver.tables.Demand(tablecache.Need{Class: u.class}, times*u.work(), u.workLeft())
}

// backwardTables leases the tables for a search from the goal, or is nil if none are in memory.
// On average they halve a proof, so a long one asks for large ones, once it has large ones itself.
func (u *tableUse) backwardTables(class pdb.Class) *tablecache.Lease {
	const longNodes = 1_000_000 // a smaller proof would end before they were loaded
	if u.lease.IsLarge() && class != u.class && u.task.limiter.Effort().Expanded >= longNodes {
		u.spare = &class
		u.task.solver.tables.Demand(tablecache.Need{Class: class, IsSpare: true}, 2*u.work(), u.workLeft()/2)
	}
	return u.task.solver.tables.TryAcquire(class)
}
