package wire

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
	"slidesolver/internal/solver/names"
)

// puzzle reads the board and its goal.
func (r *reader) puzzle() sliding.Puzzle {
	hint := boardtext.Hint{Width: r.intOr("width", 1, sliding.MaxCells, 0)}
	v, found := r.get("board")
	if !found {
		r.fail(InvalidBoard, "board", `the board is missing: send it as text, or as in {"board": [[1,2,3],[4,0,6],[7,5,8]]}`)
		return sliding.Puzzle{}
	}
	reading, err := v.readBoard(hint)
	switch {
	case err != nil:
		r.failBoard(err)
		return sliding.Puzzle{}
	case reading.Goal == nil:
		return sliding.Puzzle{Start: reading.Board, Goal: r.goal(reading.Board.Shape)}
	case r.has("goal"):
		r.fail(InvalidOption, "goal", `the board's text has a goal after "==>", and goal is set too: give only one`)
	}
	return sliding.Puzzle{Start: reading.Board, Goal: *reading.Goal}
}

func (r *reader) failBoard(err error) {
	code, name, advice := InvalidBoard, "board", ""
	switch {
	case errors.Is(err, boardtext.ErrTooLarge):
		code = OverCap
	case errors.Is(err, boardtext.ErrWidth) && r.has("width"):
		name = "width"
	}
	if r.bareBoard != "" {
		advice = adviceOn(r.bareBoard)
	}
	r.fail(code, name, "%v%s", err, advice)
}

// goal lays the goal out on the shape.
func (r *reader) goal(shape sliding.Shape) sliding.Board {
	if name, isNamed := r.goalName(); isNamed {
		return name.Board(shape)
	}
	return r.goalBoard(boardtext.Hint(shape))
}

// goalName is the goal's name, unless the goal is a board.
func (r *reader) goalName() (sliding.GoalName, bool) {
	v, found := r.get("goal")
	if !found {
		return sliding.BlankLast, true
	}
	text, isText := v.asText()
	if !isText || strings.ContainsFunc(text, unicode.IsDigit) {
		return "", false
	}
	name, known := sliding.GoalName(names.Canonical(Excerpt(text))), sliding.GoalNames()
	switch {
	case name == "snail":
		return sliding.Spiral, true
	case slices.Contains(known, name):
		return name, true
	}
	r.fail(InvalidOption, "goal", "unknown goal %q; use %s, or give a board", Excerpt(text), names.Choices(known))
	return sliding.BlankLast, true
}

func (r *reader) goalBoard(hint boardtext.Hint) sliding.Board {
	v, _ := r.get("goal")
	reading, err := v.readBoard(hint)
	switch {
	case err != nil:
		r.fail(InvalidBoard, "goal", "in the goal, %v", err)
	case reading.Goal != nil:
		r.fail(InvalidBoard, "goal", `the goal must be one board, but has a second after "==>"`)
	}
	return reading.Board
}

func (v value) readBoard(hint boardtext.Hint) (boardtext.Reading, error) {
	if text, isText := v.asText(); isText {
		return boardtext.Read(text, hint)
	}
	if v.json.Kind() != '[' {
		return boardtext.Reading{}, fmt.Errorf("a board is a list of rows, a flat list or a string, but this is %s", v.shown())
	}
	board, err := listedBoard(v.json, hint)
	return boardtext.Reading{Board: board}, err
}

// listedBoard reads a JSON list of rows, or of cells.
func listedBoard(list jsontext.Value, hint boardtext.Hint) (sliding.Board, error) {
	cells := make([]string, 0, min(bytes.Count(list, []byte(",")), sliding.MaxCells)+1)
	if list[1:].Kind() != '[' {
		cells, err := appendCells(cells, list)
		if err != nil {
			return sliding.Board{}, err
		}
		return boardtext.FromList(cells, hint)
	}
	rows := make([][]string, 0, min(bytes.Count(list, []byte("[")), sliding.MaxCells))
	for row := range items(list) {
		if row.Kind() != '[' {
			return sliding.Board{}, fmt.Errorf("row %d is %s, but each row must be a list", len(rows)+1, Excerpt(row))
		}
		if len(rows) == sliding.MaxCells {
			return sliding.Board{}, boardtext.ErrTooLarge
		}
		before := len(cells)
		var err error
		if cells, err = appendCells(cells, row); err != nil {
			return sliding.Board{}, err
		}
		rows = append(rows, slices.Clip(cells[before:]))
	}
	return boardtext.FromRows(rows, hint)
}

func appendCells(cells []string, list jsontext.Value) ([]string, error) {
	for cell := range items(list) {
		switch {
		case len(cells) == sliding.MaxCells:
			return nil, boardtext.ErrTooLarge
		case cell.Kind() == '0':
			cells = append(cells, string(cell))
		case cell.Kind() == '"':
			cells = append(cells, unquote(cell))
		case cell.Kind() == 'n':
			cells = append(cells, "")
		default:
			return nil, fmt.Errorf("a cell is %s, but cells are whole numbers, strings or null", Excerpt(cell))
		}
	}
	return cells, nil
}
