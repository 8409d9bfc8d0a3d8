package search

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slidesolver/internal/budget"
)

// road is a move between two towns of an atlas.
type road struct{ from, to, cost uint8 }

// atlas is a problem given as a graph. Its start is town 0.
type atlas struct {
	roads     [][]road
	goal, at  uint8
	estimates []int
}

func (a *atlas) IsGoal() bool                    { return a.at == a.goal }
func (a *atlas) AppendMoves(moves []road) []road { return append(moves, a.roads[a.at]...) }
func (a *atlas) Reverse(r road) road             { return road{r.to, r.from, r.cost} }
func (a *atlas) AppendState(state []byte) []byte { return append(state, a.at) }
func (a *atlas) SetState(state []byte)           { a.at = state[0] }
func (a *atlas) estimate() int                   { return a.estimates[a.at] }

func (a *atlas) Make(r road) int {
	a.at = r.to
	return int(r.cost)
}

func newAtlas(towns int, roads ...road) *atlas {
	a := &atlas{roads: make([][]road, towns), goal: uint8(towns - 1), estimates: make([]int, towns)}
	for _, r := range roads {
		a.roads[r.from], a.roads[r.to] = append(a.roads[r.from], r), append(a.roads[r.to], a.Reverse(r))
	}
	return a
}

const unreachable = math.MaxInt32

// toGoal is each town's least cost to the goal, by Bellman and Ford.
func (a *atlas) toGoal(cost func(road) int) []int {
	least := slices.Repeat([]int{unreachable}, len(a.roads))
	least[a.goal] = 0
	for range a.roads {
		for _, r := range slices.Concat(a.roads...) {
			least[r.from] = min(least[r.from], cost(r)+least[r.to])
		}
	}
	return least
}

func tolls(r road) int { return int(r.cost) }

// randomAtlas has a heuristic that is admissible and wildly inconsistent.
func randomAtlas(random *rand.Rand) *atlas {
	towns := 2 + random.IntN(14)
	var roads []road
	for range towns * 3 / 2 {
		if r := (road{uint8(random.IntN(towns)), uint8(random.IntN(towns)), uint8(1 + random.IntN(6))}); r.from != r.to {
			roads = append(roads, r)
		}
	}
	a := newAtlas(towns, roads...)
	for town, least := range a.toGoal(tolls) {
		a.estimates[town] = random.IntN(2) * min(least, 20)
	}
	return a
}

func (a *atlas) replay(t *testing.T, moves []road) (cost int) {
	t.Helper()
	a.at = 0
	for _, move := range moves {
		if !slices.Contains(a.roads[a.at], move) {
			t.Fatalf("%v leaves the roads", moves)
		}
		cost += a.Make(move)
	}
	if !a.IsGoal() {
		t.Fatalf("%v misses the goal", moves)
	}
	return cost
}

type algorithm[Move comparable] func(*budget.Budget, Problem[Move], Settings) ([]Move, Ending)

func algorithms[Move comparable]() map[string]algorithm[Move] {
	return map[string]algorithm[Move]{
		"dfs": DFS[Move], "bfs": BFS[Move], "best-first": BestFirst[Move], "A*": AStar[Move], "IDA*": IDAStar[Move],
	}
}

func TestEverySearchKeepsItsPromise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1500 {
		a, weight := randomAtlas(random), []float64{1, 1, 1.1, 2.5, 1000}[random.IntN(5)]
		optimal, fewest := a.toGoal(tolls)[0], a.toGoal(func(road) int { return 1 })[0]
		for name, search := range algorithms[road]() {
			a.at = 0
			b := budget.Alone(budget.Limits{})
			remember := optimal == unreachable || weight > 2 || random.IntN(2) == 0
			moves, ending := search(b, a, Settings{Heuristic: a.estimate, Weight: weight, Remember: remember})
			if (ending == Exhausted) != (optimal == unreachable) || ending == Stopped {
				t.Fatalf("%s ended as %d where the optimal cost is %d: %+v", name, ending, optimal, a)
			}
			if ending == Exhausted {
				continue
			}
			cost, bound, isBounded := a.replay(t, moves), b.Progress().LowerBound, name == "A*" || name == "IDA*"
			if bound > optimal || name == "bfs" && len(moves) != fewest ||
				isBounded && (float64(cost) > weight*float64(optimal) || weight == 1 && bound != cost) {
				t.Fatalf("%s, weight %g: cost %d and bound %d, where the optimal cost is %d: %+v", name, weight, cost, bound, optimal, a)
			}
		}
	}
}

func TestAStarReopensAState(t *testing.T) {
	// The estimate at 1 holds the cheap way to 2 back until 2 has been expanded.
	a := newAtlas(4, road{0, 1, 1}, road{0, 2, 3}, road{1, 2, 1}, road{2, 3, 5})
	a.estimates[1] = 6
	moves, _ := AStar(budget.Alone(budget.Limits{}), a, Settings{Heuristic: a.estimate})
	if cost := a.replay(t, moves); cost != 7 {
		t.Errorf("cost %d, want 7", cost)
	}
}

