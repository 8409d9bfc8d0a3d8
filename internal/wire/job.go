package wire

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
)

// JobRequest is a checked request for a job.
type JobRequest struct {
	*SolveRequest
	// Exact is the puzzle as units search it.
	Exact sliding.Puzzle
	// Tag is the request's id as JSON on one line, or empty.
	Tag        string
	hasTimeout bool
}

// ReadJob takes what /solve takes, if a job can prove it. Its timeout is the cap unless it sets one, and its nodes have no cap.
func ReadJob(input Input, caps Caps) (*JobRequest, *Error) {
	caps.Nodes = 1e18
	return readBodyOrRow(input, caps, readJob)
}

func readJob(input Input, caps Caps) (*JobRequest, *Error) {
	request, err := Sliding.request(input, caps)
	if err != nil {
		return nil, err
	}
	r := newReader(input, Sliding.Fields, searchFields)
	problem, _ := request.Puzzle.(solver.Sliding)
	request.Options.Limits = r.limits(caps, caps.Timeout)
	r.check(problem.CheckUnits(request.Options))
	exact, _ := problem.Exact()
	job := &JobRequest{request, exact, r.tag(), r.has("timeout_ms")}
	return job, r.err
}

// tag bounds the id, as it is stored and goes in the log.
func (r *reader) tag() string {
	const longest = 4 << 10
	id, found := r.get("id")
	if !found {
		return ""
	}
	tag := id.json.Clone()
	if id.json == nil {
		tag, _ = jsontext.AppendQuote(nil, id.text) // it replaces what is not UTF-8, and only reports that
	}
	if _ = tag.Compact(); len(tag) > longest { // it is valid
		r.fail(InvalidOption, "id", "a job keeps its %s as its tag, which may have up to %d bytes", phrase.Field("id"), longest)
	}
	return string(tag)
}

// Canonical writes the request in the plainest form, which every later release reads
// the same way. Requests that differ only in how they were written give the same text.
// The timeout is for a request that has set none. A known solution is left out, as it lives on in the job's answer.
func (j *JobRequest) Canonical(timeout time.Duration) string {
	if j.hasTimeout {
		timeout = j.Options.Limits.Timeout
	}
	v, _ := j.view.(*slidingView)
	var text strings.Builder
	_ = writeJSON(&text, &struct { // a builder takes all
		Board          rows             `json:"board"`
		Goal           rows             `json:"goal"`
		GoalMask       maskRows         `json:"goal_mask,omitzero"`
		Notation       sliding.Notation `json:"notation"`
		Algorithm      solver.Algorithm `json:"algorithm,omitzero"`
		IncludeStates  bool             `json:"include_states,omitzero"`
		IncludeCompact bool             `json:"include_compact,omitzero"`
		TimeoutMS      int64            `json:"timeout_ms"`
		MaxNodes       int64            `json:"max_nodes"`
	}{
		rows(v.problem.Start), rows(v.problem.Goal.Board), maskRows(v.problem.Goal), v.notation, j.Options.Algorithm,
		j.IncludeStates, v.includeCompact, timeout.Milliseconds(), j.Options.Limits.MaxNodes,
	})
	return text.String()
}

// Fingerprint is the same for requests that ask for the same, whatever a server's defaults are.
func (j *JobRequest) Fingerprint() string {
	return fmt.Sprintf("%s%d", j.Canonical(0), j.Options.KnownSolution)
}

// ReadCanonical reads what Canonical wrote, whatever the caps have become since.
func ReadCanonical(text string) (*JobRequest, *Error) {
	return ReadJob(Input{Body: []byte(text)}, Caps{Timeout: math.MaxInt64})
}

// Job is a job as callers see it.
type Job struct {
	ID, State string
	// Tag is JSON, or empty.
	Tag string
	// Caller and Created are shown only where they are set, which is for an operator.
	Caller  string
	Created time.Time
	// Worked is its time on workers.
	Worked time.Duration
	// Answer is the best so far. While the job runs, it is shown only if it has moves.
	Answer    *Answer
	IsRunning bool
	// ShareDone estimates how much of the present iteration is done, from 0 to 1.
	ShareDone float64
}

type jobProgressJSON struct {
	progressJSON
	WorkerMS      int64    `json:"worker_ms"`
	IterationDone *float64 `json:"iteration_done,omitzero"`
}

func (j *Job) progress() *jobProgressJSON {
	p := &jobProgressJSON{progressJSON: Progress(j.Answer.Progress).json(), WorkerMS: j.Worked.Milliseconds()}
	if j.IsRunning {
		const digits = 1e4
		p.IterationDone = new(math.Floor(j.ShareDone*digits) / digits)
	}
	return p
}

// WriteProgress writes the progress alone, on one line with no line end.
func (j *Job) WriteProgress(out io.Writer) error { return writeJSON(out, j.progress()) }

// WriteJSON writes the job on one line, with no line end.
func (j *Job) WriteJSON(out io.Writer) error {
	var answer strings.Builder // a few hundred moves and states at most
	if !j.IsRunning || j.Answer.Status == solver.Solved {
		if err := j.Answer.WriteJSON(&answer); err != nil {
			return err
		}
	}
	return writeJSON(out, &struct {
		ID       string           `json:"id"`
		Tag      jsontext.Value   `json:"tag,omitzero"`
		Caller   string           `json:"caller,omitzero"`
		Created  time.Time        `json:"created,omitzero"`
		State    string           `json:"state"`
		Progress *jobProgressJSON `json:"progress"`
		Answer   jsontext.Value   `json:"answer,omitzero"`
	}{j.ID, append(jsontext.Value(nil), j.Tag...), j.Caller, j.Created.UTC(), j.State, j.progress(), append(jsontext.Value(nil), answer.String()...)})
}
