// Package slidesolver solves sliding puzzles of any size in your own process: optimally,
// with a proof, where the budget allows, and otherwise as shortly as it can.
//
// A context's deadline is a call's budget. With none, a call gets 10 seconds, or 1 second
// for a board of more than 16 cells. Cancelling returns the best answer so far.
// Neither is an error: the answer's StoppedBy tells.
//
// Calls are checked and run as the HTTP API's requests are, and give the same answers.
package slidesolver

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/go-json-experiment/json"

	"slidesolver/internal/local"
	"slidesolver/internal/memory"
	"slidesolver/internal/memory/budget"
	"slidesolver/internal/phrase"
	"slidesolver/internal/service"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
)

// Config sets up a Solver. Its zero value is ready for use.
type Config struct {
	// Workers is the most threads that all calls use together. Zero means GOMAXPROCS.
	Workers int
	// MemoryBytes bounds tables and searches together, and is at least 64 MiB.
	// Zero means a quarter of what the machine or the container has, up to 4 GiB.
	MemoryBytes int64
	// CacheDir keeps large tables from one run to the next. Empty means the
	// directory that the slidesolver program uses, unless NoCache is set.
	CacheDir string
	NoCache  bool
	// OnlyPrepared leaves the building of large tables to Prepare. By default one
	// is built, in the background, once the work without it has cost as much as it does.
	OnlyPrepared bool
}

// Solver owns tables, memory and threads. Any number of goroutines may share one, and take turns on its workers.
type Solver struct {
	service *service.Service
	// lifetime ends at Close.
	lifetime context.Context
	end      context.CancelCauseFunc
	wording  phrase.Wording
}

// New returns an idle solver, which has built, read and written nothing yet.
func New(config Config) (*Solver, error) {
	switch {
	case config.Workers < 0:
		return nil, errors.New("slidesolver: Workers must not be negative")
	case config.MemoryBytes != 0 && config.MemoryBytes < memory.LeastTotal:
		return nil, errors.New("slidesolver: MemoryBytes must be at least 64 MiB")
	case config.NoCache && config.CacheDir != "":
		return nil, errors.New("slidesolver: CacheDir and NoCache are both set")
	case !config.NoCache:
		config.CacheDir = cmp.Or(config.CacheDir, local.CacheDir())
	}
	ledger := budget.ForLibrary(config.MemoryBytes).Ledger
	s := &Solver{wording: goNames(), service: local.New(service.Config{
		Ledger: ledger, Workers: cmp.Or(config.Workers, runtime.GOMAXPROCS(0)),
		Tables: tablecache.Config{Dir: config.CacheDir, Ledger: ledger, BuildsOnlyAhead: config.OnlyPrepared},
	})}
	s.lifetime, s.end = context.WithCancelCause(context.Background())
	return s, nil
}

// Close interrupts the calls that are under way, waits for them, and frees the tables. It always returns nil.
func (s *Solver) Close() error {
	finished := s.service.Shut()
	s.end(limit.Shutdown)
	<-finished
	s.service.Tables.Close()
	return nil
}

// ErrClosed is the error of a call after Close.
var ErrClosed = errors.New("slidesolver: the solver is closed")

// Error says why a call got no answer.
type Error struct {
	// Code is the API's, such as "invalid_board" or "invalid_option". The code "overloaded"
	// says that other calls held the workers or the memory for all of this one's time.
	Code string
	// Field is the API's name for the field at fault, if one is.
	Field  string
	Detail string
}

func (e *Error) Error() string { return "slidesolver: " + e.Detail }

// call runs a request as the API would.
func call[Fields any](ctx context.Context, s *Solver, p Puzzle, fields Fields, run func(context.Context, *service.Request, wire.Input) *wire.Error) error {
	input, err := inputOf(ctx, p, fields)
	if err != nil {
		return err
	}
	running := &callContext{Context: s.lifetime, caller: ctx}
	defer running.release()
	failure := local.Run(s.service, func(request *service.Request) *wire.Error { return run(running, request, input) })
	switch {
	case failure == nil:
		return nil
	case failure.Code == wire.ShuttingDown && s.lifetime.Err() == nil && ctx.Err() != nil:
		return ctx.Err() // before a long request was read
	case failure.Code == wire.ShuttingDown:
		return ErrClosed
	default:
		return &Error{string(failure.Code), failure.Field, failure.Detail.In(s.wording).String()}
	}
}

// decode fills in those of an answer's members that the struct has a tag for.
func decode[Struct any](reply local.Reply, into *Struct) *wire.Error {
	var text bytes.Buffer
	if err := errors.Join(reply.WriteJSON(&text), json.Unmarshal(text.Bytes(), into)); err != nil {
		return wire.Errorf(wire.Internal, "reading the answer: %v", err)
	}
	return nil
}
