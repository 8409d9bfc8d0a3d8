package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/rs/zerolog"

	"slidesolver/internal/handlers"
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

const queuePerWorker = 32

var headerName = regexp.MustCompile(`^[\w.-]*$`)

type address struct {
	Addr string `env:"SLIDESOLVER_ADDR" default:"127.0.0.1" help:"The server's address; :8080 is all interfaces. With no port, it takes that of the variable PORT, or else 8080."`
}

// withPort lets a platform that sets PORT choose the port, but never the interfaces.
func (a address) withPort() string {
	if _, _, err := net.SplitHostPort(a.Addr); err == nil {
		return a.Addr
	}
	return net.JoinHostPort(strings.Trim(a.Addr, "[]"), cmp.Or(os.Getenv("PORT"), "8080"))
}

type serveCommand struct {
	address
	Queue        *int          `env:"SLIDESOLVER_QUEUE" placeholder:"N" help:"Requests that may wait for a worker. Default: 32 a worker."`
	CallerHeader string        `env:"SLIDESOLVER_CALLER_HEADER" placeholder:"NAME" help:"The header, set by the balancer, that tells callers apart. Default: the peer's address does."`
	Preload      []shape       `env:"SLIDESOLVER_PRELOAD" placeholder:"SHAPE" help:"Load or build a shape's large tables at the start, and keep them. Repeat it, or use commas."`
	IdleTimeout  time.Duration `env:"SLIDESOLVER_IDLE_TIMEOUT" default:"620s" help:"How long an idle connection is kept. Keep it above the balancer's."`
	MaxTimeout   time.Duration `env:"SLIDESOLVER_MAX_TIMEOUT" default:"5m" help:"The cap on a request's timeout_ms."`
	MaxNodes     count         `env:"SLIDESOLVER_MAX_NODES" default:"1e11" help:"The cap on a request's max_nodes."`
	MaxBatchTime time.Duration `env:"SLIDESOLVER_MAX_BATCH_TIME" default:"1h" help:"How long one batch may run."`
	DrainTimeout time.Duration `env:"SLIDESOLVER_DRAIN_TIMEOUT" default:"20s" help:"How long accepted requests may run after SIGTERM and the drain delay."`
	DrainDelay   time.Duration `env:"SLIDESOLVER_DRAIN_DELAY" default:"0s" help:"How long new requests are still accepted after SIGTERM, while /readyz fails."`
	CORSOrigin   []string      `env:"SLIDESOLVER_CORS_ORIGIN" name:"cors-origin" placeholder:"ORIGIN" help:"An origin that may call from a browser, or * for all. Repeat it, or use commas."`
	LogLevel     string        `env:"SLIDESOLVER_LOG_LEVEL" default:"info" help:"One of debug, info, warn, error and disabled."`
	PprofAddr    string        `env:"SLIDESOLVER_PPROF_ADDR" placeholder:"ADDR" help:"Serve Go's profiles on this address. Default: off."`
	jobFlags
}

// Validate is called by kong.
func (c *serveCommand) Validate() error {
	switch {
	case c.Queue != nil && *c.Queue < 0:
		return errors.New("--queue must be 0 or more")
	case c.MaxTimeout < time.Millisecond:
		return errors.New("--max-timeout must be at least 1ms")
	case c.IdleTimeout <= 0:
		return errors.New("--idle-timeout must be above 0")
	case !headerName.MatchString(c.CallerHeader):
		return fmt.Errorf("--caller-header must be a header's name, such as X-Caller, but is %q", c.CallerHeader)
	case c.MaxBatchTime <= 0:
		return errors.New("--max-batch-time must be above 0")
	case c.DrainTimeout < 0 || c.DrainDelay < 0:
		return errors.New("--drain-timeout and --drain-delay must be 0 or more")
	}
	return nil
}

