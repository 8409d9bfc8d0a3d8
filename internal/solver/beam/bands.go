package beam

import (
	"math"
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/construct"
)

const (
	bandDepth = 3
	// The bands leave a square of this side round the blank's home.
	lastSide = 8
)

// band is a few outer lines of the area, and the direction in which they are solved.
type band struct {
	corner        offset // where it begins
	along, inward offset // unit steps
	length, depth int
}

func (b band) at(along, inward int) offset {
	return b.corner.Plus(b.along.Times(along)).Plus(b.inward.Times(inward))
}

// stretch is the band's cells from one distance along it up to another.
func (b band) stretch(from, to int) box { return boxAt(b.at(from, 0)).with(b.at(to-1, b.depth-1)) }

// rest is the area without the band.
func (b band) rest(area box) box {
	return boxAt(b.at(0, b.depth)).with(area.corner(b.along.Plus(b.inward)))
}

// nextBand picks the band that begins nearest to the blank, and of those the
// longest, so that the blank goes to and fro. There is none once the area is
// down to the last square round the blank's home.
func nextBand(area box, blank, blankHome offset) (best band, found bool) {
	size := area.last.Minus(area.first).Plus(offset{Rows: 1, Columns: 1})
	for _, diagonal := range []offset{{Rows: 1, Columns: 1}, {Rows: 1, Columns: -1}, {Rows: -1, Columns: 1}, {Rows: -1, Columns: -1}} {
		corner := area.corner(diagonal.Times(-1))
		for _, inward := range []offset{{Rows: diagonal.Rows}, {Columns: diagonal.Columns}} {
			along := diagonal.Minus(inward)
			depth := min(bandDepth, size.Dot(inward.Abs())-lastSide, blankHome.Minus(corner).Dot(inward)-lastSide/2+1)
			b := band{corner, along, inward, size.Dot(along.Abs()), depth}
			farther := corner.Minus(blank).Steps() - best.corner.Minus(blank).Steps()
			if depth > 0 && (!found || farther < 0 || farther == 0 && b.length > best.length) {
				best, found = b, true
			}
		}
	}
	return best, found
}

const (
	// A run solves a stretch of a band that is this many cells long.
	stretchLength = 4
	// The blank may go this far behind, ahead of and beside a stretch, and the network sees a margin more.
	regionBehind = 2
	regionAhead  = 4
	regionBeside = 3
	viewMargin   = 2
	// Each step of a stretch's tiles from home adds this much to the score. For
	// other tiles it halves with each cell between their home and the stretch.
	stretchPull = learned.ScoreUnit * 3 / 20
	// A stretch that stalls is tried again from its start: wider, longer, and with this many times the pull.
	stretchTries      = 3
	stretchStallLimit = 48
	pullGrowth        = 3
	// The network finishes a board toward the blank's home, so it is shown one this far ahead.
	homeAhead = 6
)

// solveOuterBands solves the area band by band, until only its last square is left.
func (p *pass) solveOuterBands() bool {
	for {
		b, found := nextBand(p.area, p.board.blankPlace(), p.board.blankHome())
		if !found {
			return true
		}
		for done, next := 0, 0; done < b.length; done = next {
			if next += stretchLength; next >= b.length-1 { // a line's last two tiles must go in together
				next = b.length
			}
			if !p.canWin() || !p.solveStretch(b, done, next) {
				return false
			}
		}
		p.area = b.rest(p.area)
	}
}

// solveStretch solves a band from done up to next.
func (p *pass) solveStretch(b band, done, next int) bool {
	fresh := b.stretch(done, next)
	if p.board.isSolved(fresh) {
		return true
	}
	// The blank keeps out of the band on its way, as part of that is solved.
	p.board.walkToward(boxAt(b.at(done, b.depth)), b.depth+regionAhead)
	region := p.regionFor(b, done, next)
	// What is solved of the band may be disturbed within the region, and must then be put back.
	target := fresh.with(region.nearest(b.corner))
	view := region.grown(viewMargin, p.area)
	layers := bandLayers(p.area.shape(), p.board.distance)

	pull := int32(stretchPull)
	for try := 0; try < stretchTries && learned.Fits(view.shape()); try++ {
		subBoard := p.subBoard(view, b.at(next+homeAhead, b.depth+homeAhead), func(place offset, piece *learned.Piece) {
			away := target.distance(piece.Home)
			piece.Fixed, piece.Spare, piece.Pull = region.distance(place) > 0, away > 0, pull>>away
		})
		moves, distance := p.run(subgoal{
			subBoard: subBoard, layersLeft: func(int) int { return layers }, stallLimit: stretchStallLimit * (try + 1), doublings: try,
			guide: focus(subBoard, target.within(view), b.corner.Minus(view.first), distancePenalty{radius: 3, slope: 0.35}),
		})
		if distance == 0 {
			p.board.playAll(moves)
			return true
		}
		pull *= pullGrowth
	}
	return p.constructTarget(target, region, region.corner(b.along.Plus(b.inward)))
}

// regionFor is where the blank may go while it solves a stretch: round the stretch, and round each of its tiles.
func (p *pass) regionFor(b band, done, next int) box {
	ahead := p.area.nearest(b.at(next-1+regionAhead, b.depth-1+regionBeside))
	region := b.stretch(max(0, done-regionBehind), next).with(ahead).with(p.board.blankPlace())
	for place := range b.stretch(done, next).places {
		region = region.joined(boxAt(p.board.owner(place)).grown(1, p.area))
	}
	return region
}

// constructTarget solves a target without the beam. The target, its tiles and the blank
// are all in region. Unless the target is the whole region, the region has a cell
// outside it for the blank to end in, and two more.
func (p *pass) constructTarget(target, region box, blankEnd offset) bool {
	if p.err != nil {
		return false
	}
	account := p.account.Open()
	defer account.Close()
	moves, err := construct.Solve(p.widths.limiter, account, p.board.part(target, region, blankEnd), math.MaxInt32)
	p.err = err
	for _, move := range moves {
		if len(p.board.moves) >= p.toBeat {
			return false
		}
		if p.board.blank != p.board.cell(target.nearest(p.board.blankPlace())) && p.board.isSolved(target) {
			break
		}
		p.board.play(move)
	}
	return err == nil
}

// part is a solvable puzzle on the cells of region, whose goal has the target's
// tiles at home and the blank in blankEnd. Other tiles end near where they are.
func (b *board) part(target, region box, blankEnd offset) sliding.Puzzle {
	start, blank := boardWithBlankAt(region, b.blankPlace()), region.number(b.blankPlace())
	goal, places := start.Clone(), start.Places()
	swap := func(i, j int) {
		goal.Tiles[i], goal.Tiles[j] = goal.Tiles[j], goal.Tiles[i]
		places[goal.Tiles[i]], places[goal.Tiles[j]] = i, j
	}
	swap(region.number(blankEnd), blank)
	for place := range target.places {
		swap(region.number(place), places[start.Tiles[region.number(b.owner(place))]])
	}
	puzzle := sliding.Puzzle{Start: start, Goal: goal}
	if !puzzle.Solvable() {
		spare := slices.DeleteFunc(slices.Collect(region.places), func(place offset) bool {
			return target.distance(place) == 0 || place == blankEnd
		})
		swap(region.number(spare[0]), region.number(spare[1]))
	}
	return puzzle
}
