// Package budget chooses how much memory to use, from what was asked for (0 for nothing) and what the system allows.
package budget

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"slidesolver/internal/memory"
)

// Of memory that is shared with others, a quarter is taken, within these bounds and never above a half.
const comfortable, mostByDefault = 256 << 20, 4 << 30

// bounds is what the system allows. A size is 0 where it is unknown or there is no limit.
type bounds struct {
	machine uint64
	// cgroup is the least limit of the process's cgroup and of all above it.
	cgroup uint64
	// isOwn says that this limit is set on the process's own. One above it is shared with others.
	isOwn bool
}

// ForProgram plans the memory of a process that does nothing else. It takes all of its container's unless asked for less.
func ForProgram(asked int64) memory.Plan { return systemBounds().plan(asked) }

// ForLibrary is for a solver inside another program, with which it shares any limit.
func ForLibrary(asked int64) memory.Plan {
	b := systemBounds()
	b.isOwn = false
	return b.plan(asked)
}

func systemBounds() (b bounds) {
	b.machine, _ = memlimit.FromSystem()
	b.cgroup, _ = memlimit.FromCgroup()
	b.isOwn = isOwnLimit(os.DirFS("/"), b.cgroup)
	return b
}

func (b bounds) plan(asked int64) memory.Plan {
	total, source := b.choose(asked)
	plan := memory.NewPlan(max(total, memory.LeastTotal))
	plan.Source = source
	return plan
}

// choose never goes above a limit, where the process would be killed.
func (b bounds) choose(asked int64) (total int64, source string) {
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
