package pool

import (
	"cmp"
	"context"
	"slices"
	"time"
)

const (
	// A request runs this long before it asks for a worker. Most small boards are
	// solved by then, in less time than waiting for one and waking would take.
	headStart = 200 * time.Microsecond
	// A request that ends in its first slice is answered however full the queue is.
	firstSlice = 6 * time.Millisecond
	// Each later slice is this long.
	timeSlice = 2 * time.Millisecond
	// A search yields at least this often. A longer gap means that the system took its
	// processor away, and counts only as this much, or a cheap request could lose its first slice.
	longestGap = time.Millisecond
)

// Class is the kind of work that a permit is for.
type Class uint8

const (
	// Request needs a place in the bounded queue to go on past its first slice.
	Request Class = iota
	// Unrefusable takes turns by the same rule, but needs no place. It is for work
	// that its owner bounds, such as the lines of a batch or a table build.
	Unrefusable
	// Background runs only on workers that nothing else wants.
	Background
)

// Permit is one search's standing in the pool, and its limit.Scheduler. It holds
// a worker from time to time, and its owner must Close it.
type Permit struct {
	// Sent orders a caller's requests that have not run yet. It is when the permit
	// was opened, unless its owner sets an earlier time before it first waits.
	Sent time.Time
	// IsAhead puts background work before other background work. Its owner sets it before it first waits.
	IsAhead bool

	pool   *Pool
	caller *caller
	class  Class
	// granted gets a token with each worker.
	granted chan struct{}

	// The pool's mutex guards these against the dispatcher, which changes them only
	// while the search waits.
	hasWorker, hasRun, isAdmitted bool
	// used is the time on workers, that of extra threads included.
	used time.Duration

	// These belong to the search's own thread. running is when it was opened or got
	// its worker, and zero while it stands still.
	running, lastYield time.Time
	// Both run down at each yield. A request's sliceLeft starts as its head start.
	sliceLeft, firstSliceLeft time.Duration
	// withoutWorker is the time that it ran while it held no worker.
	withoutWorker, waited time.Duration
	refusal               error
}

// Open returns a permit for one of a caller's searches. It never waits.
func (p *Pool) Open(callerName string, class Class) *Permit {
	now := time.Now()
	permit := &Permit{Sent: now, pool: p, class: class, running: now, lastYield: now}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.advance(now)
	if permit.caller = p.callers[callerName]; permit.caller == nil {
		permit.caller = new(caller)
		p.callers[callerName] = permit.caller
	}
	permit.caller.permits++
	switch class {
	case Request:
		permit.sliceLeft, permit.firstSliceLeft = headStart, firstSlice
	case Unrefusable:
		p.unrefusable++
	case Background:
	}
	return permit
}

// MayRun reports that the search's slice has not ended, or that it has got the next with no need to wait.
func (p *Permit) MayRun(now time.Time) bool {
	gap := min(now.Sub(p.lastYield), longestGap)
	if p.lastYield = now; p.sliceLeft > 0 {
		p.sliceLeft -= gap
		p.firstSliceLeft -= gap
	}
	if p.class == Background {
		return p.sliceLeft > 0 && !p.pool.isOversubscribed.Load()
	}
	return p.sliceLeft > 0 || p.pool.config.AfterSlice == nil && p.renew(now)
}

// renew does what Wait would if a worker is free and no search waits, in a tenth of the time.
func (p *Permit) renew(now time.Time) bool {
	pool := p.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if len(pool.waiting) > 0 || !p.hasWorker && pool.busy == pool.config.Workers || p.refusalToGoOn() != nil {
		return false
	}
	p.endSlice(now)
	p.takeWorker()
	p.startSlice(now)
	pool.dispatch()
	return true
}

func (p *Permit) startSlice(now time.Time) {
	p.running, p.lastYield, p.sliceLeft = now, now, cmp.Or(max(p.firstSliceLeft, 0), timeSlice)
}

// Wait ends the search's slice, and returns when it has the next or ctx has ended.
func (p *Permit) Wait(ctx context.Context) error {
	if after := p.pool.config.AfterSlice; after != nil && p.hasWorker {
		after()
	}
	started := time.Now()
	if err := p.enqueue(started); err != nil {
		return err
	}
	select {
	case <-p.granted:
	case <-ctx.Done():
		p.leaveQueue()
	}
	now := time.Now()
	p.waited += now.Sub(started)
	if p.hasWorker {
		p.startSlice(now)
	}
	return nil
}

func (p *Permit) enqueue(now time.Time) error {
	pool := p.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	defer pool.dispatch()
	p.endSlice(now)
	if err := p.refusalToGoOn(); err != nil {
		return err
	}
	if p.granted == nil {
		p.granted = make(chan struct{}, 1)
	}
	place := len(*p.queue())
	for p.IsAhead && place > 0 && !(*p.queue())[place-1].IsAhead {
		place--
	}
	*p.queue() = slices.Insert(*p.queue(), place, p)
	return nil
}

