package search

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func newStorage(t *testing.T) *storage { return &storage{account: newAccount(t)} }

func TestSlabKeepsItsElementsInPlace(t *testing.T) {
	s := newSlab[[3]int](newStorage(t))
	s.push([3]int{})
	first := s.at(0)
	for i := 1; i < 400_000; i++ { // past the chunks that double
		s.push([3]int{i})
	}
	for i := s.len - 1; i >= 0; i-- {
		if got := s.pop(); got[0] != i {
			t.Fatalf("element %d is %d", i, got[0])
		}
	}
	if s.at(0) != first {
		t.Error("the first element moved")
	}
}

func TestArenaHoldsStringsOfAnyLength(t *testing.T) {
	a, texts := arena{storage: newStorage(t)}, map[span][]byte{}
	for i, length := range []int{0, 5, 40_000, 0, 1024, 3 << 20, 7} {
		text := bytes.Repeat([]byte{byte(i)}, length)
		at, _ := a.add(text)
		texts[at] = text
	}
	for at, text := range texts {
		if !bytes.Equal(a.bytes(at), text) {
			t.Errorf("the string of %d bytes has changed", len(text))
		}
	}
}

func TestIndexFindsEveryNodeAfterSplits(t *testing.T) {
	x, random := newIndex(newStorage(t)), rand.New(rand.NewPCG(1, 1))
	hashes := make([]uint32, 200_000)
	for id := range hashes {
		hashes[id] = random.Uint32()
		x.add(hashes[id], nodeID(id))
	}
	for id, hash := range hashes {
		if !slices.Contains(slices.Collect(x.candidates(hash)), nodeID(id)) {
			t.Fatalf("node %d is lost", id)
		}
	}
}

func TestQueuePopsInOrder(t *testing.T) {
	q, random := newQueue(newStorage(t)), rand.New(rand.NewPCG(1, 1))
	waiting := map[nodeID]entry{}
	for id := range nodeID(1500) {
		waiting[id] = entry{random.IntN(20), random.Int32N(3), id}
		q.push(id, waiting[id].priority, int(waiting[id].tieBreak))
		for !q.isEmpty() && (random.IntN(3) == 0 || id == 1499) {
			first, _ := q.pop()
			for _, other := range waiting {
				if other.before(waiting[first]) {
					t.Fatalf("%+v came before %+v", waiting[first], other)
				}
			}
			delete(waiting, first)
		}
	}
	if len(waiting) != 0 {
		t.Errorf("%d entries are lost", len(waiting))
	}
}
