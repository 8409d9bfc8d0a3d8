package beam

import (
	"math"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/construct"
)

const (
	// Wrong cells belong to one island if they are at most this many rows and columns apart.
	islandGap = 2
	// A detour hands an exchange on by this many cells, and each cell costs about so many moves.
	handedCells, movesPerCell = 3, 10
	// A detour may change this many moves before it, and as many after.
	surroundingMoves = 6
)

// island is some wrong cells that lie together, and hold each other's tiles.
type island struct {
	cells []int
	box   box
	// isOdd says that it takes an odd number of exchanges. No detour solves such an island
	// alone: it leaves two tiles exchanged, which must be handed on to another odd island.
	isOdd bool
}

// isLarge says that an island needs a tour of its own.
func (i island) isLarge() bool {
	const mostCells = 40
	shape := i.box.shape()
	return len(i.cells) > mostCells || max(shape.Width, shape.Height) > wholeSide
}

func (i island) distance(other island) int {
	return i.box.first.Plus(i.box.last).Minus(other.box.first.Plus(other.box.last)).Steps() / 2
}

// partner is the nearest other odd island.
func (i island) partner(islands []island) (nearest island) {
	for _, other := range islands {
		if other.isOdd && other.cells[0] != i.cells[0] && (nearest.cells == nil || i.distance(other) < i.distance(nearest)) {
			nearest = other
		}
	}
	return nearest
}

// islands lists them, and counts their cells.
func (t *tour) islands() (islands []island, cells int) {
	b, isTaken := t.board, t.marks
	clear(isTaken)
	var found island
	addCycle := func(place offset) {
		for cell := b.cell(place); b.isWrong(cell) && !isTaken[cell]; cell = int(b.homes[cell]) {
			isTaken[cell], found.isOdd = true, found.isOdd != (cell != b.cell(place))
			found.cells, found.box = append(found.cells, cell), found.box.with(b.place(cell))
		}
	}
	for place := range t.area.places {
		found = island{box: boxAt(place)}
		addCycle(place)
		for done := 0; done != len(found.cells); done++ { // which grow meanwhile
			for near := range boxAt(b.place(found.cells[done])).grown(islandGap, t.area).places {
				addCycle(near)
			}
		}
		if found.cells != nil {
			islands, cells = append(islands, found), cells+len(found.cells)
		}
	}
	return islands, cells
}

// mend makes a detour for one island, and reports whether the tour should go on.
// The large ones go first, then the even ones, and then the odd ones that are nearest to a partner.
func (t *tour) mend() bool {
	islands, wrong := t.islands()
	next, least, moves := islands[0], math.MaxInt, t.length()+2*t.board.distance
	for _, i := range islands {
		rank := 0
		switch {
		case i.isLarge():
			rank = -len(i.cells)
		case i.isOdd:
			rank = i.distance(i.partner(islands))
			moves += rank * movesPerCell / 2 // and as many for the partner
		}
		if rank < least {
			next, least = i, rank
		}
	}
	if moves >= t.toBeat { // the detours would take too many
		return false
	}
	t.approach(next)
	// The later moves carry its tiles about, so it is not quite where it was.
	islands, _ = t.islands()
	way := func(i island) int {
		return int(t.ways[slices.MinFunc(i.cells, func(a, b int) int { return int(t.ways[a] - t.ways[b]) })])
	}
	next = slices.MinFunc(islands, func(a, b island) int { return way(a) - way(b) })
	return next.isLarge() && t.tourAgain(wrong) || t.solveIsland(next, islands)
}

// approach takes the board to the best time for an island. If the blank is not near it then, it goes there and back.
func (t *tour) approach(i island) {
	const near = 2
	b := t.board
	t.measureWays(i.cells, func(int) int32 { return 1 })
	t.shiftToBestTime(i)
	for t.ways[b.blank] > near {
		move := t.downhill(b.blank)
		b.moves, t.later = append(b.moves, move), append(t.later, move.Reverse())
		b.playOnGoalToo(move)
	}
}

