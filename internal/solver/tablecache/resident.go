package tablecache

import (
	"cmp"
	"slices"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
)

// install fills a set with the plan's blobs, and calls obtain for those not in memory yet.
// The set becomes the one that Acquire gives, unless one as strong is there already.
func (c *Cache) install(s *set, p *plan, obtain func(pdb.Blob) (*blob, error)) error {
	s.superseded, s.users, s.bytes = make(chan struct{}), 1, p.heapBytes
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
		contents, s.bytes = append(contents, b.bytes), s.bytes+int64(len(b.bytes))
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
	if s.isTransient() {
		c.trimTransient(s)
		return nil
	}
	// The small sets of the 3x3 and the 4x4 are few, and most requests need one.
	smallSets := c.evictable(func(s *set) bool {
		return s.tier == small && !s.isTransient() && !slices.Contains([]sliding.Shape{eightPuzzle(), fifteenPuzzle()}, s.info().Shape)
	})
	if len(smallSets) > maxSmallSets {
		c.evict(smallSets[0])
	}
	return nil
}

// Large transient sets keep to one of so many parts of the tables' share, and to mostTransientBytes. The small ones get a sixteenth as much again.
const (
	transientParts     = 2
	mostTransientBytes = 1 << 30
)

// trimTransient makes up for a new transient set by evicting those that are longest unused. Small and large ones
// are counted apart, so that a stream of goals that are each seen once cannot evict what others have paid for.
func (c *Cache) trimTransient(added *set) {
	free := min(c.config.Ledger.TableShare()/transientParts, mostTransientBytes)
	if added.tier == small {
		free /= 16
	}
	for _, s := range slices.Backward(c.evictable(func(s *set) bool { return s.isTransient() && (s.tier == small) == (added.tier == small) })) {
		if free -= s.bytes; free < 0 && s != added {
			c.evict(s)
		}
	}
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
	delete(c.demands, s.key)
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
