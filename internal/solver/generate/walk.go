package generate

import (
	"math"
	"math/rand/v2"
	"slices"

	"slidesolver/internal/puzzle/sliding"
)

// walkSampler makes random walks from the goal that never turn straight back. A walk's length bounds its
// board's distance, and a proof says whether it is that. No estimate steers the walk, so its boards are about
// as hard as others at their distance, though one with many optimal solutions is the more likely.
type walkSampler struct {
	*drawing
	walk *walk
	// length is kept until a walk of it succeeds, so that the longer ones of a band get their share.
	length int
}

// Pattern databases serve boards of up to this size.
const tableCells = 25

// newWalkSampler returns nil where a board would cost more than so much, or next to no walk is a shortest path.
// No estimate of slides makes their proofs quick enough.
func newWalkSampler(d *drawing, costPerBoard float64) sampler {
	const proofsPerBoard = 5 // of the whole walk, or as much for its beginnings
	s := &walkSampler{d, newWalk(d.Band), d.aim()}
	shuffled := d.Goal.Cells() * (d.Goal.Width + d.Goal.Height) / 3 // the Manhattan distance of such a board
	if d.isBySlides() || d.Least > shuffled || proofsPerBoard*s.cost(d.farthestAim()) > costPerBoard {
		return nil
	}
	return s
}

// try proves the walk's beginnings on the way. Each is a shortest path if the whole
// is, so most walks fail at a length whose proof costs next to nothing.
func (s *walkSampler) try() (sample Sample, cost float64, err error) {
	const firstProof, betweenProofs = 24, 4
	length := s.length
	s.walk.restart()
	for made, last := 0, noMove; ; made++ {
		if made == length || made >= firstProof && (length-made)%betweenProofs == 0 {
			sample, err = s.proven(Candidate{Board: s.walk.board(), Ceiling: made, WithTables: s.Goal.Cells() <= tableCells}, Walk)
			if cost += s.cost(made); err != nil || sample.Distance < made {
				return Sample{}, cost, err
			} else if made == length {
				s.length = s.aim()
				return sample, cost, nil
			}
		}
		onward := s.walk.onward(last, length-made, s.random)
		if err := s.yieldToExpand(); err != nil || len(onward) == 0 { // the blank may be unable to get home
			return Sample{}, cost + s.cost(0), err
		}
		s.walk.step(onward[0])
		last = onward[0].Move
	}
}

// cost predicts that of a proof from the number of walks of its length. The
// constants are fitted to boards from 4x4 to 100x100, with the small tables or none.
func (s *walkSampler) cost(length int) float64 {
	const least, growth, usualWithTables, usualWithout = 0.1, 0.29, 31, 23
	branching := 3 - 2/float64(s.Goal.Width) - 2/float64(s.Goal.Height)
	logWalks, usual := float64(length)*math.Log(branching), float64(usualWithTables)
	if s.Goal.Cells() > tableCells {
		usual = usualWithout
	}
	return least*(1+float64(s.Goal.Cells())/100) + math.Exp(growth*(logWalks-usual))
}

// walk is a board on its way from a band's goal, by the slides of its metric.
type walk struct {
	band      Band
	cursor    *sliding.Cursor
	goalState []byte
	// blank is where the blank is, and home where the goal has it.
	blank, home int
	slides      []sliding.Slide
}

func newWalk(b Band) *walk {
	var h sliding.Heuristic = sliding.LinearConflict{}
	if b.isBySlides() {
		h = sliding.Misplaced{} // the cheapest, as it is not read
	}
	cursor := sliding.NewCursor(sliding.Puzzle{Start: b.Goal, Goal: b.Goal}, h)
	return &walk{band: b, cursor: cursor, goalState: cursor.AppendState(nil), blank: b.Goal.BlankCell(), home: b.Goal.BlankCell()}
}

func (w *walk) board() sliding.Board { return w.cursor.Board() }

// estimate is a lower bound on the distance.
func (w *walk) estimate() int {
	if w.band.isBySlides() {
		return sliding.Puzzle{Start: w.board(), Goal: w.band.Goal}.LeastSlides()
	}
	return w.cursor.Estimate()
}

func (w *walk) restart() {
	w.cursor.SetState(w.goalState)
	w.blank = w.home
}

func (w *walk) step(slide sliding.Slide) {
	for range slide.Steps {
		w.cursor.Make(slide.Move)
	}
	w.blank = slide.End(w.band.Goal.Shape, w.blank)
}

// onward lists, in random order, the slides that may follow the last move, and that let the blank get
// home within the moves that are left, if it has to. The list lasts until the next call.
func (w *walk) onward(last sliding.Move, movesLeft int, random *rand.Rand) []sliding.Slide {
	w.slides = w.band.appendOnward(w.slides[:0], w.blank, last)
	if b := w.band; b.BlankAtGoal {
		w.slides = slices.DeleteFunc(w.slides, func(slide sliding.Slide) bool {
			return b.Metric.BlankCost(b.Goal.Shape, slide.End(b.Goal.Shape, w.blank), w.home) >= movesLeft
		})
	}
	random.Shuffle(len(w.slides), func(i, j int) { w.slides[i], w.slides[j] = w.slides[j], w.slides[i] })
	return w.slides
}