func (c *serveCommand) serviceConfig(shared *resources, plan memory.Plan, log zerolog.Logger) service.Config {
	config := shared.serviceConfig(plan)
	config.Tables.Notify = logTableEvents(log)
	config.Caps = wire.Caps{Timeout: c.MaxTimeout, Nodes: int64(c.MaxNodes)}
	config.Queue = queuePerWorker * config.Workers
	if c.Queue != nil {
		config.Queue = *c.Queue
	}
	for _, wanted := range c.Preload {
		config.Tables.Preload = append(config.Tables.Preload, sliding.Shape(wanted))
	}
	return config
}

// mostConnections leaves some file descriptors for tables, a database and the runtime.
func mostConnections(plan memory.Plan) int {
	const otherFiles = 64
	files := mostOpenFiles()
	return min(plan.Connections(), max(files-otherFiles, files/2))
}

// Run serves until a signal comes, and then drains.
func (c *serveCommand) Run(shared *resources, std streams) error {
	log, logQueue, err := newLogger(std.err, c.LogLevel)
	if err != nil {
		return err
	}
	defer logQueue.close()
	plan := shared.planMemory()
	config := c.serviceConfig(shared, plan, log)
	jobsConfig, err := c.jobsConfig()
	if err != nil {
		return err
	}
	work := service.New(config)
	server, err := handlers.New(work, handlers.Config{
		Log: log, Connections: mostConnections(plan), IdleTimeout: c.IdleTimeout, StallLimits: handlers.DefaultStallLimits(),
		MaxBatchTime: c.MaxBatchTime, CallerHeader: c.CallerHeader, Origins: c.CORSOrigin, Jobs: jobsConfig,
	})
	if err != nil {
		return badInput("--cors-origin: %v", err)
	}
	server.Metrics.WatchLog(logQueue.dropped.Load)
	// With no more threads than busy searches, every request would wait for one to be preempted.
	const forHTTP = 2
	forHeadStarts := config.Workers // requests that have not yet asked for a worker
	runtime.GOMAXPROCS(config.Workers + forHeadStarts + forHTTP)

	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)
	signal.Ignore(syscall.SIGPIPE) // losing the reader of the log is no reason to stop serving

	listener, err := net.Listen("tcp", c.withPort())
	if err != nil {
		return fmt.Errorf("%w (--addr sets another address)", err)
	}
	stopProfiles, err := serveProfiles(c.PprofAddr, log)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	defer stopProfiles()
	log.Info().Stringer("addr", listener.Addr()).Str("version", config.Version).Int("workers", config.Workers).
		Int("queue", config.Queue).Int64("memory_bytes", plan.Total).Str("memory_source", plan.Source).
		Int("connections", mostConnections(plan)).Str("cache_dir", shared.cacheDir()).Stringer("database", jobsConfig.Location).Msg("listening")

	governing, stopGoverning := context.WithCancel(context.Background())
	defer stopGoverning()
	go governHeap(governing, plan, serverGCPercent, work.Load)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	building, stopBuilding := context.WithCancel(context.Background())
	defer stopBuilding()
	work.Tables.Warm(building)
	server.SetReady()
	go server.Jobs().Run(building)

	select {
	case err := <-failed:
		return err
	case cause := <-signals:
		log.Info().Stringer("signal", cause).Msg("draining")
	}
	stopBuilding()
	isDrained := c.drain(server, signals)
	if server.Jobs().Close(time.Second) && isDrained {
		work.Tables.Close() // a search that is still running would crash on unmapped tables
	}
	log.Info().Msg("stopped")
	return nil
}

// drain gives accepted requests until the timeout after the delay, or until a second signal.
// A signal after that ends the process at once.
func (c *serveCommand) drain(server *handlers.Server, signals chan os.Signal) bool {
	ctx, cancel := context.WithTimeout(context.Background(), c.DrainDelay+c.DrainTimeout)
	defer cancel()
	go func() {
		select {
		case <-signals:
			cancel()
		case <-ctx.Done():
		}
		signal.Stop(signals)
	}()
	return server.Drain(ctx, c.DrainDelay)
}
