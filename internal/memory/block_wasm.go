package memory

// mapPages takes the block from the Go heap, since WebAssembly has one linear memory and nothing to map.
func mapPages(size int64) (block, error) {
	bytes := make([]byte, size)
	return block{bytes: bytes, mapping: bytes}, nil
}

// unmapPages leaves the block to the collector.
func (block) unmapPages() {}
