package wire

import (
	"slices"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/movetext"
	"slidesolver/internal/solver"
)

const knownSolution = "known_solution"

// checkSize refuses a large body, unless it brings a known solution, which may have millions of moves.
func (r *reader) checkSize(body []byte) {
	if len(body) > MaxBody && !slices.ContainsFunc(r.values, func(v value) bool { return v.name == knownSolution }) {
		r.err = TooLarge(MaxBody)
	}
}

// knownSolution plays that field's moves, which must solve the problem. It is nil if there are none.
func (r *reader) knownSolution(p sliding.Problem, caps Caps) []sliding.Move {
	written, found := r.moves(knownSolution, p, 0)
	if !found {
		return nil
	}
	// Most ways to write a step take a byte or more. Runs and taps may not, and are then played again.
	for steps := min(len(written.json)+len(written.text), solver.MaxMoves); ; {
		written.options.Keep = steps
		if caps.Reserve != nil {
			if r.err = caps.Reserve(written.bytes()); r.err != nil {
				return nil
			}
		}
		game, err := written.play(caps.Pause)
		switch {
		case err != nil:
			r.err = err
		case !game.IsLegal() || !game.IsSolved():
			r.fail(InvalidOption, knownSolution, "%s", phrase.Sentences(phrase.Sprintf("%s does not solve the board.", phrase.Field(knownSolution)), explainGame(game)))
		case game.Length > steps:
			steps = game.Length
			continue
		case game.Length == 0:
			return []sliding.Move{}
		}
		if r.err != nil {
			return nil
		}
		return game.Moves
	}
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
