package multitile

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
)

// The figures are those of lightln2/SlidingTilesSolver, for a goal with the blank in a corner.
func TestWholeSpacesHaveThePublishedDistributions(t *testing.T) {
	for _, c := range []struct {
		shape    string
		greatest int
		// last is the number of boards at each of the greatest distances.
		last []int
	}{
		{"2x2", 6, []int{1}},
		{"3x2", 20, []int{1}},
		{"4x2", 25, []int{8}},
		{"3x3", 24, []int{
			1, 4, 8, 16, 32, 64, 127, 244, 454, 856, 1576, 2854, 5117, 8588, 13466, 19739, 26558, 31485, 30985, 23494, 11751, 3390, 589, 41, 1,
		}},
	} {
		if testing.Short() && c.shape == "3x3" {
			continue
		}
		for _, class := range pdb.ClassesOf(shapeOf(c.shape)) {
			goal := shuffledGoal(class.Shape, class.Home)
			h, s := smallTables(t, goal), explore(goal, maxThreshold)
			counts := make([]int, s.of(s.boards[len(s.boards)-1]).distance+1)
			for _, board := range s.boards {
				// These shapes' small tables are exact.
				estimate := h.newStart(sliding.Puzzle{Start: board, Goal: goal}).estimate()
				if want := s.of(board).distance; estimate != want {
					t.Fatalf("%v to %v: h is %d, want %d", board, goal, estimate, want)
				}
				counts[estimate]++
			}
			if class.Home == 0 && !slices.Equal(counts[c.greatest+1-len(c.last):], c.last) {
				t.Errorf("%s: got %v, which should end in %v at %d", c.shape, counts, c.last, c.greatest)
			}
		}
	}
}

func TestACursorKeepsTheEstimateAsItMovesAndJumps(t *testing.T) {
	for i, name := range []string{"2x2", "3x3", "4x3", "2x8", "4x4"} {
		goal, random := shuffledGoal(shapeOf(name), 1+2*i), rand.New(rand.NewPCG(1, 2))
		h, board := tablesWithin(t, goal, 40_000), goal.Clone()
		cursor := h.NewCursor(sliding.Puzzle{Start: goal, Goal: goal})
		states, boards := [][]byte{cursor.AppendState(nil)}, []sliding.Board{goal}
		for range 500 {
			if got, want := cursor.Estimate(), h.newStart(sliding.Puzzle{Start: board, Goal: goal}).estimate(); got != want {
				t.Fatalf("%v to %v: h is %d, want %d", board, goal, got, want)
			}
			if earlier := random.IntN(10 * len(states)); earlier < len(states) {
				cursor.SetState(states[earlier])
				board = boards[earlier].Clone()
				continue
			}
			slides := cursor.AppendMoves(nil)
			slide := slides[random.IntN(len(slides))]
			cursor.Make(slide)
			board.Play(sliding.Moves(slide))
			states, boards = append(states, cursor.AppendState(nil)), append(boards, board.Clone())
		}
	}
}

// Random boards are beyond breadth-first search, but the way back is as long, and is proven with another class's tables.
func TestDistancesAreSymmetric(t *testing.T) {
	for _, name := range []string{"4x3", "6x2"} {
		tables := map[pdb.Class]*Heuristic{}
		for _, class := range pdb.ClassesOf(shapeOf(name)) {
			tables[class] = tablesWithin(t, shuffledGoal(class.Shape, class.Home), tinyBytes/4)
		}
		distance := func(from, to sliding.Board) int {
			return prove(t, unlimited(), tables[pdb.FrameOf(to).Class], sliding.Puzzle{Start: from, Goal: to})
		}
		shuffler := sliding.NewShuffler(3)
		for blank := range shapeOf(name).Cells() {
			a := shuffledGoal(shapeOf(name), blank)
			b := shuffler.Solvable(a)
			if there, back := distance(a, b), distance(b, a); there != back {
				t.Errorf("%v to %v: %d slides there and %d back", a, b, there, back)
			}
		}
	}
}

