package beam_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/assign"
	"slidesolver/internal/solver/beam"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
)

const maxMoves = 1 << 22

// improve shortens an incumbent, and checks all that holds for every answer.
func improve(t *testing.T, p sliding.Problem, settings beam.Settings, nodes int64, scheduler limit.Scheduler) []sliding.Move {
	t.Helper()
	l, ledger := limit.New(t.Context(), limit.Limits{MaxNodes: nodes}, scheduler), memory.NewLedger(1<<30)
	moves, given := settings.Incumbent, slices.Clone(settings.Incumbent)
	before := p.Metric.Cost(given)
	reported := before
	settings.MaxMoves, settings.OnSolution = maxMoves, func(cost int) { reported = cost }
	result, err := beam.Shorten(l, ledger.Open(), p, settings)
	if result.Moves != nil {
		moves = result.Moves
	}
	if cost := p.Metric.Cost(moves); err != nil || !p.SolvedBy(moves) || reported != cost || result.Moves != nil && cost >= before {
		t.Fatalf("%v to %v: a cost of %d after %d, reported as %d, solved: %t, error: %v", p.Start, p.Goal, cost, before, reported, p.SolvedBy(moves), err)
	}
	for i := 1; i < len(moves); i++ {
		if moves[i] == moves[i-1].Reverse() {
			t.Fatalf("%v: move %d undoes the last", p.Start.Shape, i)
		}
	}
	if spent := l.Effort().Expanded; spent > nodes || ledger.Used() != int64(cap(result.Moves)) || !slices.Equal(given, settings.Incumbent) {
		t.Fatalf("%v: %d of %d nodes spent; %d bytes held for %d; or the incumbent was changed", p.Start.Shape, spent, nodes, ledger.Used(), cap(result.Moves))
	}
	return moves
}

func constructed(t *testing.T, p sliding.Problem) []sliding.Move {
	t.Helper()
	l := limit.Standalone(limit.Limits{})
	moves, err := construct.Solve(l, memory.Unlimited().Open(), assign.Puzzle(l, p), maxMoves)
	if err != nil {
		t.Fatal(err)
	}
	return p.UntilSolved(moves)
}

// solve improves on a constructed solution.
func solve(t *testing.T, p sliding.Problem, nodes int64) []sliding.Move {
	t.Helper()
	return improve(t, p, beam.Settings{Incumbent: constructed(t, p)}, nodes, limit.Threads(1))
}

func shorten(t *testing.T, p sliding.Puzzle, nodes int64) []sliding.Move {
	t.Helper()
	return solve(t, p.Problem(), nodes)
}

func shuffled(seed uint64, width, height int, metric sliding.Metric) sliding.Problem {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: width, Height: height})
	return sliding.Problem{Start: sliding.NewShuffler(seed).Solvable(goal), Goal: sliding.Goal{Board: goal}, Metric: metric}
}

func TestEveryShapeAndGoalUnderAnyNodeLimit(t *testing.T) {
	random, shuffler := rand.New(rand.NewPCG(1, 1)), sliding.NewShuffler(1)
	for i := range 110 {
		shape := sliding.Shape{Width: 2 + random.IntN(1<<(3+random.IntN(5))), Height: 2 + random.IntN(12)}
		if random.IntN(2) == 0 {
			shape.Width, shape.Height = shape.Height, shape.Width
		}
		goal := shuffler.Solvable(sliding.BlankLast.Board(shape))
		start := shuffler.Solvable(goal)
		if random.IntN(4) == 0 {
			start = shuffler.Walk(goal, 1+random.IntN(2000))
		}
		solve(t, sliding.Problem{Start: start, Goal: sliding.Goal{Board: goal}, Metric: sliding.Metrics()[i%2]}, 1<<random.IntN(18-2*(i%2)))
	}
}

// skipIfShort leaves out a test of lengths where searching is slow, as under emulation and the race detector.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("takes millions of nodes")
	}
}

func TestSolutionsAreShort(t *testing.T) {
	skipIfShort(t)
	for _, test := range []struct {
		width, height int
		goal          sliding.GoalName
		nodes         int64
		most          float64 // times the Manhattan distance
	}{
		{10, 10, sliding.BlankLast, 200_000, 1.55},
		{10, 10, sliding.Spiral, 200_000, 1.55},
		{20, 10, sliding.BlankFirst, 300_000, 1.75},
		{40, 40, sliding.Spiral, 1_000_000, 1.55},
		{60, 2, sliding.BlankLast, 200_000, 2.5},
		{3, 70, sliding.BlankFirst, 300_000, 1.95},
		{90, 7, sliding.BlankLast, 600_000, 1.7},
	} {
		goal := test.goal.Board(sliding.Shape{Width: test.width, Height: test.height})
		p := sliding.Puzzle{Start: sliding.NewShuffler(2).Solvable(goal), Goal: goal}
		if ratio := float64(len(shorten(t, p, test.nodes))) / float64(p.Manhattan()); ratio > test.most {
			t.Errorf("%+v: got %.2f", test, ratio)
		}
	}
}

