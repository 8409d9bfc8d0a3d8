package wire

import (
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"slidesolver/internal/phrase"
)

// Code is the stable name of a kind of error.
type Code string

// The codes.
const (
	InvalidJSON         Code = "invalid_json"
	InvalidBoard        Code = "invalid_board"
	InvalidOption       Code = "invalid_option"
	UnknownField        Code = "unknown_field"
	OverCap             Code = "over_cap"
	CrossOrigin         Code = "cross_origin"
	NotFound            Code = "not_found"
	MethodNotAllowed    Code = "method_not_allowed"
	SlowRequest         Code = "slow_request"
	BodyTooLarge        Code = "body_too_large"
	UnsupportedEncoding Code = "unsupported_encoding"
	Overloaded          Code = "overloaded"
	ClientLeft          Code = "client_left"
	Internal            Code = "internal"
	ShuttingDown        Code = "shutting_down"
	Starting            Code = "starting"
	NotRun              Code = "not_run"
	KeyReused           Code = "key_reused"
	JobsUnavailable     Code = "jobs_unavailable"
)

// Error says why a request got no answer.
type Error struct {
	Code   Code
	Detail phrase.Text
	// Field is the field or query parameter at fault, if one is.
	Field string
}

// Errorf returns an error that blames no field. Its arguments may name terms, as in phrase.Sprintf.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Detail: phrase.Sprintf(format, args...)}
}

// TooLarge says that a body has more than the most bytes that its route takes.
func TooLarge(most int64) *Error {
	return Errorf(BodyTooLarge, "the %s is larger than %d MiB (%s bytes), the most for this route", phrase.Body, most>>20, humanize.Comma(most))
}

func (e *Error) Error() string { return e.Detail.String() }

// Problem is the JSON form of an error, by RFC 9457.
type Problem struct {
	Status   int       `json:"status"`
	Title    string    `json:"title"`
	Code     Code      `json:"code"`
	Detail   string    `json:"detail"`
	Field    string    `json:"field,omitzero"`
	Mentions []Mention `json:"mentions,omitzero"`
}

// WriteJSON writes the problem on one line, with no line end.
func (p *Problem) WriteJSON(out io.Writer) error { return writeJSON(out, p) }

// Excerpt is the start of a caller's text, so that an error stays short.
func Excerpt[Text ~string | ~[]byte](text Text) string {
	const shown = 40
	start := string(text[:min(len(text), shown*utf8.UTFMax+1)])
	if utf8.RuneCountInString(start) > shown {
		return fmt.Sprintf("%.*s...", shown, start)
	}
	return start
}

// Problem gives an error the HTTP status and the title that every interface shows with it.
func (e *Error) Problem() *Problem {
	status, title := e.Code.status()
	detail := slices.Clone(e.Detail)
	for i := range detail {
		detail[i].Words = Printable(detail[i].Words)
	}
	return &Problem{status, title, e.Code, detail.String(), Printable(e.Field), mentionsIn(detail)}
}

// status is spelled out, so that a program that embeds the solver need not link net/http.
func (c Code) status() (status int, title string) {
	switch c {
	case InvalidJSON, InvalidBoard, InvalidOption, UnknownField, OverCap:
		return 400, "Bad Request"
	case CrossOrigin:
		return 403, "Forbidden"
	case NotFound:
		return 404, "Not Found"
	case MethodNotAllowed:
		return 405, "Method Not Allowed"
	case SlowRequest:
		return 408, "Request Timeout"
	case BodyTooLarge:
		return 413, "Request Entity Too Large"
	case UnsupportedEncoding:
		return 415, "Unsupported Media Type"
	case KeyReused:
		return 422, "Unprocessable Entity"
	case Overloaded:
		return 429, "Too Many Requests"
	case ClientLeft:
		return 499, "Client Closed Request" // nginx's code for an answer that nobody waits for
	case ShuttingDown, Starting, NotRun, JobsUnavailable:
		return 503, "Service Unavailable"
	default:
		return 500, "Internal Server Error"
	}
}
