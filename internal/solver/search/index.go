package search

import "iter"

const (
	pageSlots = 512
	pageLimit = pageSlots * 3 / 4
	// maxIndexed leaves the 32 bits of a hash enough to tell the pages apart.
	maxIndexed = 1 << 30
)

// index finds nodes by the hash of their state. It is an extendible hash table:
// the top bits of a hash choose a page, and the low bits a slot in it. A full
// page splits in two, so the table grows without ever pausing to move it all.
type index struct {
	pages slab[page]
	// directory has a page's number for each value of the top depth bits.
	directory []uint32
	depth     uint8
}

// page holds the hashes that share their top depth bits, by linear probing.
type page struct {
	slots [pageSlots]slot
	used  uint16
	depth uint8
}

type slot struct {
	hash uint32
	// idPlusOne is 0 in an empty slot.
	idPlusOne nodeID
}

func newIndex(m *storage) index { return index{pages: newSlab[page](m)} }

func (x *index) entryOf(hash uint32) int { return int(hash >> (32 - x.depth)) }

func (x *index) pageOf(hash uint32) *page { return x.pages.at(int(x.directory[x.entryOf(hash)])) }

// candidates lists the nodes that were added with this hash.
func (x *index) candidates(hash uint32) iter.Seq[nodeID] {
	return func(yield func(nodeID) bool) {
		if x.directory == nil {
			return
		}
		slots := &x.pageOf(hash).slots
		for i := hash % pageSlots; slots[i].idPlusOne != 0; i = (i + 1) % pageSlots {
			if slots[i].hash == hash && !yield(slots[i].idPlusOne-1) {
				return
			}
		}
	}
}

// add fails when memory has run out.
func (x *index) add(hash uint32, id nodeID) bool {
	if x.directory == nil {
		if !x.pages.push(page{}) {
			return false
		}
		x.directory = []uint32{0}
	}
	for x.pageOf(hash).used == pageLimit {
		if !x.split(hash) {
			return false
		}
	}
	x.pageOf(hash).put(slot{hash, id + 1})
	return true
}

func (p *page) put(s slot) {
	i := s.hash % pageSlots
	for p.slots[i].idPlusOne != 0 {
		i = (i + 1) % pageSlots
	}
	p.slots[i] = s
	p.used++
}

// split divides the hash's page by one more bit.
func (x *index) split(hash uint32) bool {
	full := x.pageOf(hash)
	if full.depth == x.depth && !x.deepen() || !x.pages.push(page{depth: full.depth + 1}) {
		return false
	}
	// The full page has a run of entries; the upper half goes to the new page.
	run := 1 << (x.depth - full.depth)
	first := x.entryOf(hash) &^ (run - 1)
	for entry := first + run/2; entry < first+run; entry++ {
		x.directory[entry] = uint32(x.pages.len - 1)
	}
	slots := full.slots
	*full = page{depth: full.depth + 1}
	for _, s := range &slots {
		if s.idPlusOne != 0 {
			x.pageOf(s.hash).put(s)
		}
	}
	return true
}

// deepen doubles the directory, which is a thousandth the size of the pages.
func (x *index) deepen() bool {
	directory, ok := allocate[uint32](x.pages.storage, 2*len(x.directory))
	if !ok {
		return false
	}
	for entry := range directory {
		directory[entry] = x.directory[entry/2]
	}
	x.directory = directory
	x.depth++
	return true
}
