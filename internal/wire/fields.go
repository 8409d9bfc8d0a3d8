package wire

import "slices"

// This file lists every field of a request about sliding puzzles, once. A route that lists
// a field takes it from JSON, from the query and from a batch line, and its command takes it as a
// flag. The function that reads the route's request gives the field its meaning.

// Field is a name that a request may set.
type Field struct {
	Name string
	// Placeholder stands for the value in a command's help. It is Switch for true or false.
	Placeholder string
	// Help describes the flag. A field with none is no flag.
	Help string
}

const knownSolution = "known_solution"

// Switch is the placeholder of a field that is true or false.
const Switch = "BOOL"

var (
	limitFields = []Field{
		{"timeout_ms", "N", "The timeout in milliseconds, as in the API."},
		{"max_nodes", "N", "The most nodes to expand."},
	}
	searchFields = slices.Concat([]Field{
		{"algorithm", "NAME", "auto, astar, idastar, best_first, bfs, dfs, ucs, ids, beam or construct."},
		{"heuristic", "NAME", "none, misplaced, manhattan, reversals, linear_conflict, pattern_db, crossings or inversions."},
		{"weight", "N", "For auto, beam, astar and idastar: accept up to this many times the least cost."},
		{"max_depth", "N", "For dfs: the most moves in a path."},
		{"trace", "N", "Show the open and closed lists for the first so many expansions, up to 500."},
		{"include_states", Switch, "Add the state after each move to the JSON."},
		{"include_phases", Switch, "Add what ran, in order, with the nodes and bounds of each search and iteration."},
	}, limitFields)

	boardField  = Field{Name: "board"}
	goalField   = Field{"goal", "GOAL", "blank_last, blank_first, spiral, or a board."}
	metricField = Field{"metric", "NAME", "single: each step of a tile costs 1. multi: a slide of any number of tiles costs 1."}
	boardFields = []Field{
		boardField,
		{"width", "N", "The columns of a board given as a flat list."},
		goalField,
		{"goal_mask", "MASK", "The cells that must match the goal: first_row, first_column, fringe, or rows of 1 and 0."},
		metricField,
		{"notation", "NAME", "blank, tile or number."},
	}
	slidingFields = slices.Concat(boardFields, []Field{
		{"include_compact", Switch, "Add the moves as one string, as in R2D3LU."},
		{"include_move_costs", Switch, "Add what a solution costs after each first move."},
		{"max_solutions", "N", "Count the optimal solutions, and list up to this many."},
		{knownSolution, "MOVES", "Moves that solve the board. The answer never costs more."},
		{"move_order", "ORDER", "For a textbook search: the order in which to try the blank's moves. Default: URDL."},
	})

	verifyFields = slices.Concat([]Field{
		{"moves", "MOVES", "The moves to replay, as in ULDR or R2D3."},
		{"pick", "NAME", "Where a text has marked answers that differ: only refuses it, and last reads the last."},
		{"include_states", Switch, "Add the board after each move."},
		{"review", Switch, "Add the distance to the goal after each move, and list the wasted moves."},
	}, limitFields)
	batchFields = []Field{
		{"board_from", "PLACE", "Where a row keeps its board: a column's name or number, a range FIRST:LAST, or a JSON key such as details.start."},
		{"goal_from", "PLACE", "Where it keeps its goal."},
		{"id_from", "PLACE", "Where it keeps its id."},
		{"verify", Switch, "Replay each row's moves, in place of solving its board."},
		{"moves_from", "PLACE", "Where it keeps those."},
	}
	generateFields = []Field{
		{"width", "N", "The columns. Default: the height, or 4."},
		{"height", "N", "The rows. Default: the width, or 4."},
		{"count", "N", "How many boards. Default: 1."},
		{"seed", "N", "The same seed gives the same boards. Default: random."},
		goalField,
		{"blank_at_goal", Switch, "Keep the blank in its goal cell."},
		{"solvable", Switch, "False draws boards that cannot reach the goal."},
		{"distance", "N", "The cost of each board's optimal solution."},
		{"max_distance", "N", "Draw from all boards whose cost is from --distance up to this."},
		{"distinct", Switch, "Allow no board twice, even if that leaves fewer."},
		metricField,
	}

	// Boards from /generate and lines of a data set carry these, and can be sent as they are.
	ignoredFields = []Field{{Name: "id"}, {Name: "distance"}, {Name: "sampler"}}
)

// SearchFields lists the fields that every puzzle takes beside its own.
func SearchFields() []Field { return slices.Clone(searchFields) }

// VerifyFields lists the fields of a request to replay moves.
func VerifyFields() []Field { return slices.Concat(verifyFields, boardFields) }

// BatchFields lists the fields that a batch takes beside those of a request to solve.
func BatchFields() []Field {
	return slices.Concat(batchFields, slices.DeleteFunc(slices.Clone(verifyFields), func(field Field) bool { return hasField(searchFields, field.Name) }))
}

// GenerateFields lists the fields of a request for boards.
func GenerateFields() []Field { return slices.Concat(generateFields, limitFields) }

func hasField(fields []Field, name string) bool {
	return slices.ContainsFunc(fields, func(field Field) bool { return field.Name == name })
}
