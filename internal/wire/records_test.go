package wire

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"slidesolver/internal/solver"
)

func recordOf(records *Records, line Line, outcome Outcome) string {
	var text strings.Builder
	out := bufio.NewWriter(&text)
	_ = records.Write(out, line, outcome)
	_ = out.Flush()
	return text.String()
}

func TestALongRecordIsWrittenAndReadBackInLittleMemory(t *testing.T) {
	answer := longAnswer(t)
	answer.Request.view.(*slidingView).includeCompact = true
	body := `{"id": "a:{\"", "notation": "number", "board": "` + answer.Request.Puzzle.(solver.Sliding).Start.String() + `"}`
	var whole strings.Builder
	var want struct {
		Moves   []string
		Compact string
	}
	if err := errors.Join(answer.WriteJSON(&whole), json.Unmarshal([]byte(whole.String()), &want)); err != nil {
		t.Fatal(err)
	}
	for _, isCSV := range []bool{false, true} {
		lines, _ := OpenLines(NewStream(strings.NewReader(body), false), Input{}, roomy)
		records := NewRecords(isCSV, lines)
		line, _ := lines.Next()
		text := recordOf(records, line, Outcome{Answer: answer})
		record, err := records.Read(bufio.NewReader(strings.NewReader(text)))
		isFinished, mismatch := records.IsFinished(record, line, roomy)
		if held := len(record.text) + records.result.Cap(); !isFinished || record.Size != int64(len(text)) || held > len(text)/2 {
			t.Errorf("%d bytes held %d, and were read back as %d: %v, %v", len(text), held, record.Size, err, mismatch)
		}
		if row, _ := csv.NewReader(strings.NewReader(text)).Read(); isCSV && (row[1] != `a:{"` || row[10] != strings.Join(want.Moves, " ") || row[11] != want.Compact) {
			t.Errorf("the row is %.40q", row)
		}
	}
}

// csvOf is the header and the rows for a batch whose lines are not searched.
func csvOf(t *testing.T, body, query string) (text string, rows [][]string) {
	t.Helper()
	lines, refusal := OpenLines(NewStream(strings.NewReader(body), false), Input{Query: query}, roomy)
	if refusal != nil {
		t.Fatal(refusal)
	}
	records := NewRecords(true, lines)
	text = records.Header()
	for line := range lines.All {
		text += recordOf(records, line, unsearched(line, roomy))
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(text, err)
	}
	return text, rows
}

func TestCSVChangesOnlyWhatASpreadsheetWouldRunOrConvert(t *testing.T) {
	check := func(value, wantedID, wantedExtra string) {
		text, rows := csvOf(t, `{"id": `+value+`, "b": "1230", "own": `+value+`}`, "board_from=b")
		if id, extra := rows[1][1], rows[1][slices.Index(rows[0], "own")]; id != wantedID || extra != wantedExtra {
			t.Errorf("%s gave the id %q and the extra %q", value, id, extra)
		}
		if strings.Contains(wantedID, ";") && !strings.Contains(text, "\n1,\"") {
			t.Errorf("%q splits at its semicolon", text)
		}
	}
	for _, text := range []string{
		"7", "board-1", "né", "march", "marker 3", "_a", "3x3", "4x4-17", "#12", "[1, 2]", "a-b; c", "1 2 3 4 0 6", "1st",
		"3fa85f64-5717-4562-b3fc-2c963f66afa6", "12345678-1234-4234-8234-123456789012", "dec12345-1234-4234-8234-123456789012",
	} {
		check(strconv.Quote(text), text, text)
	}
	for _, text := range []string{
		"=1+1", "+1", "-a", "@SUM(A1)", " =1", "＝1", "007", "12345678901234567890", "1e5", "50%", "$5", "(5)", "3/4", "1-2", "12:30",
		"SEPT2", "Mar 1", "1-Mar", "Monday, May 4", "'a", "#N/A",
	} {
		check(strconv.Quote(text), "'"+text, "'"+text)
	}
	for _, value := range []string{"-1", "1.50", "true", `"True"`, `"2024-01-02"`, "123456789012"} { // a column of such values is meant to be converted
		check(value, "'"+strings.Trim(value, `"`), strings.Trim(value, `"`))
	}
	for value, want := range map[string]string{
		`null`: "", `{"a": 1}`: `{"a":1}`, `"a \"b\", c\nd"`: "a \"b\", c\nd", `"a;=1+1;"`: "a;'=1+1;", `"\t=1"`: "\t'=1", `"a\n@b;\"+1"`: "a\n'@b;'\"+1",
		`"a\u001b[2J"`: `a\u001b[2J`, `"a\u202eb"`: `a\u202eb`,
	} {
		check(value, want, want)
	}
}

