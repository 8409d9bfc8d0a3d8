// Package wire is the language that callers speak. It reads what they send into
// typed requests, with the defaults filled in, and writes answers as JSON or as
// text. The routes, their batches and the commands all speak it. It runs nothing.
//
// A request is an Input. A reader (reader.go, values.go) gathers its fields (fields.go), and its
// route's file gives them their meaning: solve.go, verify.go, generate.go or job.go. A batch is cut
// into lines (stream.go), whose layout is decided (layout.go) before each becomes an Input (lines.go).
// An answer is written as an object (object.go), as text (text.go) or as a file's record (records.go).
package wire

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"slidesolver/internal/puzzle/sliding"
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
	// Board, unless it is nil, is that field, from a caller who has checked that it holds each number from 0 once.
	Board *sliding.Board
	// row, unless it is nil, has the fields that were found in a line of a batch, and is read in place of the body.
	row []value
	setting
}

// setting is what a batch knows of one of its lines, beyond the line's own fields.
type setting struct {
	// isLine says that the body is such a line, which advice on a whole body does not fit, and isText that it was not sent as JSON.
	isLine, isText bool
	// statedSize is one that a comment or a column gave beside the board.
	statedSize size
	// note tells the caller what was taken for granted or left out in reading.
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

// ToUTF8 gives the text of a file, a body or a line, without its byte-order mark. That may say UTF-16. Otherwise a
// byte that is no part of UTF-8 is Windows-1252, in which Excel saves CSV. What is UTF-8 already is not copied.
func ToUTF8(data []byte) []byte {
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	if cost := ToUTF8Cost(data); cost > 0 {
		illFormed := runes.Predicate(func(char rune) bool { return char == utf8.RuneError })
		decoder := xunicode.BOMOverride(runes.If(illFormed, charmap.Windows1252.NewDecoder(), nil))
		data, _, _ = transform.Append(decoder, make([]byte, 0, cost), data) // it replaces what it cannot read
	}
	return data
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
