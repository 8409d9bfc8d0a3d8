// Package service is the one way to run a request: it admits it, solves it on the
// pool's workers, classifies how it ended, and records that. A route, a line of a
// batch and a command all come through it, and it knows nothing of HTTP.
package service

import (
	"sync"
	"sync/atomic"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/pool"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
)

// tableBuilder is the caller that table builds count as. No address or header value has a line end.
const tableBuilder = "\ntables"

// Config sets up a Service.
type Config struct {
	Version string
	Ledger  *memory.Ledger
	// Tables gets its scheduler from the service.
	Tables         tablecache.Config
	Workers, Queue int
	Caps           wire.Caps
	// AfterSlice is the pool's.
	AfterSlice func()
}

// Service runs requests. Any number of goroutines may share one.
type Service struct {
	Config Config
	Pool   *pool.Pool
	Tables *tablecache.Cache
	Solver *solver.Solver
	// Metrics and Log, which writes to standard error, may be replaced before the first request.
	Metrics Recorder
	Log     func(Failure)

	// searches counts those under way, and reserved the bytes of all bodies and answers.
	searches, reserved atomic.Int64
	// compressors is the bytes that answers hold to be gzipped.
	compressors atomic.Int64

	mu sync.Mutex
	// open counts the requests between Open and Close.
	open   int
	opened int64
	// drained is nil until Shut.
	drained chan struct{}
}

// New returns an idle service. Its owner closes its Tables once no request is open.
func New(config Config) *Service {
	workers := pool.New(pool.Config{Workers: config.Workers, Queue: config.Queue, Ledger: config.Ledger, AfterSlice: config.AfterSlice})
	config.Tables.Scheduler = func() (limit.Scheduler, func()) {
		permit := workers.Open(tableBuilder, pool.Unrefusable)
		return permit, permit.Close
	}
	tables := tablecache.New(config.Tables)
	return &Service{Config: config, Pool: workers, Tables: tables, Solver: solver.New(tables), Metrics: noRecorder{}, Log: printFailure}
}

// InBackground runs a search for a caller on one worker, whenever nothing else wants it, and
// returns its time on that worker. A search that is ahead goes before others in the background.
func (s *Service) InBackground(caller string, isAhead bool, search func(solver.Resources) error) (worked time.Duration, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = s.Panicked("job", cause)
		}
	}()
	permit := s.Pool.Open(caller, pool.Background)
	permit.IsAhead = isAhead
	defer func() {
		permit.Close()
		worked = permit.Usage().CPU
	}()
	s.searches.Add(1)
	defer s.searches.Add(-1)
	return 0, search(solver.Resources{Ledger: s.Config.Ledger, Scheduler: permit})
}

// Load is what the service holds at one moment.
type Load struct {
	Requests int
	// Opened counts all requests so far. It shows those that come and go between two snapshots.
	Opened int64
	// HeapBytes is what their bodies and answers have reserved on the Go heap.
	HeapBytes int64
}

// Load takes a snapshot.
func (s *Service) Load() Load {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Load{s.open, s.opened, s.reserved.Load() + s.compressors.Load()}
}

// Shut refuses all further requests, and returns a channel that closes once none is open.
func (s *Service) Shut() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.drained == nil {
		s.drained = make(chan struct{})
		if s.open == 0 {
			close(s.drained)
		}
	}
	return s.drained
}

func (s *Service) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.drained != nil {
		return false
	}
	s.open++
	s.opened++
	return true
}

func (s *Service) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open--; s.open == 0 && s.drained != nil {
		close(s.drained)
	}
}
