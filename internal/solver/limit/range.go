package limit

import "sync/atomic"

// An extra thread is worth starting while more than so many chunks are left.
const chunksPerNewThread = 8

// Range does the chunks numbered from 0 to count-1, on l's thread and on as many workers as are
// idle, and yields between them. A chunk should take about 100 µs. Each thread calls
// newWorker once, and gives its chunks to the function that this returns.
// With no error, every chunk is done. No thread outlives the call, even after a panic.
func (l *Limiter) Range(count int, newWorker func() (do func(chunk int))) error {
	var taken atomic.Int64
	work := func(goOn func() bool) {
		for do := newWorker(); goOn(); {
			chunk := int(taken.Add(1)) - 1
			if chunk >= count {
				return
			}
			do(chunk)
		}
	}
	group := l.WorkerGroup()
	defer group.Wait()
	defer taken.Store(int64(count))
	help := func(extra *Limiter) { work(func() bool { return extra.Yield() == nil && !group.ShouldYield() }) }
	var err error
	work(func() bool {
		if err = l.Yield(); err == nil && int(taken.Load())+chunksPerNewThread < count {
			group.TryGo(help)
		}
		return err == nil
	})
	return err
}