// shiftToBestTime finds the time with the least sum of an island's distance and the blank's way to it.
// Each pass of the blank scatters its tiles, so they are nearest to their homes when they were first left wrong.
func (t *tour) shiftToBestTime(i island) {
	b, isMember, distance := t.board, t.marks, 0
	clear(isMember)
	for _, cell := range i.cells {
		isMember[cell] = true
	}
	step := func(by int) {
		left, before := b.blank, b.distance
		if t.shiftTo(len(b.moves) + by); isMember[b.blank] {
			isMember[b.blank], isMember[left], distance = false, true, distance+b.distance-before
		}
	}
	for len(t.later) > 0 {
		step(1)
	}
	best, least := len(b.moves), distance+int(t.ways[b.blank])
	for len(b.moves) > 0 {
		step(-1)
		if cost := distance + int(t.ways[b.blank]); cost <= least {
			best, least = len(b.moves), cost
		}
	}
	t.shiftTo(best)
}

// tourAgain lets the beam roam from here and back, and reports whether fewer cells are then wrong.
func (t *tour) tourAgain(wrong int) bool {
	b, earlier, length := t.board, t.board.moves, t.length()
	b.moves, t.toBeat = nil, t.toBeat-length
	t.goHome()
	_, left := t.islands()
	if left >= wrong {
		b.rewind(0)
	}
	b.moves, t.toBeat = sliding.Append(earlier, b.moves), t.toBeat+length
	return left < wrong
}

// solveIsland searches again between two boards shortly before and after this time, of which
// the second has the island solved. It reports whether that was small enough for one run.
func (t *tour) solveIsland(i island, islands []island) bool {
	b, cells, part := t.board, i.cells, i.box.with(t.board.blankPlace())
	var exchanged []int
	if i.isOdd {
		if partner := i.partner(islands); i.distance(partner) <= 2*handedCells && !partner.isLarge() {
			cells = append(cells, partner.cells...)
		} else {
			exchanged = t.handOver(i, partner)
		}
	}
	for _, cell := range slices.Concat(cells, exchanged) {
		part = part.with(b.place(cell))
	}
	part, before, after := t.surround(part)
	if !learned.Fits(part.shape()) {
		return false
	}
	now := boardWithBlankAt(part, b.blankPlace())
	p, number := sliding.Puzzle{Start: now.Clone(), Goal: now.Clone()}, func(cell int) int { return part.number(b.place(cell)) }
	for _, cell := range cells {
		p.Goal.Tiles[number(int(b.homes[cell]))] = now.Tiles[number(cell)]
	}
	if exchanged != nil {
		first, second := &p.Goal.Tiles[number(exchanged[0])], &p.Goal.Tiles[number(exchanged[1])]
		*first, *second = *second, *first
	}
	p.Start.Play(before)
	p.Goal.Play(after)
	account := t.account.Open()
	defer account.Close()
	moves, err := construct.Solve(t.widths.limiter, account, p, math.MaxInt32)
	if t.err = err; err != nil {
		return false
	}
	moves = t.shorter(p, forward, moves)
	t.shiftTo(len(b.moves) + len(after))
	b.playAll(sliding.Undo(after))
	b.playAll(before)
	b.playAll(moves)
	return true
}

// handOver finds two cells on the way from an odd island to its partner. That way keeps to where the blank passes.
func (t *tour) handOver(i, partner island) (cells []int) {
	b, isVisited := t.board, t.marks
	clear(isVisited)
	for cell := range t.visits {
		isVisited[cell] = true
	}
	t.measureWays(partner.cells, func(cell int) int32 {
		if isVisited[cell] {
			return 2
		}
		return 3
	})
	cell := slices.MinFunc(i.cells, func(a, b int) int { return int(t.ways[a] - t.ways[b]) })
	for steps := 1; len(cells) < 2; steps++ {
		cell += b.steps[t.downhill(cell)]
		if steps >= handedCells-1 && cell != b.blank && !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// surround adds to a part of the board the cells of some moves before and after this time,
// and a margin. It also returns the moves that lead from this time to both ends.
func (t *tour) surround(part box) (_ box, before, after []sliding.Move) {
	take := func(moves []sliding.Move, turn sliding.Move) (taken []sliding.Move) {
		place := t.board.blankPlace()
		for _, move := range slices.Backward(moves[max(0, len(moves)-surroundingMoves):]) {
			move = (move + turn) % sliding.MoveCount
			place = place.Plus(learned.StepOf(move))
			taken, part = append(taken, move), part.with(place)
		}
		return taken
	}
	before, after = take(t.board.moves, sliding.MoveCount/2), take(t.later, 0)
	return part.grown(1, t.area), before, after
}
