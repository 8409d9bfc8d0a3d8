package wire

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
	"slidesolver/internal/solver/names"
)

// problem reads the board, its goal and the metric.
func (r *reader) problem() sliding.Problem {
	start, goal := r.startAndGoal()
	p := sliding.Problem{Start: start, Goal: sliding.Goal{Board: goal, Mask: r.goalMask(start.Shape)}, Metric: r.metric()}
	if r.err == nil && r.isFreelyNumbered {
		if err := p.Check(); err != nil {
			r.fail(InvalidBoard, "goal", "%v", err)
		}
	}
	return p
}

// metric reads what moves cost.
func (r *reader) metric() sliding.Metric {
	switch name, _ := r.text("metric"); names.Canonical(Excerpt(name)) {
	case "stm":
		return sliding.SingleTile
	case "mtm":
		return sliding.MultiTile
	default:
		return oneOf(r, "metric", sliding.Metrics())
	}
}

// notation reads how to write the moves of a problem.
func (r *reader) notation(p sliding.Problem) sliding.Notation {
	notation := oneOf(r, "notation", sliding.Notations())
	if notation == sliding.NumberNotation && p.Start.HasEqualTiles() {
		r.fail(InvalidOption, "notation", "a number does not say which of several equal tiles moves; use %s blank or tile", phrase.Field("notation").The())
	}
	return notation
}

func (r *reader) startAndGoal() (start, goal sliding.Board) {
	hint := boardtext.Hint{Width: r.intOr("width", 1, sliding.MaxCells, 0)}
	v, found := r.get("board")
	if !found {
		r.fail(InvalidBoard, "board", `the board is missing: send it as text, or as in {"board": [[1,2,3],[4,0,6],[7,5,8]]}`)
		return start, goal
	}
	reading, err := v.readBoard(hint)
	if err != nil {
		reading, err = r.readFreelyNumbered(v, hint, err)
	}
	if err == nil {
		err = r.doubt(v, hint, reading.Board.Shape)
	}
	switch r.note = withNote(r.note, reading.Notes()); {
	case err != nil:
		r.failBoard(err)
		return start, goal
	case reading.Goal == nil:
		return reading.Board, r.goal(reading.Board.Shape)
	case r.has("goal"):
		r.fail(InvalidOption, "goal", "the board's text has a goal, and %s is set too: give only one", phrase.Field("goal"))
	}
	return reading.Board, *reading.Goal
}

// doubt says why a board that could be read may not be what its sender meant, or is nil.
func (r *reader) doubt(v value, hint boardtext.Hint, shape sliding.Shape) error {
	switch {
	case strings.Contains(v.text, `"`) && laterObject.MatchString(r.bareBoard):
		return errors.New("the text has JSON fields in it") // which would be skipped as labels
	case shape.Cells() == 1: // a mark such as "0" or "NaN" ends a list, or stands for a missing value
		if text, isText := v.asText(); r.isText || isText && !strings.ContainsAny(text, "0_") {
			return errors.New("there is only one cell, and no board")
		}
	case hint.Width == 0 && r.statedSize.contradicts(shape):
		if _, notFlat := v.readBoard(boardtext.Hint{Width: shape.Cells()}); notFlat == nil {
			return phrase.Errorf("the size %dx%d does not say which side is the width; write the board in rows, or give %s",
				r.statedSize[0], r.statedSize[1], phrase.Field("width"))
		}
	}
	return nil
}

// size is two sides in either order, or zero.
type size [2]int16

const longestSizeText = 80

var sizeInText = regexp.MustCompile(`\b([1-9]\d{0,3}) ?[xX×] ?([1-9]\d{0,3})\b`)

// take keeps the size that a short text states, as "# 8x2 boards" does.
func (s *size) take(text string) {
	if len(text) > longestSizeText || !strings.ContainsAny(text, "xX×") {
		return
	}
	if found := sizeInText.FindStringSubmatch(text); found != nil {
		for at := range s {
			side, _ := strconv.ParseInt(found[at+1], 10, 16)
			s[at] = int16(side)
		}
	}
}

// contradicts reports that a flat list of this size would pass for a square.
func (s size) contradicts(shape sliding.Shape) bool {
	return s[0] != s[1] && shape.Width == shape.Height && int(s[0])*int(s[1]) == shape.Cells()
}

// readFreelyNumbered is for a board that does not hold each number once. That is
// taken for a typing slip, unless its goal is a board too.
func (r *reader) readFreelyNumbered(v value, hint boardtext.Hint, slip error) (boardtext.Reading, error) {
	hint.Numbering = boardtext.AnyNumbers
	if _, isNamed := r.goalName(); !isNamed {
		return r.readLikeGoal(v, hint, slip)
	}
	switch reading, err := v.readBoard(hint); {
	case err != nil:
		return reading, slip
	case reading.Goal != nil && (sliding.Problem{Start: reading.Board, Goal: sliding.Goal{Board: *reading.Goal}}).Check() == nil:
		return reading, nil
	case reading.Goal == nil && reading.Board.HasEqualTiles():
		return reading, fmt.Errorf("%w. If the tiles are meant to be equal, give the goal as a board that holds the same ones", slip)
	default:
		return reading, slip
	}
}

