package missionaries

import (
	"fmt"
	"strconv"
	"strings"

	"slidesolver/internal/phrase"
)

// A group of up to this many is drawn person by person.
const drawnSingly = 10

// Draw shows the near bank, the river and the far bank on one line, with no line end:
//
//	MMM C   |      \__/|     CC
func (p Puzzle) Draw(s State) string {
	river := `|\__/      |`
	if s.Boat == Far {
		river = `|      \__/|`
	}
	near := p.drawBank(s.Missionaries, s.Cannibals)
	far := p.drawBank(p.Missionaries-s.Missionaries, p.Cannibals-s.Cannibals)
	return strings.TrimRight(near+" "+river+" "+far, " ")
}

// drawBank has the same width for every state, so that the steps line up.
func (p Puzzle) drawBank(missionaries, cannibals int) string {
	if most := max(p.Missionaries, p.Cannibals); most > drawnSingly {
		digits := len(strconv.Itoa(most))
		return fmt.Sprintf("%*dM %*dC", digits, missionaries, digits, cannibals)
	}
	return fmt.Sprintf("%-*s %-*s",
		p.Missionaries, strings.Repeat("M", missionaries), p.Cannibals, strings.Repeat("C", cannibals))
}

// WhyUnsolvable explains a puzzle that has been proven unsolvable.
// It names the other rule if that would solve it, since books differ on which is meant.
func (p Puzzle) WhyUnsolvable() phrase.Text {
	for _, rule := range Rules() {
		if other := (Puzzle{p.Missionaries, p.Cannibals, p.Boat, rule}); rule != p.Rule && other.hasSolution() {
			return phrase.Sprintf(`%s It can be solved under %s "%s".`, p.obstacle(), phrase.Field("rule").The(), phrase.Value(rule))
		}
	}
	return phrase.Plain(p.obstacle())
}

// hasSolution needs no search. From a safe start only equal groups are hard: two
// seats take three pairs across, three seats take five, and four take any number.
func (p Puzzle) hasSolution() bool {
	switch {
	case !p.Safe(p.Start()):
		return false
	case p.Boat == 1:
		return p.Missionaries+p.Cannibals <= 1
	}
	return p.Missionaries != p.Cannibals || p.Boat >= 4 || p.Missionaries < 2*p.Boat
}

func (p Puzzle) obstacle() string {
	threat, victims := "missionaries", "cannibals"
	if p.Rule == Eaten {
		threat, victims = victims, threat
	}
	switch {
	case !p.Safe(p.Start()):
		return fmt.Sprintf("The start already breaks the rule: the %s outnumber the %s.", threat, victims)
	case p.Boat == 1:
		return "The boat has one seat, so whoever crosses has to row it back."
	default:
		return fmt.Sprintf("With a boat for %d, every way across lets the %s outnumber the %s on a bank: "+
			"the search tried each state that can be reached.", p.Boat, threat, victims)
	}
}
