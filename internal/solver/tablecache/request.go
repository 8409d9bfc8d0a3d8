package tablecache

import (
	"time"

	"slidesolver/internal/solver/pdb"
)

// RequestUpgrade is Demand for a search that does not count its work.
func (l *Lease) RequestUpgrade(canWait bool) { l.cache.request(Need{Class: l.set.class}, canWait) }

// RequestSpare is the same for a spare set.
func (c *Cache) RequestSpare(class pdb.Class, canWait bool) { c.request(Need{class, true}, canWait) }

func (c *Cache) request(n Need, canWait bool) {
	if c.Demand(n, leastWork, time.Hour); canWait {
		c.Charge(n, 100*time.Millisecond)
	}
}
