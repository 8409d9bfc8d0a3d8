package partial

import (
	"math"
	"math/bits"
	"sync"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/deepening"
)

// visit says that a board was put on the stack with so many moves left.
type visit struct {
	board     board
	movesLeft uint64
}

// repeat takes the place of the moves left, in a visit that need not be made.
const repeat = math.MaxUint64

// visited is a transposition table. Among tiles that do not count, the blank has many
// equal routes between any two cells, and without it the tree would have each
// combination of them. It holds whole boards, so it may forget a visit but never mistakes one.
//
// A board is a repeat if it was visited with no fewer moves left. In this iteration, that visit
// searches all that this one could. In an earlier one, it came by a shorter path, so this path is not optimal.
type visited struct {
	mu      sync.Mutex
	account *memory.Account
	slots   []visit
	// written counts the writes since the table last grew.
	written int
	// fetched keeps the compiler from dropping reads that are only there to fill the cache.
	fetched uint64
}

const (
	fewestSlots = 1 << 9
	mostSlots   = 1 << 21
	growth      = 8
)

// hashBelow is the board's slot in a table of some size.
func (b *board) hashBelow(size int) int {
	const a, c, d = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9
	high, low := bits.Mul64(b[0]+b[1]*c+b[2]*d, a)
	slot, _ := bits.Mul64((high^low)*c, uint64(size))
	return int(slot)
}

// dropRepeats marks the visits that are repeats, and records the others.
func (v *visited) dropRepeats(visits []visit) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.written >= len(v.slots) {
		v.grow()
	}
	if len(v.slots) == 0 {
		return
	}
	var slots [deepening.MaxChildren]*visit
	for i := range visits {
		slots[uint8(i)] = &v.slots[visits[i].board.hashBelow(len(v.slots))]
	}
	fetched := v.fetched
	for _, slot := range slots[:len(visits)] {
		fetched += slot.movesLeft
	}
	v.fetched = fetched
	for i, slot := range slots[:len(visits)] {
		if next := &visits[i]; slot.board == next.board && slot.movesLeft >= next.movesLeft {
			next.movesLeft = repeat
		} else {
			*slot = *next
			v.written++
		}
	}
}

// grow starts again with a larger table, if memory allows.
func (v *visited) grow() {
	v.written = 0
	size := min(max(growth*len(v.slots), fewestSlots), mostSlots)
	if size <= len(v.slots) || size > fewestSlots && memory.SizeOf[visit](size) > v.account.SpeedShare() {
		return
	}
	if larger, err := memory.Make[visit](v.account, size); err == nil {
		memory.Free(v.account, v.slots)
		v.slots = larger
	}
}
