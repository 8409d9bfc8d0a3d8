package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"slidesolver/internal/local"
	"slidesolver/internal/memory"
	"slidesolver/internal/service"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

const mostWorkers = 1024

// resources is the flags that all commands share.
type resources struct {
	Workers  *int     `env:"SLIDESOLVER_WORKERS" placeholder:"N" help:"Searches that run at once, and the most threads that one uses. Default: the CPUs allowed."`
	Memory   byteSize `env:"SLIDESOLVER_MEMORY" placeholder:"SIZE" help:"Memory for the whole process, as in 512MiB. Default: the container's limit, else a quarter of the machine's, up to 4GiB."`
	CacheDir *string  `env:"SLIDESOLVER_CACHE_DIR" placeholder:"DIR" help:"Where pattern databases are kept; empty for nowhere. Default: slidesolver in the user's cache directory."`
}

// Validate is called by kong.
func (r *resources) Validate() error {
	if workers := r.workers(); workers < 1 || workers > mostWorkers {
		return fmt.Errorf("--workers must be from 1 to %d", mostWorkers)
	}
	return nil
}

func (r *resources) workers() int {
	if r.Workers != nil {
		return *r.Workers
	}
	return min(runtime.GOMAXPROCS(0), mostWorkers)
}

func (r *resources) cacheDir() string {
	if r.CacheDir != nil {
		return *r.CacheDir
	}
	return local.CacheDir()
}

// serviceConfig is what the shared flags say of the service.
func (r *resources) serviceConfig(plan memory.Plan) service.Config {
	return service.Config{
		Version: releaseName(), Ledger: plan.Ledger, Workers: r.workers(),
		Tables: tablecache.Config{Dir: r.cacheDir(), Ledger: plan.Ledger},
	}
}

// startLocal starts the service for a command that needs no server. It has no
// caps, and logs only failures. An interrupt ends the context as a shutdown does.
func (r *resources) startLocal(errorLog io.Writer) (ctx context.Context, work *service.Service, stop func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	interrupted, stopSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(interrupted, func() {
		cancel(limit.Shutdown)
		stopSignals() // a second interrupt ends the program at once
	})
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error that can be reported
	plan := r.planMemory()
	config := r.serviceConfig(plan)
	config.Tables.Notify = func(event tablecache.Event) {
		if event.Kind == tablecache.Building {
			_, _ = fmt.Fprintf(errorLog, "Building larger %v tables, which will save time.\n", event.Table.Shape)
		}
		if event.Err != nil {
			_, _ = fmt.Fprintf(errorLog, "The table %s: %s: %v\n", event.Table.Name, strings.ReplaceAll(string(event.Kind), "_", " "), event.Err)
		}
	}
	work = local.New(config)
	go governHeap(ctx, plan, commandGCPercent, func() service.Load {
		return service.Load{Requests: 1, HeapBytes: work.Load().HeapBytes} // a command is never idle
	})
	return ctx, work, func() {
		stopSignals()
		work.Tables.Close()
	}
}

// runLocal runs one request of a command, on a service of its own.
func (r *resources) runLocal(errorLog io.Writer, run func(context.Context, *service.Service, *service.Request) error) error {
	ctx, work, stop := r.startLocal(errorLog)
	defer stop()
	request, err := work.Open(service.Origin{ID: "command", Arrived: time.Now()})
	if err != nil {
		return err
	}
	defer request.Close()
	return run(ctx, work, request)
}
