package analysis

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// proveByBFS is a Prover for small boards.
func proveByBFS(l *limit.Limiter, p sliding.Problem, _, upper int) (search.Result[sliding.Move], error) {
	result, err := search.BFS(l, memory.Unlimited().Open(), sliding.NewSlideCursor(p), search.Settings{})
	if !result.Found || len(result.Moves) >= upper {
		return search.Result[sliding.Move]{LowerBound: min(result.LowerBound, upper)}, err
	}
	return search.Result[sliding.Move]{Moves: sliding.Moves(result.Moves...), Found: true, LowerBound: len(result.Moves)}, err
}

func eachProblem(check func(sliding.Problem, slidingtest.Solutions)) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 40 {
		if p := slidingtest.RandomProblem(random, sliding.Shape{Width: 3, Height: 2}, 3, i%3, sliding.Metrics()[i%2]); p.Solvable() {
			check(p, slidingtest.Solve(p))
		}
	}
}

func TestCountsAreThoseOfBreadthFirstSearch(t *testing.T) {
	eachProblem(func(p sliding.Problem, truth slidingtest.Solutions) {
		l := limit.Standalone(limit.Limits{})
		optimal, _ := proveByBFS(l, p, 0, unbounded)
		list, count, err := Count(l, memory.Unlimited().Open(), p, optimal.Moves, 2, proveByBFS)
		want := truth.Count(p.Start)
		if err != nil || count.Int64() != int64(want) || len(list) != min(want, 2) || !p.SolvedBy(list[len(list)-1]) {
			t.Errorf("%+v has %d solutions, but got %v, %v, %v", p, want, count, list, err)
		}
	})
}

func TestAReviewHasTheTrueDistances(t *testing.T) {
	eachProblem(func(p sliding.Problem, truth slidingtest.Solutions) {
		away := sliding.Moves(p.Metric.AppendSlides(nil, p.Start.Shape, p.Start.BlankCell())[0])
		moves := append(slices.Clone(away), sliding.Undo(away)...)
		got, err := Review(limit.Standalone(limit.Limits{}), memory.Unlimited().Open(), p, moves, proveByBFS)
		var want []int32
		for board := range p.Start.Along(moves) {
			want = append(want, int32(truth.Distance(board)))
		}
		if err != nil || !slices.Equal(got.Distances, want) || len(got.Mistakes) == 0 {
			t.Errorf("%+v: %+v, %v, want the distances %v and a mistake", p, got, err, want)
		}
		if _, err := Review(limit.Standalone(limit.Limits{}), memory.NewLedger(1).Open(), p, moves, proveByBFS); !errors.Is(err, memory.ErrExhausted) {
			t.Errorf("with no memory: %v", err)
		}
	})
}
