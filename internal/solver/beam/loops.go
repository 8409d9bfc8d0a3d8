package beam

import (
	"errors"
	"math/bits"
	"math/rand/v2"

	"slidesolver/internal/puzzle/sliding"
)

// cutLoops takes out of the caller's incumbent all that lies between two visits to one board.
// One that is longer than people or searches make was constructed, and is not worth the time.
func (s *shortening) cutLoops() {
	const longest, yieldEvery = 1 << 16, 1 << 12
	if len(s.best) == 0 || len(s.best) > longest {
		return
	}
	account := s.account.Open()
	defer account.Close()
	// hashes has one for each board on the moves that are kept. latest finds a board by
	// its hash, and forgets few: then the loop is cut at the next board that it repeats.
	var hashes []uint64
	var latest []int32
	indexBits := bits.Len(uint(len(s.best))) + 3
	err := errors.Join(allocate(account, &hashes, len(s.best)+1), allocate(account, &latest, 1<<indexBits), account.Reserve(int64(len(s.best))))
	if err != nil {
		s.noteStop(err)
		return
	}
	b := s.problem.Start.Clone()
	blank, hashes, kept := b.BlankCell(), hashes[:1], make([]sliding.Move, 0, len(s.best))
	for i, move := range s.problem.UntilSolved(s.best) {
		if i%yieldEvery == yieldEvery-1 {
			if s.err = s.limiter.Yield(); s.err != nil {
				return
			}
		}
		next, _ := b.Neighbor(blank, move)
		tile := b.Tiles[next]
		hash := hashes[len(kept)] + keyOf(tile, blank) - keyOf(tile, next)
		b.Tiles[blank], b.Tiles[next], blank = tile, sliding.Blank, next
		slot := &latest[hash>>(64-indexBits)]
		switch earlier := int(*slot); {
		case earlier <= len(kept) && hashes[earlier] == hash:
			hashes, kept = hashes[:earlier+1], kept[:earlier]
		case len(kept) > 0 && hashes[len(kept)-1] == hash:
			hashes, kept = hashes[:len(kept)], kept[:len(kept)-1]
		default:
			hashes, kept = append(hashes, hash), append(kept, move)
			*slot = int32(len(kept))
		}
	}
	if len(kept) < len(s.best) {
		s.accept(kept)
	}
}

// keyOf is a random number for a tile in a cell.
func keyOf(tile sliding.Tile, cell int) uint64 {
	var source rand.PCG
	source.Seed(uint64(tile), uint64(cell))
	return source.Uint64()
}
