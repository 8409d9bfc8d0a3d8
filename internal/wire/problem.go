package wire

import "slices"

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
