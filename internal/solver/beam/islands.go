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
	// Two odd islands are solved together if they are at most this many steps apart.
	jointDistance = 6
	// Otherwise each step between them costs this many moves.
	movesPerStepApart = 6
	// A detour may change this many moves before it, and as many after.
	surroundingMoves = 6
)

// island is some wrong cells that lie together, and hold each other's tiles.
type island struct {
	cells []int
	box   box
	// isOdd says that it takes an odd number of exchanges. No detour solves such an island
	// alone: an exchange must be made in it and in another odd island at once.
	isOdd bool
	// partner is that other one.
	partner *island
}

// isLarge says that an island needs a tour of its own.
func (i *island) isLarge() bool {
	const mostCells = 20
	shape := i.box.shape()
	return len(i.cells) > mostCells || max(shape.Width, shape.Height) > wholeSide
}

func (i *island) distance(other *island) int {
	return i.box.first.Plus(i.box.last).Minus(other.box.first.Plus(other.box.last)).Steps() / 2
}

// pairUp gives each odd island a partner, so that the ways between partners are short in all.
// It is 2-opt on a list in which x and x^1 are partners, and in which islands of near rows are near.
func pairUp(islands []*island) {
	const reach = 32
	odd := slices.DeleteFunc(slices.Clone(islands), func(i *island) bool { return !i.isOdd })
	for isShorter := true; isShorter; {
		isShorter = false
		for x := range odd {
			for y := x - x%2 + 2; y < min(x+reach, len(odd)); y++ {
				if odd[y].distance(odd[x^1])+odd[x].distance(odd[y^1]) < odd[x].distance(odd[x^1])+odd[y].distance(odd[y^1]) {
					odd[x], odd[y], isShorter = odd[y], odd[x], true
				}
			}
		}
	}
	for x, i := range odd {
		i.partner = odd[x^1]
	}
}

// islands lists them, and counts their cells.
func (t *tour) islands() (islands []*island, cells int) {
	b, isTaken := t.board, t.marks
	clear(isTaken)
	var found *island
	addCycle := func(place offset) {
		for cell := b.cell(place); b.isWrong(cell) && !isTaken[cell]; cell = int(b.homes[cell]) {
			isTaken[cell], found.isOdd = true, found.isOdd != (cell != b.cell(place))
			found.cells, found.box = append(found.cells, cell), found.box.with(b.place(cell))
		}
	}
	for place := range t.area.places {
		if cell := b.cell(place); !b.isWrong(cell) || isTaken[cell] {
			continue
		}
		found = &island{box: boxAt(place)}
		addCycle(place)
		for done := 0; done != len(found.cells); done++ { // which grow meanwhile
			for near := range boxAt(b.place(found.cells[done])).grown(islandGap, t.area).places {
				addCycle(near)
			}
		}
		islands, cells = append(islands, found), cells+len(found.cells)
	}
	pairUp(islands)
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
			rank = i.distance(i.partner)
			moves += rank * movesPerStepApart / 2 // and as many for the partner
		}
		if rank < least {
			next, least = i, rank
		}
	}
	if t.err = t.widths.limiter.Yield(); t.err != nil || moves >= t.toBeat {
		return false
	}
	t.goNear(next)
	// The later moves carry its tiles about, so it is not quite where it was.
	islands, _ = t.islands()
	way := func(i *island) int {
		return int(t.ways[slices.MinFunc(i.cells, func(a, b int) int { return int(t.ways[a] - t.ways[b]) })])
	}
	next = slices.MinFunc(islands, func(a, b *island) int { return way(a) - way(b) })
	// A beam that is allowed a longer stall gets wider, and few islands resist that.
	if next.isLarge() && (t.tourAgain(wrong, tourStallLimit) || t.tourAgain(wrong, 4*tourStallLimit)) {
		return true
	}
	if next.isOdd {
		if next.distance(next.partner) > jointDistance || next.partner.isLarge() {
			return t.exchangeInBoth(next)
		}
		next.cells = append(next.cells, next.partner.cells...)
	}
	return t.solveCells(next.cells)
}

