package wire

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// reader holds the values of a request, whichever way they came. Their names are
// checked, and values.go gives them types. The first error sticks, so that a
// route can ask for every value and look for an error once.
type reader struct {
	// known is the route's own fields, and those that it shares with others.
	known [2][]Field
	// values has the winners first.
	values []value
	err    *Error
	// bareBoard is the body, if that was a board and not an object.
	bareBoard string
	// isFreelyNumbered says that the board or its goal does not hold each number once.
	isFreelyNumbered bool
	setting
}

// value is what a caller set a field to: JSON from an object, a board's cells from a table, or else text.
type value struct {
	name string
	json jsontext.Value
	text string
	// cells is one flat row, unless the table's header says where rows end.
	cells [][]string
	// board is the input's.
	board *sliding.Board
}

func newReader(input Input, own, shared []Field) *reader {
	const usual = 2
	r := &reader{known: [2][]Field{own, shared}, values: make([]value, 0, usual), setting: input.setting}
	r.addFlags(input.Flags, false)
	if input.Board != nil {
		r.values = append(r.values, value{name: "board", board: input.Board})
	}
	if first := len(r.values); input.row != nil {
		for _, v := range input.row {
			r.add(v, first, "column")
		}
	} else {
		r.addBody(input.Body)
	}
	r.addFlags(input.Flags, true)
	r.addQuery(input.Query)
	return r
}

func (r *reader) addFlags(flags []Flag, areDefaults bool) {
	first := len(r.values)
	for _, flag := range flags {
		if flag.IsDefault == areDefaults {
			r.add(value{name: flag.Name, text: flag.Value}, first, "flag")
		}
	}
}

func (r *reader) fail(code Code, name, format string, args ...any) {
	if r.err == nil {
		r.err = Errorf(code, format, args...)
		r.err.Field = name
	}
}

// get finds a field's value. A null counts as absent, and after an error all are.
func (r *reader) get(name string) (value, bool) {
	for i := range r.values {
		if v := &r.values[i]; v.name == name && (v.json == nil || v.json[0] != 'n') && r.err == nil {
			return *v, true
		}
	}
	return value{}, false
}

func (r *reader) knows(name string) bool {
	return hasField(r.known[0], name) || hasField(r.known[1], name) || r.isLine && hasField(batchFields, name)
}

func (r *reader) has(name string) bool {
	_, found := r.get(name)
	return found
}

func (r *reader) addBody(body []byte) {
	first := len(r.values)
	switch trimmed := bytes.TrimSpace(body); {
	case len(trimmed) == 0 || r.err != nil:
	case opensObject(trimmed):
		err := readObject(body, func(name string, member jsontext.Value) { r.add(value{name: name, json: member}, first, "field") })
		if err != nil {
			r.err = err // broken JSON explains whatever else was wrong
		}
	case !r.knows("board"):
		r.fail(InvalidJSON, "", "the %s must be a JSON object, or empty, but is %q", phrase.Body, Excerpt(trimmed))
	case trimmed[0] == '"' && jsontext.Value(trimmed).IsValid(jsonOptions):
		r.bareBoard = string(body[:min(len(body), MaxBody)])
		r.add(value{name: "board", json: trimmed}, first, "field")
	default:
		r.bareBoard = string(body[:min(len(body), MaxBody+1)])
		r.add(value{name: "board", text: r.bareBoard}, first, "field")
	}
}

// addQuery splits the query itself, because net/url drops any pair with a
// semicolon, and a goal may have those between its rows.
func (r *reader) addQuery(query string) {
	first := len(r.values)
	for pair := range strings.SplitSeq(query, "&") {
		if pair == "" {
			continue
		}
		escapedName, escapedText, _ := strings.Cut(pair, "=")
		name, nameErr := url.QueryUnescape(escapedName)
		text, textErr := url.QueryUnescape(escapedText)
		if nameErr != nil || textErr != nil {
			r.fail(InvalidOption, Excerpt(escapedName), "the query has a broken %% escape in %q", Excerpt(pair))
		}
		r.add(value{name: name, text: text}, first, "query parameter")
	}
}

// add takes a value, unless its name is unknown or repeats one from values[first] on.
// It refuses what would be too large to copy: only moves are read in pieces.
func (r *reader) add(next value, first int, kind string) {
	name, isKnown := next.name, r.knows(next.name)
	isTooLong := isKnown && name != "moves" && name != knownSolution && len(next.json)+len(next.text) > MaxBody
	switch {
	case r.err != nil:
	case !isKnown && !hasField(ignoredFields, name):
		r.failUnknown(Excerpt(name), kind)
	case slices.ContainsFunc(r.values[first:], func(earlier value) bool { return earlier.name == name }):
		r.fail(InvalidOption, name, "the %s %q is given twice", kind, name)
	case isTooLong && (name == "board" || name == "goal"):
		r.fail(InvalidBoard, name, "the %s is longer than 1 MiB", name)
	case isTooLong:
		r.fail(InvalidOption, name, "%s is longer than 1 MiB", phrase.Field(name))
	default:
		r.values = append(r.values, next)
	}
}

func (r *reader) failUnknown(name, kind string) {
	var names []string
	for _, field := range slices.Concat(r.known[:]...) {
		names = append(names, field.Name)
	}
	advice := ""
	if meant := nearest(name, names); meant != "" {
		advice = fmt.Sprintf("; the nearest is %q", meant)
	} else if slices.Contains([]string{"height", "rows", "size", "columns", "cols"}, name) && r.knows("board") && r.knows("width") {
		advice = "; a board's rows give its shape, and a flat list needs only width"
	}
	var keeping phrase.Text
	if r.isLine && kind == "field" {
		keeping = phrase.Sprintf(". If the lines have keys of their own, name the board's with %s", fromField("board"))
	}
	r.fail(UnknownField, name, "unknown %s %q%s (known: %s)%s", kind, name, advice, strings.Join(names, ", "), keeping)
}

// nearest gives the name that the word is a part of, as "algo" is, or a slip for.
// It gives none that is merely spelled alike: a slip seldom hits the first letter,
// and "height" does not mean "weight".
func nearest(word string, names []string) string {
	const telling = 3
	word = strings.ToLower(word)
	meant, least := "", 2+len(word)/5
	for _, name := range names {
		distance := levenshtein.ComputeDistance(word, name)
		switch {
		case len(word) >= telling && strings.Contains(name, word) || strings.HasPrefix(word, name) || strings.HasSuffix(word, "_"+name):
			distance = min(distance, 1)
		case word == "" || word[0] != name[0]:
			continue
		case distance == 2 && len(word) == len(name) && strings.Trim(word, name) == "": // two letters exchanged
			distance = 1
		}
		if distance < least {
			meant, least = name, distance
		}
	}
	return meant
}
