package wire

import (
	"regexp"
	"strings"
)

const (
	keepLineEnds = "send a file with curl --data-binary @file, because -d strips its line ends"
	lostLineEnds = ". If the board had several lines, " + keepLineEnds
	sendAsBatch  = ". To solve each of several boards, use /batch or slidesolver batch"
)

var (
	multipartStart = regexp.MustCompile(`^--\S+\r?\nContent-Disposition:`)
	formField      = regexp.MustCompile(`(^|&)board=[^\s\[({]`)
	listOfObjects  = regexp.MustCompile(`^\s*\[\s*\{\s*"`)
	laterObject    = regexp.MustCompile(`\{\s*"\w+"\s*:`)
)

// adviceOn ends the message about a body that could not be read as a board. A
// board that is fine but was sent the wrong way gets a puzzling one without it.
func adviceOn(body string) string {
	switch start := opening(body); {
	case strings.HasPrefix(start, "\x1f"):
		return ". The body looks compressed; send it as plain text, or with the header Content-Encoding: gzip"
	case strings.HasPrefix(start, "PK\x03\x04"):
		return ". The body looks like a workbook or a zip archive; save the board as CSV or plain text"
	case multipartStart.MatchString(start):
		return ". The body is a form upload; send the file itself, as with curl --data-binary @file"
	case formField.MatchString(start):
		return ". The body looks like a form; send a JSON object or the board alone, or put these fields in the query string"
	case listOfObjects.MatchString(start):
		return ". The body is a list of requests; /solve takes one, and /batch one on each line, as jq -c '.[]' writes them"
	case laterObject.MatchString(start):
		return ". A JSON request must open with its {, with no comment or Markdown fence before it"
	case !strings.ContainsAny(body, "\r\n"):
		return lostLineEnds
	default:
		return ""
	}
}

// opening is enough of a body to tell its kind, and quick to search.
func opening[Text string | []byte](body Text) string { return string(body[:min(len(body), 256)]) }
