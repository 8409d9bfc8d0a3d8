// Package astar is A* tuned for sliding puzzles of up to 25 cells: packed states,
// a bucket queue, and a closed set whose reads are prefetched. It runs on one thread.
package astar

import (
	"cmp"
	"math"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/packed"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
)

// Settings say how to search.
type Settings struct {
	// Heuristic is sliding.Manhattan or sliding.LinearConflict. Tables, which must
	// be for the goal's class, take its place if they are set.
	Heuristic sliding.Heuristic
	Tables    *pdb.Set
	// Weight multiplies h, and the solution is at most that many times as long as
	// the shortest. Zero means 1.
	Weight float64
	// Interrupt ends the search with search.ErrInterrupted when it closes.
	Interrupt <-chan struct{}
	// OnBound, if set, hears each rise of the proven lower bound.
	OnBound func(int)
	// Order and Tracer, which may be nil, are for a search without Tables.
	Order  sliding.Order
	Tracer *search.Tracer[sliding.Move]
}

const nodesPerInterruptCheck = 1 << 12

// Solve searches a solvable puzzle. Its memory stays in the account.
func Solve(l *limit.Limiter, account *memory.Account, p sliding.Puzzle, settings Settings) (search.Result[sliding.Move], error) {
	s := searcher{Settings: settings, limiter: l, account: account}
	s.Weight = cmp.Or(s.Weight, 1)
	if s.Tables == nil {
		space := packed.NewSpace(p, s.Order)
		err := s.run(space, space.Heuristic(s.Heuristic))
		return s.result, err
	}
	frame := pdb.FrameOf(p.Goal)
	space := packed.StandardSpace(frame, p.Start)
	err := s.run(space, space.Patterns(s.Tables))
	frame.Restore(s.result.Moves)
	return s.result, err
}

type searcher struct {
	Settings
	limiter *limit.Limiter
	account *memory.Account
	result  search.Result[sliding.Move]
}

// run expands states in order of their priority, g + weight × h.
//
// Duplicates are dropped when they are popped, not when they are made, which
// halves the reads of the closed set. The heuristic is consistent, so a board is
// first popped by a shortest path. With a weight, it is popped by one at most
// that many times as long, and never reopening it keeps the same promise.
func (s *searcher) run(space *packed.Space, heuristic packed.Heuristic) error {
	current := space.Start
	startH := heuristic.First(&current)
	s.raiseLowerBound(startH, s.Weight*float64(startH))
	open := openList{weight: s.Weight, startH: startH, chunks: arena[chunk]{account: s.account}}
	closed := closedSet{limiter: s.limiter, boards: arena[packed.Board]{account: s.account}}
	meter := s.limiter.Meter()
	defer meter.Close()
	if err := open.push(&current, 0, startH); err != nil {
		return err
	}

	trace := newTracing(s.Tracer, s.Weight, current.Tiles, startH)
	defer trace.end()
	var buffer [sliding.MoveCount]packed.Child
	for highest, frontier := 0.0, 1; ; {
		s.result.MaxFrontier = max(s.result.MaxFrontier, frontier)
		from, soon := open.pop(&current)
		frontier--
		if from.priority > highest {
			highest = from.priority
			s.raiseLowerBound(startH, highest)
			meter.Close() // so that the search yields, and OnBound can have stopped it
		}
		if from.h == 0 {
			trace.take(current.Tiles)
			s.result.Moves, s.result.Found = pathTo(&current, space, &closed), true
			return nil
		}
		added, err := closed.add(&current)
		if err != nil {
			return err
		}
		if !added {
			continue
		}
		trace.take(current.Tiles)
		closed.expect(soon)
		if closed.count%nodesPerInterruptCheck == 0 && s.isInterrupted() {
			return search.ErrInterrupted
		}
		if _, err := meter.Yield(1); err != nil {
			return err
		}
		children := space.Children(&current, &buffer)
		meter.Count(1, len(children))
		heuristic.Next(&current, int(from.h), children)
		trace.expand(int(from.g), children)
		frontier += len(children)
		// The last one pushed is popped first.
		for i := range slices.Backward(children) {
			c := &children[i]
			if c.H < int(from.h) {
				closed.expect(c.Tiles)
			}
			if err := open.push(&c.State, int(from.g)+1, c.H); err != nil {
				return err
			}
		}
	}
}

func (s *searcher) isInterrupted() bool {
	select {
	case <-s.Interrupt:
		return true
	default:
		return false
	}
}

// raiseLowerBound takes the least priority that is open. Some state of an optimal
// solution is open too, at no more than weight times that solution's length.
func (s *searcher) raiseLowerBound(startH int, priority float64) {
	const roundingError = 1e-6
	bound := sliding.RoundBound(int(math.Ceil(priority/s.Weight-roundingError)), startH)
	if bound <= s.result.LowerBound {
		return
	}
	s.result.LowerBound = bound
	if s.OnBound != nil {
		s.OnBound(bound)
	}
}

// pathTo follows the closed boards back from the goal.
func pathTo(goal *packed.State, space *packed.Space, closed *closedSet) (moves []sliding.Move) {
	tiles, blank := goal.Tiles, goal.Blank
	for move := goal.Last; move != packed.NoMove; move = closed.lastMove(tiles) {
		moves = append(moves, move)
		tiles, blank = space.Undo(tiles, blank, move)
	}
	slices.Reverse(moves)
	return moves
}