// These limits afford one narrow pass, and a part of it that is constructed adds hundreds of moves.
func TestAPassThatStallsNearItsEndIsFinishedBySearch(t *testing.T) {
	skipIfShort(t)
	const boards = 30
	for nodes, most := range map[int64]float64{12_800: 1.49, 25_600: 1.44, 51_200: 1.395} {
		moves, distance := 0, 0
		for seed := range uint64(boards) {
			p := shuffled(100+seed, 10, 10, sliding.SingleTile)
			moves, distance = moves+len(solve(t, p, nodes)), distance+sliding.Puzzle{Start: p.Start, Goal: p.Goal.Board}.Manhattan()
		}
		if ratio := float64(moves) / float64(distance); ratio > most {
			t.Errorf("%d nodes: %.3f times the distance, want at most %v", nodes, ratio, most)
		}
	}
}

// turned is a goal whose picture has had a quarter turn, which sends all tiles round the middle.
func turned(side int) sliding.Puzzle {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: side, Height: side})
	start := goal.Clone()
	for cell, tile := range goal.Tiles {
		start.Tiles[cell%side*side+side-1-cell/side] = tile
	}
	return solvable(start, goal)
}

func TestPatternsGetShortSolutions(t *testing.T) {
	skipIfShort(t)
	for _, side := range []int{13, 19, 27} {
		p := turned(side)
		if got := len(shorten(t, p, 40*int64(p.Manhattan()))); got > p.Manhattan()*7/5 {
			t.Errorf("turned, side %d: %d moves for a distance of %d", side, got, p.Manhattan())
		}
	}
	const walk = 1200
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 36, Height: 33})
	p := sliding.Puzzle{Start: sliding.NewShuffler(5).Walk(goal, walk), Goal: goal}
	if got := len(shorten(t, p, 500_000)); got > walk*11/10 {
		t.Errorf("a walk of %d moves took %d to undo", walk, got)
	}
}

// A pass has an answer long before it ends, so little is lost wherever a limit cuts it.
func TestAStopAfterTheFirstSolutionLeavesAFairOne(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 30, Height: 30})
	p := sliding.Puzzle{Start: sliding.NewShuffler(6).Solvable(goal), Goal: goal}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	l, account := limit.New(ctx, limit.Limits{MaxNodes: 50_000_000}, limit.Threads(1)), memory.NewLedger(1<<30).Open()
	defer account.Close()
	// No incumbent is needed, as when construction alone would pass the most moves that an answer may have.
	result, _ := beam.Shorten(l, account, p.Problem(), beam.Settings{MaxMoves: 1 << 20, OnSolution: func(int) { cancel() }})
	if spent := l.Effort().Expanded; !p.SolvedBy(result.Moves) || len(result.Moves) > 2*p.Manhattan() || spent > 1_000_000 {
		t.Errorf("%d moves for a distance of %d, after %d nodes", len(result.Moves), p.Manhattan(), spent)
	}
}

func TestANodeLimitGivesTheSameMovesOnAnyThreads(t *testing.T) {
	masked := shuffled(7, 9, 9, sliding.SingleTile)
	masked.Goal.Mask = sliding.Fringe.Mask(masked.Start.Shape)
	for _, p := range []sliding.Problem{
		shuffled(7, 6, 6, sliding.SingleTile), shuffled(7, 16, 14, sliding.SingleTile), shuffled(7, 30, 30, sliding.SingleTile),
		shuffled(7, 6, 6, sliding.MultiTile), shuffled(7, 25, 24, sliding.MultiTile), masked,
	} {
		const nodes = 60_000
		alone := solve(t, p, nodes)
		for _, scheduler := range []limit.Scheduler{limit.Threads(3), limittest.NewFickle(2)} {
			if shared := improve(t, p, beam.Settings{Incumbent: constructed(t, p)}, nodes, scheduler); !slices.Equal(alone, shared) {
				t.Errorf("%v, %s: got %d moves, and then %d", p.Start.Shape, p.Metric, len(alone), len(shared))
			}
		}
	}
}

func TestStopsAtASolutionThatIsGoodEnough(t *testing.T) {
	for _, metric := range sliding.Metrics() {
		const nodes = 1 << 30
		p, l := shuffled(8, 8, 8, metric), limit.Standalone(limit.Limits{MaxNodes: nodes})
		settings := beam.Settings{Incumbent: constructed(t, p), MaxMoves: maxMoves}
		settings.Enough = metric.Cost(settings.Incumbent) * 2 / 3
		result, err := beam.Shorten(l, memory.Unlimited().Open(), p, settings)
		if cost := metric.Cost(result.Moves); err != nil || !p.SolvedBy(result.Moves) || cost > settings.Enough || result.SizedBy != "" || l.Effort().Expanded > 50_000 {
			t.Errorf("%s: a cost of %d for %d, after %d nodes, sized by %q: %v", metric, cost, settings.Enough, l.Effort().Expanded, result.SizedBy, err)
		}
	}
}

