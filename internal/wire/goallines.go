package wire

import (
	"bytes"
	"regexp"
)

// goalLine is a label and at most a goal, or an arrow alone. Weak words such as "end" need
// cells or a name after them, and do not count in a comment.
var goalLine = regexp.MustCompile(`(?i)^(?:\W*(?:goal|target)` + goalNoun + `(?:\W*|` + goalValue + `)|` +
	`[* ]*(?:final|end|to)` + goalNoun + goalValue + `|[-=]+>|→|⇒|↓)$`)

const (
	goalNoun  = `(?:.?(?:state|board|config\w*))?(?: is)?`
	goalValue = `(?:[\W\d_xa-f]{6,}|\W+(?:spiral|snail|blank.?first|blank.?last)\W*)`
)

func isGoalLine(content []byte) bool {
	isCommon := len(content) == 0 || content[0]-'0' <= 9 || content[0] == '{' || content[0] == '['
	return !isCommon && goalLine.MatchString(opening(content))
}

// addGoal takes a line that gives a goal. Below a board, it could be for the boards
// above it or for those below, so it is an error, and so are those.
func (s *splitter) addGoal(content []byte) {
	const longest = 4096 // it is copied for every board
	if s.hasGoalOption && isSkipped(content) {
		return
	}
	hasValue := bytes.ContainsAny(content, digits) || goalNames.Match(content)
	if !s.hasOpened && s.goal == nil && hasValue && len(content) <= longest {
		s.goal = content
		return
	}
	s.strayGoal = s.number
	s.flush()
	s.emit(s.line(content))
}

var goalNames = regexp.MustCompile(`(?i)spiral|snail|blank`)

// checkGoalLines refuses a whole batch for a stray goal near its start.
func checkGoalLines(input Input) *Error {
	start := input.Body[:min(len(input.Body), 64<<10)]
	for text := range bytes.Lines(start) {
		if !isGoalLine(bytes.TrimSpace(text)) {
			continue
		}
		for line := range Lines(bytes.Lines(start), input) {
			if line.strayGoal != 0 {
				return strayGoalError(line.strayGoal)
			}
		}
		break
	}
	return nil
}

func strayGoalError(number int) *Error {
	return Errorf(InvalidBoard, "line %d gives a goal, but not which boards it is for; "+
		`put each goal on its board's line, as in "123406758 -> 123456780", or give one goal for all in one line at the top`, number)
}
