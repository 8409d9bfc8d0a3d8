package beam_test

import (
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

func shortenSlides(t *testing.T, puzzle sliding.Puzzle, nodes int64) []sliding.Move {
	t.Helper()
	p := puzzle.Problem()
	p.Metric = sliding.MultiTile
	return solve(t, p, nodes)
}

func TestSlidesAreFewerThanThoseOfTheSingleTileBeam(t *testing.T) {
	skipIfShort(t)
	for _, shape := range []sliding.Shape{{Width: 8, Height: 8}, {Width: 16, Height: 12}, {Width: 30, Height: 30}, {Width: 6, Height: 100}} {
		const nodes = 150_000
		goal := sliding.Spiral.Board(shape)
		p := sliding.Puzzle{Start: sliding.NewShuffler(3).Solvable(goal), Goal: goal}
		got, bySteps := sliding.MultiTile.Cost(shortenSlides(t, p, nodes)), sliding.MultiTile.Cost(shorten(t, p, nodes))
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
