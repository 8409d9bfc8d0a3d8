package wire

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
)

// maxStateCells bounds the cells of all states, or all drawings, of one answer.
const maxStateCells = 1_000_000

// Answer is a request to solve a puzzle, with its result.
type Answer struct {
	Request *SolveRequest
	solver.Result
	Wording phrase.Wording
}

// searchBytesPerCell bounds the copies of a puzzle that a search makes beside its nodes.
const searchBytesPerCell = 128

// Bytes is the memory that the request holds while it is solved.
func (r *SolveRequest) Bytes() int64 {
	return int64(searchBytesPerCell*r.view.cells() + cap(r.Options.KnownSolution))
}

// Length is the number of moves.
func (a *Answer) Length() int { return a.Moves.Len() }

// Words yields each move as the request's notation writes it.
func (a *Answer) Words() iter.Seq[string] { return a.Request.view.words(a.Result) }

// Message is the one that the JSON has.
func (a *Answer) Message() phrase.Text { return a.message(a.Request.IncludeStates) }

// Bytes is the memory that the answer holds until it is written.
func (a *Answer) Bytes() int64 {
	const perCell = 16 + sliding.NamingBytesPerCell // with the start, the goal, its mask and a board in play
	return a.Moves.Bytes() + a.Choices.Bytes() + a.Trace.Bytes() + memory.SizeOf[solver.Phase](cap(a.Phases)) + int64(perCell*a.Request.view.cells()+cap(a.Request.Options.KnownSolution))
}

func (a *Answer) statesFit() bool { return (a.Length()+1)*a.Request.view.cells() <= maxStateCells }

// hasOpenList reports that the caller named a search which keeps one.
func (a *Answer) hasOpenList() bool {
	return slices.Contains([]solver.Algorithm{solver.DFS, solver.BFS, solver.BestFirst, solver.AStar, solver.UCS}, a.Request.Options.Algorithm)
}

// WriteJSON writes the answer on one line, with no line end.
func (a *Answer) WriteJSON(out io.Writer) error { return writeObject(out, a.addMembers) }

func (a *Answer) addMembers(o *object) {
	request := a.Request
	o.addText("status", string(a.Status))
	// Parity settles a sliding puzzle before any search; the others need one that ends.
	if a.Status != solver.LimitReached || request.Kind == Sliding {
		o.addBool("solvable", a.Status != solver.Unsolvable)
	}
	if a.Status == solver.Solved {
		o.addInt("length", int64(a.Length()))
		o.addInt("cost", int64(a.BestCost))
	}
	o.addBool("optimal", a.Optimal())
	if a.Status != solver.Unsolvable {
		o.addInt("lower_bound", int64(a.LowerBound))
	}
	o.addText("stopped_by", string(a.StoppedBy))
	o.addMessage(a.Message())
	o.addInt("nodes_expanded", a.Expanded)
	o.addInt("nodes_generated", a.Generated)
	if a.hasOpenList() {
		o.addInt("max_frontier", int64(a.MaxFrontier))
	}
	o.addFloat("elapsed_ms", Milliseconds(a.Elapsed))
	o.addText("algorithm", string(a.Algorithm))
	o.addText("heuristic", string(a.Heuristic))
	o.addWords("moves", a.Words())
	if request.IncludeStates && a.statesFit() {
		addValue(o, "states", list[state](request.view.states(a.Result)))
	}
	if trace := a.traceJSON(); trace != nil {
		addValue(o, "trace", trace)
	}
	if request.Options.Phases {
		addValue(o, "phases", a.phasesJSON())
	}
	request.view.addMembers(o, &a.Result)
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
