//go:build unix

package memory

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// mapPages uses huge pages where the system gives them:
// random reads of a large table then miss the TLB far less often.
func mapPages(size int64) (block, error) {
	// Untouched slack costs nothing, and lets the block start on a huge page.
	slack := 0
	if size >= hugePage {
		slack = hugePage
	}
	mapping, err := unix.Mmap(-1, 0, int(size)+slack, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return block{}, fmt.Errorf("%w: map %d bytes: %w", ErrExhausted, size, err)
	}
	bytes := mapping
	if slack > 0 {
		start := int64(-uintptr(unsafe.Pointer(&mapping[0])) % hugePage)
		bytes = mapping[start : start+size : start+size]
		adviseHugePages(bytes)
	}
	return block{bytes: bytes, mapping: mapping}, nil
}

func (b block) unmapPages() {
	_ = unix.Munmap(b.mapping) // fails only for memory that mapPages did not make
}