// The tables are coarse, so that there is something to search, and leaves that are not the goal.
func TestProofsAndCountsAgreeWithBreadthFirstSearch(t *testing.T) {
	for _, c := range []struct {
		shape string
		bytes int64
		depth int
	}{
		{"2x2", 100, maxThreshold}, {"3x2", 200, maxThreshold}, {"2x3", 200, maxThreshold}, {"4x2", 1000, maxThreshold},
		{"2x4", 1000, maxThreshold}, {"3x3", 2000, 16}, {"5x2", 20_000, 12}, {"2x6", 20_000, 10}, {"4x3", 20_000, 9},
		{"7x2", 20_000, 8}, {"3x5", 20_000, 7}, {"4x4", 30_000, 7}, {"2x8", 40_000, 8},
	} {
		t.Run(c.shape, func(t *testing.T) {
			shape, tables := shapeOf(c.shape), map[pdb.Class]*Heuristic{}
			for blank := range shape.Cells() {
				goal := shuffledGoal(shape, blank)
				class := pdb.FrameOf(goal).Class
				if tables[class] == nil {
					tables[class] = tablesWithin(t, goal, c.bytes)
				} else if testing.Short() {
					continue
				}
				s := explore(goal, c.depth)
				for _, board := range s.sample(60) {
					checkAgainst(t, *s.of(board), tables[class], sliding.Puzzle{Start: board, Goal: goal})
				}
			}
		})
	}
}

func checkAgainst(t *testing.T, want facts, h *Heuristic, p sliding.Puzzle) {
	t.Helper()
	if got := prove(t, unlimited(), h, p); got != want.distance {
		t.Fatalf("%v to %v: %d slides, want %d", p.Start, p.Goal, got, want.distance)
	}
	all := solutionsOf(t, unlimited(), h, p, want.distance)
	if len(all) != want.optimalSolutions {
		t.Fatalf("%v to %v: %d solutions, want %d", p.Start, p.Goal, len(all), want.optimalSolutions)
	}
}

// solutionsOf checks what an iteration visits, and returns it sorted.
func solutionsOf(t *testing.T, l *limit.Limiter, h *Heuristic, p sliding.Puzzle, slides int) (solutions []string) {
	t.Helper()
	visit := func(moves []sliding.Move) {
		if !p.SolvedBy(moves) || sliding.MultiTile.Cost(moves) != slides {
			t.Errorf("%v: %v is no solution of %d slides", p.Start, moves, slides)
		}
		solutions = append(solutions, fmt.Sprintf("%d", moves))
	}
	ledger := memory.Unlimited()
	if err := h.VisitSolutions(l, ledger.Open(), p, slides, visit); err != nil || ledger.Used() != 0 {
		t.Fatalf("got %v, with %d bytes still reserved", err, ledger.Used())
	}
	slices.Sort(solutions)
	if len(slices.Compact(slices.Clone(solutions))) != len(solutions) {
		t.Fatalf("%v: a solution was visited twice", p.Start)
	}
	return solutions
}

// hardPuzzle has tables so weak that its proof is worth several threads.
func hardPuzzle(t *testing.T) (sliding.Puzzle, *Heuristic) {
	goal := sliding.BlankLast.Board(shapeOf("4x3"))
	return sliding.Puzzle{Start: sliding.NewShuffler(1).Solvable(goal), Goal: goal}, tablesWithin(t, goal, 8000)
}

// Paths of more than 21 and 42 edges fill a node's second and third word.
func TestLongSolutionsAreSpelledOut(t *testing.T) {
	goal := sliding.BlankLast.Board(shapeOf("2x2"))
	// The 2x2's boards make one cycle of 12.
	if got := solutionsOf(t, unlimited(), tablesWithin(t, goal, 100), sliding.Puzzle{Start: goal, Goal: goal}, 60); len(got) != 2 {
		t.Errorf("got %d ways round, want 2", len(got))
	}
}

func TestThreadsExpandTheSameNodes(t *testing.T) {
	p, h := hardPuzzle(t)
	slides := prove(t, unlimited(), h, p)
	scheduler := limittest.NewFickle(4)
	alone, together := unlimited(), limit.New(context.Background(), limit.Limits{}, scheduler)
	if got, want := solutionsOf(t, together, h, p, slides), solutionsOf(t, alone, h, p, slides); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := together.Effort().Expanded, alone.Effort().Expanded; got != want || scheduler.Asked() == 0 {
		t.Errorf("expanded %d with extra threads that asked %d times, and %d alone", got, scheduler.Asked(), want)
	}
}

