package boardtext

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"slidesolver/internal/puzzle/sliding"
)

// These leave room for the largest board and its goal, with a word before each cell
// or a line for each. They spare the later stages from long junk.
const maxTokens, maxLines = 5 * sliding.MaxCells, 2*sliding.MaxCells + 100

// line is a line of the text, or a part of one.
type line struct {
	number int // from 1
	text   string
	remark role // of a comment after the cells
	// An empty line is above it; it is a comment; it is a label with cells after it.
	spaced, commented, inline bool
}

func (l line) with(text string) line {
	l.text = text
	return l
}

// normalize ends every line with "\n", as a shell user's backslash and n was meant to,
// and turns what word processors, web pages and terminals put in place of ASCII back
// into it. One character stays one character, so that columns still line up.
func normalize(text string) string {
	if strings.Contains(text, `\n`) && !strings.ContainsAny(strings.TrimSpace(text), "\r\n") {
		text = strings.NewReplacer(`\r\n`, "\n", `\n`, "\n", `\t`, "\t").Replace(text)
	}
	return strings.Map(toASCII, strings.ReplaceAll(text, "\r\n", "\n"))
}

// lookAlikes lists, after each ASCII character, those that stand in for it.
const lookAlikes = "\n\r\v\f\u0085\u2028\u2029" + `'‘’‚‹›"“”„«»-‐‑‒–—―−|│┃║┆┇┊┋╎╏¦_□■▢◻◼☐⬜⬛█░␣∅.·•∙x×✕,、` +
	">→⇒⇨⟶⟹➔➜➝➞➡➤⮕↦▶►⇾⇢⇛↠⟼⟾➙➛➟➠➢➨➩➪⭢🡒👉↓⇩⇓⬇▼<←⇐⟵⬅"

func toASCII(r rune) rune {
	switch {
	case isPlain(r) || r == '\t':
		return r
	case strings.ContainsRune(lookAlikes, r):
		return rune(lookAlikes[strings.LastIndexFunc(lookAlikes[:strings.IndexRune(lookAlikes, r)], isPlain)])
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r >= '─' && r <= '╿':
		return '-'
	case unicode.IsSpace(r):
		return ' '
	case r == '\x1a' || unicode.In(r, unicode.Cf, unicode.Variation_Selector): // 1A ends a file in DOS
		return -1
	}
	return r
}

func isPlain(r rune) bool { return r >= ' ' && r <= '~' || r == '\n' }

// contentLines keeps the lines that say something, without quotes. Of the comments it keeps
// those that may be labels or sizes, and the rows that follow a goal's. A goal in a comment beside a row goes last.
func contentLines(text string, hashIsBlank bool) (lines []line, err error) {
	l, tokenCount, inGoal, last := line{}, 0, false, []line(nil)
	for content := range strings.SplitSeq(text, "\n") {
		content, comment := cutComment(content, hashIsBlank)
		l.number, l.text, l.commented = l.number+1, unquote(content), false
		l.remark, _ = rolesIn(comment)
		isEmpty := isDecoration(l.text)
		inGoal = isEmpty && (l.remark == surelyGoal || inGoal && hasSeveral(comment) && isRow(comment, nil))
		if isEmpty && l.remark == noRole && !inGoal { // of which only a size above the board counts
			comment = sizeInComment.FindString(tail(comment))
		}
		switch {
		case isEmpty && l.remark == noRole && !inGoal && (len(lines) > 0 || !namesSize(comment)):
			l.spaced = l.spaced || strings.Trim(content, " \t,;") == ""
			continue
		case isEmpty:
			l.text, l.remark, l.commented = unquote(comment), noRole, true
		case l.remark == surelyGoal && (goalName(comment) != "" || isBoard(unlabelled(tail(comment)))):
			last, l.remark = append(last, line{number: l.number, text: unquote(tail(comment)), commented: true}), noRole
		}
		if tokenCount += max(countTokens(l.text), 1) + strings.Count(l.text, "/"); tokenCount > maxTokens || len(lines) > maxLines {
			return nil, ErrTooLarge
		}
		lines, l.spaced = append(lines, l), false
	}
	return append(lines, last...), nil
}

var (
	sizeInComment = regexp.MustCompile(`\b\d+ ?x ?\d+\b(?: ?:$)?`)
	failedFormula = regexp.MustCompile(`^(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)`)
	fence         = regexp.MustCompile("^\\s*```[^ ,`]*\\s*$")
	quoted        = regexp.MustCompile("\"\"\"|'''|[\"'`]([^\"'`]*[\"'`])?")
)

// cutComment cuts at "#", and at "//" before a word. Before a number, "//" could as
// well be parting two rows. A failed formula must not hide the rest of its row.
func cutComment(text string, hashIsBlank bool) (content, comment string) {
	if before, after, found := strings.Cut(text, "#"); found && !failedFormula.MatchString(after) && (!hashIsBlank || !hashInRow(text)) {
		text, comment = before, strings.TrimLeft(after, "#")
	}
	if before, after, _ := strings.Cut(text, "//"); hasName(firstToken(after)) {
		return before, after
	}
	return text, comment
}

