package wire

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"slidesolver/internal/solver"
)

// This file shows the trace of a textbook search, for any puzzle.

type traceJSON struct {
	Nodes list[traceNodeJSON] `json:"nodes"`
	Steps []traceStepJSON     `json:"steps"`
}

type traceNodeJSON struct {
	Parent *int   `json:"parent,omitzero"`
	Move   string `json:"move,omitzero"`
	// Steps is there only for a slide of several tiles.
	Steps int   `json:"steps,omitzero"`
	State state `json:"state"`
	G     int   `json:"g"`
	H     int   `json:"h"`
}

type traceStepJSON struct {
	Expanded int   `json:"expanded"`
	Open     []int `json:"open"`
}

func (a *Answer) traceJSON() *traceJSON {
	if a.Trace == nil {
		return nil
	}
	trace := &traceJSON{Nodes: func(yield func(traceNodeJSON) bool) {
		for node := 0; node < len(a.Trace.Nodes) && yield(a.traceNode(node)); {
			node++
		}
	}}
	for _, step := range a.Trace.Steps {
		trace.Steps = append(trace.Steps, traceStepJSON(step))
	}
	return trace
}

// traceNode finds a node's move and state by playing the path to it.
func (a *Answer) traceNode(node int) traceNodeJSON {
	traced, path := a.Trace.Nodes[node], solver.Result{Moves: a.Trace.PathTo(node)}
	shown := traceNodeJSON{G: traced.G, H: traced.H}
	for shown.State = range a.Request.view.states(path) {
		continue
	}
	for shown.Move = range a.Request.view.words(path) {
		continue
	}
	if node > 0 {
		shown.Parent = &traced.Parent
		if steps := path.Moves.Len() - a.Trace.PathTo(traced.Parent).Len(); steps > 1 {
			shown.Steps = steps
		}
	}
	return shown
}

// writeTrace prints the open and closed lists after each step, as a textbook does.
// Nodes are named by number, and each is described in the step that makes it.
func (a *Answer) writeTrace(out *bufio.Writer) {
	isInformed := a.Heuristic != solver.None
	described := 0
	describeUpTo := func(end int) {
		for ; described < end; described++ {
			node := a.traceNode(described)
			scores := fmt.Sprintf("g=%d", node.G)
			if isInformed {
				scores += fmt.Sprintf(" h=%d f=%d", node.H, node.G+node.H)
			}
			move := cmp.Or(node.Move, "start")
			if node.Steps > 1 {
				move += fmt.Sprintf(" x%d", node.Steps)
			}
			putf(out, "  %-5s %-6s %s  %s\n", fmt.Sprintf("n%d", described), move, node.State, scores)
		}
	}
	describeUpTo(1)
	put(out, "  open:   n0\n  closed:\n\n")
	var closed []int
	for i, step := range a.Trace.Steps {
		if i > 0 && step.Expanded == 0 {
			put(out, "The search starts again, with a higher threshold.\n\n")
			closed = closed[:0]
		}
		putf(out, "Step %d: expand n%d\n", i+1, step.Expanded)
		end := described
		for end < len(a.Trace.Nodes) && a.Trace.Nodes[end].Parent == step.Expanded {
			end++
		}
		describeUpTo(end)
		closed = slices.Insert(closed, 0, step.Expanded)
		putf(out, "  open:  %s\n  closed:%s\n\n", nodeNames(step.Open), nodeNames(closed))
	}
}

func nodeNames(nodes []int) string {
	var names strings.Builder
	for _, node := range nodes {
		fmt.Fprintf(&names, " n%d", node)
	}
	return names.String()
}
