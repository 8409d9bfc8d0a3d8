package sliding

// Symmetry is a way to turn a board over: the mirrors first, then the transposition.
type Symmetry uint8

// The symmetries that all others are made of. `for turn := range SymmetryCount` tries each.
const (
	MirrorColumns Symmetry = 1 << iota
	MirrorRows
	Transpose
	SymmetryCount
)

// SymmetriesOf is the number of symmetries that keep a shape. They are the lowest, so a loop can range over it.
func SymmetriesOf(shape Shape) Symmetry {
	if shape.Width == shape.Height {
		return SymmetryCount
	}
	return Transpose
}

// Shape is what s turns a shape into.
func (s Symmetry) Shape(shape Shape) Shape {
	if s&Transpose != 0 {
		return Shape{Width: shape.Height, Height: shape.Width}
	}
	return shape
}

// Cell is where s takes a cell of a shape.
func (s Symmetry) Cell(shape Shape, cell int) int {
	row, column := cell/shape.Width, cell%shape.Width
	if s&MirrorColumns != 0 {
		column = shape.Width - 1 - column
	}
	if s&MirrorRows != 0 {
		row = shape.Height - 1 - row
	}
	if s&Transpose != 0 {
		return column*shape.Height + row
	}
	return row*shape.Width + column
}

// Unturned is the move that s turns into this one.
func (s Symmetry) Unturned(move Move) Move {
	if s&Transpose != 0 {
		move = Left - move // up with left, right with down
	}
	mirror := MirrorRows
	if move == Left || move == Right {
		mirror = MirrorColumns
	}
	if s&mirror != 0 {
		return move.Reverse()
	}
	return move
}
