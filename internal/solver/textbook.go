package solver

import (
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
func (t *Trace) Bytes() (bytes int64) {
	if t == nil {
		return 0
	}
	for _, step := range t.Steps {
		bytes += 8 * int64(cap(step.Open))
	}
	return bytes + 128*int64(len(t.Nodes))
}

// textbookOptions is what only a textbook search takes: a depth limit for DFS, and a trace to record.
type textbookOptions struct {
	maxDepth               *int
	traceSteps, traceNodes int
	trace                  *Trace
}

// newTextbookOptions records fewer nodes the more cells a state has. If no search runs, the trace is the start alone.
func newTextbookOptions[Move any](o Options, cells int) textbookOptions {
	const mostNodes, mostCells = 20_000, 1_000_000
	c := textbookOptions{maxDepth: o.MaxDepth, traceSteps: o.Trace, traceNodes: min(mostNodes, mostCells/cells)}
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
