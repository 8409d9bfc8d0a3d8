package learned

import (
	"fmt"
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
	for axis := range w.Pairs {
		for first := range Codes {
			for second := range Codes {
				w.Pairs[axis][first][second] = int16(random.Int32())
			}
		}
	}
	w.Conflict = [LineKinds]int32{1009, 2003, 3001}
	return w
}

func randomRow(random *rand.Rand) (row Row) {
	for channel := range row {
		row[channel] = int16(random.IntN(6001) - 3000)
	}
	return row
}

// fullScore sums a grid's terms from nothing, a neuron at a time.
func fullScore(t *testing.T, w *Weights, scorer *Scorer, grid, other Grid) int32 {
	t.Helper()
	var terms Terms
	scorer.Explain(grid, other, &terms)
	score := w.Blank[terms.Blank.Rows][terms.Blank.Columns]
	for _, window := range terms.Windows {
		var neurons Row
		for channel := range neurons {
			for _, row := range window.Rows {
				neurons[channel] += w.Rows[row][channel]
			}
			square := int32(max(neurons[channel], 0)) * int32(max(neurons[channel], 0))
			if channel >= Channels/2 {
				square = -square
			}
			score += square
		}
		if neurons != window.Neurons {
			t.Fatalf("kernel %d summed %v, want %v", scorer.patch.kernel, window.Neurons, neurons)
		}
	}
	for _, toHome := range terms.Tiles {
		score += w.Tile[toHome.Rows][toHome.Columns]
	}
	for _, pair := range terms.Pairs {
		score += PairUnit * int32(w.Pairs[pair.Axis][pair.First][pair.Second])
	}
	for kind, count := range terms.Conflicts {
		score += count * w.Conflict[kind]
	}
	return score
}

func TestEveryKernelTracksTheFullScore(t *testing.T) {
	random, shuffler := rand.New(rand.NewPCG(1, 1)), sliding.NewShuffler(1)
	w := randomWeights(random)
	tracker := NewScorer()
	for _, shape := range []sliding.Shape{{Width: 2, Height: 2}, {Width: 5, Height: 5}, {Width: 24, Height: 2}, {Width: 3, Height: 9}, {Width: 16, Height: 16}, {Width: 22, Height: 22}} {
		goal := shuffler.Solvable(sliding.BlankLast.Board(shape))
		subBoard := WholeBoard(w, sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal})
		subBoard.EnablePairs() // which leaves the largest as it is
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
				if want := fullScore(t, w, tracker, grid, subBoard.Start) - fullScore(t, w, tracker, subBoard.Start, grid); score != want {
					t.Fatalf("%v, kernel %d, step %d: score %d, want %d", shape, kernel, step, score, want)
				}
			}
		}
	}
}

func BenchmarkChildren(b *testing.B) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 10, Height: 10})
	subBoard := WholeBoard(Trained(), sliding.Puzzle{Start: sliding.NewShuffler(1).Solvable(goal), Goal: goal})
	subBoard.EnablePairs()
	for kernel := range fastestKernel() + 1 {
		b.Run(fmt.Sprint("kernel", kernel), func(b *testing.B) {
			scorer, random := NewScorer(), rand.New(rand.NewPCG(1, 1))
			scorer.patch.kernel = kernel
			scorer.Enter(subBoard)
			grid, blank, barred := slices.Clone(subBoard.Start), subBoard.Blank, uint8(0)
			for b.Loop() {
				var children [sliding.MoveCount]int32
				scorer.Children(grid, blank, barred, 0, &children)
				if move := sliding.Move(random.IntN(len(children))); children[move] != NoScore {
					subBoard.Play(grid, blank, move)
					blank, barred = blank+subBoard.Steps[move], 1<<move.Reverse()
				}
			}
		})
	}
}
