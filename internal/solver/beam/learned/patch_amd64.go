package learned

import (
	"golang.org/x/sys/cpu"

	"slidesolver/internal/puzzle/sliding"
)

// kernel names the instructions that a patch computes with. A processor that
// has one has all before it.
type kernel uint8

const (
	plainGo kernel = iota
	avx2
	avx512
)

func fastestKernel() kernel {
	switch {
	case cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI:
		return avx512
	case cpu.X86.HasAVX2:
		return avx2
	}
	return plainGo
}

func (p *patch) sum(s *SubBoard, grid Grid, blank int, windows uint32) {
	switch p.kernel {
	case avx512:
		sumAVX512(p, &s.weights.Rows[0], &grid[blank], &s.zones[blank], s.stride, windows)
	case avx2:
		sumAVX2(p, &s.weights.Rows[0], &grid[blank], &s.zones[blank], s.stride, windows)
	default:
		p.sumInGo(s, grid, blank, windows)
	}
}

func (p *patch) change(w *Weights, move sliding.Move, before, after Code, windows uint32) int32 {
	switch p.kernel {
	case avx512:
		return changeAVX512(p, &w.Rows[before.Row(0)], &w.Rows[after.Row(0)], &p.tileSlots[move][0], windows)
	case avx2:
		return changeAVX2(p, &w.Rows[before.Row(0)], &w.Rows[after.Row(0)], &p.tileSlots[move][0], windows)
	}
	return p.changeInGo(w, move, before, after, windows)
}

//go:noescape
func sumAVX2(p *patch, rows *Row, blank *Cell, zone *uint16, stride int, windows uint32)

//go:noescape
func sumAVX512(p *patch, rows *Row, blank *Cell, zone *uint16, stride int, windows uint32)

//go:noescape
func changeAVX2(p *patch, before, after *Row, tileSlots *uint8, windows uint32) int32

//go:noescape
func changeAVX512(p *patch, before, after *Row, tileSlots *uint8, windows uint32) int32
