package boardtext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// block is a run of rows, with the labels and titles that stand before it.
type block struct{ labels, rows []line }

// cutter gathers blocks.
type cutter struct {
	blocks []block
	block
}

// cutBlocks parts words from cells. The labels after the last row belong to no block.
func cutBlocks(lines []line) (blocks []block, below []line) {
	c, depth := cutter{}, 0
	isAlone := len(slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.commented })) == 1
	for at, l := range lines {
		depth += depthOf(l.text)
		isHeading := namesColumns(l.text) || l.commented && namesSize(l.text)
		if isRow(l.text, lines[at+1:]) && !isHeading || len(c.rows) > 0 && isRow(l.text, lines[at-1:]) {
			c.addRow(l.with(withoutCode(l.text)))
		} else if cells, opensBoth := opensTwoTables(l.text, lines[at+1:]); opensBoth {
			c.addLabel(l.with(strings.Join(wordsIn(l.text), " ")))
			c.addRow(l.with(cells))
		} else {
			c.addWords(l, isAlone && !l.commented)
		}
	}
	if len(c.rows) > 0 {
		c.blocks, c.labels = append(c.blocks, c.block), nil
	}
	for at := 0; depth == 0 && at < len(c.blocks); at++ { // a call may open before one label and close after another
		c.blocks[at].rows = paired(c.blocks[at].rows)
	}
	return c.blocks, c.labels
}

// opensTwoTables gives the cells of "Start: 2 8 3  Goal: 1 2 3", if the line below goes on with both.
func opensTwoTables(text string, below []line) (cells string, ok bool) {
	if _, second := rolesIn(text); second == noRole || len(below) == 0 || !isRow(below[0].text, nil) {
		return "", false
	}
	cells = labelWord.ReplaceAllStringFunc(text, func(word string) string { return strings.Repeat(" ", len(word)) })
	return cells, countTokens(cells) > 3 && countTokens(cells) == countTokens(below[0].text)
}

// addLabel opens the next block, unless there are no cells yet, or only a size.
func (c *cutter) addLabel(l line) {
	if !anyLine(c.rows, func(text string) bool { return firstToken(text) != "" }) {
		c.rows = nil
	} else if len(c.rows) > 1 || parseSize(c.rows[0].text).cells() < 2 || isArrow(l.text) {
		c.blocks, c.block = append(c.blocks, c.block), block{}
	}
	c.labels = append(c.labels, l)
}

func (c *cutter) addRow(l line) {
	if len(c.rows) > 0 && c.rows[0].commented != l.commented {
		c.addLabel(line{number: l.number, commented: true})
	}
	c.rows = append(c.rows, l)
}

// addWords takes a line that has words: a title, labels with cells after each, or a
// row with a slip in it, which a later stage names.
func (c *cutter) addWords(l line, alone bool) {
	s := runScanner{text: l.text, bare: withoutCode(l.text), isTitle: readsAsTitle(l.text), alone: alone}
	start, end, found := s.next(0)
	if !found {
		own, _ := rolesIn(l.text)
		mayBeNextRow := isBoardToken(firstToken(s.bare)) || !hasName(s.bare) && countIf(s.bare, isNumber) > 0
		if l.commented || s.isTitle && (len(c.rows) == 0 || own != noRole || !mayBeNextRow) {
			c.addLabel(l)
		} else {
			c.addRow(l.with(s.bare))
		}
		return
	}
	for from := 0; found; {
		label := s.label(from, start)
		own, _ := rolesIn(label)
		size := sizePrefix.FindString(tail(s.text[from:start]))
		switch {
		case l.commented && (own != surelyGoal || end < len(l.text)):
			return // a board that was commented out
		case size != "":
			c.addLabel(l.with(strings.TrimSuffix(s.text[from:start], size)))
			c.addRow(l.with(size))
		case own != noRole || isMarked(s.bare[from:start]) && (len(c.rows) == 0 || !rowName.MatchString(label)):
			c.addLabel(line{number: l.number, text: label, commented: l.commented, inline: true})
		case !isMarked(s.bare[from:start]):
			start = from
		}
		row := l.with(s.bare[start:end])
		if from == 0 {
			row.text = strings.Repeat(" ", start) + row.text // the rows below line up with it
		}
		from = end
		if start, end, found = s.next(from); found || from == len(l.text) {
			c.addRow(row)
		} else {
			c.addRowAndWords(row, s.bare[from:])
		}
	}
}