func TestCSVEndsWithTheRowsOwnColumns(t *testing.T) {
	for _, c := range []batchCase{
		{body: "cost,board,=x\n9,1230,a\n8,1231,b", want: "extra.cost '=x|9 a|8 b"},
		{body: `{"b": "1230", "k": 1}` + "\n" + `{"b": "1230", "late": 2}`, query: "board_from=b", want: `k extra|1 | {"late":2}`},
		{body: "board,moves,model\n1230,,m", query: "verify", want: "review model| m"},
	} {
		_, rows := csvOf(t, c.body, c.query)
		var ends []string
		for _, row := range rows {
			ends = append(ends, strings.Join(row[len(row)-2:], " "))
		}
		if got := strings.Join(ends, "|"); got != c.want {
			t.Errorf("%q gave %q, want %q", c.body, got, c.want)
		}
	}
}

func TestCSVHasAByteOrderMarkOnlyForTheProgramsThatNeedOne(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("board,name\n1230,Rémy")
	for body, isMarked := range map[string]bool{
		"board,name\n1230,Rémy": false, "\uFEFFboard,name\n1230,Rémy": true, "board,name\n1230,Ann\n1230,R\xe9my": true, utf16: true,
	} {
		text, _ := csvOf(t, body, "")
		if strings.HasPrefix(text, "\uFEFFline,") != isMarked || !strings.HasSuffix(text, ",Rémy\n") {
			t.Errorf("%q gave %q", body, text)
		}
		// A file is resumed whether it was started with a mark or not, and from a torn one.
		lines, _ := OpenLines(NewStream(strings.NewReader(body), false), Input{}, roomy)
		records, header := NewRecords(true, lines), strings.TrimPrefix(text[:strings.IndexByte(text, '\n')+1], "\uFEFF")
		for file, want := range map[string]int{header: len(header), "\uFEFF" + header: 3 + len(header), "\xef\xbb": 0, "\uFEFFline": 0} {
			if size, err := records.ReadHeader(bufio.NewReader(strings.NewReader(file))); size != int64(want) || err != nil {
				t.Errorf("%.20q has a header of %d bytes, %v", file, size, err)
			}
		}
	}
}

func textsOf(stream *Stream) (texts []string) {
	for t, found := stream.peek(0); found; t, found = stream.peek(0) {
		texts = append(texts, string(t.content))
		stream.drop(1)
	}
	return texts
}

func TestStreamReadsWhatABodyMayHold(t *testing.T) {
	text := strings.Repeat(`{"id": "é𝄞", "board": "1 2/0 3"}`+"\r\n", 3000) + "1 2/3 0"
	for _, format := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		saved, _ := format.NewEncoder().Bytes([]byte(text))
		stream := NewStream(iotest.OneByteReader(bytes.NewReader(saved)), true)
		texts := textsOf(stream)
		if got := strings.Join(texts, "\r\n"); got != text || len(texts) != 3001 || stream.Err() != nil {
			t.Errorf("%v gave %d lines, %v: %.40q", format, len(texts), stream.Err(), got)
		}
	}
}

func TestStreamBoundsALineAndDropsOneThatWasCutOff(t *testing.T) {
	broken := errors.New("broken")
	stream := NewStream(io.MultiReader(strings.NewReader(strings.Repeat("1 ", 2*MaxBody)+"\n1 2/0 3\n1 2 3 0"), iotest.ErrReader(broken)), true)
	texts := textsOf(stream)
	if len(texts) != 2 || len(texts[0]) <= MaxBody || len(texts[0]) > 2*MaxBody || texts[1] != "1 2/0 3" || !errors.Is(stream.Err(), broken) {
		t.Errorf("got %.20q, %v", texts, stream.Err())
	}
}
