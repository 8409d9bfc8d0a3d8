// Package tablecache keeps the tables that searches read: it loads them, builds
// them in the background, and evicts them.
//
// A class of goal (a shape, and the blank's goal cell) has a small set of tables,
// which is built while its first request waits. It may have a large one, which is
// built apart from any request and kept in files. A search leases whichever is in
// memory, and is told when a stronger one has come. Sets are made of blobs, arrays of
// bytes that they share by name. Only family.go knows what a blob holds.
//
// A spare set is one that a search can do without, such as that for a search from the
// goal. It takes only memory that is free, and is the first to be evicted.
package tablecache

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// Config sets up a Cache.
type Config struct {
	// Dir holds the files of large tables. Empty means none are kept.
	Dir string
	// Ledger accounts for the tables, which keep to its TableShare. Nil sets no bound.
	Ledger *memory.Ledger
	// Scheduler is called for each set that is loaded or built, and release after it. Nil means one thread.
	Scheduler func() (s limit.Scheduler, release func())
	// Notify, if set, hears of work on large tables. Any goroutine may call it.
	Notify func(Event)
	// Preload lists shapes whose tables Warm loads or builds. Those for a blank in a corner,
	// and all of a 4x4's, are never evicted. A 5x5's others are spare sets.
	Preload []sliding.Shape
}

// Cache owns the tables of a process. In the background it makes at most one small
// and one large set at a time, whatever callers ask. Any goroutine may use it.
type Cache struct {
	config   Config
	store    store
	additive family
	// pinned lists the sets that are never evicted.
	pinned []key

	// Small sets are made until lifetime ends, and large ones until upgrades does.
	lifetime, upgrades       context.Context
	endLifetime, endUpgrades context.CancelCauseFunc
	background               sync.WaitGroup
	// makingSmall is held while a small set is made.
	makingSmall sync.Mutex

	mu       sync.Mutex
	resident map[key]*set
	blobs    map[string]*blob
	pending  map[key]*pendingSet
	// retryAt keeps a large set that could not be had from being tried at once again.
	retryAt             map[upgrade]time.Time
	isWarm, isUpgrading bool
	// spareDemands counts the calls of RequestSpare.
	spareDemands map[key]int
	// deferred is the latest build that was asked for during another. Its searches may all end before that one does.
	deferred *upgrade
}

// key names the sets that can stand in for each other.
type key struct {
	family family
	class  pdb.Class
}

// tier orders the sets of one key by strength.
type tier uint8

const (
	small tier = iota
	// A reduced set is a large one that was cut down to fit beside those of other classes.
	reduced
	large
)

// set is tables in memory.
type set struct {
	key
	tier   tier
	tables Tables
	blobs  []*blob
	// heap reserves what the tables hold besides their blobs.
	heap *memory.Account
	// superseded closes when a stronger set takes its place.
	superseded chan struct{}
	// The cache's mutex guards these. Being resident counts as a user.
	users    int
	lastUsed time.Time
	// isSpare holds until a search needs the set, and takes it with Acquire.
	isSpare bool
	// demands counts the leases that have asked for a stronger set.
	demands int
}

// pendingSet is a small set that requests wait for.
type pendingSet struct {
	done    chan struct{}
	waiters int
	err     error
}

// maxSmallSets bounds the memory that callers can tie up by naming many goals.
const maxSmallSets = 24

// New returns a cache that makes small tables as they are asked for.
func New(config Config) *Cache {
	config.Ledger = cmp.Or(config.Ledger, memory.Unlimited())
	if config.Scheduler == nil {
		config.Scheduler = func() (limit.Scheduler, func()) { return limit.Threads(1), func() {} }
	}
	if config.Notify == nil {
		config.Notify = func(Event) {}
	}
	c := &Cache{
		config: config, store: store(config.Dir), additive: new(additiveFamily),
		resident: map[key]*set{}, blobs: map[string]*blob{}, pending: map[key]*pendingSet{},
		retryAt: map[upgrade]time.Time{}, spareDemands: map[key]int{},
	}
	c.pinned = c.keysOf(fifteenPuzzle())[:1] // the blank in a corner
	for _, shape := range config.Preload {
		keys := c.usualKeysOf(shape)
		if shape != fifteenPuzzle() {
			keys = keys[:min(1, len(keys))]
		}
		c.pinned = append(c.pinned, keys...)
	}
	c.lifetime, c.endLifetime = context.WithCancelCause(context.Background())
	c.upgrades, c.endUpgrades = context.WithCancelCause(c.lifetime)
	return c
}

// Lease keeps a set of tables in memory until Release.
type Lease struct {
	Tables
	cache *Cache
	set   *set
	// hasDemanded says that the lease is counted in its set's demands.
	hasDemanded bool
}

// IsLarge reports that the tables are a large set, or a part of one.
func (l *Lease) IsLarge() bool { return l.set.tier > small }

// IsStrongest reports that the tables are a whole large set, which is never superseded.
func (l *Lease) IsStrongest() bool { return l.set.tier == large }

// Superseded closes when Acquire would give a stronger set.
func (l *Lease) Superseded() <-chan struct{} { return l.set.superseded }

// RequestUpgrade asks for a stronger set, if there can be one, and does not wait.
// While another is being made only the latest build is remembered, so a hard search asks now and then.
// The tables come from their files. Failing that, and only after Warm, they are built:
// at once if the search can wait for that, and otherwise when several searches have asked.
func (l *Lease) RequestUpgrade(canWait bool) {
	l.cache.mu.Lock()
	if !l.hasDemanded {
		l.hasDemanded, l.set.demands = true, l.set.demands+1
	}
	mayBuild := canWait || l.set.demands >= demandsForBuild
	l.cache.mu.Unlock()
	l.cache.startUpgrade(upgrade{key: l.set.key, mayBuild: mayBuild})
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
func (c *Cache) Holds(class pdb.Class) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.resident[c.keyOf(class)] != nil
}

