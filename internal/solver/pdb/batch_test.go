package pdb

import (
	"math/rand/v2"
	"testing"

	"slidesolver/internal/puzzle/sliding"
)

// randomBatch has one slide on each of so many boards, whose pattern states it returns too.
func randomBatch(p *Partition, count int) (b *Batch, states []PatternState) {
	b = new(Batch)
	goal, shuffler, random := sliding.BlankFirst.Board(p.class.Shape), sliding.NewShuffler(1), rand.New(rand.NewPCG(1, 2))
	for number := 0; number < count; {
		board, blank := FrameOf(goal).Standard(shuffler.Solvable(goal))
		move := sliding.Move(random.IntN(int(sliding.MoveCount)))
		if from, inside := goal.Neighbor(blank, move); inside {
			b.Queries[number] = Query{Slide{board[from], move, uint8(from), uint8(blank)}, uint32(len(states))}
			b.Live[count-1-number] = uint8(number)
			measured, _ := p.Measure(&board, blank)
			states = append(states, measured[:]...)
			number++
		}
	}
	return b, states
}

func TestKernelsLocateTheSameEntries(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	for _, shape := range []sliding.Shape{{Width: 2, Height: 3}, {Width: 3, Height: 3}, fifteenPuzzle(), {Width: 2, Height: 12}, {Width: 5, Height: 5}} {
		plan, blobs := smallSet(t, Class{Shape: shape})
		for _, partition := range plan.Assemble(blobs).Partitions {
			for _, count := range []int{1, BatchSize} {
				want, states := randomBatch(partition, count)
				got := *want
				partition.LocateBatch(Portable, want, count, states, nil)
				partition.LocateBatch(min(FastestKernel(), BMI2), &got, count, states, nil)
				for i, g := range got.Probes {
					if w := want.Probes[i]; g.State != w.State || g.Word != w.Word || g.Bit != w.Bit {
						t.Fatalf("on %v, probe %d is %+v, want %+v", shape, i, g, w)
					}
				}
			}
		}
	}
}

// BenchmarkLocateBatch leaves out the wait for memory, as it finds the same entries again and again.
func BenchmarkLocateBatch(b *testing.B) {
	const count = 128
	plan, blobs := smallSet(b, Class{Shape: fifteenPuzzle()})
	partition := plan.Assemble(blobs).Partitions[0]
	for name, kernel := range map[string]Kernel{"portable": Portable, "fastest": FastestKernel()} {
		b.Run(name, func(b *testing.B) {
			batch, states := randomBatch(partition, count)
			after := new([BatchSize]PatternState)
			for b.Loop() {
				partition.LocateBatch(kernel, batch, count, states, after)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/count, "ns/slide")
		})
	}
}
