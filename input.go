package slidesolver

import (
	"context"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/local"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/wire"
)

// This file translates a call into the API's terms, and the API's messages into this package's.

// inputOf gives ctx's deadline as the timeout, and the puzzle and the other fields as JSON. The usual
// board goes as it is, and then there may be no JSON, which would add a twentieth to the time of a 4x4.
func inputOf[Fields any](ctx context.Context, p Puzzle, fields Fields) (input wire.Input, err error) {
	if deadline, isSet := ctx.Deadline(); isSet {
		timeout := max(1, min(time.Until(deadline), local.LongestTimeout).Milliseconds())
		input.Flags = []wire.Flag{{Name: "timeout_ms", Value: strconv.FormatInt(timeout, 10)}}
	}
	if input.Board = plainBoard(p.Board); input.Board != nil {
		p.Board = nil
	}
	request := struct {
		Puzzle
		// NameOrRows is a string or a [][]int.
		NameOrRows any    `json:"goal,omitzero"`
		Fields     Fields `json:",embed"` //nolint:staticcheck // it knows only the tags of encoding/json
	}{Puzzle: p, Fields: fields}
	switch {
	case p.Goal != nil && p.GoalName != "":
		return input, &Error{string(wire.InvalidOption), "goal", "Goal and GoalName are both set: give only one"}
	case p.Goal != nil:
		request.NameOrRows = p.Goal
	case p.GoalName != "":
		request.NameOrRows = p.GoalName
	case input.Board != nil && reflect.ValueOf(&request).Elem().IsZero():
		return input, nil
	}
	if input.Body, err = json.Marshal(new(request), jsontext.AllowInvalidUTF8(true)); err != nil { // nothing but a float can fail
		return input, &Error{string(wire.InvalidOption), "weight", "Weight must be a finite number"}
	}
	return input, nil
}

// plainBoard is nil unless the rows are equally long, and hold each number from 0 once.
func plainBoard(rows [][]int) *sliding.Board {
	if len(rows) == 0 || len(rows[0]) == 0 || len(rows)*len(rows[0]) > sliding.MaxCells {
		return nil
	}
	shape := sliding.Shape{Width: len(rows[0]), Height: len(rows)}
	board := sliding.Board{Shape: shape, Tiles: make([]sliding.Tile, 0, shape.Cells())}
	for _, row := range rows {
		if len(row) != shape.Width {
			return nil
		}
		for _, number := range row {
			board.Tiles = append(board.Tiles, sliding.Tile(min(uint(number), sliding.MaxTile)))
		}
	}
	if !board.IsNumberedInFull() {
		return nil
	}
	return &board
}

// goNames makes messages name this package's fields in place of the API's.
func goNames() phrase.Wording {
	wording := local.Wording("MemoryBytes")
	wording[phrase.Field("timeout_ms")], wording[phrase.Field("goal")] = "the deadline", "Goal"
	for _, fields := range []reflect.Type{
		reflect.TypeFor[Puzzle](), reflect.TypeFor[Options](), reflect.TypeFor[VerifyOptions](), reflect.TypeFor[GenerateOptions](),
	} {
		for field := range fields.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			wording[phrase.Field(name)] = field.Name
		}
	}
	return wording
}
