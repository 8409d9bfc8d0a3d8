package missionaries

import (
	"strings"
	"testing"
)

func reachesGoal(p Puzzle) bool {
	seen := map[State]bool{p.Start(): true}
	for open := []State{p.Start()}; len(open) > 0 && p.Safe(p.Start()); open = open[1:] {
		if open[0].IsGoal() {
			return true
		}
		for _, load := range p.AppendMoves(nil, open[0]) {
			if next := open[0].After(load); !seen[next] {
				seen[next], open = true, append(open, next)
			}
		}
	}
	return false
}

func TestTheOtherRuleIsNamedExactlyWhenItSolvesTheRiver(t *testing.T) {
	const most = 13
	for people := range most * most {
		for boat := 1; boat <= 6; boat++ {
			for _, rules := range [][2]Rule{{Converted, Eaten}, {Eaten, Converted}} {
				p, other := Puzzle{people / most, people % most, boat, rules[0]}, Puzzle{people / most, people % most, boat, rules[1]}
				if !reachesGoal(p) && strings.Contains(p.WhyUnsolvable().String(), string(other.Rule)) != reachesGoal(other) {
					t.Errorf("%+v: %s", p, p.WhyUnsolvable())
				}
			}
		}
	}
}
