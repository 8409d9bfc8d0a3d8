//go:build !amd64 && !arm64

package learned

import "slidesolver/internal/puzzle/sliding"

type kernel uint8

const plainGo kernel = 0

func fastestKernel() kernel { return plainGo }

func (p *patch) sum(s *SubBoard, grid Grid, blank int, windows uint32) {
	p.sumInGo(s, grid, blank, windows)
}

func (p *patch) change(w *Weights, move sliding.Move, before, after Code, windows uint32) int32 {
	return p.changeInGo(w, move, before, after, windows)
}
