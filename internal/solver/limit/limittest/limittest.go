// Package limittest has schedulers that put searches to the test.
package limittest

import (
	"runtime"
	"sync/atomic"
	"time"

	"slidesolver/internal/solver/limit"
)

// Fickle lends threads freely, and keeps asking for them back.
type Fickle struct {
	limit.Scheduler
	asked atomic.Int64
}

// NewFickle returns a scheduler with so many threads in all.
func NewFickle(threads int) *Fickle { return &Fickle{Scheduler: limit.Threads(threads)} }

// MayRun lets the extra threads run first. On one processor, a short search would else end before they began.
func (f *Fickle) MayRun(time.Time) bool {
	runtime.Gosched()
	return true
}

// ShouldYield is true at every seventh call.
func (f *Fickle) ShouldYield() bool { return f.asked.Add(1)%7 == 0 }

// Asked counts the calls of ShouldYield, which only an extra thread makes.
func (f *Fickle) Asked() int64 { return f.asked.Load() }
