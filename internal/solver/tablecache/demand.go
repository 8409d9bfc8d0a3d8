package tablecache

import (
	"errors"
	"slices"
	"time"

	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// This file is the one policy for getting stronger tables, whether for a server, a command,
// a job or a library: build them once the work without them has cost about what they do.
// That at most doubles the time, whatever comes next. All work is time on workers.

const (
	// Less work than this does not repay planning a set, and looking for its files.
	leastWork = 5 * time.Millisecond
	// Files and free memory may come, so a set that could not be had is tried again after this long.
	retryAfter = 10 * time.Second
	// loadTimePerMegabyte is about what reading and checking a file takes.
	loadTimePerMegabyte = 500 * time.Microsecond
)

// Need names the tables that a search would gain from.
type Need struct {
	Class Class
	// IsSpare says that it can do without any, and should get only what fits in free memory.
	IsSpare bool
}

// demand is the work that has been done for want of a stronger set.
type demand struct {
	// spent is that of the searches which have ended.
	spent time.Duration
	// price is what the next stronger set would take to load and build, as of the last try.
	price   time.Duration
	triedAt time.Time
}

// upgrade is a try at getting a stronger set.
type upgrade struct {
	key
	// work is the most that may be spent on building. Stored tables are loaded whatever it is.
	work    time.Duration
	isSpare bool
}

// Charge records the work of a search that has ended.
func (c *Cache) Charge(class Class, work time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if d := c.demandFor(c.keyOf(class)); d != nil {
		d.spent += work
	}
}

// Demand is for a search to call as it starts, and now and then. Work is what it has done and
// expects to do with the tables in memory, and left is the most that it may still do.
// If stronger tables have been paid for, they are made in the background. If this search
// alone would gain by waiting for them, the result is a channel that closes after the try.
func (c *Cache) Demand(n Need, work, left time.Duration) (tried <-chan struct{}) {
	k := c.keyOf(n.Class)
	c.mu.Lock()
	defer c.mu.Unlock()
	d := c.demandFor(k)
	if s := c.resident[k]; d == nil || s != nil && s.isStrongest.Load() {
		return nil
	}
	// A search gains nothing from a build that takes most of its time. Those that have
	// ended count twice, because about as many are likely to follow.
	own := min(work, left-left/3)
	paid, q := own+2*d.spent, k.queue()
	if paid >= leastWork && c.upgrading[q] == nil && c.upgrades.Err() == nil && (paid >= d.price || time.Since(d.triedAt) >= retryAfter) {
		if c.config.BuildsOnlyAhead {
			paid = 0
		}
		c.startUpgrades(q, upgrade{k, paid, n.IsSpare})
	}
	if u := c.upgrading[q]; u != nil && u.key == k && own >= max(d.price, leastWork) {
		return u.done
	}
	return nil
}

// Recurs notes a request that can do without even the small tables, and reports whether
// another of its class came lately. Then more are likely to follow, and to repay the build.
func (c *Cache) Recurs(class Class) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if slices.Contains(c.recent[:], class) {
		return true
	}
	copy(c.recent[1:], c.recent[:])
	c.recent[0] = class
	return false
}

// demandFor needs the mutex. It is nil for a transient set that is not in memory, as there is no end to those.
func (c *Cache) demandFor(k key) *demand {
	if c.demands[k] == nil && (!k.isTransient() || c.resident[k] != nil) {
		c.demands[k] = new(demand)
	}
	return c.demands[k]
}

// quote records what a try has learned. A price of limit.Forever puts off the next until retryAfter.
func (c *Cache) quote(u upgrade, price time.Duration, isStrongest bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.resident[u.key]; s != nil && isStrongest {
		s.isStrongest.Store(true)
	}
	if c.config.BuildsOnlyAhead {
		price = limit.Forever
	}
	if d := c.demandFor(u.key); d != nil {
		d.price, d.triedAt = price, time.Now()
	}
}

// priceOf is the time to load or build those of a plan's blobs that are not in memory.
func (c *Cache) priceOf(p *plan) (price time.Duration, needsBuild bool) {
	c.mu.Lock()
	missing := slices.DeleteFunc(slices.Clone(p.blobs), func(b pdb.Blob) bool { return c.blobs[b.Name] != nil })
	c.mu.Unlock()
	for _, b := range missing {
		perMegabyte := loadTimePerMegabyte
		if !c.store.has(b.Name) {
			perMegabyte, needsBuild = p.buildTimePerMegabyte, true
		}
		price += time.Duration(float64(perMegabyte) * float64(b.Bytes) / 1e6)
	}
	return price, needsBuild
}

// queue is the upgrades that wait for each other. A transient set is often built
// in milliseconds, so it does not wait for a stored one, which can take a minute.
type queue uint8

const (
	storedQueue queue = iota
	transientQueue
	queues
)

func (k key) queue() queue {
	if k.isTransient() {
		return transientQueue
	}
	return storedQueue
}

// upgrading is the try that is under way in the background.
type upgrading struct {
	key  key
	done chan struct{}
}

// startUpgrades needs the mutex. It makes sets one after another, in the background.
func (c *Cache) startUpgrades(q queue, upgrades ...upgrade) {
	if c.upgrading[q] = nil; len(upgrades) == 0 || c.upgrades.Err() != nil {
		return
	}
	u, done := upgrades[0], make(chan struct{})
	c.upgrading[q] = &upgrading{u.key, done}
	c.background.Go(func() {
		defer close(done)
		if err := c.makeLarge(c.upgrades, u); err != nil && !errors.Is(err, errNotStored) && c.upgrades.Err() == nil {
			c.config.Notify(Event{Kind: Failed, Table: u.info(), Err: err})
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.startUpgrades(q, upgrades[1:]...)
	})
}
