package partial

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
	"slidesolver/internal/solver/search"
)

// Each problem is searched with no tables, with every size of group, and with its exact table.
func TestEverythingAgreesWithBreadthFirstSearch(t *testing.T) {
	for i, p := range smallProblems() {
		if testing.Short() && i%4 != 0 {
			continue
		}
		s, class := explore(p), classOf(t, p)
		for _, p := range s.sample(6) {
			wantBothEnds(t, p, s.Distance(p.Start))
		}
		all := class.pattern.size().tiles
		for tiles := range all + 1 {
			if tiles < all && p.Start.Cells() > 16 && tiles != 1 {
				continue
			}
			h := tablesOf(t, p, tiles)
			walk(t, s, h, tiles == all)
			for _, p := range s.sample(6) {
				if got, want := prove(t, unlimited(), h, p), s.Distance(p.Start); got != want {
					t.Fatalf("%+v with groups of %d: got %d, want %d", p, tiles, got, want)
				}
			}
			stopAndResume(t, h, p, s.Distance(p.Start))
			wantBeams(t, h, p, s.Distance(p.Start), tiles == all)
		}
	}
}

// wantBothEnds also gives the search an incumbent that is optimal, and too few nodes.
func wantBothEnds(t *testing.T, p sliding.Problem, distance int) {
	t.Helper()
	if distance == 0 {
		return
	}
	account := memory.Unlimited().Open()
	defer account.Close()
	if got, err := FromBothEnds(unlimited(), account, p, math.MaxInt); err != nil || !p.SolvedBy(got.Moves) || p.Metric.Cost(got.Moves) != distance || got.LowerBound != distance {
		t.Fatalf("%+v: got %+v and %v, want a cost of %d", p, got, err, distance)
	}
	if got, err := FromBothEnds(unlimited(), account, p, distance); err != nil || got.Found || got.LowerBound != distance {
		t.Fatalf("%+v: got %+v and %v below the distance of %d", p, got, err, distance)
	}
	if got, _ := FromBothEnds(limit.Standalone(limit.Limits{MaxNodes: 20}), account, p, math.MaxInt); got.LowerBound > distance {
		t.Fatalf("%+v: a bound of %d for a distance of %d", p, got.LowerBound, distance)
	}
}

// walk holds a cursor's estimate to the true distance, as it moves and as it jumps to a state that it has left.
func walk(t *testing.T, s space, h *Heuristic, isExact bool) {
	t.Helper()
	random, cursor, p := rand.New(rand.NewPCG(1, 2)), h.NewCursor(s.problem), s.problem
	states, problems := [][]byte{cursor.AppendState(nil)}, []sliding.Problem{p}
	for range 300 {
		if got, want := cursor.Estimate(), s.Distance(p.Start); got > want || isExact && got != want {
			t.Fatalf("%+v: h is %d, and the distance %d", p, got, want)
		}
		if random.IntN(20) == 0 {
			i := random.IntN(len(states))
			cursor.SetState(states[i])
			p = problems[i]
			continue
		}
		slides := cursor.AppendMoves(nil)
		slide := slides[random.IntN(len(slides))]
		cursor.Make(slide)
		p = p.After(sliding.Moves(slide))
		states, problems = append(states, cursor.AppendState(nil)), append(problems, p)
	}
}

// stopAndResume gives a proof a few more nodes each time, and now and then a better bound from elsewhere.
func stopAndResume(t *testing.T, h *Heuristic, p sliding.Problem, optimal int) {
	t.Helper()
	proof, account := h.NewProof(p), newAccount(t)
	defer proof.Close()
	for nodes, bound := int64(1), 0; ; nodes += 1 + nodes/8 {
		if nodes%5 == 0 {
			bound = min(bound+1, optimal)
		}
		result, err := proof.Advance(limit.Standalone(limit.Limits{MaxNodes: nodes}), account, search.Bounds{Lower: bound})
		if result.LowerBound < bound || result.LowerBound > optimal || err != nil && !errors.Is(err, limit.MaxNodes) {
			t.Fatalf("%+v at %d, from the bound %d: got %+v, %v", p, optimal, bound, result, err)
		}
		if bound = result.LowerBound; result.Found {
			if !p.SolvedBy(result.Moves) || p.Metric.Cost(result.Moves) != optimal {
				t.Fatalf("%+v: %v is no solution that costs %d", p, result.Moves, optimal)
			}
			return
		}
	}
}

// wantBeams holds that an exact table leads a beam to an optimal solution, as does room for every board, and that none passes its bound.
func wantBeams(t *testing.T, h *Heuristic, p sliding.Problem, optimal int, isExact bool) {
	t.Helper()
	if optimal == 0 {
		return
	}
	for _, width := range []int{1, 5, 2000} {
		result, err := h.Beam(unlimited(), newAccount(t), p, optimal+1, width)
		mustFind := isExact || width == 2000 && p.Start.Cells() <= 6
		if err != nil || result.LowerBound != 0 || mustFind && !result.Found || result.Found && (!p.SolvedBy(result.Moves) || p.Metric.Cost(result.Moves) != optimal) {
			t.Fatalf("%+v at %d, with a width of %d: got %+v, %v", p, optimal, width, result, err)
		}
	}
}

func TestANarrowBeamComesNearTheOptimum(t *testing.T) {
	for _, metric := range sliding.Metrics() {
		problems, optimal, found := shuffled("4x4", sliding.Fringe, metric, 10), 0, 0
		h := tablesOf(t, problems[0], 4)
		for _, p := range problems {
			result, err := h.Beam(unlimited(), newAccount(t), p, math.MaxInt32, 128)
			if err != nil || !p.SolvedBy(result.Moves) {
				t.Fatalf("%+v: got %+v, %v", p, result, err)
			}
			optimal, found = optimal+prove(t, unlimited(), h, p), found+metric.Cost(result.Moves)
		}
		if found > optimal*11/10 {
			t.Errorf("%s: %d in all, where %d is optimal", metric, found, optimal)
		}
	}
}

