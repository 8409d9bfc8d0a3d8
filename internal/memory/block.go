package memory

import "unsafe"

// Block is zeroed memory outside the Go heap. Whoever calls Map must reserve it in
// the ledger first. Make does both.
type Block struct {
	// Bytes is the usable part.
	Bytes   []byte
	mapping []byte
}

// Map gets size bytes from the system.
func Map(size int64) (Block, error) {
	countMapped(size)
	block, err := mapPages(size)
	if err != nil {
		countMapped(-size)
	}
	return block, err
}

// Unmap gives the block back to the system.
func (b Block) Unmap() {
	b.unmapPages()
	countMapped(-int64(len(b.Bytes)))
}

// View returns the block as an array of T, which must hold no pointers.
func View[T any](block Block) []T {
	count := int64(len(block.Bytes)) / SizeOf[T](1)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(block.Bytes))), count)
}
