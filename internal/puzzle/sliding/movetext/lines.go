package movetext

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"slidesolver/internal/puzzle/sliding"
)

// answer reads one list of moves in one pass.
type answer struct {
	*game
	form form
	// written counts the words or runs that were moves, and lines the lines that had any.
	written, lines int
	// stated is the length that the text gives, or noNumber.
	stated int
	// item is the number of the last item of a numbered list, or noNumber, and itemStart the count there.
	item, itemStart int
	// arrows counts the "→" since the last move, which may be moves or a separator.
	arrows int
	// bracket and quote are what written was where an open one began, or noNumber.
	bracket, quote int
	// isApart says that a line or a bracket has opened since the last move, and
	// hasEnded that the list is over, so that a move would begin another.
	isApart, hasEnded bool
	// labels counts the lines that may have one, which are slow to read.
	labels int
	// columns is set once a table's header has been read.
	columns *columns
}

const noNumber = -1

// readAnswer also reports whether the text holds any moves, even if it cannot be read to its end.
func (r *reading) readAnswer(m mark) (game Game, hasMoves bool, err error) {
	text := r.plain(m.text)
	first, rest, _ := strings.Cut(text[len(opening(text))-len(strings.TrimLeft(opening(text), "\uFEFF \t\r\n")):], "\n")
	if length, isNumber := asNumber(strings.TrimSpace(opening(first))); isNumber && len(first) <= reach {
		// Above tiles, a number is one more of them, unless it counts them and stands apart or is no move.
		steps := r.steps
		a, err := r.readLines(m.label, rest, length)
		if a.count > 0 && (a.bare == 0 || err == nil && length > 1 && (a.lines == 1 || a.byBlank.IsLegal() || !r.canTap(length))) {
			return a.conclude(err)
		}
		r.steps = steps
	}
	a, err := r.readLines(m.label, text, noNumber)
	return a.conclude(err)
}

func (r *reading) canTap(number int) bool {
	replay := sliding.NewReplay(r.problem, 0)
	replay.Tap(sliding.Tile(number), sliding.AnyWay)
	return replay.IsLegal()
}

func (a *answer) conclude(err error) (game Game, hasMoves bool, _ error) {
	if err == nil {
		game, err = a.settle()
	}
	// Numbers that cannot be read are most often a board.
	return game, a.count > 0 && (err == nil || a.bare == 0), err
}

func (r *reading) readLines(label, text string, stated int) (*answer, error) {
	a := &answer{game: r.newGame(), stated: stated, item: noNumber, bracket: noNumber}
	if err := a.readLabel(label); err != nil {
		return a, err
	}
	inLastLine := 0
	for line := range strings.Lines(text) {
		before, writtenBefore := a.count, a.written
		a.isApart, a.quote = true, noNumber
		// An empty line parts the items of a list, but also two whole answers.
		a.hasEnded = a.hasEnded || inLastLine > 1 && a.item == noNumber && strings.TrimSpace(opening(line)) == ""
		err := cmp.Or(a.readLine(line), a.spend(4))
		if err == nil && (a.count == before || a.form == inArrows) {
			err = a.takeArrows()
		}
		if err != nil {
			return a, err
		}
		a.lines, inLastLine = a.lines+min(a.count-before, 1), a.written-writtenBefore
	}
	switch {
	case a.arrows > 0:
		return a, errArrows
	case a.count == 0 && strings.Contains(text, ">"):
		return a, notAMove(0, ">")
	case a.count == 0 && a.labels > 0 && a.stated == noNumber && hasProse(text):
		return a, errors.New("the text has a label, but no moves")
	case a.stated != noNumber && a.stated != a.count && a.stated != a.written:
		return a, fmt.Errorf("the text gives its length as %d, but the number of moves in it is %d; correct the length or leave it out", a.stated, a.count)
	}
	return a, nil
}

// hasProse reports a word that would have been refused anywhere but in a label.
func hasProse(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(opening(text), isSeparator), func(word string) bool { return roleOf(word) == unknown })
}

const moverWords = `(?:(blank|empty|space|gap|hole)(?: (?:tile|space|cell|square))?|tiles?|pieces?)`

var (
	lengthLabel  = regexp.MustCompile(`(?i)length|count|number|total|cost|depth`)
	unclearLabel = regexp.MustCompile(`(?i)\b(up|right|down|left|[udlr]+)\b|[↑↓←]|^\W*(step|move|action)?\W*\d*\W*$`)
	// A label says what moves only in so many words, for "the tile puzzle" and "to free tile 5" do not.
	moverLabel = regexp.MustCompile(`(?i)\b` + moverWords + `(?:'s|')?[ _-](?:to )?(?:mov|slid|direction|go|path|number)` +
		`|\b(?:mov|slid|direction|path)[a-z]* (?:of |for |by )?(?:the |each )?` + moverWords + `\W*$` +
		`|(?:^|\()\W*` + moverWords + `\W*$`)
)

