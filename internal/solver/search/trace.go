package search

import (
	"iter"
	"slices"
)

// Trace is the first expansions of a search. Its nodes form a tree: a state that is
// reached again by a better path gets a second node.
type Trace struct {
	// Nodes begins with the start, whose Parent is -1.
	Nodes []TraceNode
	Steps []TraceStep
	// IsCut says that the trace has fewer steps than were asked for and made, because it grew too large.
	IsCut bool
}

// Bytes is about the memory that the trace holds, with its tracer.
func (t *Trace) Bytes() (bytes int64) {
	for _, step := range t.Steps {
		bytes += 8 * int64(cap(step.Open))
	}
	return bytes + 128*int64(len(t.Nodes))
}

// TraceNode is a state, with the cost of the path to it and the estimate of the rest.
type TraceNode struct{ Parent, G, H int }

// TraceStep is one expansion, and the open list after it in the order in which that would be taken.
type TraceStep struct {
	Expanded int
	Open     []int
}

// mostOpenEntries bounds the open lists of a trace, taken together.
const mostOpenEntries = 500_000

// Traced is a problem whose search is observed.
type Traced[Move comparable] struct {
	Problem[Move]
	Tracer *Tracer[Move]
}

// Tracer observes one search, and changes nothing that it does. The search calls
// Begin, then Take, Expand and Child for each node, and EndStep after the last. It
// makes each call only while IsOn, which is false for a nil *Tracer.
type Tracer[Move comparable] struct {
	Trace
	// moves leads to each node from its parent.
	moves                        []Move
	mostSteps, mostNodes, listed int

	children map[edge[Move]]int
	// ofGraph gives the newest node of each state in the search's graph.
	ofGraph map[nodeID]int
	// open yields the search's open list as it stands.
	open iter.Seq[int]
	// current is the node that was taken last, and isExpanding says that its step is yet to be recorded.
	current             int
	isExpanding, isOver bool
}

type edge[Move comparable] struct {
	parent int
	move   Move
}

// NewTracer records up to so many steps and nodes of one search.
func NewTracer[Move comparable](steps, nodes int) *Tracer[Move] {
	return &Tracer[Move]{mostSteps: steps, mostNodes: nodes, children: map[edge[Move]]int{}, ofGraph: map[nodeID]int{}}
}

// PathTo is the moves from the start to a node.
func (t *Tracer[Move]) PathTo(node int) (moves []Move) {
	for ; node > 0; node = t.Nodes[node].Parent {
		moves = append(moves, t.moves[node])
	}
	slices.Reverse(moves)
	return moves
}

// IsOn reports that more is to be recorded.
func (t *Tracer[Move]) IsOn() bool { return t != nil && !t.isOver }

// Begin records the start as node 0, and takes a way to read the open list.
func (t *Tracer[Move]) Begin(h int, open iter.Seq[int]) {
	t.Nodes, t.moves, t.open = []TraceNode{{Parent: -1, H: h}}, make([]Move, 1), open
}

// inGraph turns a graph's open list into the tracer's, where each state stands once.
func (t *Tracer[Move]) inGraph(open iter.Seq[nodeID]) iter.Seq[int] {
	return func(yield func(int) bool) {
		isListed := map[nodeID]bool{}
		for id := range open {
			if !isListed[id] && !yield(t.ofGraph[id]) {
				return
			}
			isListed[id] = true
		}
	}
}

// Child records a successor of the current node. A search that comes by again, as IDA* does, gets the same node.
func (t *Tracer[Move]) Child(move Move, cost, h int) int {
	node, isKnown := t.children[edge[Move]{t.current, move}]
	if !isKnown {
		node = len(t.Nodes)
		t.children[edge[Move]{t.current, move}] = node
		t.Nodes, t.moves = append(t.Nodes, TraceNode{t.current, t.Nodes[t.current].G + cost, h}), append(t.moves, move)
	}
	return node
}

// Take notes that a node has left the open list. That completes the last step, whose list it headed.
func (t *Tracer[Move]) Take(node int) {
	t.EndStep(node)
	t.current = node
}

// Expand begins the step of the node that was taken last.
func (t *Tracer[Move]) Expand() { t.isExpanding = true }

// EndStep records the step that is under way, if any is. The head goes first in its open list.
func (t *Tracer[Move]) EndStep(head ...int) {
	if !t.isExpanding {
		return
	}
	open := slices.AppendSeq(append([]int{}, head...), t.open)
	if len(head) > 0 {
		open = append(open[:1], slices.DeleteFunc(open[1:], func(node int) bool { return node == head[0] })...)
	}
	t.listed += len(open)
	if t.IsCut = len(t.Nodes) > t.mostNodes || t.listed > mostOpenEntries; t.IsCut {
		firstNew := slices.IndexFunc(t.Nodes, func(n TraceNode) bool { return n.Parent == t.current })
		if isRepeat := slices.ContainsFunc(t.Steps, func(s TraceStep) bool { return s.Expanded == t.current }); firstNew >= 0 && !isRepeat {
			t.Nodes = t.Nodes[:firstNew]
		}
	} else {
		t.Steps = append(t.Steps, TraceStep{t.current, open})
	}
	t.isExpanding, t.isOver = false, t.IsCut || len(t.Steps) == t.mostSteps
}
