package astar

// prefetch starts to bring a word into the processor's cache.
//
//go:noescape
func prefetch(word *uint64)
