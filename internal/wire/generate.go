package wire

import (
	"cmp"
	"io"
	"math"
	"math/rand/v2"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

const (
	// maxSeed is the largest integer that every JSON reader keeps exactly.
	maxSeed           = 1<<53 - 1
	maxGeneratedCells = 2_000_000
	defaultSide       = 4
)

// ReadGenerate checks a request for boards. Of the options' resources it sets only the limits.
func ReadGenerate(input Input, caps Caps) (solver.GenerateOptions, *Error) {
	r := newReader(input, generateFields, limitFields)
	mostCells := cmp.Or(caps.GeneratedCells, maxGeneratedCells)
	options := solver.GenerateOptions{
		Goal:        r.goalToGenerateFor(),
		Count:       r.intOr("count", 1, mostCells, 1),
		Metric:      r.metric(),
		BlankAtGoal: r.boolean("blank_at_goal", false),
		Unsolvable:  !r.boolean("solvable", true),
	}
	seed, isSeeded := r.integer("seed", 0, maxSeed)
	if !isSeeded {
		seed = rand.Int64N(maxSeed + 1)
	}
	options.Seed = uint64(seed)
	if distance, found := r.integer("distance", 0, math.MaxInt32); found {
		options.Distance = new(int(distance))
	}
	if cells := options.Count * options.Goal.Cells(); cells > mostCells {
		r.fail(OverCap, "count", "%s x cells is %s, above the cap of %s", phrase.Field("count"), comma(cells), capText(int64(mostCells)))
	}
	if r.err == nil {
		r.check(options.Check())
	}
	options.Limits = r.limits(caps, DefaultTimeout)
	return options, r.err
}

// goalToGenerateFor gives a named goal a shape: square if only one side is given.
// A goal that is a board brings its own.
func (r *reader) goalToGenerateFor() sliding.Board {
	width, height := r.intOr("width", 1, sliding.MaxCells, 0), r.intOr("height", 1, sliding.MaxCells, 0)
	if _, isNamed := r.goalName(); !isNamed && (width == 0 || height == 0) {
		goal := r.goalBoard(boardtext.Hint{Width: width})
		if height != 0 && goal.Height != height {
			r.fail(InvalidOption, "height", "%s is %d, but the goal has %d rows", phrase.Field("height"), height, goal.Height)
		}
		return goal
	}
	shape := sliding.Shape{Width: cmp.Or(width, height, defaultSide), Height: cmp.Or(height, width, defaultSide)}
	if shape.Cells() > sliding.MaxCells {
		r.fail(OverCap, "width", "a board of %v has %s cells, above the cap of %s", shape, comma(shape.Cells()), comma(sliding.MaxCells))
		return sliding.Board{}
	}
	return r.goal(shape)
}

// Boards is a request for boards, with those that were drawn.
type Boards struct {
	Request solver.GenerateOptions
	solver.Generated
	Wording phrase.Wording
}

// Bytes is the memory that the answer holds until it is written.
func (b *Boards) Bytes() int64 {
	const perBoard, perCell = 40, 4
	return int64(len(b.Boards) * (perBoard + perCell*b.Request.Goal.Cells()))
}

// WriteJSON writes the boards on one line, with no line end.
func (b *Boards) WriteJSON(out io.Writer) error {
	type entry struct {
		Board    rows `json:"board"`
		Distance *int `json:"distance,omitzero"`
	}
	entries := func(yield func(entry) bool) {
		for _, board := range b.Boards {
			if !yield(entry{rows(board.Board), b.Request.Distance}) {
				return
			}
		}
	}
	return writeJSON(out, &struct {
		Seed      uint64       `json:"seed"`
		Goal      rows         `json:"goal"`
		StoppedBy limit.Reason `json:"stopped_by,omitzero"`
		messageJSON
		Boards list[entry] `json:"boards"`
	}{b.Request.Seed, rows(b.Request.Goal), b.StoppedBy, newMessageJSON(b.Message()), entries})
}

// Message says why there are fewer boards than were asked for, or is empty.
func (b *Boards) Message() phrase.Text {
	if b.StoppedBy == "" {
		return nil
	}
	return phrase.Sprintf("The search %s after %s of %s. %s",
		howItStopped(b.StoppedBy, b.Request.Limits), comma(len(b.Boards)), counted(b.Request.Count, "board"), remedy(b.StoppedBy)).In(b.Wording)
}

// WriteLines writes the boards as a batch. Each line repeats the flags that say what its board is to be solved for.
func (b *Boards) WriteLines(out io.Writer, flags []Flag) error {
	line := struct {
		Board    rows   `json:"board"`
		Goal     string `json:"goal,omitzero"`
		Metric   string `json:"metric,omitzero"`
		Distance *int   `json:"distance,omitzero"`
	}{Distance: b.Request.Distance}
	for _, flag := range flags {
		switch flag.Name {
		case "goal":
			line.Goal = flag.Value
		case "metric":
			line.Metric = flag.Value
		}
	}
	for _, board := range b.Boards {
		line.Board = rows(board.Board)
		if err := writeJSON(out, &line); err != nil {
			return err
		}
		if _, err := io.WriteString(out, "\n"); err != nil {
			return err
		}
	}
	return nil
}
