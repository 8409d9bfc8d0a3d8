//go:build !amd64

package astar

// prefetch is only a hint, so it may do nothing.
func prefetch(*uint64) {}
