package beam

import "slidesolver/internal/puzzle/sliding"

// potential is a cost on the blank's cell that keeps the blank from being trapped.
//
// On a shuffled board most tiles head for the middle, so every move of the blank
// toward a wall looks like a gain, and a narrow beam never leaves the corner that
// it reaches. That pull is the part of the moves' costs that sums to nothing round
// any loop, so it says nothing about which moves are good. The potential cancels it,
// by solving Poisson's equation for the divergence of the costs.
type potential struct {
	shape  sliding.Shape
	stride int
	// The arrays have a border of zeros.
	values  []float32
	sources []float32
	shares  []float32 // one over the number of a cell's neighbours
	// total is the sum of the sources.
	total float32
}

func newPotential(shape sliding.Shape) *potential {
	size := (shape.Width + 2) * (shape.Height + 2)
	f := &potential{shape, shape.Width + 2, make([]float32, size), make([]float32, size), make([]float32, size), 0}
	neighbors := func(index, length int) int { return min(index, 1) + min(length-1-index, 1) }
	for place := range boxOf(shape).places {
		f.shares[f.index(place)] = 1 / float32(neighbors(place.Rows, shape.Height)+neighbors(place.Columns, shape.Width))
	}
	return f
}

func (f *potential) index(place offset) int { return (place.Rows+1)*f.stride + place.Columns + 1 }

// clear takes all sources away.
func (f *potential) clear() {
	clear(f.sources)
	f.total = 0
}

// addTile adds the pull of one tile to the sources, or with a sign of -1 takes it away.
func (f *potential) addTile(place, toHome offset, costs slideCosts, sign int32) {
	index, weight := f.index(place), float32(sign)/2 // each way across an edge makes half of the edge's pull
	f.sources[index] -= f.flow(index-f.stride, weight, costs.of(-toHome.Rows)) + f.flow(index+f.stride, weight, costs.of(toHome.Rows)) +
		f.flow(index-1, weight, costs.of(-toHome.Columns)) + f.flow(index+1, weight, costs.of(toHome.Columns))
}

// addSource raises the potential round one index.
func (f *potential) addSource(index int, amount float32) {
	f.sources[index] += amount
	f.total += amount
}

// sink is taken from every source, so that they sum to nothing.
func (f *potential) sink() float32 { return f.total / float32(f.shape.Cells()) }

// flow counts the cost of sliding a tile to an index, unless that is a wall, and returns what it added there.
func (f *potential) flow(to int, weight float32, cost int32) float32 {
	if f.shares[to] == 0 {
		return 0
	}
	f.sources[to] += weight * float32(cost)
	return weight * float32(cost)
}

// settle solves the equation from nothing.
func (f *potential) settle() {
	const sweeps = 64
	f.solveLineSums()
	f.relax(boxOf(f.shape), min(2*max(f.shape.Width, f.shape.Height), sweeps))
}

// solveLineSums solves the equation exactly for the sums of whole columns, and then of
// whole rows. That is the part which sweeps take longest over.
func (f *potential) solveLineSums() {
	f.solveLines(f.shape.Width, 1, f.shape.Height, f.stride)
	f.solveLines(f.shape.Height, f.stride, f.shape.Width, 1)
}

func (f *potential) solveLines(lines, lineStep, length, cellStep int) {
	var enclosed, wanted float32 // the sources of the lines so far, and the next line's sum
	sink := f.sink()
	for line := range lines {
		first := f.index(offset{}) + line*lineStep
		var sum float32
		for i := range length {
			sum += f.values[first+i*cellStep]
			enclosed += f.sources[first+i*cellStep] - sink
		}
		shift := (wanted - sum) / float32(length)
		for i := range length {
			f.values[first+i*cellStep] += shift
		}
		wanted -= enclosed
	}
}

// relax brings a part's values closer to the solution, by sweeps of over-relaxation.
// Each sweep does the cells of one colour of a chessboard and then the other.
func (f *potential) relax(part box, sweeps int) {
	const mostOvershoot = 1.85
	shape := part.shape()
	side := float32(max(shape.Width, shape.Height))
	overshoot := min(2*side/(side+2.5), mostOvershoot)
	sink := f.sink()
	for half := range 2 * sweeps {
		for row := range shape.Height {
			first := f.index(part.first) + row*f.stride
			// Slices of one length spare the loop its bounds checks.
			values := f.values[first:][:shape.Width]
			left, right := f.values[first-1:][:len(values)], f.values[first+1:][:len(values)]
			above, below := f.values[first-f.stride:][:len(values)], f.values[first+f.stride:][:len(values)]
			sources, shares := f.sources[first:][:len(values)], f.shares[first:][:len(values)]
			for i := uint(row+half) & 1; i < uint(len(values)); i += 2 {
				values[i] += overshoot * ((left[i]+right[i]+above[i]+below[i]+sources[i]-sink)*shares[i] - values[i])
			}
		}
	}
}

// slideCosts holds the cost of moving a tile one step, by the steps that it has
// to go that way. The middle entry is for none.
type slideCosts []int32

// newSlideCosts tabulates the differences of a cost that depends on the steps left.
func newSlideCosts(longest int, cost func(steps int) float64) slideCosts {
	costs := make(slideCosts, 2*longest+1)
	for i := range costs {
		toGo := i - longest
		costs[i] = int32(cost(max(toGo-1, 1-toGo)) - cost(max(toGo, -toGo)))
	}
	return costs
}

// of gives the last entry for a way that is out of range, as that of a wall can be.
func (c slideCosts) of(toGo int) int32 { return c[min(uint(len(c)/2+toGo), uint(len(c)-1))] }
