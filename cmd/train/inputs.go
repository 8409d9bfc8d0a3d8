package main

import "slidesolver/internal/solver/beam/learned"

// input is the meaning of one row of the weights.
type input struct {
	kind inputKind
	// For a cell of a window, place is its offset from the centre and toHome its
	// tile's offset. For a zone they are its Rim and its Home.
	place, toHome learned.Offset
}

type inputKind uint8

const (
	tileInput inputKind = iota
	wallInput
	blankInput
	zoneInput
)

// allInputs lists every input that has a row. The blank's rows stay zero.
func allInputs() (inputs []input) {
	for _, place := range offsetsWithin(1) {
		inputs = append(inputs, input{kind: wallInput, place: place})
		for _, toHome := range offsetsWithin(learned.Sight) {
			inputs = append(inputs, input{tileInput, place, toHome})
		}
		for _, toHome := range offsetsWithin(learned.Horizon) {
			inputs = append(inputs, input{zoneInput, place, toHome})
		}
	}
	return inputs
}

func offsetsWithin(limit int) (offsets []learned.Offset) {
	for rows := -limit; rows <= limit; rows++ {
		for columns := -limit; columns <= limit; columns++ {
			offsets = append(offsets, learned.Offset{Rows: rows, Columns: columns})
		}
	}
	return offsets
}

func (in input) row() int {
	if in.kind == zoneInput {
		return learned.Zone{Home: in.toHome, Rim: in.place}.Row()
	}
	return in.code().Row((in.place.Rows+1)*3 + in.place.Columns + 1)
}

// code is that of any input but a zone.
func (in input) code() learned.Code {
	switch in.kind {
	case wallInput:
		return learned.WallCode
	case blankInput:
		return learned.BlankCode
	}
	return learned.CodeOf(in.toHome)
}

// A symmetry of the square is a sum of some of the first three, which apply in this order.
const (
	transpose = 1 << iota
	halfTurn
	flipRows
	flipColumns = halfTurn + flipRows
)

// mirrored is the input as one of the square's eight symmetries shows it.
func (in input) mirrored(symmetry int) input {
	mirror := func(o learned.Offset) learned.Offset {
		if symmetry&transpose != 0 {
			o.Rows, o.Columns = o.Columns, o.Rows
		}
		if symmetry&halfTurn != 0 {
			o.Rows, o.Columns = -o.Rows, -o.Columns
		}
		if symmetry&flipRows != 0 {
			o.Rows = -o.Rows
		}
		return o
	}
	return input{in.kind, mirror(in.place), mirror(in.toHome)}
}

// feature is something that several inputs have in common, and that has parameters.
type feature struct {
	aspect aspect
	input
}

type aspect uint8

const (
	whole aspect = iota
	rowsToGo
	columnsToGo
	direction
	rowSlope
	columnSlope
)

// share is a feature's part in an input.
type share struct {
	feature feature
	factor  float32
}

// shares lists the features that an input's row is the sum of.
//
// A window holds one code in each slot, so the blank's rows can be taken from
// every other code's and added to every zone's. That changes no sum and leaves
// the blank's at zero, so a move changes two rows of a window in place of four.
func (in input) shares() []share {
	part := func(aspect aspect, place, toHome learned.Offset, factor float32) share {
		return share{feature{aspect, input{in.kind, place, toHome}}, factor}
	}
	blank := func(place learned.Offset, factor float32) share {
		return share{feature{whole, input{kind: blankInput, place: place}}, factor}
	}
	var none learned.Offset
	switch in.kind {
	case wallInput:
		return []share{part(whole, in.place, none, 1), blank(in.place, -1)}
	case zoneInput:
		shares := []share{part(whole, none, none, 1), part(direction, none, in.toHome, 0.5), part(rowsToGo, in.place, none, 0.5)}
		for _, place := range offsetsWithin(1) {
			shares = append(shares, blank(place, 1))
		}
		return shares
	}
	return []share{
		part(whole, in.place, in.toHome, 0.5),
		part(rowsToGo, in.place, learned.Offset{Rows: in.toHome.Rows}, 0.5),
		part(columnsToGo, in.place, learned.Offset{Columns: in.toHome.Columns}, 0.5),
		part(direction, in.place, in.toHome.Clamp(1), 0.5),
		part(rowSlope, in.place, none, 0.2*float32(in.toHome.Rows)),
		part(columnSlope, in.place, none, 0.2*float32(in.toHome.Columns)),
		blank(in.place, -1),
	}
}
