// Package beam finds short solutions for boards of any size, in the time that it
// is given. It proves nothing. docs/large-boards.md says more of the method.
//
// A run is one beam search: layer by layer, it keeps the boards that package learned
// scores best, and their number is its width. A pass goes from the start to the goal.
// On a small board it is one run. On a larger one, a coarse phase brings all tiles near
// their homes, short runs solve the outer bands, and one more solves the last square.
// From the top down:
//
//	beam.go       the entry, and the incumbent
//	steps.go      passes of growing width, and then refinement
//	approach.go   the kinds of pass, and the boards that each suits
//	width.go      the width that uses up the time or the nodes
//	pass.go       one pass, and one run
//	search.go     one layer, with the parts in layer.go and threads.go
//	coarse.go     the coarse phase, by the cost in convex.go and potential.go
//	pathbeam.go   a cheaper beam for that phase, with no network
//	bands.go      the outer bands
//	roam.go       a run in a view that follows the blank, for the next two
//	gather.go     a goal in which few tiles count
//	tour.go       a board with trails of wrong cells, with islands.go
//	retour.go     more tours, between boards on the best solution
//	refine.go     searches again between boards on the best solution, after loops.go
//	slides.go     the multi-tile metric, with slidesearch.go and slidesweep.go
//	retrace.go    a large board that few slides have shuffled, with slidetrace.go
package beam

import (
	"cmp"
	"math"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/assign"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/limit"
)

// Settings bounds the solutions that Shorten looks for. Costs are in the problem's metric.
type Settings struct {
	// Incumbent is the best solution so far, or nil. It is shortened too, but never in place.
	Incumbent []sliding.Move
	// UpperBound, unless it is 0, leaves out the solutions that cost as much or more.
	UpperBound int
	// Enough ends the search at a solution that costs no more. It is a lower bound, or above one.
	Enough int
	// MaxMoves bounds the single steps of a solution.
	MaxMoves int
	// OnSolution is told the cost of each better solution. It may be nil.
	OnSolution func(cost int)
}

// Result is what Shorten found. It is valid even with an error.
type Result struct {
	// Moves is nil unless it costs less than the incumbent and the upper bound.
	Moves []sliding.Move
	// SizedBy is the limit that kept the beam from being wider, though it ended a little short of it.
	// If it is MaxNodes, the clock decided nothing, and the moves are the same on any number of threads.
	SizedBy limit.Reason
}

const (
	// Constructing and replaying a move takes about this long.
	perMove = 6 * time.Nanosecond
	// A constructed solution has about this many moves for each step of distance.
	constructedPerStep = 4
	// Besides its searches and its moves, a shortening holds boards, a potential and sub-boards.
	workBytes        = 64 << 10
	workBytesPerCell = max(160, assign.BytesPerCell)
)

// Shorten spends the limiter's time and nodes on a cheaper solution of a solvable problem.
// The moves stay reserved in the account.
func Shorten(l *limit.Limiter, account *memory.Account, p sliding.Problem, settings Settings) (Result, error) {
	s := &shortening{Settings: settings, limiter: l, account: account, problem: p, best: settings.Incumbent, cost: math.MaxInt32}
	if s.best != nil {
		s.cost = p.Metric.Cost(s.best)
	}
	s.UpperBound = min(cmp.Or(s.UpperBound, math.MaxInt32), s.cost)
	if s.UpperBound <= s.Enough || p.Goal.IsMetBy(p.Start) {
		return Result{}, nil
	}
	result := Result{SizedBy: s.run()}
	if s.cost < s.UpperBound {
		result.Moves = s.best
	} else {
		account.Release(s.held)
	}
	if !s.isOpen() {
		result.SizedBy = ""
	}
	return result, s.err
}

// shortening is the work on one problem.
type shortening struct {
	Settings
	limiter *limit.Limiter
	account *memory.Account
	problem sliding.Problem
	// whole leads to one of the problem's goal boards, the only one if isExact. puzzle is cut down to the cells that are wrong.
	whole, puzzle sliding.Puzzle
	isExact       bool
	distance      int
	widths        *widthControl
	// best is the incumbent, which may cost more than the upper bound until it is refined.
	// held is its bytes in the account, and 0 while it is the caller's.
	best []sliding.Move
	cost int
	held int64
	// hasTried says that a pass has been made, so that the incumbent is a fair one.
	hasTried bool
	// err is why no further pass may run.
	err error
}