func TestAProofWhoseThreadsAreStoppedKeepsATrueBoundAndGoesOn(t *testing.T) {
	p, h := hardPuzzle(t)
	optimal := prove(t, unlimited(), h, p)
	closed := make(chan struct{})
	close(closed)
	for _, c := range []struct {
		limits    limit.Limits
		bytes     int64
		interrupt chan struct{}
		want      error
	}{
		{limit.Limits{MaxNodes: 20_000}, 1 << 30, nil, limit.MaxNodes},
		{limit.Limits{Timeout: -1}, 1 << 30, nil, limit.Timeout},
		{limit.Limits{}, 1000, nil, memory.ErrExhausted},
		{limit.Limits{}, 1 << 30, closed, search.ErrInterrupted},
	} {
		proof, l := h.NewProof(p), limit.New(context.Background(), c.limits, limit.Threads(3))
		result, err := proof.Advance(l, memory.NewLedger(c.bytes).Open(), search.Bounds{Interrupt: c.interrupt})
		if !errors.Is(err, c.want) || result.Found || result.LowerBound < 1 || result.LowerBound > optimal || l.Effort().Expanded > 20_000 {
			t.Fatalf("want %v and at most %d slides: got %+v, %v, %+v", c.want, optimal, result, err, l.Effort())
		}
		for err = nil; err == nil && !result.Found; {
			result, err = proof.Advance(unlimited(), newAccount(t), search.Bounds{})
		}
		if err != nil || result.LowerBound != optimal {
			t.Errorf("after %v: got %+v, %v, want %d slides", c.want, result, err, optimal)
		}
	}
}

func TestAResumedProofRepeatsNoNode(t *testing.T) {
	p, h := hardPuzzle(t)
	optimal, whole, pieces := prove(t, unlimited(), h, p), unlimited(), limit.New(t.Context(), limit.Limits{}, limittest.NewFickle(3))
	for l, nodes := range map[*limit.Limiter]int64{whole: 0, pieces: 1500} {
		for proof, bound := h.NewProof(p), 0; bound < optimal; {
			result, err := proof.Advance(l.Phase(limit.Limits{MaxNodes: nodes}), newAccount(t), search.Bounds{Upper: optimal})
			if bound = result.LowerBound; result.Found || err != nil && !errors.Is(err, limit.MaxNodes) {
				t.Fatalf("got %+v, %v", result, err)
			}
		}
	}
	if got, want := pieces.Effort().Expanded, whole.Effort().Expanded; got != want || want < 5000 {
		t.Errorf("expanded %d in pieces, and %d at once", got, want)
	}
}

func TestAnOptimalIncumbentEndsTheProof(t *testing.T) {
	p, h := hardPuzzle(t)
	optimal, proof := prove(t, unlimited(), h, p), h.NewProof(p)
	for bound := 0; bound < optimal; {
		result, err := proof.Advance(unlimited(), newAccount(t), search.Bounds{Upper: optimal})
		if err != nil || result.Found || result.LowerBound <= bound || result.LowerBound > optimal {
			t.Fatalf("from %d towards %d: got %+v, %v", bound, optimal, result, err)
		}
		bound = result.LowerBound
	}
}

func TestAThresholdBeyondAnyPathIsRefused(t *testing.T) {
	goal := sliding.BlankLast.Board(shapeOf("2x2"))
	err := tablesWithin(t, goal, 100).VisitSolutions(unlimited(), newAccount(t), sliding.Puzzle{Start: goal, Goal: goal}, maxThreshold+1, nil)
	if !errors.Is(err, errThreshold) {
		t.Errorf("got %v", err)
	}
}

func TestHeapBytesCoverAnAssembledSet(t *testing.T) {
	for _, name := range []string{"3x3", "3x4", "2x7", "3x5", "2x8", "4x4"} {
		for _, bytes := range []int64{tinyBytes, smallBytes, largeBytes / 4, largeBytes} {
			plan, err := planWithin(unlimited(), pdb.Class{Shape: shapeOf(name)}, bytes)
			if err != nil {
				t.Fatal(err)
			}
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			h := plan.Assemble(slices.Repeat([][]byte{make([]byte, 8)}, len(plan.tables)))
			runtime.GC()
			runtime.ReadMemStats(&after)
			if got := int64(after.HeapAlloc) - int64(before.HeapAlloc); got > plan.HeapBytes() {
				t.Errorf("%s within %d bytes: %d on the heap, above %d", name, bytes, got, plan.HeapBytes())
			}
			runtime.KeepAlive(h)
		}
	}
}

func BenchmarkProve4x4(b *testing.B) {
	goal := sliding.BlankLast.Board(shapeOf("4x4"))
	h := tablesWithin(b, goal, largeBytes)
	const boards = 200
	l := unlimited()
	for b.Loop() {
		shuffler := sliding.NewShuffler(77)
		for range boards {
			prove(b, l, h, sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal})
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*boards), "ms/board")
	b.ReportMetric(float64(l.Effort().Expanded)/float64(b.N*boards), "expanded/board")
}
