package beam_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
)

func TestOnlyTheTilesThatCountAreSolved(t *testing.T) {
	skipIfShort(t)
	random := rand.New(rand.NewPCG(4, 4))
	scattered := make([]bool, 30*24)
	for _, cell := range random.Perm(len(scattered))[:25] {
		scattered[cell] = true
	}
	shape := sliding.Shape{Width: 30, Height: 24}
	for name, mask := range map[string][]bool{"row": sliding.FirstRow.Mask(shape), "fringe": sliding.Fringe.Mask(shape), "scattered": scattered} {
		p := shuffled(10, shape.Width, shape.Height, sliding.SingleTile)
		p.Goal.Mask = mask
		if got, before := len(solve(t, p, 500_000)), len(constructed(t, p)); got > before*4/5 {
			t.Errorf("%s: %d moves, and %d were constructed", name, got, before)
		}
	}
}

func TestAWalkOverALargeBoardIsFollowedBack(t *testing.T) {
	skipIfShort(t)
	goal := sliding.Spiral.Board(sliding.Shape{Width: 90, Height: 70})
	for seed, walk := range []int{800, 800, 1500, 4000} {
		p := sliding.Puzzle{Start: sliding.NewShuffler(uint64(seed)).Walk(goal, walk), Goal: goal}
		if got := len(shorten(t, p, 400*int64(walk))); got > walk {
			t.Errorf("a walk of %d moves took %d to undo", walk, got)
		}
	}
}

// With no node limit, idle workers make tours of their own, and a fickle scheduler calls them back at any time.
func TestToursOnManyThreadsJoinIntoOneSolution(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 50, Height: 40})
	p := sliding.Puzzle{Start: sliding.NewShuffler(1).Walk(goal, 700), Goal: goal}.Problem()
	for _, scheduler := range []limit.Scheduler{limit.Threads(3), limittest.NewFickle(2)} {
		l, ledger := limit.New(t.Context(), limit.Limits{Timeout: 200 * time.Millisecond}, scheduler), memory.NewLedger(1<<30)
		incumbent := constructed(t, p)
		result, err := beam.Shorten(l, ledger.Open(), p, beam.Settings{Incumbent: incumbent, MaxMoves: maxMoves})
		if limit.IsFailure(err) || result.Moves != nil && !p.SolvedBy(result.Moves) || ledger.Used() != int64(cap(result.Moves)) {
			t.Errorf("%d moves, with %d bytes held: %v", len(result.Moves), ledger.Used(), err)
		}
	}
}

// Each three tiles are an island that the blank's way does not touch, or several.
func TestWalksWithFarTilesExchanged(t *testing.T) {
	random, shuffler := rand.New(rand.NewPCG(5, 5)), sliding.NewShuffler(5)
	for range 40 {
		goal := shuffler.Solvable(sliding.BlankLast.Board(sliding.Shape{Width: 25 + random.IntN(40), Height: 2 + random.IntN(20)}))
		start := shuffler.Walk(goal, random.IntN(400))
		for range random.IntN(4) {
			a := random.IntN(goal.Cells())
			b, c, tiles := (a+1+random.IntN(2))%goal.Cells(), (a+3+random.IntN(1<<random.IntN(6)))%goal.Cells(), start.Tiles
			if tiles[a] != sliding.Blank && tiles[b] != sliding.Blank && tiles[c] != sliding.Blank {
				tiles[a], tiles[b], tiles[c] = tiles[b], tiles[c], tiles[a]
			}
		}
		shorten(t, sliding.Puzzle{Start: start, Goal: goal}, 1<<(8+random.IntN(9)))
	}
}

func TestTheTilesOfAHalfTurnGoRoundOneWay(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 5, Height: 5})
	start := goal.Clone()
	slices.Reverse(start.Tiles)
	const optimal = 156
	if got := len(shorten(t, sliding.Puzzle{Start: start, Goal: goal}, 200_000)); got != optimal {
		t.Errorf("got %d moves, want %d", got, optimal)
	}
}

func TestFewSlidesOnALargeBoardAreTakenBack(t *testing.T) {
	skipIfShort(t)
	for _, test := range []struct {
		width, height, slides int
		seeds                 []uint64
		nodes                 int64
		most                  int
	}{
		{70, 60, 25, []uint64{1, 2, 3}, 20_000, 50},
		{100, 100, 50, []uint64{101, 117}, 200_000, 100}, // no one trace finds the way back on these
		{100, 100, 100, []uint64{103}, 60_000, 10_000},   // nor does any draft, and enough must be left to finish one
	} {
		goal := sliding.BlankLast.Board(sliding.Shape{Width: test.width, Height: test.height})
		for _, seed := range test.seeds {
			random, start := rand.New(rand.NewPCG(seed, 5)), goal.Clone()
			axis := sliding.Move(random.IntN(2))
			for range test.slides {
				turns := slices.DeleteFunc(sliding.MultiTile.AppendSlides(nil, goal.Shape, start.BlankCell()), func(s sliding.Slide) bool { return s.Move%2 == axis })
				start.Play(sliding.Moves(turns[random.IntN(len(turns))]))
				axis = 1 - axis
			}
			if got := sliding.MultiTile.Cost(shortenSlides(t, sliding.Puzzle{Start: start, Goal: goal}, test.nodes)); got > test.most {
				t.Errorf("seed %d: %d slides took %d to undo", seed, test.slides, got)
			}
		}
	}
}
