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
)

// upgrade is a try at getting a large set.
type upgrade struct {
	key
	mayBuild bool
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
	wanted := slices.Concat(c.pinned, c.keysOf(fifteenPuzzle()))
	candidates := slices.Clone(wanted)
	files, _ := c.store.list() // an unreadable directory is an empty cache
	for _, file := range files {
		candidates = append(candidates, c.keysOf(file.Shape)...)
	}
	var missing []upgrade
	for i, k := range candidates {
		if slices.Index(candidates, k) < i {
			continue
		}
		_ = c.makeLarge(upgrade{k, false}) // a class that nobody has used is not stored
		if i < len(wanted) && c.tierOf(k) != large {
			missing = append(missing, upgrade{k, true})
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

// Prepare returns once a class has the strongest set that it can have.
func (c *Cache) Prepare(class pdb.Class) error {
	k := key{c.additive, class}
	return errors.Join(c.makeLarge(upgrade{k, true}), c.prepareSmall(k))
}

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
	k := key{c.additive, class}
	if c.tierOf(k) > small {
		return true
	}
	p, _ := k.family.large(limit.Standalone(limit.Limits{}), class, c.config.Ledger.TableShare()) // nothing can stop it
	return p != nil && c.isStored(p)
}

func (c *Cache) isStored(p *plan) bool {
	return !slices.ContainsFunc(p.blobs, func(b pdb.Blob) bool { return !c.store.has(b.Name) })
}

func (c *Cache) tierOf(k key) tier {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.resident[k]; s != nil {
		return s.tier
	}
	return small
}

// startUpgrade starts on a large set, unless another is being made.
func (c *Cache) startUpgrade(k key, mayBuild bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	u := upgrade{k, mayBuild && c.isWarm}
	if s := c.resident[k]; c.isUpgrading || s != nil && s.tier == large || c.upgrades.Err() != nil || time.Now().Before(c.retryAt[u]) {
		return
	}
	c.isUpgrading = true
	c.background.Go(func() { c.upgradeAll([]upgrade{u}) })
}

// upgradeAll makes large sets one after another, and then clears isUpgrading.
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
	c.isUpgrading = false
}

func (k key) info() Info { return Info{Name: k.class.String(), Shape: k.class.Shape} }

// makeLarge installs the strongest set that fits the tables' share of memory.
// Where none would beat the resident set, there is nothing to do.
func (c *Cache) makeLarge(u upgrade) error {
	if c.tierOf(u.key) == large {
		return nil
	}
	return c.run(c.upgrades, func(l *limit.Limiter) error {
		t := large
		p, err := u.family.large(l, u.class, c.config.Ledger.TableShare())
		if p == nil {
			return err
		}
		if !u.mayBuild && !c.isStored(p) {
			return errNotStored
		}
		free, fits := c.makeRoom(u.key, p)
		if !fits {
			t = reduced
			p, err = u.family.large(l, u.class, free)
			if p == nil || c.tierOf(u.key) == reduced {
				return err
			}
		}
		return c.install(u.key, t, p, func(recipe pdb.Blob) (*blob, error) {
			loaded, err := c.load(l, recipe)
			if u.mayBuild && errors.Is(err, errNotStored) {
				return c.buildAndSave(l, recipe)
			}
			return loaded, err
		})
	})
}

// makeRoom evicts idle large sets until a plan fits beside the tables in
// memory. If it never does, it says how many bytes are free.
func (c *Cache) makeRoom(k key, p *plan) (free int64, fits bool) {
	var evicted []key
	defer func() { // once the mutex is free
		for _, k := range evicted {
			c.config.Notify(Event{Kind: Evicted, Table: k.info()})
		}
	}()
	c.mu.Lock()
	defer c.mu.Unlock()
	// A pinned set need not wait for others to age. Evicting a leased set would free nothing.
	idle := c.evictable(func(s *set) bool {
		return s.tier > small && s.users == 1 && (time.Since(s.lastUsed) >= idleBeforeEviction || slices.Contains(c.pinned, k))
	})
	for ; ; idle = idle[1:] {
		free = c.config.Ledger.TableShare()
		for _, b := range c.blobs {
			free -= int64(len(b.bytes))
		}
		needed := int64(0)
		for _, recipe := range p.blobs {
			if c.blobs[recipe.Name] == nil {
				needed += recipe.Bytes
			}
		}
		if needed <= free || len(idle) == 0 {
			return free, needed <= free
		}
		c.evict(idle[0])
		evicted = append(evicted, idle[0].key)
	}
}

// Build writes a shape's large tables to the directory, and keeps the sound files
// that are there. On a 4x4 they serve every goal; on other shapes, goals with the
// blank in a corner. A shape of under 14 cells needs none. Progress, which may be nil, counts bytes.
func (c *Cache) Build(ctx context.Context, shape sliding.Shape, progress func(done, total int64)) error {
	switch {
	case !pdb.Covers(shape):
		return fmt.Errorf("%v has no tables: they need two rows, two columns and at most %d cells", shape, pdb.MaxCells)
	case c.store == "":
		return errors.New("there is no cache directory to hold the tables")
	case !pdb.HasLargeTables(shape):
		return nil
	case progress == nil:
		progress = func(int64, int64) {}
	}
	c.store.removeStaleDrafts()
	return c.run(ctx, func(l *limit.Limiter) error {
		recipes, err := c.largeBlobs(l, c.usualKeysOf(shape))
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
	return slices.Contains(c.usualKeysOf(class.Shape), key{c.additive, class})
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
