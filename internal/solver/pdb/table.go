package pdb

import (
	"fmt"
	"slices"

	"slidesolver/internal/puzzle/sliding"
)

// pattern names a table: the goal cells of its tiles, and the first cell of the
// zero region where the blank ends. Goals with the blank anywhere in that region share it.
type pattern struct {
	shape sliding.Shape
	cells cellSet
	home  int
}

// standardPattern turns a group of a class's tiles into the least of its mirror
// images, so that one table serves them all.
func standardPattern(class Class, tiles cellSet) (least pattern, by sliding.Symmetry) {
	g := newGrid(class.Shape)
	region := g.region(tiles, class.Home)
	for turn := range sliding.SymmetriesOf(class.Shape) {
		image := pattern{class.Shape, tiles.turned(turn, class.Shape), region.turned(turn, class.Shape).first()}
		if turn == 0 || image.cells < least.cells || image.cells == least.cells && image.home < least.home {
			least, by = image, turn
		}
	}
	return least, by
}

func (p pattern) name() string {
	return fmt.Sprintf("%v-tiles-%07x-blank-%d", p.shape, p.cells, p.home)
}

// table holds bit 1 of the distance of each placement of a pattern.
type table struct {
	pattern
	layout *layout
	bits   []uint32
	// homes lists the pattern's cells.
	homes []int
}

// newTable returns a table without its bits.
func newTable(p pattern, l *layout) table {
	return table{pattern: p, layout: l, homes: slices.Collect(p.cells.all())}
}

// placement is where a pattern's tiles and the blank are.
type placement struct {
	occupied cellSet
	order    order
	blank    int
}

// slide moves the tile at one cell to a free cell next to it.
func (p placement) slide(from, to int) placement {
	others := p.occupied &^ only(from)
	moved := p.order.moved((others & before(from)).size(), (others & before(to)).size())
	return placement{others | only(to), moved, from}
}

func (t *table) bit(p placement) int {
	entry := uint(t.layout.entry(p))
	return int(t.bits[entry/32] >> (entry % 32) & 1)
}

func (t *table) isGoal(p placement) bool {
	return p.occupied == t.cells && p.order == goalOrder &&
		t.layout.cohort(p.occupied, p.blank) == t.layout.cohort(t.cells, t.home)
}

// maxDistance ends a walk through a broken table. The longest board's distances stay well below it.
const maxDistance = 255

// distance reads a whole distance, by walking downhill to the goal and counting. Unless it is nil,
// onSlide is given each cell that a tile leaves. It panics on a placement that no solvable board has.
func (t *table) distance(p placement, onSlide func(from int)) int {
	// The table gives bit 1 of the distance, and the cells' colours give bit 0.
	modFour := 2*t.bit(p) + (t.layout.parity(p.occupied) ^ t.layout.parity(t.cells))
	for steps := range maxDistance {
		if t.isGoal(p) {
			return steps
		}
		modFour = (modFour + 3) % 4
		if next, found := t.homewardWithBit(p, modFour/2); found {
			p = next
		} else {
			p = t.neighborWithBit(p, modFour/2)
		}
		if onSlide != nil {
			onSlide(p.blank)
		}
	}
	panic("pdb: " + t.name() + " has no way down to its goal")
}

// homewardWithBit tries only the moves that bring a tile nearer to its home. Nearly
// all of them lead downhill, so it mostly reads one entry.
func (t *table) homewardWithBit(p placement, bit int) (next placement, found bool) {
	l := t.layout
	region := l.region(p.occupied, p.blank)
	for movable := l.around(region) & p.occupied; movable != 0; movable &= movable - 1 {
		from := movable.first()
		home := t.homes[p.order.at((p.occupied & before(from)).size())]
		for targets := l.toward[from][home] & region; targets != 0; targets &= targets - 1 {
			if next = p.slide(from, targets.first()); t.bit(next) == bit {
				return next, true
			}
		}
	}
	return p, false
}

func (t *table) neighborWithBit(p placement, bit int) placement {
	l := t.layout
	cohort := l.cohort(p.occupied, p.blank)
	for from := range p.occupied.all() {
		for to := range (l.around(only(from)) &^ p.occupied).all() {
			if l.cohort(p.occupied, to) != cohort {
				continue
			}
			if next := p.slide(from, to); t.bit(next) == bit {
				return next
			}
		}
	}
	return p
}
