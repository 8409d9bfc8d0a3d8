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

// A large set gives way to another only after this long unused, so that
// callers who alternate between goals cannot keep the builder busy.
const idleBeforeEviction = 5 * time.Minute

// Warm loads the stored tables that fit, and returns when they are in use. It
// starts to build those of the 4x4 and of Preload that are missing. Once
// ctx ends, no large set is made. Small sets are made until Close. It is called once.
func (c *Cache) Warm(ctx context.Context) {
	context.AfterFunc(ctx, func() { c.endUpgrades(limit.Shutdown) })
	c.mu.Lock()
	for c.upgrading[storedQueue] != nil { // a search has come first
		done := c.upgrading[storedQueue].done
		c.mu.Unlock()
		<-done
		c.mu.Lock()
	}
	c.upgrading[storedQueue] = new(upgrading) // which keeps searches from starting any, until the missing sets have their turn
	c.mu.Unlock()
	c.store.removeStaleDrafts()

	for _, k := range c.keysOf(eightPuzzle()) {
		_ = c.prepareSmall(k) // a request that needs it will try again, and hear why
	}
	var missing []upgrade
	for _, u := range c.firstUpgrades() {
		_ = c.makeLarge(c.upgrades, upgrade{key: u.key, isSpare: u.isSpare}) // a class that nobody has used is not stored
		if u.work > 0 && c.tierOf(u.key) != large {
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
		c.mu.Lock()
		defer c.mu.Unlock()
		c.startUpgrades(storedQueue, missing...)
	})
}

// firstUpgrades lists the sets that Warm tries for. Spare ones come last, as they take what is left.
func (c *Cache) firstUpgrades() []upgrade {
	var first, spare []upgrade
	needed := slices.Concat(c.pinned, c.keysOf(fifteenPuzzle()))
	add := func(keys []key, work time.Duration) {
		for _, k := range keys {
			switch {
			case slices.ContainsFunc(slices.Concat(first, spare), func(u upgrade) bool { return u.key == k }):
			case k.class.(pdb.Class).Home == 0 || slices.Contains(needed, k):
				first = append(first, upgrade{key: k, work: work})
			default:
				spare = append(spare, upgrade{key: k, work: work, isSpare: true})
			}
		}
	}
	add(needed, limit.Forever)
	for _, shape := range c.config.Preload {
		add(c.usualKeysOf(shape), limit.Forever)
	}
	files, _ := c.store.list() // an unreadable directory is an empty cache
	for _, file := range files {
		add(c.keysOf(file.Shape), 0)
	}
	return append(first, spare...)
}

