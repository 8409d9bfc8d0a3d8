package slidesolver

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
