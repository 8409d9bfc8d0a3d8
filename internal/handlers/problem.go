package handlers

import (
	"bytes"
	"io"
	"net/http"
	"strconv"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/wire"
)

// statusClientLeft is nginx's code for an answer that nobody waits for.
const statusClientLeft = 499

// statusOf is the one table from an error's code to its HTTP status.
func statusOf(code wire.Code) int {
	switch code {
	case wire.InvalidJSON, wire.InvalidBoard, wire.InvalidOption, wire.UnknownField, wire.OverCap:
		return http.StatusBadRequest
	case wire.CrossOrigin:
		return http.StatusForbidden
	case wire.NotFound:
		return http.StatusNotFound
	case wire.MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case wire.SlowRequest:
		return http.StatusRequestTimeout
	case wire.BodyTooLarge:
		return http.StatusRequestEntityTooLarge
	case wire.UnsupportedEncoding:
		return http.StatusUnsupportedMediaType
	case wire.KeyReused:
		return http.StatusUnprocessableEntity
	case wire.Overloaded:
		return http.StatusTooManyRequests
	case wire.ClientLeft:
		return statusClientLeft
	case wire.ShuttingDown, wire.Starting, wire.NotRun, wire.JobsUnavailable:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// ProblemOf gives an error the status and the title that the API shows with it.
func ProblemOf(err *wire.Error) *wire.Problem {
	status := statusOf(err.Code)
	title := http.StatusText(status)
	if status == statusClientLeft {
		title = "Client Closed Request"
	}
	shown := *err
	shown.Detail, shown.Field = wire.Printable(err.Detail), wire.Printable(err.Field)
	return &wire.Problem{Status: status, Title: title, Error: shown}
}

// fail answers with a problem.
func (c *call) fail(err *wire.Error) {
	c.err = err
	problem := ProblemOf(err)
	var body bytes.Buffer
	_ = problem.WriteJSON(&body) // a buffer takes all
	body.WriteByte('\n')

	c.setType(problemType)
	c.Header().Set("Content-Length", strconv.Itoa(body.Len()))
	if problem.Status == http.StatusTooManyRequests || problem.Status == http.StatusServiceUnavailable {
		c.Header().Set("Retry-After", "1")
	}
	length := c.request.ContentLength
	stillSending := !c.bodyRead && (length < 0 || length > memory.Unreserved)
	if stillSending || problem.Code == wire.SlowRequest {
		c.Header().Set("Connection", "close")
		_ = c.control().EnableFullDuplex()
	}
	c.WriteHeader(problem.Status)
	_, _ = c.Write(body.Bytes())
	if stillSending && problem.Code != wire.SlowRequest {
		c.discardBody()
	}
}

// discardBody is for clients that read only once they have sent everything.
// Closing on them would show them a reset connection in place of the problem.
func (c *call) discardBody() {
	const longest, most = 2 * time.Second, 2 * wire.MaxBulkBody
	c.flush()
	_ = c.control().SetReadDeadline(time.Now().Add(longest))
	_, _ = io.CopyN(io.Discard, c.request.Body, most)
}
