package solver

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
	"slidesolver/internal/solver/tablecache"
)

// newSolver returns a solver with small tables and no cache.
func newSolver(t testing.TB) *Solver {
	t.Helper()
	tables := tablecache.New(tablecache.Config{Ledger: memory.NewLedger(1 << 30), BuildsOnlyAhead: true})
	t.Cleanup(tables.Close)
	return New(tables)
}

// solve runs a solve under a node limit and a bounded ledger.
func solve(s *Solver, p Puzzle, o Options, maxNodes int64) Result {
	o.Limits.MaxNodes, o.Ledger = maxNodes, cmp.Or(o.Ledger, memory.NewLedger(512<<20))
	return must(s.Solve(context.Background(), p, o))
}

func must[T Result | Generated](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func ofShape(width, height int) Sliding { return Sliding{walked(width, height, 0, 1).Problem()} }

func textbookAlgorithms() []Algorithm { return []Algorithm{DFS, BFS, BestFirst, AStar, IDAStar} }

func wantRefusal(t *testing.T, err error, option, reason string) {
	t.Helper()
	if got, ok := errors.AsType[*OptionError](err); !ok || got.Option != option || !strings.Contains(got.Error(), reason) {
		t.Errorf("got %#v, want a refusal of %s with %q", err, option, reason)
	}
}

func TestParseNames(t *testing.T) {
	for name, want := range map[string]Algorithm{"A*": AStar, "IDA*": IDAStar, "Greedy": BestFirst, "best-first": BestFirst, "BFS": BFS, "gbfs": BestFirst, "UCS": UCS} {
		if got, err := ParseAlgorithm(name); got != want || err != nil {
			t.Errorf("%s is %q, %v", name, got, err)
		}
	}
	if got, err := ParseHeuristic("Linear-Conflict"); got != LinearConflict || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	_, err := ParseAlgorithm("minimax")
	wantRefusal(t, err, "algorithm", `"minimax"; choose auto, astar, idastar, best_first, bfs, dfs, ucs, ids, beam or construct`)
	_, err = ParseHeuristic("")
	wantRefusal(t, err, "heuristic", "no heuristic")
}

func TestOptionsThatCannotBeUsedAreRefused(t *testing.T) {
	small := ofShape(4, 4)
	for _, m := range []method{{}, {BFS, None, 1}, {DFS, "", 1}, {Beam, "", 1}, {Auto, Reversals, 0}, {IDAStar, PatternDB, 1000}, {BestFirst, None, 1}} {
		if err := small.Check(m.options()); err != nil {
			t.Errorf("%v: %v", m, err)
		}
	}
	wantRefusal(t, small.Check(method{BFS, Manhattan, 0}.options()), "heuristic", "bfs uses no heuristic")
	wantRefusal(t, small.Check(method{Beam, Manhattan, 0}.options()), "heuristic", "beam")
	wantRefusal(t, small.Check(method{AStar, Crossings, 0}.options()), "heuristic", "or pattern_db")
	wantRefusal(t, small.Check(method{Construct, "", 2}.options()), "weight", "construct takes no weight")
	wantRefusal(t, small.Check(Options{MoveOrder: sliding.Order{0, 3, 1, 2}}), "move_order", "name a textbook search")
	wantRefusal(t, small.Check(Options{Algorithm: BFS, MoveOrder: sliding.Order{0, 3, 3, 2}}), "move_order", "each of the four moves once")
	wantRefusal(t, small.Check(method{BestFirst, "", 2}.options()), "weight", "best_first takes no weight")
	for _, weight := range []float64{-1, 0.5, 1000.5, math.NaN(), math.Inf(1)} {
		wantRefusal(t, small.Check(method{AStar, "", weight}.options()), "weight", "from 1 to 1000")
	}
	for _, shape := range []sliding.Shape{{Width: 6, Height: 5}, {Width: 4, Height: 1}} {
		wantRefusal(t, ofShape(shape.Width, shape.Height).Check(Options{Heuristic: PatternDB}), "heuristic", shape.String())
	}
	wantRefusal(t, Missionaries{}.Check(Options{Algorithm: Beam}), "algorithm", "only for sliding")
	wantRefusal(t, BlackWhite{}.Check(Options{Heuristic: Crossings}), "heuristic", "none or inversions")
}

func TestDefaults(t *testing.T) {
	five, six := ofShape(5, 5), ofShape(6, 6)
	for _, test := range []struct{ got, want method }{
		{new(slidingTraits(five.Problem, true)).method(Options{}), method{Auto, PatternDB, 1}},
		{new(slidingTraits(six.Problem, true)).method(Options{Algorithm: AStar}), method{AStar, LinearConflict, 1}},
		{new(slidingTraits(six.Problem, true)).method(Options{Algorithm: BFS}), method{BFS, None, 1}},
		{new(slidingTraits(six.Problem, true)).method(Options{Algorithm: UCS}), method{AStar, None, 1}},
		{new(slidingTraits(five.Problem, true)).method(Options{Algorithm: IterativeDeepening}), method{IDAStar, None, 1}},
		{BlackWhite{}.traits().method(Options{Algorithm: BestFirst}), method{BestFirst, Inversions, 1}},
	} {
		if test.got != test.want {
			t.Errorf("got %v, want %v", test.got, test.want)
		}
	}
	if !five.IsAnytime(Options{}) || five.IsAnytime(Options{Algorithm: AStar}) || ofShape(8, 2).IsAnytime(Options{}) {
		t.Error("only auto and beam above 16 cells are anytime searches")
	}
}

// judge is the rules of a puzzle whose moves cost 1 each.
type judge func([]int) bool

func (j judge) SolvedBy(moves []int) bool { return j(moves) }
func (judge) Cost(moves []int) int        { return len(moves) }

func taskJudgedBy(solvedBy judge) *task[int] {
	return new(newTask[int](limit.Standalone(limit.Limits{}), memory.Unlimited().Open(), new(Monitor), solvedBy))
}

func TestBoundsOnlyTighten(t *testing.T) {
	task := taskJudgedBy(nil)
	task.monitor.limiter.Store(task.limiter)
	for _, cost := range []int{12, 10, 14} {
		_ = task.absorb(search.Result[int]{Moves: make([]int, cost), Found: true, LowerBound: cost - 6}, nil)
	}
	if got := task.monitor.Progress(); got.LowerBound != 8 || got.BestCost != 10 || len(task.incumbent) != 10 {
		t.Errorf("the cost is between %d and %d, want 8 and 10", got.LowerBound, got.BestCost)
	}
}

func TestAWrongAnswerNeverReachesTheCaller(t *testing.T) {
	for moves, bound := range map[int]int{1: 1, 2: 3} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%d moves with a bound of %d were let through", moves, bound)
				}
			}()
			task := taskJudgedBy(func(moves []int) bool { return len(moves) == 2 })
			_ = task.absorb(search.Result[int]{Moves: make([]int, moves), Found: true, LowerBound: bound}, nil)
			_, _ = task.result(nil)
		}()
	}
}

