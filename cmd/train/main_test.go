package main

import (
	"io"
	"math/rand/v2"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

func TestTrainingIsRepeatable(t *testing.T) {
	if first, second := train(sliding.SingleTile, 3, io.Discard), train(sliding.SingleTile, 3, io.Discard); *first != *second {
		t.Error("two runs gave different weights")
	}
}

func TestTrainingShortensSolutions(t *testing.T) {
	layers := func(metric sliding.Metric, w *learned.Weights) (sum int) {
		account := memory.Unlimited().Open()
		defer account.Close()
		sampler, shuffler := newSampler(rand.New(rand.NewPCG(1, 1)), account, metric), sliding.NewShuffler(1)
		goal := sliding.BlankLast.Board(sliding.Shape{Width: 5, Height: 5})
		for range 20 {
			searched, _ := sampler.sample(w, sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal}, new(gradient))
			sum += searched
		}
		return sum
	}
	for _, metric := range sliding.Metrics() {
		if before, after := layers(metric, train(metric, 0, io.Discard)), layers(metric, train(metric, 60, io.Discard)); after >= before {
			t.Errorf("%s: training took the moves from %d to %d", metric, before, after)
		}
	}
}

func TestRowSumsMatchTheirGoTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	got, want := new(rowSums), new(rowSums)
	for range 100 {
		var window learned.Window
		for i := range window.Rows {
			window.Rows[i] = uint16(random.IntN(learned.RowCount))
		}
		for i := range window.Neurons {
			window.Neurons[i] = int16(random.IntN(2*maxWeight) - maxWeight)
		}
		times := random.Int32N(21) - 10
		got.add(&window, times)
		want.addInGo(&window, times)
	}
	if *got != *want {
		t.Error("the sums differ")
	}
}
