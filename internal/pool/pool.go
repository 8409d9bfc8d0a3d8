// Package pool decides which searches run now.
//
// There is a fixed number of workers, each the right to use one processor. Searches
// hold them for short time slices, by one rule: the next slice goes to the caller
// that has had least lately, and among that caller's searches to the one that has
// had least. So a cheap request never waits behind long ones, nobody has to guess
// which is which, and a caller gains nothing by sending more.
//
// A request goes through three stages. It starts with no worker, for a moment in
// which most small boards are solved. Then it gets one longer first slice. To go on
// after that it must be admitted to one of a bounded number of places, which it keeps
// to its end, whether it runs or waits. If there is none, it is refused.
//
// Extra threads and background work get only the workers that the rule leaves idle.
package pool

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"slidesolver/internal/memory"
)

// The reasons that a request is refused when its first slice ends.
var (
	ErrQueueFull = errors.New("every worker is busy and the queue is full")
	ErrNoMemory  = errors.New("other requests hold the memory that this one needs")
)

const (
	// A caller's use of the workers counts half as much after this long.
	halfLife = 100 * time.Millisecond
	// Searches that have run this long rank as equals, and take turns. Otherwise an
	// old one would stand still until each newer one had caught up with it.
	longSearch = time.Second
)

// Config sizes a pool.
type Config struct {
	Workers int
	// Queue is how many more requests than Workers may go on past their first slice.
	Queue int
	// Ledger closes the queue when it is nearly spent, because a search keeps its memory while it waits.
	Ledger *memory.Ledger
	// AfterSlice, if set, is called at the end of each time slice, while its search still holds the worker.
	// With one worker, blocking in it stops all searches, which is how WebAssembly lets its host's events in.
	AfterSlice func()
}

// Pool is a bounded set of workers and the queue for them.
type Pool struct {
	config Config
	// These let searches ask without the lock. The first two say that a search, or background
	// work, waits. isOversubscribed says that searches and background work together hold more
	// workers than there are, so that background work must give way.
	isContended, isContendedInBackground, isOversubscribed atomic.Bool

	mu      sync.Mutex
	callers map[string]*caller
	// halved is when the callers' recent use was last halved.
	halved time.Time
	// busy counts the workers of searches and their extra threads. They take a
	// worker as if there were no background work, which then notices and waits.
	busy, busyInBackground int
	// waiting is empty unless all workers are busy. Both lists have the oldest first.
	waiting, waitingInBackground []*Permit
	// admitted counts the requests past their first slice, and unrefusable the permits of the class Unrefusable.
	admitted, unrefusable int
	// takeNewest says from which end next takes a request that has not run yet.
	takeNewest bool
	// worked is Stats.Worked, as of workedUntil.
	worked      time.Duration
	workedUntil time.Time
}

// caller is whoever sent some searches. It is forgotten once it has none and its use has faded.
type caller struct {
	recentUse         time.Duration
	permits, admitted int
}

// New returns a pool of idle workers.
func New(config Config) *Pool {
	return &Pool{config: config, callers: map[string]*caller{}, halved: time.Now()}
}

// Stats is a snapshot of a pool.
type Stats struct {
	Config
	Busy int
	// Queued is how many more searches are under way than there are workers, not
	// counting background work and requests in their first slice.
	Queued int
	// Admitted is how many requests hold a place.
	Admitted int
	// Worked is the time that all workers together have been busy.
	Worked time.Duration
}

// Stats takes a snapshot.
func (p *Pool) Stats() Stats {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.advance(time.Now())
	return Stats{p.config, p.inUse(), max(0, p.admitted+p.unrefusable-p.config.Workers), p.admitted, p.worked}
}

// The methods below need p.mu.

func (p *Pool) inUse() int { return min(p.busy+p.busyInBackground, p.config.Workers) }

// advance brings worked and the callers' recent use up to date. It comes before any change to the busy workers.
func (p *Pool) advance(now time.Time) {
	if now.Before(p.workedUntil) { // its caller read the clock, and then waited for the lock
		return
	}
	p.worked += time.Duration(p.inUse()) * now.Sub(p.workedUntil)
	p.workedUntil = now
	halvings := int64(now.Sub(p.halved) / halfLife)
	if halvings == 0 {
		return
	}
	p.halved = p.halved.Add(time.Duration(halvings) * halfLife)
	for name, c := range p.callers {
		if c.recentUse >>= halvings; c.permits == 0 && c.recentUse < time.Millisecond {
			delete(p.callers, name)
		}
	}
}

// dispatch hands out the idle workers. It follows any change to the busy workers or the waiting searches.
func (p *Pool) dispatch() {
	for p.busy < p.config.Workers && len(p.waiting) > 0 {
		next := p.next()
		p.waiting[next].grant()
		p.waiting = slices.Delete(p.waiting, next, next+1)
	}
	for p.busy+p.busyInBackground < p.config.Workers && len(p.waitingInBackground) > 0 {
		p.waitingInBackground[0].grant()
		p.waitingInBackground = slices.Delete(p.waitingInBackground, 0, 1)
	}
	p.isContended.Store(len(p.waiting) > 0)
	p.isContendedInBackground.Store(len(p.waitingInBackground) > 0)
	p.isOversubscribed.Store(p.busy+p.busyInBackground > p.config.Workers)
}

// next gives the index in p.waiting of the search that runs next.
//
// Among equals the oldest goes first. But requests that have not run yet are all
// equal, and a burst of them would hold up any that follows. So they are taken
// from both ends in turn: the newest is served at once, and the oldest still gets there.
func (p *Pool) next() int {
	best := 0
	for i, permit := range p.waiting {
		order := compare(permit, p.waiting[best])
		if order == 0 && permit.used == 0 {
			if order = permit.Sent.Compare(p.waiting[best].Sent); p.takeNewest {
				order = -order
			}
		}
		if order < 0 {
			best = i
		}
	}
	if p.waiting[best].used == 0 {
		p.takeNewest = !p.takeNewest
	}
	return best
}

// compare puts first the caller that has had least lately, and then the search that has had least.
func compare(a, b *Permit) int {
	return cmp.Or(cmp.Compare(a.caller.recentUse, b.caller.recentUse), cmp.Compare(min(a.used, longSearch), min(b.used, longSearch)))
}

// admit gives one more of a caller's requests a place, or says why there is none.
// The last quarter of the queue is for callers who hold fewer places than are
// free, so that no one caller can fill it against the others. For the same reason a
// spent ledger closes it only to callers who hold a place already.
func (p *Pool) admit(c *caller) error {
	free, kept := p.config.Workers+p.config.Queue-p.admitted, (p.config.Queue+2)/4
	switch {
	case free <= kept && free <= c.admitted:
		return ErrQueueFull
	case p.admitted >= p.config.Workers && c.admitted > 0 && !p.config.Ledger.HasRoomToQueue():
		return ErrNoMemory
	}
	p.admitted++
	c.admitted++
	return nil
}