func TestTiesGoToTheFirstMove(t *testing.T) {
	for name, search := range algorithms[road]() {
		a := newAtlas(4, road{0, 2, 1}, road{0, 1, 1}, road{1, 3, 1}, road{2, 3, 1})
		if moves, _ := search(budget.Alone(budget.Limits{}), a, Settings{}); moves[0].to != 2 {
			t.Errorf("%s took %v", name, moves)
		}
	}
}

func TestTheMoveBackIsNotGenerated(t *testing.T) {
	for name, search := range algorithms[road]() {
		a, b := newAtlas(4, road{0, 1, 1}, road{1, 2, 1}, road{2, 3, 1}), budget.Alone(budget.Limits{MaxNodes: 3})
		a.estimates = a.toGoal(tolls)
		_, ending := search(b, a, Settings{Heuristic: a.estimate})
		if got := b.Progress(); ending != Found || got.Expanded != 3 || got.Generated != 3 {
			t.Errorf("%s ended as %d with %+v, want 3 nodes of each kind", name, ending, got)
		}
	}
}

func TestNarrowAStarProvesNothingFalse(t *testing.T) {
	random, missed := rand.New(rand.NewPCG(2, 2)), 0
	for range 500 {
		a, b := randomAtlas(random), budget.Alone(budget.Limits{})
		optimal := a.toGoal(tolls)[0]
		moves, ending := NarrowAStar(b, a, Settings{Heuristic: a.estimate}, 2)
		if ending == Exhausted || b.Progress().LowerBound > optimal {
			t.Fatalf("ended as %d with bound %d, where the optimal cost is %d", ending, b.Progress().LowerBound, optimal)
		}
		if ending == Found && a.replay(t, moves) > optimal {
			missed++
		}
	}
	if missed == 0 {
		t.Error("the width never cut off an optimal path")
	}
}

// plane is an endless grid with no goal.
type plane struct {
	at [2]int32
	// onMove, if set, hears of every move.
	onMove func()
}

func (*plane) IsGoal() bool                      { return false }
func (*plane) AppendMoves(moves []uint8) []uint8 { return append(moves, 0, 1, 2, 3) }
func (*plane) Reverse(move uint8) uint8          { return move ^ 2 }

func (p *plane) Make(move uint8) int {
	p.at[move%2] += 1 - int32(move&2)
	if p.onMove != nil {
		p.onMove()
	}
	return 1
}

func (p *plane) AppendState(state []byte) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(state, uint32(p.at[0])), uint32(p.at[1]))
}

func (p *plane) SetState(state []byte) {
	p.at = [2]int32{int32(binary.BigEndian.Uint32(state)), int32(binary.BigEndian.Uint32(state[4:]))}
}

func TestNodeLimitIsExact(t *testing.T) {
	for name, search := range algorithms[uint8]() {
		for _, limit := range []int64{1, 9, 12_345} {
			b := budget.Alone(budget.Limits{MaxNodes: limit})
			_, ending := search(b, &plane{}, Settings{})
			if got := b.Progress().Expanded; ending != Stopped || b.Stopped() != budget.MaxNodes || got != limit {
				t.Errorf("%s: %d of %d nodes, then %s", name, got, limit, b.Stopped())
			}
			b.Close()
		}
	}
}

func TestMemoryIsUsedAndGivenBack(t *testing.T) {
	for name, search := range algorithms[uint8]() {
		for _, capacity := range []int64{100, 5000, 200_000, 12 << 20} {
			if name == "IDA*" && capacity > 200_000 {
				continue // it would take hundreds of passes to fill
			}
			ledger, peak := budget.NewLedger(capacity), int64(0)
			b := budget.New(context.Background(), budget.Limits{}, ledger, budget.Threads(1))
			_, ending := search(b, &plane{onMove: func() { peak = max(peak, ledger.Used()) }}, Settings{Remember: true, Tidy: true})
			if ending != Stopped || b.Stopped() != budget.Memory || ledger.Used() != 0 || capacity > 5000 && peak <= capacity/2 {
				t.Errorf("%s: stopped by %s, with a peak of %d of %d bytes and %d kept", name, b.Stopped(), peak, capacity, ledger.Used())
			}
		}
	}
}

func TestAStopIsNoticedWithinAFewMoves(t *testing.T) {
	for name, search := range algorithms[uint8]() {
		ctx, cancel := context.WithCancel(t.Context())
		b := budget.New(ctx, budget.Limits{Deadline: time.Now().Add(time.Minute)}, budget.NewLedger(1<<30), budget.Threads(1))
		left := 100_000
		_, ending := search(b, &plane{onMove: func() {
			if left--; left == 0 {
				cancel()
			}
		}}, Settings{})
		if ending != Stopped || b.Stopped() != budget.Abandoned || -left > 4*stepsPerCheck {
			t.Errorf("%s: stopped by %s, %d moves late", name, b.Stopped(), -left)
		}
		b.Close()
		cancel()
	}
}
