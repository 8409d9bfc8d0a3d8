package bidirectional

import (
	"math/bits"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/packed"
)

// mark is all that is kept of how a board was reached, in the three bits that a packed
// board leaves free: its side, and 1 plus its depth modulo 3. Neighbours differ in depth
// by 1 at most, so that tells which of them lies toward the root. No board has the mark 0.
type mark uint64

const (
	markShift         = 61
	backwardMark mark = 4
)

func markOf(isBackward bool, depth int) mark {
	if isBackward {
		return backwardMark + markOf(false, depth)
	}
	return mark(1 + depth%3)
}

func (m mark) isBackward() bool { return m&backwardMark != 0 }

// slot is a board with its mark.
type slot packed.Board

func (s *slot) mark() mark    { return mark(s.High >> markShift) }
func (s *slot) isEmpty() bool { return s.mark() == 0 }
func (s *slot) board() packed.Board {
	return packed.Board{Low: s.Low, High: s.High & (1<<markShift - 1)}
}

// reachedSet holds the boards of both sides in one hash table with linear probing,
// so that one read of memory both drops a duplicate and finds a meeting.
type reachedSet struct {
	limiter *limit.Limiter
	account *memory.Account
	slots   []slot
	count   int
	// touched keeps the compiler from dropping the reads of touch.
	touched uint64
}

func (r *reachedSet) firstSlot(board packed.Board) int {
	first, _ := bits.Mul64(board.Hash(), uint64(len(r.slots)))
	return int(first)
}

// touch starts to fetch the slot of a board that will be looked for soon.
func (r *reachedSet) touch(board packed.Board) { r.touched += r.slots[r.firstSlot(board)].Low }

// find gives the slot that holds a board, or the empty one where it belongs.
func (r *reachedSet) find(board packed.Board) *slot {
	for i := r.firstSlot(board); ; i = (i + 1) & (len(r.slots) - 1) {
		if s := &r.slots[i]; s.isEmpty() || s.board() == board {
			return s
		}
	}
}

// add fills the empty slot that find gave.
func (r *reachedSet) add(empty *slot, board packed.Board, m mark) {
	*empty = slot{board.Low, board.High | uint64(m)<<markShift}
	r.count++
}

// makeRoom doubles the table unless so many more boards leave it at most three quarters full.
func (r *reachedSet) makeRoom(boards int) error {
	const fewestSlots, slotsPerYield = 1 << 10, 1 << 14
	if r.count+boards <= len(r.slots)/4*3 {
		return nil
	}
	larger, err := memory.Make[slot](r.account, max(2*len(r.slots), fewestSlots))
	if err != nil {
		return err
	}
	old := r.slots
	r.slots = larger
	for i := range old {
		if i%slotsPerYield == slotsPerYield-1 {
			if err := r.limiter.Yield(); err != nil {
				return err
			}
		}
		if !old[i].isEmpty() {
			*r.find(old[i].board()) = old[i]
		}
	}
	memory.Free(r.account, old)
	return nil
}
