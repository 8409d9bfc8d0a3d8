// Package slidingtest gives tests the true distances of small sliding puzzles,
// by a search too plain to be wrong.
package slidingtest

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"slidesolver/internal/puzzle/sliding"
)

// Space is every board that can reach one goal.
type Space struct {
	// Boards is in order of distance, the goal first.
	Boards    []sliding.Board
	distances map[string]int
}

// Explore searches breadth-first from the goal, which has at most 256 cells.
func Explore(goal sliding.Board) Space { return Within(goal, math.MaxInt) }

// Within is Explore, but stops at a distance.
func Within(goal sliding.Board, distance int) Space {
	return WithinCost(goal, distance, sliding.SingleTile)
}

// WithinCost is Within under any metric.
func WithinCost(goal sliding.Board, distance int, metric sliding.Metric) Space {
	s := Space{[]sliding.Board{goal}, map[string]int{key(goal): 0}}
	for i := 0; i < len(s.Boards) && s.Distance(s.Boards[i]) < distance; i++ {
		farther := s.Distance(s.Boards[i]) + 1
		for _, next := range (Solutions{metric: metric}).Neighbors(s.Boards[i]) {
			if s.Distance(next) < 0 {
				s.Boards, s.distances[key(next)] = append(s.Boards, next), farther
			}
		}
	}
	return s
}

// Distance is the length of the board's optimal solution, or -1 if it is not in the space.
func (s Space) Distance(board sliding.Board) int {
	if distance, ok := s.distances[key(board)]; ok {
		return distance
	}
	return -1
}

func key(board sliding.Board) string {
	bytes := make([]byte, len(board.Tiles))
	for cell, tile := range board.Tiles {
		bytes[cell] = byte(tile)
	}
	return string(bytes)
}

// Board reads what sliding.Board.String writes, and panics on anything else.
func Board(text string) sliding.Board {
	var board sliding.Board
	for row := range strings.SplitSeq(text, "/") {
		cells := strings.Fields(row)
		board.Width, board.Height = len(cells), board.Height+1
		for _, cell := range cells {
			tile, err := strconv.Atoi(cell)
			if err != nil {
				panic(err)
			}
			board.Tiles = append(board.Tiles, sliding.Tile(tile))
		}
	}
	return board
}

// GoalWithBlankAt is a goal whose blank is in the given cell.
func GoalWithBlankAt(width, height, cell int) sliding.Board {
	goal := sliding.BlankFirst.Board(sliding.Shape{Width: width, Height: height})
	goal.Tiles[0], goal.Tiles[cell] = goal.Tiles[cell], sliding.Blank
	return goal
}

// Solutions is the true distance and number of optimal solutions of every board
// that a problem's start can reach, under its goal and its metric.
type Solutions struct {
	metric sliding.Metric
	// Boards is all of them, the start first.
	Boards            []sliding.Board
	distances, counts map[string]int
}

// Solve lists those boards, and searches breadth-first from all that meet the goal.
func Solve(p sliding.Problem) Solutions {
	s := Solutions{p.Metric, Explore(p.Start).Boards, map[string]int{}, map[string]int{}}
	var queue []sliding.Board
	for _, board := range s.Boards {
		if p.Goal.IsMetBy(board) {
			queue, s.distances[key(board)], s.counts[key(board)] = append(queue, board), 0, 1
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		farther := s.Distance(queue[0]) + 1
		for _, next := range s.Neighbors(queue[0]) {
			if s.Distance(next) < 0 {
				queue, s.distances[key(next)] = append(queue, next), farther
			}
			if s.Distance(next) == farther {
				s.counts[key(next)] += s.Count(queue[0])
			}
		}
	}
	return s
}

// Neighbors lists the boards that cost 1 to reach, in the order of Metric.AppendSlides.
func (s Solutions) Neighbors(board sliding.Board) (boards []sliding.Board) {
	for move := range sliding.MoveCount {
		next := board.Clone()
		for steps := 0; (steps == 0 || s.metric == sliding.MultiTile) && next.Play([]sliding.Move{move}) == 1; steps++ {
			boards = append(boards, next.Clone())
		}
	}
	return boards
}

// Distance is the cost of the board's optimal solutions, or -1 if it has none.
func (s Solutions) Distance(board sliding.Board) int {
	return Space{distances: s.distances}.Distance(board)
}

// Count is the number of the board's optimal solutions.
func (s Solutions) Count(board sliding.Board) int { return s.counts[key(board)] }

// RandomProblem has tiles with numbers up to so many, or all different if that is
// 0, and a goal in which so many cells do not count. It need not be solvable.
func RandomProblem(random *rand.Rand, shape sliding.Shape, numbers, freeCells int, metric sliding.Metric) sliding.Problem {
	p := sliding.Problem{Start: sliding.BlankFirst.Board(shape), Metric: metric}
	for cell := 1; cell < shape.Cells() && numbers > 0; cell++ {
		p.Start.Tiles[cell] = sliding.Tile(1 + random.IntN(numbers))
	}
	p.Goal.Board = p.Start.Clone()
	for _, tiles := range [][]sliding.Tile{p.Start.Tiles, p.Goal.Tiles} {
		random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
	}
	if freeCells > 0 {
		p.Goal.Mask = slices.Repeat([]bool{true}, shape.Cells())
		for _, cell := range random.Perm(shape.Cells())[:freeCells] {
			p.Goal.Mask[cell], p.Goal.Tiles[cell] = false, sliding.Blank
		}
	}
	return p
}
