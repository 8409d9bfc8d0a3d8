//go:build !amd64

package idastar

func (e *expander) generateFast(s *successors, parents []slot) (count int) {
	return e.generate(s, parents)
}

func (s *successors) filterFast(partition int) (kept int) { return s.filter(partition) }

func (e *expander) writeChildrenFast(s *successors, slots []slot) (deepest, nearest int) {
	return e.writeChildren(s, slots)
}
