package sliding

import (
	"math"
	"slices"
)

// Kind is a set of tiles that the goal cannot tell apart. The blank is the kind 0, and no kind is above the number of cells.
type Kind uint16

const (
	blankKind Kind = iota
	// unwantedKind is all the tiles whose number the goal needs nowhere.
	unwantedKind
	firstWantedKind
	// AnyKind is what a cell wants that does not count.
	AnyKind Kind = math.MaxUint16
)

// Kinds is a problem with all that its goal ignores left out. Boards that differ
// only within kinds are equally far from the goal, so a search takes them for one.
type Kinds struct {
	Shape
	// Held and Wanted have a kind for each cell.
	Held, Wanted []Kind
	// supply and demand count the cells that hold and that want each kind.
	supply, demand []int32
}

// Kinds sorts the tiles of a problem that has passed Check.
func (p Problem) Kinds() Kinds {
	k := Kinds{Shape: p.Start.Shape, Held: make([]Kind, p.Start.Cells()), Wanted: make([]Kind, p.Start.Cells())}
	kindOf := map[Tile]Kind{Blank: blankKind}
	for cell, tile := range p.Goal.Tiles {
		k.Wanted[cell] = AnyKind
		if p.Goal.Counts(cell) {
			if _, isKnown := kindOf[tile]; !isKnown {
				kindOf[tile] = firstWantedKind + Kind(len(kindOf)-1)
			}
			k.Wanted[cell] = kindOf[tile]
		}
	}
	k.supply, k.demand = make([]int32, len(kindOf)+1), make([]int32, len(kindOf)+1)
	for cell, tile := range p.Start.Tiles {
		kind, isWanted := kindOf[tile]
		if !isWanted {
			kind = unwantedKind
		}
		k.Held[cell] = kind
		k.supply[kind]++
		if k.Wanted[cell] != AnyKind {
			k.demand[k.Wanted[cell]]++
		}
	}
	return k
}

// Fits reports whether the tile that starts in one cell may end in another.
func (k Kinds) Fits(from, to int) bool {
	return k.Wanted[to] == AnyKind || k.Wanted[to] == k.Held[from]
}

// IsInterchangeable reports whether the tile that starts in a cell is one of several of its kind.
func (k Kinds) IsInterchangeable(cell int) bool { return k.supply[k.Held[cell]] > 1 }

func (k Kinds) hasInterchangeableTiles() bool { return slices.Max(k.supply) > 1 }

// CountGoalBoards is the number of arrangements of kinds that meet the goal. Like
// CountAssignments, it may be rounded or infinite.
func (k Kinds) CountGoalBoards() float64 {
	count, free := 1.0, 0
	for kind, supply := range k.supply {
		for spare := range supply - k.demand[kind] {
			free++
			count = count * float64(free) / float64(spare+1)
		}
	}
	return count
}

// CountAssignments is the number of ways to give each tile a cell, so that the goal is met.
func (k Kinds) CountAssignments() float64 {
	count := k.CountGoalBoards()
	for _, supply := range k.supply {
		count *= math.Gamma(float64(supply + 1))
	}
	return math.Round(count)
}

// GoalBoards yields each arrangement of kinds that meets the goal. Each lasts until the next.
func (k Kinds) GoalBoards(yield func([]Kind) bool) {
	board := slices.Clone(k.Wanted)
	var freeCells []int
	var spare []Kind
	for cell, kind := range k.Wanted {
		if kind == AnyKind {
			freeCells = append(freeCells, cell)
		}
	}
	for kind, supply := range k.supply {
		spare = append(spare, slices.Repeat([]Kind{Kind(kind)}, int(supply-k.demand[kind]))...)
	}
	for more := true; more; more = nextPermutation(spare) {
		for i, cell := range freeCells {
			board[cell] = spare[i]
		}
		if !yield(board) {
			return
		}
	}
}

// Assignments yields a puzzle for each way to meet the goal, solvable or not.
func (k Kinds) Assignments(yield func(Puzzle) bool) {
	for board := range k.GoalBoards {
		cellsOf := make([][]int, len(k.supply))
		for cell, kind := range board {
			cellsOf[kind] = append(cellsOf[kind], cell)
		}
		// The orders of the kinds' cells advance like the digits of a counter.
		for more := true; more; more = slices.ContainsFunc(cellsOf, nextPermutation) {
			targets, taken := make([]int, len(board)), make([]int, len(k.supply))
			for cell, kind := range k.Held {
				targets[cell] = cellsOf[kind][taken[kind]]
				taken[kind]++
			}
			if !yield(k.Puzzle(targets)) {
				return
			}
		}
	}
}

// Puzzle takes the tile of each cell, and the blank, to a target cell of its own.
func (k Kinds) Puzzle(targets []int) Puzzle {
	p := Puzzle{BlankFirst.Board(k.Shape), BlankFirst.Board(k.Shape)}
	blank := slices.Index(k.Held, blankKind)
	p.Start.Tiles[0], p.Start.Tiles[blank] = p.Start.Tiles[blank], Blank
	for cell, target := range targets {
		p.Goal.Tiles[target] = p.Start.Tiles[cell]
	}
	return p
}

// nextPermutation goes on to the next order of the values in dictionary order.
// After the last it returns to the first, and reports false.
func nextPermutation[T int | Kind](values []T) bool {
	tail := len(values) - 1
	for tail > 0 && values[tail-1] >= values[tail] {
		tail--
	}
	if tail > 0 {
		larger := len(values) - 1
		for values[larger] <= values[tail-1] {
			larger--
		}
		values[tail-1], values[larger] = values[larger], values[tail-1]
	}
	slices.Reverse(values[max(tail, 0):])
	return tail > 0
}
