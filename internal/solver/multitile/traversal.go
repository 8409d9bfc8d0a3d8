package multitile

import (
	"slices"
	"sync"
	"sync/atomic"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// A thread costs about as much to start as this many batches take.
const batchesPerNewThread = 16

// traversal is the depth-first search below one root. The search's own thread deals
// part of its stack to each idle worker that it finds. When it runs out of nodes, it
// recalls what the others have left and starts to deal again, so none of them ever waits.
type traversal struct {
	heuristic *Heuristic
	views     []*view
	account   *memory.Account
	interrupt <-chan struct{}
	// visit is given each leaf under the mutex, and says whether to go on.
	visit func(leaf *node) bool

	group *limit.WorkerGroup
	// extraThreads counts those that hold nodes.
	extraThreads       atomic.Int32
	isRecalled, isOver atomic.Bool

	mu sync.Mutex
	// returned is the nodes that extra threads have not expanded.
	returned []node
}

// expander is one thread's memory. Its stack is in order of depth, the deepest last.
type expander struct {
	batch
	stack []node
}

// expanderBytes allows for a full batch on the stack at each depth.
func expanderBytes(depth int) int64 {
	return memory.SizeOf[expander](1) + memory.SizeOf[node](depth*maxSuccessors)
}

// run returns nil only if every node was expanded, or visit has said to stop.
func (t *traversal) run(l *limit.Limiter, e *expander, root node) error {
	if root.edgesLeft == 0 {
		t.visit(&root)
		return nil
	}
	bytes := expanderBytes(int(root.edgesLeft))
	if err := t.account.Reserve(bytes); err != nil {
		return err
	}
	defer t.account.Release(bytes)
	meter := l.Meter()
	defer meter.Close()
	t.group = l.WorkerGroup()
	defer t.recall()

	e.stack = append(e.stack[:0], root)
	for batches := 0; len(e.stack) > 0 && !t.isOver.Load(); batches++ {
		if batches%batchesPerNewThread == 0 {
			select {
			case <-t.interrupt:
				return search.ErrInterrupted
			default:
				t.deal(e, bytes)
			}
		}
		if err := t.step(e, meter); err != nil {
			return err
		}
		if len(e.stack) == 0 {
			e.stack = append(e.stack, t.recall()...)
		}
	}
	return nil
}

// step replaces the top of the stack with its children.
func (t *traversal) step(e *expander, meter *limit.Meter) error {
	// No line is longer than a column, as a class's shape is never wider than high.
	count, err := meter.Yield(min(len(e.stack), maxSuccessors/max(2, t.heuristic.graph.Height-1)))
	if err != nil {
		return err
	}
	rest := len(e.stack) - count
	children, generated := e.expand(t.heuristic, t.views, e.stack[rest:])
	meter.Count(count, generated)
	for ; len(children) > 0 && children[len(children)-1].edgesLeft == 0; children = children[:len(children)-1] {
		t.report(&children[len(children)-1])
	}
	e.stack = append(e.stack[:rest], children...)
	return nil
}

func (t *traversal) report(leaf *node) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.isOver.Load() {
		t.isOver.Store(!t.visit(leaf))
	}
}

// deal starts a thread if a worker is idle and its memory is to be had. The nth takes
// every (n+1)th node, so that this thread keeps no less than an equal share.
func (t *traversal) deal(e *expander, bytes int64) {
	if len(e.stack) < maxSuccessors || t.account.Reserve(bytes) != nil {
		return
	}
	share := make(chan []node, 1)
	defer close(share)
	isStarted := t.group.TryGo(func(l *limit.Limiter) {
		defer t.account.Release(bytes)
		defer t.extraThreads.Add(-1)
		t.runExtraThread(l, &expander{stack: <-share})
	})
	if !isStarted {
		t.account.Release(bytes)
		return
	}
	every := int(t.extraThreads.Add(1)) + 1
	var dealt []node
	kept := e.stack[:0]
	for i, n := range e.stack {
		if i%every == every-1 {
			dealt = append(dealt, n)
		} else {
			kept = append(kept, n)
		}
	}
	e.stack = kept
	share <- dealt
}

// runExtraThread returns its nodes if a limit stops it too. The search's own thread then meets that limit itself.
func (t *traversal) runExtraThread(l *limit.Limiter, e *expander) {
	meter := l.Meter()
	defer meter.Close()
	for len(e.stack) > 0 && !t.isOver.Load() && !t.isRecalled.Load() && !t.group.ShouldYield() {
		if err := t.step(e, meter); err != nil {
			break
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.returned = append(t.returned, e.stack...)
}

// recall ends the extra threads, and gives their nodes as one stack.
func (t *traversal) recall() []node {
	t.isRecalled.Store(true)
	t.group.Wait()
	t.isRecalled.Store(false)
	nodes := t.returned
	t.returned = nodes[:0]
	slices.SortStableFunc(nodes, func(a, b node) int { return int(b.edgesLeft) - int(a.edgesLeft) })
	return nodes
}
