package pdb

import (
	"testing"
	"unsafe"

	"slidesolver/internal/puzzle/sliding"
)

func TestVectorsFindTheEntriesThatLocateDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	if FastestKernel() != AVX512 {
		t.Skip("needs AVX-512")
	}
	// Their small tables have patterns of 1 to 8 tiles.
	for _, shape := range []sliding.Shape{{Width: 2, Height: 3}, {Width: 3, Height: 3}, {Width: 2, Height: 5}, fifteenPuzzle(), {Width: 2, Height: 12}, {Width: 5, Height: 5}} {
		plan, blobs := smallSet(t, Class{Shape: shape})
		for _, partition := range plan.Assemble(blobs).Partitions {
			for _, count := range []int{1, 8, 17, BatchSize - 16} {
				b, states := randomBatch(partition, count)
				var after [BatchSize]PatternState
				partition.LocateBatch(Portable, b, count, states, nil)
				partition.LocateBatch(AVX512, b, count, states, &after)
				for i, number := range b.Live[:count] {
					want := b.Probes[i]
					word := b.Words[number] + uintptr(want.Bit%64/32*4)
					if after[number] != want.State || b.Bits[number] != uint64(want.Bit) || word != uintptr(unsafe.Pointer(want.Word)) {
						t.Fatalf("on %v, query %d gives the state %x and entry %d, want %+v", shape, number, after[number], b.Bits[number], want)
					}
				}
			}
		}
	}
}