func TestAnAbandonedAnswerIsNotReplayed(t *testing.T) {
	task := taskJudgedBy(func([]int) bool { panic("replayed") })
	stop := task.absorb(search.Result[int]{Moves: []int{1}, Found: true}, limit.Abandoned)
	if got := must(task.result(stop)); got.Moves.Len() != 0 || got.StoppedBy != limit.Abandoned {
		t.Errorf("got %+v", got)
	}
}

// fullQueue refuses to run any search.
type fullQueue struct {
	limit.Scheduler
	refusal error
}

func (fullQueue) MayRun(time.Time) bool        { return false }
func (q fullQueue) Wait(context.Context) error { return q.refusal }

func TestARefusalKeepsItsCause(t *testing.T) {
	s, queue := newSolver(t), fullQueue{limit.Threads(1), errors.New("the queue is full")}
	for _, p := range []Puzzle{Sliding{walked(4, 4, 100, 1).Problem()}, Sliding{walked(9, 9, 1000, 1).Problem()}, BlackWhite{blackwhite.Classic()}} {
		for _, algorithm := range Algorithms() {
			o := Options{Algorithm: algorithm, Resources: Resources{Scheduler: queue}}
			if p.Check(o) != nil {
				continue
			}
			if got, err := s.Solve(t.Context(), p, o); !errors.Is(err, queue.refusal) {
				t.Errorf("%s gave %+v, %v", algorithm, got.Outcome, err)
			}
		}
	}
}

func (m method) options() Options {
	return Options{Algorithm: m.algorithm, Heuristic: m.heuristic, Weight: m.weight}
}
