package wire

import (
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestToUTF8(t *testing.T) {
	const text = "Rätsel 🧩\r\n1\t2\r\n3\t0\r\n"
	for name, format := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE, no mark": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, no mark": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32LE":          utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"UTF-32BE":          utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		data, err := format.NewEncoder().Bytes([]byte(text))
		if got := string(ToUTF8(data)); err != nil || got != text {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
