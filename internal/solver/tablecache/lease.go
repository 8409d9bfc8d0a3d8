package tablecache

import (
	"cmp"
	"fmt"
	"time"

	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// Lease keeps a set of tables in memory until Release. The zero value is for a search that reads none.
type Lease struct {
	Tables
	cache *Cache
	set   *set
	// user is set within Use.
	user
}

// IsLarge reports that the tables are a large set, or a part of one.
func (l *Lease) IsLarge() bool { return l.set.tier > small }

// isStrongest reports that the cache knows of no stronger set, and so need not hear of the search's work.
func (l *Lease) isStrongest() bool { return l.set == nil || l.set.isStrongest.Load() }

// Superseded closes when Acquire would give a stronger set.
func (l *Lease) Superseded() <-chan struct{} {
	if l.set == nil {
		return nil
	}
	return l.set.superseded
}

// Release ends the lease. Its tables must not be read afterwards. It does nothing to nil.
func (l *Lease) Release() {
	if l == nil {
		return
	}
	l.cache.mu.Lock()
	defer l.cache.mu.Unlock()
	l.set.lastUsed = time.Now()
	l.cache.release(l.set)
}

// Holds reports that Acquire would not wait.
func (c *Cache) Holds(class Class) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.resident[c.keyOf(class)] != nil
}

// Acquire leases the strongest pattern databases in memory for a class. If there are
// none, it waits for the small set, and fails if l stops first or the build does.
func (c *Cache) Acquire(l *limit.Limiter, class Class) (*Lease, error) {
	return c.acquire(l, c.keyOf(class))
}

func (c *Cache) acquire(l *limit.Limiter, k key) (*Lease, error) {
	for {
		lease, pending := c.leaseOrStartBuild(k)
		if lease != nil {
			return lease, nil
		}
		err := l.Await(pending.done)
		c.mu.Lock()
		pending.waiters--
		err = cmp.Or(err, pending.err)
		c.mu.Unlock()
		if err != nil {
			return nil, err
		}
	}
}

// TryAcquire is Acquire for a search that can do without the tables. It never waits,
// and is nil if the class has none in memory.
func (c *Cache) TryAcquire(class Class) *Lease {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.resident[c.keyOf(class)]; s != nil {
		return c.newLease(s)
	}
	return nil
}

// newLease needs the mutex.
func (c *Cache) newLease(s *set) *Lease {
	s.users, s.lastUsed = s.users+1, time.Now()
	return &Lease{Tables: s.tables, cache: c, set: s}
}

// leaseOrStartBuild returns a lease, or else the small set to wait for, whose build it starts if need be.
func (c *Cache) leaseOrStartBuild(k key) (*Lease, *pendingSet) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.resident[k]; s != nil {
		s.isSpare = false
		return c.newLease(s), nil
	}
	pending := c.pending[k]
	if pending == nil {
		pending = &pendingSet{done: make(chan struct{})}
		if c.lifetime.Err() != nil {
			pending.err = limit.Shutdown
			close(pending.done)
			return nil, pending
		}
		c.pending[k] = pending
		c.background.Go(func() {
			defer close(pending.done)
			err := c.makeSmall(k, pending)
			c.mu.Lock()
			defer c.mu.Unlock()
			pending.err = err
			delete(c.pending, k)
		})
	}
	pending.waiters++
	return nil, pending
}

func (c *Cache) makeSmall(k key, pending *pendingSet) error {
	hadToWait := !c.makingSmall.TryLock()
	if hadToWait {
		c.makingSmall.Lock()
	}
	defer c.makingSmall.Unlock()
	c.mu.Lock()
	isWanted := pending.waiters > 0
	c.mu.Unlock()
	if hadToWait && !isWanted { // its requests have left, and builds must not pile up
		return nil
	}
	// Loading a stored set takes about as long as to build the small one.
	if !k.isTransient() && c.store.hasShape(k.info().Shape) && c.makeLarge(c.upgrades, upgrade{key: k}) == nil && c.tierOf(k) > small {
		return nil
	}
	err := c.run(c.lifetime, func(l *limit.Limiter) error {
		p, err := k.family.small(l, k.class)
		if err != nil {
			return err
		}
		return c.install(&set{key: k, tier: small}, p, func(recipe pdb.Blob) (*blob, error) { return c.build(l, recipe, func(float64) {}) })
	})
	if err != nil {
		return fmt.Errorf("small tables for %v: %w", k.class, err)
	}
	return nil
}
