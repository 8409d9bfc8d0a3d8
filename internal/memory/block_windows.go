package memory

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

func mapPages(size int64) (block, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return block{}, fmt.Errorf("%w: map %d bytes: %w", ErrExhausted, size, err)
	}
	mapping := unsafe.Slice((*byte)(unsafe.Add(nil, address)), size)
	return block{bytes: mapping, mapping: mapping}, nil
}

func (b block) unmapPages() {
	// This fails only for memory that mapPages did not make.
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&b.mapping[0])), 0, windows.MEM_RELEASE)
}