// goNear takes the board to the best time for an island. If the blank is not near it then, it goes there and back.
func (t *tour) goNear(i *island) {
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
func (t *tour) shiftToBestTime(i *island) {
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
func (t *tour) tourAgain(wrong, stallLimit int) bool {
	b, earlier, length := t.board, t.board.moves, t.length()
	b.moves, t.toBeat = nil, t.toBeat-length
	t.goHome(stallLimit)
	_, left := t.islands()
	if left >= wrong {
		b.rewind(0)
	}
	b.moves, t.toBeat = sliding.Append(earlier, b.moves), t.toBeat+length
	return left < wrong
}

// solveCells searches again between two boards shortly before and after this time, of which
// the second has some cells solved. It reports whether the tour can go on.
func (t *tour) solveCells(cells []int) bool {
	b, part := t.board, boxAt(t.board.blankPlace())
	for _, cell := range cells {
		part = part.with(b.place(cell))
	}
	part, before, after := t.surround(part)
	now := boardWithBlankAt(part, b.blankPlace())
	p, number := sliding.Puzzle{Start: now.Clone(), Goal: now.Clone()}, func(cell int) int { return part.number(b.place(cell)) }
	for _, cell := range cells {
		p.Goal.Tiles[number(int(b.homes[cell]))] = now.Tiles[number(cell)]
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

// exchangeInBoth makes an odd island and its partner even, and reports whether the area had room for that.
func (t *tour) exchangeInBoth(i *island) bool {
	b, earlier, margin := t.board, t.board.moves, offset{Rows: 1, Columns: 1}
	inner := box{t.area.first.Plus(margin), t.area.last.Minus(margin)}
	if shape := inner.shape(); min(shape.Width, shape.Height) < 1 {
		return false
	}
	nearestOf := func(i *island) offset {
		away := func(cell int) int { return b.place(cell).Minus(b.blankPlace()).Steps() }
		return inner.nearest(b.place(slices.MinFunc(i.cells, func(x, y int) int { return away(x) - away(y) })))
	}
	b.moves = nil
	b.walkToward(boxAt(nearestOf(i)), 1)
	b.walkToward(inner, 0)
	wayBack := sliding.Undo(slices.Clone(b.moves))
	toPartner := nearestOf(i.partner).Minus(b.blankPlace())
	if toPartner.Steps() > 0 {
		b.playAll(exchangeAtBothEnds(toPartner))
	}
	b.playAll(wayBack)
	b.moves = sliding.Append(earlier, b.moves)
	return toPartner.Steps() > 0
}

// exchangeAtBothEnds is moves that exchange two tiles beside the blank, and two at another place. Three lanes a, b and c
// lead there, and the blank goes out by a, back by b, out by c, back by a, out by b and back by c. So each
// lane is shifted once each way, and only their ends change. They leave the box of those by one line at most.
func exchangeAtBothEnds(end offset) []sliding.Move {
	long, short := slideTo(offset{}, sliding.Right, end.Columns), slideTo(offset{}, sliding.Down, end.Rows)
	if long.Steps < short.Steps {
		long, short = short, long
	}
	along, aside := sliding.Moves(long), sliding.Moves(short)
	on, back, in, out := along[:1], []sliding.Move{long.Move.Reverse()}, []sliding.Move{short.Move}, []sliding.Move{short.Move.Reverse()}
	a, b, c := slices.Concat(along, aside), slices.Concat(in, along, out), slices.Concat(out, along, on, aside, in, back)
	if len(aside) > 0 {
		b = slices.Concat(in, along[1:], aside[1:], on)
	}
	undo := func(lane []sliding.Move) []sliding.Move { return sliding.Undo(slices.Clone(lane)) }
	return slices.Concat(a, undo(b), c, undo(a), b, undo(c))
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
