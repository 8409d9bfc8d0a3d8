package search

import (
	"math/bits"

	"slidesolver/internal/memory"
)

// Storage grows by chunks that double from the first size to the largest. A small
// search then costs little, and a large one never copies what it has, nor asks
// for much more than it needs.
const (
	firstChunkBytes   = 1 << 10
	largestChunkBytes = 2 << 20
)

// storage hands out the arrays of one search. So that the searches read as in a
// textbook, a step that can fail reports only whether it worked, and err keeps the cause.
type storage struct {
	account *memory.Account
	err     error
}

func allocate[T any](m *storage, n int) ([]T, bool) {
	values, err := memory.Make[T](m.account, n)
	if err != nil {
		m.err = err
	}
	return values, err == nil
}

// slab is a growing array whose elements never move.
type slab[T any] struct {
	storage       *storage
	chunks        [][]T
	len, capacity int
	// The first two chunks hold 1<<first elements, and none more than 1<<largest.
	first, largest uint8
}

func newSlab[T any](m *storage) slab[T] {
	shiftFor := func(bytes int64) uint8 { return uint8(bits.Len64(uint64((bytes - 1) / memory.SizeOf[T](1)))) }
	return slab[T]{storage: m, first: shiftFor(firstChunkBytes), largest: shiftFor(largestChunkBytes)}
}

func (s *slab[T]) at(i int) *T {
	chunk := bits.Len(uint(i >> s.first))
	if full := i >> s.largest; full > 0 {
		chunk = int(s.largest-s.first) + full
	}
	values := s.chunks[chunk]
	return &values[i&(len(values)-1)] // a chunk starts at a multiple of its size
}

// push fails when memory has run out.
func (s *slab[T]) push(value T) bool {
	if s.len == s.capacity && !s.grow() {
		return false
	}
	*s.at(s.len) = value
	s.len++
	return true
}

func (s *slab[T]) grow() bool {
	chunk, ok := allocate[T](s.storage, min(max(s.capacity, 1<<s.first), 1<<s.largest))
	if ok {
		s.chunks, s.capacity = append(s.chunks, chunk), s.capacity+len(chunk)
	}
	return ok
}

func (s *slab[T]) pop() T {
	s.len--
	return *s.at(s.len)
}

func (s *slab[T]) reverseFrom(first int) {
	for last := s.len - 1; first < last; first, last = first+1, last-1 {
		a, b := s.at(first), s.at(last)
		*a, *b = *b, *a
	}
}

// arena stores byte strings of any length end to end.
type arena struct {
	storage *storage
	chunks  [][]byte
	// room is the unused end of the last chunk.
	room []byte
}

// span is where an arena has put a string.
type span struct{ chunk, start, end uint32 }

func (a *arena) bytes(s span) []byte { return a.chunks[s.chunk][s.start:s.end] }

// add fails when memory has run out.
func (a *arena) add(text []byte) (span, bool) {
	if len(a.room) <= len(text) {
		size := firstChunkBytes
		if len(a.chunks) > 0 {
			size = min(2*len(a.chunks[len(a.chunks)-1]), largestChunkBytes)
		}
		chunk, ok := allocate[byte](a.storage, max(size, len(text)))
		if !ok {
			return span{}, false
		}
		a.chunks, a.room = append(a.chunks, chunk), chunk
	}
	last := len(a.chunks) - 1
	start := len(a.chunks[last]) - len(a.room)
	a.room = a.room[copy(a.room, text):]
	return span{uint32(last), uint32(start), uint32(start + len(text))}, true
}
