package boardtext

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	openers, closers = "[({", "])}"
	brackets         = openers + closers
	maxDepth         = 16 // is more than any program wraps around a board
)

var (
	code = regexp.MustCompile(`(?:(?:new +)?[a-zA-Z][\w<>]* *(?:\[[\d, ]*\] *)+|(?:\[[\d.]*\])+[a-z]\w* *)\{|` + // "new int[][] {", "[3][3]int{"
		`\b(?:dtype|device|parent|heuristic|algorithm|method|name)=[^,)]*|` + // an argument that is no part of a puzzle
		`\b[\w.]*(?:int|float)\d+\([^()]{1,10}\)|` + // "np.int64(7)", whose brackets mark no row
		`(?:new +)?\b[a-zA-Z][\w.!<>]*[\[({]|^ *- +\[|[\])]\. *$|` + // a call's name, YAML's dash or Prolog's full stop
		`[\])](?:(?:, *(?:\w+=)?\d+){1,2}\)|\)\.reshape\(+\d+, *\d+\)+);? *$`) // the side, in the last arguments
	reorders = regexp.MustCompile(`(?i)(\b|_)(transp|revers|flip|mirror|rot|roll|sort|shuffl|permut|inver|swap|zip|cbind|a?range|t\(|nrow|ncol|blank|empty)`)
)

// withoutCode puts spaces in place of what a program writes around a list. A call
// that may reorder its arguments stays, since ignoring "transpose" would be a misread.
func withoutCode(text string) string {
	if !strings.ContainsAny(text, brackets) || strings.Trim(text, digits+"[]{}, \t") == "" {
		return text
	}
	return code.ReplaceAllStringFunc(text, func(match string) string {
		kept := match[len(match)-1:]
		isSide := strings.ContainsAny(match[:1], closers) && strings.Contains(match, ",") // dropped only if the cells make that square
		switch {
		case reorders.MatchString(match), isSide && !slices.Contains(numbersIn(match), squareSide(countTokens(text)-countIf(text, isWord)-countIf(match, isNumber))):
			return match
		case isSide:
			kept = match[:1] + ")"
		case strings.Contains(match, "="):
			kept = ""
		case kept == ")":
			kept = match[strings.IndexByte(match, '(')+1:len(match)-1] + " "
		case !strings.Contains(openers, kept):
			kept = match[:1]
		}
		return strings.Repeat(" ", len(match)-len(kept)) + kept
	})
}

// depthOf counts the brackets that text opens, less those that it closes.
func depthOf(text string) (depth int) {
	for at := range openers {
		depth += strings.Count(text, openers[at:at+1]) - strings.Count(text, closers[at:at+1])
	}
	return depth
}

// paired leaves out the outer brackets whose partners are in another part of the text.
func paired(lines []line) []line {
	lines, depth := slices.Clone(lines), 0
	for _, l := range lines {
		depth += depthOf(l.text)
	}
	for at := 0; at < len(lines) && depth != 0 && max(depth, -depth) < maxDepth; {
		l, step := &lines[at], 1
		extra := strings.IndexAny(l.text, openers)
		if depth < 0 {
			l, step = &lines[len(lines)-1-at], -1
			extra = strings.LastIndexAny(l.text, closers)
		}
		if extra < 0 {
			at++
		} else {
			l.text, depth = l.text[:extra]+" "+l.text[extra+1:], depth-step
		}
	}
	return lines
}

// bracketedTable makes a row of each innermost pair of brackets.
func bracketedTable(lines []line) (t table, err error) {
	groups, around, err := innermostGroups(lines)
	switch {
	case err != nil:
		return t, err
	case len(groups) == 1 && !strings.ContainsAny(around, "[{"): // a list, whose line ends may be rows or mere wrapping
		if t, err = tableOf(groups); len(t.rows) == 1 && t.wrappedAt == 0 {
			t.wrappedAt = evenGroups(groups[0].text, "\n")
		}
	case around != "" || anyLine(groups, hasSeveral):
		t, err = tableOf(groups)
		t.marked = len(groups) > 1 || !strings.Contains(groups[0].text, ";")
	default: // in "[1][2][ ]" each cell has brackets of its own
		for at, g := range groups {
			if at == 0 || g.number != groups[at-1].number {
				t.rows = append(t.rows, row{line: g.with("")})
			}
			t.rows[len(t.rows)-1].cells = append(t.rows[len(t.rows)-1].cells, firstToken(g.text))
		}
	}
	return t, err
}

// innermostGroups gives the text in each pair of brackets that has none inside it, and the
// brackets that the last pair stands in. Only separators may stand between the pairs.
func innermostGroups(lines []line) (groups []line, around string, err error) {
	var inner []byte
	// As many brackets must close between any two rows, or the list has three dimensions.
	open, number, closed, closedBetweenRows := "", 0, 0, 0
	for _, l := range lines {
		for _, b := range []byte(l.text + "\n") {
			kind := strings.IndexByte(closers, b)
			switch {
			case strings.IndexByte(brackets, b) < 0:
				if inner = append(inner, b); number == 0 && !endsToken(rune(b)) {
					number = l.number
				}
				continue
			case number != 0 && (kind < 0 || closed > 0):
				return nil, "", fmt.Errorf("line %d has %s outside the brackets of a row", number, quote(firstToken(string(inner))))
			case kind < 0:
				if closedBetweenRows = cmp.Or(closedBetweenRows, closed); len(open) == maxDepth || closed != 0 && closed != closedBetweenRows {
					return nil, "", fmt.Errorf("the brackets on line %d hold more than one list of rows", l.number)
				}
				open, closed = open+string(b), 0
			case !strings.HasSuffix(open, openers[kind:kind+1]):
				return nil, "", fmt.Errorf("the %q on line %d has no %q before it", string(b), l.number, openers[kind:kind+1])
			case len(groups) > maxTokens:
				return nil, "", ErrTooLarge
			default:
				if open, closed = open[:len(open)-1], closed+1; closed == 1 {
					groups, around = append(groups, line{number: cmp.Or(number, l.number), text: string(inner)}), open
				}
			}
			inner, number = inner[:0], 0
		}
	}
	if open != "" {
		return nil, "", fmt.Errorf("a %q is never closed; is the end of the board missing?", open[len(open)-1:])
	} else if number != 0 {
		return nil, "", fmt.Errorf("line %d has %s outside the brackets of a row", number, quote(firstToken(string(inner))))
	}
	return groups, around, nil
}
