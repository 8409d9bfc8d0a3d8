package learned

import "slidesolver/internal/puzzle/sliding"

// Offset is a number of rows down and columns to the right.
type Offset struct{ Rows, Columns int }

// StepOf is the way that a move takes the blank.
func StepOf(move sliding.Move) Offset {
	return [...]Offset{sliding.Up: {-1, 0}, sliding.Right: {0, 1}, sliding.Down: {1, 0}, sliding.Left: {0, -1}}[move]
}

// Minus is the offset from other to o.
func (o Offset) Minus(other Offset) Offset {
	return Offset{o.Rows - other.Rows, o.Columns - other.Columns}
}

// Plus is the offset of o and then other.
func (o Offset) Plus(other Offset) Offset {
	return Offset{o.Rows + other.Rows, o.Columns + other.Columns}
}

// Times is o taken n times.
func (o Offset) Times(n int) Offset { return Offset{n * o.Rows, n * o.Columns} }

// Dot is the length of o along a unit offset.
func (o Offset) Dot(unit Offset) int { return o.Rows*unit.Rows + o.Columns*unit.Columns }

// Abs drops the offset's direction.
func (o Offset) Abs() Offset { return Offset{abs(o.Rows), abs(o.Columns)} }

// Steps is the offset's Manhattan length.
func (o Offset) Steps() int { return abs(o.Rows) + abs(o.Columns) }

// Clamp cuts the rows and the columns to at most limit each way.
func (o Offset) Clamp(limit int) Offset {
	return Offset{min(max(o.Rows, -limit), limit), min(max(o.Columns, -limit), limit)}
}

func abs(n int) int { return max(n, -n) }

// Code is what the network sees in a cell: a tile's offset to its home, the
// blank, or a wall.
type Code uint8

// Sight is the longest offset that a code tells apart.
const Sight = 5

const codeSide = 2*Sight + 1

// The codes that are not tiles, and the number of all.
const (
	BlankCode Code = codeSide*codeSide + iota
	WallCode
	Codes = int(WallCode) + 1
)

// CodeOf is the code of a tile that has this far to go.
func CodeOf(toHome Offset) Code {
	seen := toHome.Clamp(Sight)
	return Code((seen.Rows+Sight)*codeSide + seen.Columns + Sight)
}

// Row is the index of the row for this code in a slot.
func (c Code) Row(slot int) int { return int(c)*CodeRows + slot }

// Zone is what the network knows of where a window lies.
type Zone struct {
	// Home points to the blank's home, on a scale that ends at Horizon.
	Home Offset
	// Rim points to a wall that lies just outside the window, and is at most 1 each way.
	Rim Offset
}

// Horizon is the largest part of Zone.Home.
const Horizon = 3

const homeSide = 2*Horizon + 1

// Zones is the number of zones.
const Zones = homeSide * homeSide * 3 * 3

// Row is the index of the zone's row.
func (z Zone) Row() int {
	home := (z.Home.Rows+Horizon)*homeSide + z.Home.Columns + Horizon
	return firstZone + (home*3+z.Rim.Rows+1)*3 + z.Rim.Columns + 1
}

// zoneOf places a cell of a board that is size cells high and wide.
func zoneOf(cell, size, blankHome Offset) Zone {
	scale := func(steps int) int {
		return [...]int{-3, -2, -2, -1, 0, 1, 2, 2, 3}[min(max(steps, -4), 4)+4]
	}
	rim := func(index, length int) (side int) {
		if index == 1 {
			side--
		}
		if index == length-2 {
			side++
		}
		return side
	}
	toHome := blankHome.Minus(cell)
	return Zone{
		Home: Offset{scale(toHome.Rows), scale(toHome.Columns)},
		Rim:  Offset{rim(cell.Rows, size.Rows), rim(cell.Columns, size.Columns)},
	}
}

func lineKind(index, length int) int { return min(index, length-1-index, LineKinds-1) }
