package boardtext

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	digits          = "0123456789"
	hexDigits       = digits + "abcdefABCDEF"
	blankMarks      = "_xX-.*#" // stand for the blank, alone or repeated
	maxCompactCells = 16        // is as many tiles as hexadecimal digits can tell apart
	hugeNumber      = 1 << 30   // stands for any number that is too large for a board
)

// parseCell gives the number in a cell, which is 0 for each spelling of the blank.
func parseCell(cell string) (int, bool) {
	switch number, isNumber := parseNumber(cell); {
	case number == -1 || cell == "":
		return 0, true
	case isNumber || len(cell) > len("null"):
		return number, isNumber
	case strings.HasPrefix(cell, "0x"):
		tile, err := strconv.ParseUint(cell, 0, 8)
		return int(tile), err == nil
	case strings.Contains(blankMarks, cell[:1]):
		// "..." is no blank: numpy prints it in place of the cells that it leaves out.
		return 0, strings.Trim(cell, cell[:1]) == "" && cell != "..."
	}
	return 0, slices.Contains([]string{"null", "none", "nil", "nan", "na"}, strings.ToLower(cell))
}

// parseCells gives the cells' numbers, or the index of one that has none. Letters are hexadecimal
// digits, but for one that stands for the blank: the only letter, or the only one past F.
func parseCells(cells []string) (numbers []int, bad int) {
	numbers = make([]int, len(cells))
	var letters, pastF []int
	for at, cell := range cells {
		var ok bool
		if numbers[at], ok = parseCell(strings.TrimSpace(cell)); ok {
			continue
		}
		cell = strings.TrimSpace(normalize(cell))
		switch numbers[at], ok = parseCell(cell); {
		case ok:
		case isHexDigit(cell):
			numbers[at], letters = strings.Index(hexDigits, strings.ToLower(cell)), append(letters, at)
		case isLetter(cell) && pastF == nil:
			numbers[at], pastF = hugeNumber, []int{at}
		default:
			return nil, append(pastF, at)[0]
		}
	}
	if pastF != nil {
		letters = append(pastF, letters...)
	}
	if len(cells) > 1 && (pastF != nil || len(letters) == 1) && (!slices.Contains(numbers, 0) || areFromZero(numbers, len(cells))) {
		numbers[letters[0]] = 0
	}
	for _, at := range letters {
		if numbers[at] >= len(cells) {
			return nil, at
		}
	}
	return numbers, -1
}

func isLetter(cell string) bool {
	char, size := utf8.DecodeRuneInString(cell)
	return size == len(cell) && unicode.IsLetter(char)
}

// parseNumber reads a whole number, also as spreadsheets and numpy write one: "07", "7.0" or
// "7.000e+00". An exponent has a sign or follows a point, unlike the hexadecimal row "12e0".
func parseNumber(text string) (int, bool) {
	number, at := 0, 0
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		number = min(10*number+int(text[at]-'0'), hugeNumber)
	}
	if at == len(text) {
		return number, text != ""
	}
	if len(text) <= 32 && strings.Trim(text, digits+"+-.eE") == "" && strings.ContainsAny(text, "+-.") {
		if decimal, err := strconv.ParseFloat(text, 64); err == nil && decimal == math.Trunc(decimal) {
			return int(max(-hugeNumber, min(decimal, hugeNumber))), true
		}
	}
	return 0, false
}

func isNumber(token string) bool {
	_, ok := parseNumber(token)
	return ok
}

func isWord(token string) bool {
	_, ok := parseCell(token)
	return !ok
}

func isBlank(cell string) bool {
	number, ok := parseCell(cell)
	return ok && number == 0
}

func isHexDigit(cell string) bool { return len(cell) == 1 && strings.Contains(hexDigits, cell) }

// isCompact reports whether each character can be a cell, and at most one a blank mark.
func isCompact(word string) bool {
	mark := strings.Trim(word, hexDigits)
	return len(word) <= maxCompactCells && len(mark) <= 1 && strings.Contains(blankMarks, mark)
}

var (
	hexNumber = regexp.MustCompile(`^0[xX][[:xdigit:]]{2,30}$`)
	// Dashes part cells, or rows of digits. In a date they do not, and in "1234-5678" one is the blank.
	dashed = regexp.MustCompile(`^(\w\d?(-\w\d?){3,}|\w{3}([-.]\w{3}){2,4}|\w{4}([-:.]\w{4}){2,3}|\w{5}(-\w{5}){2})$`)
	// A program that took a board of digits for a number writes it back as one.
	asDecimal = regexp.MustCompile(`^(\d{8,9}\.0+|\d\.\d+[eE]\+0?[78])$`)
)

// isBoardToken reports whether a token can be a cell, several cells or a size.
func isBoardToken(token string) bool {
	return !isWord(token) || isHexDigit(token) || strings.ContainsAny(token, digits) &&
		(isCompact(token) || hexNumber.MatchString(token) || parseSize(token).first > 0 || dashed.MatchString(token))
}

// spreadOut reads boards written with one character to a cell: "812043765",
// "123/406/758", "123 406 758", "123-406-758" and "0xfe169b4c0a73d852".
func (t table) spreadOut() table {
	if len(t.rows) == 0 || len(t.rows[0].cells) == 0 || !t.isFlat() && len(t.rows[0].cells) != 1 {
		return t
	}
	words := slices.Concat(t.cells()...)
	if number, isWhole := parseNumber(words[0]); len(words) == 1 && isWhole && asDecimal.MatchString(words[0]) {
		words[0], t.rows[0].cells[0] = strconv.Itoa(number), strconv.Itoa(number)
	}
	if len(words) == 1 && hexNumber.MatchString(words[0]) {
		t.rows[0].cells = strings.Split(words[0][len("0x"):], "")
		if len(t.rows[0].cells) == maxCompactCells-1 && !slices.Contains(t.rows[0].cells, "0") {
			t.rows[0].cells = slices.Insert(t.rows[0].cells, 0, "0") // a number is printed without its leading zero
		}
		return t
	} else if len(words) == 1 && dashed.MatchString(words[0]) {
		words = strings.FieldsFunc(words[0], func(r rune) bool { return r == '-' || r == ':' || r == '.' })
		t.rows[0].cells = words
	}
	isUneven := slices.ContainsFunc(words, func(word string) bool { return len(word) != len(words[0]) })
	if !areCompactRows(words) || len(t.rows) == 1 && isUneven {
		return t
	} else if len(t.rows) == 1 && len(words) > 1 {
		t.wrappedAt = len(words[0])
	}
	for at, r := range t.rows {
		t.rows[at].cells = strings.Split(strings.Join(r.cells, ""), "")
	}
	return t
}

// areCompactRows tells "12 30" from the list "01 02 03 00", and from any other
// list of tiles: each of those has a cell of one character or two leading zeros.
func areCompactRows(words []string) bool {
	if slices.ContainsFunc(words, func(word string) bool { return len(word) < 2 || !isCompact(word) }) {
		return false
	}
	cells, padded := len(strings.Join(words, "")), countIf(strings.Join(words, " "), func(word string) bool {
		tile, isCell := parseCell(word)
		return isCell && tile <= len(words)
	})
	return cells <= maxCompactCells && (padded < 2 && padded < len(words) || len(words) == 1 && cells == 2)
}

// quote shows a user's text in an error, cut short and with nothing unprintable.
func quote(text string) string {
	if len(text) > 24 {
		text = strings.ToValidUTF8(text[:24], "") + "..."
	}
	return strconv.Quote(text)
}
