package tablecache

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
