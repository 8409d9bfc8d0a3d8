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
	r := roaming{pass: p, course: c, record: p.board.distance}
	for !r.isOver() && p.canWin() {
		kept := r.searchView()
		p.board.playAll(kept)
		r.sinceRecord = sliding.Append(r.sinceRecord, kept)
	}
	p.board.playAll(sliding.Undo(r.sinceRecord))
}

// roaming is the state of roam.
type roaming struct {
	*pass
	course
	// record is the least distance so far, reached stalled layers ago. sinceRecord leads from there to the board.
	record, stalled int
	sinceRecord     []sliding.Move
}

func (r *roaming) isOver() bool { return r.record == 0 || r.stalled > r.stallLimit }

// searchView searches until the best node nears the edge of the view, and returns the moves to go on from.
func (r *roaming) searchView() (kept []sliding.Move) {
	s, view := r.search, viewRound(r.board.blankPlace(), r.area)
	subBoard, guide := r.prepare(view, view.inner(viewMargin, r.area))
	if !r.start(subBoard) {
		return nil
	}
	middle, outside := view.inner(2*viewMargin, r.area), r.board.distance-subBoard.Distance
	recordLayer, recordNode := 0, 0
	for layer, width := 0, 0; ; layer++ {
		if nearest, distance := s.Nearest(); outside+distance < r.record {
			r.record, r.stalled, recordLayer, recordNode = outside+distance, 0, layer, nearest
		}
		if r.stalled++; r.isOver() {
			break
		}
		if layer%guideEvery == 0 {
			best := s.Best()
			if layer >= r.viewLayers || layer > 0 && middle.distance(s.Blank(best).Plus(view.first)) > 0 {
				kept = trusted(s.Path(layer, best), width)
				break
			}
			if guide != nil {
				s.SetPotential(guide(s.Grid(best), r.stalled))
			}
		}
		width = r.widths.width(r.layersLeft(r.record))
		if !r.step(widened(width, r.stalled/(2*widenAfter))) {
			r.stalled = r.stallLimit + 1
			break
		}
	}
	if recordLayer > 0 {
		r.sinceRecord = sliding.Undo(s.Path(recordLayer, recordNode))
	}
	return kept
}

// trusted drops the last moves of a best node, which were chosen without a look at what follows them. A wider beam looks farther.
func trusted(path []sliding.Move, width int) []sliding.Move {
	return slices.Clip(path[:max(len(path)-3*bits.Len(uint(width))/2, len(path)/2)])
}
