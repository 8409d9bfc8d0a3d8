package slidesolver

import (
	"context"

	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

// VerifyOptions says how to read and judge moves.
type VerifyOptions struct {
	Notation Notation `json:"notation,omitzero"`
	// Pick is for a text with marked answers that differ: "only", the default, refuses it, and "last" reads the last.
	Pick string `json:"pick,omitzero"`
	// Review asks for Verdict.Review, which is proven within the deadline and MaxNodes.
	Review   bool  `json:"review,omitzero"`
	MaxNodes int64 `json:"max_nodes,omitzero"`
}

// Verdict is what some moves do to a board.
type Verdict struct {
	// Legal says that every move could be made, and Solved that the last one also ends on the goal.
	Legal  bool `json:"legal"`
	Solved bool `json:"solved"`
	// Length counts the steps that were made, Cost is theirs in the metric, and Board is where they lead.
	Length int     `json:"length"`
	Cost   int     `json:"cost"`
	Board  [][]int `json:"board"`
	// FirstIllegalMove counts from 0. It means nothing if the moves are Legal.
	FirstIllegalMove int    `json:"first_illegal_move"`
	Review           Review `json:"review"`
	StoppedBy        Stop   `json:"stopped_by"`
	Message          string `json:"-"`
}

// Review judges each step.
type Review struct {
	// Distances has the distance to the goal before any step and after each, or nil where that is not proven.
	Distances []*int `json:"distances"`
	// Mistakes lists the steps, counted from 0, that are proven to lie on no shortest path.
	Mistakes []int `json:"mistakes"`
}

// Verify replays moves. An illegal move is part of the verdict, and one that cannot be read is an error.
func (s *Solver) Verify(ctx context.Context, p Puzzle, moves []string, o VerifyOptions) (Verdict, error) {
	return verify(ctx, s, p, moves, o)
}

// VerifyText is Verify for moves as people and models write them, such as "R2D3LU" or "Final answer: up, left".
func (s *Solver) VerifyText(ctx context.Context, p Puzzle, moves string, o VerifyOptions) (Verdict, error) {
	return verify(ctx, s, p, moves, o)
}

func verify[Moves string | []string](ctx context.Context, s *Solver, p Puzzle, moves Moves, o VerifyOptions) (v Verdict, err error) {
	fields := struct {
		VerifyOptions
		Moves Moves `json:"moves"`
	}{o, moves}
	err = call(ctx, s, p, fields, func(ctx context.Context, request *service.Request, input wire.Input) *wire.Error {
		verdict, failure := request.Verify(ctx, input)
		if failure != nil {
			return failure
		}
		v.Message = verdict.Message.In(s.wording).String()
		return decode(verdict, &v)
	})
	return v, err
}
