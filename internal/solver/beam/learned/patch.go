package learned

import (
	"math/bits"
	"unsafe"

	"slidesolver/internal/puzzle/sliding"
)

// The patch is the 5x5 cells round the blank: the centres of all windows that
// its next move can change. A set of them is a mask, with a bit for each, row by row.
const (
	patchSide  = 5
	patchCells = patchSide * patchSide
)

// patch holds the neurons of those windows. The assembly knows its layout
// through go_asm.h; the arrays of vectors come first, to be aligned.
type patch struct {
	sums [patchCells]Row
	// outputs holds each window's part of the score, as terms still to be added up.
	outputs [patchCells][16]int32
	// centres is the distance, in a grid, from the blank to each window's centre.
	centres [patchCells]int32
	// blankSlots is the blank's slot in each window, and tileSlots that of the tile that a move slides.
	blankSlots [patchCells]uint8
	tileSlots  [sliding.MoveCount][patchCells]uint8
	// reach is the windows that each set of moves changes.
	reach  [1 << sliding.MoveCount]uint32
	kernel kernel
}

func newPatch() *patch {
	p := &patch{kernel: fastestKernel()}
	for window := range patchCells {
		centre := Offset{window/patchSide - patchSide/2, window%patchSide - patchSide/2}
		p.blankSlots[window] = slotOf(Offset{}.Minus(centre))
		for move := range sliding.MoveCount {
			p.tileSlots[move][window] = slotOf(StepOf(move).Minus(centre))
			changes := p.blankSlots[window] != outside || p.tileSlots[move][window] != outside
			for moves := range p.reach {
				if changes && moves&(1<<move) != 0 {
					p.reach[moves] |= 1 << window
				}
			}
		}
	}
	return p
}

func slotOf(fromCentre Offset) uint8 {
	if fromCentre != fromCentre.Clamp(1) {
		return outside
	}
	return uint8((fromCentre.Rows+1)*3 + fromCentre.Columns + 1)
}

// patchWithin is the cells of the patch round a place that are on a board of some size.
func patchWithin(place, size Offset) (cells uint32) {
	const half = patchSide / 2
	line := uint32(1<<min(patchSide, size.Columns-place.Columns+half) - 1<<max(0, half-place.Columns))
	for row := max(0, half-place.Rows); row < min(patchSide, size.Rows-place.Rows+half); row++ {
		cells |= line << (row * patchSide)
	}
	return cells
}

func (p *patch) setStride(stride int) {
	for window := range patchCells {
		p.centres[window] = int32((window/patchSide-patchSide/2)*stride + window%patchSide - patchSide/2)
	}
}

// The Go kernel works on four neurons at a time, as the 16-bit fields of a word.
// Flipping their sign bits adds 2^15 to each and makes them unsigned. Such words can be
// added as plain numbers: the carries between fields cancel if every true sum fits in its own.
const (
	signBits = 0x8000_8000_8000_8000
	rowWords = Channels / 4
)

func (r *Row) words() *[rowWords]uint64 { return (*[rowWords]uint64)(unsafe.Pointer(r)) }

// sumInGo computes the neurons of some windows round the blank.
func (p *patch) sumInGo(s *SubBoard, grid Grid, blank int, windows uint32) {
	for ; windows != 0; windows &= windows - 1 {
		window := bits.TrailingZeros32(windows)
		var rows [len(WindowRows{})]*[rowWords]uint64
		for i, row := range s.windowRows(grid, blank+int(p.centres[window])) {
			rows[i] = s.weights.Rows[row].words()
		}
		sum := p.sums[window].words()
		// Ten words have nine offsets too many.
		const surplus = 9 * signBits % (1 << 64)
		var halves [2]int32
		for i := range sum {
			word := (rows[0][i] ^ signBits) + (rows[1][i] ^ signBits) + (rows[2][i] ^ signBits) + (rows[3][i] ^ signBits) + (rows[4][i] ^ signBits) +
				(rows[5][i] ^ signBits) + (rows[6][i] ^ signBits) + (rows[7][i] ^ signBits) + (rows[8][i] ^ signBits) + (rows[9][i] ^ signBits) - surplus
			sum[i] = word ^ signBits
			halves[i/(rowWords/2)] += sumOfSquares(word)
		}
		p.outputs[window][0] = halves[0] - halves[1]
	}
}

// changeInGo is what a move does to the output of some summed windows, when the
// tile's code goes from before to after.
func (p *patch) changeInGo(w *Weights, move sliding.Move, before, after Code, windows uint32) (change int32) {
	for ; windows != 0; windows &= windows - 1 {
		window := bits.TrailingZeros32(windows)
		lost, gained := w.Rows[before.Row(int(p.tileSlots[move][window]))].words(), w.Rows[after.Row(int(p.blankSlots[window]))].words()
		sum := p.sums[window].words()
		for adds := range rowWords / 2 {
			takes := adds + rowWords/2
			change += sumOfSquares((sum[adds] ^ signBits) + (gained[adds] ^ signBits) - (lost[adds] ^ signBits))
			change -= sumOfSquares((sum[takes] ^ signBits) + (gained[takes] ^ signBits) - (lost[takes] ^ signBits))
		}
		change -= p.outputs[window][0]
	}
	return change
}

// sumOfSquares is that of the positive neurons in a word whose sign bits are flipped.
func sumOfSquares(word uint64) int32 {
	const evenFields = 0x0000_ffff_0000_ffff
	positive := word & signBits
	word &= positive - positive>>15
	// With a and b in the halves of a word, its product with the halves exchanged has a*a + b*b in the upper one.
	even, odd := word&evenFields, word>>16&evenFields
	return int32((even*bits.RotateLeft64(even, 32) + odd*bits.RotateLeft64(odd, 32)) >> 32)
}

// WindowRows lists the rows that a window sums: one for each slot, and its zone's.
type WindowRows [Slots + 1]uint16

func (s *SubBoard) windowRows(grid Grid, centre int) (rows WindowRows) {
	for line := range 3 {
		for i, cell := range grid[centre+(line-1)*s.stride-1:][:3] {
			rows[3*line+i] = uint16(cell.Code().Row(3*line + i))
		}
	}
	rows[Slots] = s.zones[centre]
	return rows
}
