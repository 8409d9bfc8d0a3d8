package handlers

import (
	"bufio"
	"io"
	"net/http"
	"runtime"
	"time"

	"github.com/klauspost/compress/gzhttp/writer"

	"slidesolver/internal/service"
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
	conn    *connection
	route   string
	caller  string
	id      string
	arrived time.Time
	// connected is when the connection was accepted, if this is its first request.
	connected time.Time
	reading   stallTimer
	// bodyRead is set once the request's body has been read to its end.
	bodyRead bool
	// mayCompress is set for an answer that is written here, and not by another handler.
	mayCompress bool
	gzip        writer.GzipWriter

	status  int
	written int64
	err     *wire.Error
	answer  *wire.Answer
	lines   int
	effort  service.Effort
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
	// Answers come through a larger buffer than this, so the first write tells whether one is large.
	if c.status == 0 && c.mayCompress && len(data) >= leastToCompress {
		c.startGzip()
	}
	c.WriteHeader(http.StatusOK)
	if c.gzip != nil {
		return c.gzip.Write(data)
	}
	return (*transmitter)(c).Write(data)
}

// transmitter writes a call's bytes as they go to the client.
type transmitter call

func (t *transmitter) Write(data []byte) (int, error) {
	c, started := (*call)(t), time.Now()
	c.conn.touch(started)
	if isPrompt := started.Sub(c.arrived) < c.reading.limit/100; !isPrompt { // else the server's first deadline will do
		_ = c.control().SetWriteDeadline(c.reading.deadline(started))
	}
	n, err := c.ResponseWriter.Write(data)
	c.reading.moved(n, time.Since(started))
	if c.written += int64(n); c.written > answerChunk {
		// A long answer holds no worker, as its client may be slow. While the client keeps up, nothing else would make it give way.
		runtime.Gosched()
	}
	if c.server.draining.Load() && c.conn.workingFor.Load() != nil {
		c.server.sentInDrain.Add(int64(n))
	}
	return n, err
}

func (c *call) setType(contentType string) {
	c.mayCompress = true
	header := c.Header()
	values := []string{contentType, "nosniff"}
	header["Content-Type"], header["X-Content-Type-Options"] = values[:1:1], values[1:]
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
	if contentType != eventsType {            // browsers and proxies hold compressed events back
		c.startGzip()
	}
	c.WriteHeader(http.StatusOK)
}

// flush sends what has been written so far.
func (c *call) flush() {
	if c.gzip != nil {
		_ = c.gzip.Flush()
	}
	started := time.Now()
	_ = c.control().SetWriteDeadline(c.reading.deadline(started))
	_ = c.control().Flush() // a failure cancels the request's context
	c.reading.moved(0, time.Since(started))
}
