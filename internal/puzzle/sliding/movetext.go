package sliding

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What people put around and between moves, besides white space. U+FEFF is a
// byte-order mark, and U+FE0F makes an arrow an emoji.
const moveSeparators = ",;:|/.[](){}\"'`*_$>•–—⇒‘’“”\uFEFF\uFE0F"

// fillers are the words that may stand among moves and say nothing about them.
const fillers = " # ## ### move moves step steps action then and go slide the blank empty space tile " +
	"solution solved optimal final answer path sequence is in "

// ReadMove plays one entry of a list: a direction, its first letter, an arrow or a tile's number.
func (r *Replay) ReadMove(word string) error {
	word = strings.TrimSpace(word)
	if move, rest, ok := cutDirection(word); ok && rest == "" {
		return r.play(step{number: noNumber, direction: move}, 1)
	}
	if number, rest, ok := cutNumber(word); ok && rest == "" {
		return r.play(step{number: number}, 1)
	}
	if move, rest, ok := cutArrow(word); ok && strings.TrimPrefix(rest, "\uFE0F") == "" {
		return r.play(step{number: noNumber, direction: move}, 1)
	}
	return notAMove(r.read, word)
}

// ReadText plays moves written as "ULDR", "R2D3", "up, left", "↑←", "5 8 7" or "tile 5 up". Digits
// right after a direction repeat it; elsewhere they name a tile. The list may be
// numbered, fenced, labelled, in bold, or come with its length. What is unclear is an error.
func (r *Replay) ReadText(text string) error {
	t := &moveText{play: r.play, pause: r.Pause, stated: noNumber, item: noNumber}
	if first, rest, _ := strings.Cut(strings.TrimLeft(text, "\uFEFF \t\r\n"), "\n"); isLength(first) {
		trial := *t
		trial.play = func(step, int) error { return nil }
		if err := trial.read(rest); trial.stopped != nil {
			return err
		} else if length, _, _ := cutNumber(strings.TrimSpace(first)); err == nil && trial.count > 0 {
			// Above tiles, a number is one more of them, unless it counts them and stands apart or cannot move.
			countsTiles := trial.count == length && length > 1 && (trial.lines == 1 || !r.canTap(length))
			if trial.form != inNumbers || countsTiles {
				t.stated, text = length, rest
			}
		}
	}
	return t.read(text)
}

func isLength(line string) bool {
	_, rest, ok := cutNumber(strings.TrimSpace(line))
	return ok && rest == ""
}

// form is the way that a text writes its moves. It keeps to one.
type form uint8

const (
	inWords form = iota + 1
	inArrows
	inNumbers
)

// moveText reads a text's moves in one pass, and keeps none of them.
type moveText struct {
	play func(s step, times int) error
	// pause is the Replay's, work counts the pieces of text read, and stopped is the error of a pause.
	pause   func() error
	work    int
	stopped error

	form form
	// labels counts the lines that may have one, which are slow to read.
	labels int
	// count is the moves read, written the words or runs that they were, and lines the lines that had any.
	count, written, lines int
	// stated is the length that the text gives, or noNumber.
	stated int
	// item is the number of the last item of a numbered list, or noNumber, and itemStart the count there.
	item, itemStart int
	// arrows counts the "→" since the last move, which may be moves or a separator.
	arrows int
}

// tick counts a piece of work, and pauses after every thousand or so.
func (t *moveText) tick() error {
	if t.work++; t.work%1024 == 0 && t.pause != nil && t.stopped == nil {
		t.stopped = t.pause()
	}
	return t.stopped
}

