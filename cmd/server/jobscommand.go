package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/rs/zerolog"

	"slidesolver/internal/jobs"
	"slidesolver/internal/service/jobservice"
	"slidesolver/internal/solver"
	"slidesolver/internal/wire"
)

// jobsCommand works on the database directly. It takes no units, and changes no schema.
type jobsCommand struct {
	databaseFlag
	List   jobsListCommand   `cmd:"" help:"List all jobs, the oldest first, with their bounds, callers and cost."`
	Show   jobsShowCommand   `cmd:"" help:"Print a job as JSON."`
	Cancel jobsCancelCommand `cmd:"" help:"Stop a job, which keeps its best answer, and print it as JSON."`
	Delete jobsDeleteCommand `cmd:"" help:"Stop and remove a job."`
	Backup jobsBackupCommand `cmd:"" help:"Write a whole and consistent copy of an SQLite database."`
}

type jobID struct {
	ID string `arg:"" help:"The job's id."`
}

// use opens the database for some work, and words its errors.
func (c *jobsCommand) use(work func(context.Context, *jobs.Jobs) error) error {
	location, err := c.location()
	if err != nil {
		return err
	}
	stored := jobs.New(jobs.Config{Settings: jobs.Settings{Location: location}, Log: zerolog.Nop()})
	defer stored.Close(time.Second)
	switch err := work(context.Background(), stored); {
	case errors.Is(err, jobs.ErrNoDatabase):
		return badInput("there is no database; set --database or SLIDESOLVER_DATABASE as for the server")
	case errors.Is(err, jobs.ErrNotFound):
		return badInput("there is no such job in %v", location)
	case err != nil:
		return fmt.Errorf("%v: %w", location, err)
	}
	return nil
}

// printJob writes a line of the API's JSON, with what only an operator sees.
func printJob(out io.Writer, job *jobs.Job) error {
	shown, err := jobservice.Show(job)
	if err != nil {
		return err
	}
	shown.Caller, shown.Created = job.Caller, job.Created
	if err := shown.WriteJSON(wire.PrintableWriter{Out: out}); err != nil {
		return err
	}
	_, cause := fmt.Fprintln(out)
	return cause
}

type jobsListCommand struct {
	JSON bool `help:"Print a line of JSON for each job, in place of the table."`
}

// Run is called by kong, as are those below.
func (c *jobsListCommand) Run(parent *jobsCommand, std streams) error {
	return parent.use(func(ctx context.Context, stored *jobs.Jobs) error {
		all, err := stored.List(ctx)
		if errors.Is(err, jobs.ErrNotFound) {
			_, err = fmt.Fprintf(std.err, "There is no file %s. A server makes it at its first job.\n", wire.Printable(parent.database()))
			return err
		}
		if err != nil {
			return err
		}
		if !c.JSON {
			return printJobTable(std.out, all)
		}
		for _, job := range all {
			if err := printJob(std.out, job); err != nil {
				return err
			}
		}
		return nil
	})
}

func printJobTable(out io.Writer, all []*jobs.Job) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	cell := func(text string) string { return cmp.Or(wire.Printable(wire.Excerpt(text)), "-") }
	_, _ = fmt.Fprintln(table, "ID\tSTATE\tSHAPE\tLOWER\tBEST\tNODES\tON WORKERS\tCREATED\tCALLER\tTAG") // Flush reports a failure
	for _, job := range all {
		state, best := string(job.State), ""
		if job.State == jobs.Done {
			state += ": " + job.Verdict()
		}
		if job.BestCost != solver.NoCost {
			best = strconv.Itoa(job.BestCost)
		}
		_, _ = fmt.Fprintln(table, strings.Join([]string{
			job.ID, state, job.Puzzle.Start.Shape.String(), strconv.Itoa(job.LowerBound), cell(best), humanize.Comma(job.Expanded),
			job.Worked.Round(100 * time.Millisecond).String(), job.Created.UTC().Format(time.RFC3339), cell(job.Caller), cell(job.Tag),
		}, "\t"))
	}
	return table.Flush()
}

type jobsShowCommand struct{ jobID }

func (c *jobsShowCommand) Run(parent *jobsCommand, std streams) error {
	return parent.print(std.out, c.ID, (*jobs.Jobs).Get)
}

type jobsCancelCommand struct{ jobID }

func (c *jobsCancelCommand) Run(parent *jobsCommand, std streams) error {
	return parent.print(std.out, c.ID, (*jobs.Jobs).Cancel)
}

func (c *jobsCommand) print(out io.Writer, id string, get func(*jobs.Jobs, context.Context, string) (*jobs.Job, error)) error {
	return c.use(func(ctx context.Context, stored *jobs.Jobs) error {
		job, err := get(stored, ctx, id)
		if err != nil {
			return err
		}
		return printJob(out, job)
	})
}

type jobsDeleteCommand struct{ jobID }

func (c *jobsDeleteCommand) Run(parent *jobsCommand) error {
	return parent.use(func(ctx context.Context, stored *jobs.Jobs) error { return stored.Delete(ctx, c.ID) })
}

type jobsBackupCommand struct {
	File string `arg:"" help:"The copy, which must not exist yet."`
}

func (c *jobsBackupCommand) Run(parent *jobsCommand) error {
	location, err := parent.location()
	switch {
	case err != nil:
		return err
	case !location.IsFile():
		return badInput("--database must be an SQLite file; back up PostgreSQL with pg_dump")
	}
	if err = location.Backup(context.Background(), c.File); errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) {
		return badInput("%v", err)
	}
	return err
}
