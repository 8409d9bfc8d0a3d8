package search

import (
	"bytes"
	"hash/maphash"
	"iter"
	"math"

	"slidesolver/internal/memory"
)

// nodeID numbers the nodes of a graph from 0, in the order that they were added.
type nodeID int32

const (
	noNode nodeID = -1
	// unreached is the cost of a node that no path has been recorded for.
	unreached = math.MaxInt32
)

// node is a state and the best known way to it.
type node[Move comparable] struct {
	state      span
	id, parent nodeID
	cost       int32
	move       Move // from the parent
	closed     bool // expanded, and not reached more cheaply since
}

func (n *node[Move]) isNew() bool { return n.cost == unreached }

func (n *node[Move]) reach(parent *node[Move], move Move, cost int) {
	n.parent, n.move, n.cost = parent.id, move, int32(cost)
}

// graph holds one node for each state that a search has reached. Nodes never
// move, so pointers to them stay good.
type graph[Move comparable] struct {
	run     *run[Move]
	nodes   slab[node[Move]]
	states  arena
	index   index
	seed    maphash.Seed
	scratch []byte
}

func newGraph[Move comparable](r *run[Move]) *graph[Move] {
	return &graph[Move]{
		run: r, nodes: newSlab[node[Move]](&r.storage), states: arena{storage: &r.storage},
		index: newIndex(&r.storage), seed: maphash.MakeSeed(),
	}
}

func (g *graph[Move]) size() int { return g.nodes.len }

func (g *graph[Move]) node(id nodeID) *node[Move] { return g.nodes.at(int(id)) }

// goTo puts the problem on the node's state.
func (g *graph[Move]) goTo(n *node[Move]) { g.run.SetState(g.states.bytes(n.state)) }

// visit returns the node of the problem's current state, and adds one if the
// state is new. It fails when memory has run out.
func (g *graph[Move]) visit() (*node[Move], bool) {
	n, hash := g.find()
	if n != nil {
		return n, true
	}
	return g.add(hash)
}

// find returns the node of the problem's current state, or else nil and the hash to add it by.
func (g *graph[Move]) find() (*node[Move], uint32) {
	g.scratch = g.run.AppendState(g.scratch[:0])
	hash := uint32(maphash.Bytes(g.seed, g.scratch))
	for id := range g.index.candidates(hash) {
		if n := g.node(id); bytes.Equal(g.states.bytes(n.state), g.scratch) {
			return n, hash
		}
	}
	return nil, hash
}

// add makes a node for the state that find has just missed.
func (g *graph[Move]) add(hash uint32) (*node[Move], bool) {
	if g.size() == maxIndexed {
		g.run.err = memory.ErrExhausted
		return nil, false
	}
	id := nodeID(g.size())
	state, ok := g.states.add(g.scratch)
	if !ok || !g.nodes.push(node[Move]{state: state, id: id, parent: noNode, cost: unreached}) || !g.index.add(hash, id) {
		return nil, false
	}
	return g.node(id), true
}

// openIn yields the open nodes of a queue, in order.
func (g *graph[Move]) openIn(q *queue) iter.Seq[nodeID] {
	return func(yield func(nodeID) bool) {
		for _, e := range q.inOrder() {
			if !g.node(e.id).closed && !yield(e.id) {
				return
			}
		}
	}
}

// pathTo follows the parents from a goal back to the start.
func (g *graph[Move]) pathTo(goal *node[Move]) (Result[Move], error) {
	length := 0
	for n := goal; n.parent != noNode; n = g.node(n.parent) {
		length++
	}
	moves, ok := g.run.newPath(length)
	if !ok {
		return g.run.unsolved()
	}
	for n := goal; n.parent != noNode; n = g.node(n.parent) {
		length--
		moves[length] = n.move
	}
	return g.run.solved(moves)
}
