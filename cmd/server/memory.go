package main

import (
	"context"
	"io/fs"
	"math"
	"os"
	"path"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"slidesolver/internal/memory"
	"slidesolver/internal/service"
)

const (
	// Of memory that is shared with others, a quarter is taken, within these bounds and never above a half.
	comfortable, mostByDefault = 256 << 20, 4 << 30
	// The live heap is a few megabytes, so by default it is collected many times
	// a second. Where the runtime has room, it is collected less often.
	roomyRuntime, roomyGCPercent = 64 << 20, 400
)

// memoryBounds is what the system allows. A size is 0 where it is unknown or there is no limit.
type memoryBounds struct {
	machine uint64
	// cgroup is the least limit of the process's cgroup and of all above it.
	cgroup uint64
	// isOwn says that this limit is set on the process's own. One above it is shared with others.
	isOwn bool
}

func (r *resources) planMemory() memory.Plan {
	var bounds memoryBounds
	bounds.machine, _ = memlimit.FromSystem()
	bounds.cgroup, _ = memlimit.FromCgroup()
	bounds.isOwn = isOwnLimit(os.DirFS("/"), bounds.cgroup)
	total, source := bounds.choose(int64(r.Memory))
	plan := memory.NewPlan(max(total, memory.LeastTotal))
	plan.Source = source
	return plan
}

// choose never goes above a limit, where the process would be killed.
func (b memoryBounds) choose(asked int64) (total int64, source string) {
	most, source := int64(b.machine), "machine"
	if b.cgroup > 0 && (b.machine == 0 || b.cgroup < b.machine) {
		most, source = int64(min(b.cgroup, math.MaxInt64)), "parent cgroup"
		if b.isOwn {
			source = "container"
		}
	}
	switch {
	case asked != 0 && (asked <= most || most == 0):
		return asked, "flag"
	case asked != 0 || source == "container":
		return most, source
	case most == 0:
		return comfortable, "default"
	default:
		return min(max(most/4, comfortable), most/2, mostByDefault), source
	}
}

// isOwnLimit reports whether the process's own cgroup, of either version, has this limit.
func isOwnLimit(root fs.FS, limit uint64) bool {
	memberships, _ := fs.ReadFile(root, "proc/self/cgroup") // only Linux has it
	for line := range strings.Lines(string(memberships)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		mount, file := "sys/fs/cgroup", "memory.max"
		if controllers != "" {
			if !slices.Contains(strings.Split(controllers, ","), "memory") {
				continue
			}
			mount, file = path.Join(mount, controllers), "memory.limit_in_bytes"
		}
		own, err := fs.ReadFile(root, path.Join(mount, group, file))
		if err != nil { // a container may have its own group mounted as the root
			own, _ = fs.ReadFile(root, path.Join(mount, file))
		}
		if strings.TrimSpace(string(own)) == strconv.FormatUint(limit, 10) {
			return true
		}
	}
	return false
}

// governHeap keeps the Go heap's garbage inside the runtime's share until ctx ends.
//
// The collector's limit acts only when the whole budget is at stake. This returns garbage
// to the system earlier, so that a search seldom has to wait for that, and an idle server is small.
func governHeap(ctx context.Context, plan memory.Plan, sample func() service.Load) {
	const interval, idleAfter = 20 * time.Millisecond, 2 * time.Second
	if os.Getenv("GOMEMLIMIT") == "" {
		plan.LimitHeap()
	}
	if os.Getenv("GOGC") == "" && plan.Runtime >= roomyRuntime {
		debug.SetGCPercent(roomyGCPercent)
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
