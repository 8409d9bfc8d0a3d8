package wire

import (
	"iter"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
)

func readSliding(r *reader) (solver.Puzzle, view) {
	problem := r.problem()
	return solver.Sliding{Problem: problem}, &slidingView{problem, r.notation(problem), r.boolean("include_compact", false)}
}

type slidingView struct {
	problem        sliding.Problem
	notation       sliding.Notation
	includeCompact bool
}

func (v *slidingView) cells() int { return v.problem.Start.Cells() }

func (v *slidingView) words(result solver.Result) iter.Seq[string] {
	return v.notation.Words(v.problem.Start, solver.MovesOf[sliding.Move](result))
}

func (v *slidingView) states(result solver.Result) iter.Seq[state] {
	return boardsAlong(v.problem.Start, solver.MovesOf[sliding.Move](result))
}

// boardsAlong yields the start and the board after each move. Each lasts until the next.
func boardsAlong(start sliding.Board, moves []sliding.Move) iter.Seq[state] {
	return func(yield func(state) bool) {
		var shown rows
		for board := range start.Along(moves) {
			if shown = rows(board); !yield(&shown) {
				return
			}
		}
	}
}

func (r *rows) Draw() string   { return sliding.Board(*r).Draw() }
func (r *rows) String() string { return sliding.Board(*r).String() }

func (v *slidingView) addMembers(o *object, result *solver.Result) {
	p := v.problem
	o.addText("notation", string(v.notation))
	o.addRows("board", p.Start)
	o.addRows("goal", p.Goal.Board)
	if p.Goal.Mask != nil {
		addValue(o, "goal_mask", maskRows(p.Goal))
	}
	o.addText("metric", string(p.Metric))
	if result.Status == solver.Unsolvable {
		addValue(o, "solvable_for", p.SolvableFor())
	}
	v.addChoices(o, result)
}

func (v *slidingView) whyUnsolvable() phrase.Text {
	why := phrase.Plain(v.problem.WhyUnsolvable())
	if goals := v.problem.SolvableFor(); len(goals) > 0 {
		why = phrase.Sentences(why, phrase.Sprintf("As it is, the board can reach the goal %s.", phrase.Choices(goals)))
	}
	return why
}

func (v *slidingView) legend() string {
	switch v.notation {
	case sliding.TileNotation:
		return "Each move is the way that a tile slides."
	case sliding.NumberNotation:
		return "Each move is the number of the tile that slides."
	default:
		return "Each move is the way that the blank goes."
	}
}
