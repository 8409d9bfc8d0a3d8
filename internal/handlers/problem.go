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

// fail answers with a problem.
func (c *call) fail(err *wire.Error) {
	c.err = err
	problem := err.Problem()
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