// addRowAndWords takes a row with words after it, as in "1 2 3 0 (goal)".
func (c *cutter) addRowAndWords(row line, words string) {
	switch own, _ := rolesIn(words); {
	case own == noRole || strings.ContainsAny(words, digits):
		c.addRow(row.with(row.text + words))
	case strings.ContainsAny(words, ":=") || goalName(words) != "":
		c.addRow(row)
		c.addLabel(row.with(words))
	default:
		row.remark = own
		c.addRow(row)
	}
}

// runScanner finds the runs of cells in a line with words. Its bare text has
// spaces in place of the names of calls.
type runScanner struct {
	text, bare     string
	isTitle, alone bool
}

// next finds the first run, at or after from, that could be part of a board.
func (s runScanner) next(from int) (start, end int, found bool) {
	start = from
	for at := from; ; {
		first, last := nextToken(s.bare, at)
		token := s.bare[first:last]
		isCells := token != "" && (isBoardToken(token) || len(token) == 4 && isCompact(token))
		if mark := strings.LastIndexAny(token, ":=>"); mark >= 0 && !isCells {
			last -= len(strings.TrimLeft(token[mark+1:], "*")) // cells may follow "**goal:**" at once
		} else if isCells && (!isWord(token) || !strings.HasPrefix(s.bare[last:], " =")) {
			at = last
			continue
		}
		if end = first; token != "" {
			end = start + len(strings.TrimRight(s.bare[start:first], "( "))
		}
		if found = s.couldBeBoard(from, start, end); found || token == "" {
			return start, end, found
		}
		start, at = last, last
	}
}

// label is the words before a run, or else the name of the call around it.
func (s runScanner) label(from, start int) string {
	if start == from {
		start, _ = nextToken(s.bare, start)
	}
	return tail(s.text[from:start])
}

// couldBeBoard tells a board, or its first row, from the numbers of a title. The more
// that its label promises, the fewer cells it takes, so that a slip is reported and not skipped.
func (s runScanner) couldBeBoard(from, start, end int) bool {
	run := s.bare[start:end]
	numbers, length := countIf(run, isNumber), len(strings.Join(slices.Collect(tokens(run)), ""))
	isValue := end == len(s.bare) && (isMarked(tail(s.bare[from:start])) || start == 0) // as in "name: run"
	if numbers >= 6 || numbers >= 3 && !s.isTitle || isValue && (opensList(run) || s.alone && from == 0 && length > 0) {
		return true
	} else if length < 2 {
		return false
	}
	switch own, _ := rolesIn(s.label(from, start)); {
	case own == surelyGoal && length >= 6, isValue && (own == surelyGoal || own == surelyStart) && (length > 2 || countTokens(run) > 1):
		return true
	case own != noRole && (len(firstToken(run)) > 8 || isValue && len(firstToken(run)) == 8): // in "Start 20240115" it is a date
		return true
	}
	return (length >= 6 || countTokens(run) >= 4) && isBoard(run)
}

// isRow reports whether text is cells, a size or brackets, with no word. "A" and
// "face" are hexadecimal only among others like them.
func isRow(text string, beside []line) bool {
	hasTwin := len(beside) > 0 && countTokens(beside[0].text) == 1 && len(firstToken(beside[0].text)) == len(firstToken(text))
	if name := strings.TrimSpace(text); len(name) == 1 && isWord(firstToken(name)) {
		return hasTwin && isHexDigit(name)
	}
	amongOthers := hasTwin || strings.ContainsAny(text, "/"+digits)
	return countIf(text, func(token string) bool { return !isBoardToken(token) && (!amongOthers || !isCompact(token)) }) == 0
}

// board reads the block as one board, and checks that no title was part of it.
func (b block) board(hint Hint) (sliding.Board, error) {
	board, err := readSized(b.rows, hint)
	if title := b.labels[max(0, len(b.labels)-1):]; err != nil && anyLine(title, namesColumns) {
		if board, err := readSized(slices.Concat(title, b.rows), hint); err == nil {
			return board, nil
		}
	}
	at := slices.IndexFunc(b.labels, func(l line) bool { return hintsAtOtherShape(l.text, board.Shape) })
	if at >= 0 && len(b.rows) == 1 && hint.Width == 0 {
		if _, notFlat := readSized(b.rows, Hint{Width: board.Cells()}); notFlat == nil {
			return board, phrase.Errorf("line %d may mean another shape than %s; write the board in rows, or give %s", b.labels[at].number, board.Shape, phrase.Field("width"))
		}
	}
	if len(b.labels) > 0 {
		err = cmp.Or(checkTitle(b.labels[len(b.labels)-1], board), err)
	}
	return board, err
}

