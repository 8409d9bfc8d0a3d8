package boardtext

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// This file cuts apart two boards that stand in one block: at an arrow, side by side, or one above the other.

var arrowShape = regexp.MustCompile(`<[-=]+>|<=+|<--+|\B<$|(-*|=*|~*)>+`)

// cutArrow cuts at the first "==>", "->" or the like. "Vec<u8>" and Python's prompt have none.
func cutArrow(text string) (before, arrow, after string) {
	at := arrowShape.FindStringIndex(text[:strings.LastIndexAny(text, "<>=-")+1])
	if at == nil || strings.Contains(text[:at[0]], "<") || strings.HasPrefix(strings.TrimSpace(text), ">>>") {
		return text, "", ""
	}
	return text[:at[0]], text[at[0]:at[1]], text[at[1]:]
}

func isArrow(text string) bool {
	before, arrow, after := cutArrow(text)
	return arrow != "" && strings.TrimSpace(before+after) == ""
}

func pointsOn(text string) bool { return isArrow(text) && !strings.Contains(text, "<") }

// stackAtArrow gives an arrow a line of its own, with the board on its left above
// it and the board on its right below it.
func stackAtArrow(lines []line) ([]line, error) {
	at := slices.IndexFunc(lines, func(l line) bool {
		before, arrow, _ := cutArrow(l.text)
		if arrow == "" || l.commented {
			return false
		}
		s := runScanner{text: before, bare: withoutCode(before)}
		_, _, hasCells := s.next(0)
		return hasCells || !hasName(s.bare) || isRow(before, nil) // in "start -> 1 2 3" the arrow only ends a label
	})
	if at < 0 {
		return lines, nil
	}
	before, arrow, after := cutArrow(lines[at].text)
	between := gutter{column: len(before), width: len(arrow)}
	if cells := strings.TrimRight(before, " "); strings.TrimRight(cells, "\t,;") != cells {
		between.separator, between.separators = cells[len(cells)-1:], strings.Count(cells, cells[len(cells)-1:])
	}
	from, to := 0, len(lines)
	if (isDecoration(before) || isDecoration(after)) && (at == 0 || !between.straddledBy(lines[at-1].text)) {
		from, to = at, at+1 // the boards stand one above the other
	}
	left, right, uncut := cutEach(lines[from:to], between.cut)
	if uncut != 0 {
		return nil, fmt.Errorf("cannot tell where the board ends and the goal begins on line %d; "+
			"line both tables up around the arrow, or put it on a line between them", uncut)
	}
	return slices.Concat(lines[:from], left, []line{{number: lines[at].number, text: arrow}}, right, lines[to:]), nil
}

// cutEach parts lines into two columns, or gives the number of a line that it cannot cut.
func cutEach(lines []line, cut func(string) (string, string, bool)) (left, right []line, uncut int) {
	for _, l := range lines {
		before, after, ok := cut(l.text)
		if !ok {
			return nil, nil, l.number
		}
		if l.remark = noRole; !isDecoration(before) {
			left = append(left, l.with(before))
		}
		if !isDecoration(after) {
			right = append(right, l.with(after))
		}
	}
	return left, right, 0
}

// gutter is the room between two tables, known from the line with the arrow. In a
// spreadsheet the arrow has a cell of its own, after some separators.
type gutter struct {
	column, width, separators int
	separator                 string
}

func (g gutter) cut(text string) (left, right string, ok bool) {
	if left, arrow, right := cutArrow(text); arrow != "" {
		return left, right, true
	}
	switch isTitle := !isRow(withoutCode(text), nil) || namesColumns(text) || hasName(text) && countIf(text, isNumber) == 1; {
	case g.separators > 0 && strings.Count(text, g.separator) > g.separators:
		return cutAfter(text, g.separator, g.separators)
	case g.straddledBy(text):
		return text[:g.column], text[g.column+g.width:], true
	case isTitle || len(strings.TrimRight(text, " \t")) <= g.column:
		return text, "", true
	}
	return cutAtWidestGap(text)
}

// straddledBy reports whether text is empty where the arrow stands, and goes on after it.
// A short arrow needs room on its left too, or any space between cells would do.
func (g gutter) straddledBy(text string) bool {
	start, end := g.column-max(0, min(1, 3-g.width)), g.column+max(2, g.width)
	return start >= 0 && len(text) > end && strings.Trim(text[start:end], " ") == "" && strings.TrimSpace(text[end:]) != ""
}

