package solver

import (
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

// This file has the steps that are particular to the multi-tile metric.

func (t *slidingTask) isBySlides() bool { return t.problem.Metric == sliding.MultiTile }

// slideEstimate reads the tables for the board that a cursor stands on. It takes the cursor at the start of an exact problem.
func (t *slidingTask) slideEstimate(cursor *sliding.SlideCursor, lease *tablecache.Lease) func() int {
	board, tileOf := t.puzzle.Start.Clone(), map[sliding.Kind]sliding.Tile{}
	for cell, kind := range cursor.Held {
		tileOf[kind] = board.Tiles[cell]
	}
	return func() int {
		for cell, kind := range cursor.Held {
			board.Tiles[cell] = tileOf[kind]
		}
		return lease.Slides.Estimate(sliding.Puzzle{Start: board, Goal: t.puzzle.Goal})
	}
}

// shortenBySlides is the beam's step, once there is an incumbent.
func (t *slidingTask) shortenBySlides(phase *limit.Limiter) {
	settings := beam.Settings{Weights: learned.TrainedBySlides(), ToBeat: NoCost, MaxMoves: MaxMoves}
	// With many goal boards, a solution that is longer for this one may pass another on its way.
	if t.isExact {
		settings.ToBeat, settings.LowerBound = t.upperBound, t.lowerBound
		settings.OnSolution = func(cost int) { t.monitor.report(t.lowerBound, cost) }
	}
	result, err := beam.ShortenSlides(phase, t.beginStep(), t.puzzle, settings)
	t.endBeamStep(result, err)
}
