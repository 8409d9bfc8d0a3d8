// Package handlers is the HTTP side of the service: a body in, a view out. What
// requests and answers say is in wire, and how they are run is in service.
package handlers

import (
	"bufio"
	"context"
	"errors"
	stdlog "log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"slidesolver/internal/jobs"
	"slidesolver/internal/metrics"
	"slidesolver/internal/service"
	"slidesolver/internal/service/jobservice"
	"slidesolver/internal/solver/limit"
)

const (
	maxHeaderBytes = 16 << 10
	answerChunk    = 16 << 10
	// flushTimeout is how long the searches that a drain has stopped have to send their answers.
	// Those that their clients are still reading then may go on until longestFlush.
	flushTimeout, longestFlush = 3 * time.Second, time.Minute
)

// Config sets up a Server.
type Config struct {
	Log          zerolog.Logger
	Connections  int
	IdleTimeout  time.Duration
	MaxBatchTime time.Duration
	StallLimits  StallLimits
	// CallerHeader names the sender of a request. Where it is empty or absent, the peer's address does.
	CallerHeader string
	// Origins may call from a browser. "*" allows all.
	Origins []string
	Jobs    jobservice.Config
}

// Server answers the API's requests.
type Server struct {
	Metrics     *metrics.Metrics
	config      Config
	service     *service.Service
	jobs        *jobservice.Service
	http        *http.Server
	connections *connections
	buffers     sync.Pool // of *bufio.Writer
	// growingFast is held for the one body whose buffer may grow eightfold.
	growingFast sync.Mutex

	warm, draining atomic.Bool
	inFlight       atomic.Int64
	// sentInDrain counts the bytes of answers to accepted work.
	sentInDrain  atomic.Int64
	stopSearches context.CancelCauseFunc
}

// New returns a server that is not ready until SetReady.
func New(work *service.Service, config Config) (*Server, error) {
	config.CallerHeader = http.CanonicalHeaderKey(config.CallerHeader)
	series := metrics.New(metrics.Sources{Version: work.Config.Version, Pool: work.Pool, Ledger: work.Config.Ledger, Tables: work.Tables})
	s := &Server{
		Metrics: series, config: config, service: work, jobs: jobservice.New(work, series, config.Log, config.Jobs),
		connections: newConnections(config.Connections, series.Evicted),
	}
	work.Metrics, work.Log = series, s.logFailure
	s.buffers.New = func() any { return bufio.NewWriterSize(nil, answerChunk) }
	series.WatchServer(metrics.Server{
		IsReady: s.isReady, InFlight: s.inFlight.Load, Connections: s.connections.count, MostConnections: int64(config.Connections),
	})
	guarded, err := s.guardOrigins(s.routes())
	if err != nil {
		return nil, err
	}
	base, stop := context.WithCancelCause(context.Background())
	s.stopSearches = stop
	s.http = &http.Server{
		Handler:     s.observe(guarded),
		BaseContext: func(net.Listener) context.Context { return base },
		ConnContext: s.connections.accept,
		ConnState:   s.connections.forgetClosed,
		ErrorLog:    stdlog.New(config.Log.With().Str(zerolog.LevelFieldName, "warn").Logger(), "", 0),
		// These two are first deadlines, which long bodies and answers move on.
		ReadTimeout:    config.StallLimits.Sender,
		WriteTimeout:   config.StallLimits.Reader,
		IdleTimeout:    config.IdleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
	}
	return s, nil
}

// Jobs is for the server's owner to run, and to close after Drain.
func (s *Server) Jobs() *jobs.Jobs { return s.jobs.Jobs }

// Serve answers requests until Drain has ended.
func (s *Server) Serve(listener net.Listener) error {
	if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// SetReady lets /readyz answer 200 until the server drains.
func (s *Server) SetReady() {
	s.service.Solver.Warm()
	s.warm.Store(true)
}

func (s *Server) isReady() bool { return s.warm.Load() && !s.draining.Load() }

// Drain shuts the server down. Readiness fails at once. New work is accepted
// for the delay, while balancers take notice, and then gets 503. Accepted work
// may run until ctx ends, and then sends the best answer that it has. The port
// stays open to the last, so that probes and scrapes see all of this.
//
// It reports whether all work has ended.
func (s *Server) Drain(ctx context.Context, delay time.Duration) bool {
	s.draining.Store(true)
	select {
	case <-time.After(delay):
	case <-ctx.Done():
	}
	finished := s.service.Shut()
	select {
	case <-finished:
	case <-ctx.Done():
	}
	s.stopSearches(limit.Shutdown)
	for sent, until := s.sentInDrain.Load(), time.Now().Add(longestFlush); !waitFor(finished, flushTimeout); {
		before := sent
		if sent = s.sentInDrain.Load(); sent == before || time.Now().After(until) {
			break
		}
	}

	flushed, cancel := context.WithTimeout(context.Background(), time.Second/2)
	defer cancel()
	if s.http.Shutdown(flushed) != nil {
		_ = s.http.Close() // only stalled clients are left
	}
	return waitFor(finished, time.Second)
}

func waitFor(event <-chan struct{}, longest time.Duration) bool {
	select {
	case <-event:
		return true
	case <-time.After(longest):
		return false
	}
}
