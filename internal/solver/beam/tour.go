package beam

import (
	"math"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
)

// tour solves a board on which the wrong cells are trails and patches, as after a walk.
// Crossing solved cells disturbs them, so the blank has to follow the wrong ones, like
// an Euler path. As in Hierholzer's method, it first goes home along whatever way it finds.
// What it has left behind is then solved by detours, put in where it passed.
//
// The board can stand at any time of that solution. Its goal is then what the later moves
// take to the true one, so only what the whole solution leaves is wrong, and the blank is at home.
type tour struct {
	*pass
	// later is the moves that follow the board's, the last first.
	later []sliding.Move
	// ways has each cell's distance from some others, and marks a flag for each.
	ways  []int32
	marks []bool
	// waiting has the cells that measureWays has reached, by their distances.
	waiting [8][]uint16
}

const (
	// A tour holds its moves up to this many times, as the later ones and those of a detour are in lists that double.
	tourCopies = 5
	// tourStallLimit is the layers without progress after which the blank walks on by itself.
	tourStallLimit = 48
)

func (p *pass) tour() {
	b := p.board
	t := &tour{pass: p, ways: make([]int32, len(b.homes)), marks: make([]bool, len(b.homes))}
	t.goHome(tourStallLimit)
	for b.distance > 0 && t.canWin() && t.mend() {
		continue
	}
	t.shiftTo(t.length())
}

func (t *tour) length() int { return len(t.board.moves) + len(t.later) }

// goHome solves what it can on the blank's way home. Where the beam stalls, the blank
// takes a few steps by itself, and more each time that the beam only takes them back.
func (t *tour) goHome(stallLimit int) {
	const fewSteps = 6
	b := t.board
	for steps, least := 0, math.MaxInt; steps == 0 || b.blankPlace() != b.blankHome(); {
		t.roam(course{prepare: t.homewardView, viewLayers: 200, stallLimit: stallLimit, layersLeft: tourLayers})
		if steps *= 2; b.distance < least {
			steps, least = fewSteps, b.distance
		}
		t.measureWaysHome()
		for i := 0; i < steps && t.ways[b.blank] > 0; i++ {
			b.play(t.downhill(b.blank))
		}
	}
}

// tourLayers is wholeLayers for a tour, whose views and detours search much twice.
func tourLayers(distance int) int { return 3*distance + longStallLimit }

// homewardView has the tiles go first that are farthest from the blank's home, along the wrong
// cells. Otherwise the beam takes the easy gains on its way, and leaves the rest behind.
func (t *tour) homewardView(view, open box) (*learned.SubBoard, guide) {
	// The pull changes by so much with each step, from so many steps nearer than the blank to so many farther.
	const pullPerStep, nearer, farther = learned.ScoreUnit / 50, 10, 30
	// The view takes the blank's home to be so many steps along its way there.
	const stepsAhead = 12
	b := t.board
	t.measureWaysHome()
	ahead := b.blank
	for steps := 0; steps < stepsAhead && t.ways[ahead] > 0; steps++ {
		ahead += b.steps[t.downhill(ahead)]
	}
	return t.subBoard(view, b.place(ahead), func(place offset, piece *learned.Piece) {
		piece.Fixed = open.distance(place) > 0
		piece.Pull = pullPerStep * min(max(t.ways[b.cell(piece.Home)]-t.ways[b.blank], -nearer), farther)
	}), nil
}

func (t *tour) measureWaysHome() {
	const solvedCost = 6
	b := t.board
	t.measureWays([]int{b.cell(b.blankHome())}, func(cell int) int32 {
		if b.isWrong(cell) {
			return 1
		}
		return solvedCost
	})
}

// measureWays sets ways to the distances from some cells, by Dial's algorithm. A step into a cell costs from 1 to 7.
func (t *tour) measureWays(from []int, cost func(cell int) int32) {
	const wall, unreached = math.MaxInt32, math.MaxInt32 - 1
	b, left := t.board, len(from)
	for cell := range t.ways {
		t.ways[cell] = wall
	}
	for place := range t.area.places {
		t.ways[b.cell(place)] = unreached
	}
	for _, cell := range from {
		t.ways[cell], t.waiting[0] = 0, append(t.waiting[0], uint16(cell))
	}
	for way := int32(0); left > 0; way++ {
		cells := &t.waiting[int(way)%len(t.waiting)]
		for _, cell := range *cells {
			for _, step := range b.steps {
				if next := int(cell) + step; t.ways[next] == unreached {
					t.ways[next], left = way+cost(next), left+1
					others := &t.waiting[int(t.ways[next])%len(t.waiting)]
					*others = append(*others, uint16(next))
				}
			}
		}
		left, *cells = left-len(*cells), (*cells)[:0]
	}
}

// downhill is the move from a cell that most lowers its way.
func (t *tour) downhill(cell int) sliding.Move {
	steps := t.board.steps[:]
	return sliding.Move(slices.Index(steps, slices.MinFunc(steps, func(a, b int) int { return int(t.ways[cell+a] - t.ways[cell+b]) })))
}

// shiftTo takes the board to another time of the solution. Moves that undo each other drop out on the way.
func (t *tour) shiftTo(time int) {
	b, later := t.board, t.length()-time
	for len(t.later) < later {
		last := b.moves[len(b.moves)-1]
		b.moves, t.later = b.moves[:len(b.moves)-1], append(t.later, last)
		b.playOnGoalToo(last.Reverse())
	}
	for len(t.later) > later {
		next := t.later[len(t.later)-1:]
		b.moves, t.later = sliding.Append(b.moves, next), t.later[:len(t.later)-1]
		b.playOnGoalToo(next[0])
	}
}

// playOnGoalToo makes a move on the board and on its goal, and does not record it. The blank must be at home.
func (b *board) playOnGoalToo(move sliding.Move) {
	to, from := b.blank, b.blank+b.steps[move]
	b.blank = from
	if owner, home := int(b.places[from]), b.homes[from]; owner != from {
		b.distance -= b.toHome(from).Steps() + b.toHome(owner).Steps()
		b.homes[to], b.homes[owner], b.homes[from] = home, uint16(to), uint16(from)
		b.places[home], b.places[to], b.places[from] = uint16(to), uint16(owner), uint16(from)
		b.distance += b.toHome(to).Steps() + b.toHome(owner).Steps()
	}
}

func (b *board) isWrong(cell int) bool { return int(b.homes[cell]) != cell }
