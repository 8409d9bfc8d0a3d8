package wire

import (
	"iter"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/solver"
)

func readBlackWhite(r *reader) (solver.Puzzle, view) {
	row := r.row()
	return solver.BlackWhite{Row: row}, rowView{row}
}

func (r *reader) row() blackwhite.Row {
	v, found := r.get("board")
	if !found {
		return blackwhite.Classic()
	}
	text, isText := v.asText()
	switch {
	case !isText && v.json.Kind() == '[':
		text = string(v.json) // Parse skips the brackets, quotes and commas of ["B","_","W"]
	case !isText:
		r.fail(InvalidBoard, "board", `the board must be a string such as "BBB_WWW", but is %s`, v.shown())
	}
	row, err := blackwhite.Parse(text)
	if err != nil {
		r.fail(InvalidBoard, "board", "%v", err)
	}
	return row
}

// rowView shows a row, as the start of a puzzle or as one state.
type rowView struct{ row blackwhite.Row }

func (v rowView) cells() int                   { return v.row.Len() }
func (v rowView) whyUnsolvable() phrase.Text   { return phrase.Plain("No moves lead to the goal.") }
func (v rowView) Draw() string                 { return v.row.Draw() }
func (v rowView) String() string               { return v.row.String() }
func (v rowView) MarshalText() ([]byte, error) { return []byte(v.row.String()), nil }

func (v rowView) legend() string {
	return "Each move is FROM>TO, with cells counted from 0. A hop over two tiles costs 2."
}

func (v rowView) words(result solver.Result) iter.Seq[string] {
	return spelled(solver.MovesOf[blackwhite.Move](result))
}

func (v rowView) states(result solver.Result) iter.Seq[state] {
	return func(yield func(state) bool) {
		now, hops := v.row, solver.MovesOf[blackwhite.Move](result)
		for made := 0; yield(rowView{now}) && made < len(hops); made++ {
			now = now.After(hops[made])
		}
	}
}

func (v rowView) addMembers(o *object, _ *solver.Result) { addValue(o, "board", v) }
