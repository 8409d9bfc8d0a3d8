package main

import (
	"context"
	"os"
	"runtime/debug"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/memory/budget"
	"slidesolver/internal/service"
)

// The live heap is a few megabytes, so by default it is collected many times
// a second. Where the runtime has room, it is collected less often.
// A command has no idle time in which to be small, so with twice the room it waits twice as long.
const roomyRuntime, serverGCPercent, commandGCPercent = 64 << 20, 400, 800

func (r *resources) planMemory() memory.Plan { return budget.ForProgram(int64(r.Memory)) }

// governHeap keeps the Go heap's garbage inside the runtime's share until ctx ends.
//
// The collector's limit acts only when the whole budget is at stake. This returns garbage
// to the system earlier, so that a search seldom has to wait for that, and an idle server is small.
func governHeap(ctx context.Context, plan memory.Plan, gcPercent int64, sample func() service.Load) {
	const interval, idleAfter = 20 * time.Millisecond, 2 * time.Second
	if os.Getenv("GOMEMLIMIT") == "" {
		plan.LimitHeap()
	}
	if os.Getenv("GOGC") == "" && plan.Runtime >= roomyRuntime {
		debug.SetGCPercent(int(min(gcPercent, serverGCPercent*plan.Runtime/roomyRuntime)))
	}
	const slack = 4 << 20
	atRest, lastBusy, opened := memory.HeapResident(), time.Now(), int64(0)
	for pause := interval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		now, held, load := time.Now(), memory.HeapResident(), sample()
		if load.Requests > 0 || load.Opened != opened {
			lastBusy, opened = now, load.Opened
		}
		// The last quarter is for what one interval adds. Bodies and answers are paid for in the ledger.
		allowed := plan.Runtime*3/4 + load.HeapBytes
		if now.Sub(lastBusy) >= idleAfter {
			allowed = atRest + slack
		}
		if held > allowed {
			debug.FreeOSMemory()
			atRest = memory.HeapResident()
		}
		pause = max(interval, 4*time.Since(now)) // so that a large live heap is not collected without end
	}
}
