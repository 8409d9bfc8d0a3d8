package solver

import (
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/search"
)

// MostTraceSteps is the largest Options.Trace.
const MostTraceSteps = 500

// Trace is the first expansions of a textbook search.
type Trace struct {
	*search.Trace
	// PathTo gives the moves from the start to a node.
	PathTo func(node int) Path
}

// Bytes is about the memory that a trace holds. It may be nil.
func (t *Trace) Bytes() int64 {
	if t == nil {
		return 0
	}
	return t.Trace.Bytes()
}

// textbookOptions is what only a textbook search takes: a depth limit for DFS, an order of moves, and a trace to record.
type textbookOptions struct {
	maxDepth               *int
	order                  sliding.Order
	traceSteps, traceNodes int
	trace                  *Trace
}

// newTextbookOptions records fewer nodes the more cells a state has. If no search runs, the trace is the start alone.
func newTextbookOptions[Move any](o Options, cells int) textbookOptions {
	const mostNodes, mostCells = 20_000, 1_000_000
	c := textbookOptions{maxDepth: o.MaxDepth, order: o.MoveOrder, traceSteps: o.Trace, traceNodes: min(mostNodes, mostCells/cells)}
	if o.Trace > 0 {
		c.trace = &Trace{&search.Trace{Nodes: []search.TraceNode{{Parent: -1}}}, func(int) Path { return path[Move](nil) }}
	}
	return c
}

// newTracer returns nil unless a trace was asked for. A step of the search may be
// several of the puzzle's moves, and toMoves converts them.
func newTracer[Step, Move comparable](c *textbookOptions, toMoves func(...Step) []Move) *search.Tracer[Step] {
	if c.traceSteps == 0 {
		return nil
	}
	tracer := search.NewTracer[Step](c.traceSteps, c.traceNodes)
	tracer.Nodes = c.trace.Nodes
	c.trace = &Trace{&tracer.Trace, func(node int) Path { return path[Move](toMoves(tracer.PathTo(node)...)) }}
	return tracer
}

// observe wraps a problem so that a textbook search of it is traced, if that was asked for.
func observe[Step, Move comparable](c *textbookOptions, p search.Problem[Step], toMoves func(...Step) []Move) search.Problem[Step] {
	if tracer := newTracer(c, toMoves); tracer != nil {
		return search.Traced[Step]{Problem: p, Tracer: tracer}
	}
	return p
}

func asTheyAre[Move any](moves ...Move) []Move { return moves }

// inOrder makes a sliding problem try the blank's directions in the order that was asked for, if one was.
func inOrder[Step comparable](p search.Problem[Step], order sliding.Order, direction func(Step) sliding.Move) search.Problem[Step] {
	if order == (sliding.Order{}) {
		return p
	}
	return search.Reordered(p, func(step Step) int { return slices.Index(order[:], direction(step)) })
}

// settings configures a textbook search. The heuristic is the puzzle's own, and is dropped if the method has none.
func (t *task[Move]) settings(m method, heuristic func() int, width int) search.Settings {
	s := search.Settings{Heuristic: heuristic, Weight: m.weight, MaxDepth: t.maxDepth, Width: width, OnBound: t.raiseLowerBound, OnIteration: t.noteIteration}
	if m.heuristic == None {
		s.Heuristic = nil
	}
	if m.weight > 1 { // which leaves IDA* room in its threshold to walk round cycles almost for ever
		s.Remember = search.AllStates
	}
	return s
}

func textbookSearch[Move comparable](a Algorithm) search.Func[Move] {
	switch a {
	case DFS:
		return search.DFS
	case BFS:
		return search.BFS
	case BestFirst:
		return search.BestFirst
	case IDAStar:
		return search.IDAStar
	case NarrowAStar:
		return search.NarrowAStar
	default:
		return search.AStar
	}
}

// widen runs ever wider narrow searches, each in the emptied account, until one is stopped or the task is settled.
func (t *task[Move]) widen(account *memory.Account, growth, widest int, run func(width int) error) (stop error) {
	const narrowest = 32
	for width := narrowest; width <= widest && stop == nil && !t.isSettled(); width *= growth {
		account.Close()
		stop = run(width)
	}
	return stop
}
