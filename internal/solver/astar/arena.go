package astar

import (
	"slidesolver/internal/memory"
)

const (
	offsetBits = 18
	maxPages   = 1 << (32 - offsetBits)
	// Pages double from the first size to the last, so that a small search
	// clears little memory and a large one gets huge pages.
	firstPageBytes = 2 << 10
	lastPageBytes  = 4 << 20
)

// ref is a page and an offset in an arena. No value has the ref 0.
type ref uint32

// arena holds values that never move. T holds no pointers, and has at least 16 bytes.
type arena[T any] struct {
	account *memory.Account
	pages   [][]T
	// used counts the values in the last page.
	used int
}

func (a *arena[T]) at(r ref) *T { return &a.pages[r>>offsetBits-1][r&(1<<offsetBits-1)] }

// add returns a new zeroed value.
func (a *arena[T]) add() (ref, error) {
	if len(a.pages) == 0 || a.used == len(a.pages[len(a.pages)-1]) {
		if err := a.addPage(); err != nil {
			return 0, err
		}
	}
	a.used++
	return ref(len(a.pages)<<offsetBits | (a.used - 1)), nil
}

func (a *arena[T]) addPage() error {
	if len(a.pages) == maxPages-1 {
		return memory.ErrExhausted
	}
	bytes, size := min(firstPageBytes<<min(len(a.pages), 16), lastPageBytes), int(memory.SizeOf[T](1))
	page, err := memory.Make[T](a.account, (bytes+size-1)/size)
	if err == nil {
		a.pages, a.used = append(a.pages, page), 0
	}
	return err
}
