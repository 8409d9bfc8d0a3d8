package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
)

type solveLabels struct{ puzzle, algorithm, outcome string }

// solveSeries is the series of one set of labels. Finding each of them anew
// would take a tenth as long as a small solve.
type solveSeries struct {
	solves, expanded, generated prometheus.Counter
	duration, length            prometheus.Observer
}

func (m *Metrics) seriesOf(labels solveLabels) *solveSeries {
	m.mu.Lock()
	defer m.mu.Unlock()
	series := m.bySolve[labels]
	if series == nil {
		values := []string{labels.puzzle, labels.algorithm, labels.outcome}
		series = &solveSeries{
			solves:    m.solves.WithLabelValues(values...),
			expanded:  m.expanded.WithLabelValues(values...),
			generated: m.generated.WithLabelValues(values...),
			duration:  m.solveDuration.WithLabelValues(values...),
		}
		if labels.outcome == string(solver.Solved) {
			series.length = m.length.WithLabelValues(values...)
		}
		m.bySolve[labels] = series
	}
	return series
}

// Solve records a solve whose solution, if it found one, has length moves.
func (m *Metrics) Solve(puzzle string, outcome solver.Outcome, length int) {
	series := m.seriesOf(solveLabels{puzzle, string(outcome.Algorithm), ending(outcome.Status, outcome.StoppedBy)})
	series.solves.Inc()
	series.expanded.Add(float64(outcome.Expanded))
	series.generated.Add(float64(outcome.Generated))
	series.duration.Observe(outcome.Elapsed.Seconds())
	if series.length != nil {
		series.length.Observe(float64(length))
	}
	m.stopped(outcome.StoppedBy)
}

// Effort records the searches of work that is no solve, under its name as the algorithm.
func (m *Metrics) Effort(work string, effort limit.Effort, stop limit.Reason) {
	status := solver.Solved
	if stop != "" {
		status = solver.LimitReached
	}
	values := []string{"sliding", work, ending(status, stop)}
	m.expanded.WithLabelValues(values...).Add(float64(effort.Expanded))
	m.generated.WithLabelValues(values...).Add(float64(effort.Generated))
	m.stopped(stop)
}

func ending(status solver.Status, stop limit.Reason) string {
	if stop == limit.Abandoned {
		return string(stop)
	}
	return string(status)
}

func (m *Metrics) stopped(stop limit.Reason) {
	if stop != "" {
		m.stops.WithLabelValues(string(stop)).Inc()
	}
}
