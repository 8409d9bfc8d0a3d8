package wire

import (
	"io"
	"iter"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/names"
)

func readSliding(r *reader) (solver.Puzzle, view) {
	puzzle := r.puzzle()
	return solver.Sliding{Problem: puzzle.Problem()}, &slidingView{puzzle, oneOf(r, "notation", sliding.Notations())}
}

type slidingView struct {
	puzzle   sliding.Puzzle
	notation sliding.Notation
}

func (v *slidingView) cells() int { return v.puzzle.Start.Cells() }

func (v *slidingView) words(result solver.Result) iter.Seq[string] {
	return v.notation.Words(v.puzzle.Start, solver.MovesOf[sliding.Move](result))
}

func (v *slidingView) states(result solver.Result) iter.Seq[state] {
	return boardsAlong(v.puzzle.Start, solver.MovesOf[sliding.Move](result))
}

// boardsAlong yields the start and the board after each move. Each lasts until the next.
func boardsAlong(start sliding.Board, moves []sliding.Move) iter.Seq[state] {
	return func(yield func(state) bool) {
		board := start.Clone()
		for made := 0; yield((*rows)(&board)) && made < len(moves); made++ {
			board.Play(moves[made : made+1])
		}
	}
}

func (r *rows) Draw() string { return sliding.Board(*r).Draw() }

func (v *slidingView) writeJSON(out io.Writer, shared answerJSON) error {
	var solvableFor []sliding.GoalName
	if shared.Status == solver.Unsolvable {
		solvableFor = append([]sliding.GoalName{}, v.puzzle.Start.SolvableFor()...) // present even if empty
	}
	return writeJSON(out, &struct {
		answerJSON
		Notation    sliding.Notation   `json:"notation"`
		Board       rows               `json:"board"`
		Goal        rows               `json:"goal"`
		SolvableFor []sliding.GoalName `json:"solvable_for,omitzero"`
	}{shared, v.notation, rows(v.puzzle.Start), rows(v.puzzle.Goal), solvableFor})
}

func (v *slidingView) whyUnsolvable() string {
	why := v.puzzle.Problem().WhyUnsolvable()
	if goals := v.puzzle.Start.SolvableFor(); len(goals) > 0 {
		why += " As it is, the board can reach the goal " + names.Choices(goals) + "."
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
