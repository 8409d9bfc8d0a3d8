package idastar

import (
	"slices"
	"strings"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/slidingtest"
	"slidesolver/internal/solver/automaton"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/limit/limittest"
	"slidesolver/internal/solver/pdb"
)

// text has a letter for each move.
func text(moves []sliding.Move) string {
	letters := make([]byte, len(moves))
	for i, move := range moves {
		letters[i] = "URDL"[move]
	}
	return string(letters)
}

// visited runs an iteration, and returns its solutions in order, as text, and its nodes.
func (e tuned) visited(t *testing.T, p sliding.Puzzle, it Iteration, scheduler limit.Scheduler) (solutions []string, nodes int64) {
	t.Helper()
	l, account := limit.New(t.Context(), limit.Limits{}, scheduler), memory.Unlimited().Open()
	defer account.Close()
	it.Visit = func(moves []sliding.Move) {
		if !p.SolvedBy(moves) || len(moves) > it.Threshold || !slices.Equal(moves[:len(it.Prefix)], it.Prefix) {
			t.Errorf("from %v within %d moves after %v: %v", p.Start, it.Threshold, it.Prefix, moves)
		}
		solutions = append(solutions, text(moves))
	}
	if err := e.NewTree(p, e.set).Iterate(l, account, it); err != nil {
		t.Fatal(err)
	}
	slices.Sort(solutions)
	return solutions, l.Effort().Expanded
}

// routes lists in order, as text, the solutions that an iteration with no shortcuts
// should visit. It prunes by breadth-first distances.
func routes(p sliding.Puzzle, threshold int, space slidingtest.Space) (solutions []string) {
	var extend func(board sliding.Board, moves []sliding.Move)
	extend = func(board sliding.Board, moves []sliding.Move) {
		if len(moves)+space.Distance(board) > threshold {
			return
		}
		if board.Equal(p.Goal) {
			solutions = append(solutions, text(moves))
			return
		}
		for move := range sliding.MoveCount {
			next := board.Clone()
			if next.Play([]sliding.Move{move}) == 1 && (len(moves) == 0 || move != moves[len(moves)-1].Reverse()) {
				extend(next, append(moves, move))
			}
		}
	}
	extend(p.Start, nil)
	slices.Sort(solutions)
	return solutions
}

func TestTwoThreadsVisitEverySolutionWithinTheThreshold(t *testing.T) {
	for _, goal := range smallGoals() {
		e, space := withSmallTables(t, goal), slidingtest.Explore(goal)
		portable := tuned{&Engine{kernel: pdb.Portable}, e.set}
		for i := 0; i < len(space.Boards); i += 1 + len(space.Boards)/20 {
			p, distance := sliding.Puzzle{Start: space.Boards[i], Goal: goal}, space.Distance(space.Boards[i])
			for _, threshold := range []int{distance - 1, distance, distance + 1, distance + 6} {
				want := routes(p, threshold, space)
				for _, e := range []tuned{e, portable} {
					if got, _ := e.visited(t, p, Iteration{Threshold: threshold}, limit.Threads(2)); !slices.Equal(got, want) {
						t.Fatalf("from %v to %v within %d moves: %d solutions, want %d", p.Start, goal, threshold, len(got), len(want))
					}
				}
			}
		}
	}
}

func TestTheHardestEightPuzzlesHaveFortySolutions(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 3, Height: 3})
	e := withSmallTables(t, goal)
	for _, board := range []string{"8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"} {
		p := sliding.Puzzle{Start: slidingtest.Board(board), Goal: goal}
		all, _ := e.visited(t, p, Iteration{Threshold: 31}, limit.Threads(1))
		fewer, _ := e.visited(t, p, Iteration{Threshold: 31, Shortcuts: Shortcuts{Automaton: true}}, limit.Threads(1))
		one, _ := e.visited(t, p, Iteration{Threshold: 31, Shortcuts: Shortcuts{EarlyEnd: true}}, limit.Threads(1))
		if len(slices.Compact(all)) != 40 || len(fewer) == 0 || len(fewer) >= 40 || len(one) != 1 {
			t.Errorf("%s has %d solutions, %d with the automaton and %d with the early end", board, len(all), len(fewer), len(one))
		}
	}
}

