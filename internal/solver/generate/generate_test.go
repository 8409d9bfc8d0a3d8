package generate

import (
	"math"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
)

// draw proves distances from a space that holds every board up to the layer's.
func draw(t *testing.T, l Layer, space slidingtest.Space, count int, seed uint64) []sliding.Board {
	t.Helper()
	d, err := l.Draw(limit.Standalone(limit.Limits{MaxNodes: 5e7}), memory.Unlimited().Open(), count, seed)
	for err == nil && !d.IsDone() {
		var c Candidate
		if c, err = d.Propose(); err == nil && !d.IsDone() {
			distance := space.Distance(c.Board)
			d.Report(distance, distance >= 0 && (c.Solution == nil || slices.Equal(c.Solution, firstSolution(space, c.Board))))
		}
	}
	if err != nil {
		t.Fatalf("%+v: %v", l, err)
	}
	return d.Boards()
}

func firstSolution(space slidingtest.Space, board sliding.Board) []sliding.Move {
	for move := range sliding.MoveCount {
		next := board.Clone()
		if distance := space.Distance(board); distance > 0 && next.Play([]sliding.Move{move}) == 1 && space.Distance(next) == distance-1 {
			return append([]sliding.Move{move}, firstSolution(space, next)...)
		}
	}
	return nil
}

func (l Layer) holds(space slidingtest.Space, board sliding.Board) bool {
	return space.Distance(board) == l.Distance && (!l.BlankAtGoal || board.BlankCell() == l.Goal.BlankCell())
}

// wantFilled checks that Check refuses just the empty layers, and that the others
// give their own boards, repeating none while others are left.
func wantFilled(t *testing.T, l Layer, space slidingtest.Space) {
	t.Helper()
	size := 0
	for _, board := range space.Boards {
		if l.holds(space, board) {
			size++
		}
	}
	if err := l.Check(); (err != nil) != (size == 0) {
		t.Fatalf("%+v has %d boards, and Check says %v", l, size, err)
	}
	if size == 0 {
		return
	}
	const count = 10
	boards, different := draw(t, l, space, count, 1), map[string]bool{}
	for _, board := range boards {
		if different[board.String()] = true; !l.holds(space, board) {
			t.Fatalf("%+v gave %s", l, board)
		}
	}
	if len(boards) != count || len(different) != min(count, size) {
		t.Fatalf("%+v gave %d boards, %d different, of %d", l, len(boards), len(different), size)
	}
}

func TestEveryLayerOfSmallShapes(t *testing.T) {
	for _, shape := range [][2]int{{1, 1}, {2, 1}, {1, 5}, {2, 2}, {3, 2}, {2, 3}} {
		for blank := range shape[0] * shape[1] {
			goal := slidingtest.GoalWithBlankAt(shape[0], shape[1], blank)
			space := slidingtest.Explore(goal)
			for distance := range 24 {
				wantFilled(t, Layer{goal, distance, false}, space)
				wantFilled(t, Layer{goal, distance, true}, space)
			}
		}
	}
}

func TestNearLayersOfLargerShapes(t *testing.T) {
	const farthest = 10
	for _, goal := range []sliding.Board{
		slidingtest.GoalWithBlankAt(4, 4, 15), slidingtest.GoalWithBlankAt(3, 4, 4), slidingtest.GoalWithBlankAt(2, 6, 0),
		slidingtest.GoalWithBlankAt(5, 5, 12), slidingtest.GoalWithBlankAt(12, 2, 0), slidingtest.GoalWithBlankAt(8, 8, 63),
	} {
		space := slidingtest.Within(goal, farthest)
		for distance := range farthest + 1 {
			wantFilled(t, Layer{goal, distance, false}, space)
			wantFilled(t, Layer{goal, distance, true}, space)
		}
	}
}

