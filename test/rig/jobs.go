package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// Job holds the fields of a job that these tests look at.
type Job struct {
	ID       string `json:"id"`
	State    string `json:"state"`
	Progress struct {
		LowerBound int     `json:"lower_bound"`
		BestCost   int     `json:"best_cost"`
		Expanded   int64   `json:"nodes_expanded"`
		ElapsedMS  float64 `json:"elapsed_ms"`
		WorkerMS   int64   `json:"worker_ms"`
	} `json:"progress"`
	Answer Answer `json:"answer"`
}

// Elapsed is the time from the job's start to its end, or to now.
func (j *Job) Elapsed() time.Duration { return time.Duration(j.Progress.ElapsedMS) * time.Millisecond }

// Submit starts a job.
func (c Client) Submit(ctx context.Context, body string, headers ...string) (*Job, error) {
	var job Job
	reply, err := c.OK(ctx, "/jobs", body, headers...)
	if err != nil {
		return nil, err
	}
	return &job, json.Unmarshal(reply.Body, &job)
}

// Refresh reads a job again, and fails if it has lost anything since the last reading.
func (c Client) Refresh(ctx context.Context, job *Job) error {
	var now Job
	reply, err := c.OK(ctx, "/jobs/"+job.ID, "")
	if err == nil {
		err = json.Unmarshal(reply.Body, &now)
	}
	if err != nil {
		return err
	}
	before, after := job.Progress, now.Progress
	if after.LowerBound < before.LowerBound || after.Expanded < before.Expanded || after.ElapsedMS < before.ElapsedMS ||
		before.BestCost > 0 && (after.BestCost == 0 || after.BestCost > before.BestCost) {
		return fmt.Errorf("the job went back from %+v to %+v", before, after)
	}
	*job = now
	return nil
}

// Cancel stops a job, and reads it again.
func (c Client) Cancel(ctx context.Context, job *Job) error {
	if _, err := c.OK(ctx, "/jobs/"+job.ID+"/cancel", " "); err != nil {
		return err
	}
	return c.Refresh(ctx, job)
}

// Follow refreshes a job until it ends or ctx does. It fails if the job ends with no proof.
func (c Client) Follow(ctx context.Context, job *Job) error {
	for job.State == "running" {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
		if err := c.Refresh(context.WithoutCancel(ctx), job); err != nil {
			return err
		}
	}
	if job.State != "done" || !job.Answer.Optimal {
		return fmt.Errorf("the job ended with no proof: %+v", job)
	}
	return nil
}