// readLikeGoal reads a freely numbered board whose goal is a board. Its tiles no longer
// tell a size line from a row, so the goal's shape is tried first.
func (r *reader) readLikeGoal(v value, hint boardtext.Hint, slip error) (boardtext.Reading, error) {
	goal, _ := r.get("goal")
	reading, err := v.readBoard(hint)
	shaped, goalErr := goal.readBoard(boardtext.Hint{Width: hint.Width, Numbering: boardtext.AnyCells})
	if goalErr == nil && shaped.Board.Shape != reading.Board.Shape {
		if again, againErr := v.readBoard(hint.For(shaped.Board)); againErr == nil {
			reading, err = again, nil
		}
	}
	if _, notOrdinary := goal.readBoard(boardtext.Hint{}.For(reading.Board)); notOrdinary == nil && !r.has("goal_mask") {
		return reading, slip // the goal holds each number once, so the board must
	}
	r.isFreelyNumbered = true
	return reading, err
}

func (r *reader) failBoard(err error) {
	code, name, advice := InvalidBoard, "board", phrase.Text(nil)
	switch {
	case errors.Is(err, boardtext.ErrTooLarge):
		code = OverCap
	case errors.Is(err, boardtext.ErrWidth) && r.has("width"):
		name = "width"
	}
	switch {
	case errors.Is(err, boardtext.ErrSeveral) && !r.isLine:
		advice = useBatch()
	case r.bareBoard == "":
	case r.isLine && errors.Is(err, boardtext.ErrNoBoard):
		advice = phrase.Plain(". To skip a title, put # before it")
	default:
		advice = adviceOn(r.bareBoard, r.isLine)
	}
	r.fail(code, name, "%v%s", err, advice)
}

func (v value) readBoard(hint boardtext.Hint) (reading boardtext.Reading, err error) {
	switch text, isText := v.asText(); {
	case v.board != nil:
		reading.Board = *v.board
	case isText:
		return boardtext.Read(text, hint)
	case len(v.cells) == 1:
		reading.Board, err = boardtext.FromList(v.cells[0], hint)
	case len(v.cells) > 1:
		reading.Board, err = boardtext.FromRows(v.cells, hint)
	case v.json.Kind() == '[':
		reading.Board, err = listedBoard(v.json, hint)
	default:
		err = fmt.Errorf("a board is a list of rows, a flat list or a string, but this is %s", v.shown())
	}
	return reading, err
}

// listedBoard reads a JSON list of rows, or of cells.
func listedBoard(list jsontext.Value, hint boardtext.Hint) (sliding.Board, error) {
	if board, isPlain := plainRows(list); isPlain && hint.Allows(board.Shape) {
		return board, nil
	}
	cells := make([]string, 0, min(bytes.Count(list, []byte(",")), sliding.MaxCells)+1)
	if list[1:].Kind() != '[' {
		cells, err := appendCells(cells, list)
		if err != nil {
			return sliding.Board{}, err
		}
		return boardtext.FromList(cells, hint)
	}
	rows := make([][]string, 0, min(bytes.Count(list, []byte("["))-1, sliding.MaxCells))
	for row := range items(list) {
		if row.Kind() != '[' {
			return sliding.Board{}, fmt.Errorf("row %d is %s, but each row must be a list", len(rows)+1, Excerpt(row))
		}
		if len(rows) == sliding.MaxCells {
			return sliding.Board{}, boardtext.ErrTooLarge
		}
		longer, err := appendCells(cells, row)
		if err != nil {
			return sliding.Board{}, err
		}
		cells, rows = longer, append(rows, slices.Clip(longer[len(cells):]))
	}
	return boardtext.FromRows(rows, hint)
}

// plainRows reads the usual list, equal rows that hold each number from 0 once, in a fifth of the time of any other. The JSON must be valid.
func plainRows(list jsontext.Value) (board sliding.Board, isPlain bool) {
	cells := bytes.Count(list, []byte(",")) + 1
	if cells > sliding.MaxCells {
		return board, false
	}
	board.Tiles = make([]sliding.Tile, 0, cells)
	depth, number := 0, -1
	for _, char := range list {
		if '0' <= char && char <= '9' && depth == 2 && number < cells {
			number = 10*max(number, 0) + int(char-'0')
			continue
		}
		if number >= 0 {
			board.Tiles, number = append(board.Tiles, sliding.Tile(number)), -1
		}
		switch {
		case char == '[' && depth < 2:
			depth++
		case char == ']' && depth == 2:
			depth, board.Width, board.Height = 1, cmp.Or(board.Width, len(board.Tiles)), board.Height+1
			if board.Width == 0 || len(board.Tiles) != board.Cells() {
				return board, false
			}
		case char != ']' && !isSeparator(char):
			return board, false
		}
	}
	return board, board.Height > 0 && board.IsNumberedInFull()
}

// appendCells adds the text of each cell of a list.
func appendCells(cells []string, list jsontext.Value) ([]string, error) {
	for cell := range items(list) {
		switch kind := cell.Kind(); {
		case len(cells) == sliding.MaxCells:
			return nil, boardtext.ErrTooLarge
		case kind == '0':
			cells = append(cells, string(cell))
		case kind == '"':
			cells = append(cells, unquote(cell))
		case kind == 'n':
			cells = append(cells, "")
		default:
			return nil, fmt.Errorf("a cell is %s, but cells are whole numbers, strings or null", Excerpt(cell))
		}
	}
	return cells, nil
}
