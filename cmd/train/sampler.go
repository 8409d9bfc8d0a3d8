package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

const (
	samplerWidth = 48
	// Neighbouring layers show much the same, so only one in this many is used.
	layersPerSample = 2
	// rivals is the number of boards that are drawn from such a layer.
	rivals = 3
	// A beam that comes no nearer doubles its width every widenAfter layers, at
	// most mostDoublings times, and gives up after stall limit layers.
	widenAfter    = 16
	mostDoublings = 4
	stallLimit    = 120
	// failureWeight is the number of rivals that a failure counts for.
	failureWeight = 10
	// One board in unpairedShare is scored without pairs, as the parts of a large board are.
	unpairedShare = 4
)

// sampler solves boards with a narrow beam, and learns from each solution.
//
// The scores of a layer are read as odds: a board is the ancestor of the
// solution with a chance in proportion to exp(-score). The gradient of the log
// likelihood is that of the true ancestor, less that of rivals drawn by those odds.
type sampler struct {
	random *rand.Rand
	metric sliding.Metric
	search search
	scorer *learned.Scorer
	terms  learned.Terms
	drawn  []learned.Cell // the rivals' grids, layer by layer
	odds   []float64
}

// search is a beam whose layers are the moves of some metric.
type search interface {
	Start(*learned.SubBoard) error
	Step(width int) error
	Len() int
	Score(i int) int32
	Grid(i int) learned.Grid
	Nearest() (i, distance int)
	Path(layer, i int) []sliding.Move
}

func newSampler(random *rand.Rand, account *memory.Account, metric sliding.Metric) *sampler {
	const mostLayers = 1 << 16
	s, l := &sampler{random: random, metric: metric, scorer: learned.NewScorer()}, limit.Standalone(limit.Limits{})
	gridSize := learned.PairedGridSize(learned.GridSize(sliding.Shape{Width: longestSide, Height: longestSide}))
	capacity := beam.Capacity{Width: samplerWidth << mostDoublings, GridSize: gridSize, Nodes: samplerWidth * mostLayers}
	var err error
	if metric == sliding.MultiTile {
		s.search, err = beam.NewSlideSearch(l, account, capacity, longestSide)
	} else {
		s.search, err = beam.NewSearch(l, account, capacity)
	}
	must(err)
	return s
}

// must is for the errors of a search that has no limits.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// sample adds a puzzle's gradient to g. It returns the number of layers searched,
// and whether they reached the goal. If not, it learns only that the goal
// should score lower than the start.
func (s *sampler) sample(w *learned.Weights, p sliding.Puzzle, g *gradient) (layers int, solved bool) {
	subBoard, goal := learned.WholeBoard(w, p), learned.WholeBoard(w, sliding.Puzzle{Start: p.Goal, Goal: p.Goal})
	if s.metric != sliding.MultiTile && s.random.IntN(unpairedShare) > 0 {
		subBoard.EnablePairs()
		goal.EnablePairs()
	}
	s.drawn = s.drawn[:0]
	must(s.search.Start(subBoard))
	record, recordLayer := math.MaxInt, 0
	for ; ; layers++ {
		winner, distance := s.search.Nearest()
		if distance == 0 {
			s.learn(subBoard, s.search.Path(layers, winner), g)
			return layers, true
		}
		if distance < record {
			record, recordLayer = distance, layers
		}
		if layers%layersPerSample == 0 {
			s.drawRivals()
		}
		stalled := layers - recordLayer
		must(s.search.Step(samplerWidth << min(mostDoublings, stalled/widenAfter)))
		if stalled > stallLimit || s.search.Len() == 0 {
			s.count(subBoard, subBoard.Start, nil, -failureWeight, g)
			s.count(goal, goal.Start, nil, failureWeight, g)
			return layers, false
		}
	}
}

// drawRivals draws boards at even spaces along the layer's summed odds.
func (s *sampler) drawRivals() {
	best := int32(math.MaxInt32)
	for i := range s.search.Len() {
		best = min(best, s.search.Score(i))
	}
	s.odds = s.odds[:0]
	total := 0.0
	for i := range s.search.Len() {
		total += math.Exp(float64(best-s.search.Score(i)) / learned.ScoreUnit)
		s.odds = append(s.odds, total)
	}
	first := s.random.Float64()
	for rival := range rivals {
		i, _ := slices.BinarySearch(s.odds, total*(first+float64(rival))/float64(rivals))
		s.drawn = append(s.drawn, s.search.Grid(i)...)
	}
}

// learn ranks each sampled ancestor of a solution above the rivals of its layer.
func (s *sampler) learn(subBoard *learned.SubBoard, solution []sliding.Move, g *gradient) {
	ancestor, blank, drawn := slices.Clone(subBoard.Start), subBoard.Blank, s.drawn
	for layer := 0; len(solution) > 0; layer++ {
		if layer%layersPerSample == 0 {
			for range rivals {
				rival := learned.Grid(drawn[:len(ancestor)])
				drawn = drawn[len(rival):]
				s.count(subBoard, ancestor, rival, 1, g)
				s.count(subBoard, rival, ancestor, -1, g)
			}
		}
		slide := s.metric.First(solution)
		for range slide.Steps {
			subBoard.Play(ancestor, blank, slide.Move)
			blank += subBoard.Steps[slide.Move]
		}
		solution = solution[slide.Steps:]
	}
}

// count adds to g the terms in which a grid differs from another.
func (s *sampler) count(subBoard *learned.SubBoard, grid, other learned.Grid, times int32, g *gradient) {
	s.scorer.Enter(subBoard)
	s.scorer.Explain(grid, other, &s.terms)
	g.add(&s.terms, times)
}
