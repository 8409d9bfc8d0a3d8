package movetext

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"slidesolver/internal/puzzle/sliding"
)

// What people put around and between moves, besides white space. U+FEFF is a
// byte-order mark, and U+FE0F makes an arrow an emoji.
const separators = ",;:|/.[](){}\"'`*_$>-–—•⇒‘’“”\uFEFF\uFE0F"

// arrowMarks has the arrows in the order of the moves, in three styles. Each is three bytes long.
const arrowMarks = "↑→↓←⬆➡⬇⬅⇧⇨⇩⇦"

// spelledOut is an arrow or a space as LaTeX writes it, or a way in several words. After "tile", those may be its place.
var spelledOut = regexp.MustCompile(`\\(?:(up|right|down|left)arrow|(to|q?quad))\b|(?i:(\d|blank|space|gap|hole) to the (left|right)\b)`)

// plain respells those, in a text that is short enough to be copied.
func (r *reading) plain(text string) string {
	const longest = 16 << 10
	if len(text) > longest || !strings.Contains(text, `\`) && !strings.Contains(text, " to the ") {
		return text
	}
	r.work += len(text) / 2
	return spelledOut.ReplaceAllStringFunc(text, func(words string) string {
		found := spelledOut.FindStringSubmatch(words)
		if move, _, isArrow := cutDirection(found[1]); isArrow {
			return string([]rune(arrowMarks)[move])
		} else if found[2] == "to" {
			return "→"
		}
		return found[3] + " " + found[4]
	})
}

// role is what a word that is no move does among moves.
type role uint8

const (
	unknown  role = iota
	filler        // says nothing
	article       // says nothing, and does not part the words round it
	title         // names the list, and so cannot stand within it
	into          // leads to the blank as the place where a tile goes
	theBlank      // says that the blank moves
	aTile         // says that tiles move
)

func roleOf(word string) role {
	var lower [12]byte
	if len(word) < 2 && word != "#" && word != `\` || len(word) > len(lower) {
		return unknown
	}
	for i := range len(word) {
		lower[i] = byte(unicode.ToLower(rune(word[i])))
	}
	switch string(lower[:len(word)]) {
	case "#", "##", "###", "####", "move", "moves", "step", "steps", "action", "actions", "go", "goes", "slide", "slides", "is", "are", "in", "optimal", "final", "solved",
		"and", "then", "first", "next", "now", "after", "that", "finally", "lastly", `\`, `\text`, `\texttt`, `\textbf`, `\mathrm`:
		return filler
	case "the":
		return article
	case "solution", "answer", "path", "sequence":
		return title
	case "into":
		return into
	case "blank", "empty", "space", "gap", "hole":
		return theBlank
	case "tile", "tiles", "piece", "pieces":
		return aTile
	}
	return unknown
}

// reach is as much of a text as is searched for a label or a next word.
const reach = 200

func opening(text string) string { return text[:min(len(text), reach)] }

func closing(text string) string { return text[max(len(text)-reach, 0):] }

func isSeparator(char rune) bool {
	isCommon := 'A' <= char && char <= 'Z' || 'a' <= char && char <= 'z' || '0' <= char && char <= '9'
	return !isCommon && (char == ' ' || unicode.IsSpace(char) || strings.ContainsRune(separators, char))
}

func isBoundary(char rune) bool {
	return isSeparator(char) || char >= utf8.RuneSelf && strings.ContainsRune(arrowMarks, char)
}

func endsWord(rest string) bool {
	char, _ := utf8.DecodeRuneInString(rest)
	return rest == "" || isBoundary(char)
}

// firstWord is the word or the arrow that opens a text, or its start if it is out of reach.
func firstWord(text string) string {
	if _, rest, isArrow := cutArrow(text); isArrow {
		return text[:len(text)-len(rest)]
	} else if end := strings.IndexFunc(opening(text), isBoundary); end >= 0 {
		return text[:end]
	}
	return opening(text)
}

// cutWord takes separators and then a word off the front.
func cutWord(text string) (word, rest string) {
	text = text[len(opening(text))-len(strings.TrimLeftFunc(opening(text), isSeparator)):]
	word = firstWord(text)
	return word, text[len(word):]
}

// nextWord looks past an article.
func nextWord(text string) string {
	word, rest := cutWord(text)
	if roleOf(word) == article {
		word, _ = cutWord(rest)
	}
	return word
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func isOneOf(word string, words ...string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return len(word) == len(other) && strings.EqualFold(word, other) })
}

// cutDirection takes a direction's name or first letter off the front, in any case.
func cutDirection(text string) (move sliding.Move, rest string, ok bool) {
	const lowerCase = 'a' - 'A'
	for move := range sliding.MoveCount {
		name := move.String()
		if text == "" || text[0]|lowerCase != name[0] {
			continue
		}
		if len(text) > 1 && text[1]|lowerCase == name[1] && hasPrefixFold(text, name) {
			return move, text[len(name):], true
		}
		return move, text[1:], true
	}
	return 0, text, false
}

func isDirection(word string) bool {
	_, rest, ok := cutDirection(word)
	return ok && rest == ""
}

// isDirections reports a word of nothing but directions and their run lengths.
func isDirections(word string) (ok bool) {
	for ok = true; ok && word != ""; _, word = cutRunLength(word) {
		_, word, ok = cutDirection(word)
	}
	return ok
}

// isLetters spots several moves in one word, as in "DR" and "R2D".
func isLetters(word string) bool {
	_, rest, ok := cutDirection(word)
	return ok && strings.Trim(rest, "0123456789") != "" && strings.Trim(word, "UDLRudlr0123456789") == ""
}

// isGloss spots a direction beside its own first letter, as in "Down (D)".
func isGloss(first, second string) bool {
	return len(first) != len(second) && min(len(first), len(second)) == 1 &&
		isDirection(first) && isDirection(second) && strings.EqualFold(first[:1], second[:1])
}

func cutArrow(text string) (move sliding.Move, rest string, ok bool) {
	char, size := utf8.DecodeRuneInString(text)
	if size == 3 && strings.ContainsRune(arrowMarks, char) {
		return sliding.Move(strings.IndexRune(arrowMarks, char)/size) % sliding.MoveCount, text[size:], true
	}
	return 0, text, false
}

func cutRunLength(text string) (times int, rest string) {
	if times, rest, counted := cutNumber(text); counted {
		return times, rest
	}
	return 1, text
}

// cutNumber takes digits off the front. Numbers above any tile's are all too
// large, so it stops counting there rather than overflow.
func cutNumber(text string) (number int, rest string, ok bool) {
	digits := 0
	for ; digits < min(len(text), reach) && '0' <= text[digits] && text[digits] <= '9'; digits++ {
		number = min(10*number+int(text[digits]-'0'), sliding.MaxTile+1)
	}
	return number, text[digits:], digits > 0
}

func asNumber(word string) (int, bool) {
	number, rest, ok := cutNumber(word)
	return number, ok && rest == ""
}

func notAMove(index int, word string) error {
	return fmt.Errorf("move %d is %s, but a move is up, right, down, left, U, R, D, L, an arrow or a tile's number; within prose, mark all of the answer, as in <answer>DR</answer>", index, quote(word))
}

// quote gives the start of a caller's text, for an error.
func quote(text string) string {
	const shown = 20
	if text = strings.TrimSpace(opening(text)); utf8.RuneCountInString(text) > shown {
		text = fmt.Sprintf("%.*s...", shown, text)
	}
	return strconv.Quote(text)
}

// ReadOrder reads each of the four directions once, as in "ULRD" or "up, left, right, down".
func ReadOrder(text string) (order sliding.Order, ok bool) {
	const separators = " ,;>-"
	for i := range order {
		if order[i], text, ok = cutDirection(strings.TrimLeft(text, separators)); !ok {
			return sliding.Order{}, false
		}
	}
	return order, strings.TrimLeft(text, separators) == "" && order.IsValid()
}