func TestTheBoundWithNoTablesIsThatOfTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 200 {
		shape := shapeOf([]string{"6x6", "5x5", "9x4", "2x13", "3x3"}[i%5])
		p := slidingtest.RandomProblem(random, shape, random.IntN(8), 6*(shape.Cells()/36)+random.IntN(shape.Cells()/2), sliding.Metrics()[i%2])
		h := Tableless(classOf(t, p))
		n := h.NewProof(p).root
		for range 30 {
			s := h.slides.from[n.blank][random.IntN(len(h.slides.from[n.blank]))]
			for ; n.blank != s.to; n.blank += s.stride {
				n.travel[s.Move%2] += h.goal.step(&n.board, n.blank, s.Move, n.blank+s.stride)
			}
			p = p.After(sliding.Moves(sliding.Slide{Move: h.NewProof(p).turn.Unturned(s.Move), Steps: s.Steps}))
			if got, want := h.goal.leastCost(&n.board, n.travel), sliding.NewSlideCursor(p).Manhattan(); got != want {
				t.Fatalf("%+v: got %d, want %d", p, got, want)
			}
		}
	}
}

func TestThreadsProveTheSameCosts(t *testing.T) {
	for metric, few := range map[sliding.Metric]int{sliding.SingleTile: 3, sliding.MultiTile: 2} {
		problems, scheduler := shuffled("4x4", sliding.Fringe, metric, 4), limittest.NewFickle(4)
		weak, strong := tablesOf(t, problems[0], few), tablesOf(t, problems[0], 4)
		for _, p := range problems {
			if got, want := prove(t, limit.New(t.Context(), limit.Limits{}, scheduler), weak, p), prove(t, unlimited(), strong, p); got != want {
				t.Errorf("%+v: got %d, want %d", p, got, want)
			}
		}
		if scheduler.Asked() == 0 {
			t.Error("no second thread ran")
		}
	}
}

func TestAProofStopsAtEachLimitWithATrueBoundAndFreesItsMemory(t *testing.T) {
	p := shuffled("4x4", sliding.Fringe, sliding.SingleTile, 1)[0]
	h, optimal := tablesOf(t, p, 2), prove(t, unlimited(), tablesOf(t, p, 4), p)
	closed := make(chan struct{})
	close(closed)
	for _, c := range []struct {
		limits limit.Limits
		bytes  int64
		bounds search.Bounds
		want   error
	}{
		{limit.Limits{MaxNodes: 5000}, 1 << 30, search.Bounds{}, limit.MaxNodes},
		{limit.Limits{Timeout: -1}, 1 << 30, search.Bounds{}, limit.Timeout},
		{limit.Limits{}, 1000, search.Bounds{}, memory.ErrExhausted},
		{limit.Limits{}, 1 << 30, search.Bounds{Interrupt: closed}, search.ErrInterrupted},
		{limit.Limits{}, 1 << 30, search.Bounds{Lower: optimal - 12, Upper: optimal - 10}, nil},
	} {
		proof, ledger := h.NewProof(p), memory.NewLedger(c.bytes)
		result, err := proof.Advance(limit.New(t.Context(), c.limits, limit.Threads(3)), ledger.Open(), c.bounds)
		proof.Close()
		if !errors.Is(err, c.want) || result.Found || result.LowerBound < max(1, c.bounds.Upper) || result.LowerBound > optimal || ledger.Used() != 0 {
			t.Errorf("want %v and at most %d: got %+v, %v, with %d bytes still reserved", c.want, optimal, result, err, ledger.Used())
		}
	}
}

func TestABoundBeyondAnyPathIsALimit(t *testing.T) {
	p := shuffled("2x18", sliding.FirstColumn, sliding.SingleTile, 1)[0]
	proof := Tableless(classOf(t, p)).NewProof(p)
	defer proof.Close()
	if result, err := proof.Advance(unlimited(), newAccount(t), search.Bounds{Lower: 257}); !errors.Is(err, limit.MaxMoves) || result.LowerBound != 257 {
		t.Errorf("got %+v, %v", result, err)
	}
}

// A change that is not meant to alter the search or the choice of tables leaves these as they are.
func TestNodeCountsArePinned(t *testing.T) {
	for metric, want := range map[sliding.Metric][3]int64{sliding.SingleTile: {360, 111226, 247629}, sliding.MultiTile: {226, 10522, 31689}} {
		problems, l, cost := shuffled("4x4", sliding.Fringe, metric, 10), unlimited(), 0
		h := tablesOf(t, problems[0], 4)
		for _, p := range problems {
			cost += prove(t, l, h, p)
		}
		if got := [3]int64{int64(cost), l.Effort().Expanded, l.Effort().Generated}; got != want {
			t.Errorf("%s: the cost, and the nodes expanded and generated, are %v, want %v", metric, got, want)
		}
	}
}

func BenchmarkProveFringe4x4(b *testing.B) {
	for _, metric := range sliding.Metrics() {
		b.Run(string(metric), func(b *testing.B) {
			problems, l := shuffled("4x4", sliding.Fringe, metric, 100), unlimited()
			h := tablesOf(b, problems[0], 4)
			for b.Loop() {
				for _, p := range problems {
					prove(b, l, h, p)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(l.Effort().Expanded), "ns/node")
		})
	}
}