func unlabelled(text string) string { return unquote(text[strings.LastIndexAny(text, ":=")+1:]) }

func hashInRow(text string) bool {
	return strings.Contains(unlabelled(text), "#") && isRow(unlabelled(text), nil)
}

// hashAsBlank reports whether a "#" among cells can be the blank, as no other is
// spelled. That is certain unless each opens its line, as a comment would.
func hashAsBlank(text string) (possible, certain bool) {
	for l := range strings.Lines(text) {
		before, _, found := strings.Cut(l, "#")
		if cells := unlabelled(before); (spellsBlank(cells) || strings.Contains(cells, ",,")) && !hasName(withoutCode(cells)) {
			return false, false
		} else if found && hashInRow(l) {
			possible, certain = true, certain || strings.TrimSpace(before) != ""
		}
	}
	return possible, certain
}

// withLetterAsBlank writes "_" for a letter past F that stands among numbers, as in "4 G 6" and "4G6".
// Of several such letters it takes the last, since titles come first.
func withLetterAsBlank(text string) string {
	letterIn := func(token string) string {
		letter := strings.Trim(token, hexDigits)
		if isLetter(letter) && isWord(letter) && (letter == token || len(token) > 2 && strings.ContainsAny(token, digits)) {
			return letter
		}
		return ""
	}
	isApart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	blank := ""
	for l := range strings.Lines(text) {
		if l, _ = cutComment(l, false); strings.ContainsAny(l, digits) {
			for token := range strings.FieldsFuncSeq(l, isApart) {
				blank = cmp.Or(letterIn(token), blank)
			}
		}
	}
	if blank == "" {
		return text
	}
	var marked strings.Builder
	for rest := text; rest != ""; {
		token := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return !isApart(r) }))]
		next := strings.TrimLeftFunc(rest[len(token):], isApart)
		piece := rest[:len(rest)-len(next)]
		if rest = next; letterIn(token) == blank && !strings.HasPrefix(strings.TrimLeft(piece[len(token):], " "), "=") {
			piece = strings.Replace(piece, blank, "_", 1)
		}
		marked.WriteString(piece)
	}
	return marked.String()
}

// unquote turns quotes into spaces, and a pair around nothing into the blank.
func unquote(text string) string {
	if !strings.ContainsAny(text, "\"'`") || fence.MatchString(text) {
		return text
	}
	return quoted.ReplaceAllStringFunc(strings.ReplaceAll(text, "```", "   "), func(pair string) string {
		switch inside := strings.Trim(pair, "\"'`"); {
		case inside == "" && len(pair) != 2:
			return strings.Repeat(" ", len(pair))
		case strings.Trim(inside, " ") == "":
			return "_" + inside + " "
		default:
			return " " + inside + " "
		}
	})
}

// isDecoration reports whether a line is empty, an empty row, a table's rule or
// a Markdown fence. One mark alone is the blank of a board in one column.
func isDecoration(text string) bool {
	marks := strings.Trim(text, " \t,;|/")
	return strings.Trim(marks, " \t,;|/-_*.=+:~") == "" && (len(marks) != 1 || strings.ContainsAny(marks, "=+:~")) ||
		strings.HasPrefix(marks, "```") && fence.MatchString(text)
}

// tokens yields what stands between separators and brackets.
func tokens(text string) iter.Seq[string] { return strings.FieldsFuncSeq(text, endsToken) }

func endsToken(r rune) bool {
	return r <= ' ' && unicode.IsSpace(r) || (r < '0' || r > '9') && strings.ContainsRune(",;|/"+brackets, r)
}

// nextToken finds the first token at or after from. It is empty at the end of the text.
func nextToken(text string, from int) (start, end int) {
	rest := strings.TrimLeftFunc(text[from:], endsToken)
	return len(text) - len(rest), len(text) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return !endsToken(r) }))
}

func firstToken(text string) string {
	start, end := nextToken(text, 0)
	return text[start:end]
}

// countIf counts the tokens that pass a test.
func countIf(text string, test func(string) bool) (count int) {
	for token := range tokens(text) {
		if test(token) {
			count++
		}
	}
	return count
}

func countTokens(text string) int  { return countIf(text, func(string) bool { return true }) }
func hasSeveral(text string) bool  { return countTokens(text) > 1 }
func spellsBlank(text string) bool { return countIf(text, isBlank) > 0 }

// strayWord is the error for a line that has a word among its cells.
func (l line) strayWord() error {
	words := slices.Collect(tokens(l.text))
	at := max(0, slices.IndexFunc(words, isWord))
	return fmt.Errorf("line %d has %s, which is neither a tile's number nor a blank", l.number, quote(append(words, l.text)[at]))
}
