package generate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
)

// prover reads distances from a space that holds every board up to the band's.
func (b Band) prover(space slidingtest.Space) Prover {
	return func(_ *limit.Limiter, c Candidate) (int, bool, error) {
		distance := space.Distance(c.Board)
		if distance < 0 || distance > c.Ceiling {
			distance = c.Ceiling
		}
		return distance, c.Solution == nil || slices.Equal(c.Solution, b.firstSolution(space, c.Board)), nil
	}
}

func draw(t *testing.T, b Band, space slidingtest.Space, order Order) []Sample {
	t.Helper()
	drawn, err := b.Draw(limit.Standalone(limit.Limits{MaxNodes: 5e7}), memory.Unlimited().Open(), order, b.prover(space))
	if err != nil {
		t.Fatalf("%+v: %v", b, err)
	}
	return drawn.Samples
}

func (b Band) firstSolution(space slidingtest.Space, board sliding.Board) []sliding.Move {
	for _, slide := range b.Metric.AppendSlides(nil, board.Shape, board.BlankCell()) {
		next := board.Clone()
		next.Play(sliding.Moves(slide))
		if distance := space.Distance(board); distance > 0 && space.Distance(next) == distance-1 {
			return append(sliding.Moves(slide), b.firstSolution(space, next)...)
		}
	}
	return nil
}

func underEachMetric(t *testing.T, test func(*testing.T, sliding.Metric)) {
	for _, metric := range sliding.Metrics() {
		t.Run(string(metric), func(t *testing.T) { test(t, metric) })
	}
}

func (b Band) holds(space slidingtest.Space, board sliding.Board) bool {
	return b.Least <= space.Distance(board) && space.Distance(board) <= b.Most && (!b.BlankAtGoal || board.BlankCell() == b.Goal.BlankCell())
}

func (b Band) isRight(space slidingtest.Space, s Sample) bool {
	return b.holds(space, s.Board) && s.Distance == space.Distance(s.Board)
}

// wantFilled checks that Check refuses just the empty layers, and that the others
// give their own boards, repeating none while others are left.
func wantFilled(t *testing.T, l Band, space slidingtest.Space) {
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
	boards, different := draw(t, l, space, Order{Count: count, Distinct: l.Least < l.Most}), map[string]bool{}
	for _, board := range boards {
		if different[board.String()] = true; !l.isRight(space, board) {
			t.Fatalf("%+v gave %v", l, board)
		}
	}
	if len(boards) != count && l.Least == l.Most || len(boards) != len(different) && l.Least < l.Most || len(different) != min(count, size) {
		t.Fatalf("%+v gave %d boards, %d different, of %d", l, len(boards), len(different), size)
	}
}

func TestEveryLayerOfSmallShapes(t *testing.T) { underEachMetric(t, testEveryLayerOfSmallShapes) }

func testEveryLayerOfSmallShapes(t *testing.T, metric sliding.Metric) {
	for _, shape := range [][2]int{{1, 1}, {2, 1}, {1, 5}, {2, 2}, {3, 2}, {2, 3}} {
		for blank := range shape[0] * shape[1] {
			goal := slidingtest.GoalWithBlankAt(shape[0], shape[1], blank)
			space := slidingtest.WithinCost(goal, math.MaxInt, metric)
			for distance := range 24 {
				wantFilled(t, Band{goal, distance, distance, false, metric}, space)
				wantFilled(t, Band{goal, distance, distance, true, metric}, space)
				wantFilled(t, Band{goal, max(distance-2, 0), distance, distance%3 == 0, metric}, space)
			}
		}
	}
}

func TestNearLayersOfLargerShapes(t *testing.T) { underEachMetric(t, testNearLayersOfLargerShapes) }

func testNearLayersOfLargerShapes(t *testing.T, metric sliding.Metric) {
	for _, goal := range []sliding.Board{
		slidingtest.GoalWithBlankAt(4, 4, 15), slidingtest.GoalWithBlankAt(3, 4, 4), slidingtest.GoalWithBlankAt(2, 6, 0),
		slidingtest.GoalWithBlankAt(5, 5, 12), slidingtest.GoalWithBlankAt(12, 2, 0), slidingtest.GoalWithBlankAt(8, 8, 63),
	} {
		farthest := 10
		if metric == sliding.MultiTile {
			farthest = 6 - goal.Cells()/32
		}
		space := slidingtest.WithinCost(goal, farthest, metric)
		for distance := range farthest + 1 {
			wantFilled(t, Band{goal, distance, distance, false, metric}, space)
			wantFilled(t, Band{goal, distance, distance, true, metric}, space)
			wantFilled(t, Band{goal, max(distance-2, 0), distance, distance%3 == 0, metric}, space)
		}
	}
}

// Draw relies on Check to keep empty layers from being listed.
func TestCheckKnowsTheGreatestDistances(t *testing.T) {
	underEachMetric(t, testCheckKnowsTheGreatestDistances)
}

func testCheckKnowsTheGreatestDistances(t *testing.T, metric sliding.Metric) {
	for _, shape := range [][2]int{{2, 4}, {3, 3}, {5, 2}} {
		if testing.Short() && shape[0] > 2 {
			continue
		}
		for _, blank := range []int{0, 1, 2, 4}[:min(4, 8-shape[0])] {
			goal := slidingtest.GoalWithBlankAt(shape[0], shape[1], blank)
			hasHome := layersWithBlankAtHome(goal, metric)
			for distance := range 58 {
				if (Band{goal, distance, distance, false, metric}.Check() == nil) != (distance < len(hasHome)) ||
					(Band{goal, distance, distance, true, metric}.Check() == nil) != (distance < len(hasHome) && hasHome[distance]) {
					t.Errorf("the layers from %s that have the blank at home are %v, and Check disagrees at %d", goal, hasHome, distance)
				}
			}
		}
	}
}