// Draw relies on Check to keep empty layers from being listed.
func TestCheckKnowsTheGreatestDistances(t *testing.T) {
	for _, shape := range [][2]int{{2, 4}, {3, 3}, {5, 2}} {
		for _, blank := range []int{0, 1, 2, 4}[:min(4, 8-shape[0])] {
			goal := slidingtest.GoalWithBlankAt(shape[0], shape[1], blank)
			anywhere, atHome := greatestDistances(goal)
			for distance := 4; distance < 58; distance++ {
				if (Layer{goal, distance, false}.Check() == nil) != (distance <= anywhere) ||
					(Layer{goal, distance, true}.Check() == nil) != (distance <= atHome && distance%2 == 0) {
					t.Errorf("the greatest distances from %s are %d and %d, and Check disagrees at %d", goal, anywhere, atHome, distance)
				}
			}
		}
	}
}

// greatestDistances searches breadth first, with four bits for each cell and the blank's cell above them.
func greatestDistances(goal sliding.Board) (anywhere, atHome int) {
	start := uint64(goal.BlankCell()) << 60
	for cell, tile := range goal.Tiles {
		start |= uint64(tile) << (4 * cell)
	}
	inner, layer := map[uint64]bool{}, map[uint64]bool{start: true}
	for distance := 0; len(layer) > 0; distance++ {
		outer := make(map[uint64]bool, len(layer))
		for board := range layer {
			blank := int(board >> 60)
			if anywhere = distance; blank == goal.BlankCell() {
				atHome = distance
			}
			for move := range sliding.MoveCount {
				if from, inside := goal.Neighbor(blank, move); inside {
					tile := board >> (4 * from) & 15
					if next := board ^ tile<<(4*from) ^ tile<<(4*blank) ^ uint64(blank^from)<<60; !inner[next] {
						outer[next] = true
					}
				}
			}
		}
		inner, layer = layer, outer
	}
	return anywhere, atHome
}

func TestTheTwoHardestEightPuzzles(t *testing.T) {
	goal := slidingtest.Board("1 2 3/4 5 6/7 8 0")
	var got []string
	for _, board := range draw(t, Layer{Goal: goal, Distance: 31}, slidingtest.Explore(goal), 2, 1) {
		got = append(got, board.String())
	}
	slices.Sort(got)
	if want := []string{"6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUniformSamplersFavourNoBoard(t *testing.T) {
	goal := slidingtest.Board("1 2 3 4/5 6 7 0")
	space := slidingtest.Explore(goal)
	// The first layer is drawn by walks, and the second by shuffles.
	for _, distance := range []int{12, 26} {
		const perBoard = 10
		l, drawn, size := Layer{Goal: goal, Distance: distance}, map[string]float64{}, 0
		for _, board := range space.Boards {
			if l.holds(space, board) {
				drawn[board.String()], size = 0, size+1
			}
		}
		for seed := range uint64(perBoard * size) {
			drawn[draw(t, l, space, 1, seed)[0].String()]++
		}
		chiSquare := 0.0
		for _, times := range drawn {
			chiSquare += (times - perBoard) * (times - perBoard) / perBoard
		}
		if most := float64(size) + 4*math.Sqrt(2*float64(size)); chiSquare > most {
			t.Errorf("at %d, chi-square is %.0f over %d boards, and chance allows %.0f", distance, chiSquare, size, most)
		}
	}
}

func TestBiasedSamplersStayInTheLayer(t *testing.T) {
	for _, goal := range []sliding.Board{slidingtest.GoalWithBlankAt(4, 3, 0), slidingtest.GoalWithBlankAt(5, 4, 7)} {
		space := slidingtest.Within(goal, 10)
		for _, atGoal := range []bool{false, true} {
			l := Layer{goal, 10, atGoal}
			d, _ := l.Draw(limit.Standalone(limit.Limits{MaxNodes: 1e6}), memory.Unlimited().Open(), 3, 1)
			err := d.abandonUniformSampling()
			for err == nil && !d.IsDone() {
				var c Candidate
				if c, err = d.Propose(); err == nil && !d.IsDone() {
					d.Report(space.Distance(c.Board), space.Distance(c.Board) >= 0)
				}
			}
			if err != nil || slices.ContainsFunc(d.Boards(), func(b sliding.Board) bool { return !l.holds(space, b) }) {
				t.Errorf("%+v gave %v, %v", l, d.Boards(), err)
			}
		}
	}
}