func (t *moveText) read(text string) error {
	for line := range strings.Lines(text) {
		before := t.count
		err := cmp.Or(t.readLine(line), t.tick())
		if err == nil && (t.count == before || t.form == inArrows) {
			err = t.takeArrows()
		}
		if err != nil {
			return err
		}
		t.lines += min(t.count-before, 1)
	}
	switch {
	case t.arrows > 0:
		return errArrows
	case t.count == 0 && strings.Contains(text, ">"):
		return notAMove(0, ">")
	case t.stated != noNumber && t.stated != t.count && t.stated != t.written:
		return fmt.Errorf("the text gives its length as %d, but the number of moves in it is %d; correct the length or leave it out", t.stated, t.count)
	}
	return nil
}

var (
	errArrows = errors.New(`it is unclear which arrows are moves; write all of the moves as arrows, or none`)

	moveFence    = regexp.MustCompile("^\\s*```([a-z]+)\\s*$")
	markup       = regexp.MustCompile(`^(</?(answer|solution|moves)>|\\(boxed|text)\b)`)
	lengthLabel  = regexp.MustCompile(`(?i)length|count|number|total|cost|depth`)
	unclearLabel = regexp.MustCompile(`(?i)\b(up|right|down|left|[udlr]+)\b|[↑↓←]|^\W*(step|move|action)?\W*\d*\W*$`)
)

// opening is as much of a text as is searched for a label or a next word.
func opening(text string) string { return text[:min(len(text), 200)] }

// readLine takes off a label, such as "Solution:" or "length =", and reads what follows it.
func (t *moveText) readLine(line string) error {
	const spareLabels = 1000
	start := opening(line)
	if strings.ContainsAny(start, ":=`") {
		t.labels++
	}
	if t.labels > t.written+t.arrows+spareLabels {
		return errors.New("the text has over 1,000 lines with a label and no move; give one list of moves")
	}
	if strings.Contains(start, "```") && moveFence.MatchString(start) && strings.Trim(start, "`udlr \r\n") != "" {
		return nil
	}
	label := ""
	if at := strings.IndexAny(start, ":="); at >= 0 && !unclearLabel.MatchString(line[:at]) {
		label, line = line[:at], line[at+1:]
	}
	value := strings.TrimSuffix(strings.TrimSuffix(strings.Trim(line, "*. \t\r\n"), " moves"), " steps")
	isCounted := strings.HasSuffix(strings.TrimRight(label, "* "), "s") || label != "" && lengthLabel.MatchString(label)
	switch {
	case isLength(value) && (isCounted || t.stated == noNumber && (t.form == inWords || t.form == inArrows)):
		t.stated, _, _ = cutNumber(value)
		return nil
	case label != "" && t.count > 0:
		return fmt.Errorf("the label %q comes after %d moves; give one list of moves, and nothing after it", shorten(strings.TrimSpace(label)), t.count)
	}
	return t.readWords(line)
}

func (t *moveText) readWords(line string) (err error) {
	for previous := ""; err == nil && line != ""; err = cmp.Or(err, t.tick()) {
		if char, size := utf8.DecodeRuneInString(line); isMoveSeparator(char) {
			line = line[size:]
			continue
		} else if (char == '<' || char == '\\') && markup.MatchString(opening(line)) {
			line = line[len(markup.FindString(opening(line))):]
			continue
		}
		if move, rest, isArrow := cutArrow(line); isArrow {
			line, err = t.readArrow(move, rest)
			continue
		}
		word, rest := cutWord(line)
		if number, tail, ok := cutNumber(word); ok && tail == "" {
			rest, err = t.readNumber(number, previous, rest)
		} else if isGloss(previous, word) && !strings.HasPrefix(rest, ")") {
			err = fmt.Errorf("it is unclear whether %q and %q are one move or two; spell each move once", previous, word)
		} else if !isFiller(word) && !isGloss(previous, word) {
			err = t.readDirections(word)
		}
		if line = rest; strings.HasPrefix(rest, ",") || strings.HasPrefix(rest, ")") {
			previous = ""
		} else if word != "-" {
			previous = word
		}
	}
	return err
}

