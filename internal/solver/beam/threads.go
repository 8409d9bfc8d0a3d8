package beam

import (
	"cmp"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

const (
	// A further thread pays if each then has this many nodes a layer.
	nodesPerThread = 24
	// Threads take nodes in chunks: about this many to a layer, within these sizes.
	chunksPerLayer = 16
	smallestChunk  = 4
	largestChunk   = 64
	// A layer may last only microseconds, less than it takes to wake a thread. So
	// a borrowed worker watches for the next one, and goes back after this long without work.
	idleTime = 200 * time.Microsecond
	// A layer must wait for all its chunks. If that takes this long, the system has given an
	// extra thread's processor to another program. Where the wait cost more than the threads
	// have gained since the last one, the search does without them for so many times as long.
	stolenAfter = 500 * time.Microsecond
	aloneFor    = 8
)

// worker is what one thread needs to expand nodes.
type worker struct {
	scorer *learned.Scorer
	// limiter is the thread's own, and unchecked counts its nodes since it last yielded to that.
	limiter   *limit.Limiter
	unchecked int
	// stats sums up the thread's nodes of the layer, and err is why it had to leave some.
	stats     layerStats
	err       error
	isRunning atomic.Bool
}

func newWorker() *worker { return &worker{scorer: learned.NewScorer(), stats: emptyStats()} }

// threads shares the nodes of each layer between a search's own thread and extra ones.
type threads struct {
	limiter *limit.Limiter
	// meter counts for all threads, so that the node limit falls in the same layer however they share the work.
	meter *limit.Meter
	group *limit.WorkerGroup
	work  func(w *worker, first, count int)
	// workers begins with that of the search's own thread. Between layers no other thread touches their results.
	workers []*worker

	// untaken counts the layer's nodes that no thread has begun, and undone those that none has finished.
	untaken, undone atomic.Int64
	chunk           atomic.Int64
	// isAlone sends the extra threads away. None is started before aloneUntil.
	isAlone    atomic.Bool
	aloneUntil time.Time
}

func newThreads(l *limit.Limiter, work func(w *worker, first, count int)) *threads {
	own := newWorker()
	own.limiter = l
	return &threads{limiter: l, meter: l.Meter(), group: l.WorkerGroup(), work: work, workers: []*worker{own}}
}

// share has the work done on a layer's nodes. When it returns, no thread is at work on them.
func (t *threads) share(nodes int) error {
	t.chunk.Store(int64(min(max(nodes/chunksPerLayer, smallestChunk), largestChunk)))
	t.undone.Store(int64(nodes))
	t.untaken.Store(int64(nodes))
	if time.Now().After(t.aloneUntil) {
		t.isAlone.Store(false)
		t.startThreads(nodes / nodesPerThread)
	}
	for t.doChunk(t.workers[0]) {
	}
	waiting := time.Now()
	for ; t.undone.Load() > 0; runtime.Gosched() {
		// A thread that has panicked never finishes its chunk.
		if errors.Is(t.limiter.Err(), limit.Abandoned) {
			t.close()
			return limit.Abandoned
		}
	}
	if waited := time.Since(waiting); waited > stolenAfter {
		isLoss := 2*waited > waiting.Sub(t.aloneUntil)
		t.aloneUntil = waiting.Add(waited)
		if isLoss {
			t.aloneUntil = t.aloneUntil.Add(aloneFor * waited)
			t.isAlone.Store(true)
		}
	}
	return nil
}

// startThreads brings the threads up to count, as far as the pool has idle workers.
func (t *threads) startThreads(count int) {
	for i := 1; i < count; i++ {
		if i == len(t.workers) {
			t.workers = append(t.workers, newWorker())
		}
		w := t.workers[i]
		if !w.isRunning.Swap(true) && !t.group.TryGo(func(l *limit.Limiter) { t.runExtra(l, w) }) {
			w.isRunning.Store(false)
			return
		}
	}
}

func (t *threads) runExtra(l *limit.Limiter, w *worker) {
	defer w.isRunning.Store(false)
	w.limiter = l
	for busy := time.Now(); !t.isAlone.Load() && !t.group.ShouldYield() && time.Since(busy) < idleTime; {
		if t.doChunk(w) {
			busy = time.Now()
		}
	}
}

// doChunk works on the last nodes that are untaken, and reports whether there were any.
func (t *threads) doChunk(w *worker) bool {
	for {
		end := t.untaken.Load()
		if end == 0 {
			return false
		}
		count := min(t.chunk.Load(), end)
		if t.untaken.CompareAndSwap(end, end-count) {
			t.work(w, int(end-count), int(count))
			t.undone.Add(-count)
			return true
		}
	}
}

// close ends the extra threads for good, and reports all effort.
func (t *threads) close() {
	t.isAlone.Store(true)
	t.group.Wait()
	t.meter.Close()
}

// mayExpand yields now and then within a layer, and notes why the thread must stop.
func (w *worker) mayExpand(count int) bool {
	const yieldEvery = 64
	if w.unchecked += count; w.err == nil && w.unchecked >= yieldEvery {
		w.unchecked, w.err = 0, w.limiter.Yield()
	}
	return w.err == nil
}

// expand has the work done on a layer's nodes, and sums it up.
func (t *threads) expand(nodes int) (layerStats, error) {
	stats := emptyStats()
	if allowed, err := t.meter.Yield(nodes); allowed < nodes {
		return stats, cmp.Or(err, error(limit.MaxNodes))
	}
	err := t.share(nodes)
	for _, w := range t.workers {
		err = cmp.Or(err, w.err)
		stats.merge(w.stats)
		w.stats, w.unchecked = emptyStats(), 0
	}
	t.meter.Count(stats.expanded, stats.generated)
	return stats, err
}
