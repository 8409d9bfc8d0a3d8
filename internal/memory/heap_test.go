package memory

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
)

func TestAMappingTakesThePlaceOfGarbage(t *testing.T) {
	const total, size = 256 << 20, 160 << 20
	NewPlan(total).LimitHeap()
	defer func() {
		collector.budget, collector.limit = 0, 0
		debug.SetMemoryLimit(math.MaxInt64)
	}()
	runtime.KeepAlive(make([]byte, size))

	b, err := mapBlock(size)
	if err != nil {
		t.Fatal(err)
	}
	if resident, limit := HeapResident(), debug.SetMemoryLimit(-1); max(resident, limit)+size > total-ProgramBytes {
		t.Errorf("beside %d mapped bytes, the heap holds %d and may hold %d", size, resident, limit)
	}
	b.unmap()
	if limit := debug.SetMemoryLimit(-1); limit < size {
		t.Errorf("with nothing mapped, the heap may hold only %d bytes", limit)
	}
}
