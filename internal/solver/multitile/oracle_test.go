package multitile

import (
	"fmt"
	"iter"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
)

// space is the boards within some slides of a goal, by a search too plain to be wrong.
type space struct {
	// boards is in order of distance, the goal first.
	boards []sliding.Board
	facts  map[[maxCells]sliding.Tile]*facts
}

type facts struct{ distance, optimalSolutions int }

func explore(goal sliding.Board, depth int) space {
	s := space{[]sliding.Board{goal}, map[[maxCells]sliding.Tile]*facts{keyOf(goal): {0, 1}}}
	for i := 0; i < len(s.boards) && s.of(s.boards[i]).distance < depth; i++ {
		here := s.of(s.boards[i])
		for _, next := range slidesFrom(s.boards[i]) {
			if s.of(next) == nil {
				s.boards, s.facts[keyOf(next)] = append(s.boards, next), &facts{distance: here.distance + 1}
			}
			if there := s.of(next); there.distance > here.distance {
				there.optimalSolutions += here.optimalSolutions
			}
		}
	}
	return s
}

func (s space) of(board sliding.Board) *facts { return s.facts[keyOf(board)] }

// sample is about so many boards from all distances, the goal and the farthest among them.
func (s space) sample(count int) []sliding.Board {
	var boards []sliding.Board
	for i := 0; i < len(s.boards)-1; i += max(1, len(s.boards)/count) {
		boards = append(boards, s.boards[i])
	}
	return append(boards, s.boards[len(s.boards)-1])
}

func keyOf(board sliding.Board) (key [maxCells]sliding.Tile) {
	copy(key[:], board.Tiles)
	return key
}

// slidesFrom gives each legal slide, as single steps, with the board that it leads to.
func slidesFrom(board sliding.Board) iter.Seq2[[]sliding.Move, sliding.Board] {
	return func(yield func([]sliding.Move, sliding.Board) bool) {
		for _, slide := range sliding.MultiTile.AppendSlides(nil, board.Shape, board.BlankCell()) {
			next, steps := board.Clone(), sliding.Moves(slide)
			next.Play(steps)
			if !yield(steps, next) {
				return
			}
		}
	}
}

// shuffledGoal has its blank in the given cell, and its tiles in no order.
func shuffledGoal(shape sliding.Shape, blank int) sliding.Board {
	goal := sliding.NewShuffler(uint64(blank)).Solvable(sliding.BlankLast.Board(shape))
	goal.Tiles[goal.BlankCell()] = goal.Tiles[blank]
	goal.Tiles[blank] = sliding.Blank
	return goal
}

func shapeOf(name string) (shape sliding.Shape) {
	if _, err := fmt.Sscanf(name, "%dx%d", &shape.Width, &shape.Height); err != nil {
		panic(err)
	}
	return shape
}

func unlimited() *limit.Limiter { return limit.Standalone(limit.Limits{}) }

func newAccount(t testing.TB) *memory.Account {
	account := memory.Unlimited().Open()
	t.Cleanup(account.Close)
	return account
}

func build(t testing.TB, l *limit.Limiter, table table) []byte {
	t.Helper()
	blob, err := table.build(l, newAccount(t), func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return blob
}

func assemble(t testing.TB, plan *Plan) *Heuristic {
	t.Helper()
	var blobs [][]byte
	for _, table := range plan.tables {
		blobs = append(blobs, build(t, unlimited(), table))
	}
	return plan.Assemble(blobs)
}

// prove advances until there is a solution, and checks that it solves the puzzle in as many slides as the bound says.
func prove(t testing.TB, l *limit.Limiter, h *Heuristic, p sliding.Puzzle) (slides int) {
	t.Helper()
	for proof, account := h.NewProof(p), memory.Unlimited().Open(); ; {
		result, err := proof.Advance(l, account, search.Bounds{})
		if err != nil {
			t.Fatal(err)
		}
		if !result.Found {
			continue
		}
		if !p.SolvedBy(result.Moves) || sliding.MultiTile.Cost(result.Moves) != result.LowerBound {
			t.Fatalf("%v to %v: %v is no solution of %d slides", p.Start, p.Goal, result.Moves, result.LowerBound)
		}
		return result.LowerBound
	}
}

func smallTables(t testing.TB, goal sliding.Board) *Heuristic {
	t.Helper()
	plan, err := Small(unlimited(), pdb.FrameOf(goal).Class)
	if err != nil {
		t.Fatal(err)
	}
	return assemble(t, plan)
}

// tablesWithin gives tables of at most so many bytes for a goal.
func tablesWithin(t testing.TB, goal sliding.Board, bytes int64) *Heuristic {
	t.Helper()
	plan, err := planWithin(unlimited(), pdb.FrameOf(goal).Class, bytes)
	if err != nil {
		t.Fatal(err)
	}
	return assemble(t, plan)
}
