package search

import (
	"cmp"
	"slices"
)

// queue is the open list: a binary min-heap, so the most promising node is
// always at its root.
type queue struct{ heap slab[entry] }

type entry struct {
	priority int
	tieBreak int32
	id       nodeID
}

// before is the order of expansion. Ending on the id makes it total, and so
// makes every search repeatable.
func (e entry) before(other entry) bool {
	if e.priority != other.priority {
		return e.priority < other.priority
	}
	if e.tieBreak != other.tieBreak {
		return e.tieBreak < other.tieBreak
	}
	return e.id < other.id
}

func newQueue(m *storage) *queue { return &queue{newSlab[entry](m)} }

func (q *queue) isEmpty() bool { return q.heap.len == 0 }

// push fails when memory has run out.
func (q *queue) push(id nodeID, priority, tieBreak int) bool {
	added := entry{priority, int32(tieBreak), id}
	if !q.heap.push(added) {
		return false
	}
	hole := q.heap.at(q.heap.len - 1)
	for i := q.heap.len - 1; i > 0; i = (i - 1) / 2 {
		parent := q.heap.at((i - 1) / 2)
		if !added.before(*parent) {
			break
		}
		*hole, hole = *parent, parent
	}
	*hole = added
	return true
}

// inOrder lists the entries as pop would give them.
func (q *queue) inOrder() []entry {
	entries := make([]entry, q.heap.len)
	for i := range entries {
		entries[i] = *q.heap.at(i)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.priority, b.priority), cmp.Compare(a.tieBreak, b.tieBreak), cmp.Compare(a.id, b.id))
	})
	return entries
}

// pop removes the first entry.
func (q *queue) pop() (id nodeID, priority int) {
	hole := q.heap.at(0)
	first, last := *hole, q.heap.pop()
	for i := 1; i < q.heap.len; i = 2*i + 1 {
		child := q.heap.at(i)
		if i+1 < q.heap.len {
			if right := q.heap.at(i + 1); right.before(*child) {
				child, i = right, i+1
			}
		}
		if !child.before(last) {
			break
		}
		*hole, hole = *child, child
	}
	*hole = last
	return first.id, first.priority
}
