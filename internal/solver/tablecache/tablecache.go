// Package tablecache keeps the tables that searches read: it loads them, builds
// them in the background, and evicts them.
//
// A class of goal (a shape with the blank's goal cell, or with a mask) has a small set of tables,
// which is built while its first request waits. It may have large ones, which are built apart
// from any request once they pay (demand.go), and kept in files unless the goal is partial. A search leases
// whichever is in memory, and is told when a stronger one has come. Sets are made of blobs, arrays of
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
	"sync/atomic"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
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
	// BuildsOnlyAhead leaves large builds to Warm, Prepare and Build, for runs that must be repeatable.
	BuildsOnlyAhead bool
}

// Cache owns the tables of a process. In the background it makes at most one small set
// at a time, and one large set in each queue, whatever callers ask. Any goroutine may use it.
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
	demands  map[key]*demand
	// recent has the last classes that Recurs was asked about, the latest first.
	recent [maxSmallSets]Class
	// upgrading has, for each queue, the large set that is being made in the background, or nil.
	upgrading [queues]*upgrading
	// installing lists the plans whose blobs are being loaded or built.
	installing []*plan
}

// key names the sets that can stand in for each other.
type key struct {
	family family
	class  Class
}

// tier orders the sets of one key by strength.
type tier uint8

const (
	small tier = iota
	// A reduced set is a large one that was cut down to fit beside those of other classes.
	reduced
	large
	// A family with several large plans goes on in the same way: the next one reduced, and then whole.
)

// tierOfPlan is that of a whole set, by its place among its family's large plans.
func tierOfPlan(index int) tier { return large * tier(index+1) }

// plansWithin counts the large plans that are no stronger than a tier.
func (t tier) plansWithin() int { return int(t / large) }

// set is tables in memory.
type set struct {
	key
	tier   tier
	tables Tables
	blobs  []*blob
	// bytes counts the blobs and the heap.
	bytes int64
	// heap reserves what the tables hold besides their blobs.
	heap *memory.Account
	// superseded closes when a stronger set takes its place.
	superseded  chan struct{}
	isStrongest atomic.Bool
	// The cache's mutex guards these. Being resident counts as a user.
	users    int
	lastUsed time.Time
	// isSpare holds until a search needs the set, and takes it with Acquire.
	isSpare bool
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
		demands: map[key]*demand{},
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

// Sizes gives the bytes of the set that Acquire would lease, by the name of each class that has one in memory.
func (c *Cache) Sizes() map[string]int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	sizes := make(map[string]int64, len(c.resident))
	for k, s := range c.resident {
		for _, b := range s.blobs {
			sizes[k.class.String()] += int64(len(b.bytes))
		}
	}
	return sizes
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
