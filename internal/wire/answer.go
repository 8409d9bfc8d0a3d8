package wire

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

// maxStateCells bounds the cells of all states, or all drawings, of one answer.
const maxStateCells = 1_000_000

// Answer is a request to solve a puzzle, with its result.
type Answer struct {
	Request *SolveRequest
	solver.Result
	Wording Wording
}

// Length is the number of moves.
func (a *Answer) Length() int { return a.Moves.Len() }

// Bytes is the memory that the answer holds until it is written.
func (a *Answer) Bytes() int64 {
	const perCell = 32 // the start, the goal, a board in play and the tiles' names
	return a.Moves.Bytes() + a.Choices.Bytes() + a.Trace.Bytes() + int64(perCell*a.Request.view.cells())
}

func (a *Answer) statesFit() bool { return (a.Length()+1)*a.Request.view.cells() <= maxStateCells }

// hasOpenList reports that the caller named a search which keeps one.
func (a *Answer) hasOpenList() bool {
	return slices.Contains([]solver.Algorithm{solver.DFS, solver.BFS, solver.BestFirst, solver.AStar, solver.UCS}, a.Request.Options.Algorithm)
}

// answerJSON is the members that the answers to all puzzles share.
type answerJSON struct {
	lineHeading
	Status      solver.Status    `json:"status"`
	Solvable    *bool            `json:"solvable,omitzero"`
	Length      *int             `json:"length,omitzero"`
	Cost        *int             `json:"cost,omitzero"`
	Optimal     bool             `json:"optimal"`
	LowerBound  *int             `json:"lower_bound,omitzero"`
	StoppedBy   limit.Reason     `json:"stopped_by,omitzero"`
	Message     string           `json:"message,omitzero"`
	Expanded    int64            `json:"nodes_expanded"`
	Generated   int64            `json:"nodes_generated"`
	MaxFrontier *int             `json:"max_frontier,omitzero"`
	ElapsedMS   float64          `json:"elapsed_ms"`
	Algorithm   solver.Algorithm `json:"algorithm"`
	Heuristic   solver.Heuristic `json:"heuristic"`
	Moves       list[string]     `json:"moves"`
	States      list[state]      `json:"states,omitzero"`
	Trace       *traceJSON       `json:"trace,omitzero"`
}

// WriteJSON writes the answer on one line, with no line end.
func (a *Answer) WriteJSON(out io.Writer) error { return a.writeJSON(out, lineHeading{}) }

func (a *Answer) writeJSON(out io.Writer, heading lineHeading) error {
	request := a.Request
	shared := answerJSON{
		lineHeading: heading, Status: a.Status, Optimal: a.Optimal(), StoppedBy: a.StoppedBy, Message: a.message(request.IncludeStates),
		Expanded: a.Expanded, Generated: a.Generated, ElapsedMS: Milliseconds(a.Elapsed),
		Algorithm: a.Algorithm, Heuristic: a.Heuristic, Moves: list[string](request.view.words(a.Result)),
	}
	// Parity settles a sliding puzzle before any search; the others need one that ends.
	if a.Status != solver.LimitReached || request.Kind == Sliding {
		shared.Solvable = new(a.Status != solver.Unsolvable)
	}
	if a.Status == solver.Solved {
		shared.Length, shared.Cost = new(a.Length()), &a.BestCost
	}
	if a.Status != solver.Unsolvable {
		shared.LowerBound = &a.LowerBound
	}
	if a.hasOpenList() {
		shared.MaxFrontier = &a.MaxFrontier
	}
	shared.Trace = a.traceJSON()
	if request.IncludeStates && a.statesFit() {
		shared.States = list[state](request.view.states(a.Result))
	}
	return request.view.writeJSON(out, shared, a.Result)
}

// Progress is how far a search has come.
type Progress solver.Progress

type progressJSON struct {
	Expanded   int64   `json:"nodes_expanded"`
	LowerBound int     `json:"lower_bound"`
	BestCost   *int    `json:"best_cost,omitzero"`
	ElapsedMS  float64 `json:"elapsed_ms"`
}

// WriteJSON writes the progress on one line, with no line end.
func (p Progress) WriteJSON(out io.Writer) error { return writeJSON(out, new(p.json())) }

func (p Progress) json() progressJSON {
	var bestCost *int
	if p.BestCost != solver.NoCost {
		bestCost = &p.BestCost
	}
	return progressJSON{p.Expanded, p.LowerBound, bestCost, Milliseconds(p.Elapsed)}
}

func spelled[Move fmt.Stringer](moves []Move) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, move := range moves {
			if !yield(move.String()) {
				return
			}
		}
	}
}
