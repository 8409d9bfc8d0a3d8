package beam

import (
	"errors"
	"iter"
	"math/bits"
	"math/rand/v2"

	"slidesolver/internal/puzzle/sliding"
)

// A solution of more moves than this was constructed, and it is not worth the time to look for boards on it.
const longestHashed = 1 << 16

// cutLoops takes out of the caller's incumbent all that lies between two visits to one board.
func (s *shortening) cutLoops() {
	const yieldEvery = 1 << 12
	if len(s.best) == 0 || len(s.best) > longestHashed {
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
	hashes, kept := hashes[:1], make([]sliding.Move, 0, len(s.best))
	for i, hash := range hashesAfter(s.problem.Start, s.problem.UntilSolved(s.best)) {
		if i%yieldEvery == yieldEvery-1 {
			if s.err = s.limiter.Yield(); s.err != nil {
				return
			}
		}
		slot := &latest[hash>>(64-indexBits)]
		switch earlier := int(*slot); {
		case earlier <= len(kept) && hashes[earlier] == hash:
			hashes, kept = hashes[:earlier+1], kept[:earlier]
		case len(kept) > 0 && hashes[len(kept)-1] == hash:
			hashes, kept = hashes[:len(kept)], kept[:len(kept)-1]
		default:
			hashes, kept = append(hashes, hash), append(kept, s.best[i])
			*slot = int32(len(kept))
		}
	}
	if len(kept) < len(s.best) {
		s.accept(kept)
	}
}

// spliceBytesPerMove bounds what splice holds for each move that is of use.
const spliceBytesPerMove = 64

// splice returns known, with each part that is no shorter in other replaced by that. Parts
// lie between boards that both pass. Both begin at start, and other is of use only after so many moves.
func splice(start sliding.Board, known, other []sliding.Move, useless int) []sliding.Move {
	otherTimes := make(map[uint64]int, len(other)-useless)
	for i, hash := range hashesAfter(start, other) {
		if i+1 >= useless {
			otherTimes[hash] = i + 1
		}
	}
	spliced, time, otherTime := make([]sliding.Move, 0, len(known)), 0, 0
	for i, hash := range hashesAfter(start, known) {
		if next := otherTimes[hash]; next > otherTime {
			part := known[time : i+1]
			if next-otherTime <= len(part) && otherTime >= useless {
				part = other[otherTime:next]
			}
			spliced, time, otherTime = sliding.Append(spliced, part), i+1, next
		}
	}
	return sliding.Append(spliced, known[time:])
}

// hashesAfter yields each move's index, with a hash of the board after it. That of the start is 0.
func hashesAfter(start sliding.Board, moves []sliding.Move) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		b, blank, hash := start.Clone(), start.BlankCell(), uint64(0)
		for i, move := range moves {
			next, _ := b.Neighbor(blank, move)
			tile := b.Tiles[next]
			hash += keyOf(tile, blank) - keyOf(tile, next)
			b.Tiles[blank], b.Tiles[next], blank = tile, sliding.Blank, next
			if !yield(i, hash) {
				return
			}
		}
	}
}

// keyOf is a random number for a tile in a cell.
func keyOf(tile sliding.Tile, cell int) uint64 {
	var source rand.PCG
	source.Seed(uint64(tile), uint64(cell))
	return source.Uint64()
}
