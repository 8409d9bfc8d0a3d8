package beam_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

// shortenSlides checks all that holds for every answer. The moves are nil if the limit left no time for any.
func shortenSlides(t *testing.T, p sliding.Puzzle, nodes int64, threads int) []sliding.Move {
	t.Helper()
	l, ledger, reported := limit.New(t.Context(), limit.Limits{MaxNodes: nodes}, limit.Threads(threads)), memory.NewLedger(1<<30), 0
	result, err := beam.ShortenSlides(l, ledger.Open(), p, beam.Settings{
		Weights: learned.TrainedBySlides(), ToBeat: math.MaxInt32, MaxMoves: 1 << 22, OnSolution: func(cost int) { reported = cost },
	})
	moves := result.Moves
	if err != nil && limit.ReasonOf(err) != limit.MaxNodes || (err == nil || moves != nil) && !p.SolvedBy(moves) || reported != sliding.MultiTile.Cost(moves) {
		t.Fatalf("%v to %v: %d slides, reported as %d, solved: %t, error: %v", p.Start, p.Goal, sliding.MultiTile.Cost(moves), reported, p.SolvedBy(moves), err)
	}
	for i := 1; i < len(moves); i++ {
		if moves[i] == moves[i-1].Reverse() {
			t.Fatalf("%v: move %d undoes the last", p.Start.Shape, i)
		}
	}
	if spent := l.Effort().Expanded; spent > nodes || ledger.Used() != int64(cap(moves)) {
		t.Fatalf("%v: %d of %d nodes spent; %d bytes held for %d", p.Start.Shape, spent, nodes, ledger.Used(), cap(moves))
	}
	return moves
}

func TestSlidesOnEveryShapeAndGoalUnderAnyNodeLimit(t *testing.T) {
	random, shuffler := rand.New(rand.NewPCG(2, 2)), sliding.NewShuffler(2)
	for range 60 {
		shape := sliding.Shape{Width: 2 + random.IntN(1<<(2+random.IntN(6))), Height: 2 + random.IntN(9)}
		if random.IntN(2) == 0 {
			shape.Width, shape.Height = shape.Height, shape.Width
		}
		goal := shuffler.Solvable(sliding.BlankLast.Board(shape))
		start := shuffler.Solvable(goal)
		if random.IntN(4) == 0 {
			start = shuffler.Walk(goal, 1+random.IntN(2000))
		}
		shortenSlides(t, sliding.Puzzle{Start: start, Goal: goal}, 1<<random.IntN(16), 1)
	}
}

func TestSlidesAreFewerThanThoseOfTheSingleTileBeam(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a million nodes")
	}
	for _, shape := range []sliding.Shape{{Width: 8, Height: 8}, {Width: 16, Height: 12}, {Width: 30, Height: 30}, {Width: 6, Height: 100}} {
		const nodes = 150_000
		goal := sliding.Spiral.Board(shape)
		p := sliding.Puzzle{Start: sliding.NewShuffler(3).Solvable(goal), Goal: goal}
		got, bySteps := sliding.MultiTile.Cost(shortenSlides(t, p, nodes, 1)), sliding.MultiTile.Cost(shorten(t, p, nodes, limit.Threads(1)))
		if got == 0 || got > bySteps*3/4 {
			t.Errorf("%v: %d slides, and %d by single steps", shape, got, bySteps)
		}
	}
}

func TestThreadsDoNotChangeALayerOfSlides(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 7, Height: 5})
	p := sliding.Puzzle{Start: sliding.NewShuffler(4).Solvable(goal), Goal: goal}
	pathOn := func(threads int) []sliding.Move {
		const width, layers = 500, 30
		account := memory.Unlimited().Open()
		defer account.Close()
		capacity := beam.Capacity{Width: width, GridSize: learned.GridSize(goal.Shape), Nodes: width * layers}
		search, err := beam.NewSlideSearch(limit.New(t.Context(), limit.Limits{}, limit.Threads(threads)), account, capacity, goal.Width)
		if err != nil {
			t.Fatal(err)
		}
		defer search.Close()
		err = search.Start(learned.WholeBoard(learned.TrainedBySlides(), p))
		for layer := 0; layer < layers && err == nil; layer++ {
			err = search.Step(width)
		}
		nearest, distance := search.Nearest()
		moves, end := search.Path(layers, nearest), sliding.Puzzle{Start: p.Start.Clone(), Goal: goal}
		if end.Start.Play(moves); err != nil || end.Manhattan() != distance || sliding.MultiTile.Cost(moves) != layers {
			t.Fatalf("%v leads to a distance of %d, not %d: %v", moves, end.Manhattan(), distance, err)
		}
		return moves
	}
	if alone, together := pathOn(1), pathOn(3); !slices.Equal(alone, together) {
		t.Errorf("got %v alone, and %v on three threads", alone, together)
	}
}
