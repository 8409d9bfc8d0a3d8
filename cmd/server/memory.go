package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"slidesolver/internal/memory"
	"slidesolver/internal/service"
)

const (
	// mostByDefault is the most that is taken of a machine that sets no limit.
	mostByDefault = 4 << 30
	// The live heap is a few megabytes, so by default it is collected many times
	// a second. Where the runtime has room, it is collected less often.
	roomyRuntime, roomyGCPercent = 64 << 20, 400
)

func (r *resources) planMemory() memory.Plan {
	container, _ := memlimit.FromCgroup() // 0 where there is no limit
	machine, _ := memlimit.FromSystem()
	return memory.NewPlan(chooseMemory(int64(r.Memory), container, machine))
}

// chooseMemory never goes above a container's limit, where the process would be killed.
func chooseMemory(asked int64, container, machine uint64) int64 {
	isContained := container > 0 && (machine == 0 || container < machine)
	switch {
	case isContained && (asked == 0 || uint64(asked) > container):
		return max(int64(container), memory.LeastTotal)
	case asked != 0:
		return asked
	default:
		return int64(min(max(machine/4, 4*memory.LeastTotal), mostByDefault))
	}
}

// governHeap keeps the Go heap's garbage inside the runtime's share until ctx ends.
//
// A memory limit for the collector is not enough. The ledger may lend the bytes
// of a released slice again as a mapping, which the collector does not see,
// while the slice is still resident. So whenever the heap is above its share,
// it is collected and its free pages go back to the system.
func governHeap(ctx context.Context, plan memory.Plan, sample func() service.Load) {
	const interval, idleAfter = 20 * time.Millisecond, 2 * time.Second
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(plan.Total - memory.ProgramBytes)
	}
	if os.Getenv("GOGC") == "" && plan.Runtime >= roomyRuntime {
		debug.SetGCPercent(roomyGCPercent)
	}
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	resident := func() int64 {
		metrics.Read(samples)
		return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
	}
	const slack = 4 << 20
	atRest, lastBusy := resident(), time.Now()
	for pause := interval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		now, held, load := time.Now(), resident(), sample()
		if load.Requests > 0 {
			lastBusy = now
		}
		// The last quarter is for what one interval adds. Bodies and answers are paid for in the ledger.
		allowed := plan.Runtime*3/4 + load.HeapBytes
		if now.Sub(lastBusy) >= idleAfter {
			allowed = atRest + slack
		}
		if held > allowed {
			debug.FreeOSMemory()
			atRest = resident()
		}
		pause = max(interval, 4*time.Since(now)) // so that a large live heap is not collected without end
	}
}
