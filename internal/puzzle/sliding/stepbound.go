package sliding

// LeastCost is the bound on a solution's cost that needs no search.
func (p Puzzle) LeastCost(metric Metric) int {
	switch {
	case metric == MultiTile:
		return p.LeastSlides()
	case max(p.Start.Width, p.Start.Height) <= 4: // such a board is proven so quickly that a better bound would only add to the time
		return p.Manhattan()
	default:
		return p.LeastSteps()
	}
}

// LeastSteps is a number of single steps that no solution beats. It is at least the
// Manhattan distance, and well above it on boards that are thin, or turned round.
//
// It bounds the vertical steps and the horizontal ones apart, each also by the inversion
// distance (Takahashi). Read along the rows, a board lists its tiles in some order. A horizontal
// step keeps that order, and a vertical one takes a tile past one tile fewer than a row has cells.
// So it puts at most that many pairs of tiles into the goal's order. The same holds for columns.
func (p Puzzle) LeastSteps() int {
	// Counting inversions takes a millisecond at this size, and larger boards are too far from any proof to gain.
	const mostCells = 1 << 14
	if p.Start.IsLine() || p.Start.Cells() > mostCells {
		return p.Manhattan()
	}
	home, width, height := p.Goal.Places(), p.Start.Width, p.Start.Height
	return p.stepsAcross(home, width, func(cell int) int { return cell }, func(place int) int { return place }) +
		p.stepsAcross(home, height, func(cell int) int { return cell%width*height + cell/width }, func(place int) int { return place%height*width + place/height })
}

// stepsAcross bounds the steps from one line to the next, where the lines are the rows or the columns. PlaceOf
// numbers the cells along one line after another, and cellAt is its inverse.
func (p Puzzle) stepsAcross(home []int, lineCells int, placeOf, cellAt func(int) int) int {
	// later is a Fenwick tree that counts the tiles met so far whose homes come after a place.
	later := make([]int32, len(home)+1)
	manhattan, inversions := 0, 0
	for place := range home {
		tile := p.Start.Tiles[cellAt(place)]
		if tile == Blank {
			continue
		}
		wanted := placeOf(home[tile])
		manhattan += max(place/lineCells-wanted/lineCells, wanted/lineCells-place/lineCells)
		for i := wanted + 1; i < len(later); i += i & -i {
			inversions += int(later[i])
		}
		for i := wanted; i > 0; i -= i & -i {
			later[i]++
		}
	}
	passed := lineCells - 1
	return RoundBound(max(manhattan, (inversions+passed-1)/passed), manhattan)
}
