package learned

import (
	"math/bits"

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

// sumInGo computes the neurons of some windows round the blank.
func (p *patch) sumInGo(s *SubBoard, grid Grid, blank int, windows uint32) {
	for ; windows != 0; windows &= windows - 1 {
		window := bits.TrailingZeros32(windows)
		sum := &p.sums[window]
		*sum = Row{}
		for _, row := range s.windowRows(grid, blank+int(p.centres[window])) {
			for channel, weight := range &s.weights.Rows[row] {
				sum[channel] += weight
			}
		}
		p.outputs[window][0] = sum.output()
	}
}

// changeInGo is what a move does to the output of some summed windows, when the
// tile's code goes from before to after.
func (p *patch) changeInGo(w *Weights, move sliding.Move, before, after Code, windows uint32) (change int32) {
	for ; windows != 0; windows &= windows - 1 {
		window := bits.TrailingZeros32(windows)
		lost, gained := &w.Rows[before.Row(int(p.tileSlots[move][window]))], &w.Rows[after.Row(int(p.blankSlots[window]))]
		sum := p.sums[window]
		for channel := range sum {
			sum[channel] += gained[channel] - lost[channel]
		}
		change += sum.output() - p.outputs[window][0]
	}
	return change
}

// output is the part of the score that a window with these neurons gives.
func (r *Row) output() (output int32) {
	for channel := range Channels / 2 {
		adds, takes := int32(max(r[channel], 0)), int32(max(r[channel+Channels/2], 0))
		output += adds*adds - takes*takes
	}
	return output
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