// HoldsLarge reports that Acquire would give a large set, or a part of one.
func (c *Cache) HoldsLarge(class pdb.Class) bool { return c.tierOf(c.keyOf(class)) > small }

// Acquire leases the strongest pattern databases in memory for a class. If there are
// none, it waits for the small set, and fails if l stops first or the build does.
func (c *Cache) Acquire(l *limit.Limiter, class pdb.Class) (*Lease, error) {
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
func (c *Cache) TryAcquire(class pdb.Class) *Lease {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.resident[c.keyOf(class)]; s != nil {
		return c.newLease(s)
	}
	return nil
}

// RequestSpare is RequestUpgrade for a search that can do without the tables. It
// gets as many of them as fit in the memory that is free. Here every call counts as a demand.
func (c *Cache) RequestSpare(class pdb.Class, canWait bool) {
	k := c.keyOf(class)
	c.mu.Lock()
	c.spareDemands[k]++
	mayBuild := canWait || c.spareDemands[k] >= demandsForSpareBuild
	c.mu.Unlock()
	c.startUpgrade(upgrade{key: k, mayBuild: mayBuild, isSpare: true})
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
	// Warm loads no tables of the multi-tile metric. Loading their stored set takes
	// about as long as to build the small one and prove a few boards with it.
	if k.class.BySlides && c.store.hasSlides() && c.makeLarge(upgrade{key: k}) == nil && c.tierOf(k) > small {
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

// run does a piece of work under a scheduler of its own. It turns a panic into an
// error, because no request is there to pay for it.
func (c *Cache) run(ctx context.Context, work func(*limit.Limiter) error) (err error) {
	scheduler, release := c.config.Scheduler()
	defer release()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work(limit.New(ctx, limit.Limits{}, scheduler))
}

// install fills a set with the plan's blobs, and calls obtain for those not in memory yet.
// The set becomes the one that Acquire gives, unless one as strong is there already.
func (c *Cache) install(s *set, p *plan, obtain func(pdb.Blob) (*blob, error)) error {
	s.superseded, s.users = make(chan struct{}), 1
	defer (&Lease{cache: c, set: s}).Release()
	s.heap = c.config.Ledger.Open()
	if err := s.heap.Reserve(p.heapBytes); err != nil {
		return err
	}
	var contents [][]byte
	for _, recipe := range p.blobs {
		b := c.share(s, recipe.Name, nil)
		if b == nil {
			fresh, err := obtain(recipe)
			if err != nil {
				return err
			}
			b = c.share(s, recipe.Name, fresh)
		}
		contents = append(contents, b.bytes)
	}
	s.tables = p.assemble(contents)

	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.resident[s.key]; old != nil {
		if old.tier >= s.tier {
			return nil
		}
		close(old.superseded)
		c.release(old)
	}
	c.resident[s.key], s.users, s.lastUsed = s, s.users+1, time.Now()
	// The small sets of the 3x3 and the 4x4 are few, and most requests need one.
	smallSets := c.evictable(func(s *set) bool {
		return s.tier == small && s.class.Shape != eightPuzzle() && s.class.Shape != fifteenPuzzle()
	})
	if len(smallSets) > maxSmallSets {
		c.evict(smallSets[0])
	}
	return nil
}

// share adds the named blob to a set: the one in memory, or else fresh if that is not nil.
func (c *Cache) share(s *set, name string, fresh *blob) *blob {
	c.mu.Lock()
	defer c.mu.Unlock()
	b := cmp.Or(c.blobs[name], fresh)
	if b == nil {
		return nil
	}
	if fresh != nil && fresh != b {
		fresh.account.Close()
	}
	c.blobs[name], s.blobs = b, append(s.blobs, b)
	b.sets++
	return b
}

// evictable lists the resident sets of some kind that are not pinned, the longest
// unused first. Like evict and release, it needs the mutex.
func (c *Cache) evictable(isOfKind func(*set) bool) (sets []*set) {
	for k, s := range c.resident {
		if isOfKind(s) && !slices.Contains(c.pinned, k) {
			sets = append(sets, s)
		}
	}
	slices.SortFunc(sets, func(a, b *set) int { return a.lastUsed.Compare(b.lastUsed) })
	return sets
}

func (c *Cache) evict(s *set) {
	delete(c.resident, s.key)
	c.release(s)
}

func (c *Cache) release(s *set) {
	s.users--
	if s.users > 0 {
		return
	}
	s.heap.Close()
	for _, b := range s.blobs {
		b.sets--
		if b.sets == 0 {
			delete(c.blobs, b.name)
			b.account.Close()
		}
	}
}

// Loaded lists the tables in memory, by name.
func (c *Cache) Loaded() []Info {
	c.mu.Lock()
	defer c.mu.Unlock()
	loaded := make([]Info, 0, len(c.blobs))
	for _, b := range c.blobs {
		loaded = append(loaded, b.info())
	}
	slices.SortFunc(loaded, func(a, b Info) int { return cmp.Compare(a.Name, b.Name) })
	return loaded
}

// Close stops background work, and frees each table once no lease holds it.
func (c *Cache) Close() {
	c.mu.Lock()
	c.endLifetime(limit.Shutdown)
	c.mu.Unlock()
	c.background.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.resident {
		c.evict(s)
	}
}
