package idastar

import (
	"sync"
	"sync/atomic"
	"time"

	"slidesolver/internal/solver/limit"
)

const (
	// A thread costs about as much to start as this many batches take.
	batchesPerNewThread = 32
	// A thread with no nodes looks this often whether its worker is wanted back.
	idleCheck = 250 * time.Microsecond
)

// traversal is one depth-first search below some nodes. The search's own thread
// starts it alone, and adds threads as it finds idle workers. A thread that runs
// out of nodes gets half of another's stack, and one whose worker is wanted back
// leaves all of its own to the others.
type traversal struct {
	*iteration
	group *limit.WorkerGroup
	// hasIdleThread is true while a thread waits and there are no shared nodes.
	hasIdleThread, isOver atomic.Bool

	mu      sync.Mutex
	changed sync.Cond
	// shared is nodes that belong to no thread, laid end to end.
	shared []word
	// busy counts the threads that hold nodes.
	busy int
	err  error
}

// traverse returns nil only if it has expanded every node, or has ended early at a solution.
func traverse(it *iteration, nodes []word) error {
	e, err := it.tree.engine.takeExpander(it.account, it.searchTables)
	if err != nil {
		return err
	}
	t := &traversal{iteration: it, group: it.limiter.WorkerGroup(), shared: nodes}
	t.changed.L = &t.mu
	defer t.group.Wait()
	t.runThread(thread{expander: e, meter: it.limiter.Meter()})
	return t.err
}

type thread struct {
	*expander
	meter   *limit.Meter
	isExtra bool
}

// runExtraThread just leaves if there is no memory for it, and the others go on.
func (t *traversal) runExtraThread(l *limit.Limiter) {
	if e, err := t.tree.engine.takeExpander(t.account, t.searchTables); err == nil {
		t.runThread(thread{expander: e, meter: l.Meter(), isExtra: true})
	}
}

func (t *traversal) runThread(th thread) {
	err := error(limit.Abandoned) // stands after a panic, which loses the thread's nodes
	defer func() {
		if err != nil {
			t.fail(err)
		}
		th.meter.Close()
		t.tree.engine.releaseExpander(th.expander)
	}()
	th.bestFrontier = t.bestFrontier
	err = t.work(th)
}

// work returns when the traversal is over, or the thread must give up its worker.
func (t *traversal) work(th thread) error {
	threshold := t.movesLeft()
	for batches := 1; ; {
		if err := t.takeShared(th); err != nil || len(th.open) == 0 {
			return err
		}
		for ; len(th.open) > 0 && !t.mustLeave(th); batches++ {
			if err := t.step(th, threshold); err != nil {
				return err
			}
			if th.isExtra || batches%batchesPerNewThread != 0 {
				continue
			}
			if err := t.checkInterrupt(); err != nil {
				return err
			}
			if len(th.open) > traversalBatch {
				t.group.TryGo(t.runExtraThread)
			}
		}
		t.putBack(th)
	}
}

func (t *traversal) mustLeave(th thread) bool {
	return t.isOver.Load() || th.isExtra && t.group.ShouldYield()
}

// step expands one batch.
func (t *traversal) step(th thread, threshold int) error {
	solutions, err := th.expand(th.meter, traversalBatch, threshold)
	if len(solutions) > 0 {
		return t.reportAll(solutions)
	}
	if len(th.open) > traversalBatch && t.hasIdleThread.Load() {
		t.shareHalf(th)
	}
	return err
}

func (t *traversal) reportAll(solutions []solution) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range solutions {
		if t.isOver.Load() {
			break
		}
		if err := t.report(s); err != nil {
			return err
		}
		if t.EarlyEnd {
			t.end(nil)
		}
	}
	return nil
}

// takeShared waits for nodes, and leaves the thread's stack empty if it must leave first.
func (t *traversal) takeShared(th thread) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for !t.mustLeave(th) {
		if len(t.shared) > 0 {
			nodes := t.shared
			t.shared, t.busy = nodes[:0], t.busy+1
			return th.push(nodes)
		}
		t.hasIdleThread.Store(true)
		// The thread that holds the nodes may itself be waiting, for this very worker.
		alarm := time.AfterFunc(idleCheck, t.wake)
		t.changed.Wait()
		alarm.Stop()
	}
	return nil
}

func (t *traversal) wake() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.changed.Broadcast()
}

func (t *traversal) shareHalf(th thread) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shared = th.takeEvery(2, t.shared)
	t.hasIdleThread.Store(false)
	t.changed.Broadcast()
}

// putBack shares whatever nodes a thread has left. If no thread has any, all are expanded.
func (t *traversal) putBack(th thread) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isOver.Load() {
		th.open = th.open[:0]
		return
	}
	t.shared, t.busy = th.takeEvery(1, t.shared), t.busy-1
	if len(t.shared) > 0 {
		t.changed.Broadcast()
	} else if t.busy == 0 {
		t.end(nil)
	}
}

func (t *traversal) fail(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.end(err)
}

// end stops all threads, and needs the mutex. The first outcome stands.
func (t *traversal) end(err error) {
	if !t.isOver.Swap(true) {
		t.err = err
	}
	t.changed.Broadcast()
}
