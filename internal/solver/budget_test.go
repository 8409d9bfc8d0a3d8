package solver

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/missionaries"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

var problems = flag.Int("problems", 60, "how many seeded problems to prove under half as many nodes again")

var oneSolver = sync.OnceValue(func() *Solver { return New(tablecache.New(tablecache.Config{BuildsOnlyAhead: true})) })

// sharedSolver saves building the small tables of many shapes again for each test. Those still take too long for a short run.
func sharedSolver(t *testing.T) *Solver {
	t.Helper()
	if testing.Short() {
		t.Skip("builds the tables of many shapes")
	}
	return oneSolver()
}

// drawProblem takes its size, metric, goal and depth from the whole range that a plan tells apart.
func drawProblem(random *rand.Rand) sliding.Problem {
	shapes := [][2]int{{3, 3}, {4, 3}, {4, 4}, {4, 4}, {7, 2}, {5, 4}, {5, 5}, {5, 5}, {6, 6}, {10, 10}, {30, 3}, {40, 40}, {9, 1}}
	size := shapes[random.IntN(len(shapes))]
	shape, metric := sliding.Shape{Width: size[0], Height: size[1]}, sliding.Metrics()[random.IntN(3)/2]
	goal := sliding.Goal{Board: sliding.BlankLast.Board(shape)}
	switch random.IntN(5) {
	case 0:
		goal.Mask = sliding.MaskNames()[random.IntN(3)].Mask(shape)
	case 1:
		goal = slidingtest.RandomProblem(random, shape, []int{3, shape.Cells(), 3 * shape.Cells()}[random.IntN(3)], 0, metric).Goal
	}
	return sliding.Problem{Start: sliding.NewShuffler(random.Uint64()).Walk(goal.Board, 10+random.IntN(12*min(shape.Width, 6))), Goal: goal, Metric: metric}
}

func TestAProofOfNNodesSucceedsUnderHalfAsManyAgain(t *testing.T) {
	s, random := sharedSolver(t), rand.New(rand.NewPCG(9, 9))
	count, proven := *problems, 0
	check := func(name string, p Puzzle, ample int64) {
		solve(s, p, Options{}, 6000) // so that both runs have the same tables
		whole := solve(s, p, Options{}, ample)
		if !whole.Optimal() {
			return
		}
		proven++
		most := whole.Expanded*3/2 + 5000
		if got := solve(s, p, Options{}, most); !got.Optimal() || got.BestCost != whole.BestCost {
			t.Errorf("%s is proven in %d nodes by %v, but %d give %+v", name, whole.Expanded, whole.Algorithm, most, got.Outcome)
		}
	}
	for i := range count {
		p := drawProblem(random)
		check(fmt.Sprintf("problem %d (%v, %s, masked: %v)", i, p.Start.Shape, p.Metric, p.Goal.Mask != nil), Sliding{p}, int64(3_000_000/p.Start.Cells()))
	}
	for side := 3; side <= 9; side++ {
		row, _ := blackwhite.Parse(strings.Repeat("B", side) + "_" + strings.Repeat("W", side))
		check(row.String(), BlackWhite{row}, 200_000)
		check("a crossing", Missionaries{missionaries.Puzzle{Missionaries: 20 * side, Cannibals: 20 * side, Boat: side, Rule: missionaries.Eaten}}, 200_000)
	}
	if proven < count/2 {
		t.Errorf("only %d of %d were proven at all", proven, count)
	}
}

func TestAnUnprovenAnswerNamesItsLimit(t *testing.T) {
	s, random := sharedSolver(t), rand.New(rand.NewPCG(10, 10))
	for range 60 {
		p := drawProblem(random)
		for _, nodes := range []int64{1, 4, 18, 300} {
			if got := solve(s, Sliding{p}, Options{}, nodes); !got.Optimal() && got.StoppedBy != limit.MaxNodes || got.Expanded > nodes {
				t.Errorf("%+v under %d nodes: %+v", p, nodes, got.Outcome)
			}
		}
	}
}
