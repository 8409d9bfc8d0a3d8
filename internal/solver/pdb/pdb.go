// Package pdb plans, builds and reads zero-aware additive pattern databases.
// It keeps no files and no cache; package tablecache does.
//
// A pattern is a group of up to eight tiles. Its table gives, for every
// placement of those tiles and of the blank, the fewest moves of those tiles
// that bring them home. A Partition splits all tiles into patterns, so the sum
// of their distances never exceeds the moves that the board needs.
//
// Throughout, a tile is named by its goal cell, and boards are seen in standard
// position: turned so that the blank's goal cell is as near to cell 0 as can be (Frame).
// Goals that then look alike are a Class, and read one Set of partitions.
//
// # The index
//
// Moves of other tiles are free, so all that matters of the blank is its zero
// region: the connected group of cells, outside the pattern's, that holds it.
// The occupied cells and the zero region make a cohort. An entry is found from
// the cohort, and from the order of the pattern's tiles along the rows. See index.go.
//
// # One bit an entry
//
// Moving one of a pattern's tiles changes the pattern's distance d by exactly 1.
// It cannot change by more, because the move can be undone. It cannot stay the
// same, because on a chessboard the tile changes colour, and so the number of the
// pattern's tiles on dark cells fixes the parity of d.
//
// A search that knows d therefore only has to tell d-1 from d+1. Those are 2
// apart, so they differ in bit 1, and that bit is all that a table stores:
//
//	d mod 4   bit 1 of d-1   bit 1 of d+1
//	   0           1              0
//	   1           0              1
//	   2           0              1
//	   3           1              0
//
// So a search carries d mod 4 for each pattern, in a PatternState, and learns
// from one read whether a move raised h or lowered it (Probe.Read). Only at the
// root does it need a whole distance. That is found by stepping to a neighbour
// whose bit says d-1, again and again, and counting the steps to the goal
// (Partition.Measure). The encoding is Clausecker's, from his 24puzzle.
//
// partition.go has the look-up, splits.go the choice of patterns, plan.go the
// sizes of a set, and build.go the search that fills a table, along the moves of
// graph.go. fitter.go makes partitions for one board.
package pdb

import "slidesolver/internal/puzzle/sliding"

// MaxCells is the size of the largest board that has tables.
const MaxCells = 25

// maxPatternTiles is what fits the three bits that an order gives to a tile.
const maxPatternTiles = 8

// Covers reports whether boards of this shape have tables.
func Covers(shape sliding.Shape) bool { return !shape.IsLine() && shape.Cells() <= MaxCells }
