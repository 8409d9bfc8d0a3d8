package astar

import (
	"cmp"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/packed"
)

// openList is A*'s bucket queue. A bucket is a stack of the states that have
// one g and one h, so a state need carry neither.
type openList struct {
	weight float64
	// startH is the least f: with a consistent h, a move adds 0 or 2 to g + h.
	startH int
	// tops gives each bucket's top chunk, by half the rise of g + h and then by h.
	tops [][]ref
	// filled lists the buckets that hold states, the most promising last.
	filled []bucket
	chunks arena[chunk]
	// spare heads a list of emptied chunks.
	spare ref
}

type bucket struct {
	priority float64
	g, h     int32
}

// chunk is a piece of a bucket, in four cache lines.
type chunk struct {
	states [10]packed.State
	below  ref
	count  uint32
	_      [8]byte
}

// worseFirst orders by priority, and breaks ties toward the goal.
func worseFirst(a, b bucket) int {
	return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(b.h, a.h))
}

func (o *openList) push(s *packed.State, g, h int) error {
	rise := (g + h - o.startH) >> 1
	if rise == len(o.tops) {
		buckets := o.startH + rise + 1
		if err := o.chunks.account.Reserve(memory.SizeOf[ref](buckets)); err != nil {
			return err
		}
		o.tops = append(o.tops, make([]ref, buckets))
	}
	top := &o.tops[rise][h]
	if *top == 0 {
		o.fill(bucket{float64(g) + o.weight*float64(h), int32(g), int32(h)})
	} else if c := o.chunks.at(*top); int(c.count) < len(c.states) {
		c.states[c.count] = *s
		c.count++
		return nil
	}
	fresh, err := o.newChunk()
	if err != nil {
		return err
	}
	c := o.chunks.at(fresh)
	c.states[0], c.count, c.below, *top = *s, 1, *top, fresh
	return nil
}

func (o *openList) newChunk() (ref, error) {
	spare := o.spare
	if spare == 0 {
		return o.chunks.add()
	}
	o.spare = o.chunks.at(spare).below
	return spare, nil
}

func (o *openList) fill(next bucket) {
	// Usually the new bucket is the best: a child that came closer to the goal.
	if len(o.filled) == 0 || next.priority <= o.filled[len(o.filled)-1].priority && next.h < o.filled[len(o.filled)-1].h {
		o.filled = append(o.filled, next)
		return
	}
	place, _ := slices.BinarySearchFunc(o.filled, next, worseFirst)
	o.filled = slices.Insert(o.filled, place, next)
}

// pop takes the newest state of the best bucket. The list must not be empty.
// Soon is for prefetching: the board under it in its chunk, or else its own.
func (o *openList) pop(s *packed.State) (from bucket, soon packed.Board) {
	best := o.filled[len(o.filled)-1]
	top := &o.tops[(int(best.g+best.h)-o.startH)>>1][best.h]
	c := o.chunks.at(*top)
	c.count--
	*s, soon = c.states[c.count], c.states[max(c.count, 1)-1].Tiles
	if c.count == 0 {
		o.spare, *top, c.below = *top, c.below, o.spare
		if *top == 0 {
			o.filled = o.filled[:len(o.filled)-1]
		}
	}
	return best, soon
}
