package memory

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// collector keeps the Go heap and the mapped blocks within the budget together. The
// collector does not see a mapping, so its limit must fall by as much as is mapped.
var collector struct {
	mu sync.Mutex
	// budget is 0 until LimitHeap is called.
	budget, mapped, limit int64
	// Setting the limit stops every thread, so it moves in steps of this size.
	step int64
}

// LimitHeap makes the collector keep the heap to what the mapped blocks leave of the plan.
func (p Plan) LimitHeap() {
	collector.mu.Lock()
	// A quarter of the runtime's share is for what is allocated during a collection, and for sockets.
	collector.budget, collector.step = p.Total-ProgramBytes-p.Runtime/4, p.Runtime/12
	collector.mu.Unlock()
	countMapped(0)
}

// countMapped comes before a block is mapped, and with a negative size after one is unmapped.
func countMapped(size int64) {
	c := &collector
	c.mu.Lock()
	c.mapped += size
	room := c.budget - c.mapped
	isDue := c.budget > 0 && (room < c.limit || room >= c.limit+2*c.step)
	if isDue {
		c.limit = max(room-c.step, c.step)
		debug.SetMemoryLimit(c.limit)
	}
	c.mu.Unlock()
	// The ledger lends the bytes of a released slice again while they are still resident.
	// The collector would free them only at a later allocation.
	if isDue && size > 0 && HeapResident() > room {
		debug.FreeOSMemory()
	}
}

// HeapResident is the memory that the Go runtime holds, garbage included.
func HeapResident() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

// Mapped is the memory that is mapped outside the Go heap.
func Mapped() int64 {
	collector.mu.Lock()
	defer collector.mu.Unlock()
	return collector.mapped
}
