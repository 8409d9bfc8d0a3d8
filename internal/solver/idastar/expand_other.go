//go:build !amd64

package idastar

func (e *expander) generateFast(parents []slot) (count int) { return e.generate(parents) }

func (e *expander) pruneFast(count int) (kept []uint8) { return e.prune(count) }

func (e *expander) filterFast(count, partition int) (kept int) { return e.filter(count, partition) }

func (e *expander) writeChildrenFast(kept []uint8, slots []slot) (deepest, nearest int) {
	return e.writeChildren(kept, slots)
}
