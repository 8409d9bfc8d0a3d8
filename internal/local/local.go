// Package local sets the service up for one owner, who links it or runs it as a
// child process, and answers that owner's requests as the routes would.
package local

import (
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"time"

	"slidesolver/internal/phrase"
	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

// LongestTimeout stands for no cap.
const LongestTimeout = 365 * 24 * time.Hour

// New returns a service with no caps, whose queue is never full: its owner has nobody to be fair to.
func New(config service.Config) *service.Service {
	config.Caps = wire.Caps{Timeout: LongestTimeout, Nodes: math.MaxInt64, GeneratedCells: math.MaxInt32}
	config.Queue = math.MaxInt32
	return service.New(config)
}

// CacheDir is where tables are kept by default. It is empty for a user with no home, who loses only the caching.
func CacheDir() string {
	base, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(base, "slidesolver")
}

// Wording has a package's names for what only the server has. Its caller knows the memory budget as memorySetting.
func Wording(memorySetting string) phrase.Wording {
	return phrase.Wording{phrase.Server: "solver", phrase.Body: "request", phrase.Memory: memorySetting}
}

// Run opens a request for as long as run takes.
func Run(s *service.Service, run func(*service.Request) *wire.Error) *wire.Error {
	request, err := s.Open(service.Origin{ID: "local", Arrived: time.Now()})
	if err != nil {
		return err
	}
	defer request.Close()
	return run(request)
}

// Solve reads a request for a sliding puzzle, and runs it.
func Solve(ctx context.Context, request *service.Request, input wire.Input) (*wire.Answer, *wire.Error) {
	asked, err := request.Read(ctx, wire.Sliding, input)
	if err != nil {
		return nil, err
	}
	return request.Solve(ctx, asked, nil)
}

// Reply is an answer or a problem.
type Reply interface {
	// WriteJSON writes it on one line, with no line end.
	WriteJSON(io.Writer) error
}

// Answer runs a request for the route /solve, /verify or /generate. The reply is in the
// wording, and is of use only if there is no error.
func Answer(ctx context.Context, request *service.Request, route string, input wire.Input, wording phrase.Wording) (Reply, *wire.Error) {
	switch route {
	case wire.Sliding.Route:
		answer, err := Solve(ctx, request, input)
		return wire.Outcome{Answer: answer}.In(wording).Answer, err
	case "/verify":
		verdict, err := request.Verify(ctx, input)
		return wire.Outcome{Verdict: verdict}.In(wording).Verdict, err
	case "/generate":
		boards, err := request.Generate(ctx, input)
		if err == nil {
			boards.Wording = wording
		}
		return boards, err
	default:
		return nil, wire.Errorf(wire.NotFound, "there is no route %q", wire.Excerpt(route))
	}
}
