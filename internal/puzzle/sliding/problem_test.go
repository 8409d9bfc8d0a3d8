package sliding_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
)

func TestProblemsAgreeWithBreadthFirstSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	shapes := []sliding.Shape{{Width: 1, Height: 1}, {Width: 5, Height: 1}, {Width: 1, Height: 4}, {Width: 2, Height: 2}, {Width: 3, Height: 2}, {Width: 2, Height: 3}}
	for i := range 900 {
		shape := shapes[i%len(shapes)]
		p := slidingtest.RandomProblem(random, shape, random.IntN(5), random.IntN(min(shape.Cells(), 4)), sliding.Metrics()[random.IntN(2)])
		truth := slidingtest.Solve(p)
		distance := truth.Distance(p.Start)
		if p.Check() != nil || p.Solvable() != (distance >= 0) || (p.WhyUnsolvable() == "") != (distance >= 0) {
			t.Fatalf("%+v is %d away, and is called solvable: %t", p, distance, p.Solvable())
		}
		if parity, isFixed := p.CostParity(); isFixed && distance >= 0 && parity != distance%2 {
			t.Fatalf("%+v is %d away, and its parity is given as %d", p, distance, parity)
		}
		if moves, found := p.WalkAlongLine(); shape.IsLine() && found && (p.Metric.Cost(moves) != distance || !p.SolvedBy(moves)) {
			t.Fatalf("%+v is %d away, and was walked by %v", p, distance, moves)
		}
		for _, p.Start = range truth.Boards {
			cursor, distance := sliding.NewSlideCursor(p), truth.Distance(p.Start)
			if cursor.IsGoal() != (distance == 0) || distance >= 0 && max(cursor.Manhattan(), cursor.Misplaced()) > distance {
				t.Fatalf("%+v is %d away, and is estimated at %d and %d", p, distance, cursor.Manhattan(), cursor.Misplaced())
			}
		}
	}
}

func TestAssignmentsAreAllTheWaysToMeetAGoal(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		p := slidingtest.RandomProblem(random, sliding.Shape{Width: 3, Height: 2}, random.IntN(4), random.IntN(5), sliding.SingleTile)
		kinds, goals, states := p.Kinds(), map[string]bool{}, map[string]bool{}
		for puzzle := range kinds.Assignments {
			goals[puzzle.Goal.String()] = true
			end, places := p.Start.Clone(), puzzle.Start.Places()
			for cell, tile := range puzzle.Goal.Tiles {
				end.Tiles[cell] = p.Start.Tiles[places[tile]]
			}
			if !p.Goal.IsMetBy(end) {
				t.Fatalf("%+v was assigned %s", p, end)
			}
		}
		for board := range kinds.GoalBoards {
			states[fmt.Sprint(board)] = true
		}
		if float64(len(goals)) != kinds.CountAssignments() || float64(len(states)) != kinds.CountGoalBoards() {
			t.Fatalf("%+v has %d assignments and %d goal boards, counted as %g and %g", p, len(goals), len(states), kinds.CountAssignments(), kinds.CountGoalBoards())
		}
	}
}

func TestTheEstimateForDifferentTilesIsTheManhattanDistance(t *testing.T) {
	goal := sliding.Spiral.Board(sliding.Shape{Width: 7, Height: 4})
	p := sliding.Puzzle{Start: sliding.NewShuffler(1).Solvable(goal), Goal: goal}
	if got := sliding.NewSlideCursor(p.Problem()).Manhattan(); got != p.Manhattan() {
		t.Errorf("got %d, want %d", got, p.Manhattan())
	}
}

func TestAGoalMayNotNeedMoreThanTheBoardHolds(t *testing.T) {
	for goal, want := range map[string]string{"7 7/7 0": "3 of the tile 7, but the board has 2", "7 0/9 0": "2 blanks", "7 7/8 0": "1 of the tile 8, but the board has 0"} {
		p := sliding.Problem{Start: slidingtest.Board("7 9/0 7"), Goal: sliding.Goal{Board: slidingtest.Board(goal)}}
		if err := p.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", goal, err)
		}
	}
}

func TestNamedMasks(t *testing.T) {
	const o, x = false, true
	for name, want := range map[sliding.MaskName][]bool{
		sliding.FirstRow: {x, x, x, o, o, o}, sliding.FirstColumn: {x, o, o, x, o, o}, sliding.Fringe: {x, x, x, x, o, o},
	} {
		if got := name.Mask(sliding.Shape{Width: 3, Height: 2}); !slices.Equal(got, want) {
			t.Errorf("%s is %v", name, got)
		}
	}
}

func TestCompactMoves(t *testing.T) {
	start, moves := slidingtest.Board("0 1 2/3 4 5"), []sliding.Move{sliding.Right, sliding.Right, sliding.Down, sliding.Left}
	for want, pieces := range map[string]iter.Seq[[]byte]{
		"R2DL":    sliding.BlankNotation.Compact(start, moves, sliding.SingleTile),
		"L2UR":    sliding.TileNotation.Compact(start, moves, sliding.MultiTile),
		"1 2 5 4": sliding.NumberNotation.Compact(start, moves, sliding.SingleTile),
		"2 5 4":   sliding.NumberNotation.Compact(start, moves, sliding.MultiTile),
	} {
		if got := slices.Concat(slices.Collect(pieces)...); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
