package movetext

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"slidesolver/internal/puzzle/sliding"
)

// form is the way that a list writes its moves.
type form uint8

const (
	inLetters form = iota + 1
	inWords
	inArrows
	inNumbers
)

var errArrows = errors.New(`it is unclear which arrows are moves; write all of the moves as arrows, or none`)

func (a *answer) readWords(line string) (err error) {
	// previous is the last word of this clause, and gap the separators since.
	for previous, gap := "", ""; err == nil && line != ""; err = cmp.Or(err, a.spend(1)) {
		if char, size := utf8.DecodeRuneInString(line); isSeparator(char) {
			if _, _, isNumber := cutNumber(line[size:]); char == '-' && isNumber && (previous == "" || gap != "") {
				return notAMove(a.count, "-"+firstWord(line[size:]))
			}
			if gap != line[:size] { // as "**" is one mark
				a.readBracket(char)
			}
			if line, gap = line[size:], line[:size]; char == ',' || char == ')' {
				previous = ""
			}
			continue
		}
		word := firstWord(line)
		line, err = a.readWord(previous, gap, word, line)
		if gap = ""; roleOf(word) != article {
			previous = word
		}
	}
	return err
}

// readBracket ends the list with brackets or quotes that held several moves, as in "[L, D] [D, R, R]" and "**LD** **DRR**".
func (a *answer) readBracket(char rune) {
	closeAt := func(opened int) int {
		a.hasEnded = a.hasEnded || opened != noNumber && a.written-opened > 1
		return noNumber
	}
	switch char {
	case '(', '[', '{':
		a.bracket, a.isApart = a.written, true
	case ')', ']', '}':
		a.bracket = closeAt(a.bracket)
	case '"', '`', '*':
		if a.quote == noNumber {
			a.quote = a.written
		} else {
			a.quote = closeAt(a.quote)
		}
	}
}

// readWord reads the word that opens a line, and returns what is left of that.
func (a *answer) readWord(previous, gap, word, line string) (rest string, err error) {
	if move, rest, isArrow := cutArrow(line); isArrow {
		return a.readArrow(move, rest)
	}
	if number, rest, isNumber := cutNumber(line); isNumber {
		return a.readNumber(number, previous, rest)
	}
	rest = line[len(word):]
	switch role, roleBefore := roleOf(word), roleOf(previous); {
	case isGloss(previous, word) && !strings.HasPrefix(rest, ")"):
		return "", fmt.Errorf("it is unclear whether %q and %q are one move or two; spell each move once", previous, word)
	case isGloss(previous, word):
		a.form = 0 // a list with glosses may go on in either form
	case role == unknown, role == into && roleOf(nextWord(rest)) != theBlank:
		return a.readDirections(word, line)
	case role == aTile && a.mover == "" && gap == " " && isDirection(previous):
		return "", fmt.Errorf(`it is unclear whether %q is where a tile lies or the way that it slides; write "tile up"`, previous+" "+word)
	case role == title:
		a.hasEnded = a.count > 0
	case roleBefore == into, roleBefore == theBlank && gap == " ": // as in "into the blank" and "the empty tile"
	case role == theBlank:
		err = a.nameMover(sliding.BlankNotation)
	case role == aTile:
		err = a.nameMover(sliding.TileNotation)
	}
	return rest, err
}

// readNumber tells a tile from a length, as in "6 moves" and "6 UURDDD", and from an
// item's number, as in "1. down". It returns the rest of the line.
func (a *answer) readNumber(number int, previous, rest string) (string, error) {
	if way, afterWay, isWay := cutDirection(rest); isWay && (endsWord(afterWay) || unicode.IsDigit(rune(afterWay[0]))) {
		return afterWay, a.addTile(number, way) // as in "5U"
	} else if !endsWord(rest) {
		return "", notAMove(a.count, fmt.Sprint(number)+firstWord(rest))
	}
	next, afterNext := cutWord(rest)
	gap := rest[:len(rest)-len(afterNext)-len(next)]
	way, isWay := a.asWay(next)
	isMarked := marksItem(gap, next)
	// In "1. 2. 3." the stops only part tiles.
	opensList := a.item == noNumber && a.count == 0 && number <= 1 && (next != "2" || !strings.HasPrefix(afterNext, ". "))
	goesOn := a.item != noNumber && a.count+a.arrows > a.itemStart
	switch then, _ := cutWord(afterNext); {
	case gap == " " && isOneOf(next, "moves", "steps") && (!isDirection(then) || !strings.HasPrefix(afterNext, " "+then)): // unlike "2 steps up"
		a.stateLength(number)
	case isOneOf(previous, "step"), isMarked && (opensList || goesOn && (number == a.item+1 || number <= 1)):
		return rest, a.openItem(number)
	case isMarked && goesOn:
		return "", fmt.Errorf("the list's item %d follows item %d; is one missing?", number, a.item)
	case a.count == 0 && a.mover != sliding.TileNotation && (isLetters(next) || isWay && isDirection(then) && (afterNext[0] != ',' || gap[0] == ',')),
		a.written > 1 && next == "" && (isLetters(previous) || isDirection(previous) && a.isApart):
		a.stateLength(number)
	case isWay:
		if isOneOf(previous, "slide") || isOneOf(previous, "move") && a.count == 0 && !opensList { // "Move 1 up" may as well open a list
			a.mover = cmp.Or(a.mover, sliding.TileNotation)
		}
		return afterNext, a.addTile(number, way)
	default:
		return rest, a.addTile(number, sliding.AnyWay)
	}
	return rest, nil
}