// prefixes lists all the ways to make so many moves, those that turn back too.
func prefixes(board sliding.Board, depth int) [][]sliding.Move {
	if depth == 0 {
		return [][]sliding.Move{nil}
	}
	var all [][]sliding.Move
	for _, shorter := range prefixes(board, depth-1) {
		for move := range sliding.MoveCount {
			if prefix := append(slices.Clip(shorter), move); board.Clone().Play(prefix) == depth {
				all = append(all, prefix)
			}
		}
	}
	return all
}

func TestThePrefixesOfOneDepthCoverAnIteration(t *testing.T) {
	const depth = 4
	shuffler := sliding.NewShuffler(6)
	for _, goal := range []sliding.Board{slidingtest.GoalWithBlankAt(3, 3, 8), slidingtest.GoalWithBlankAt(4, 3, 7)} {
		e := withSmallTables(t, goal)
		for range 4 {
			p := sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal}
			for _, shortcuts := range []Shortcuts{{}, {Automaton: true, Mirror: true}} {
				it := Iteration{Threshold: lengthBy(t, e.prove, p) + 2, Shortcuts: shortcuts}
				want, _ := e.visited(t, p, it, limit.Threads(1))
				var got []string
				for _, it.Prefix = range prefixes(p.Start, depth) {
					part, _ := e.visited(t, p, it, limit.Threads(1))
					got = append(got, part...)
				}
				if slices.Sort(got); !slices.Equal(got, want) || len(want) == 0 {
					t.Errorf("from %v with %+v: the prefixes give %d solutions, want %d", p.Start, shortcuts, len(got), len(want))
				}
			}
		}
	}
}

// Subtrees can be searched by processes that differ only if some solution is found by all of them.
func TestOneOptimalSolutionSurvivesAllTablesAndShortcuts(t *testing.T) {
	goal := slidingtest.GoalWithBlankAt(3, 3, 6)
	e, frame := withSmallTables(t, goal), pdb.FrameOf(goal)
	variants := []tuned{e}
	for _, effort := range []int{automaton.ReversalsOnly, 2000} {
		rows, err := automaton.Learn(limit.Standalone(limit.Limits{}), goal.Shape, effort)
		if err != nil {
			t.Fatal(err)
		}
		variants = append(variants, tuned{e.Engine, &pdb.Set{Partitions: e.set.Partitions[len(e.set.Partitions)-1:], Automaton: rows}})
	}
	space, mirrored := slidingtest.Explore(goal), 0
	for i, start := range space.Boards {
		var at position
		at.board, at.blank = frame.Standard(start)
		if at.isOwnMirrorImage(goal.Shape) {
			mirrored++
		} else if i%2000 != 0 {
			continue
		}
		p, first := sliding.Puzzle{Start: start, Goal: goal}, firstSolution(space, frame, start)
		it := Iteration{Prefix: first[:len(first)/2], Threshold: len(first), Shortcuts: Shortcuts{Automaton: true, Mirror: true}}
		for _, variant := range variants {
			if got, _ := variant.visited(t, p, it, limit.Threads(1)); !slices.Contains(got, text(first)) {
				t.Fatalf("from %v, %v is not among %v", start, first, got)
			}
		}
	}
	if mirrored < 10 {
		t.Errorf("only %d boards are their own mirror image", mirrored)
	}
}

// firstSolution always takes the first move, in standard position, that leads nearer to the goal.
func firstSolution(space slidingtest.Space, frame pdb.Frame, board sliding.Board) (moves []sliding.Move) {
	inOrder := []sliding.Move{sliding.Up, sliding.Right, sliding.Down, sliding.Left}
	frame.Restore(inOrder)
	for space.Distance(board) > 0 {
		for _, move := range inOrder {
			if next := board.Clone(); next.Play([]sliding.Move{move}) == 1 && space.Distance(next) < space.Distance(board) {
				board, moves = next, append(moves, move)
				break
			}
		}
	}
	return moves
}

