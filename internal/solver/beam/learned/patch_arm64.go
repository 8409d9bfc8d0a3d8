package learned

import "slidesolver/internal/puzzle/sliding"

// kernel names the instructions that a patch computes with.
type kernel uint8

const (
	plainGo kernel = iota
	neon
)

// Every arm64 processor has NEON.
func fastestKernel() kernel { return neon }

func (p *patch) sum(s *SubBoard, grid Grid, blank int, windows uint32) {
	if p.kernel == plainGo {
		p.sumInGo(s, grid, blank, windows)
		return
	}
	sumNEON(p, &s.weights.Rows[0], &grid[blank], &s.zones[blank], s.stride, windows)
}

func (p *patch) change(w *Weights, move sliding.Move, before, after Code, windows uint32) int32 {
	if p.kernel == plainGo {
		return p.changeInGo(w, move, before, after, windows)
	}
	return changeNEON(p, &w.Rows[before.Row(0)], &w.Rows[after.Row(0)], &p.tileSlots[move][0], windows)
}

//go:noescape
func sumNEON(p *patch, rows *Row, blank *Cell, zone *uint16, stride int, windows uint32)

//go:noescape
func changeNEON(p *patch, before, after *Row, tileSlots *uint8, windows uint32) int32
