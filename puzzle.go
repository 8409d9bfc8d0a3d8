package slidesolver

import (
	"reflect"
	"strings"

	"slidesolver/internal/phrase"
	"slidesolver/internal/wire"
)

// Puzzle is a board and what it takes to solve it.
type Puzzle struct {
	// Board is the rows of a rectangle of up to 10,000 cells, with 0 for the blank.
	Board [][]int `json:"board,omitzero"`
	// Goal may be any board with the same tiles. Equal tiles may change places.
	Goal [][]int `json:"-"`
	// GoalName, in place of Goal, is "blank_last" (the default), "blank_first" or "spiral".
	GoalName string `json:"-"`
	// GoalMask marks the cells that must match the goal. Nil means all.
	GoalMask [][]bool `json:"goal_mask,omitzero"`
	Metric   Metric   `json:"metric,omitzero"`
}

// Metric says what moves cost.
type Metric string

// The metrics.
const (
	// SingleTile, the default, counts each step of a tile.
	SingleTile Metric = "single"
	// MultiTile counts a slide of any number of tiles along a line as one.
	MultiTile Metric = "multi"
)

// Notation says how a move is written.
type Notation string

// The notations.
const (
	// BlankNotation, the default, is the way that the blank goes: "up", "down", "left" or "right".
	BlankNotation Notation = "blank"
	// TileNotation is the way that the tile slides.
	TileNotation Notation = "tile"
	// NumberNotation is the number of the tile that slides, as in "12".
	NumberNotation Notation = "number"
)

// Stop is what ended a search early, or empty if nothing did. Later releases may add to the list.
type Stop string

// The usual reasons to stop.
const (
	Timeout  Stop = "timeout"
	MaxNodes Stop = "max_nodes"
	Memory   Stop = "memory"
	// Interrupted stands for a cancelled context, or for Close.
	Interrupted Stop = "shutdown"
)

type puzzleJSON struct {
	Puzzle
	// NameOrRows is a string or a [][]int.
	NameOrRows any `json:"goal,omitzero"`
}

func (p Puzzle) json() (puzzleJSON, error) {
	switch {
	case p.Goal != nil && p.GoalName != "":
		return puzzleJSON{}, &Error{string(wire.InvalidOption), "goal", "Goal and GoalName are both set: give only one"}
	case p.Goal != nil:
		return puzzleJSON{p, p.Goal}, nil
	case p.GoalName != "":
		return puzzleJSON{p, p.GoalName}, nil
	default:
		return puzzleJSON{Puzzle: p}, nil
	}
}

// goNames makes messages name this package's fields in place of the API's.
func goNames() phrase.Wording {
	wording := phrase.Wording{phrase.Field("timeout_ms"): "the deadline", phrase.Field("goal"): "Goal", phrase.Server: "solver", phrase.Body: "request"}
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
