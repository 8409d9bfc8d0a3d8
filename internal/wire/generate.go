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
	"slidesolver/internal/solver/generate"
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
		Distinct:    r.boolean("distinct", false),
		BlankAtGoal: r.boolean("blank_at_goal", false),
		Unsolvable:  !r.boolean("solvable", true),
	}
	seed, isSeeded := r.integer("seed", 0, maxSeed)
	if !isSeeded {
		seed = rand.Int64N(maxSeed + 1)
	}
	options.Seed = uint64(seed)
	if r.has("distance") || r.has("max_distance") {
		least := r.intOr("distance", 0, math.MaxInt32, 0)
		options.Distance, options.MaxDistance = &least, r.intOr("max_distance", least, math.MaxInt32, least)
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
	return int64(cap(b.Boards)) * generate.SampleBytes(b.Request.Goal.Shape)
}

// sampleJSON is a board, and what is known of it if it was drawn at a distance.
type sampleJSON struct {
	Board    rows             `json:"board"`
	Goal     string           `json:"goal,omitzero"`
	Metric   string           `json:"metric,omitzero"`
	Distance *int             `json:"distance,omitzero"`
	Sampler  generate.Sampler `json:"sampler,omitzero"`
}

func (b *Boards) samples(yield func(sampleJSON) bool) {
	for i := range b.Boards {
		sample := &b.Boards[i]
		next := sampleJSON{Board: rows(sample.Board), Sampler: sample.Sampler}
		if sample.Sampler != "" {
			next.Distance = &sample.Distance
		}
		if !yield(next) {
			return
		}
	}
}

// WriteJSON writes the boards on one line, with no line end.
func (b *Boards) WriteJSON(out io.Writer) error {
	return writeObject(out, func(o *object) {
		o.addInt("seed", int64(b.Request.Seed))
		o.addRows("goal", b.Request.Goal)
		o.addText("stopped_by", string(b.StoppedBy))
		o.addMessage(b.Message())
		addValue(o, "boards", list[sampleJSON](b.samples))
	})
}

// Message says why there are fewer boards than were asked for, and how many repeat. It may be empty.
func (b *Boards) Message() phrase.Text {
	var short, repeats phrase.Text
	if b.StoppedBy != "" {
		short = phrase.Sprintf("The search %s after %s of %s. %s",
			howItStopped(b.StoppedBy, b.Request.Limits), comma(len(b.Boards)), counted(b.Request.Count, "board"), remedy(b.StoppedBy))
	} else if len(b.Boards) < b.Request.Count {
		short = phrase.Sprintf("Too few such boards exist: the answer has all of them, which is %s of the %s asked for.", comma(len(b.Boards)), comma(b.Request.Count))
	}
	if b.Repeats > 0 {
		repeats = phrase.Sprintf("The %s boards include %s; set %s for no board twice.",
			comma(len(b.Boards)), counted(b.Repeats, "repeat"), phrase.Field("distinct"))
	}
	return phrase.Sentences(short, repeats).In(b.Wording)
}

// WriteLines writes the boards as a batch. Each line repeats the flags that say what its board is to be solved for.
func (b *Boards) WriteLines(out io.Writer, flags []Flag) error {
	var goal, metric string
	for _, flag := range flags {
		switch flag.Name {
		case "goal":
			goal = flag.Value
		case "metric":
			metric = flag.Value
		}
	}
	for line := range b.samples {
		line.Goal, line.Metric = goal, metric
		if err := writeJSON(out, &line); err != nil {
			return err
		}
		if _, err := io.WriteString(out, "\n"); err != nil {
			return err
		}
	}
	return nil
}
