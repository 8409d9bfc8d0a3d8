package handlers

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"time"

	"slidesolver/internal/wire"
)

const (
	jsonType    = "application/json"
	problemType = "application/problem+json"
	textType    = "text/plain; charset=utf-8"
	eventsType  = "text/event-stream"
	linesType   = "application/x-ndjson"
)

// call is one HTTP request with its response. As a ResponseWriter it cuts off a
// client that does not read, and keeps what the log line needs.
type call struct {
	http.ResponseWriter
	server  *Server
	request *http.Request
	route   string
	id      string
	arrived time.Time
	reading stallTimer
	// bodyRead is set once the request's body has been read to its end.
	bodyRead bool

	status  int
	written int64
	err     *wire.Error
	answer  *wire.Answer
	lines   int
}

// caller names the sender, by its IP address.
func (c *call) caller() string {
	host, _, _ := net.SplitHostPort(c.request.RemoteAddr)
	return host
}

// Unwrap lets http.ResponseController reach the connection.
func (c *call) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (c *call) control() *http.ResponseController {
	return http.NewResponseController(c.ResponseWriter)
}

func (c *call) WriteHeader(status int) {
	if c.status != 0 {
		return
	}
	c.status = status
	if c.server.draining.Load() {
		c.Header().Set("Connection", "close")
	}
	c.ResponseWriter.WriteHeader(status)
}

func (c *call) Write(data []byte) (int, error) {
	c.WriteHeader(http.StatusOK)
	started := time.Now()
	_ = c.control().SetWriteDeadline(c.reading.deadline(started))
	n, err := c.ResponseWriter.Write(data)
	c.reading.moved(n, time.Since(started))
	c.written += int64(n)
	return n, err
}

func (c *call) setType(contentType string) {
	header := c.Header()
	header["Content-Type"] = []string{contentType}
	header["X-Content-Type-Options"] = []string{"nosniff"}
}

func (c *call) send(contentType, body string) {
	c.setType(contentType)
	_, _ = io.WriteString(c, body)
}

func (c *call) sendJSON(write func(io.Writer) error) {
	c.setType(jsonType)
	out := c.takeBuffer()
	defer c.returnBuffer(out)
	if write(out) == nil {
		_ = out.WriteByte('\n')
	}
}

// buffered lends write a buffer. A failed write means that the client is gone, and nobody is left to tell.
func (c *call) buffered(write func(io.Writer) error) {
	out := c.takeBuffer()
	defer c.returnBuffer(out)
	_ = write(out)
}

func (c *call) takeBuffer() *bufio.Writer {
	out, _ := c.server.buffers.Get().(*bufio.Writer)
	out.Reset(c)
	return out
}

// returnBuffer first passes on what is left in it.
func (c *call) returnBuffer(out *bufio.Writer) {
	_ = out.Flush()
	out.Reset(nil)
	c.server.buffers.Put(out)
}

// startStream sets the headers of an answer that comes piece by piece, unless it has begun.
func (c *call) startStream(contentType string) {
	if c.status != 0 {
		return
	}
	c.setType(contentType)
	c.Header().Set("Cache-Control", "no-store")
	c.Header().Set("X-Accel-Buffering", "no") // or nginx holds the pieces back
	c.WriteHeader(http.StatusOK)
}

// flush sends what has been written so far.
func (c *call) flush() {
	started := time.Now()
	_ = c.control().SetWriteDeadline(c.reading.deadline(started))
	_ = c.control().Flush() // a failure cancels the request's context
	c.reading.moved(0, time.Since(started))
}
