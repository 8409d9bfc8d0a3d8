package partial

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// space is the true distance of each board that a problem's start can reach, by a search too plain to be wrong.
type space struct {
	slidingtest.Solutions
	problem sliding.Problem
}

func explore(p sliding.Problem) space { return space{slidingtest.Solve(p), p} }

// sample is the problem from about so many boards, the farthest among them.
func (s space) sample(count int) (problems []sliding.Problem) {
	boards := []sliding.Board{slices.MaxFunc(s.Boards, func(a, b sliding.Board) int { return s.Distance(a) - s.Distance(b) })}
	for i := 0; i < len(s.Boards); i += max(1, len(s.Boards)/count) {
		boards = append(boards, s.Boards[i])
	}
	for _, board := range boards {
		problems = append(problems, sliding.Problem{Start: board, Goal: s.problem.Goal, Metric: s.problem.Metric})
	}
	return problems
}

// smallProblems has every mix of masks, equal tiles, spare tiles and metrics, on shapes whose spaces can be explored.
func smallProblems() (problems []sliding.Problem) {
	random := rand.New(rand.NewPCG(26, 1))
	for _, name := range []string{"2x2", "3x2", "2x3", "4x2", "2x4", "3x3"} {
		for range 14 {
			shape, metric := shapeOf(name), sliding.Metrics()[random.IntN(2)]
			numbers := random.IntN(6)
			if shape.Cells() > 8 {
				numbers = 2 + random.IntN(3)
			}
			if p := slidingtest.RandomProblem(random, shape, numbers, random.IntN(shape.Cells()), metric); p.Solvable() {
				problems = append(problems, p)
			}
		}
	}
	// On large boards, all tiles but two or three are equal.
	for i, name := range []string{"4x4", "5x3", "5x5", "6x6", "3x12", "18x2", "7x5", "4x4"} {
		shape, numbered := shapeOf(name), 2
		p := slidingtest.RandomProblem(random, shape, 1, []int{0, shape.Cells() / 2}[i/2%2], sliding.Metrics()[i%2])
		if shape.Cells() <= 16 {
			numbered = 3
		}
		for _, board := range []sliding.Board{p.Start, p.Goal.Board} {
			for number := 0; number < numbered; {
				if cell := random.IntN(shape.Cells()); board.Tiles[cell] == 1 {
					board.Tiles[cell], number = sliding.Tile(2+number), number+1
				}
			}
		}
		problems = append(problems, p)
	}
	return problems
}

func shapeOf(name string) (shape sliding.Shape) {
	if _, err := fmt.Sscanf(name, "%dx%d", &shape.Width, &shape.Height); err != nil {
		panic(err)
	}
	return shape
}

// shuffled poses a mask of the usual goal on so many seeded boards.
func shuffled(name string, mask sliding.MaskName, metric sliding.Metric, count int) (problems []sliding.Problem) {
	goal, shuffler := sliding.BlankLast.Board(shapeOf(name)), sliding.NewShuffler(26)
	for range count {
		problems = append(problems, sliding.Problem{Start: shuffler.Solvable(goal), Goal: sliding.Goal{Board: goal, Mask: mask.Mask(goal.Shape)}, Metric: metric})
	}
	return problems
}

func classOf(t testing.TB, p sliding.Problem) Class {
	t.Helper()
	class, isCovered := ClassOf(p)
	if !isCovered {
		t.Fatalf("%+v has no class", p)
	}
	return class
}

func unlimited() *limit.Limiter { return limit.Standalone(limit.Limits{}) }

func newAccount(t testing.TB) *memory.Account {
	account := memory.Unlimited().Open()
	t.Cleanup(account.Close)
	return account
}

func build(t testing.TB, l *limit.Limiter, plan *Plan) (blobs [][]byte) {
	t.Helper()
	for _, recipe := range plan.Blobs() {
		blob, err := recipe.Build(l, newAccount(t), func(float64) {})
		if err != nil || int64(len(blob)) != recipe.Bytes {
			t.Fatalf("%s: %d bytes of %d, %v", recipe.Name, len(blob), recipe.Bytes, err)
		}
		blobs = append(blobs, blob)
	}
	return blobs
}

// tablesOf tells so many tiles from the background in each table.
func tablesOf(t testing.TB, p sliding.Problem, tiles int) *Heuristic {
	t.Helper()
	class := classOf(t, p)
	plan := newPlanner(&class.pattern).plan(tiles)
	return plan.Assemble(build(t, unlimited(), plan))
}

// prove advances until there is a solution, and checks that it solves the problem at the cost that the bound says.
func prove(t testing.TB, l *limit.Limiter, h *Heuristic, p sliding.Problem) (cost int) {
	t.Helper()
	proof, ledger := h.NewProof(p), memory.Unlimited()
	defer proof.Close()
	for account := ledger.Open(); ; {
		result, err := proof.Advance(l, account, search.Bounds{})
		if err != nil {
			t.Fatal(err)
		}
		if !result.Found {
			continue
		}
		if !p.SolvedBy(result.Moves) || p.Metric.Cost(result.Moves) != result.LowerBound {
			t.Fatalf("%+v: %v is no solution that costs %d", p, result.Moves, result.LowerBound)
		}
		return result.LowerBound
	}
}
