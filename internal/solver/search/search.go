// Package search holds the textbook searches, each written once for any puzzle
// that is a Problem: DFS, BFS, BestFirst, AStar and IDAStar.
//
// Each runs on one thread, is deterministic, and pays for every node and byte.
// The package also has the Result that they share with the tuned engines.
package search

import (
	"errors"
	"iter"
	"math"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// Problem is a puzzle as a search sees it: a cursor that stands on one state,
// at first the start. A search changes the state in place rather than copy it,
// so a move on a huge board costs no more than one on a small board.
//
// Every move must cost at least 1 and have a reverse. Move must hold no pointers.
type Problem[Move comparable] interface {
	// IsGoal tests the current state.
	IsGoal() bool
	// AppendMoves appends the legal moves, in the order that they should be tried.
	AppendMoves(moves []Move) []Move
	// Make goes to the state that the move leads to, and returns the move's cost.
	Make(move Move) int
	// Reverse is the move that undoes one just made.
	Reverse(move Move) Move
	// AppendState appends bytes that stand for the current state, and for no other.
	AppendState(state []byte) []byte
	// SetState goes to a state that AppendState wrote.
	SetState(state []byte)
}

// Reordered is a problem whose moves are tried by rising rank, and within one rank in its own order.
func Reordered[Move comparable](p Problem[Move], rank func(Move) int) Problem[Move] {
	return reordered[Move]{p, func(a, b Move) int { return rank(a) - rank(b) }}
}

type reordered[Move comparable] struct {
	Problem[Move]
	compare func(a, b Move) int
}

func (p reordered[Move]) AppendMoves(moves []Move) []Move {
	before := len(moves)
	moves = p.Problem.AppendMoves(moves)
	slices.SortStableFunc(moves[before:], p.compare)
	return moves
}

// Func is any of the textbook searches.
type Func[Move comparable] func(*limit.Limiter, *memory.Account, Problem[Move], Settings) (Result[Move], error)

// Settings tunes a search. Each search ignores what it cannot use.
type Settings struct {
	// Heuristic estimates the cost from the problem's current state to a goal. It
	// must never be too high, but need not be consistent. Nil estimates 0.
	Heuristic func() int
	// Weight multiplies the heuristic in AStar and IDAStar. Zero means 1.
	Weight float64
	// Remember is how many bytes IDAStar may spend on the best cost of each state. It may be AllStates.
	Remember int64
	// MaxDepth, if set, is the most moves in a path of DFS.
	MaxDepth *int
	// Width is for NarrowAStar.
	Width int
	// OnBound, if set, hears of each rise of the proven lower bound. The search then yields, so it can be stopped there.
	OnBound     func(bound int)
	OnIteration OnIteration
}

// AllStates lets IDAStar remember states until memory runs out, which stops it.
const AllStates = math.MaxInt64

// OnIteration hears the threshold of each iteration of IDA* before it starts. It may be nil.
type OnIteration func(threshold int)

// Begin is for the search to call. Its meter, unless nil, reports the nodes of the last iteration first.
func (hear OnIteration) Begin(meter *limit.Meter, threshold int) {
	if hear == nil {
		return
	}
	if meter != nil {
		meter.Close()
	}
	hear(threshold)
}

// Result is what a search has found and proven. Every engine returns one, beside
// its error: a lower bound holds even if a limit stopped the search. With no error
// and nothing found, no solution exists within the bounds that the search was given.
type Result[Move any] struct {
	// Moves lead to a goal, if Found.
	Moves []Move
	Found bool
	// LowerBound is proven: no solution costs less.
	LowerBound int
	// MaxFrontier is the most states that were open at once, if the search keeps an open list.
	MaxFrontier int
}

// ErrInterrupted ends a search whose caller has asked for it back, such as to start it again with stronger tables.
var ErrInterrupted = errors.New("the search was interrupted")

// The meter only sees expansions, and one of those can make thousands of successors. Between two
// yields, at most stepsPerYield successors are made or queue entries dropped. A state that has more
// successors than that is a large board, each of whose successors may take a pass over all its cells.
const stepsPerYield, slowStepsPerYield = 64, 4

// run is what every search has: the problem, and the means to pay for work on it.
type run[Move comparable] struct {
	Problem[Move]
	storage
	settings   Settings
	limiter    *limit.Limiter
	meter      *limit.Meter
	lowerBound int
	// frontier counts the open states.
	frontier, maxFrontier int
	tracer                *Tracer[Move]
	steps                 uint
	moves                 []Move
}

func newRun[Move comparable](l *limit.Limiter, account *memory.Account, p Problem[Move], s Settings) *run[Move] {
	if s.Heuristic == nil {
		s.Heuristic = func() int { return 0 }
	}
	s.Weight = max(s.Weight, 1)
	traced, _ := p.(Traced[Move])
	return &run[Move]{Problem: p, storage: storage{account: account}, settings: s, limiter: l, meter: l.Meter(), tracer: traced.Tracer}
}

func (r *run[Move]) close() {
	r.meter.Close()
	if r.tracer.IsOn() {
		r.tracer.EndStep()
	}
}

// begin, open and take follow the open list of a search with a graph, for its
// count and its trace. begin is given a way to read that list, in order.
func (r *run[Move]) begin(open iter.Seq[nodeID]) {
	r.frontier, r.maxFrontier = 1, 1
	if r.tracer.IsOn() {
		r.tracer.Begin(r.heuristic(), r.tracer.inGraph(open))
	}
}

// open records a better path to a successor, on which the problem stands.
func (r *run[Move]) open(next, parent *node[Move], move Move, moveCost, g int) {
	if next.isNew() || next.closed {
		r.frontier++
		r.maxFrontier = max(r.maxFrontier, r.frontier)
	}
	next.reach(parent, move, g)
	next.closed = false
	if r.tracer.IsOn() {
		r.tracer.ofGraph[next.id] = r.tracer.Child(move, moveCost, r.heuristic())
	}
}

// take closes a state that has left the open list.
func (r *run[Move]) take(n *node[Move]) {
	r.frontier--
	n.closed = true
	if r.tracer.IsOn() {
		r.tracer.Take(r.tracer.ofGraph[n.id])
	}
}

func (r *run[Move]) solved(moves []Move) (Result[Move], error) { //nolint:unparam // a search returns this or unsolved
	return Result[Move]{Moves: moves, Found: true, LowerBound: r.lowerBound, MaxFrontier: r.maxFrontier}, nil
}

// unsolved has no error if the search has run out of states.
func (r *run[Move]) unsolved() (Result[Move], error) {
	return Result[Move]{LowerBound: r.lowerBound, MaxFrontier: r.maxFrontier}, r.err
}

func (r *run[Move]) heuristic() int { return r.settings.Heuristic() }

// priority is f = g + weight x h. Rounding down keeps it a whole number, and
// keeps the promise that a solution costs at most weight x optimal.
func (r *run[Move]) priority(g, h int) int { return g + int(r.settings.Weight*float64(h)) }

func (r *run[Move]) raiseLowerBound(bound int) {
	if bound <= r.lowerBound {
		return
	}
	r.lowerBound = bound
	if r.settings.OnBound != nil {
		r.meter.Close()
		r.settings.OnBound(bound)
	}
}

// proveFrom records what follows from the least priority among the states left
// to expand. One of them is on an optimal path, where g + h is at most the
// optimal cost, so the least priority is at most weight x optimal.
func (r *run[Move]) proveFrom(leastPriority int) {
	const roundingError = 1e-6
	r.raiseLowerBound(int(math.Ceil(float64(leastPriority)/r.settings.Weight - roundingError)))
}

// yieldToExpand counts one expansion, or reports that the search must stop.
func (r *run[Move]) yieldToExpand() bool {
	if _, err := r.meter.Yield(1); err != nil {
		r.err = err
		return false
	}
	r.meter.Count(1, 0)
	if r.tracer.IsOn() {
		r.tracer.Expand()
	}
	return true
}

// yield reports whether the search may go on with work that the meter does not see.
func (r *run[Move]) yield() bool {
	r.steps++
	if (r.steps%stepsPerYield == 0 || r.steps%slowStepsPerYield == 0 && len(r.moves) > stepsPerYield) && r.err == nil {
		r.err = r.limiter.Yield()
	}
	return r.err == nil
}

// successors visits the states one move from the current one, except the one
// that it came from. While the loop's body runs the problem stands on the
// successor. The body gets the move and its cost. If the search must stop, so does
// the loop, early.
func (r *run[Move]) successors(from *node[Move]) iter.Seq2[Move, int] {
	return func(visit func(Move, int) bool) {
		r.moves = r.AppendMoves(r.moves[:0])
		back := r.Reverse(from.move)
		for _, move := range r.moves {
			if move == back && from.parent != noNode {
				continue
			}
			r.meter.Count(0, 1)
			if !visit(move, r.Make(move)) || !r.yield() {
				return
			}
			r.Make(r.Reverse(move))
		}
	}
}

// newPath allocates an answer, which outlives the search.
func (r *run[Move]) newPath(length int) ([]Move, bool) {
	r.err = r.account.Reserve(memory.SizeOf[Move](length))
	if r.err != nil {
		return nil, false
	}
	return make([]Move, length), true
}

// Bounds is what the caller of a proof knows of the optimal cost.
type Bounds struct {
	// Lower must be proven. Upper is the cost of a solution in hand, or 0 if there is none.
	Lower, Upper int
	// Interrupt ends the call with ErrInterrupted when it closes.
	Interrupt   <-chan struct{}
	OnIteration OnIteration
}
