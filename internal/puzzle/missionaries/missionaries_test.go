package missionaries

import (
	"fmt"
	"strings"
	"testing"
)

// distances searches breadth-first from the goal; every crossing can be reversed.
func distances(p Puzzle) map[State]int {
	goal := State{Boat: Far}
	found := map[State]int{goal: 0}
	for queue := []State{goal}; len(queue) > 0; queue = queue[1:] {
		for _, load := range p.AppendMoves(nil, queue[0]) {
			next := queue[0].After(load)
			if _, seen := found[next]; !seen {
				found[next], queue = found[queue[0]]+1, append(queue, next)
			}
		}
	}
	return found
}

func TestKnownCrossings(t *testing.T) {
	for p, want := range map[Puzzle]int{
		Classic():             11,
		{3, 3, 2, Eaten}:      11,
		{2, 2, 2, Eaten}:      5,
		{5, 5, 3, Eaten}:      11,
		{4, 4, 2, Eaten}:      0,
		{6, 6, 3, Converted}:  0,
		{50, 50, 4, Eaten}:    97,
		{0, 1, 1, Converted}:  1,
		{10, 0, 3, Converted}: 9,
	} {
		if got := distances(p)[p.Start()]; got != want {
			t.Errorf("%+v takes %d crossings, want %d (0 for none)", p, got, want)
		}
	}
}

func TestCrossingsNeverOverestimates(t *testing.T) {
	for _, rule := range Rules() {
		for people := range 10 * 10 {
			for boat := 1; boat <= 6; boat++ {
				p := Puzzle{people / 10, people % 10, boat, rule}
				for state, distance := range distances(p) {
					// With one group there is no rule to ignore, so the estimate is exact.
					if got := p.Crossings(state); got > distance || p.Cannibals == 0 && got != distance {
						t.Fatalf("%+v: %+v is estimated at %d, and takes %d", p, state, got, distance)
					}
				}
			}
		}
	}
}

func TestRulesMirrorEachOther(t *testing.T) {
	for rule, want := range map[Rule]string{Converted: "[1M0C 1M1C 2M0C]", Eaten: "[0M1C 0M2C 1M1C]"} {
		p := Puzzle{3, 3, 2, rule}
		if got := fmt.Sprint(p.AppendMoves(nil, p.Start())); got != want {
			t.Errorf("%s allows %s, want %s", rule, got, want)
		}
	}
}

func TestSolvedBy(t *testing.T) {
	p := Puzzle{2, 2, 2, Converted}
	if !p.SolvedBy([]Move{{1, 1}, {0, 1}, {0, 2}, {1, 0}, {2, 0}}) {
		t.Error("the solution is rejected")
	}
	for why, moves := range map[string][]Move{
		"stop early":        {{1, 1}},
		"overload the boat": {{2, 2}},
		"cross empty":       {{1, 1}, {0, 0}, {1, 1}},
		"break the rule":    {{0, 2}, {0, 1}, {1, 1}, {0, 1}, {1, 1}},
		"take absent folk":  {{2, 0}, {0, 1}, {0, 2}, {0, 1}, {0, 2}},
	} {
		if p.SolvedBy(moves) {
			t.Errorf("moves that %s are accepted", why)
		}
	}
}

func TestCursorRestoresItsState(t *testing.T) {
	cursor := NewCursor(Puzzle{1000, 1000, 100, Eaten})
	cursor.Make(Move{40, 40})
	state := cursor.AppendState(nil)
	cursor.Make(Move{1, 1})
	if cursor.SetState(state); cursor.state != (State{960, 960, Far}) {
		t.Errorf("got %+v", cursor.state)
	}
}

func TestDraw(t *testing.T) {
	for want, got := range map[string]string{
		`MMM CCC |\__/      |`:             Classic().Draw(Classic().Start()),
		`M   CCC |      \__/| MM`:          Classic().Draw(State{1, 3, Far}),
		`  9M 100C |      \__/|  11M   0C`: Puzzle{20, 100, 11, Converted}.Draw(State{9, 100, Far}),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhyUnsolvable(t *testing.T) {
	for p, want := range map[Puzzle]string{
		{4, 3, 2, Converted}: "start already breaks the rule: the missionaries outnumber the cannibals",
		{1, 1, 1, Converted}: "one seat",
		{4, 4, 2, Eaten}:     "lets the cannibals outnumber the missionaries",
	} {
		if got := p.WhyUnsolvable().String(); !strings.Contains(got, want) {
			t.Errorf("%+v: got %q, want %q in it", p, got, want)
		}
	}
}