// leaveQueue takes the permit out of its queue, unless it has just been given a worker.
func (p *Permit) leaveQueue() {
	p.pool.mu.Lock()
	defer p.pool.mu.Unlock()
	if p.hasWorker {
		<-p.granted
		return
	}
	*p.queue() = slices.DeleteFunc(*p.queue(), func(other *Permit) bool { return other == p })
	p.pool.dispatch()
}

// TakePlace asks for a place in the queue before the first slice has ended, for a
// request that is about to wait for something else. It returns the refusal, if any.
func (p *Permit) TakePlace() error {
	p.pool.mu.Lock()
	defer p.pool.mu.Unlock()
	p.takePlace()
	return p.refusal
}

// Idle gives up the worker until the next Wait.
func (p *Permit) Idle() {
	p.pool.mu.Lock()
	defer p.pool.mu.Unlock()
	p.endSlice(time.Now())
	p.pool.dispatch()
}

// Close gives up the worker and the place in the queue for good. It is called
// once, after all extra threads have returned.
func (p *Permit) Close() {
	pool := p.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	p.endSlice(time.Now())
	p.caller.permits--
	switch {
	case p.isAdmitted:
		pool.admitted--
		p.caller.admitted--
	case p.class == Unrefusable:
		pool.unrefusable--
	}
	pool.dispatch()
}

// TryBorrow takes an idle worker for an extra thread. To a search, one that background work holds is idle too.
func (p *Permit) TryBorrow() bool {
	pool := p.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if !p.hasWorker || pool.busy == pool.config.Workers || p.class == Background && pool.inUse() == pool.config.Workers {
		return false
	}
	pool.advance(time.Now())
	*p.busyCount()++
	pool.dispatch()
	return true
}

// Return gives back a borrowed worker. Nobody else wanted it, so its use does not count against the caller.
func (p *Permit) Return(used time.Duration) {
	pool := p.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	pool.advance(time.Now())
	*p.busyCount()--
	p.used += used
	pool.dispatch()
}

// ShouldYield reports that a borrowed worker is wanted: by a search, or if background work holds it, by any other work.
func (p *Permit) ShouldYield() bool {
	if p.class == Background {
		return p.pool.isOversubscribed.Load() || p.pool.isContendedInBackground.Load()
	}
	return p.pool.isContended.Load()
}

// Usage is what a search has had of the pool.
type Usage struct {
	// CPU is the time that its threads ran, and Waited the time that it spent in the queue.
	CPU, Waited time.Duration
	// HasRun is false for a search that never got a worker, and IsAdmitted for a
	// request that never got a place in the queue. It may have needed neither.
	HasRun, IsAdmitted bool
}

// Usage is exact after Idle or Close. It is for the search's own thread.
func (p *Permit) Usage() Usage {
	p.pool.mu.Lock()
	defer p.pool.mu.Unlock()
	return Usage{p.withoutWorker + p.used, p.waited, p.hasRun, p.isAdmitted}
}

// The methods below need the pool's mutex.

func (p *Permit) queue() *[]*Permit {
	if p.class == Background {
		return &p.pool.waitingInBackground
	}
	return &p.pool.waiting
}

func (p *Permit) busyCount() *int {
	if p.class == Background {
		return &p.pool.busyInBackground
	}
	return &p.pool.busy
}

func (p *Permit) takePlace() {
	if p.class == Request && !p.isAdmitted && p.refusal == nil {
		p.refusal = p.pool.admit(p.caller)
		p.isAdmitted = p.refusal == nil
	}
}

// refusalToGoOn takes the place that a request needs once its first slice is spent.
func (p *Permit) refusalToGoOn() error {
	if p.firstSliceLeft <= 0 {
		p.takePlace()
	}
	return p.refusal
}

func (p *Permit) takeWorker() {
	*p.busyCount()++
	p.hasWorker, p.hasRun = true, true
}

func (p *Permit) grant() {
	p.takeWorker()
	p.granted <- struct{}{}
}

// endSlice charges the time since the search began to run, and frees its worker if it has one.
func (p *Permit) endSlice(now time.Time) {
	p.pool.advance(now)
	switch {
	case p.hasWorker:
		*p.busyCount()--
		p.used += now.Sub(p.running)
		p.caller.recentUse += now.Sub(p.running)
	case !p.running.IsZero():
		p.withoutWorker += now.Sub(p.running)
	}
	p.hasWorker, p.running, p.sliceLeft = false, time.Time{}, 0
}
