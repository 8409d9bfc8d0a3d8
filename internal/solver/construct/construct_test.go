package construct

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

const plenty = 4_000_000

func randomPuzzle(shape sliding.Shape, seed uint64) sliding.Puzzle {
	goal := sliding.BlankLast.Board(shape)
	return sliding.Puzzle{Start: sliding.NewShuffler(seed).Solvable(goal), Goal: goal}
}

func solve(p sliding.Puzzle) ([]sliding.Move, error) {
	return Solve(limit.Standalone(limit.Limits{}), memory.Unlimited().Open(), p, plenty)
}

func requireSolves(t *testing.T, p sliding.Puzzle) []sliding.Move {
	t.Helper()
	moves, err := solve(p)
	if err != nil || !p.SolvedBy(moves) {
		t.Fatalf("%v to %v: not solved (%v)", p.Start, p.Goal, err)
	}
	for i := 1; i < len(moves); i++ {
		if moves[i] == moves[i-1].Reverse() {
			t.Fatalf("%v to %v: move %d undoes the one before", p.Start, p.Goal, i)
		}
	}
	return moves
}

func TestSolvesEveryShapeAndGoal(t *testing.T) {
	random, shuffler := rand.New(rand.NewPCG(1, 1)), sliding.NewShuffler(1)
	for range 5000 {
		shape := sliding.Shape{Width: 1 + random.IntN(9), Height: 1 + random.IntN(9)}
		goal := shuffler.Solvable(sliding.BlankLast.Board(shape))
		requireSolves(t, sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal})
		requireSolves(t, sliding.Puzzle{Start: shuffler.Walk(goal, random.IntN(30)), Goal: goal})
	}
}

func TestSolvesExtremeShapes(t *testing.T) {
	for _, shape := range []sliding.Shape{{Width: 500, Height: 2}, {Width: 3, Height: 400}, {Width: 10_000, Height: 1}, {Width: 100, Height: 100}} {
		requireSolves(t, randomPuzzle(shape, 2))
	}
}

func TestSolvesTheLargestBoardUpsideDown(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 100, Height: 100})
	start := goal.Clone()
	slices.Reverse(start.Tiles)
	requireSolves(t, sliding.Puzzle{Start: start, Goal: goal})
}

// exchanged is a goal with so many random pairs of cells exchanged, and one more if that makes it solvable.
func exchanged(goal sliding.Board, pairs int, random *rand.Rand) sliding.Puzzle {
	p := sliding.Puzzle{Start: goal.Clone(), Goal: goal}
	for ; pairs > 0 || !p.Solvable(); pairs-- {
		i, j := random.IntN(goal.Cells()), random.IntN(goal.Cells())
		p.Start.Tiles[i], p.Start.Tiles[j] = p.Start.Tiles[j], p.Start.Tiles[i]
	}
	return p
}

func TestCyclesSolveEveryShapeAndGoal(t *testing.T) {
	random, shuffler := rand.New(rand.NewPCG(2, 2)), sliding.NewShuffler(2)
	for range 1000 {
		goal := shuffler.Solvable(sliding.BlankLast.Board(sliding.Shape{Width: 2 + random.IntN(14), Height: 2 + random.IntN(14)}))
		p := exchanged(goal, random.IntN(12), random)
		moves, err := solveByCycles(limit.Standalone(limit.Limits{}), memory.Unlimited().Open(), p, plenty)
		if err != nil || !p.SolvedBy(moves) {
			t.Fatalf("%v to %v: not solved (%v)", p.Start, p.Goal, err)
		}
	}
}

// Carrying a tile and back takes at most 12 moves a step with the blank's own
// way, however large the board round it.
func TestFarTilesCostInProportionToTheirDistance(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, side := range []int{25, 60, 100} {
		p := exchanged(sliding.BlankLast.Board(sliding.Shape{Width: side, Height: side}), 3, random)
		if moves := requireSolves(t, p); len(moves) > 12*p.Manhattan() {
			t.Errorf("side %d: %d moves for a distance of %d", side, len(moves), p.Manhattan())
		}
	}
}

func TestSolvedBoardNeedsNoMoves(t *testing.T) {
	goal := sliding.Spiral.Board(sliding.Shape{Width: 7, Height: 6})
	if moves := requireSolves(t, sliding.Puzzle{Start: goal, Goal: goal}); len(moves) != 0 {
		t.Errorf("got %d moves", len(moves))
	}
}

func TestNamesTheLimitThatStoppedIt(t *testing.T) {
	p := randomPuzzle(sliding.Shape{Width: 30, Height: 30}, 3)
	for name, c := range map[string]struct {
		maxMoves int
		memory   int64
		timeout  time.Duration
		want     limit.Reason
	}{
		"fewer moves than the distance": {p.Manhattan() - 1, 1 << 30, 0, limit.MaxMoves},
		"fewer moves than it makes":     {2 * p.Manhattan(), 1 << 30, 0, limit.MaxMoves},
		"little memory":                 {plenty, 10_000, 0, limit.Memory},
		"no time":                       {plenty, 1 << 30, -1, limit.Timeout},
	} {
		_, err := Solve(limit.Standalone(limit.Limits{Timeout: c.timeout}), memory.NewLedger(c.memory).Open(), p, c.maxMoves)
		if limit.ReasonOf(err) != c.want {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func BenchmarkSolve100x100(b *testing.B) {
	p := randomPuzzle(sliding.Shape{Width: 100, Height: 100}, 4)
	var moves []sliding.Move
	for b.Loop() {
		moves, _ = solve(p)
	}
	b.ReportMetric(float64(len(moves))/float64(p.Manhattan()), "moves/manhattan")
}
