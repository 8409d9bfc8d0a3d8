package memory

import "unsafe"

// block is zeroed memory outside the Go heap.
type block struct {
	// bytes is the usable part.
	bytes   []byte
	mapping []byte
}

// mapBlock gets bytes from the system. They must have been reserved.
func mapBlock(size int64) (block, error) {
	countMapped(size)
	b, err := mapPages(size)
	if err != nil {
		countMapped(-size)
	}
	return b, err
}

func (b block) unmap() {
	b.unmapPages()
	countMapped(-int64(len(b.bytes)))
}

// View returns some bytes as an array of T, which must hold no pointers.
func View[T any](bytes []byte) []T {
	count := int64(len(bytes)) / SizeOf[T](1)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), count)
}
