package astar

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/packed"
)

const (
	firstSlotBits = 7
	maxSlotBits   = 32
	// lastMoveShift puts a board's last move in its spare bits.
	lastMoveShift = 61
	// slotsPerYield is about a fifth of a millisecond of growing.
	slotsPerYield = 1 << 15
)

// closedSet holds the boards that A* has expanded, each with the move that led to it.
type closedSet struct {
	limiter *limit.Limiter
	boards  arena[packed.Board]
	// slots is probed linearly from the top bits of a board's hash. A slot has 32
	// bits of the hash above the board's ref, so neither a miss nor growing reads a board.
	slots    []uint64
	slotBits int
	// count may reach capacity before the slots must grow.
	count, capacity int
	// crowded says that capacity was raised in place of growing.
	crowded bool
}

func hashOf(p packed.Board) uint64 { return p.Hash() >> 32 }

func (c *closedSet) firstSlot(hash uint64) int { return int(hash >> ((maxSlotBits - c.slotBits) & 63)) }

// find gives the slot that holds a board, or the empty one where it belongs.
func (c *closedSet) find(tiles packed.Board, hash uint64) *uint64 {
	for i := c.firstSlot(hash); ; i = (i + 1) & (len(c.slots) - 1) {
		slot := &c.slots[i]
		if *slot == 0 {
			return slot
		}
		if *slot>>32 == hash {
			if held := c.boards.at(ref(*slot)); held.Low == tiles.Low && held.High&(1<<lastMoveShift-1) == tiles.High {
				return slot
			}
		}
	}
}

// add closes a state, unless its board is closed already.
func (c *closedSet) add(s *packed.State) (added bool, err error) {
	if c.count == c.capacity {
		if err := c.grow(); err != nil {
			return false, err
		}
	}
	hash := hashOf(s.Tiles)
	slot := c.find(s.Tiles, hash)
	if *slot != 0 {
		return false, nil
	}
	r, err := c.boards.add()
	if err != nil {
		return false, err
	}
	*c.boards.at(r) = packed.Board{Low: s.Tiles.Low, High: s.Tiles.High | uint64(s.Last)<<lastMoveShift}
	*slot = hash<<32 | uint64(r)
	c.count++
	return true, nil
}

// expect starts to fetch the slot of a board that may be added soon.
func (c *closedSet) expect(tiles packed.Board) { prefetch(&c.slots[c.firstSlot(hashOf(tiles))]) }

func (c *closedSet) lastMove(tiles packed.Board) sliding.Move {
	return sliding.Move(c.boards.at(ref(*c.find(tiles, hashOf(tiles)))).High >> lastMoveShift)
}

// grow doubles the slots. Short of memory, it first lets the old ones fill further.
func (c *closedSet) grow() error {
	account, slotBits := c.boards.account, max(firstSlotBits, c.slotBits+1)
	if !c.crowded && c.count > 0 && (slotBits > maxSlotBits || 8<<slotBits > account.Available()) {
		c.crowded, c.capacity = true, len(c.slots)/16*15
		return nil
	}
	if slotBits > maxSlotBits {
		return memory.ErrExhausted
	}
	slots, err := memory.Make[uint64](account, 1<<slotBits)
	if err != nil {
		return err
	}
	old := c.slots
	c.slots, c.slotBits, c.capacity, c.crowded = slots, slotBits, len(slots)/4*3, false
	for i, slot := range old {
		if i%slotsPerYield == slotsPerYield-1 {
			if err := c.limiter.Yield(); err != nil {
				return err
			}
		}
		if slot == 0 {
			continue
		}
		to := c.firstSlot(slot >> 32)
		for slots[to] != 0 {
			to = (to + 1) & (len(slots) - 1)
		}
		slots[to] = slot
	}
	memory.Free(account, old)
	return nil
}
