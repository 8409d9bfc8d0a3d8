package wire

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/puzzle/sliding"
)

// jsonOptions leave a repeated name to the reader, which can say which field it
// is, and let a caller's id go back as it came, half a surrogate pair included.
var jsonOptions = json.JoinOptions(
	jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true))

// decoderFunc takes over the decoder of json.Unmarshal, which reads its input in place.
type decoderFunc func(*jsontext.Decoder) error

func (f *decoderFunc) UnmarshalJSONFrom(decoder *jsontext.Decoder) error { return (*f)(decoder) }

// errEnough ends a walk whose visitor wants no more.
var errEnough = errors.New("enough")

// decode gives read a decoder that stands before text, and checks that it has read all of it.
func decode(text []byte, read decoderFunc) error { return json.Unmarshal(text, &read, jsonOptions) }

// eachItem enters the list or object that the decoder stands before, and calls
// read for each item of a list, or for an object's names and values in turn.
func eachItem(decoder *jsontext.Decoder, read func() error) error {
	_, err := decoder.ReadToken()
	for err == nil {
		if kind := decoder.PeekKind(); kind == ']' || kind == '}' {
			_, err = decoder.ReadToken()
			break
		}
		err = read()
	}
	return err
}

// walk shows visit each item of a list or an object, until it returns false.
// They are parts of text, so four million moves cost no memory.
func walk(text []byte, visit func(jsontext.Value) bool) error {
	return decode(text, func(decoder *jsontext.Decoder) error {
		return eachItem(decoder, func() error {
			item, err := decoder.ReadValue()
			if end := int(decoder.InputOffset()); err == nil && !visit(text[end-len(item):end]) {
				return errEnough
			}
			return err
		})
	})
}

// items yields the values of a list that is known to be valid. Nearly all are plain
// words or numbers, which end at the next comma. The decoder, which takes several
// times as long, finds the end of the others.
func items(list jsontext.Value) iter.Seq[jsontext.Value] {
	return func(yield func(jsontext.Value) bool) {
		for rest := bytes.TrimSpace(list[1 : len(list)-1]); len(rest) > 0; {
			size := plainLength(rest)
			if size == 0 {
				item, _ := jsontext.NewDecoder(bytes.NewBuffer(rest), jsonOptions).ReadValue()
				size = len(item)
			}
			if !yield(rest[:size]) {
				return
			}
			for rest = rest[size:]; len(rest) > 0 && (rest[0] == ',' || rest[0] <= ' '); {
				rest = rest[1:]
			}
		}
	}
}

// plainLength is that of the value at the start of valid JSON, or 0 if it has an escape or is a list or an object.
func plainLength(text []byte) int {
	isString := text[0] == '"'
	for i, char := range text {
		switch {
		case char == '\\' || !isString && (char == '[' || char == '{'):
			return 0
		case isString && char == '"' && i > 0:
			return i + 1
		case !isString && (char == ',' || char <= ' '):
			return i
		}
	}
	return len(text)
}

// readObject checks that text is one JSON object, and shows visit its members on the way.
func readObject(text []byte, visit func(name string, value jsontext.Value)) *Error {
	if !utf8.Valid(text) {
		return Errorf(InvalidJSON, "the JSON is not valid UTF-8")
	}
	// An error of jsontext holds copies of the names round the fault, which in a
	// bulk body may be megabytes long. The standard library's check copies nothing.
	if len(text) > MaxBody && mayHaveLongNames(text) && !stdjson.Valid(text) {
		return syntaxError(text, stdjson.Unmarshal(text, &struct{}{}))
	}
	var name jsontext.Value
	err := walk(text, func(item jsontext.Value) bool {
		if name == nil {
			name = item
			return true
		}
		visit(nameOf(name), item)
		name = nil
		return true
	})
	if err != nil {
		return syntaxError(text, err)
	}
	return nil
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
