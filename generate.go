package slidesolver

import (
	"context"

	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

// GenerateOptions says which boards to draw. The zero value draws one random solvable 4x4.
type GenerateOptions struct {
	// Either side that is zero is that of Goal, or else the other side.
	Width  int `json:"width,omitzero"`
	Height int `json:"height,omitzero"`
	Count  int `json:"count,omitzero"`
	// Seed, below 2^53, makes the draw repeatable. Zero means a random one.
	Seed int64 `json:"seed,omitzero"`
	// Goal, GoalName and Metric are as in Puzzle.
	Goal     [][]int `json:"-"`
	GoalName string  `json:"-"`
	Metric   Metric  `json:"-"`
	// Distance, unless it is zero, is the cost of each board's optimal solution.
	// With MaxDistance, it is the least of a band.
	Distance    int `json:"distance,omitzero"`
	MaxDistance int `json:"max_distance,omitzero"`
	// Distinct draws no board twice.
	Distinct bool `json:"distinct,omitzero"`
	// BlankAtGoal keeps the blank in its goal cell.
	BlankAtGoal bool  `json:"blank_at_goal,omitzero"`
	MaxNodes    int64 `json:"max_nodes,omitzero"`
}

// Boards is what Generate drew. There are fewer than were asked for only if Message says why.
type Boards struct {
	Boards    []GeneratedBoard `json:"boards"`
	Goal      [][]int          `json:"goal"`
	Seed      int64            `json:"seed"`
	StoppedBy Stop             `json:"stopped_by"`
	Message   string           `json:"-"`
}

// GeneratedBoard is one board, with its proven distance from the goal if one was asked for.
type GeneratedBoard struct {
	Board    [][]int `json:"board"`
	Distance int     `json:"distance"`
	// Sampler says how a board at a distance was drawn: "uniform", "walk" or "guided".
	Sampler string `json:"sampler"`
}

// Generate draws random solvable boards.
func (s *Solver) Generate(ctx context.Context, o GenerateOptions) (b Boards, err error) {
	shared := Puzzle{Goal: o.Goal, GoalName: o.GoalName, Metric: o.Metric}
	err = call(ctx, s, shared, o, func(ctx context.Context, request *service.Request, input wire.Input) *wire.Error {
		boards, failure := request.Generate(ctx, input)
		if failure != nil {
			return failure
		}
		b.Message = boards.Message().In(s.wording).String()
		return decode(boards, &b)
	})
	return b, err
}
