package wire

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
	"slidesolver/internal/solver/names"
)

// goal lays the goal out on the shape.
func (r *reader) goal(shape sliding.Shape) sliding.Board {
	if name, isNamed := r.goalName(); isNamed {
		return name.Board(shape)
	}
	hint := boardtext.Hint{Width: shape.Width, Height: shape.Height}
	if r.isFreelyNumbered {
		hint.Numbering = boardtext.AnyNumbers
	}
	return r.goalBoard(hint)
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
	r.fail(InvalidOption, "goal", "unknown goal %q; use %s, or give a board", Excerpt(text), phrase.Choices(known))
	return sliding.BlankLast, true
}

func (r *reader) goalBoard(hint boardtext.Hint) sliding.Board {
	v, _ := r.get("goal")
	reading, err := v.readBoard(hint)
	if err != nil && r.has("goal_mask") { // cells that do not count may hold anything
		hint.Numbering, r.isFreelyNumbered = boardtext.AnyCells, true
		reading, err = v.readBoard(hint)
	}
	switch {
	case err != nil:
		r.fail(InvalidBoard, "goal", "in the goal, %v", err)
	case reading.Goal != nil:
		r.fail(InvalidBoard, "goal", "the goal must be one board, but its text gives two")
	}
	return reading.Board
}

// goalMask reads which cells must match the goal. It is nil if the request has no mask.
func (r *reader) goalMask(shape sliding.Shape) []bool {
	v, found := r.get("goal_mask")
	if !found {
		return nil
	}
	text, isText := v.asText()
	if !isText {
		text = strings.NewReplacer("true", "1", "false", "0").Replace(string(v.json))
	}
	if name := sliding.MaskName(names.Canonical(Excerpt(text))); slices.Contains(sliding.MaskNames(), name) {
		return name.Mask(shape)
	}
	endsRow := func(char rune) bool { return strings.ContainsRune("]/;\n\r", char) }
	isFiller := func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune(`[,|"`, char) }
	var mask []bool
	var rowLengths []int
	for row := range strings.FieldsFuncSeq(text, endsRow) {
		before := len(mask)
		for _, char := range row {
			switch {
			case char == '0' || char == '1':
				mask = append(mask, char == '1')
			case !isFiller(char):
				r.fail(InvalidOption, "goal_mask", "%s must be rows of 1 and 0, or %s, but is %s",
					phrase.Field("goal_mask"), phrase.Choices(sliding.MaskNames()), v.shown())
				return nil
			}
		}
		if len(mask) > before {
			rowLengths = append(rowLengths, len(mask)-before)
		}
	}
	// One row stands for a flat list.
	if len(mask) != shape.Cells() || len(rowLengths) > 1 && slices.ContainsFunc(rowLengths, func(length int) bool { return length != shape.Width }) {
		r.fail(InvalidOption, "goal_mask", "%s must have the board's %s of %s, but has %s in %s", phrase.Field("goal_mask"),
			counted(shape.Height, "row"), counted(shape.Width, "cell"), counted(len(mask), "cell"), counted(len(rowLengths), "row"))
		return nil
	}
	return mask
}

// maskRows is a goal's mask as a JSON list of rows of 1 and 0.
type maskRows sliding.Goal

// IsZero leaves out the mask of a goal that has none.
func (m maskRows) IsZero() bool { return m.Mask == nil }

func (m *maskRows) MarshalJSONTo(encoder *jsontext.Encoder) error {
	digits := rows{m.Shape, make([]sliding.Tile, len(m.Mask))}
	for cell, counts := range m.Mask {
		if counts {
			digits.Tiles[cell] = 1
		}
	}
	return digits.MarshalJSONTo(encoder)
}
