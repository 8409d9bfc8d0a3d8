package sliding

import "slices"

// Metric says what moves cost.
type Metric string

// The metrics. The empty one is SingleTile.
const (
	SingleTile Metric = "single" // each step of a tile costs 1
	MultiTile  Metric = "multi"  // a slide of any number of tiles along one line costs 1
)

// Metrics lists the metrics, the default first.
func Metrics() []Metric { return []Metric{SingleTile, MultiTile} }

// Slide is a run of equal moves. Under SingleTile, a slide of one step is what costs 1.
type Slide struct {
	Move  Move
	Steps uint16
}

// Reverse is the slide that undoes s.
func (s Slide) Reverse() Slide { return Slide{s.Move.Reverse(), s.Steps} }

// Moves spells slides out as single steps.
func Moves(slides ...Slide) []Move {
	var moves []Move
	for _, slide := range slides {
		moves = append(moves, slices.Repeat([]Move{slide.Move}, int(slide.Steps))...)
	}
	return moves
}

// First is the start of some moves that costs 1. There must be at least one move.
func (m Metric) First(moves []Move) Slide {
	steps := 1
	for m == MultiTile && steps < len(moves) && moves[steps] == moves[0] {
		steps++
	}
	return Slide{moves[0], uint16(steps)}
}

// Cost is what the moves cost.
func (m Metric) Cost(moves []Move) int {
	if m != MultiTile {
		return len(moves)
	}
	runs := min(len(moves), 1)
	for i := 1; i < len(moves); i++ {
		runs += oneIf(moves[i] != moves[i-1])
	}
	return runs
}

// CostAfter is what it costs to undo a slide and then make some moves, whose cost is
// given, less what cancels where they meet. It reads only the first of them.
func (m Metric) CostAfter(slide Slide, moves []Move, cost int) int {
	if len(moves) == 0 {
		return 1
	}
	// A line has thousands of slides, so the first run is measured only for one that ends where a run does.
	end := int(slide.Steps)
	endsWithRun := end == len(moves) || end < len(moves) && (m != MultiTile || moves[end] != moves[end-1])
	switch {
	case endsWithRun && m.First(moves) == slide:
		return cost - 1
	case m == MultiTile && (moves[0] == slide.Move || moves[0] == slide.Move.Reverse()):
		return cost
	}
	return cost + 1
}

// AppendSlides appends all that can be done for a cost of 1 with the blank in a
// cell: up, right, down and left, and in each direction the shortest first.
func (m Metric) AppendSlides(slides []Slide, shape Shape, blank int) []Slide {
	row, column := blank/shape.Width, blank%shape.Width
	for move, room := range [...]int{Up: row, Right: shape.Width - 1 - column, Down: shape.Height - 1 - row, Left: column} {
		for steps := range m.longest(room) {
			slides = append(slides, Slide{Move(move), uint16(steps + 1)})
		}
	}
	return slides
}

// longest is the most steps that cost 1, where there is room for so many.
func (m Metric) longest(room int) int {
	if m == MultiTile {
		return room
	}
	return min(room, 1)
}

// LeastCost bounds the cost of so many steps of tiles, all along lines of one length.
func (m Metric) LeastCost(steps, lineLength int) int {
	most := max(m.longest(lineLength-1), 1)
	return (steps + most - 1) / most
}

// MayFollow reports whether an optimal solution can have one move's slide straight after another's.
func (m Metric) MayFollow(last, next Move) bool {
	return next != last.Reverse() && (m != MultiTile || next != last)
}

// BlankCost is the least that it costs to take the blank from one cell to another.
func (m Metric) BlankCost(shape Shape, from, to int) int {
	rows, columns := from/shape.Width-to/shape.Width, from%shape.Width-to%shape.Width
	return m.LeastCost(max(rows, -rows), shape.Height) + m.LeastCost(max(columns, -columns), shape.Width)
}

// End is the cell where a legal slide takes the blank.
func (s Slide) End(shape Shape, blank int) int {
	next, _ := shape.Neighbor(blank, s.Move)
	return blank + (next-blank)*int(s.Steps)
}
