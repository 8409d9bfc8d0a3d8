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

// classroom is what a student may ask of a textbook search.
type classroom struct {
	maxDepth               *int
	traceSteps, traceNodes int
	trace                  *Trace
}

// newClassroom takes a puzzle whose states have so many cells. If no search runs, its trace is the start alone.
func newClassroom[Move any](o Options, cells int) classroom {
	const mostNodes, mostCells = 20_000, 1_000_000
	c := classroom{maxDepth: o.MaxDepth, traceSteps: o.Trace, traceNodes: min(mostNodes, mostCells/cells)}
	if o.Trace > 0 {
		c.trace = &Trace{&search.Trace{Nodes: []search.TraceNode{{Parent: -1}}}, func(int) Path { return path[Move](nil) }}
	}
	return c
}

// newTracer returns nil unless a trace was asked for. The search may make other
// moves than the puzzle's own, and spell turns the one into the other.
func newTracer[Step, Move comparable](c *classroom, spell func(...Step) []Move) *search.Tracer[Step] {
	if c.traceSteps == 0 {
		return nil
	}
	tracer := search.NewTracer[Step](c.traceSteps, c.traceNodes)
	tracer.Nodes = c.trace.Nodes
	c.trace = &Trace{&tracer.Trace, func(node int) Path { return path[Move](spell(tracer.PathTo(node)...)) }}
	return tracer
}

// observe returns the problem for a textbook search to run on.
func observe[Step, Move comparable](c *classroom, p search.Problem[Step], spell func(...Step) []Move) search.Problem[Step] {
	if tracer := newTracer(c, spell); tracer != nil {
		return search.Traced[Step]{Problem: p, Tracer: tracer}
	}
	return p
}

func asTheyAre[Move any](moves ...Move) []Move { return moves }
