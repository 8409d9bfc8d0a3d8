package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
)

// This file is the CSV view of a batch. A row is made from the line's JSON, so
// that the two cannot differ, and a new member needs only its name in the header.

const csvHeader = "line,id,status,length,cost,optimal,lower_bound,stopped_by,error,message," +
	"moves,compact,move_costs,solution_count,solutions,states,trace," +
	"nodes_expanded,nodes_generated,max_frontier,elapsed_ms,algorithm,heuristic,notation,metric,board,goal,goal_mask"

func csvColumns() []string { return strings.Split(csvHeader, ",") }

// cellsOf gives the text of each column of a line's JSON, unless that is broken.
func cellsOf(record []byte, columns []string) (cells []string, isJSON bool) {
	cells = make([]string, len(columns))
	var set func(name string, value jsontext.Value)
	set = func(name string, value jsontext.Value) {
		if name == "error" {
			_ = readObject(value, func(name string, member jsontext.Value) {
				switch name {
				case "code":
					cells[slices.Index(columns, "error")] = cellOf(name, member)
				case "detail":
					set("message", member)
				}
			})
		} else if column := slices.Index(columns, name); column >= 0 {
			cells[column] = cellOf(name, value)
		}
	}
	return cells, opensObject(record) && readObject(record, set) == nil
}

func cellOf(name string, value jsontext.Value) string {
	switch kind := value.Kind(); {
	case kind == 'n':
		return ""
	case kind == '[' && name == "moves":
		return asText(strings.ReplaceAll(strings.ReplaceAll(string(value[1:len(value)-1]), `"`, ""), ",", " "))
	case kind == '"':
		return asText(unquote(value))
	case name == "id" || name == "solution_count":
		return asText(string(value))
	default:
		return string(value)
	}
}

var (
	// A terminal obeys controls and marks of direction. Tabs and line ends are safe between a cell's quotes.
	controls = regexp.MustCompile(`[^\P{Cc}\t\r\n]|[\x{061C}\x{200E}\x{200F}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)
	// A spreadsheet shows and saves a whole number of up to 11 digits as it came.
	plainNumber = regexp.MustCompile(`^(?:0|[1-9][0-9]{0,10})$`)
	// Of all that starts with a letter, it converts only truth values and dates.
	convertedWords = regexp.MustCompile(`(?i)^(?:(?:true|false)\s*$|` +
		`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,)[a-z]*[-./ ]*(?:[a-z]+ )?[0-9])`)
)

// asText puts an apostrophe before whatever a spreadsheet would take for a formula,
// a number or a date, and before an apostrophe, so that it can always be taken off.
func asText(text string) string {
	text = controls.ReplaceAllStringFunc(text, Printable)
	isWord := strings.IndexFunc(text, unicode.IsLetter) == 0 && !convertedWords.MatchString(text)
	if text == "" || isWord || plainNumber.MatchString(text) {
		return text
	}
	return "'" + text
}

// writeRow quotes more cells than encoding/csv would: spreadsheets split at tabs and semicolons too.
func writeRow(out *bytes.Buffer, cells []string) {
	for i, cell := range cells {
		if i > 0 {
			out.WriteByte(',')
		}
		if strings.ContainsAny(cell, ",;\t\"\r\n") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		out.WriteString(cell)
	}
}
