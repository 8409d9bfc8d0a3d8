package solver

import (
	"slidesolver/internal/puzzle/sliding"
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
