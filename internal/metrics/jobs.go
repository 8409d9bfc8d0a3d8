package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"slidesolver/internal/jobs"
)

// WatchJobs adds the series of jobs, and returns the function that records a unit. It is called once.
// The gauges describe the database, so replicas that share one all report the same.
func (m *Metrics) WatchJobs(stats func() jobs.Stats) (onUnit func(jobs.Ending, int64)) {
	registerGauge(m.own, "jobs_running", "Jobs that are running, in the whole database.", func() int64 { return int64(stats().Running) })
	registerGauge(m.own, "jobs_stored", "Jobs in the database, running ones included.", func() int64 { return int64(stats().Stored) })
	registerGauge(m.own, "job_stall_seconds", "The longest that a running job has now gone with no unit recorded.",
		func() int64 { return int64(stats().LongestStall.Seconds()) })
	registerGauge(m.own, "job_database_down", "1 while the jobs' database fails.", func() int64 {
		if stats().IsDown {
			return 1
		}
		return 0
	})
	factory := promauto.With(m.own)
	units := factory.NewCounterVec(prometheus.CounterOpts{Name: "job_units_total", Help: "Units of jobs that this replica took."}, []string{"ending"})
	expanded := factory.NewCounter(prometheus.CounterOpts{Name: "job_nodes_expanded_total", Help: "States that those units expanded."})
	for _, ending := range jobs.Endings() {
		units.WithLabelValues(string(ending))
	}
	return func(ending jobs.Ending, nodes int64) {
		units.WithLabelValues(string(ending)).Inc()
		expanded.Add(float64(nodes))
	}
}