// run does all the work, and names the limit that sized it.
func (s *shortening) run() limit.Reason {
	steps := len(s.best)
	if s.err = s.limiter.Yield(); s.err != nil {
		return ""
	}
	if s.limiter.TimeLeft()/4 < time.Duration(steps)*perMove {
		return limit.Timeout // any pass would make the answer late
	}
	bytes := int64(workBytes + workBytesPerCell*s.problem.Start.Cells())
	if s.err = s.account.Reserve(bytes); s.err != nil {
		return ""
	}
	defer s.account.Release(bytes)
	whole, isExact := s.problem.Exact()
	if !isExact {
		whole = assign.Puzzle(s.limiter.Portion(1.0/4), s.problem)
	}
	s.whole, s.puzzle, s.isExact = whole, crop(whole), isExact
	s.distance = s.puzzle.Manhattan()
	if isExact && !s.isBySlides() {
		s.Enough = max(s.Enough, s.distance)
	}
	if s.best == nil {
		steps = min(constructedPerStep*s.distance, s.MaxMoves)
	}
	s.widths = newWidthControl(s.searchPhase(steps))
	s.cutLoops()
	switch {
	case !s.isOpen() || whole.Start.IsLine():
		return ""
	case s.isBySlides():
		return s.searchBySlides()
	}
	return s.searchBySteps()
}

func (s *shortening) isBySlides() bool { return s.problem.Metric == sliding.MultiTile }

// isOpen reports that nothing has stopped the search, and that a cheaper solution is wanted.
func (s *shortening) isOpen() bool { return s.err == nil && s.cost > s.Enough }

// searchPhase limits the searches. It ends soon enough to construct the rest of
// a pass that is cut short, and to replay an answer of so many steps.
func (s *shortening) searchPhase(steps int) *limit.Limiter {
	const perCell, fixed = time.Microsecond, time.Millisecond
	left := s.limiter.TimeLeft()
	ending := time.Duration(steps)*perMove + time.Duration(s.puzzle.Start.Cells())*perCell + fixed
	return s.limiter.Phase(limit.Limits{Timeout: left - min(ending, left/4)})
}

// noteStop ends the search for an error, unless that cost only one pass or was the end of the search phase.
func (s *shortening) noteStop(err error) {
	s.err = s.limiter.Err()
	if limit.IsFailure(err) {
		s.err = err
	}
}

// accept makes a solution the incumbent, unless it costs more. It ends at the first goal board that it passes.
func (s *shortening) accept(moves []sliding.Move) {
	if !s.isExact {
		moves = s.problem.UntilSolved(moves)
	}
	cost := s.problem.Metric.Cost(moves)
	if cost > s.cost {
		return
	}
	if s.OnSolution != nil && cost < min(s.cost, s.UpperBound) {
		s.OnSolution(cost)
	}
	s.account.Adopt(int64(cap(moves)) - s.held)
	s.best, s.cost, s.held = moves, cost, int64(cap(moves))
}

// finishBySteps completes some moves with a solution of the puzzle that they leave. It constructs
// one, and shortens that by single steps under a phase of its own.
func (s *shortening) finishBySteps(phase *limit.Limiter, moves []sliding.Move, rest sliding.Puzzle) error {
	if s.problem.Metric.Cost(moves) >= s.cost {
		return nil
	}
	if rest.Start.Equal(rest.Goal) {
		return s.acceptJoined(forward, moves, nil)
	}
	account := s.account.Open()
	defer account.Close()
	constructed, err := construct.Solve(s.limiter, account, crop(rest), s.MaxMoves-len(moves))
	if err == nil {
		err = s.acceptJoined(forward, moves, constructed)
	}
	if err != nil {
		return err
	}
	return s.solveBySteps(phase, moves, rest.Problem(), constructed)
}

// solveBySteps completes some moves with a short solution, in single steps, of the problem that they leave.
func (s *shortening) solveBySteps(phase *limit.Limiter, moves []sliding.Move, rest sliding.Problem, known []sliding.Move) error {
	account := s.account.Open()
	defer account.Close()
	rest.Metric = sliding.SingleTile
	shorter, err := Shorten(phase, account, rest, Settings{Incumbent: known, MaxMoves: s.MaxMoves - len(moves)})
	s.widths.isTimed = s.widths.isTimed || shorter.SizedBy == limit.Timeout || phase.Err() != nil
	if shorter.Moves != nil && !limit.IsFailure(err) {
		return s.acceptJoined(forward, moves, shorter.Moves)
	}
	return err
}

// acceptJoined is accept for the solution of a pass, which is in two parts.
func (s *shortening) acceptJoined(way direction, first, second []sliding.Move) error {
	steps := len(first) + len(second)
	if err := s.account.Reserve(int64(steps)); err != nil {
		return err
	}
	defer s.account.Release(int64(steps))
	s.accept(way.forward(sliding.Append(append(make([]sliding.Move, 0, steps), first...), second)))
	return nil
}
