package wire

import (
	"regexp"
	"strings"

	"slidesolver/internal/phrase"
)

const keepLineEnds = "send a file with curl --data-binary @file, because -d strips its line ends"

var (
	multipartStart = regexp.MustCompile(`^--\S+\r?\nContent-Disposition:`)
	formField      = regexp.MustCompile(`(^|&)board=[^\s\[({]`)
	listOfObjects  = regexp.MustCompile(`^\s*\[\s*\{\s*"`)
	laterObject    = regexp.MustCompile(`\{\s*"\w+"\s*:`)
)

// adviceOn ends the message about a body that could not be read as a board. A
// board that is fine but was sent the wrong way gets a puzzling one without it.
func adviceOn(body string, isLine bool) phrase.Text {
	switch start := opening(body); {
	case strings.HasPrefix(start, "\x1f"):
		return phrase.Sprintf(". The %s looks compressed; send it as plain text, or with the header Content-Encoding: gzip", phrase.Body)
	case strings.HasPrefix(start, "PK\x03\x04"):
		return phrase.Sprintf(". The %s looks like a workbook or a zip archive; save the board as CSV or plain text", phrase.Body)
	case strings.Contains(start, "\x00"):
		return phrase.Plain(". The text is neither UTF-8 nor UTF-16 with a byte-order mark; save it as one of those")
	case multipartStart.MatchString(start):
		return phrase.Sprintf(". The %s is a form upload; send the file itself, as with curl --data-binary @file", phrase.Body)
	case formField.MatchString(start):
		return phrase.Sprintf(". The %s looks like a form; send a JSON object or the board alone, or put these fields in the query string", phrase.Body)
	case listOfObjects.MatchString(start):
		return phrase.Sprintf(". The %s is a list of requests; %s takes one, and %s one on each line, as jq -c '.[]' writes them",
			phrase.Body, phrase.Route("/solve"), phrase.Route("/batch"))
	case laterObject.MatchString(start):
		return phrase.Plain(". A JSON request on several lines must open with its {, with no comment or Markdown fence before it")
	case !isLine && !strings.ContainsAny(body, "\r\n"):
		return phrase.Plain(". If the board had several lines, " + keepLineEnds)
	default:
		return nil
	}
}

func useBatch() phrase.Text {
	return phrase.Sprintf(". To solve each of several boards, use %s", phrase.Route("/batch"))
}

// opening is enough of a body to tell its kind, and quick to search.
func opening[Text string | []byte](body Text) string { return string(body[:min(len(body), 256)]) }
