package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// This file is the CSV view of a batch. A row is made from the line's JSON, so
// that the two cannot differ, and a new member needs only its name in a header.

const (
	solveHeader = "line,id,status,length,cost,optimal,lower_bound,stopped_by,error,message," +
		"moves,compact,move_costs,solution_count,solutions,states,trace," +
		"nodes_expanded,nodes_generated,max_frontier,elapsed_ms,algorithm,heuristic,notation,metric,board,goal,goal_mask,phases"
	verifyHeader = "line,id,legal,solved,length,cost,first_illegal_move,stopped_by,error,message,notation,metric,board,states,review"
)

// sheet is the columns of a batch's results: the members of a result, and then those of its extra.
type sheet struct {
	names []string
	// own and extra give a member's column by its quoted name.
	own, extra map[string]int
	firstExtra int
	// values has the JSON of each column of the last result.
	values []jsontext.Value
}

// newSheet renames an extra column that has the name of a result's, as in "extra.cost".
// With keepsRest, a last column has the members of an extra that have none of their own.
func newSheet(header string, extra []string, keepsRest bool) *sheet {
	s := &sheet{names: strings.Split(header, ","), own: map[string]int{}, extra: map[string]int{}}
	for column, name := range s.names {
		s.own[`"`+name+`"`] = column
	}
	s.firstExtra = len(s.names)
	isTaken := map[string]bool{"extra": keepsRest}
	for _, name := range s.names {
		isTaken[name] = true
	}
	for _, name := range extra {
		for s.extra[string(appendString(nil, name))] = len(s.names); isTaken[name]; {
			name = "extra." + name
		}
		s.names, isTaken[name] = append(s.names, name), true
	}
	if keepsRest {
		s.own[`"extra"`], s.names = len(s.names), append(s.names, "extra")
	}
	s.values = make([]jsontext.Value, len(s.names))
	return s
}

// header has its line end.
func (s *sheet) header() string {
	var row []byte
	for _, name := range s.names {
		row = append(appendCell(row, asText([]byte(name), keepsItsValue)), ',')
	}
	return string(row[:len(row)-1]) + "\n"
}

// spread puts the members of a result, which must be valid, into their columns.
func (s *sheet) spread(result []byte) {
	clear(s.values)
	set := func(columns map[string]int, name []byte, value jsontext.Value) bool {
		column, found := columns[string(name)]
		if found {
			s.values[column] = value
		}
		return found
	}
	for name, value := range membersOf(result) {
		switch {
		case string(name) == `"error"` && value.Kind() == '{':
			for name, member := range membersOf(value) {
				if own, isShown := map[string]string{`"code"`: `"error"`, `"detail"`: `"message"`}[string(name)]; isShown {
					set(s.own, []byte(own), member)
				}
			}
		case string(name) == `"extra"` && value.Kind() == '{':
			var rest members
			for name, member := range membersOf(value) {
				if !set(s.extra, name, member) {
					rest.add(unquote(name), member)
				}
			}
			set(s.own, name, rest.object())
		default:
			set(s.own, name, value)
		}
	}
}

func (s *sheet) isLong(column int) bool { return column < s.firstExtra && isLong(s.names[column]) }

// appendCell adds a column of the last result to a row.
func (s *sheet) appendCell(row []byte, column int) []byte {
	value, name, isOwn := s.values[column], s.names[column], column < s.firstExtra
	text := []byte(value)
	switch kind := value[0]; {
	case kind == 'n':
		return row
	case kind == '[' && name == "moves": // words or numbers, which no spreadsheet changes
		return appendWords(row, value[1:len(value)-1])
	case kind == '"' && bytes.IndexByte(value, '\\') >= 0:
		text = []byte(unquote(value))
	case kind == '"':
		text = value[1 : len(value)-1]
	}
	if !isOwn {
		text = asText(text, keepsItsValue)
	} else if name == "id" || name == "message" || name == "compact" || name == "solution_count" {
		text = asText(text, plainNumber)
	}
	return appendCell(row, text)
}

// appendWords turns a list's commas into spaces, and drops its quotes. It compiles to no branch that depends on the words.
func appendWords(row, items []byte) []byte {
	end := len(row)
	row = append(row, items...)
	for _, char := range items {
		wide := uint32(char)
		if wide == ',' {
			wide = ' '
		}
		row[end] = byte(wide)
		end += int(min(wide^'"', 1))
	}
	return row[:end]
}

