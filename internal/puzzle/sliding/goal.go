package sliding

// Goal is the set of boards that match a board in the cells that count.
type Goal struct {
	// Board may hold anything in the other cells.
	Board
	// Mask says whether each cell counts. If it is nil, all do.
	Mask []bool
}

// Counts reports whether a cell has to match.
func (g Goal) Counts(cell int) bool { return g.Mask == nil || g.Mask[cell] }

func (g Goal) accepts(cell int, tile Tile) bool { return tile == g.Tiles[cell] || !g.Counts(cell) }

// IsMetBy reports whether a board of the goal's shape is one of the set.
func (g Goal) IsMetBy(b Board) bool {
	for cell, tile := range b.Tiles {
		if !g.accepts(cell, tile) {
			return false
		}
	}
	return true
}

// MaskName names a mask that every shape has.
type MaskName string

// The named masks.
const (
	FirstRow    MaskName = "first_row"
	FirstColumn MaskName = "first_column"
	Fringe      MaskName = "fringe" // both
)

// MaskNames lists the named masks.
func MaskNames() []MaskName { return []MaskName{FirstRow, FirstColumn, Fringe} }

// Mask lays the named mask out on a shape.
func (name MaskName) Mask(shape Shape) []bool {
	mask := make([]bool, shape.Cells())
	for cell := range mask {
		mask[cell] = cell < shape.Width && name != FirstColumn || cell%shape.Width == 0 && name != FirstRow
	}
	return mask
}

// GoalName names a goal board that every shape has.
type GoalName string

// The named goals.
const (
	BlankLast  GoalName = "blank_last"
	BlankFirst GoalName = "blank_first"
	Spiral     GoalName = "spiral"
)

// GoalNames lists the named goals, the default first.
func GoalNames() []GoalName { return []GoalName{BlankLast, BlankFirst, Spiral} }

// Board lays the named goal out on a shape.
func (name GoalName) Board(shape Shape) Board {
	tiles := make([]Tile, shape.Cells())
	switch name {
	case BlankFirst:
		for cell := range tiles {
			tiles[cell] = Tile(cell)
		}
	case BlankLast:
		for cell := range len(tiles) - 1 {
			tiles[cell] = Tile(cell + 1)
		}
	case Spiral:
		laySpiral(shape, tiles)
	}
	return Board{shape, tiles}
}

// laySpiral walks clockwise from the top left, turning at a wall or a tile.
func laySpiral(shape Shape, tiles []Tile) {
	cell, heading := 0, Right
	for tile := 1; tile < len(tiles); tile++ {
		tiles[cell] = Tile(tile)
		next, inside := shape.Neighbor(cell, heading)
		if !inside || tiles[next] != Blank {
			heading = (heading + 1) % MoveCount
			next, _ = shape.Neighbor(cell, heading)
		}
		cell = next
	}
}
