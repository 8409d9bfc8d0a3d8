package boardtext

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// This file decides, from their labels, which board is the start and which the goal.

// role is what a label says of its board. A label is sure if it opens with a word
// that means nothing else: "Goal state" is, and "Final exam" is not.
type role int8

const (
	surelyStart role = iota - 2
	maybeStart
	noRole
	maybeGoal
	surelyGoal
)

func (r role) opposes(other role) bool { return r*other < 0 }

var (
	namedGoal   = regexp.MustCompile(`(?i)(?:^|[,;(]|\b(?:with|a|the)|(?:goal|target|\bto)(?:.?state)?(?: is)?)\W*(?:(spiral|snail)|(blank.?first)|(blank.?last))(?: goal)?\W*$`)
	goalInWords = regexp.MustCompile(`(?i)^\W*goal(?:.?state)?\W*[:=]\W*\pL[^(\[{]*$|(goal|target).*\b(spiral|snail|snake|blank)[^:]*$`)
	aboutMoves  = regexp.MustCompile(`(?i)(\d|fewest|least|minim\w+) (moves|steps)`)
	// A word gives a role if it opens with one of these, as the variable "goalState" does.
	startWord = regexp.MustCompile(`^(start|init|scrambl|shuffl|unsolved|source|src|current|begin|origin|given|inici|初始)`)
	goalWord  = regexp.MustCompile(`^(goal|target|ziel|objective|objetivo|目标)`)
	endWord   = regexp.MustCompile(`^(final|solved|finish|desired|dest|dst|expected|wanted|aim$|end)`)
)

// rolesIn reads a label. It has a second role if it heads two boards, as "Start  Goal" does.
func rolesIn(label string) (own, next role) {
	words := wordsIn(strings.ReplaceAll(strings.ToLower(tail(label)), " this", ""))
	for at, word := range words {
		found, sure := noRole, role(2-min(at, 1))
		switch {
		case goalWord.MatchString(word) || strings.HasSuffix(word, "goal"):
			found = maybeGoal * sure
		case startWord.MatchString(word):
			found = maybeStart * sure
		case endWord.MatchString(word):
			found = maybeGoal
		}
		if own = cmp.Or(own, found); own.opposes(found) {
			next = found
		}
	}
	switch last := strings.Join(words[max(0, len(words)-1):], ""); {
	case own > noRole && next != noRole && len(words) > 4: // "reach the goal from the start" gives no order
		return maybeGoal, noRole
	case own != noRole || label == "":
		return own, next
	case isArrow(firstToken(label)) && !strings.Contains(label, "<"):
		return surelyGoal, noRole
	case slices.Contains([]string{"to", "into", "after", "output", "result", "reach"}, last):
		return maybeGoal, noRole
	case slices.Contains([]string{"from", "before", "input", "puzzle", "board", "problem", "solve", "setstate"}, last),
		last == "" && strings.Contains(label, "<") && !strings.Contains(label, ">"):
		return maybeStart, noRole
	}
	return noRole, noRole
}

// roles are those of the surest and nearest label, or else of a remark beside a row.
func (b block) roles() (own, next role) {
	for _, l := range slices.Backward(b.labels) {
		first, second := rolesIn(l.text)
		if isSurer := first*first > own*own; isSurer && !goalInWords.MatchString(tail(l.text)) && !aboutMoves.MatchString(tail(l.text)) {
			own, next = first, second
		}
	}
	for _, l := range b.rows {
		own = cmp.Or(own, l.remark)
	}
	return own, next
}

// lacksStart spots a goal whose start was commented out, or is too damaged to be seen.
func (b block) lacksStart() bool {
	own, _ := b.roles()
	return b.rows[0].commented ||
		own == surelyGoal && len(b.labels) > 1 && (anyLine(b.labels[1:], isArrow) || startWord.MatchString(strings.ToLower(b.labels[0].text)))
}

// pairRoles gives the roles of the first two blocks. Their labels may stand above or
// below each, or together in one line, as "Start  Goal" does.
func pairRoles(blocks []block, below []line) (first, second role) {
	first, headed := blocks[0].roles()
	second, _ = blocks[1].roles()
	caption, nextCaption := block{labels: below}.roles()
	if first == noRole && nextCaption != noRole {
		return caption, nextCaption
	} else if first == noRole && second.opposes(caption) { // the label between them is the first's caption
		return second, caption
	}
	second = cmp.Or(second, headed, caption)
	// An arrow settles equal labels, but not a "Goal" that stands above the first board alone.
	isBeside := blocks[1].rows[0].number <= blocks[0].rows[len(blocks[0].rows)-1].number
	if first == second && (first < noRole || isBeside) && anyLine(blocks[1].labels, pointsOn) {
		return noRole, maybeGoal
	}
	return first, second
}

// readPair reads a start and a goal in the order that their labels give. Without any, the goal is the second.
func readPair(blocks []block, below []line, hint Hint) (reading Reading, err error) {
	first, second := pairRoles(blocks, below)
	start, goal, place := blocks[0], blocks[1], "second"
	goalIsFirst := first > second && first >= noRole && second <= noRole
	if goalIsFirst {
		start, goal, place = goal, start, "first"
	}
	areBothStarts, areBothGoals := first < noRole && second < noRole, second > noRole && first >= second
	switch reading.Board, err = start.board(hint); {
	case err != nil:
		return reading, err
	case len(blocks) > 2 || first == second && anyLine(blocks[1].labels, oneOfASeries.MatchString):
		return reading, ErrSeveral
	case areBothStarts || areBothGoals:
		return reading, errWhich
	case max(first, second) < surelyGoal && !first.opposes(second):
		reading.Assumed = "The text has two boards, and the " + place + " was taken as the goal."
	}
	board, err := goal.board(hint.For(reading.Board))
	if err != nil {
		return reading, fmt.Errorf("in the goal, %w", err)
	}
	reading.Goal = &board
	return reading, nil
}

// goalName is the goal that a label names, or "".
func goalName(label string) sliding.GoalName {
	match := namedGoal.FindStringSubmatch(tail(label))
	if match == nil {
		return ""
	}
	byGroup := []sliding.GoalName{sliding.Spiral, sliding.BlankFirst, sliding.BlankLast}
	return byGroup[slices.IndexFunc(match[1:], func(group string) bool { return group != "" })]
}

// takeNamedGoal reads "goal: spiral", and refuses a goal that is told in other words.
func (r *Reading) takeNamedGoal(labels []line) error {
	above := noRole
	for _, l := range labels {
		own, _ := rolesIn(l.text)
		if own <= noRole && above <= noRole {
			continue
		}
		above = own
		if name := goalName(l.text); name != "" {
			goal := name.Board(r.Board.Shape)
			if r.Goal != nil && !r.Goal.Equal(goal) {
				return fmt.Errorf("line %d names a goal, but the text has another; give only one", l.number)
			}
			r.Goal = &goal
		} else if r.Goal == nil && !l.commented && goalInWords.MatchString(tail(l.text)) && !aboutMoves.MatchString(tail(l.text)) {
			return phrase.Errorf("line %d has %s, but a goal is a board, %s", l.number, quote(strings.TrimSpace(l.text)), phrase.Choices(sliding.GoalNames()))
		}
	}
	return nil
}
