// Package metrics defines every Prometheus series of the service. Each label
// takes its values from a fixed list, never from what a caller sent.
package metrics

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"slidesolver/internal/service"
	"slidesolver/internal/solver/limit"
)

const prefix = "slidesolver_"

// Metrics records what the service does.
type Metrics struct {
	registry *prometheus.Registry
	// own registers a series under the prefix.
	own prometheus.Registerer

	requests        *prometheus.CounterVec
	requestDuration *prometheus.HistogramVec

	solves, expanded, generated *prometheus.CounterVec
	solveDuration, length       *prometheus.HistogramVec

	mu        sync.Mutex
	bySolve   map[solveLabels]*solveSeries
	byRequest map[requestLabels]requestSeries

	stops, refusals   *prometheus.CounterVec
	queueWait         prometheus.Histogram
	panics, evictions prometheus.Counter
}

// New registers all series, those that sample the sources included.
func New(sources Sources) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	own := prometheus.WrapRegistererWithPrefix(prefix, registry)
	sources.register(own)

	factory := promauto.With(own)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		return factory.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
	}
	// A search that runs to its timeout ends just after it. An edge a twentieth above each default
	// limit keeps quantiles from spreading those over the whole of the next bucket.
	seconds := []float64{.0001, .00025, .001, .0025, .01, .025, .1, .25, 1, 1.05, 2.5, 10, 10.5, 30, 100, 300, 315}
	moves := []float64{0, 10, 20, 30, 40, 50, 60, 80, 120, 300, 1e3, 1e4, 1e5, 1e6}
	solve := []string{"puzzle", "algorithm", "outcome"}
	m := &Metrics{
		registry:        registry,
		own:             own,
		bySolve:         map[solveLabels]*solveSeries{},
		byRequest:       map[requestLabels]requestSeries{},
		requests:        counter("http_requests_total", "Requests answered. Code 499 means that the client left.", "route", "code"),
		requestDuration: histogram("http_request_duration_seconds", "Time from a request's arrival to its last byte.", seconds, "route"),
		solves:          counter("solves_total", "Solves that ended, batch lines included.", solve...),
		expanded:        counter("nodes_expanded_total", "States whose successors were made.", solve...),
		generated:       counter("nodes_generated_total", "Successors made.", solve...),
		solveDuration:   histogram("solve_duration_seconds", "Time spent solving, without queue wait.", seconds, solve...),
		length:          histogram("solution_length_moves", "Moves in each solution.", moves, solve...),
		stops:           counter("searches_stopped_total", "Searches that were ended early.", "reason"),
		refusals:        counter("refusals_total", "Requests turned away with 429 or 503.", "reason"),
		queueWait:       histogram("queue_wait_seconds", "Time that each search waited to run.", seconds).WithLabelValues().(prometheus.Histogram),
		evictions:       counter("connections_evicted_total", "Idle or stalled connections that were closed to make room for new ones.").WithLabelValues(),
		panics:          counter("panics_total", "Panics that were recovered. Each is a bug.").WithLabelValues(),
	}
	// A series that starts at 1 hides its first event from rate().
	for _, reason := range []service.Refusal{service.QueueFull, service.QueueTimeout, service.NoMemory, service.NoConnection, service.Draining} {
		m.refusals.WithLabelValues(string(reason))
	}
	for _, stop := range limit.Reasons() {
		m.stops.WithLabelValues(string(stop))
	}
	return m
}

// Handler serves the series to Prometheus.
func (m *Metrics) Handler() http.Handler {
	// Each compressor would take about a megabyte that no ledger covers.
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true})
}

// Request records an answered request under its route's pattern.
func (m *Metrics) Request(route string, status int, took time.Duration) {
	labels := requestLabels{route, status}
	m.mu.Lock()
	series, isKnown := m.byRequest[labels]
	if !isKnown {
		series = requestSeries{m.requests.WithLabelValues(route, strconv.Itoa(status)), m.requestDuration.WithLabelValues(route)}
		m.byRequest[labels] = series
	}
	m.mu.Unlock()
	series.count.Inc()
	series.duration.Observe(took.Seconds())
}

type requestLabels struct {
	route  string
	status int
}

// requestSeries is kept for the same reason as solveSeries.
type requestSeries struct {
	count    prometheus.Counter
	duration prometheus.Observer
}

// Waited records how long a search waited to run.
func (m *Metrics) Waited(wait time.Duration) { m.queueWait.Observe(wait.Seconds()) }

// Refused records a request that was turned away.
func (m *Metrics) Refused(reason service.Refusal) { m.refusals.WithLabelValues(string(reason)).Inc() }

// Evicted records a connection that was closed to make room.
func (m *Metrics) Evicted() { m.evictions.Inc() }

// Panicked records a recovered panic.
func (m *Metrics) Panicked() { m.panics.Inc() }
