package wire

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"time"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/blackwhite"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/movetext"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// Puzzle is a kind of puzzle that callers can name.
type Puzzle struct {
	// Name is for logs, metrics and flags, and Title for people.
	Name, Title string
	Route       string
	// MaxBody is the largest body of that route.
	MaxBody int64
	// Fields is what it takes beside SearchFields.
	Fields []Field
	// read gives those fields their meaning.
	read func(*reader) (solver.Puzzle, view)
}

// The puzzles. A new one needs a row here, and a file with its read function and its view.
// A row that names no other variable is left out of a program that does not use it, such as the browser's.
var (
	Sliding      = &Puzzle{"sliding", "Sliding puzzles", "/solve", MaxBulkBody, slidingFields, readSliding}
	Missionaries = &Puzzle{"missionaries", "Missionaries and cannibals", "/solve/missionaries", MaxBody, []Field{
		{"missionaries", "N", "Default: 3."},
		{"cannibals", "N", "Default: 3."},
		{"boat", "N", "Seats in the boat. Default: 2."},
		{"rule", "NAME", "converted or eaten."},
	}, readMissionaries}
	BlackWhite = &Puzzle{"black_white", "The black and white row", "/solve/black-white", MaxBody, []Field{{Name: "board"}}, readBlackWhite}
)

// Puzzles lists them all.
func Puzzles() []*Puzzle { return []*Puzzle{Sliding, Missionaries, BlackWhite} }

// view shows one puzzle with the result of solving it. It is all of an answer
// that differs from one kind of puzzle to the next.
type view interface {
	// words writes each move.
	words(solver.Result) iter.Seq[string]
	// states yields the start and the state after each move. Each lasts until the next.
	states(solver.Result) iter.Seq[state]
	// cells is the size of one state.
	cells() int
	// addMembers adds the puzzle's own members to those that all answers have.
	addMembers(*object, *solver.Result)
	whyUnsolvable() phrase.Text
	// legend says how to read the moves.
	legend() string
}

// state can also be marshalled to JSON.
type state interface {
	Draw() string
	// String gives it in a few words on one line.
	String() string
}

// SolveRequest is a checked request to solve a puzzle. It keeps no hold on its input.
type SolveRequest struct {
	Kind   *Puzzle
	Puzzle solver.Puzzle
	// Options has the limits that were asked for, and no other resources.
	Options       solver.Options
	IncludeStates bool
	view          view
	note          string
}

// Read checks a request to solve a puzzle of this kind.
func (p *Puzzle) Read(input Input, caps Caps) (*SolveRequest, *Error) {
	if p != Sliding {
		return p.request(input, caps)
	}
	return readBodyOrRow(input, caps, p.request)
}

func (p *Puzzle) request(input Input, caps Caps) (*SolveRequest, *Error) {
	r := newReader(input, p.Fields, searchFields)
	// Only a known solution, which may have millions of moves, makes a body large.
	if len(input.Body) > MaxBody && !slices.ContainsFunc(r.values, func(v value) bool { return v.name == knownSolution }) {
		return nil, TooLarge(MaxBody)
	}
	puzzle, view := p.read(r)
	options := r.options()
	if board, isSliding := puzzle.(solver.Sliding); isSliding {
		options.KnownSolution = r.knownSolution(board.Problem, caps)
	}
	if r.err != nil {
		return nil, r.err
	}
	r.check(puzzle.Check(options))
	options.Limits = r.limits(caps, defaultTimeout(puzzle, options))
	request := &SolveRequest{p, puzzle, options, r.boolean("include_states", false), view, r.note}
	return request, r.err
}

// GuessPuzzle tells which puzzle an input holds, where no route names it.
func GuessPuzzle(input Input) *Puzzle {
	for _, flag := range input.Flags {
		if hasField(Missionaries.Fields, flag.Name) {
			return Missionaries
		}
	}
	r := newReader(Input{Body: input.Body}, slices.Concat(slidingFields, Missionaries.Fields), searchFields)
	if slices.ContainsFunc(Missionaries.Fields, func(field Field) bool { return r.has(field.Name) }) {
		return Missionaries
	}
	board, _ := r.get("board")
	if text, _ := board.asText(); blackwhite.HasOnlyTiles(cmp.Or(text, string(board.json))) {
		return BlackWhite
	}
	return Sliding
}

// The timeouts of a request that sets none.
const (
	DefaultTimeout = 10 * time.Second
	// anytimeTimeout is for searches that use all the time they are given.
	anytimeTimeout = time.Second
)

func defaultTimeout(puzzle solver.Puzzle, options solver.Options) time.Duration {
	if puzzle.IsAnytime(options) {
		return anytimeTimeout
	}
	return DefaultTimeout
}

// Caps is the most that a request may ask for.
type Caps struct {
	Timeout time.Duration
	Nodes   int64
	// GeneratedCells is for all boards of one answer. Zero means the routes' cap.
	GeneratedCells int
	// Reserve and Pause, unless nil, hold the reading of a known solution to the memory and the workers that there are.
	Reserve func(bytes int64) *Error
	Pause   func() *Error
}

func (r *reader) limits(caps Caps, timeout time.Duration) limit.Limits {
	limits := limit.Limits{Timeout: min(timeout, caps.Timeout), MaxNodes: caps.Nodes}
	if milliseconds, found := r.integer("timeout_ms", 1, caps.Timeout.Milliseconds()); found {
		limits.Timeout = time.Duration(milliseconds) * time.Millisecond
	}
	if nodes, found := r.integer("max_nodes", 1, caps.Nodes); found {
		limits.MaxNodes = nodes
	}
	return limits
}

// options reads how to search. What suits the puzzle is for the solver to check.
func (r *reader) options() solver.Options {
	var options solver.Options
	var err error
	if name, found := r.text("algorithm"); found {
		options.Algorithm, err = solver.ParseAlgorithm(Excerpt(name))
		r.check(err)
	}
	if name, found := r.text("heuristic"); found {
		options.Heuristic, err = solver.ParseHeuristic(Excerpt(name))
		r.check(err)
	}
	if weight, found := r.number("weight"); found {
		if weight < 1 || weight > solver.MaxWeight {
			r.fail(InvalidOption, "weight", "%s must be from 1 to %d, but is %v", phrase.Field("weight"), int(solver.MaxWeight), weight)
		}
		options.Weight = weight
	}
	options.Trace = r.intOr("trace", 1, solver.MostTraceSteps, 0)
	if depth, found := r.integer("max_depth", 0, solver.MaxMoves); found {
		options.MaxDepth = new(int(depth))
	}
	options.MoveOrder, options.Phases = r.moveOrder(), r.boolean("include_phases", false)
	options.MoveCosts = r.boolean("include_move_costs", false)
	if most, found := r.integer("max_solutions", 0, solver.MostSolutions); found {
		options.MaxSolutions = new(int(most))
	}
	return options
}

// moveOrder reads the four directions, by their first letters or in full.
func (r *reader) moveOrder() (order sliding.Order) {
	text, found := r.text("move_order")
	if !found {
		return order
	}
	order, isOrder := movetext.ReadOrder(text)
	if !isOrder {
		r.fail(InvalidOption, "move_order", "%s must have each of U, D, L and R once, as in ULRD, but is %q", phrase.Field("move_order"), Excerpt(text))
	}
	return order
}

// check notes the solver's objection to an option, if it has one.
func (r *reader) check(err error) {
	if err == nil {
		return
	}
	name := ""
	if objection, ok := errors.AsType[*solver.OptionError](err); ok {
		name = objection.Option
	}
	r.fail(InvalidOption, name, "%v", err)
}
