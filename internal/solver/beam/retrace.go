package beam

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// draft is slides that take the blank home, but may leave some tiles wrong.
//
// A trace that takes back two crossing slides in the wrong order leaves pairs of tiles exchanged, and it takes
// hundreds of slides to bring far ones together. It costs none to trace that part again with better luck.
type draft struct {
	moves []sliding.Move
	// score counts the slides and the kinks that they leave, and distance is what they leave.
	score, distance int
}

// retracing is the state of retrace.
type retracing struct {
	*shortening
	// kinks is the score of the start.
	kinks  int
	random *rand.Rand
}

// retrace tries to take back the slides that have shuffled the board, by drafts from both ends in turn, and accepts those that leave
// nothing. It returns the best, which has no moves unless a trace has removed much of the score or nearly all of the distance.
// It leaves enough of the limits to finish some distance by single steps.
func (s *shortening) retrace(account *memory.Account, toFinish int) (best draft) {
	// The best draft, the current one and a revision's moves are held at once, the last in lists that double.
	const leastShare, mostShare, finishingWidth, tries, mostDrafts, copies = 0.25, 0.7, 16, 2, 32, 6
	shape := s.puzzle.Start.Shape
	if account.Reserve(int64(copies*min(s.cost, mostTraced)*max(shape.Width, shape.Height))) != nil {
		return best
	}
	defer s.restrict(min(max(1-finishingWidth/float64(1+s.widths.affordableInAll(tourLayers(toFinish))), leastShare), mostShare))()
	r := retracing{s, int(newTracer(newBoard(s.puzzle, nil)).kinks()), rand.New(rand.NewPCG(1, 1))}
	var err error
	for i := 0; i < mostDrafts && err == nil && s.isOpen() && (best.moves != nil || i < tries); i++ {
		var d draft
		d, err = r.traceBetween(account, nil, nil, i%2 == 1)
		if err == nil && (best.moves != nil || d.score <= r.kinks*3/4 || d.distance <= s.distance/8) {
			if d, err = r.revise(account, d); best.moves == nil || best.distance > 0 && d.score < best.score {
				best = d
			}
		}
		if d.distance == 0 && len(d.moves) <= s.MaxMoves && !limit.IsFailure(err) {
			best, err = d, cmp.Or(s.acceptJoined(forward, d.moves, nil), err)
		}
		s.noteStop(err)
	}
	return best
}

// revise traces random parts of a draft again, and keeps what scores no worse, until nothing is wrong or that stops helping.
func (r retracing) revise(account *memory.Account, d draft) (_ draft, err error) {
	const mostFailures, leastShare, mostShare = 12, 0.1, 0.8
	for failures := 0; failures < mostFailures && d.distance > 0 && err == nil; failures++ {
		steps := len(d.moves)
		length := int(float64(steps) * (leastShare + (mostShare-leastShare)*r.random.Float64()))
		end := r.random.IntN(steps + length + 1)
		var revised draft
		revised, err = r.traceBetween(account, d.moves[:max(end-length, 0)], d.moves[min(end, steps):], r.random.IntN(2) == 0)
		if revised.score < d.score {
			failures = 0
		}
		if revised.score <= d.score || revised.distance == 0 {
			d = revised
		}
	}
	return d, err
}

// traceBetween makes a draft that begins and ends with some moves. The trace aims at the
// board that the later ones take to the goal, so it sees all that the whole draft leaves wrong.
func (r retracing) traceBetween(account *memory.Account, earlier, later []sliding.Move, way direction) (draft, error) {
	const share, narrowest, fewestChildren = 0.5, 48, 3
	part := sliding.Puzzle{Start: r.puzzle.Start.Clone(), Goal: r.puzzle.Goal.Clone()}
	part.Start.Play(earlier)
	part.Goal.Play(sliding.Undo(slices.Clone(later)))
	b := newBoard(way.orient(part), nil)
	// More slides cross more often, and need a wider beam. One that differs a little goes another way.
	r.widths.plan(share, 0, max(narrowest, r.kinks/scorePerSlide)<<r.random.IntN(2))
	err := trace(r.widths, account, b, r.cost, fewestChildren+uint8(r.random.IntN(3)))
	home := b.blankHome()
	b.walkToward(boxAt(offset{Rows: home.Rows, Columns: b.blankPlace().Columns}), 0)
	b.walkToward(boxAt(home), 0)

	whole := newBoard(r.puzzle, nil)
	whole.playAll(slices.Concat(earlier, way.forward(b.moves), later))
	return draft{whole.moves, int(newTracer(whole).kinks()) + slideCharge*sliding.MultiTile.Cost(whole.moves), whole.distance}, err
}