func cutAfter(text, separator string, times int) (left, right string, ok bool) {
	for right = text; times > 0; times-- {
		_, right, _ = strings.Cut(right, separator)
	}
	return text[:len(text)-len(right)], right, true
}

// cutAtWidestGap serves tables that were typed without lining them up.
func cutAtWidestGap(text string) (left, right string, ok bool) {
	widest, width := 0, 0
	for at := len(text) - len(strings.TrimLeft(text, " \t")); at < len(text); at++ {
		if text[at] == ' ' || text[at] == '\t' {
			width++
			continue
		}
		if ok = width > widest || ok && width < widest; width > widest {
			widest, left, right = width, text[:at-width], text[at:]
		}
		width = 0
	}
	return left, right, ok
}

func cutAtMiddleSeparator(text string) (left, right string, ok bool) {
	if at := strings.IndexAny(text, "|;,\t"); at >= 0 {
		return cutAfter(text, text[at:at+1], (strings.Count(text, text[at:at+1])+1)/2)
	}
	return "", "", false
}

func cutAtMiddleToken(text string) (left, right string, ok bool) {
	start, end := 0, 0
	for range countTokens(text)/2 + 1 {
		start, end = nextToken(text, end)
	}
	left = strings.TrimRight(text[:start], openers+" ")
	return left, text[len(left):], true
}

// halves cuts a block that is no board into two that are: side by side, or one above
// the other. A wrong cut cannot pass, since each half must hold every tile once.
func (b block) halves(hint Hint, notOne error) ([]block, error) {
	beside := func(cut func(string) (string, string, bool)) [2][]line {
		size := b.rows[:0]
		if countTokens(b.rows[0].text) == 1 && parseSize(b.rows[0].text).first > 0 {
			size = b.rows[:1]
		}
		left, right, _ := cutEach(b.rows[len(size):], cut)
		return [2][]line{slices.Concat(size, left), right}
	}
	cuts := [][2][]line{beside(cutAtWidestGap)}
	spaced := slices.IndexFunc(b.rows[1:], func(l line) bool { return l.spaced }) + 1
	for _, at := range slices.Compact([]int{spaced, (len(b.rows) + 1) / 2, 1, len(b.rows) - 1}) {
		cuts = append(cuts, [2][]line{b.rows[:at], b.rows[at:]})
	}
	for _, cut := range append(cuts, beside(cutAtMiddleSeparator), beside(cutAtMiddleToken)) {
		if len(cut[0])*len(cut[1]) == 0 || len(b.rows) > 1000 { // two of the largest boards have fewer
			continue
		}
		first, second := block{b.labels, paired(cut[0])}, block{rows: paired(cut[1])}
		board, err := first.board(hint)
		if err != nil || board.Cells() == 1 {
			continue
		}
		own, next := block{labels: b.labels}.roles()
		if _, err = second.board(hint.For(board)); err == nil && own > noRole && next == noRole && !b.labels[len(b.labels)-1].inline {
			return nil, errWhich // "Goal" may be the first board's label, or a title of both
		} else if err == nil {
			return []block{first, second}, nil
		} else if board.Cells() > 4 && len(cut[0]) == len(cut[1]) && len(b.rows) > 1 {
			notOne = fmt.Errorf("%w; taking the second as the goal, %w", ErrSeveral, err)
		}
	}
	if holdsSeveral(b.rows) {
		notOne = ErrSeveral
	}
	return nil, notOne
}

// holdsSeveral spots three boards or more, or two below their count. It only chooses an error.
func holdsSeveral(rows []line) bool {
	ones, fives := 0, 0
	for _, l := range rows {
		ones += countIf(l.text, func(cell string) bool { return strings.TrimLeft(cell, "0") == "1" })
		fives += countIf(l.text, func(cell string) bool { return strings.TrimLeft(cell, "0") == "5" })
	}
	return min(ones, fives) > 2 || min(ones, fives) == 2 && strings.TrimSpace(rows[0].text) == "2" ||
		len(rows) > 2 && isBoard(rows[len(rows)-1].text) && isBoard(rows[len(rows)-2].text)
}
