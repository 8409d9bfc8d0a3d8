package learned

import (
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/puzzle/sliding"
)

func randomWeights(random *rand.Rand) *Weights {
	w := new(Weights)
	for code := range Code(Codes) {
		for slot := range Slots {
			if code != BlankCode {
				w.Rows[code.Row(slot)] = randomRow(random)
			}
		}
	}
	for row := firstZone; row < RowCount; row++ {
		w.Rows[row] = randomRow(random)
	}
	for rows := range w.Tile {
		for columns := range w.Tile[rows] {
			w.Tile[rows][columns], w.Blank[rows][columns] = random.Int32N(ScoreUnit), random.Int32N(ScoreUnit)
		}
	}
	w.Conflict = [LineKinds]int32{1009, 2003, 3001}
	return w
}

func randomRow(random *rand.Rand) (row Row) {
	for channel := range row {
		row[channel] = int16(random.IntN(600) - 300)
	}
	return row
}

// fullScore sums a grid's terms from nothing.
func fullScore(w *Weights, scorer *Scorer, grid, other Grid) int32 {
	var terms Terms
	scorer.Explain(grid, other, &terms)
	score := w.Blank[terms.Blank.Rows][terms.Blank.Columns]
	for _, window := range terms.Windows {
		score += window.Neurons.output()
	}
	for _, toHome := range terms.Tiles {
		score += w.Tile[toHome.Rows][toHome.Columns]
	}
	for kind, count := range terms.Conflicts {
		score += count * w.Conflict[kind]
	}
	return score
}

func TestEveryKernelTracksTheFullScore(t *testing.T) {
	random, shuffler := rand.New(rand.NewPCG(1, 1)), sliding.NewShuffler(1)
	w := randomWeights(random)
	plain, tracker := NewScorer(), NewScorer()
	plain.patch.kernel = plainGo
	for _, shape := range []sliding.Shape{{Width: 2, Height: 2}, {Width: 5, Height: 5}, {Width: 24, Height: 2}, {Width: 3, Height: 9}, {Width: 16, Height: 16}} {
		goal := shuffler.Solvable(sliding.BlankLast.Board(shape))
		subBoard := WholeBoard(w, sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal})
		plain.Enter(subBoard)
		tracker.Enter(subBoard)
		for kernel := range fastestKernel() + 1 {
			tracker.patch.kernel = kernel
			grid, blank := slices.Clone(subBoard.Start), subBoard.Blank
			score := int32(0)
			for step := range 100 {
				var children [sliding.MoveCount]int32
				tracker.Children(grid, blank, 0, score, &children)
				move := sliding.Move(random.IntN(len(children)))
				if children[move] == NoScore {
					continue
				}
				subBoard.Play(grid, blank, move)
				blank, score = blank+subBoard.Steps[move], children[move]
				if want := fullScore(w, plain, grid, subBoard.Start) - fullScore(w, plain, subBoard.Start, grid); score != want {
					t.Fatalf("%v, kernel %d, step %d: score %d, want %d", shape, kernel, step, score, want)
				}
			}
		}
	}
}
