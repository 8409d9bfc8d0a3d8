package wire

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"iter"
	"runtime"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/puzzle/sliding"
)

// jsonOptions leave a repeated name to the reader, which can say which field it
// is, and let a caller's id go back as it came, half a surrogate pair included.
var jsonOptions = json.JoinOptions(
	jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true))

// items yields the values of a list, or an object's names and values in turn. The JSON
// must be valid. They are parts of it, so four million moves cost no memory.
func items(valid jsontext.Value) iter.Seq[jsontext.Value] {
	return func(yield func(jsontext.Value) bool) {
		for rest := valid[1 : len(valid)-1]; len(rest) > 0; {
			size := 1
			if !isSeparator(rest[0]) {
				if size = valueLength(rest); !yield(rest[:size]) {
					return
				}
			}
			rest = rest[size:]
		}
	}
}

func isSeparator(char byte) bool { return char <= ' ' || char == ',' || char == ':' }

// valueLength finds the end of the value that opens some valid JSON, in a fraction of a decoder's time.
func valueLength(text []byte) int {
	if text[0] == '[' && text[1] == '"' { // most often words, such as moves, whose ends no processor foresees
		list := text[:bytes.IndexByte(text, ']')+1]
		if bytes.IndexByte(list[1:], '[') < 0 && bytes.IndexByte(list, '\\') < 0 && bytes.Count(list, []byte(`"`))%2 == 0 {
			return len(list)
		}
	}
	for i, depth := 0, 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			if depth == 0 {
				return i + 1
			}
		case char == '[' || char == '{':
			depth++
		case char == ']' || char == '}':
			depth--
		case depth == 0 && isSeparator(char):
			return i
		}
	}
	return len(text)
}

// readObject checks that text is one JSON object, and shows visit its members on the way.
func readObject(text []byte, visit func(name string, value jsontext.Value)) *Error {
	// An error of jsontext holds copies of the names round the fault, which in a
	// bulk body may be megabytes long. The standard library's check copies nothing.
	// A browser has one caller, and is spared the download of that library.
	if runtime.GOARCH != "wasm" && len(text) > MaxBody && mayHaveLongNames(text) && !stdjson.Valid(text) {
		return syntaxError(text, stdjson.Unmarshal(text, &struct{}{}))
	}
	if !jsontext.Value(text).IsValid(jsonOptions) {
		return syntaxError(text, json.Unmarshal(text, &struct{}{}, jsonOptions))
	}
	if jsontext.Value(text).Kind() != '{' {
		return Errorf(InvalidJSON, "the JSON is no object")
	}
	for name, member := range membersOf(text) {
		visit(nameOf(name), member)
	}
	return nil
}

func isObject(text []byte) bool { return readObject(text, func(string, jsontext.Value) {}) == nil }

// membersOf yields the quoted names and the values of an object, which must be valid.
func membersOf(valid []byte) iter.Seq2[jsontext.Value, jsontext.Value] {
	return func(yield func(name, member jsontext.Value) bool) {
		var name jsontext.Value
		for item := range items(bytes.TrimSpace(valid)) {
			if name == nil {
				name = item
				continue
			}
			if !yield(name, item) {
				return
			}
			name = nil
		}
	}
}

// mayHaveLongNames is false for one object whose strings are all short, as in a long list of moves.
func mayHaveLongNames(text []byte) bool {
	if bytes.IndexByte(text, '\\') >= 0 || bytes.Count(text, []byte("{")) > 1 {
		return true
	}
	for chunk := range slices.Chunk(text, 64<<10) {
		if len(chunk) == 64<<10 && bytes.IndexByte(chunk, '"') < 0 {
			return true
		}
	}
	return false
}

// nameOf unquotes a member's name, or gives the start of one that is too long for any field.
func nameOf(quoted jsontext.Value) string {
	const longest = 256
	if len(quoted) > longest {
		return Excerpt(quoted[1:])
	}
	return unquote(quoted)
}

// unquote gives the content of a valid string.
func unquote(quoted jsontext.Value) string {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	// Half a surrogate pair is replaced, and nothing else can be wrong.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	return string(text)
}

// textOf is the content of a valid string, or any other value as it is written.
func textOf(valid jsontext.Value) string {
	if valid.Kind() == '"' {
		return unquote(valid)
	}
	return string(valid)
}

// appendString quotes a text, and replaces what is not UTF-8. Nearly all texts are a few plain letters, and are only copied.
func appendString(out []byte, text string) []byte {
	for i := range len(text) {
		if char := text[i]; char < ' ' || char > '~' || char == '"' || char == '\\' {
			out, _ = jsontext.AppendQuote(out, text)
			return out
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

func syntaxError(text []byte, err error) *Error {
	at := len(bytes.TrimRight(text, "\r\n")) // where a text that ends too soon is broken
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at, err = min(at, int(syntax.ByteOffset)), syntax.Err
	} else if syntax, ok := errors.AsType[*stdjson.SyntaxError](err); ok {
		at = int(syntax.Offset) - 1
	}
	line, column := 1+bytes.Count(text[:at], []byte("\n")), at-bytes.LastIndexByte(text[:at], '\n')
	return Errorf(InvalidJSON, "the JSON is broken at line %d, column %d: %v", line, column, err)
}

// writeJSON streams a view on one line, with no line end.
func writeJSON[View any](out io.Writer, view *View) error {
	return json.MarshalWrite(out, view, jsonOptions)
}

// list is a JSON list whose items are made as they are written, so that a
// million moves or states never exist at once.
type list[Item any] iter.Seq[Item]

func (l list[Item]) MarshalJSONTo(encoder *jsontext.Encoder) error {
	err := encoder.WriteToken(jsontext.BeginArray)
	var current Item
	for current = range l {
		if word, isWord := any(&current).(*string); isWord {
			err = encoder.WriteToken(jsontext.String(*word)) // several times as quick
		} else {
			err = json.MarshalEncode(encoder, &current)
		}
		if err != nil {
			break
		}
	}
	return errors.Join(err, encoder.WriteToken(jsontext.EndArray))
}

// rows is a board as a JSON list of rows.
type rows sliding.Board

func (r *rows) MarshalJSONTo(encoder *jsontext.Encoder) error {
	// A write that fails is tried again by the next, so the last one tells.
	_ = encoder.WriteToken(jsontext.BeginArray)
	for row := range r.Height {
		_ = encoder.WriteToken(jsontext.BeginArray)
		for _, tile := range r.Tiles[row*r.Width:][:r.Width] {
			_ = encoder.WriteToken(jsontext.Uint(uint64(tile)))
		}
		_ = encoder.WriteToken(jsontext.EndArray)
	}
	return encoder.WriteToken(jsontext.EndArray)
}

// Milliseconds gives a duration to the microsecond.
func Milliseconds(elapsed time.Duration) float64 {
	return float64(elapsed.Round(time.Microsecond).Microseconds()) / 1000
}