// layersWithBlankAtHome searches breadth first, with four bits for each cell and the blank's cell above them.
func layersWithBlankAtHome(goal sliding.Board, metric sliding.Metric) (hasHome []bool) {
	start := uint64(goal.BlankCell()) << 60
	for cell, tile := range goal.Tiles {
		start |= uint64(tile) << (4 * cell)
	}
	inner, layer := map[uint64]bool{}, map[uint64]bool{start: true}
	var slides []sliding.Slide
	for len(layer) > 0 {
		outer, isHome := make(map[uint64]bool, len(layer)), false
		for board := range layer {
			isHome = isHome || int(board>>60) == goal.BlankCell()
			slides = metric.AppendSlides(slides[:0], goal.Shape, int(board>>60))
			for _, slide := range slides {
				next := board
				for range slide.Steps {
					blank := int(next >> 60)
					from, _ := goal.Neighbor(blank, slide.Move)
					tile := next >> (4 * from) & 15
					next ^= tile<<(4*from) ^ tile<<(4*blank) ^ uint64(blank^from)<<60
				}
				if !inner[next] && !layer[next] {
					outer[next] = true
				}
			}
		}
		inner, layer, hasHome = layer, outer, append(hasHome, isHome)
	}
	return hasHome
}

func TestTheTwoHardestEightPuzzles(t *testing.T) {
	goal := slidingtest.Board("1 2 3/4 5 6/7 8 0")
	var got []string
	for _, board := range draw(t, Band{Goal: goal, Least: 31, Most: 99}, slidingtest.Explore(goal), Order{Count: 5, Distinct: true}) {
		got = append(got, board.String())
	}
	slices.Sort(got)
	if want := []string{"6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUniformSamplersFavourNoBoard(t *testing.T) {
	underEachMetric(t, testUniformSamplersFavourNoBoard)
}

func testUniformSamplersFavourNoBoard(t *testing.T, metric sliding.Metric) {
	goal := slidingtest.Board("1 2 3 4/5 6 7 0")
	space := slidingtest.WithinCost(goal, math.MaxInt, metric)
	// The last band is drawn by shuffles, and the others by walks.
	for _, distance := range map[sliding.Metric][]int{sliding.SingleTile: {11, 12, 27}, sliding.MultiTile: {9, 21}}[metric] {
		if testing.Short() && distance > 20 {
			continue
		}
		const perBoard = 10
		l, drawn, size := Band{Goal: goal, Least: distance - distance%3, Most: distance, Metric: metric}, map[string]float64{}, 0
		for _, board := range space.Boards {
			if l.holds(space, board) {
				drawn[board.String()], size = 0, size+1
			}
		}
		for seed := range uint64(perBoard * size) {
			drawn[draw(t, l, space, Order{Count: 1, Seed: seed})[0].String()]++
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

func TestBiasedSamplersStayInTheBand(t *testing.T) {
	underEachMetric(t, testBiasedSamplersStayInTheBand)
}

func testBiasedSamplersStayInTheBand(t *testing.T, metric sliding.Metric) {
	for _, goal := range []sliding.Board{slidingtest.GoalWithBlankAt(4, 3, 0), slidingtest.GoalWithBlankAt(5, 4, 7)} {
		space := slidingtest.WithinCost(goal, 8, metric)
		for kind := range 4 {
			b, l := Band{goal, 8 - kind/2*3, 8, kind%2 == 1, metric}, limit.Standalone(limit.Limits{MaxNodes: 1e6})
			d := &drawing{b, nil, l, l.Meter(), memory.Unlimited().Open(), rand.New(rand.NewPCG(1, 0)), b.prover(space)}
			for _, s := range []sampler{newWalkSampler(d, 1000), newGuidedSampler(d), newMonotoneSampler(d)} {
				d.Collection = newCollection(Order{Count: 3})
				err := d.sample(s, math.Inf(1))
				if err != nil || s != nil && !d.isFull() || slices.ContainsFunc(d.Samples, func(s Sample) bool { return !b.isRight(space, s) }) {
					t.Errorf("%T on %+v gave %v, %v", s, b, d.Samples, err)
				}
			}
		}
	}
}

func TestDistinctShufflesExhaustTheirPopulation(t *testing.T) {
	for _, test := range []struct {
		width, height int
		from          sliding.Population
		size          int
	}{
		{1, 1, sliding.Population{}, 1}, {2, 2, sliding.Population{}, 12}, {3, 2, sliding.Population{BlankAtGoal: true}, 60}, {2, 3, sliding.Population{Unsolvable: true}, 360},
		{300, 1, sliding.Population{}, 300}, {1, 9, sliding.Population{BlankAtGoal: true}, 1}, {4, 1, sliding.Population{Unsolvable: true}, 20},
		{4, 1, sliding.Population{BlankAtGoal: true, Unsolvable: true}, 5},
	} {
		for _, isDistinct := range []bool{true, false} {
			order := Order{Count: 20 * test.size, Distinct: isDistinct}
			got, err := Shuffle(limit.Standalone(limit.Limits{}), slidingtest.GoalWithBlankAt(test.width, test.height, 0), test.from, order)
			if err != nil || len(got.Samples)-got.Repeats() != test.size || isDistinct != (got.Repeats() == 0) {
				t.Errorf("%+v, distinct %t: %d boards with %d repeats, %v", test, isDistinct, len(got.Samples), got.Repeats(), err)
			}
		}
	}
}