// One node is too few for any search, so this is all the work of cutting.
func TestLoopsAreCutOutOfTheIncumbent(t *testing.T) {
	for _, metric := range sliding.Metrics() {
		p := shuffled(9, 7, 7, metric)
		direct := solve(t, p, 20_000)
		// At the goal the blank is in a corner, and a ring of 8 cells is back in order after 7 turns.
		ring := sliding.Moves(sliding.Slide{Move: sliding.Up, Steps: 2}, sliding.Slide{Move: sliding.Left, Steps: 2},
			sliding.Slide{Move: sliding.Down, Steps: 2}, sliding.Slide{Move: sliding.Right, Steps: 2})
		looped := slices.Concat(direct[:30], sliding.Undo(slices.Clone(direct[10:30])), direct[10:], slices.Repeat(ring, 7))
		if got := improve(t, p, beam.Settings{Incumbent: looped}, 1, limit.Threads(1)); !slices.Equal(got, direct) {
			t.Errorf("%s: %d moves became %d, want %d", metric, len(looped), len(got), len(direct))
		}
	}
}

func TestMasksAndEqualTilesUnderAnyNodeLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 120 {
		shape := sliding.Shape{Width: 2 + random.IntN(1<<(2+random.IntN(4))), Height: 2 + random.IntN(9)}
		p := slidingtest.RandomProblem(random, shape, random.IntN(2)*random.IntN(6), random.IntN(shape.Cells()), sliding.Metrics()[i%2])
		if p.Solvable() {
			solve(t, p, 1<<random.IntN(15))
		}
	}
}

// The scores of a board that is turned upside down fall by more than 32 bits can
// hold, and one tile far from home on a long board has a cost that is as large.
func TestExtremeBoards(t *testing.T) {
	skipIfShort(t)
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 24, Height: 21})
	start := goal.Clone()
	slices.Reverse(start.Tiles)
	if p := solvable(start, goal); len(shorten(t, p, 400_000)) > 2*p.Manhattan() {
		t.Error("the solution of the reversed board is long")
	}

	goal = sliding.BlankLast.Board(sliding.Shape{Width: 5000, Height: 2})
	start = goal.Clone()
	for part := range slices.Chunk(start.Tiles, 8) {
		slices.Reverse(part)
	}
	start.Tiles[0], start.Tiles[4999] = start.Tiles[4999], start.Tiles[0]
	shorten(t, solvable(start, goal), 300_000)
}

func solvable(start, goal sliding.Board) sliding.Puzzle {
	p := sliding.Puzzle{Start: start, Goal: goal}
	if !p.Solvable() {
		start.Tiles[1], start.Tiles[2] = start.Tiles[2], start.Tiles[1]
	}
	return p
}

func TestSmallBoardsGetOptimalSolutions(t *testing.T) {
	goal := slidingtest.GoalWithBlankAt(4, 2, 2)
	space := slidingtest.Explore(goal)
	for i := 1; i < len(space.Boards); i += 499 {
		start := space.Boards[i]
		if got := len(shorten(t, sliding.Puzzle{Start: start, Goal: goal}, 1<<30)); got != space.Distance(start) {
			t.Errorf("%v: %d moves, want %d", start, got, space.Distance(start))
		}
	}
}

func TestNamesTheLimitThatSizedOrStoppedIt(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 7, Height: 7})
	p := sliding.Puzzle{Start: sliding.NewShuffler(4).Solvable(goal), Goal: goal}
	settings := beam.Settings{MaxMoves: 10_000}
	for want, c := range map[limit.Reason]struct{ nodes, bytes int64 }{limit.MaxNodes: {20_000, 1 << 30}, limit.Memory: {1 << 40, 2 << 20}} {
		result, err := beam.Shorten(limit.Standalone(limit.Limits{MaxNodes: c.nodes}), memory.NewLedger(c.bytes).Open(), p.Problem(), settings)
		if err != nil || result.SizedBy != want || !p.SolvedBy(result.Moves) {
			t.Errorf("sized by %q with error %v and %d moves, want %q", result.SizedBy, err, len(result.Moves), want)
		}
	}

	ctx, cancel := context.WithCancelCause(t.Context())
	settings.OnSolution = func(int) { cancel(limit.Shutdown) }
	result, err := beam.Shorten(limit.New(ctx, limit.Limits{}, limit.Threads(1)), memory.NewLedger(1<<30).Open(), p.Problem(), settings)
	if !errors.Is(err, limit.Shutdown) || !p.SolvedBy(result.Moves) {
		t.Errorf("a shutdown after the first solution gave %d moves and error %v", len(result.Moves), err)
	}
}