var (
	// A terminal obeys controls and marks of direction. Tabs and line ends are safe between a cell's quotes.
	controls = regexp.MustCompile(`[^\P{Cc}\t\r\n]|[\x{061C}\x{200E}\x{200F}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)
	// A formula may also start inside a cell, where a spreadsheet splits at semicolons or tabs and so misses the quotes.
	formula = regexp.MustCompile(`(^|[;\t\r\n])([ "\x{A0}]*[=+\-@＝＋－＠])`)
	// converted is a number, a date, a time, a truth value or an error. An apostrophe at the start would be hidden.
	converted = regexp.MustCompile(`(?i)^\s*(?:'|#[a-z/0]+[!?a]\s*$|(?:true|false)\s*$|` +
		`\(?\p{Sc}? ?[.,]?\p{Nd}[\p{Nd}.,\x{A0}\x{202F}]*(?: \d{3}[\d.,]*)*(?:e[+-]?\d+)? ?[%\p{Sc}-]?\)?\s*$|` +
		`\d{1,4}(?:(?:(?:[-/.:]|,? ?` + month + `|[-/]` + month + `)[-/., ]*\d{0,4}| \d+/\d+){1,2}(?:[ t]\d\d?:[\d:.]+)?(?: ?[ap]m?|z|[+-]\d\d:?\d\d)?| ?[ap]m)\s*$|` +
		`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? (?:\d+ )?)?` + month + `(?:[-./, ]*\d{1,4}){1,2}(?: [\d:]+)?(?: ?[ap]m)?\s*$)`)
	// A spreadsheet shows and saves a whole number of up to 11 digits as it came.
	plainNumber = regexp.MustCompile(`^(?:0|[1-9][0-9]{0,10})$`)
	// keepsItsValue is what a column of numbers, dates or truth values holds. That is meant to be converted.
	keepsItsValue = regexp.MustCompile(`(?i)^(?:-?(?:(?:0|[1-9]\d{0,14})(?:[.,]\d+)?|\d(?:\.\d+)?e[+-]\d+)|true|false|` +
		`\d{4}-\d\d-\d\d(?:[ t]\d\d:\d\d[\d:.]*(?:z|[+-]\d\d:?\d\d)?)?)$`)
)

const month = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`

// asText puts an apostrophe before whatever a spreadsheet would run or convert, unless that is harmless.
func asText(text []byte, harmless *regexp.Regexp) []byte {
	if isPlain(text) || harmless.Match(text) {
		return text
	}
	text = controls.ReplaceAllFunc(text, func(char []byte) []byte { return []byte(Printable(string(char))) })
	if converted.Match(text) {
		text = slices.Concat([]byte("'"), text)
	}
	return formula.ReplaceAll(text, []byte("$1'$2"))
}

// isPlain spares the expressions nearly all cells: small numbers, words, and codes that are longer than any date.
func isPlain(text []byte) bool {
	const longestNumber, longestDate = 11, 35
	numerals, letters := 0, 0
	for i, char := range text {
		switch {
		case char-'0' <= 9:
			numerals++
		case (char|' ')-'a' <= 'z'-'a' || char == '_':
			letters++
		case i == 0 || char != ' ' && char != '-':
			return false
		}
	}
	if numerals == len(text) {
		return len(text) <= longestNumber && (len(text) <= 1 || text[0] != '0')
	}
	word := bytes.TrimSpace(text)
	return numerals == 0 && !bytes.EqualFold(word, []byte("true")) && !bytes.EqualFold(word, []byte("false")) || len(word) > longestDate && letters > 1
}

// appendCell quotes more cells than encoding/csv would: spreadsheets split at tabs and semicolons too.
func appendCell(row, cell []byte) []byte {
	if !slices.ContainsFunc(cell, func(char byte) bool { return char == ',' || char == ';' || char == '"' || char < ' ' }) {
		return append(row, cell...)
	}
	if bytes.IndexByte(cell, '"') >= 0 {
		cell = bytes.ReplaceAll(cell, []byte(`"`), []byte(`""`))
	}
	return append(append(append(row, '"'), cell...), '"')
}
