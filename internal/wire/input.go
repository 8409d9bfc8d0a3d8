// Package wire is the language that callers speak. It reads what they send into
// typed requests, with the defaults filled in, and writes answers as JSON or as
// text. The routes, their batches and the commands all speak it. It runs nothing.
package wire

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The largest bodies.
const (
	MaxBody     = 1 << 20
	MaxBulkBody = 32 << 20 // of /verify and /batch
)

const byteOrderMark = "\uFEFF"

// Input is what a caller sent. Where several parts set a field, a flag wins over
// the body, and the body over the query.
type Input struct {
	// Body is UTF-8, as ToUTF8 makes it: a JSON object, or a board alone.
	Body  []byte
	Query string
	Flags []Flag
	// isLine says that the body is one line of a batch, which advice on a whole body does not fit.
	isLine bool
	// isText says that such a line was not sent as JSON.
	isText bool
	// statedSize is one that a comment or a column gave beside such a line's board.
	statedSize size
	// row, unless it is nil, has the fields that were found in such a line, and is read in place of the body.
	row []value
	// note is for the answer's message.
	note string
}

// withNote adds a sentence, unless it has been said.
func withNote(notes, note string) string {
	if strings.Contains(notes, note) {
		return notes
	}
	return strings.TrimSpace(notes + " " + note)
}

// Flag is a field that was set on a command line.
type Flag struct {
	Name, Value string
	// IsDefault lets the body win, as a batch's lines do.
	IsDefault bool
}

// decoder is the one place where bytes become text. They are UTF-8, unless a byte-order mark says UTF-16.
func decoder() transform.Transformer { return xunicode.BOMOverride(transform.Nop) }

// ToUTF8 gives the text of a file or a body, without its byte-order mark. What is UTF-8 already is not copied.
func ToUTF8(data []byte) []byte {
	if ToUTF8Cost(data) > 0 {
		data, _, _ = transform.Bytes(decoder(), data) // it replaces what it cannot read
	}
	return bytes.TrimPrefix(data, []byte(byteOrderMark))
}

// ToUTF8Cost bounds the memory that ToUTF8 allocates.
func ToUTF8Cost(data []byte) int64 {
	if utf8.Valid(data) {
		return 0
	}
	return 3 * int64(len(data))
}

// ReadingCost bounds the memory that reading a request from a body holds at once.
func ReadingCost(body []byte) int64 {
	const perByte, perRow, mostForBoards = 64, 320, 16 << 20
	body = body[:min(len(body), mostForBoards/perByte)]
	cost := perByte * int64(len(body))
	for _, rowEnd := range []byte("\n\r/;\\") { // a backslash may open an escaped line end
		cost += perRow * int64(bytes.Count(body, []byte{rowEnd}))
	}
	return min(cost, mostForBoards)
}

// opensObject tells a JSON object, even a broken one, from a board pasted from
// a program, such as {{1,2},{3,0}}.
func opensObject(body []byte) bool {
	inside, opens := bytes.CutPrefix(bytes.TrimSpace(body), []byte("{"))
	if !opens {
		return false
	}
	first, _ := utf8.DecodeRune(bytes.TrimSpace(inside))
	return len(inside) == 0 || first == '"' || first == '}' || unicode.Is(unicode.Quotation_Mark, first) || unicode.IsLetter(first)
}
