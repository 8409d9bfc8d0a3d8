package partial

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
)

// table has the distance from each board of a pattern to the nearest that meets its goal, modulo 3.
//
// A move changes that distance by 1 at most, so a search that knows one board's learns the
// next one's from the remainder. It may also leave it the same, since the blank may end on a cell of
// either colour: the one bit that serves other tables would not do. The distance of
// a search's root is found by descending to the goal and counting.
type table struct {
	*index
	slides  *slides
	entries []entries
}

// entries has the two bits of 64 consecutive orders of a cohort. They make a
// code: 1 plus the distance modulo 3, or 0 for a board that cannot reach the goal.
type entries struct{ low, high uint64 }

func (e entries) code(order uint32) uint { return uint(e.low>>(order%64)&1 | e.high>>(order%64)&1<<1) }

func (s size) tableBytes() float64 {
	return s.cohorts() * float64(memory.SizeOf[entries](s.rowWords()))
}

func (p *pattern) open(blob []byte, moves *slides) *table {
	return &table{newIndex(p), moves, memory.View[entries](blob)}
}

func (t *table) address(p place, blank uint8) uint32 {
	return t.row(t.setRank(p.set()), p.set(), blank) + p.order()/64
}

func (t *table) code(p place, blank uint8) uint {
	return t.entries[t.address(p, blank)].code(p.order())
}

// corrected turns the distance of a board's neighbour into its own, given its code.
func (p place) corrected(code uint) place {
	return p + place(1-(uint(p>>distanceShift)+5-code)%3)<<distanceShift
}

// measure counts the moves from a board down to the goal, where no neighbour is nearer.
func (t *table) measure(p place, blank uint8) (distance int) {
	for code, isNearer := t.code(p, blank), true; isNearer; distance++ {
		code = 1 + (code+1)%3
		p, blank, isNearer = t.neighborWith(code, p, blank)
	}
	return distance - 1
}

func (t *table) neighborWith(code uint, p place, blank uint8) (next place, nextBlank uint8, found bool) {
	for _, s := range t.slides.from[blank] {
		if s.Steps == 1 {
			next, nextBlank = p, blank
		}
		next, nextBlank = t.step(next, nextBlank, s.to), s.to
		if t.code(next, nextBlank) == code {
			return next, nextBlank, true
		}
	}
	return p, blank, false
}

// slide is what costs 1, from some cell of the blank.
type slide struct {
	sliding.Slide
	// The blank goes to a cell, by steps of stride, which wraps round.
	to, stride uint8
	// number is its place among the slides from its cell.
	number uint8
	// key is its place among all slides.
	key uint16
}

// slides lists the moves of a shape under a metric. In each direction the shortest comes first.
type slides struct {
	from [MaxCells][]slide
	// most is the length of the longest list, and count that of all together.
	most, count int
}

func newSlides(p *pattern) *slides {
	all := &slides{}
	for blank := range p.shape.Cells() {
		for number, s := range p.metric.AppendSlides(nil, p.shape, blank) {
			next, _ := p.shape.Neighbor(blank, s.Move)
			all.from[blank] = append(all.from[blank], slide{s, uint8(s.End(p.shape, blank)), uint8(next - blank), uint8(number), uint16(all.count)})
			all.count++
		}
		all.most = max(all.most, len(all.from[blank]))
	}
	return all
}
