package solver

import (
	"context"
	"runtime"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

func shuffled(seed uint64, goal sliding.Board) sliding.Puzzle {
	return sliding.Puzzle{Start: sliding.NewShuffler(seed).Solvable(goal), Goal: goal}
}

func square(side int) sliding.Board {
	return sliding.BlankLast.Board(sliding.Shape{Width: side, Height: side})
}

func solveWithin(s *Solver, p sliding.Puzzle, algorithm Algorithm, nodes int64) Result {
	return slide(s, p, Options{Algorithm: algorithm}, nodes)
}

func TestAnyNodeLimitGivesTheBestSoFar(t *testing.T) {
	s := newSolver(t)
	for _, side := range []int{6, 15} {
		p := shuffled(1, square(side))
		for _, algorithm := range []Algorithm{Auto, Beam} {
			var lengths []int
			for _, nodes := range []int64{1, 2, 3, 50, 1000, 200_000} {
				got := solveWithin(s, p, algorithm, nodes)
				if got.Status != Solved || got.Expanded > nodes || got.StoppedBy != limit.MaxNodes ||
					got.Algorithm != Construct && nodes == 1 || got.Algorithm != Beam && nodes == 200_000 {
					t.Errorf("side %d, %s, %d nodes: %+v", side, algorithm, nodes, got.Outcome)
				}
				lengths = append(lengths, got.BestCost)
			}
			if first, last := lengths[0], lengths[len(lengths)-1]; last > first*2/3 {
				t.Errorf("side %d, %s: more nodes gave %v", side, algorithm, lengths)
			}
		}
	}
}

func TestShortWalksOnLargeBoardsAreProven(t *testing.T) {
	s, shuffler := newSolver(t), sliding.NewShuffler(2)
	for _, side := range []int{10, 100} {
		for range 10 {
			goal := square(side)
			got := solveWithin(s, sliding.Puzzle{Start: shuffler.Walk(goal, 30), Goal: goal}, Auto, 5_000_000)
			if !got.Optimal() || got.BestCost > 30 || got.StoppedBy != "" {
				t.Errorf("side %d: %+v", side, got.Outcome)
			}
		}
	}
}

func TestLittleMemoryGivesTheBestSoFar(t *testing.T) {
	s, p := newSolver(t), shuffled(3, square(7))
	for _, bytes := range []int64{16 << 10, 1 << 20} {
		ledger := memory.NewLedger(bytes)
		got := slide(s, p, Options{Algorithm: Beam, Resources: Resources{Ledger: ledger}}, 0)
		if got.Status != Solved || got.StoppedBy != limit.Memory || ledger.Used() != 0 {
			t.Errorf("%d bytes: %+v, with %d still reserved", bytes, got.Outcome, ledger.Used())
		}
	}
}

func TestAShutdownGivesTheBestSoFar(t *testing.T) {
	s, p := newSolver(t), shuffled(4, square(8))
	ctx, cancel := context.WithCancelCause(t.Context())
	monitor := new(Monitor)
	go func() {
		for monitor.Progress().BestCost > 2*p.Manhattan() && ctx.Err() == nil {
			runtime.Gosched()
		}
		cancel(limit.Shutdown)
	}()
	got := must(s.Solve(ctx, Sliding{p.Problem()}, Options{Algorithm: Beam, Resources: Resources{Ledger: memory.NewLedger(512 << 20), Monitor: monitor}}))
	if got.Status != Solved || got.StoppedBy != limit.Shutdown || got.BestCost > 2*p.Manhattan() {
		t.Errorf("got %+v", got.Outcome)
	}
}

func TestARequestStoppedAtOnceStillGetsMoves(t *testing.T) {
	s := newSolver(t)
	ended, cancel := context.WithCancelCause(t.Context())
	cancel(limit.Shutdown)
	for _, side := range []int{3, 5, 10} {
		p := shuffled(1, square(side))
		for _, o := range []Options{{}, {Algorithm: Beam}, {Heuristic: Manhattan}} {
			for _, want := range []limit.Reason{limit.Shutdown, limit.Timeout, limit.MaxNodes} {
				ctx := t.Context()
				switch o.Limits = (limit.Limits{}); want {
				case limit.Shutdown:
					ctx = ended
				case limit.Timeout:
					o.Limits.Timeout = -1
				default:
					o.Limits.MaxNodes = int64(side - 2)
				}
				if got := must(s.Solve(ctx, Sliding{p.Problem()}, o)); got.Status != Solved || got.StoppedBy != want {
					t.Errorf("side %d, %+v, stopped by %v: %+v", side, o, want, got.Outcome)
				}
			}
		}
	}
}

func TestAnEasyBoardDoesNotWaitForTables(t *testing.T) {
	s, p := newSolver(t), walked(2, 12, 12, 1)
	if got := solveWithin(s, p, Auto, 1e9); !got.Optimal() || s.tables.Holds(pdb.FrameOf(p.Goal).Class) {
		t.Errorf("tables were built, or the answer is not proven: %+v", got.Outcome)
	}
}

func TestAnAnswerSaysWhetherItsLimitWasReached(t *testing.T) {
	s, p := newSolver(t), shuffled(1, square(7))
	if got := solveWithin(s, p, Beam, 100_000); got.StoppedBy != limit.MaxNodes || got.SizedToLimit != (got.Expanded < 100_000) {
		t.Errorf("the beam: %+v", got.Outcome)
	}
	if got := solveWithin(s, p, AStar, 1000); got.StoppedBy != limit.MaxNodes || got.SizedToLimit {
		t.Errorf("A*: %+v", got.Outcome)
	}
}

func TestAConstructedSolutionThatIsOptimalNamesNoLimit(t *testing.T) {
	o := Options{Resources: Resources{Limits: limit.Limits{Timeout: -1}}}
	if got := slide(newSolver(t), walked(9, 1, 3, 1), o, 0); !got.Optimal() || got.StoppedBy != "" {
		t.Errorf("%+v", got.Outcome)
	}
}
