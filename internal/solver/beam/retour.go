package beam

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

const (
	// Many narrow tours beat a few wide ones. They are wider only if the limits pay for this many whole ones.
	plannedTours, widestTour = 40, 40
	// Nothing more is gained once each move has been toured this often.
	mostTours = 512
	// The last segments have this many moves.
	shortestToured = 120
)

// retouring is the state of retour, which its threads share.
type retouring struct {
	*shortening
	width int
	// time and nodes are the limits at first. The clock decides nothing unless isTimed.
	time, nodes float64
	isTimed     bool

	mu sync.Mutex
	// moves is the best solution. It is replaced, and never changed in place.
	moves  []sliding.Move
	random *rand.Rand
	// toured sums the lengths of the segments so far.
	toured int
}

// retour spends the approach's share on more tours, as their length depends much on luck. Each goes between two boards
// on the incumbent, and is spliced in wherever it is no longer, so that their luck adds up.
// Idle workers tour too, unless nodes are the limit: then the moves must not depend on the threads.
func (s *shortening) retour(a *approach) {
	const firstTries = 4
	defer s.restrict(a.share)()
	isTooLong := func() bool { return s.best == nil || len(s.best) > longestHashed }
	for try := 0; try < firstTries && (!s.hasTried || isTooLong()); try++ {
		s.try(a, try%2 == 1, 1, minWidth+try/2)
	}
	if isTooLong() {
		return
	}
	phase, width := s.widths.limiter, s.fitting(min(max(s.affordable(a)/plannedTours, minWidth), widestTour))
	r := &retouring{
		shortening: s, width: width, moves: s.best, random: rand.New(rand.NewPCG(1, 1)),
		time: max(phase.TimeLeft(), 1).Seconds(), nodes: float64(max(phase.NodesLeft(), 1)), isTimed: s.widths.isTimed,
	}
	var isOver atomic.Bool
	group := phase.WorkerGroup()
	defer group.Wait()
	defer isOver.Store(true)
	isRecalled := func() bool { return isOver.Load() || group.ShouldYield() }
	help := func(l *limit.Limiter) {
		for widths, goOn := newWidthControl(l), true; goOn; {
			goOn, _ = r.tourSegment(widths, isRecalled) // the search's own thread meets any limit itself
		}
	}
	for goOn := true; goOn && s.isOpen(); {
		for r.isTimed && group.TryGo(help) {
			continue
		}
		var err error
		goOn, err = r.tourSegment(s.widths, nil)
		s.noteStop(err)
		r.mu.Lock()
		moves := r.moves
		r.mu.Unlock()
		s.accept(moves)
	}
}

// segment is a part of a solution, and how to tour it.
type segment struct {
	before, moves []sliding.Move
	way           direction
	width         int
}

// nextSegment has no moves once enough has been toured. The first are the whole
// solution, which settles the order of its largest loops, and later ones are ever shorter.
func (r *retouring) nextSegment(l *limit.Limiter) segment {
	r.mu.Lock()
	defer r.mu.Unlock()
	whole := len(r.moves)
	left := min(float64(l.NodesLeft())/r.nodes, 1-float64(r.toured)/float64(mostTours*whole))
	if r.isTimed {
		left = min(left, l.TimeLeft().Seconds()/r.time)
	}
	if left <= 0 {
		return segment{}
	}
	const spread = 0.6
	scale := left * spread * (1 + r.random.Float64())
	length := min(int(shortestToured*math.Pow(float64(whole)/shortestToured, scale)), whole)
	first := min(max(r.random.IntN(whole)-length/2, 0), whole-length)
	r.toured += length
	// A width that differs a little takes the beam another way.
	return segment{r.moves[:first], r.moves[first:][:length], r.random.IntN(2) == 0, r.width + r.random.IntN(r.width/2)}
}

// tourSegment reports whether its thread should go on.
func (r *retouring) tourSegment(widths *widthControl, isRecalled func() bool) (goOn bool, err error) {
	next, start := r.nextSegment(widths.limiter), r.problem.Start
	if len(next.moves) == 0 {
		return false, nil
	}
	puzzle, _ := puzzleOf(start.Shape, boxOf(start.Shape).nth(r.problem.After(next.before).Start.BlankCell()), next.moves)
	account := r.account.Open()
	defer account.Close()
	if err := account.Reserve(int64(workBytesPerCell*start.Cells() + spliceBytesPerMove*len(next.moves) + 2*longestHashed)); err != nil {
		return false, err
	}
	widths.plan(1, 0, next.width)
	p, err := r.newPass(account, widths, len(next.moves)*11/10+1) // a longer tour may still have shorter parts
	if err != nil {
		return false, err
	}
	defer p.search.Close()
	p.isRecalled = isRecalled
	if err := p.setBoard(next.way.orient(puzzle), tourCopies); err != nil {
		return false, err
	}
	if p.tour(); p.board.distance == 0 {
		other := slices.Concat(next.before, next.way.forward(p.board.moves))
		r.mu.Lock()
		defer r.mu.Unlock()
		r.moves = splice(start, r.moves, other, len(next.before))
	}
	return p.err == nil, p.err
}
