package sliding

// LeastSlides is a number of slides that no solution beats, for a board of any size. It
// takes time in proportion to the cells, and is 0 only at the goal. SlideCursor.Manhattan,
// which also serves equal tiles, is never greater.
//
// It counts the slides that must push tiles in each of the four directions. An optimal
// solution also changes axis at every slide, so neither axis is used twice more than the other.
func (p Puzzle) LeastSlides() int {
	width := p.Start.Width
	down, up, right, left := newTravel(p.Start.Height), newTravel(p.Start.Height), newTravel(width), newTravel(width)
	home := p.Goal.Places()
	for cell, tile := range p.Start.Tiles {
		if tile != Blank {
			down.add(cell/width, home[tile]/width)
			up.add(home[tile]/width, cell/width)
			right.add(cell%width, home[tile]%width)
			left.add(home[tile]%width, cell%width)
		}
	}
	vertical, horizontal := down.slides()+up.slides(), right.slides()+left.slides()
	return max(vertical+horizontal, 2*max(vertical, horizontal)-1)
}

// travel is the ways that tiles must go in one direction, from a line to a later one.
type travel struct {
	// changes has, for each line, the ways that start there less those that end there.
	changes []int
	longest int
}

func newTravel(lines int) *travel { return &travel{changes: make([]int, lines)} }

func (t *travel) add(from, to int) {
	if from < to {
		t.changes[from]++
		t.changes[to]--
		t.longest = max(t.longest, to-from)
	}
}

// slides holds because one slide moves a tile one cell, and takes at most one tile
// over any boundary between two lines.
func (t *travel) slides() int {
	slides, crossing := t.longest, 0
	for _, change := range t.changes {
		crossing += change
		slides = max(slides, crossing)
	}
	return slides
}
