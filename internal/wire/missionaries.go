package wire

import (
	"fmt"
	"iter"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/missionaries"
	"slidesolver/internal/solver"
)

func readMissionaries(r *reader) (solver.Puzzle, view) {
	classic := missionaries.Classic()
	puzzle := missionaries.Puzzle{
		Missionaries: r.intOr("missionaries", 0, missionaries.MaxPeople, classic.Missionaries),
		Cannibals:    r.intOr("cannibals", 0, missionaries.MaxPeople, classic.Cannibals),
		Boat:         r.intOr("boat", 1, missionaries.MaxBoat, classic.Boat),
		Rule:         oneOf(r, "rule", missionaries.Rules()),
	}
	return solver.Missionaries{Puzzle: puzzle}, crossingView{puzzle}
}

type crossingView struct{ puzzle missionaries.Puzzle }

func (v crossingView) cells() int                 { return 3 }
func (v crossingView) whyUnsolvable() phrase.Text { return v.puzzle.WhyUnsolvable() }

func (v crossingView) legend() string {
	return "Each move is the boat's load. The near bank is on the left."
}

func (v crossingView) words(result solver.Result) iter.Seq[string] {
	return spelled(solver.MovesOf[missionaries.Move](result))
}

func (v crossingView) states(result solver.Result) iter.Seq[state] {
	return func(yield func(state) bool) {
		now, loads := v.puzzle.Start(), solver.MovesOf[missionaries.Move](result)
		for made := 0; yield(crossingState{now.Missionaries, now.Cannibals, now.Boat.String(), v.puzzle, now}) && made < len(loads); made++ {
			now = now.After(loads[made])
		}
	}
}

func (v crossingView) addMembers(o *object, _ *solver.Result) {
	o.addInt("missionaries", int64(v.puzzle.Missionaries))
	o.addInt("cannibals", int64(v.puzzle.Cannibals))
	o.addInt("boat", int64(v.puzzle.Boat))
	addValue(o, "rule", v.puzzle.Rule)
}

type crossingState struct {
	Missionaries int    `json:"missionaries"`
	Cannibals    int    `json:"cannibals"`
	Boat         string `json:"boat"`

	puzzle missionaries.Puzzle
	state  missionaries.State
}

func (s crossingState) Draw() string { return s.puzzle.Draw(s.state) }

func (s crossingState) String() string {
	return fmt.Sprintf("%dM %dC, boat %s", s.Missionaries, s.Cannibals, s.Boat)
}