// hintsAtOtherShape spots a title such as "width=8" above 16 cells.
func hintsAtOtherShape(title string, shape sliding.Shape) bool {
	isSide := func(side int) bool { return side > 1 && side < shape.Cells() && shape.Cells()%side == 0 }
	numbers := numbersIn(title)
	return slices.ContainsFunc(numbers, isSide) && !slices.Contains(numbers, shape.Width) && aboutShape.MatchString(tail(title))
}

func isBoard(text string) bool {
	_, err := readSized([]line{{text: text}}, Hint{})
	return err == nil
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

var (
	labelWord    = regexp.MustCompile(`\pL{2,}[:=]?`)
	rowName      = regexp.MustCompile(`(?i)^\W*(row\W*)?\d+\W*$`)
	sizePrefix   = regexp.MustCompile(`\b\d+ ?[xX] ?\d+ ?:$`)
	oneOfASeries = regexp.MustCompile(`[ #]\d+\W*$`)
	aboutShape   = regexp.MustCompile(`(?i)^[\d\W]+$|\d ?(x|by) ?\d|size|shape|rows|cols|columns|height|width|\b[whnm] ?=`)
)

// tail is as much of a label as is ever read, which bounds the work on long junk.
func tail(label string) string {
	label = strings.TrimRight(label, " ")
	return label[max(0, len(label)-120):]
}

// isMarked reports whether a label ends as "start:" and "int[][] tiles =" do.
func isMarked(label string) bool {
	label = strings.TrimRight(label, " *")
	return strings.HasSuffix(label, "<-") || strings.TrimRight(label, ":=>") != label && !isArrow(label)
}

// hasName reports whether text has two letters in a row, as a slip in a row seldom has.
func hasName(text string) bool {
	return slices.ContainsFunc(wordsIn(tail(text)), func(word string) bool { return len(word) > 1 && isWord(word) })
}

// opensList tells "b = [" and "b = (" from the title "Size: (3, 3)".
func opensList(text string) bool { return strings.ContainsAny(text, "[{") || depthOf(text) > 0 }

// readsAsTitle allows a title its few numbers, as in "Level 3 of 20, 18/07/2016".
func readsAsTitle(text string) bool {
	text = strings.ReplaceAll(text, "/", "_")
	return countIf(text, isNumber) <= 2 || countIf(text, isNumber) <= countIf(text, isWord) && !opensList(text)
}

// namesColumns spots a spreadsheet's "A B C", which could pass for hexadecimal cells.
func namesColumns(text string) bool {
	letters := strings.ToLower(strings.Join(wordsIn(tail(text)), ""))
	return letters != "" && strings.HasPrefix(hexDigits[len(digits):], letters) && !strings.ContainsAny(text, digits+brackets)
}

// checkTitle refuses a title that is rather the first row, with a slip in it. The board is
// the one below, or empty if that could not be read. The rows below can only pass for a
// whole board if the lost row had the highest tiles.
func checkTitle(title line, board sliding.Board) error {
	text, numbers := strings.ReplaceAll(title.text, "/", "_"), numbersIn(title.text)
	isRow := countIf(text, isNumber) > countIf(text, isWord) || countIf(text, isWord) > 1 && !strings.ContainsFunc(text, unicode.IsLetter)
	if cells, width := board.Cells(), board.Width; cells > 0 {
		fitsLostRow := !slices.ContainsFunc(numbers, func(n int) bool { return n != 0 && (n < cells || n >= cells+width) })
		isNumbered := len(numbers) == 1 && hasName(firstToken(text)) && len(numbersIn(firstToken(text))) == 0 // as "Level 4" is
		looksLikeRow := !hasName(text) && countTokens(text) == width && len(numbers) > 0
		isRow = fitsLostRow && (2*len(numbers) >= width && !isNumbered || looksLikeRow) || looksLikeRow && 2*countIf(text, isNumber) > width
	}
	if isRow && !title.inline && !title.commented {
		return title.strayWord()
	}
	return nil
}

func numbersIn(title string) (numbers []int) {
	for _, run := range strings.FieldsFunc(tail(title), func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := parseNumber(run)
		numbers = append(numbers, number)
	}
	return numbers
}