// readLabel takes in what a label or a column's name says moves.
func (a *answer) readLabel(label string) error {
	if label == "" {
		return nil
	}
	switch found := a.match(moverLabel, label); {
	case found == nil:
		return nil
	case found[1]+found[2]+found[3] != "":
		return a.nameMover(sliding.BlankNotation)
	default:
		return a.nameMover(sliding.TileNotation)
	}
}

// readLine takes off a label, such as "Solution:" or "length =", and reads what follows it.
func (a *answer) readLine(line string) error {
	const spareLabels = 1000
	start := opening(line)
	if strings.ContainsAny(start, ":=|") {
		a.labels, a.work = a.labels+1, a.work+len(start)
	}
	if a.labels > a.written+a.arrows+spareLabels {
		return errors.New("the text has over 1,000 lines with a label and no move; give one list of moves")
	}
	if strings.Contains(start, "|") && len(line) <= longestRow {
		if isRow, err := a.readRow(line); isRow {
			return err
		}
	}
	label := ""
	if at := strings.IndexAny(start, ":="); at >= 0 && !unclearLabel.MatchString(line[:at]) {
		label, line = line[:at], line[at+1:]
	}
	length, isLength := asNumber(strings.TrimSuffix(strings.TrimSuffix(strings.Trim(opening(line), "*. \t\r\n"), " moves"), " steps"))
	isCounted := strings.HasSuffix(strings.TrimRight(label, "* "), "s") && roleOf(label) != aTile || label != "" && lengthLabel.MatchString(label)
	switch {
	case isLength && len(line) <= reach && (isCounted || a.stated == noNumber && a.count > 0 && !a.namesTiles()):
		a.stateLength(length)
		return nil
	case label != "" && a.count > 0 && roleOf(label) != aTile && roleOf(label) != theBlank:
		return fmt.Errorf("the label %s comes after %d moves; give one list of moves, and nothing after it", quote(label), a.count)
	}
	return cmp.Or(a.readLabel(label), a.readWords(line))
}

// stateLength takes in a length, which stands before the moves or after them.
func (a *answer) stateLength(length int) { a.stated, a.hasEnded = length, a.count > 0 }

const longestRow = 1 << 16

// columns says where a Markdown table has its tiles and its moves, or has noNumber. Others, such as the boards on the way, are not read.
type columns struct{ tile, move int }

var (
	tileHeader      = regexp.MustCompile(`(?i)^\W*(?:moved )?(?:tile|piece)(?: moved| number| to move| slid)?\W*$`)
	directionHeader = regexp.MustCompile(`(?i)\bdir(ection)?\b|\bway\b`)
	moveHeader      = regexp.MustCompile(`(?i)^\W*(?:\w+ )?(?:move|action|slide)s?(?: \(.*)?[ *]*$`)
)

// readRow reads a table's header, or a row beneath one.
func (a *answer) readRow(line string) (isRow bool, err error) {
	a.work += len(line) / 8
	cells := strings.SplitN(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|", 32)
	if a.count+a.arrows > 0 && a.columns == nil {
		return false, nil
	} else if a.columns == nil {
		return a.readHeader(cells)
	}
	if max(a.columns.tile, a.columns.move) >= len(cells) {
		return true, fmt.Errorf("the table's row %s lacks a column", quote(line))
	}
	text := ""
	if at := a.columns.move; at != noNumber {
		text = cells[at]
	}
	if at := a.columns.tile; at != noNumber {
		if _, isItem := asNumber(strings.TrimSpace(text)); isItem { // the column "Move" may only count them
			text = ""
		}
		text = cells[at] + " " + text
	}
	return true, cmp.Or(a.readWords(text), a.takeArrows())
}

func (a *answer) readHeader(cells []string) (isHeader bool, err error) {
	find := func(name *regexp.Regexp) (last int) {
		last = noNumber
		for at, cell := range cells {
			if a.match(name, opening(cell)) != nil {
				last = at
			}
		}
		return last
	}
	c := columns{find(tileHeader), find(directionHeader)}
	if c.move == noNumber {
		c.move = find(moveHeader)
	}
	if c.tile == noNumber && c.move == noNumber || slices.ContainsFunc(cells, opensWithMove) {
		return false, nil
	}
	if a.columns = &c; c.move != noNumber {
		err = a.readLabel(opening(cells[c.move]))
	}
	if a.mover == sliding.BlankNotation {
		c.tile = noNumber // which is only the one that the blank changes places with
	} else if c.tile != noNumber {
		a.mover = sliding.TileNotation
	}
	return true, err
}
