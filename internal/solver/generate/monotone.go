package generate

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
)

// monotoneSampler makes walks of a length in the band that raise the estimate
// on nearly every move. The walk is an upper bound on the distance and the estimate
// a lower one, so a proof only has to close the slack between them.
//
// Slack makes a board more like a shuffled one, and its proof costlier. So it
// falls when a proof costs too much, and rises when no walk can be found.
type monotoneSampler struct {
	*drawing
	walk  *walk
	stack []branch
	// length is that of the present walk.
	length, slack int
	proofNodes    int64
}

// branch is one move of a walk, with the moves after it that are yet to be tried. Of many slides, it keeps a random few.
type branch struct {
	made    sliding.Slide
	untried [sliding.MoveCount]sliding.Slide
	left    uint8
}

func newMonotoneSampler(d *drawing) *monotoneSampler {
	const mostSlack, firstProofNodes = 8, 20_000
	s := &monotoneSampler{drawing: d, walk: newWalk(d.Band), proofNodes: firstProofNodes}
	if !d.isBySlides() { // proofs by slides are too weak to close much slack
		s.slack = min(2+d.Least/10*2, mostSlack)
	}
	return s
}

func (s *monotoneSampler) try() (sample Sample, cost float64, err error) {
	const failuresPerSlack = 20
	if s.length = s.aim(); s.length >= len(s.stack) {
		memory.Free(s.account, s.stack)
		s.stack, err = memory.Make[branch](s.account, s.length+1)
	}
	for failures, found := 0, false; err == nil && !found; failures++ {
		if failures > 0 && failures%failuresPerSlack == 0 {
			s.slack += 2
		}
		found, err = s.search()
	}
	if err != nil || s.walk.estimate() == s.length {
		return Sample{s.walk.board(), s.length, Guided}, 0, err
	}
	if sample, err = s.proven(Candidate{Board: s.walk.board(), Ceiling: s.length, MaxNodes: s.proofNodes}, Guided); sample.Tiles == nil {
		// If less slack proves impossible, this much comes back with more nodes.
		s.slack, s.proofNodes = max(s.slack-2, 0), s.proofNodes+s.proofNodes/4
	}
	return sample, 1, err
}

// search is depth first, in random order. A dead end is usually made long before
// it is met, so when the search stalls it gives up its last moves wholesale, and
// more of them each time.
func (s *monotoneSampler) search() (found bool, err error) {
	const stallAfter, mostStalls = 200, 12
	s.walk.restart()
	s.open(0, sliding.Slide{Move: noMove})
	depth, deepest, sinceDeepest, stalls := 0, 0, 0, 0
	// backUpTo is below depth while moves are being taken back after a stall.
	backUpTo := s.length
	for depth < s.length {
		if err := s.yieldToExpand(); err != nil || stalls > mostStalls {
			return false, err
		}
		at := &s.stack[depth]
		switch {
		case depth > backUpTo || depth < backUpTo && at.left == 0:
			if depth == 0 {
				return false, nil
			}
			s.walk.step(at.made.Reverse())
			depth--
		case depth == backUpTo:
			s.open(depth, at.made)
			backUpTo = s.length
		case sinceDeepest > stallAfter<<(stalls/2):
			stalls, sinceDeepest = stalls+1, 0
			backUpTo = max(depth-4<<stalls, 0)
		default:
			sinceDeepest++
			if s.tryNextMove(depth) {
				depth++
			}
			if depth > deepest {
				deepest, sinceDeepest, stalls = depth, 0, 0
			}
		}
	}
	return true, nil
}

// open lists the moves that keep the blank near enough to get home, if it has to.
func (s *monotoneSampler) open(depth int, made sliding.Slide) {
	b := &s.stack[depth]
	onward := s.walk.onward(made.Move, s.length-depth, s.random)
	b.made, b.left = made, uint8(copy(b.untried[:], onward))
}

// tryNextMove makes a move that keeps the slack spread evenly over the walk. It takes back one that does not.
func (s *monotoneSampler) tryNextMove(depth int) bool {
	at := &s.stack[depth]
	at.left--
	move, length := at.untried[at.left], depth+1
	s.walk.step(move)
	if length-s.walk.estimate() > min(s.slack, s.slack*length/s.length+1) {
		s.walk.step(move.Reverse())
		return false
	}
	s.open(length, move)
	return true
}
