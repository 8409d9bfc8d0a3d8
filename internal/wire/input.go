// Package wire is the language that callers speak. It reads what they send into
// typed requests, with the defaults filled in, and writes answers as JSON or as
// text. The routes, their batches and the commands all speak it. It runs nothing.
package wire

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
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
}

// Flag is a field that was set on a command line.
type Flag struct {
	Name, Value string
	// IsDefault lets the body win, as a batch's lines do.
	IsDefault bool
}

// ToUTF8 reads a file or a body in any of the encodings that they are saved in,
// and drops its byte-order mark. What is UTF-8 already is not copied.
func ToUTF8(data []byte) []byte {
	if format, unit := encodingOf(data); format != nil {
		// These decoders never fail: they replace what they cannot read.
		data, _ = format.NewDecoder().Bytes(data[:len(data)/unit*unit])
	}
	return bytes.TrimPrefix(data, []byte(byteOrderMark))
}

// ToUTF8Cost bounds the memory that ToUTF8 allocates.
func ToUTF8Cost(data []byte) int64 {
	if format, _ := encodingOf(data); format == nil {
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

// encodingOf gives the encoding and the bytes of its code unit, or nil for UTF-8.
func encodingOf(data []byte) (format encoding.Encoding, unit int) {
	opensWith := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case opensWith("\xff\xfe\x00\x00"), opensWith("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM), 4
	case opensWith("\xff\xfe"), opensWith("\xfe\xff"):
		return utf16.UTF16(utf16.BigEndian, utf16.UseBOM), 2
	}
	// With no mark, UTF-16 shows in the zero byte beside each digit, whose side tells the byte order.
	sample := data[:min(len(data), 4096)]
	if bytes.IndexByte(sample, 0) < 0 || len(data)%2 != 0 {
		return nil, 1
	}
	little, big := 0, 0
	for ; len(sample) >= 2; sample = sample[2:] {
		switch {
		case sample[1] == 0 && '0' <= sample[0] && sample[0] <= '9':
			little++
		case sample[0] == 0 && '0' <= sample[1] && sample[1] <= '9':
			big++
		}
	}
	if little == big {
		return nil, 1
	}
	return utf16.UTF16(utf16.Endianness(little > big), utf16.IgnoreBOM), 2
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