func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, func(char rune) bool {
		return isMoveSeparator(char) || char >= utf8.RuneSelf && strings.ContainsRune(arrowMarks, char)
	})
	if end < 0 {
		return text, ""
	} else if end > 1 && strings.HasPrefix(text[end-1:], "</") { // a closing tag is no part of it
		end--
	}
	return text[:end], text[end:]
}

func isMoveSeparator(char rune) bool {
	isCommon := 'A' <= char && char <= 'Z' || 'a' <= char && char <= 'z' || '0' <= char && char <= '9'
	return !isCommon && (unicode.IsSpace(char) || strings.ContainsRune(moveSeparators, char))
}

// isGloss spots a direction beside its own first letter, as in "Down (D)".
func isGloss(first, second string) bool {
	if len(first) == len(second) || min(len(first), len(second)) != 1 {
		return false
	}
	move, rest, ok := cutDirection(first)
	again, restAgain, okAgain := cutDirection(second)
	return ok && okAgain && move == again && rest == "" && restAgain == ""
}

func isFiller(word string) bool {
	_, _, isMove := cutDirection(word)
	return !isMove && (strings.Trim(word, "-") == "" || len(word) < 10 && strings.Contains(fillers, " "+strings.ToLower(word)+" "))
}

// readNumber tells a tile from a length, as in "6 moves" and "6 UURDDD", and from an
// item's number, as in "1. down". It returns the rest of the line.
func (t *moveText) readNumber(number int, previous, rest string) (string, error) {
	ahead := opening(rest)
	next, afterNext := cutWord(strings.TrimLeftFunc(ahead, isMoveSeparator))
	direction, afterDirection, isDirection := cutDirection(next)
	isDirection = isDirection && afterDirection == ""

	mark := strings.TrimLeft(ahead, "*")
	hasStop := len(mark) > 1 && strings.ContainsAny(mark[:1], ".):") && (mark[1] < '0' || mark[1] > '9') && (next != "" || afterNext != "")
	hasDash := next == "-" && len(afterNext) > 1 && unicode.IsLetter(rune(afterNext[1]))
	isMarked := hasStop || hasDash || isDirection && strings.HasPrefix(strings.TrimLeft(ahead, " "), "|") // as an item's number is
	// In "1. 2. 3." the stops only part tiles.
	opensList := t.item == noNumber && t.count == 0 && number <= 1 && (next != "2" || !strings.HasPrefix(afterNext, ". "))
	goesOn := t.item != noNumber && t.count+t.arrows > t.itemStart
	// "Move 1 up" may as well open a list.
	isTile := isOneOf(previous, "tile", "slide") || isOneOf(previous, "move") && !opensList
	switch {
	case strings.HasPrefix(rest, " ") && isOneOf(next, "moves", "steps"):
		t.stated = number
	case isOneOf(previous, "step"), isMarked && (opensList || goesOn && (number == t.item+1 || number == 1)):
		if t.count == t.itemStart {
			if err := t.takeArrows(); err != nil {
				return "", err
			}
		}
		t.item, t.itemStart = number, t.count
	case isMarked && goesOn:
		return "", fmt.Errorf("the list's item %d follows item %d; is one missing?", number, t.item)
	case t.count == 0 && isLetters(next), t.written > 1 && next == "" && isLetters(previous):
		t.stated = number
	case isTile && isDirection && !isMarked && number > 0:
		return rest[len(ahead)-len(afterNext):], t.add(inNumbers, step{number, direction, true}, 1)
	default:
		return rest, t.add(inNumbers, step{number: number}, 1)
	}
	return rest, nil
}

func isOneOf(word string, words ...string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return strings.EqualFold(word, other) })
}

// isLetters spots several moves in one word, as in "DR" and "R2D".
func isLetters(word string) bool {
	_, rest, ok := cutDirection(word)
	return ok && strings.Trim(rest, "0123456789") != "" && strings.Trim(opening(word), "UDLRudlr0123456789") == ""
}

