// Package phrase builds messages that know which of their words are names of the API.
// A message is written once, in the API's words, and each interface puts in its own:
//
//	text := phrase.Sprintf("raise %s", phrase.Field("max_nodes"))
//	text.String()                                                  // raise max_nodes
//	text.In(phrase.Wording{phrase.Field("max_nodes"): "--max-nodes"}) // raise --max-nodes
//
// Only an argument's type makes it a name, so nothing that a user wrote is ever taken for one.
package phrase

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Term is something for which an interface may have a name of its own.
type Term interface {
	// Name is what the API calls it, and Kind is "field", "value", "route" or "noun".
	Name() string
	Kind() string
}

type (
	// Field is a field of a request, such as "max_nodes".
	Field string
	// Value is one of a field's named choices, such as "astar".
	Value string
	// Route is a path, such as "/batch".
	Route string
	// Noun is a word that is true only of the server.
	Noun string
)

// The nouns, as in "the body", "this server" and "a larger --memory".
const (
	Body   Noun = "body"
	Server Noun = "server"
	Memory Noun = "--memory"
)

// Name is the field's own.
func (f Field) Name() string { return string(f) }

// Name is the value's own.
func (v Value) Name() string { return string(v) }

// Name is the route's path.
func (r Route) Name() string { return string(r) }

// Name is the noun itself.
func (n Noun) Name() string { return string(n) }

// Kind is "field".
func (Field) Kind() string { return "field" }

// Kind is "value".
func (Value) Kind() string { return "value" }

// Kind is "route".
func (Route) Kind() string { return "route" }

// Kind is "noun".
func (Noun) Kind() string { return "noun" }

// The puts an article before the field's name, which goes where the name is replaced:
// "try the algorithm auto" becomes "try --algorithm auto".
func (f Field) The() Text { return Text{{"the " + string(f), f}} }

// Text is a message. Its zero value says nothing.
type Text []Part

// Part is some words of a message. They stand for a term, unless that is nil.
type Part struct {
	Words string
	Term  Term
}

// Plain is a message that names nothing.
func Plain(words string) Text {
	if words == "" {
		return nil
	}
	return Text{{Words: words}}
}

// Phraser is a type whose values name terms.
type Phraser interface{ Phrase() Text }

// Sprintf is fmt.Sprintf, but keeps what its arguments name: a Term, a Text, a Phraser or
// an error, under a bare %s, %v or %w. The format may use neither * nor [n].
func Sprintf(format string, args ...any) Text {
	var text Text
	var start, end int
	for i := 0; i < len(args); i++ {
		if start, end = nextVerb(format, end); end < 0 {
			break
		}
		if named := textOf(args[i]); named != nil && end-start == len("%s") && strings.ContainsAny(format[start:end], "svw") {
			text = slices.Concat(text, Plain(fmt.Sprintf(format[:start], args[:i]...)), named)
			format, args, i, end = format[end:], args[i+1:], -1, 0
		}
	}
	return append(text, Plain(fmt.Sprintf(format, args...))...)
}

// nextVerb finds the next verb that takes an argument. Its end is -1 if there is none.
func nextVerb(format string, from int) (start, end int) {
	for start = from; start < len(format); start++ {
		if format[start] != '%' {
			continue
		}
		verb := strings.TrimLeft(format[start+1:], "+-# .0123456789")
		if end = len(format) - len(verb) + 1; verb != "" && verb[0] != '%' {
			return start, end
		}
		start = end - 1
	}
	return 0, -1
}

func textOf(arg any) Text {
	switch arg := arg.(type) {
	case Term:
		return Text{{arg.Name(), arg}}
	case Text:
		return arg
	case error:
		return Of(arg)
	case Phraser:
		return arg.Phrase()
	default:
		return nil
	}
}

// Errorf is fmt.Errorf for an error that names terms. Of gives its message back.
func Errorf(format string, args ...any) error {
	return &phrasedError{fmt.Errorf(format, args...), Sprintf(format, args...)}
}

type phrasedError struct {
	error
	text Text
}

func (e *phrasedError) Phrase() Text  { return e.text }
func (e *phrasedError) Unwrap() error { return e.error }

// Of is an error's message. The terms of a Phraser outlive its wrapping by fmt.Errorf.
func Of(err error) Text {
	var inner Phraser
	if errors.As(err, &inner) {
		text := inner.Phrase()
		if before, after, isQuoted := strings.Cut(err.Error(), text.String()); isQuoted {
			return slices.Concat(Plain(before), text, Plain(after))
		}
	}
	return Plain(err.Error())
}

// Sentences puts a space between the texts that say something.
func Sentences(texts ...Text) (joined Text) {
	for _, text := range texts {
		if len(joined) > 0 && len(text) > 0 {
			joined = append(joined, Part{Words: " "})
		}
		joined = append(joined, text...)
	}
	return joined
}

// Choices lists a field's values, as in "a, b or c".
func Choices[Name ~string](names []Name) (list Text) {
	for i, name := range names {
		switch {
		case i == 0:
		case i == len(names)-1:
			list = append(list, Part{Words: " or "})
		default:
			list = append(list, Part{Words: ", "})
		}
		list = append(list, Part{string(name), Value(name)})
	}
	return list
}

func (t Text) String() string {
	var words strings.Builder
	for _, part := range t {
		words.WriteString(part.Words)
	}
	return words.String()
}

// Names reports whether the text speaks of a term.
func (t Text) Names(term Term) bool {
	return slices.ContainsFunc(t, func(part Part) bool { return part.Term == term })
}

// Wording is one interface's names for terms. Terms that it lacks keep the API's.
type Wording map[Term]string

// In is the text with a wording's names.
func (t Text) In(wording Wording) Text {
	reworded := slices.Clone(t)
	for i, part := range t {
		if name, isKnown := wording[part.Term]; isKnown {
			reworded[i].Words = name
		}
	}
	return reworded
}
