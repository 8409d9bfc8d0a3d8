package idastar

import (
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
)

// Descend is IDA* with a set that is exact. Its first threshold is the optimal length, and it expands only the
// nodes of one solution. Reading the root's distance already walks that way, so no tree is needed.
func Descend(l *limit.Limiter, p sliding.Puzzle, set *pdb.Set, bounds Bounds) (search.Result[sliding.Move], error) {
	moves := set.WayDown(p)
	if bounds.Upper > 0 && len(moves) >= bounds.Upper {
		return search.Result[sliding.Move]{LowerBound: len(moves)}, nil
	}
	meter := l.Meter()
	defer meter.Close()
	bounds.OnIteration.Begin(meter, len(moves))
	for left := len(moves); left > 0; {
		allowed, err := meter.Yield(left)
		if err != nil {
			return search.Result[sliding.Move]{LowerBound: len(moves)}, err
		}
		meter.Count(allowed, allowed)
		left -= allowed
	}
	return search.Result[sliding.Move]{Moves: moves, Found: true, LowerBound: len(moves)}, nil
}
