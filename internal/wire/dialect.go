package wire

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// dialect cuts the lines of a table into cells.
type dialect struct {
	separator byte
	// isLoose is for a list with no header, whose rows may have comments, and labels as people write them.
	// With joinsWords, a phrase is one cell.
	isLoose, joinsWords bool
	// The reader is given each record in turn, through the source and the buffer.
	source *bytes.Reader
	buffer *bufio.Reader
	reader *csv.Reader
}

// separators may part the cells of a table. Bars are Markdown's.
const separators = "\t;,| "

// With isPadded, spaces after a separator are no part of a cell.
func newDialect(separator byte, isPadded bool) dialect {
	d := dialect{separator: separator, source: new(bytes.Reader), buffer: bufio.NewReader(nil)}
	d.reader = csv.NewReader(d.buffer)
	d.reader.Comma, d.reader.FieldsPerRecord = rune(separator), -1
	d.reader.TrimLeadingSpace = separator == ' ' || isPadded && separator != '\t'
	return d
}

func (d dialect) parse(record []byte, isLazy bool) ([]string, error) {
	if d.isLoose {
		record = d.undecorated(record)
	}
	if d.separator == ' ' || d.separator == '|' {
		record = bytes.TrimSpace(bytes.ReplaceAll(record, []byte("\t"), []byte(" ")))
	}
	if d.separator == '|' && bytes.HasPrefix(record, []byte("|")) {
		record = bytes.TrimSuffix(record[1:], []byte("|"))
	}
	d.source.Reset(record)
	d.buffer.Reset(d.source)
	d.reader.LazyQuotes = isLazy
	cells, err := d.reader.Read()
	for at := 0; d.separator == '|' && at < len(cells); at++ {
		cells[at] = strings.TrimSpace(cells[at])
	}
	if d.joinsWords {
		cells = withPhrasesJoined(cells)
	}
	return cells, err
}

// split cuts one line, whatever its quotes.
func (d dialect) split(line []byte) []string {
	cells, _ := d.parse(line, true)
	return cells
}

// record cuts the line that is so far ahead in a stream, with the lines that its quoted
// cells run over. A quote that is never closed takes no others, so that it costs only its own row.
func (d dialect) record(stream *Stream, index int) (record []byte, cells []string, lines int) {
	first, _ := stream.peek(index)
	cells, err := d.parse(first.content, false)
	if err == nil {
		return first.content, cells, 1
	}
	record, quotes := slices.Clip(first.content), bytes.Count(first.content, []byte(`"`))
	for lines = 1; errors.Is(err, csv.ErrQuote) && quotes%2 == 1 && len(record) <= MaxBody && lines <= mostRecordLines; lines++ {
		next, found := stream.peek(index + lines)
		if !found {
			break
		}
		record, quotes = append(append(record, '\n'), next.content...), quotes+bytes.Count(next.content, []byte(`"`))
	}
	if cells, err = d.parse(record, false); err == nil {
		return record, cells, lines
	}
	return first.content, d.split(first.content), 1
}

// mostRecordLines bounds the memory for the lines of one row, however short they are.
const mostRecordLines = 20_000

var (
	// tuple is a row as Python prints one, with the board in a list, a tuple or a string of its own.
	tuple = regexp.MustCompile(`^\s*\(([^()]*[\[("'].*)\),?\s*$`)
	// markedLabel is a small number after a mark, as in "-> 14" and ": 14 moves".
	markedLabel = regexp.MustCompile(`(?:[-=]*>|[:=→]) *(\d{1,3}(?: \pL+)?\s*)$`)
)

// undecorated takes a comment off a row, and the marks that set its label apart.
func (d dialect) undecorated(record []byte) []byte {
	if !bytes.ContainsAny(record, "#/(>:=→") {
		return record
	}
	content, comment := cutComment(record)
	if bytes.HasPrefix(comment, []byte(" ")) && !bytes.Contains(record, []byte(`"`)) && !bytes.Contains(bytes.ToLower(comment), []byte("goal")) {
		record = content
	}
	if d.separator == ' ' && bytes.Count(record, []byte(":")) == bytes.Count(record, []byte(": ")) { // a time has no label in it
		return markedLabel.ReplaceAll(record, []byte(" $1"))
	}
	return tuple.ReplaceAll(record, []byte("$1"))
}

// withPhrasesJoined makes one cell of words that stand together, as "not solvable", "R R D" and "Puzzle 7:" do.
func withPhrasesJoined(cells []string) []string {
	isHexadecimal := slices.Contains(cells, "A") || slices.Contains(cells, "a")
	isWord := func(cell string) bool {
		if len(cell) == 1 {
			return strings.ContainsAny(cell, "UDLRudlr") && !isHexadecimal
		}
		return cell != "" && strings.TrimFunc(strings.TrimSuffix(cell, ","), unicode.IsLetter) == "" && !isOneList([]string{cell})
	}
	joined := cells[:0]
	for at := 0; at < len(cells); at++ {
		first := at
		for at+1 < len(cells) && isWord(cells[at]) && (isWord(cells[at+1]) || first == 0 && itemNumber.MatchString(cells[at+1])) {
			at++
		}
		joined = append(joined, strings.Join(cells[first:at+1], " "))
	}
	return joined
}

var itemNumber = regexp.MustCompile(`^#?\d+[:.)]$`)
