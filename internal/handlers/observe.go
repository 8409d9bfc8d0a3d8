package handlers

import (
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/rs/zerolog"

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
			ResponseWriter: w, server: s, request: r, route: otherRoute,
			id: requestID(r), arrived: time.Now(), reading: stallTimer{limit: s.config.StallLimits.Reader},
		}
		w.Header()[requestIDHeader] = []string{c.id}
		s.inFlight.Add(1)
		defer s.inFlight.Add(-1)
		defer s.record(c)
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
	if id := r.Header.Get(requestIDHeader); id != "" && len(id) <= longest && !strings.ContainsFunc(id, isUnsafe) {
		return id
	}
	var random [8]byte
	binary.LittleEndian.PutUint64(random[:], rand.Uint64())
	return hex.EncodeToString(random[:])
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
	s.service.Metrics.Request(c.route, status, took)

	level := zerolog.InfoLevel
	if c.err != nil && c.err.Code == wire.Internal {
		level = zerolog.ErrorLevel
	}
	line := s.service.Config.Log.WithLevel(level)
	if !line.Enabled() {
		return
	}
	line.Str("request_id", c.id).Str("remote", c.request.RemoteAddr).
		Str("method", wire.Excerpt(c.request.Method)).Str("path", wire.Excerpt(c.request.URL.Path)).
		Int("status", status).Int64("bytes", c.written).Float64("duration_ms", wire.Milliseconds(took))
	if c.err != nil {
		line.Str("code", string(c.err.Code))
	}
	if c.lines > 0 {
		line.Int("lines", c.lines)
	}
	if answer := c.answer; answer != nil {
		line.Str("algorithm", string(answer.Algorithm)).Str("outcome", string(answer.Status)).
			Int("length", answer.Length()).Int64("nodes_expanded", answer.Expanded).
			Float64("solve_ms", wire.Milliseconds(answer.Elapsed))
		if answer.StoppedBy != "" {
			line.Str("stopped_by", string(answer.StoppedBy))
		}
	}
	line.Msg("request")
}
