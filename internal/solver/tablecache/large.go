package tablecache

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

const (
	// A large set gives way to another only after this long unused, so that
	// callers who alternate between goals cannot keep the builder busy.
	idleBeforeEviction = 5 * time.Minute
	retryAfter         = 10 * time.Second
	// A search that cannot wait for a build would only be slowed by it. After this many
	// have asked, more are likely to come, and the build starts anyway.
	demandsForBuild, demandsForSpareBuild = 4, 8
)

// upgrade is a try at getting a large set.
type upgrade struct {
	key
	mayBuild, isSpare bool
}

// Warm loads the stored tables that fit, and returns when they are in use. It
// starts to build those of the 4x4 and of Preload that are missing. From then
// until ctx ends, RequestUpgrade may build others. Small sets are made until Close.
func (c *Cache) Warm(ctx context.Context) {
	context.AfterFunc(ctx, func() { c.endUpgrades(limit.Shutdown) })
	c.mu.Lock()
	c.isWarm, c.isUpgrading = true, true
	c.mu.Unlock()
	c.store.removeStaleDrafts()

	for _, k := range c.keysOf(eightPuzzle()) {
		_ = c.prepareSmall(k) // a request that needs it will try again, and hear why
	}
	var missing []upgrade
	for _, u := range c.firstUpgrades() {
		_ = c.makeLarge(upgrade{key: u.key, isSpare: u.isSpare}) // a class that nobody has used is not stored
		if u.mayBuild && c.tierOf(u.key) != large {
			missing = append(missing, u)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lifetime.Err() != nil {
		return
	}
	c.background.Go(func() {
		for _, u := range missing {
			// These give the first requests something to use while the large builds run.
			if slices.Contains(c.pinned, u.key) && c.upgrades.Err() == nil {
				_ = c.prepareSmall(u.key)
			}
		}
		c.upgradeAll(missing)
	})
}

// firstUpgrades lists the sets that Warm tries for. Spare ones come last, as they take what is left.
func (c *Cache) firstUpgrades() []upgrade {
	var first, spare []upgrade
	needed := slices.Concat(c.pinned, c.keysOf(fifteenPuzzle()))
	add := func(keys []key, mayBuild bool) {
		for _, k := range keys {
			switch {
			case slices.ContainsFunc(slices.Concat(first, spare), func(u upgrade) bool { return u.key == k }):
			case k.class.Home == 0 || slices.Contains(needed, k):
				first = append(first, upgrade{key: k, mayBuild: mayBuild})
			default:
				spare = append(spare, upgrade{key: k, mayBuild: mayBuild, isSpare: true})
			}
		}
	}
	add(needed, true)
	for _, shape := range c.config.Preload {
		add(c.usualKeysOf(shape), true)
	}
	files, _ := c.store.list() // an unreadable directory is an empty cache
	for _, file := range files {
		add(c.keysOf(file.Shape), false)
	}
	return append(first, spare...)
}

// Prepare returns once a class has the strongest set that it can have.
func (c *Cache) Prepare(class pdb.Class) error {
	k := c.keyOf(class)
	return errors.Join(c.makeLarge(upgrade{key: k, mayBuild: true}), c.prepareSmall(k))
}

// Load returns once a class has the large tables that are stored for it. It builds none.
func (c *Cache) Load(class pdb.Class) error { return c.makeLarge(upgrade{key: c.keyOf(class)}) }

// prepareSmall makes sure that a key has some set.
func (c *Cache) prepareSmall(k key) error {
	lease, err := c.acquire(limit.Standalone(limit.Limits{}), k)
	if err == nil {
		lease.Release()
	}
	return err
}

// HasLarge reports that a class has large tables in memory, or files for them. It
// may plan the set, which takes tens of milliseconds and does not yield.
func (c *Cache) HasLarge(class pdb.Class) bool {
	k := c.keyOf(class)
	if c.tierOf(k) > small {
		return true
	}
	p, _ := k.family.large(limit.Standalone(limit.Limits{}), class, c.config.Ledger.TableShare()) // nothing can stop it
	return p != nil && c.isStored(p.blobs)
}

func (c *Cache) isStored(blobs []pdb.Blob) bool {
	return !slices.ContainsFunc(blobs, func(b pdb.Blob) bool { return !c.store.has(b.Name) })
}

func (c *Cache) tierOf(k key) tier {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.resident[k]; s != nil {
		return s.tier
	}
	return small
}

// startUpgrade starts on a large set, or defers it if another is being made.
func (c *Cache) startUpgrade(u upgrade) {
	c.mu.Lock()
	defer c.mu.Unlock()
	u.mayBuild = u.mayBuild && c.isWarm
	switch s := c.resident[u.key]; {
	case s != nil && s.tier == large || c.upgrades.Err() != nil || time.Now().Before(c.retryAt[u]):
	case !c.isUpgrading:
		c.isUpgrading = true
		c.background.Go(func() { c.upgradeAll([]upgrade{u}) })
	case u.mayBuild && !u.isSpare:
		c.deferred = &u
	}
}

// upgradeAll makes large sets one after another, and then goes on to the deferred one or clears isUpgrading.
func (c *Cache) upgradeAll(upgrades []upgrade) {
	for _, u := range upgrades {
		err := c.makeLarge(u)
		if err != nil && !errors.Is(err, errNotStored) && c.upgrades.Err() == nil {
			c.config.Notify(Event{Kind: Failed, Table: u.info(), Err: err})
		}
		c.mu.Lock()
		c.retryAt[u] = time.Now().Add(retryAfter)
		c.mu.Unlock()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	next := c.deferred
	c.deferred, c.isUpgrading = nil, next != nil && c.upgrades.Err() == nil && time.Now().After(c.retryAt[*next])
	if c.isUpgrading {
		c.background.Go(func() { c.upgradeAll([]upgrade{*next}) })
	}
}

func (k key) info() Info { return Info{Name: k.class.String(), Shape: k.class.Shape} }

// makeLarge installs the strongest set that fits the tables' share of memory.
// Where none would beat the resident set, there is nothing to do.
func (c *Cache) makeLarge(u upgrade) error {
	if c.tierOf(u.key) == large {
		return nil
	}
	return c.run(c.upgrades, func(l *limit.Limiter) error {
		p, t, err := c.planLarge(l, u)
		if p == nil || t <= c.tierOf(u.key) {
			return err
		}
		return c.install(&set{key: u.key, tier: t, isSpare: u.isSpare}, p, func(recipe pdb.Blob) (*blob, error) {
			loaded, err := c.load(l, recipe)
			if u.mayBuild && errors.Is(err, errNotStored) {
				return c.buildAndSave(l, recipe)
			}
			return loaded, err
		})
	})
}

// planLarge makes room for a whole large set, or else plans a reduced one. The plan may be nil.
func (c *Cache) planLarge(l *limit.Limiter, u upgrade) (*plan, tier, error) {
	p, err := u.family.large(l, u.class, c.config.Ledger.TableShare())
	if p == nil {
		return nil, small, err
	}
	canBeHad := func(blobs []pdb.Blob) bool { return u.mayBuild || c.isStored(blobs) }
	isNeeded := !u.isSpare && canBeHad(p.blobs)
	if isNeeded {
		c.makeRoom(u.key, p)
	}
	accepts := func(blobs []pdb.Blob) bool { return c.freeBeside(blobs) >= 0 && canBeHad(blobs) }
	if accepts(p.blobs) {
		return p, large, nil
	}
	// Sets share blobs, so a part of this one may cost little or nothing.
	var part *plan
	if p.narrow != nil {
		part = p.narrow(accepts)
	}
	if part == nil && isNeeded {
		part, err = u.family.large(l, u.class, c.freeBeside(nil))
	}
	return part, reduced, err
}

// freeBeside is what would be left of the tables' share with these blobs in memory too.
func (c *Cache) freeBeside(recipes []pdb.Blob) int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	free := c.config.Ledger.TableShare()
	for _, b := range c.blobs {
		free -= int64(len(b.bytes))
	}
	for _, recipe := range recipes {
		if c.blobs[recipe.Name] == nil {
			free -= recipe.Bytes
		}
	}
	return free
}

// makeRoom evicts spare and idle sets until a plan fits beside the tables in memory, or none is left.
func (c *Cache) makeRoom(k key, p *plan) {
	for c.freeBeside(p.blobs) < 0 {
		evicted := c.evictFor(k)
		if evicted == nil {
			return
		}
		c.config.Notify(Event{Kind: Evicted, Table: evicted.info()})
	}
}

// evictFor evicts one large set that must give way to a key's, if there is any.
func (c *Cache) evictFor(k key) *set {
	c.mu.Lock()
	defer c.mu.Unlock()
	// Evicting a leased set would free nothing. A pinned set need not wait for others to age.
	spare := c.evictable(func(s *set) bool { return s.isSpare && s.users == 1 })
	idle := c.evictable(func(s *set) bool {
		return s.tier > small && s.users == 1 && (time.Since(s.lastUsed) >= idleBeforeEviction || slices.Contains(c.pinned, k))
	})
	sets := slices.Concat(spare, idle)
	if len(sets) == 0 {
		return nil
	}
	c.evict(sets[0])
	return sets[0]
}

// Build writes a shape's large tables to the directory, and keeps the sound files
// that are there. They serve goals with the blank in a corner, and for a 4x4 or a 5x5
// under the single-tile metric, every goal. A shape of under 14 cells needs none.
// Progress, which may be nil, counts bytes.
func (c *Cache) Build(ctx context.Context, shape sliding.Shape, metric sliding.Metric, progress func(done, total int64)) error {
	switch {
	case !pdb.Covers(shape):
		return fmt.Errorf("%v has no tables: they need two rows, two columns and at most %d cells", shape, pdb.MaxCells)
	case !Covers(shape, metric):
		return fmt.Errorf("%v has no tables for the metric %s", shape, metric)
	case c.store == "":
		return errors.New("there is no cache directory to hold the tables")
	case !pdb.HasLargeTables(shape):
		return nil
	case progress == nil:
		progress = func(int64, int64) {}
	}
	c.store.removeStaleDrafts()
	return c.run(ctx, func(l *limit.Limiter) error {
		recipes, err := c.largeBlobs(l, c.keysToBuild(shape, metric == sliding.MultiTile))
		if err != nil {
			return err
		}
		var done, total int64
		for _, r := range recipes {
			total += r.Bytes
		}
		for _, r := range recipes {
			err := c.ensureStored(l, r, func(share float64) { progress(done+int64(share*float64(r.Bytes)), total) })
			if err != nil {
				return fmt.Errorf("table %s: %w", r.Name, err)
			}
			done += r.Bytes
			progress(done, total)
		}
		return nil
	})
}

// Builds reports that Build makes the tables of this class.
func (c *Cache) Builds(class pdb.Class) bool {
	return slices.Contains(c.keysToBuild(class.Shape, class.BySlides), c.keyOf(class))
}

// largeBlobs lists the blobs of some large sets, each once.
func (c *Cache) largeBlobs(l *limit.Limiter, keys []key) (recipes []pdb.Blob, err error) {
	for _, k := range keys {
		p, err := k.family.large(l, k.class, c.config.Ledger.TableShare())
		if err != nil {
			return nil, err
		}
		if p == nil {
			return nil, fmt.Errorf("no large tables fit: %w", memory.ErrExhausted)
		}
		for _, r := range p.blobs {
			if !slices.ContainsFunc(recipes, func(known pdb.Blob) bool { return known.Name == r.Name }) {
				recipes = append(recipes, r)
			}
		}
	}
	return recipes, nil
}
