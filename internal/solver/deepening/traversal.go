package deepening

import (
	"sort"
	"sync"
	"sync/atomic"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// A thread costs about as much to start as this many batches take.
const batchesPerNewThread = 16

// traversal is the depth-first search of one tree. The search's own thread deals
// part of its stack to each idle worker that it finds. When it runs out of nodes, it
// recalls what the others have left and starts to deal again, so none of them ever waits.
type traversal[Node, Scratch any] struct {
	*Tree[Node, Scratch]
	account   *memory.Account
	interrupt <-chan struct{}
	// visit is given each solution under the mutex, and says whether to go on.
	visit func([]sliding.Move) bool

	group *limit.WorkerGroup
	// extraThreads counts those that hold nodes.
	extraThreads       atomic.Int32
	isRecalled, isOver atomic.Bool

	mu sync.Mutex
	// returned is the nodes that extra threads have not expanded.
	returned []Node
}

// thread is one thread's memory. Its stack is in order of depth, the deepest last.
type thread[Node, Scratch any] struct {
	scratch Scratch
	stack   []Node
}

// threadBytes allows for a full batch of children on the stack at each depth.
func (t *traversal[Node, Scratch]) threadBytes() int64 {
	return memory.SizeOf[Scratch](1) + memory.SizeOf[Node](t.MovesLeft(&t.Root)*MaxChildren)
}

// run searches below the nodes on a stack. It returns nil only if all were expanded, or visit has
// said to stop. After an error the stack holds all that is left, so another run can go on from there.
func (t *traversal[Node, Scratch]) run(l *limit.Limiter, own *thread[Node, Scratch]) error {
	bytes := t.threadBytes()
	if err := t.account.Reserve(bytes); err != nil {
		return err
	}
	defer t.account.Release(bytes)
	meter := l.Meter()
	defer meter.Close()
	t.group = l.WorkerGroup()
	defer t.recall(own)

	own.stack = t.takeLeaves(own.stack)
	for batches := 0; len(own.stack) > 0 && !t.isOver.Load(); batches++ {
		if batches%batchesPerNewThread == 0 {
			select {
			case <-t.interrupt:
				return search.ErrInterrupted
			default:
				t.deal(own, bytes)
			}
		}
		if err := t.step(own, meter); err != nil {
			return err
		}
		if len(own.stack) == 0 {
			t.recall(own)
		}
	}
	return nil
}

// step replaces the top of the stack with its children.
func (t *traversal[Node, Scratch]) step(th *thread[Node, Scratch], meter *limit.Meter) error {
	count, err := meter.Yield(min(len(th.stack), MaxChildren/t.Branching))
	if err != nil {
		return err
	}
	rest := len(th.stack) - count
	children, generated := t.Expand(&th.scratch, th.stack[rest:])
	meter.Count(count, generated)
	th.stack = append(th.stack[:rest], t.takeLeaves(children)...)
	return nil
}

// takeLeaves visits the solutions among the nodes with no moves left, and returns the nodes before those.
func (t *traversal[Node, Scratch]) takeLeaves(nodes []Node) []Node {
	for ; len(nodes) > 0 && t.MovesLeft(&nodes[len(nodes)-1]) == 0; nodes = nodes[:len(nodes)-1] {
		t.report(&nodes[len(nodes)-1])
	}
	return nodes
}

func (t *traversal[Node, Scratch]) report(leaf *Node) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isOver.Load() {
		return
	}
	if moves, solves := t.Solution(leaf); solves {
		t.isOver.Store(!t.visit(moves))
	}
}

// deal starts a thread if a worker is idle and its memory is to be had. The nth takes
// every (n+1)th node, so that this thread keeps no less than an equal share.
func (t *traversal[Node, Scratch]) deal(own *thread[Node, Scratch], bytes int64) {
	if len(own.stack) < MaxChildren || t.account.Reserve(bytes) != nil {
		return
	}
	share := make(chan []Node, 1)
	defer close(share)
	isStarted := t.group.TryGo(func(l *limit.Limiter) {
		defer t.account.Release(bytes)
		defer t.extraThreads.Add(-1)
		t.runExtraThread(l, &thread[Node, Scratch]{stack: <-share})
	})
	if !isStarted {
		t.account.Release(bytes)
		return
	}
	every := int(t.extraThreads.Add(1)) + 1
	var dealt []Node
	kept := own.stack[:0]
	for i, n := range own.stack {
		if i%every == every-1 {
			dealt = append(dealt, n)
		} else {
			kept = append(kept, n)
		}
	}
	own.stack = kept
	share <- dealt
}

// runExtraThread returns its nodes if a limit stops it too. The search's own thread then meets that limit itself.
func (t *traversal[Node, Scratch]) runExtraThread(l *limit.Limiter, th *thread[Node, Scratch]) {
	meter := l.Meter()
	defer meter.Close()
	for len(th.stack) > 0 && !t.isOver.Load() && !t.isRecalled.Load() && !t.group.ShouldYield() {
		if err := t.step(th, meter); err != nil {
			break
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.returned = append(t.returned, th.stack...)
}

// recall ends the extra threads, and puts their nodes on the search's own stack.
func (t *traversal[Node, Scratch]) recall(own *thread[Node, Scratch]) {
	t.isRecalled.Store(true)
	t.group.Wait()
	t.isRecalled.Store(false)
	if len(t.returned) > 0 {
		own.stack, t.returned = append(own.stack, t.returned...), t.returned[:0]
		sort.SliceStable(own.stack, func(a, b int) bool { return t.MovesLeft(&own.stack[a]) > t.MovesLeft(&own.stack[b]) })
	}
}
