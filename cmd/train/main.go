// Train rebuilds the beam's weights from random boards. It is seeded and has a
// fixed number of threads, so the same flags give the same file.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"sync"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

func main() {
	steps := flag.Int("steps", 40_000, "number of gradient steps")
	out := flag.String("out", "weights.bin", "file to write")
	bySlides := flag.Bool("slides", false, "train for the multi-tile metric")
	flag.Parse()
	metric := sliding.SingleTile
	if *bySlides {
		metric = sliding.MultiTile
	}
	if err := save(train(metric, *steps, os.Stderr), *out); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

const (
	// In a step, each thread learns from whole solutions until they hold this many moves.
	threads, movesPerStep = 2, 1000
	// The rate of learning climbs to peakRate in warmUpSteps, and then falls evenly.
	peakRate    = 0.003
	warmUpSteps = 200
	reports     = 20
)

// train learns weights from nothing, and reports its progress to log.
func train(metric sliding.Metric, steps int, log io.Writer) *learned.Weights {
	account := memory.Unlimited().Open()
	defer account.Close()
	model, weights := newModel(rand.New(rand.NewPCG(1, 2))), new(learned.Weights)
	var learners [threads]*learner
	for i := range learners {
		random := rand.New(rand.NewPCG(2, uint64(i)))
		learners[i] = &learner{curriculum: newCurriculum(random), sampler: newSampler(random, account, metric)}
	}
	sums, recent := &learners[0].sums, &learners[0].recent
	for step := range steps {
		model.export(weights)
		var running sync.WaitGroup
		for _, l := range learners {
			running.Go(func() { l.learn(weights, step) })
		}
		running.Wait()
		for _, l := range learners[1:] {
			sums.merge(&l.sums)
		}
		model.descend(sums, float32(peakRate*min(1, float64(step+1)/warmUpSteps)*float64(steps-step)/float64(steps)))
		if (step+1)%max(1, steps/reports) == 0 {
			fmt.Fprintf(log, "step %d of %d: %v\n", step+1, steps, recent)
			*recent = progress{}
		}
	}
	model.export(weights)
	return weights
}

// learner is one thread's part of the training.
type learner struct {
	curriculum curriculum
	sampler    *sampler
	sums       gradient
	recent     progress
}

// learn replaces the sums with the gradient of one step's boards.
func (l *learner) learn(weights *learned.Weights, step int) {
	l.sums = gradient{}
	for searched := 0; searched < movesPerStep; {
		puzzle := l.curriculum.puzzle(step)
		layers, solved := l.sampler.sample(weights, puzzle, &l.sums)
		searched += max(layers, 1) // a walk may end at the goal
		l.recent.add(layers, puzzle.Manhattan(), solved)
	}
}

// progress sums up how well some boards went. The log has only the first thread's, as a sample.
type progress struct{ boards, unsolved, moves, distance int }

func (m *progress) add(moves, distance int, solved bool) {
	m.boards++
	if !solved {
		m.unsolved++
		return
	}
	m.moves, m.distance = m.moves+moves, m.distance+distance
}

func (m *progress) String() string {
	return fmt.Sprintf("%.3f x Manhattan, %d of %d boards unsolved", float64(m.moves)/float64(m.distance), m.unsolved, m.boards)
}

func save(weights *learned.Weights, path string) error {
	var file bytes.Buffer
	if err := weights.Write(&file); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
