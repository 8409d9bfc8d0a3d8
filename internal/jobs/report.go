package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/rs/zerolog"

	"slidesolver/internal/solver"
)

// report is a job's line in the log. A command has no log, so it leaves the line in the queue for a server.
type report struct {
	ID         string        `json:"id"`
	Caller     string        `json:"caller"`
	Tag        string        `json:"tag"`
	Outcome    string        `json:"outcome"`
	LowerBound int           `json:"lower_bound"`
	BestCost   int           `json:"best_cost"`
	Expanded   int64         `json:"expanded"`
	Worked     time.Duration `json:"worked"`
	Elapsed    time.Duration `json:"elapsed"`
}

func (report) Kind() string { return "report" }

func (j *Job) report() report {
	return report{j.ID, j.Caller, j.Tag, j.Verdict(), j.LowerBound, j.BestCost, j.Expanded, j.Worked, j.updated.Sub(j.Created)}
}

// The messages of a job's two lines.
const (
	started = "job started"
	ended   = "job ended"
)

func (r report) write(log zerolog.Logger, message string) {
	line := log.Info().Str("job", r.ID).Str("caller", r.Caller)
	if r.Tag != "" {
		line.RawJSON("tag", []byte(r.Tag))
	}
	line.Str("outcome", r.Outcome).Int("lower_bound", r.LowerBound)
	if r.BestCost != solver.NoCost {
		line.Int("best_cost", r.BestCost)
	}
	line.Int64("nodes_expanded", r.Expanded).Int64("worker_ms", r.Worked.Milliseconds()).Int64("elapsed_ms", r.Elapsed.Milliseconds()).Msg(message)
}

func (w worker) workReport(_ context.Context, queued *river.Job[report]) error {
	queued.Args.write(w.config.Log, ended)
	return nil
}