func TestTheMirrorHalvesTheSolutions(t *testing.T) {
	mirrored := 0
	for _, home := range []int{0, 4, 6} {
		goal := slidingtest.GoalWithBlankAt(3, 3, home)
		e, space := withSmallTables(t, goal), slidingtest.Explore(goal)
		for _, start := range space.Boards[1:] {
			p, distance := sliding.Puzzle{Start: start, Goal: goal}, space.Distance(start)
			if !e.NewTree(p, e.set).start.isOwnMirrorImage(goal.Shape) {
				continue
			}
			mirrored++
			half, _ := e.visited(t, p, Iteration{Threshold: distance, Shortcuts: Shortcuts{Mirror: true}}, limit.Threads(1))
			if all := routes(p, distance, space); 2*len(half) != len(all) || lengthBy(t, e.prove, p) != distance {
				t.Errorf("from %v to %v: %d solutions of %d, or a proof of another length than %d", start, goal, len(half), len(all), distance)
			}
		}
	}
	if mirrored < 30 {
		t.Errorf("only %d boards are their own mirror image", mirrored)
	}
}

func TestThreadsExpandEachNodeOnce(t *testing.T) {
	puzzles, fickle := randomPuzzles(4, 4, 6), limittest.NewFickle(4)
	e := withSmallTables(t, puzzles[0].Goal)
	for _, p := range puzzles {
		moves, _ := solved(t, e.prove, p, limit.Threads(4))
		it := Iteration{Threshold: len(moves) - 2, Shortcuts: AllShortcuts()}
		_, alone := e.visited(t, p, it, limit.Threads(1))
		for _, scheduler := range []limit.Scheduler{limit.Threads(4), fickle} {
			if _, shared := e.visited(t, p, it, scheduler); shared != alone {
				t.Errorf("from %v: %d nodes on four threads, and %d on one", p.Start, shared, alone)
			}
		}
	}
	if fickle.Asked() == 0 {
		t.Error("no thread was borrowed")
	}
}

func TestSolutionsLongerThanAPathAreSpeltOut(t *testing.T) {
	if testing.Short() {
		t.Skip("a long test")
	}
	// Carrying the blank up and down a long board gives many moves and few choices.
	const up, right, down, left = sliding.Up, sliding.Right, sliding.Down, sliding.Left
	goal := sliding.BlankFirst.Board(sliding.Shape{Width: 2, Height: 12})
	e, p := withSmallTables(t, goal), sliding.Puzzle{Start: goal.Clone(), Goal: goal}
	lap := slices.Concat(slices.Repeat([]sliding.Move{down}, 11), []sliding.Move{right}, slices.Repeat([]sliding.Move{up}, 11), []sliding.Move{left})
	p.Start.Play(slices.Repeat(lap, 4))
	moves, _ := solved(t, e.prove, p, limit.Threads(1))
	if want := lengthBy(t, plain(sliding.Manhattan{}), p); len(moves) != want || want <= pathMoves {
		t.Errorf("%d moves, want %d, which is more than %d", len(moves), want, pathMoves)
	}

	// Below a prefix, the same solutions are short enough for a path.
	it := Iteration{Prefix: moves[:20], Threshold: len(moves) + 12}
	want, _ := e.visited(t, p, it, limit.Threads(1))
	it.Prefix = moves[:1]
	got, _ := e.visited(t, p, it, limit.Threads(2))
	got = slices.DeleteFunc(got, func(s string) bool { return !strings.HasPrefix(s, text(moves[:20])) })
	if !slices.Equal(got, want) || len(want) < 2 {
		t.Errorf("%d solutions, want %d, which is several", len(got), len(want))
	}
}

func TestAnIterationThatMakesNoSenseIsRefused(t *testing.T) {
	goal := sliding.BlankFirst.Board(sliding.Shape{Width: 2, Height: 3})
	e, p := withSmallTables(t, goal), sliding.Puzzle{Start: sliding.NewShuffler(1).Walk(goal, 7), Goal: goal}
	for _, it := range []Iteration{{Prefix: []sliding.Move{sliding.Left, sliding.Left}, Threshold: 7}, {Threshold: 1000}} {
		if err := e.NewTree(p, e.set).Iterate(limit.Standalone(limit.Limits{}), memory.Unlimited().Open(), it); err == nil {
			t.Errorf("no error for %+v", it)
		}
	}
}
