package search

import (
	"math"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// IDAStar makes depth-first iterations that cut off every state whose f = g + h is
// above a threshold. Each raises the threshold to the least f that the last
// one cut off.
//
// Its solution is optimal, or with a weight costs at most weight x optimal. It
// holds only the current path, so it walks round a cycle as often as the
// threshold allows, and never learns that no goal can be reached. Where that
// matters, Settings.Remember trades memory for both.
func IDAStar[Move comparable](l *limit.Limiter, account *memory.Account, p Problem[Move], s Settings) (Result[Move], error) {
	r := newRun(l, account, p, s)
	defer r.close()
	if p.IsGoal() {
		return r.solved(nil)
	}
	d := deepening[Move]{run: r, path: newSlab[Move](&r.storage), untried: newSlab[branch[Move]](&r.storage)}
	if s.Remember > 0 {
		d.costs = newBestCosts(r)
	}

	h := r.heuristic()
	r.raiseLowerBound(h)
	if r.tracer.IsOn() {
		r.tracer.Begin(h, d.openNodes)
	}
	for threshold := r.priority(0, h); ; threshold = d.leastCutOff {
		r.proveFrom(threshold)
		s.OnIteration.Begin(r.meter, threshold)
		if d.iterate(threshold) {
			return d.solution()
		}
		if r.err != nil || d.leastCutOff == math.MaxInt || d.costs.allExpanded() {
			return r.unsolved()
		}
	}
}

// deepening is the state of the iterations. It keeps stacks of its own in place of
// recursion, because a path can be millions of moves long and must be paid for.
type deepening[Move comparable] struct {
	*run[Move]
	// path leads from the start to the state that the problem stands on.
	path                   slab[Move]
	untried                slab[branch[Move]]
	threshold, leastCutOff int
	costs                  *bestCosts[Move] // nil unless remembering
}

// branch is a move yet to be tried from the state at some depth of the path.
type branch[Move comparable] struct {
	depth, cost int32
	// traced is the node that the move leads to, in the tracer's tree.
	traced int32
	move   Move
}

// iterate searches up to the threshold. Unless it finds a goal or is stopped, it ends back at the start.
func (d *deepening[Move]) iterate(threshold int) (found bool) {
	if d.tracer.IsOn() {
		d.tracer.EndStep()
	}
	d.threshold, d.leastCutOff = threshold, math.MaxInt
	d.costs.beginIteration()
	if !d.costs.improves(0) || !d.expand(0, 0) {
		return false
	}
	for d.untried.len > 0 {
		next := d.untried.pop()
		if !d.backUpTo(int(next.depth)) || !d.path.push(next.move) {
			return false
		}
		g := int(next.cost) + d.Make(next.move)
		d.meter.Count(0, 1)

		switch f := d.priority(g, d.heuristic()); {
		case !d.costs.improves(g):
		case f > threshold:
			d.leastCutOff = min(d.leastCutOff, f)
		case d.IsGoal():
			d.noteTaken(next.traced)
			return true
		case !d.expand(g, next.traced):
			return false
		}
	}
	d.backUpTo(0)
	return false
}

// expand stacks the moves from the current state, but for the one that undoes the last.
func (d *deepening[Move]) expand(g int, traced int32) bool {
	d.noteTaken(traced)
	if !d.yieldToExpand() {
		return false
	}
	d.costs.markExpanded()
	d.moves = d.AppendMoves(d.moves[:0])
	depth := d.path.len
	var back Move
	if depth > 0 {
		back = d.Reverse(*d.path.at(depth - 1))
	}
	defer d.untried.reverseFrom(d.untried.len) // the first move comes off first
	for _, move := range d.moves {
		if move == back && depth > 0 {
			continue
		}
		if !d.yield() || !d.untried.push(branch[Move]{int32(depth), int32(g), d.traceChild(move), move}) {
			return false
		}
	}
	return true
}

func (d *deepening[Move]) noteTaken(traced int32) {
	if d.tracer.IsOn() {
		d.tracer.Take(int(traced))
	}
}

// traceChild looks one move ahead, as the search itself makes a successor only when its turn comes.
func (d *deepening[Move]) traceChild(move Move) int32 {
	if !d.tracer.IsOn() {
		return 0
	}
	cost := d.Make(move)
	defer d.Make(d.Reverse(move))
	return int32(d.tracer.Child(move, cost, d.heuristic()))
}

// openNodes yields the tracer's nodes that are stacked and within the threshold.
func (d *deepening[Move]) openNodes(yield func(int) bool) {
	for i := d.untried.len - 1; i >= 0; i-- {
		node := int(d.untried.at(i).traced)
		if n := d.tracer.Nodes[node]; d.priority(n.G, n.H) <= d.threshold && !yield(node) {
			return
		}
	}
}

// backUpTo undoes moves until the path is depth long, or the search must stop.
func (d *deepening[Move]) backUpTo(depth int) bool {
	for d.path.len > depth {
		if !d.yield() {
			return false
		}
		d.Make(d.Reverse(d.path.pop()))
	}
	return true
}

func (d *deepening[Move]) solution() (Result[Move], error) {
	moves, ok := d.newPath(d.path.len)
	if !ok {
		return d.unsolved()
	}
	for i := range moves {
		moves[i] = *d.path.at(i)
	}
	return d.solved(moves)
}

// bestCosts lets IDA* drop a path to a state that it has reached more cheaply,
// and tell when it has seen the whole space. A nil *bestCosts remembers nothing.
type bestCosts[Move comparable] struct {
	reached *graph[Move]
	// lastIteration holds, for each node, the last iteration that reached it.
	lastIteration slab[uint32]
	iteration     uint32
	current       *node[Move]
	expanded      int
	// room is how many more bytes new states may take. Those that come later are not remembered.
	room int64
}

func newBestCosts[Move comparable](r *run[Move]) *bestCosts[Move] {
	return &bestCosts[Move]{reached: newGraph(r), lastIteration: newSlab[uint32](&r.storage), room: r.settings.Remember}
}

func (c *bestCosts[Move]) beginIteration() {
	if c != nil {
		c.iteration++
	}
}

// improves records that the current state was reached at cost g, and reports
// whether to go on from it: g is its best cost, and is new to this iteration. It also
// reports false when memory has run out, which stops the search.
func (c *bestCosts[Move]) improves(g int) bool { return c == nil || c.record(g) }

func (c *bestCosts[Move]) record(g int) bool {
	if c.lastIteration.len == c.reached.size() && !c.lastIteration.push(0) { // room for one more node
		return false
	}
	state, hash := c.reached.find()
	if state == nil {
		const bytesPerState = 48 // its node, its share of the index and its last iteration
		if c.room -= bytesPerState + int64(len(c.reached.scratch)); c.room < 0 {
			c.current = nil
			return true
		}
		var ok bool
		if state, ok = c.reached.add(hash); !ok {
			return false
		}
	}
	lastIteration := c.lastIteration.at(int(state.id))
	if g > int(state.cost) || g == int(state.cost) && *lastIteration == c.iteration {
		return false
	}
	state.cost, *lastIteration, c.current = int32(g), c.iteration, state
	return true
}

// markExpanded notes that the state which last improved has had its successors made.
func (c *bestCosts[Move]) markExpanded() {
	if c != nil && c.current != nil && !c.current.closed {
		c.current.closed = true
		c.expanded++
	}
}

// allExpanded reports that no state has only ever been cut off. After a whole
// iteration, that means that there are no more states to find.
func (c *bestCosts[Move]) allExpanded() bool {
	return c != nil && c.room >= 0 && c.expanded == c.reached.size()
}
