package slidesolver

import (
	"context"
	"slices"
	"time"

	"slidesolver/internal/local"
	"slidesolver/internal/service"
	"slidesolver/internal/solver"
	"slidesolver/internal/wire"
)

// Options says how to search. The zero value proves a solution optimal where the budget allows.
type Options struct {
	// Algorithm and Heuristic name a particular search as the API does, such as "astar" with "manhattan".
	Algorithm string `json:"algorithm,omitzero"`
	Heuristic string `json:"heuristic,omitzero"`
	// Weight, from 1 up, accepts a solution that costs at most so many times the least.
	Weight float64 `json:"weight,omitzero"`
	// MaxNodes bounds the states to expand.
	MaxNodes int64    `json:"max_nodes,omitzero"`
	Notation Notation `json:"notation,omitzero"`
	// KnownSolution is moves that solve the puzzle. The result never costs more.
	KnownSolution []string `json:"known_solution,omitempty"`
	// MoveOrder, as in "ULRD", is the order in which a textbook search tries the blank's moves.
	MoveOrder string `json:"move_order,omitzero"`
	// These ask for Result.MoveCosts and Result.Phases.
	IncludeMoveCosts bool `json:"include_move_costs,omitzero"`
	IncludePhases    bool `json:"include_phases,omitzero"`
}

// Status is how a solve ended.
type Status string

// The ways to end.
const (
	Solved     Status = "solved"
	Unsolvable Status = "unsolvable"
	// LimitReached says that the search stopped before it had any solution.
	LimitReached Status = "limit_reached"
)

// Result is what a search found and proved.
type Result struct {
	Status Status
	// Moves are single steps under either metric, and Cost is theirs in the puzzle's. Both are zero unless it is Solved.
	Moves []string
	Cost  int
	// LowerBound is proven: no solution costs less. Optimal says that Cost equals it.
	LowerBound int
	Optimal    bool
	StoppedBy  Stop
	// Message is a sentence for a person, where the outcome needs one.
	Message string
	// Algorithm and Heuristic are those that proved the moves optimal, or else found them.
	Algorithm, Heuristic          string
	NodesExpanded, NodesGenerated int64
	// Elapsed leaves out the waits for a worker.
	Elapsed time.Duration
	// MoveCosts has an entry for each legal first move.
	MoveCosts []MoveCost
	// Phases is what ran, in order.
	Phases []Phase
}

// Phase is one search, or one iteration of IDA*, which then has a Threshold.
type Phase struct {
	Algorithm      string  `json:"algorithm"`
	Heuristic      string  `json:"heuristic"`
	Threshold      int     `json:"threshold"`
	NodesExpanded  int64   `json:"nodes_expanded"`
	NodesGenerated int64   `json:"nodes_generated"`
	ElapsedMS      float64 `json:"elapsed_ms"`
	// These hold after the phase. BestCost is nil while there is no solution.
	LowerBound int  `json:"lower_bound"`
	BestCost   *int `json:"best_cost"`
}

// MoveCost is what solutions cost if they start with one move, that move included.
type MoveCost struct {
	Move string `json:"move"`
	// Steps is the tiles that slide, which is above 1 only under MultiTile.
	Steps      int `json:"steps"`
	Cost       int `json:"cost"`
	LowerBound int `json:"lower_bound"`
}

// Solve searches until the puzzle is settled or the budget is spent. An unsolvable puzzle is a result, not an error.
func (s *Solver) Solve(ctx context.Context, p Puzzle, o Options) (r Result, err error) {
	err = call(ctx, s, p, o, func(ctx context.Context, request *service.Request, input wire.Input) *wire.Error {
		a, failure := local.Solve(ctx, request, input)
		if failure != nil {
			return failure
		}
		// Reading these from JSON would take as long as a small board's search.
		r = Result{
			Status: Status(a.Status), Optimal: a.Optimal(), StoppedBy: Stop(a.StoppedBy), Message: a.Message().In(s.wording).String(),
			Algorithm: string(a.Algorithm), Heuristic: string(a.Heuristic), NodesExpanded: a.Expanded, NodesGenerated: a.Generated, Elapsed: a.Elapsed,
		}
		if r.Status != Unsolvable {
			r.LowerBound = a.LowerBound
		}
		if r.Status == Solved {
			r.Moves, r.Cost = slices.AppendSeq(make([]string, 0, a.Length()), a.Words()), a.BestCost
		}
		if o.IncludeMoveCosts || o.IncludePhases {
			return decode(a, &struct {
				MoveCosts *[]MoveCost `json:"move_costs"`
				Phases    *[]Phase    `json:"phases"`
			}{&r.MoveCosts, &r.Phases})
		}
		return nil
	})
	return r, err
}

// Prepare loads or builds the strongest tables for puzzles like p: those with its shape, goal and metric.
// That takes seconds for a 4x4, and about a minute for a 5x5. Only ctx bounds it, and the error is then ctx's.
func (s *Solver) Prepare(ctx context.Context, p Puzzle) error {
	var cause error
	err := call(context.WithoutCancel(ctx), s, p, struct{}{}, func(running context.Context, request *service.Request, input wire.Input) *wire.Error {
		asked, failure := request.Read(running, wire.Sliding, input)
		if failure == nil {
			running, stop := context.WithCancel(running)
			defer stop()
			defer context.AfterFunc(ctx, stop)()
			cause = s.service.Solver.Prepare(running, asked.Puzzle.(solver.Sliding))
		}
		return failure
	})
	switch {
	case cause == nil:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case s.lifetime.Err() != nil:
		return ErrClosed
	default:
		return cause
	}
}
