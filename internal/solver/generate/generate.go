// Package generate draws random sliding boards, at a proven distance from their goal if asked.
//
// The boards at one distance are a layer of a breadth-first search from the goal, and a
// band is one or more layers. A small band is listed (list.go). Otherwise a sampler proposes
// boards, and the caller proves the distance of each. The samplers of uniform.go make every
// board of the band equally likely, but may need many proofs for each. Where those cost too
// much, random walks take over (walk.go), and then walks that an estimate guides, which
// are cheap but biased: guided.go up to 16 cells, and monotone.go beyond.
package generate

import (
	"math"
	"math/bits"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// Order says how many boards to draw. Its owner reserves SampleBytes for each.
type Order struct {
	Count int
	// Distinct allows no board twice, even if that leaves fewer than Count.
	Distinct bool
	Seed     uint64
}

// Sampler says how a board at a distance was drawn.
type Sampler string

// The samplers.
const (
	Uniform Sampler = "uniform" // every board that was asked for is equally likely
	Walk    Sampler = "walk"    // by a random walk that is proven to be a shortest path
	Guided  Sampler = "guided"  // by a walk that seeks a high estimate, so the board is easy for its distance
)

// Sample is a board that was drawn. Its Sampler is empty, and its Distance unknown, unless it is from a band.
type Sample struct {
	sliding.Board
	Distance int
	Sampler  Sampler
}

// SampleBytes bounds the memory of one sample in a collection.
func SampleBytes(shape sliding.Shape) int64 {
	const overhead = 128                       // its header, and its entry in a growing set
	return int64(overhead + shape.Cells()*9/2) // the allocator rounds up by an eighth at most
}

// Collection is the samples so far.
type Collection struct {
	Samples []Sample
	order   Order
	taken   map[uint64]struct{}
}

func newCollection(order Order) *Collection {
	return &Collection{make([]Sample, 0, order.Count), order, map[uint64]struct{}{}}
}

// Repeats counts the samples that equal an earlier one.
func (c *Collection) Repeats() int { return len(c.Samples) - len(c.taken) }

func (c *Collection) isFull() bool { return len(c.Samples) == c.order.Count }

func (c *Collection) has(board sliding.Board) bool {
	_, isTaken := c.taken[fingerprint(board)]
	return isTaken
}

func (c *Collection) add(sample Sample) {
	c.Samples, c.taken[fingerprint(sample.Board)] = append(c.Samples, sample), struct{}{}
}

func fingerprint(board sliding.Board) (hash uint64) {
	const golden = 0x9e3779b97f4a7c15
	for _, tile := range board.Tiles {
		high, low := bits.Mul64(hash+uint64(tile)+1, golden)
		hash = high ^ low
	}
	return hash
}

// Shuffle draws boards of one population uniformly, at any distance. The collection is usable even with an error.
func Shuffle(l *limit.Limiter, goal sliding.Board, from sliding.Population, order Order) (*Collection, error) {
	if order.Distinct {
		order.Count = int(min(float64(order.Count), populationSize(goal.Shape, from)))
	}
	shuffler, c := sliding.NewShuffler(order.Seed), newCollection(order)
	for !c.isFull() {
		if err := l.Yield(); err != nil {
			return c, err
		}
		if board := shuffler.Draw(goal, from); !order.Distinct || !c.has(board) {
			c.add(Sample{Board: board})
		}
	}
	return c, nil
}

// populationSize is exact wherever a count could reach it.
func populationSize(shape sliding.Shape, of sliding.Population) float64 {
	// Along a line one order of the tiles is solvable, and otherwise half of them.
	orders, solvable := math.Round(math.Gamma(float64(min(shape.Cells(), 100)))), 1.0
	if !shape.IsLine() {
		solvable = orders / 2
	}
	size := solvable
	if of.Unsolvable {
		size = orders - solvable
	}
	if !of.BlankAtGoal {
		size *= float64(shape.Cells())
	}
	return size
}
