package wire

import (
	"bytes"
	"regexp"
	"strings"
)

// goalLine is a label and at most a goal, or an arrow alone. Weak words such as "end" need
// cells or a name after them, and do not count in a comment.
var goalLine = regexp.MustCompile(`(?i)^(?:\W*(?:goal|target)` + goalNoun + `(?:\W*|` + goalValue + `)|` +
	`[* ]*(?:final|end|to)` + goalNoun + goalValue + `|[-=]+>|→|⇒|↓)$`)

const (
	goalNoun  = `(?:[ _-]?(?:state|board|config\w*))?(?: is)?`
	goalValue = `(?:[\W\d_xa-f]{6,}|\W+` + namedGoal + `\W*)`
	namedGoal = `(?:spiral|snail|blank.?(?:first|last))`
)

var (
	goalLabel = regexp.MustCompile(`(?i)^\W*(?:goal|target|final|end|to)` + goalNoun + `[\s:=>*]*`)
	// opensHeader is a column of labels before the numbered columns of the cells.
	opensHeader = regexp.MustCompile(`(?i)^\W*(?:target\W+0[",;\t]+1[",;\t]+2\W|\w+\W*[,;\t] ?"?[a-fx]_?\d+"?[,;\t])`)
	goalNames   = regexp.MustCompile(`(?i)` + namedGoal)
)

func isGoalLine(content []byte) bool {
	isCommon := len(content) == 0 || content[0]-'0' <= 9 || content[0] == '{' || content[0] == '['
	return !isCommon && goalLine.MatchString(opening(content)) && !opensHeader.MatchString(opening(content))
}

// goalIn is the goal that such a line gives, or "".
func goalIn(content []byte) string {
	if name := goalNames.Find(content); name != nil && !bytes.HasSuffix(bytes.TrimSpace(content), []byte(":")) {
		return strings.ReplaceAll(string(name), " ", "_")
	}
	if goal := goalLabel.ReplaceAll(bytes.TrimSpace(content), nil); bytes.ContainsAny(goal, digits) {
		return string(goal)
	}
	return ""
}

// givesGoal leaves out a comment that the batch's own goal overrides.
func (l *Lines) givesGoal(content []byte) bool {
	return isGoalLine(content) && (!l.hasGoalOption || !isSkipped(content))
}

// takeGoal takes a line that gives a goal below a board. That could be for the boards
// above it or for those below, so it is an error, and so are those.
func (l *Lines) takeGoal(t text) {
	if l.givesGoal(bytes.TrimSpace(t.content)) {
		l.strayGoal = t.number
		l.grids.flush()
		l.emitText(t)
	}
}

func strayGoalError(number int) *Error {
	return Errorf(InvalidBoard, "line %d gives a goal, but not which boards it is for; "+
		`put each goal on its board's line, as in "123406758 -> 123456780", or give one goal for all in one line at the top`, number)
}