// marksItem reports that what follows a number is what follows an item's, as in "1. down", "1 - down" and "1 | down".
func marksItem(gap, next string) bool {
	mark := strings.TrimLeft(gap, "*")
	switch {
	case mark == "" || next == "":
		return false
	case strings.ContainsAny(mark[:1], ".):"):
		return len(mark) > 1 || isDirections(next)
	default:
		return gap == " - " && unicode.IsLetter(rune(next[0])) || isDirection(next) && strings.Contains(gap, "|")
	}
}

// asWay reads the word after a number. "→" may also stand between two tiles, unless earlier ones had their ways.
func (a *answer) asWay(word string) (sliding.Move, bool) {
	if way, _, isArrow := cutArrow(word); isArrow {
		return way, way != sliding.Right || a.paired > 0
	}
	way, rest, ok := cutDirection(word)
	return way, ok && rest == ""
}

func (a *answer) openItem(number int) (err error) {
	if a.count == a.itemStart {
		err = a.takeArrows()
	}
	// Markdown may number every item 1, but a list that starts again is another.
	a.hasEnded = a.hasEnded || number < a.item || a.item == noNumber && a.count > 0
	a.item, a.itemStart = number, a.count
	return err
}

// readDirections reads the word that opens a line, of which it is given no more than the start.
func (a *answer) readDirections(word, line string) (rest string, err error) {
	// A bad word that is this short, and not in capitals, is more likely one misspelt
	// name than a string of letters, so an error quotes all of it.
	const misspeltUpTo = 12
	if len(word) <= misspeltUpTo && word != strings.ToUpper(word) && !isDirections(word) {
		return "", notAMove(a.count, word)
	}
	for rest = line; err == nil && !endsWord(rest); {
		move, afterMove, ok := cutDirection(rest)
		if !ok {
			return "", notAMove(a.count, firstWord(rest))
		}
		in := inWords
		if len(rest)-len(afterMove) == 1 {
			in = inLetters
		}
		var times int
		times, rest = cutRunLength(afterMove)
		err = a.addDirection(in, move, times)
	}
	return rest, err
}

// readArrow puts off a "→" that may yet turn out to stand between two other moves.
func (a *answer) readArrow(move sliding.Move, rest string) (string, error) {
	times, afterRun := cutRunLength(rest)
	isCounted := afterRun != rest && (a.form == 0 || a.form == inArrows)
	if move == sliding.Right && !isCounted && !strings.HasPrefix(rest, ",") {
		a.arrows++
		return rest, nil
	}
	if err := a.takeArrows(); err != nil {
		return "", err
	}
	return afterRun, a.addDirection(inArrows, move, times)
}

// takeArrows plays the arrows that were put off.
func (a *answer) takeArrows() error {
	times := a.arrows
	if a.arrows = 0; times == 0 {
		return nil
	}
	return a.addDirection(inArrows, sliding.Right, times)
}

func (a *answer) addDirection(in form, move sliding.Move, times int) error {
	if times == 0 {
		return fmt.Errorf("move %d is repeated 0 times", a.count)
	} else if err := a.add(in); err != nil {
		return err
	}
	return a.playDirection(move, times)
}

func (a *answer) addTile(number int, way sliding.Move) error {
	if err := a.add(inNumbers); err != nil {
		return err
	}
	return a.playTile(number, way)
}

// add checks that one more move belongs to the list.
func (a *answer) add(in form) error {
	changes := a.form != 0 && in != a.form && in != inNumbers && a.form != inNumbers
	switch {
	case a.arrows > 1 || changes && (in == inArrows || a.form == inArrows):
		return errArrows
	case a.hasEnded || changes && a.isApart: // as in "RD (right, down)"
		return fmt.Errorf("a second list seems to begin after %d moves; give one list of moves, or mark the answer as in <answer>RD</answer>", a.count)
	}
	a.form, a.arrows, a.written, a.isApart = in, 0, a.written+1, false
	return nil
}
