// Package solver is the one entry to every search: a puzzle and options in, a
// result out. It makes a plan (plan.go), follows it (follow.go) to tighten the puzzle's
// lower bound and best solution (task.go), and replays that solution before it returns it.
//
// Textbook searches (package search) take any puzzle. Tuned ones take small sliding
// puzzles only. A sliding problem is exact if each tile has one cell to end in, which
// equal tiles or a mask may prevent. It is by slides if pushing several tiles along a
// line costs 1, the multi-tile metric. It is classic if it is exact and not by slides.
package solver

import (
	"context"
	"math"
	"sync/atomic"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

const (
	// MaxMoves is the length of the longest answer.
	MaxMoves = 4_000_000
	// NoCost is Progress.BestCost while no solution is known.
	NoCost = math.MaxInt32
)

// Solver solves puzzles. Any number of goroutines may share one.
type Solver struct {
	tables  *tablecache.Cache
	idastar *idastar.Engine
}

// New returns a solver that takes its pattern databases from tables.
func New(tables *tablecache.Cache) *Solver { return &Solver{tables: tables, idastar: idastar.New()} }

// Warm spends a few milliseconds to make the first searches quicker.
func (s *Solver) Warm() { s.idastar.Warm() }

// Puzzle is a Sliding, a Missionaries or a BlackWhite.
type Puzzle interface {
	// Check returns an *OptionError unless the options suit the puzzle.
	Check(o Options) error
	// IsAnytime reports whether the search spends the time that it is given on
	// shortening a solution, and so should get less time by default.
	IsAnytime(o Options) bool

	solve(s *Solver, l *limit.Limiter, o Options) (Result, error)
}

// Solve searches until the puzzle is settled or a limit is reached. A limit is no error:
// the result names it. An error is an *OptionError for a puzzle or options that cannot
// be used, the scheduler's refusal, or a failure. Only the result's Effort is then of use.
func (s *Solver) Solve(ctx context.Context, p Puzzle, o Options) (Result, error) {
	l := o.start(ctx)
	return p.solve(s, l, o)
}

// Resources is what a search may use. The zero value is one thread with no limits.
type Resources struct {
	Limits    limit.Limits
	Ledger    *memory.Ledger
	Scheduler limit.Scheduler
	// Monitor, if set, shows the search's progress to other goroutines.
	Monitor *Monitor
}

// start fills in the defaults, and starts the clock.
func (r *Resources) start(ctx context.Context) *limit.Limiter {
	if r.Ledger == nil {
		r.Ledger = memory.Unlimited()
	}
	if r.Scheduler == nil {
		r.Scheduler = limit.Threads(1)
	}
	l := limit.New(ctx, r.Limits, r.Scheduler)
	if r.Monitor != nil {
		r.Monitor.report(0, NoCost)
		r.Monitor.limiter.Store(l)
	}
	return l
}

// Progress is what a search has spent, proven and found so far.
type Progress struct {
	limit.Effort
	LowerBound, BestCost int
}

// Monitor follows one search at a time. Its zero value is ready for use.
type Monitor struct {
	limiter              atomic.Pointer[limit.Limiter]
	lowerBound, bestCost atomic.Int64
}

// Progress may be called on any goroutine, even before the search has started.
func (m *Monitor) Progress() Progress {
	l := m.limiter.Load()
	if l == nil {
		return Progress{BestCost: NoCost}
	}
	return Progress{l.Effort(), int(m.lowerBound.Load()), int(m.bestCost.Load())}
}

// report does nothing to nil.
func (m *Monitor) report(lowerBound, bestCost int) {
	if m != nil {
		m.lowerBound.Store(int64(lowerBound))
		m.bestCost.Store(int64(bestCost))
	}
}

// Status is how a solve ended.
type Status string

// The ways to end.
const (
	Solved       Status = "solved"
	Unsolvable   Status = "unsolvable"
	LimitReached Status = "limit_reached"
)

// Outcome is the part of a result that is the same for every puzzle.
type Outcome struct {
	Status Status
	// Progress has the cost of the moves as BestCost when the puzzle is solved, and otherwise NoCost.
	Progress
	// StoppedBy is the limit that ended the search, or empty if none did.
	StoppedBy limit.Reason
	// SizedToLimit says that the search was planned to fit that limit, and ended before it was reached.
	SizedToLimit bool
	// Algorithm is the one that proved the moves optimal, or else found them. It is Given
	// for a known solution that nothing has beaten, and never Auto.
	Algorithm Algorithm
	Heuristic Heuristic
	// MaxFrontier is the most states that any search had open at once, of those that keep an open list.
	MaxFrontier int
}

// Optimal reports whether the moves are proven to cost the least.
func (o Outcome) Optimal() bool { return o.Status == Solved && o.BestCost == o.LowerBound }

// Result is an outcome with its moves, which are empty unless it is Solved.
type Result struct {
	Outcome
	Moves Path
	Choices
	// Trace and Phases are nil unless they were asked for.
	Trace  *Trace
	Phases []Phase
}

// Path is the moves of any puzzle. MovesOf gives them their type.
type Path interface {
	Len() int
	// Bytes is the memory that the moves hold.
	Bytes() int64
}

type path[Move any] []Move

func (p path[Move]) Len() int     { return len(p) }
func (p path[Move]) Bytes() int64 { return memory.SizeOf[Move](cap(p)) }

// PathOf is the inverse of MovesOf, for a result that is rebuilt from stored moves.
func PathOf[Move any](moves []Move) Path { return path[Move](moves) }

// MovesOf gives the moves of a result, whose puzzle has this type of move.
func MovesOf[Move any](r Result) []Move {
	moves, _ := r.Moves.(path[Move])
	return moves
}
