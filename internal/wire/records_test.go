package wire

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestCSVKeepsIDsAsText(t *testing.T) {
	for id, want := range map[string]string{
		`7`: "7", `"7"`: "7", `"board-1"`: "board-1", `"né"`: "né", `"march"`: "march", `null`: "",
		`"=1+1"`: "'=1+1", `"+1"`: "'+1", `-1`: "'-1", `"@SUM(A1)"`: "'@SUM(A1)", `"\t=1"`: "'\t=1", `" =1"`: "' =1", `"＝1"`: "'＝1",
		`"007"`: "'007", `12345678901234567890`: "'12345678901234567890", `"1e5"`: "'1e5", `1.50`: "'1.50", `"50%"`: "'50%",
		`"3/4"`: "'3/4", `"2024-01-02"`: "'2024-01-02", `"SEPT2"`: "'SEPT2", `"Mar 1"`: "'Mar 1", `"Monday, May 4"`: "'Monday, May 4",
		`"TRUE"`: "'TRUE", `"'a"`: "''a", `"#N/A"`: "'#N/A", `{"a":1}`: `'{"a":1}`,
		`"a \"b\", c\nd"`: "a \"b\", c\nd", `"a;=1"`: "a;=1", `"a\u001b[2J"`: `a\u001b[2J`, `"a\u202eb"`: `a\u202eb`,
	} {
		line := Line{Number: 3, Input: Input{Body: []byte(`{"id": ` + id + `}`)}}
		record := NewRecords(true).Record(line, nil, Errorf(InvalidBoard, "no board").Problem())
		rows, err := csv.NewReader(bytes.NewReader(record)).ReadAll()
		if err != nil || len(rows) != 1 || !slices.Equal(rows[0][:10], []string{"3", want, "", "", "", "", "", "", "invalid_board", "no board"}) {
			t.Errorf("the id %s gave %q, %v", id, record, err)
		}
		if strings.Contains(want, ";") && !bytes.HasPrefix(record, []byte(`3,"`)) {
			t.Errorf("%q splits at its semicolon", record)
		}
	}
}

func TestStreamReadsWhatABodyMayHold(t *testing.T) {
	text := strings.Repeat(`{"id": "é𝄞", "board": "1 2/0 3"}`+"\r\n", 3000) + "1 2/3 0"
	for _, format := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		saved, _ := format.NewEncoder().Bytes([]byte(text))
		stream := NewStream(iotest.OneByteReader(bytes.NewReader(saved)))
		texts := slices.Collect(stream.Texts)
		if got := strings.TrimPrefix(string(bytes.Join(texts, nil)), byteOrderMark); got != text || len(texts) != 3001 || stream.Err() != nil {
			t.Errorf("%v gave %d lines, %v: %.40q", format, len(texts), stream.Err(), got)
		}
	}
}

func TestStreamBoundsALineAndDropsOneThatWasCutOff(t *testing.T) {
	broken := errors.New("broken")
	stream := NewStream(io.MultiReader(strings.NewReader(strings.Repeat("1 ", 2*MaxBody)+"\n1 2/0 3\n1 2 3 0"), iotest.ErrReader(broken)))
	texts := slices.Collect(stream.Texts)
	if len(texts) != 2 || len(texts[0]) <= MaxBody || len(texts[0]) > 2*MaxBody || string(texts[1]) != "1 2/0 3\n" || !errors.Is(stream.Err(), broken) {
		t.Errorf("got %.20q, %v", texts, stream.Err())
	}
}
