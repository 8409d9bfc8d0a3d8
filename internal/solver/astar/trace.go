package astar

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/packed"
	"slidesolver/internal/solver/search"
)

// tracing tells a tracer what the search does. States in the open list carry no
// names, so while the tracer is on, it keeps a copy of that list with the tracer's nodes.
type tracing struct {
	tracer *search.Tracer[sliding.Move]
	weight float64
	// open has the state that would be popped first at its end.
	open     []tracedState
	isClosed map[packed.Board]bool
}

type tracedState struct {
	bucket
	tiles packed.Board
	node  int
}

func newTracing(tracer *search.Tracer[sliding.Move], weight float64, start packed.Board, h int) *tracing {
	t := &tracing{tracer: tracer}
	if tracer.IsOn() {
		t.weight, t.open, t.isClosed = weight, []tracedState{{tiles: start}}, map[packed.Board]bool{}
		tracer.Begin(h, t.openNodes)
	}
	return t
}

// openNodes leaves out the duplicates that the search will drop when it pops them.
func (t *tracing) openNodes(yield func(int) bool) {
	isListed := map[packed.Board]bool{}
	for _, state := range slices.Backward(t.open) {
		if !t.isClosed[state.tiles] && !isListed[state.tiles] && !yield(state.node) {
			return
		}
		isListed[state.tiles] = true
	}
}

func (t *tracing) take(tiles packed.Board) {
	if t.tracer.IsOn() {
		t.recordTake(tiles)
	}
}

func (t *tracing) recordTake(tiles packed.Board) {
	top := len(t.open) - 1
	for t.open[top].tiles != tiles {
		top--
	}
	node := t.open[top].node
	t.open, t.isClosed[tiles] = t.open[:top], true
	t.tracer.Take(node)
}

func (t *tracing) expand(g int, children []packed.Child) {
	if t.tracer.IsOn() {
		t.recordExpansion(g, children)
	}
}

func (t *tracing) recordExpansion(g int, children []packed.Child) {
	t.tracer.Expand()
	first := len(t.open)
	for _, c := range children {
		if !t.isClosed[c.Tiles] {
			b := bucket{float64(g+1) + t.weight*float64(c.H), int32(g + 1), int32(c.H)}
			t.open = append(t.open, tracedState{b, c.Tiles, t.tracer.Child(c.Last, 1, c.H)})
		}
	}
	slices.Reverse(t.open[first:])
	slices.SortStableFunc(t.open, func(a, b tracedState) int { return worseFirst(a.bucket, b.bucket) })
}

func (t *tracing) end() {
	if t.tracer.IsOn() {
		t.tracer.EndStep()
	}
}
