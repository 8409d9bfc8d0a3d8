package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This file makes one cell of each id and label in a list with no header, however people set those apart.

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
