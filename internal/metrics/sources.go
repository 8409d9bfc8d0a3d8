package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"slidesolver/internal/memory"
	"slidesolver/internal/pool"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/tablecache"
)

// Sources is what each scrape samples.
type Sources struct {
	Version string
	Pool    *pool.Pool
	Ledger  *memory.Ledger
	Tables  *tablecache.Cache
}

func (s Sources) register(registry prometheus.Registerer) {
	factory := promauto.With(registry)
	gauge := func(name, help string, sample func() int64) { registerGauge(registry, name, help, sample) }
	gauge("workers", "Searches that may run at once.", func() int64 { return int64(s.Pool.Stats().Workers) })
	gauge("workers_busy", "Workers in use, lent ones included.", func() int64 { return int64(s.Pool.Stats().Busy) })
	gauge("queue_capacity", "Requests that may wait for a worker.", func() int64 { return int64(s.Pool.Stats().Queue) })
	gauge("queue_depth", "Searches under way beyond the workers, batch lines and table builds included.", func() int64 { return int64(s.Pool.Stats().Queued) })
	gauge("memory_capacity_bytes", "Memory for tables, searches, bodies and answers.", s.Ledger.Capacity)
	gauge("memory_reserved_bytes", "The part of that memory that is in use.", s.Ledger.Used)
	factory.NewCounterFunc(
		prometheus.CounterOpts{Name: "worker_busy_seconds_total", Help: "Time that all workers together have been busy."},
		func() float64 { return s.Pool.Stats().Worked.Seconds() })
	factory.NewGauge(prometheus.GaugeOpts{
		Name: "build_info", Help: "Always 1, with the version as a label.", ConstLabels: prometheus.Labels{"version": s.Version},
	}).Set(1)
	registry.MustRegister(tableCollector{
		cache: s.Tables,
		count: prometheus.NewDesc("tables_loaded", "Pattern databases in memory.", []string{"shape"}, nil),
		bytes: prometheus.NewDesc("tables_bytes", "Size of the pattern databases in memory.", []string{"shape"}, nil),
	})
}

// Server is what only an HTTP server has to sample.
type Server struct {
	IsReady               func() bool
	InFlight, Connections func() int64
	MostConnections       int64
}

// WatchServer adds a server's series. It is called once.
func (m *Metrics) WatchServer(s Server) {
	registerGauge(m.own, "http_requests_in_flight", "Requests being served.", s.InFlight)
	registerGauge(m.own, "connections", "Connections that are open.", s.Connections)
	registerGauge(m.own, "connections_capacity", "Connections that memory and file descriptors allow.", func() int64 { return s.MostConnections })
	registerGauge(m.own, "ready", "1 while /readyz answers 200.", func() int64 {
		if s.IsReady() {
			return 1
		}
		return 0
	})
}

// WatchLog adds the count of the lines that the log has lost. It is called once.
func (m *Metrics) WatchLog(dropped func() int64) {
	promauto.With(m.own).NewCounterFunc(
		prometheus.CounterOpts{Name: "log_lines_dropped_total", Help: "Log lines lost because their reader stalled or a write failed."},
		func() float64 { return float64(dropped()) })
}

func registerGauge(registry prometheus.Registerer, name, help string, sample func() int64) {
	promauto.With(registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(sample()) })
}

// tableCollector reports by shape, of which only a few dozen have tables.
type tableCollector struct {
	cache        *tablecache.Cache
	count, bytes *prometheus.Desc
}

func (c tableCollector) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- c.count
	descriptions <- c.bytes
}

func (c tableCollector) Collect(samples chan<- prometheus.Metric) {
	type total struct{ count, bytes int64 }
	// The 4x4 series always exist, so that an alert can see them at zero.
	totals := map[sliding.Shape]total{{Width: 4, Height: 4}: {}}
	for _, table := range c.cache.Loaded() {
		sum := totals[table.Shape]
		totals[table.Shape] = total{sum.count + 1, sum.bytes + table.Bytes}
	}
	for shape, sum := range totals {
		samples <- prometheus.MustNewConstMetric(c.count, prometheus.GaugeValue, float64(sum.count), shape.String())
		samples <- prometheus.MustNewConstMetric(c.bytes, prometheus.GaugeValue, float64(sum.bytes), shape.String())
	}
}