// Prepare returns once a class has the strongest set that it can have, or ctx has ended.
func (c *Cache) Prepare(ctx context.Context, class Class) error {
	k := c.keyOf(class)
	lease := c.TryAcquire(class)
	isDone := lease != nil && lease.isStrongest()
	if lease.Release(); isDone {
		return c.prepareSmall(k) // which makes a spare set needed
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer context.AfterFunc(c.upgrades, func() { stop(limit.Shutdown) })()
	if err := c.makeLarge(ctx, upgrade{key: k, work: limit.Forever}); err != nil {
		return err
	}
	return c.prepareSmall(k)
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
	k := c.keyOf(class)
	if c.tierOf(k) > small {
		return true
	}
	plans, _ := k.family.large(limit.Standalone(limit.Limits{}), class, c.config.Ledger.TableShare()) // nothing can stop it
	return len(plans) > 0 && c.isStored(plans[0].blobs)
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

func (k key) info() Info { return infoOf(k.class.String(), 0) }

// planLarge is the family's large, with room for the index that it makes to size its tables.
func (c *Cache) planLarge(l *limit.Limiter, k key, bytes int64) ([]*plan, error) {
	const indexBytes = 6 << 20 // for 25 cells, while it grows
	account := c.config.Ledger.Open()
	defer account.Close()
	account.Adopt(indexBytes) // a refusal would pass for a set that can never fit
	return k.family.large(l, k.class, bytes)
}

// makeLarge installs the strongest set that an upgrade's work pays for, or else
// what is stored of the next, as far as it fits the tables' share of memory.
func (c *Cache) makeLarge(ctx context.Context, u upgrade) error {
	return c.run(ctx, func(l *limit.Limiter) error {
		price, isStrongest := limit.Forever, false
		defer func() { c.quote(u, price, isStrongest) }()
		plans, err := c.planLarge(l, u.key, c.config.Ledger.TableShare())
		next := c.tierOf(u.key).plansWithin()
		if isStrongest = err == nil && next >= len(plans); next >= len(plans) {
			return err
		}
		for next+1 < len(plans) && c.pays(u.work, plans[next+1]) {
			next++
		}
		mayBuild := c.pays(u.work, plans[next])
		asked, _ := c.priceOf(plans[next])
		c.quote(u, asked, false)
		if err := c.installLarge(l, u, plans[next], tierOfPlan(next), mayBuild); err != nil {
			return err
		}
		next = c.tierOf(u.key).plansWithin()
		// A set that was paid for and did not fit stays without a price.
		if isStrongest = next == len(plans); !isStrongest && !c.pays(u.work, plans[next]) {
			price, _ = c.priceOf(plans[next])
		}
		return nil
	})
}

func (c *Cache) pays(work time.Duration, p *plan) bool {
	price, _ := c.priceOf(p)
	return work > 0 && work >= price
}

func (c *Cache) installLarge(l *limit.Limiter, u upgrade, whole *plan, t tier, mayBuild bool) error {
	p, t, err := c.fit(l, u, whole, t, mayBuild)
	if p == nil || t <= c.tierOf(u.key) {
		return err
	}
	if price, needsBuild := c.priceOf(p); needsBuild && price >= time.Second {
		c.config.Notify(Event{Kind: Building, Table: u.info()})
	}
	defer c.reserveShare(p)()
	return c.install(&set{key: u.key, tier: t, isSpare: u.isSpare}, p, func(recipe pdb.Blob) (*blob, error) {
		loaded, err := c.load(l, recipe)
		switch {
		case !mayBuild || !errors.Is(err, errNotStored):
			return loaded, err
		case u.isTransient():
			return c.buildLarge(l, recipe, func(float64) {})
		default:
			return c.buildAndSave(l, recipe)
		}
	})
}

// reserveShare keeps other sets from counting on the room that a plan is about to fill.
func (c *Cache) reserveShare(p *plan) (release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.installing = append(c.installing, p)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.installing = slices.DeleteFunc(c.installing, func(other *plan) bool { return other == p })
	}
}

// fit makes room for a whole plan, or else reduces it, and its tier with it. The result may be nil.
func (c *Cache) fit(l *limit.Limiter, u upgrade, p *plan, t tier, mayBuild bool) (*plan, tier, error) {
	canBeHad := func(blobs []pdb.Blob) bool { return mayBuild || c.isStored(blobs) }
	isNeeded := !u.isSpare && canBeHad(p.blobs)
	if isNeeded {
		c.makeRoom(u.key, p)
	}
	accepts := func(blobs []pdb.Blob) bool { return c.freeBeside(blobs) >= 0 && canBeHad(blobs) }
	if accepts(p.blobs) {
		return p, t, nil
	}
	// Sets share blobs, so a part of this one may cost little or nothing.
	var part *plan
	if p.narrow != nil {
		part = p.narrow(accepts)
	}
	if part != nil || !isNeeded {
		return part, t - 1, nil
	}
	plans, err := c.planLarge(l, u.key, c.freeBeside(nil))
	if len(plans) == 0 {
		return nil, small, err
	}
	return plans[len(plans)-1], min(t-1, tierOfPlan(len(plans)-1)), nil
}

// freeBeside is what would be left of the tables' share with these blobs in memory too, and those that are on their way.
func (c *Cache) freeBeside(recipes []pdb.Blob) int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	free := c.config.Ledger.TableShare()
	for _, b := range c.blobs {
		free -= int64(len(b.bytes))
	}
	for _, p := range c.installing {
		recipes = slices.Concat(recipes, p.blobs)
	}
	counted := map[string]bool{}
	for _, recipe := range recipes {
		if c.blobs[recipe.Name] == nil && !counted[recipe.Name] {
			free, counted[recipe.Name] = free-recipe.Bytes, true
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
	spare := c.evictable(func(s *set) bool { return (s.isSpare || s.isTransient() && !k.isTransient()) && s.users == 1 })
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

// largeBlobs lists the blobs of some large sets, each once.
func (c *Cache) largeBlobs(l *limit.Limiter, keys []key) (recipes []pdb.Blob, err error) {
	for _, k := range keys {
		plans, err := k.family.large(l, k.class, c.config.Ledger.TableShare())
		if err != nil {
			return nil, err
		}
		if len(plans) == 0 {
			return nil, fmt.Errorf("no large tables fit: %w", memory.ErrExhausted)
		}
		for _, r := range plans[len(plans)-1].blobs {
			if !slices.ContainsFunc(recipes, func(known pdb.Blob) bool { return known.Name == r.Name }) {
				recipes = append(recipes, r)
			}
		}
	}
	return recipes, nil
}