func (t *moveText) readDirections(word string) error {
	// A bad word that is this short, and not in capitals, is more likely one misspelt
	// name than a string of letters, so an error quotes all of it.
	const misspeltUpTo = 8
	first := t.count
	for rest := word; rest != ""; {
		move, afterMove, ok := cutDirection(rest)
		if !ok && len(word) <= misspeltUpTo && word != strings.ToUpper(word) {
			return notAMove(first, word)
		} else if !ok {
			return notAMove(t.count, rest)
		}
		times, afterRun := cutRunLength(afterMove)
		if err := t.add(inWords, step{number: noNumber, direction: move}, times); err != nil {
			return err
		}
		rest = strings.TrimPrefix(afterRun, "-")
	}
	return nil
}

// readArrow puts off a "→" that may yet turn out to stand between two other moves.
func (t *moveText) readArrow(move Move, rest string) (string, error) {
	times, afterRun := cutRunLength(rest)
	isCounted := afterRun != rest && t.form != inNumbers && t.form != inWords
	if move == Right && !isCounted && !strings.HasPrefix(rest, ",") {
		t.arrows++
		return rest, nil
	}
	if err := t.takeArrows(); err != nil {
		return "", err
	}
	return afterRun, t.add(inArrows, step{number: noNumber, direction: move}, times)
}

// takeArrows plays the arrows that were put off.
func (t *moveText) takeArrows() error {
	times := t.arrows
	if t.arrows = 0; times == 0 {
		return nil
	}
	return t.add(inArrows, step{number: noNumber, direction: Right}, times)
}

func (t *moveText) add(in form, s step, times int) error {
	switch {
	case t.arrows > 1 || t.form != 0 && in != t.form && in != inNumbers && t.form != inNumbers:
		return errArrows
	case times == 0:
		return fmt.Errorf("move %d is repeated 0 times", t.count)
	}
	t.form, t.arrows, t.count, t.written = in, 0, t.count+times, t.written+1
	return cmp.Or(t.play(s, times), t.tick())
}

func notAMove(index int, word string) error {
	return fmt.Errorf("move %d is %q, but a move is up, right, down, left, U, R, D, L, an arrow or a tile's number", index, shorten(word))
}

func shorten(word string) string {
	const shown = 20
	if utf8.RuneCountInString(word) > shown {
		return fmt.Sprintf("%.*s...", shown, word)
	}
	return word
}

// arrowMarks has the arrows in the order of the moves, in three styles. Each is three bytes long.
const arrowMarks = "↑→↓←⬆➡⬇⬅⇧⇨⇩⇦"

func cutArrow(text string) (move Move, rest string, ok bool) {
	char, size := utf8.DecodeRuneInString(text)
	if at := strings.IndexRune(arrowMarks, char); at >= 0 {
		return Move(at/size) % MoveCount, text[size:], true
	}
	return 0, text, false
}

func cutRunLength(text string) (times int, rest string) {
	if times, rest, counted := cutNumber(text); counted {
		return times, rest
	}
	return 1, text
}

// cutDirection takes a direction's name or first letter off the front, in any case.
func cutDirection(text string) (move Move, rest string, ok bool) {
	const lowerCase = 'a' - 'A'
	for move := range MoveCount {
		name := move.String()
		if text == "" || text[0]|lowerCase != name[0] {
			continue
		}
		if len(text) >= len(name) && strings.EqualFold(text[:len(name)], name) {
			return move, text[len(name):], true
		}
		return move, text[1:], true
	}
	return 0, text, false
}

// cutNumber takes digits off the front. Numbers above any tile's are all too
// large, so it stops counting there rather than overflow.
func cutNumber(text string) (number int, rest string, ok bool) {
	for rest = text; rest != "" && '0' <= rest[0] && rest[0] <= '9'; rest = rest[1:] {
		number = min(10*number+int(rest[0]-'0'), MaxTile+1)
	}
	return number, rest, len(rest) < len(text)
}
