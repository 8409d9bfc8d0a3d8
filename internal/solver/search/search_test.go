package search

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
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

func unlimited() *limit.Limiter { return limit.Standalone(limit.Limits{}) }

func newAccount(t *testing.T) *memory.Account {
	account := memory.Unlimited().Open()
	t.Cleanup(account.Close)
	return account
}

func algorithms[Move comparable]() map[string]Func[Move] {
	return map[string]Func[Move]{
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
			remember := [...]int64{0, 300, AllStates}[random.IntN(3)]
			if optimal == unreachable || weight > 2 {
				remember = AllStates
			}
			got, err := search(unlimited(), newAccount(t), a, Settings{Heuristic: a.estimate, Weight: weight, Remember: remember})
			if got.Found == (optimal == unreachable) || err != nil {
				t.Fatalf("%s gave %+v, %v where the optimal cost is %d: %+v", name, got, err, optimal, a)
			}
			if !got.Found {
				continue
			}
			cost, bound, isBounded := a.replay(t, got.Moves), got.LowerBound, name == "A*" || name == "IDA*"
			if bound > optimal || name == "bfs" && len(got.Moves) != fewest ||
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
	got, _ := AStar(unlimited(), newAccount(t), a, Settings{Heuristic: a.estimate})
	if cost := a.replay(t, got.Moves); cost != 7 {
		t.Errorf("cost %d, want 7", cost)
	}
}

func TestTiesGoToTheFirstMove(t *testing.T) {
	for name, search := range algorithms[road]() {
		a := newAtlas(4, road{0, 2, 1}, road{0, 1, 1}, road{1, 3, 1}, road{2, 3, 1})
		if got, _ := search(unlimited(), newAccount(t), a, Settings{}); got.Moves[0].to != 2 {
			t.Errorf("%s took %v", name, got.Moves)
		}
	}
}

func TestTheMoveBackIsNotGenerated(t *testing.T) {
	for name, search := range algorithms[road]() {
		a, l := newAtlas(4, road{0, 1, 1}, road{1, 2, 1}, road{2, 3, 1}), limit.Standalone(limit.Limits{MaxNodes: 3})
		a.estimates = a.toGoal(tolls)
		_, err := search(l, newAccount(t), a, Settings{Heuristic: a.estimate})
		if got := l.Effort(); err != nil || got.Expanded != 3 || got.Generated != 3 {
			t.Errorf("%s ended with %v and %+v, want 3 nodes of each kind", name, err, got)
		}
	}
}

func TestNarrowAStarProvesNothingFalse(t *testing.T) {
	random, missed := rand.New(rand.NewPCG(2, 2)), 0
	for range 500 {
		a := randomAtlas(random)
		optimal := a.toGoal(tolls)[0]
		got, err := NarrowAStar(unlimited(), newAccount(t), a, Settings{Heuristic: a.estimate, Width: 2})
		if err != nil || got.LowerBound > optimal {
			t.Fatalf("ended with %v and bound %d, where the optimal cost is %d", err, got.LowerBound, optimal)
		}
		if got.Found && a.replay(t, got.Moves) > optimal {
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
		for _, most := range []int64{1, 9, 12_345} {
			l := limit.Standalone(limit.Limits{MaxNodes: most})
			_, err := search(l, newAccount(t), &plane{}, Settings{})
			if got := l.Effort().Expanded; !errors.Is(err, limit.MaxNodes) || got != most {
				t.Errorf("%s: %d of %d nodes, then %v", name, got, most, err)
			}
		}
	}
}

func TestMemoryIsUsedAndGivenBack(t *testing.T) {
	for name, search := range algorithms[uint8]() {
		for _, capacity := range []int64{100, 5000, 200_000, 12 << 20} {
			if name == "IDA*" && capacity > 200_000 {
				continue // it would take hundreds of iterations to fill
			}
			ledger, peak := memory.NewLedger(capacity), int64(0)
			account := ledger.Open()
			_, err := search(unlimited(), account, &plane{onMove: func() { peak = max(peak, ledger.Used()) }}, Settings{Remember: AllStates})
			account.Close()
			if !errors.Is(err, memory.ErrExhausted) || ledger.Used() != 0 || capacity > 5000 && peak <= capacity/2 {
				t.Errorf("%s: ended with %v, with a peak of %d of %d bytes and %d kept", name, err, peak, capacity, ledger.Used())
			}
		}
	}
}

func TestAStopIsNoticedWithinAFewMoves(t *testing.T) {
	for name, search := range algorithms[uint8]() {
		ctx, cancel := context.WithCancel(t.Context())
		l := limit.New(ctx, limit.Limits{}, limit.Threads(1))
		left := 100_000
		_, err := search(l, newAccount(t), &plane{onMove: func() {
			if left--; left == 0 {
				cancel()
			}
		}}, Settings{})
		if !errors.Is(err, limit.Abandoned) || -left > 4*stepsPerYield {
			t.Errorf("%s: ended with %v, %d moves late", name, err, -left)
		}
		cancel()
	}
}
