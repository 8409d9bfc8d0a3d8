package handlers

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

const (
	requestIDHeader = "X-Request-Id"
	// otherRoute labels requests that reached no route.
	otherRoute = "other"
)

// observe gives each request its id, its log line and its metrics, and turns a
// panic into an answer.
func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := &call{
			ResponseWriter: w, server: s, request: r, conn: connectionOf(r), route: otherRoute, caller: s.callerOf(r),
			id: requestID(r), arrived: time.Now(), reading: stallTimer{limit: s.config.StallLimits.Reader},
		}
		if c.conn.isNew() {
			c.connected = c.conn.opened
		}
		c.conn.touch(c.arrived)
		w.Header()[requestIDHeader] = []string{c.id}
		s.inFlight.Add(1)
		defer s.inFlight.Add(-1)
		defer s.record(c)
		defer c.endGzip()
		defer s.survive(c)
		next.ServeHTTP(c, r)
	})
}

// requestID keeps the id that a balancer or a caller gave, if it is safe to echo and to log.
func requestID(r *http.Request) string {
	const longest = 128
	isUnsafe := func(char rune) bool {
		isAlphanumeric := 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' || '0' <= char && char <= '9'
		return !isAlphanumeric && !strings.ContainsRune("-_.:=", char)
	}
	if ids := r.Header[requestIDHeader]; len(ids) > 0 && ids[0] != "" && len(ids[0]) <= longest && !strings.ContainsFunc(ids[0], isUnsafe) {
		return ids[0]
	}
	var random [8]byte
	binary.LittleEndian.PutUint64(random[:], rand.Uint64())
	return hex.EncodeToString(random[:])
}

// callerOf names the sender, by the header that the balancer sets or else by its IP address.
func (s *Server) callerOf(r *http.Request) string {
	const longest, shown = 128, 32
	names := r.Header[s.config.CallerHeader]
	if len(names) == 0 || names[len(names)-1] == "" {
		host, _, _ := net.SplitHostPort(r.RemoteAddr)
		return host
	}
	name := names[len(names)-1] // a balancer that adds its own puts it after the client's
	if len(name) > longest {
		// Long names often differ only near their ends.
		name = fmt.Sprintf("%s...%.8x", name[:shown], sha256.Sum256([]byte(name)))
	}
	return name
}

// traceParent is the form of W3C Trace Context. Only later versions than 00 may add to it.
var traceParent = regexp.MustCompile(`^([0-9a-f]{2})-([0-9a-f]{32})-([0-9a-f]{16})-[0-9a-f]{2}(-.*)?$`)

// traceID is that of the request's traceparent, or empty unless there is one and it is valid.
func traceID(r *http.Request) string {
	headers := r.Header["Traceparent"]
	if len(headers) != 1 {
		return ""
	}
	parts := traceParent.FindStringSubmatch(headers[0])
	if parts == nil {
		return ""
	}
	version, trace, parent, more := parts[1], parts[2], parts[3], parts[4]
	if version == "ff" || version == "00" && more != "" || strings.Trim(trace, "0") == "" || strings.Trim(parent, "0") == "" {
		return ""
	}
	return trace
}

func (s *Server) survive(c *call) {
	cause := recover()
	if cause == nil {
		return
	}
	err := s.service.Panicked(c.id, cause)
	if c.status == 0 {
		c.fail(err)
		return
	}
	// Part of the answer has gone. Only a broken connection can say that it is not whole.
	c.err = err
	panic(http.ErrAbortHandler)
}

func (s *Server) record(c *call) {
	took, status := time.Since(c.arrived), max(c.status, http.StatusOK)
	s.Metrics.Request(c.route, status, took)

	level := zerolog.InfoLevel
	if c.err != nil && c.err.Code == wire.Internal {
		level = zerolog.ErrorLevel
	}
	line := s.config.Log.WithLevel(level)
	if !line.Enabled() {
		return
	}
	line.Str("request_id", c.id).Str("remote", c.request.RemoteAddr).Str("caller", wire.Printable(c.caller)).
		Str("method", wire.Excerpt(c.request.Method)).Str("path", wire.Printable(wire.Excerpt(c.request.URL.Path))).
		Int("status", status).Int64("bytes", c.written).Float64("duration_ms", wire.Milliseconds(took)).
		Float64("cpu_ms", wire.Milliseconds(c.effort.CPU)).Int64("nodes_expanded", c.effort.Expanded)
	if trace := traceID(c.request); trace != "" {
		line.Str("trace_id", trace)
	}
	if c.err != nil {
		line.Str("code", string(c.err.Code))
	}
	if c.lines > 0 {
		line.Int("lines", c.lines)
	}
	if answer := c.answer; answer != nil {
		line.Str("algorithm", string(answer.Algorithm)).Str("outcome", string(answer.Status)).
			Int("length", answer.Length()).Float64("solve_ms", wire.Milliseconds(answer.Elapsed))
		if answer.StoppedBy != "" {
			line.Str("stopped_by", string(answer.StoppedBy))
		}
	}
	line.Msg("request")
}

func (s *Server) logFailure(f service.Failure) {
	line := s.config.Log.Error().Str("request_id", f.RequestID)
	if f.Stack == nil {
		line.Str(zerolog.ErrorFieldName, f.Cause).Msg("failure")
	} else {
		line.Str("cause", f.Cause).Bytes("stack", f.Stack).Msg("panic")
	}
}
