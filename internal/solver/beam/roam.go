package beam

import (
	"math/bits"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

// course says what a roaming beam aims at.
type course struct {
	// prepare makes the sub-board of a view, in which the blank must stay within open. The guide may be nil.
	prepare func(view, open box) (*learned.SubBoard, guide)
	// viewLayers is the most layers in one view, and stallLimit the most without progress.
	viewLayers, stallLimit int
	// layersLeft estimates what the whole pass still needs, given the board's distance.
	layersLeft func(distance int) int
}

// roam is run for a board of any size. It searches in a view that follows the blank, until
// the distance is zero or the search stalls, and leaves the board where the distance was least.
func (p *pass) roam(c course) {
	b, s := p.board, p.search
	record, stalled := b.distance, 0
	var sinceRecord []sliding.Move
	for record > 0 && stalled <= c.stallLimit && p.canWin() {
		view := viewRound(b.blankPlace(), p.area)
		subBoard, guide := c.prepare(view, view.inner(viewMargin, p.area))
		if !p.start(subBoard) {
			break
		}
		middle, outside := view.inner(2*viewMargin, p.area), b.distance-subBoard.Distance
		var kept []sliding.Move
		recordLayer, recordNode := 0, 0
		for layer, width := 0, 0; ; layer++ {
			if nearest, distance := s.Nearest(); outside+distance < record {
				record, recordLayer, recordNode, stalled = outside+distance, layer, nearest, 0
			}
			if stalled++; record == 0 || stalled > c.stallLimit {
				break
			}
			if layer%guideEvery == 0 {
				best := s.Best()
				if layer >= c.viewLayers || layer > 0 && middle.distance(s.Blank(best).Plus(view.first)) > 0 {
					kept = trusted(s.Path(layer, best), width)
					break
				}
				if guide != nil {
					s.SetPotential(guide(s.Grid(best), stalled))
				}
			}
			width = p.widths.width(c.layersLeft(record))
			if !p.step(widened(width, stalled/(2*widenAfter))) {
				stalled = c.stallLimit + 1
				break
			}
		}
		if recordLayer > 0 {
			sinceRecord = sliding.Undo(s.Path(recordLayer, recordNode))
		}
		b.playAll(kept)
		sinceRecord = sliding.Append(sinceRecord, kept)
	}
	b.playAll(sliding.Undo(sinceRecord))
}

// trusted drops the last moves of a best node, which were chosen without a look at what follows them. A wider beam looks farther.
func trusted(path []sliding.Move, width int) []sliding.Move {
	return slices.Clip(path[:max(len(path)-3*bits.Len(uint(width))/2, len(path)/2)])
}
