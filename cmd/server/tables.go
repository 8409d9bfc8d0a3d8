package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
)

type listCommand struct{}

// Run prints a row for each file of the cache.
func (*listCommand) Run(shared *resources, std streams) error {
	dir := shared.cacheDir()
	if dir == "" {
		return badInput("there is no cache directory to list; set --cache-dir")
	}
	tables := tablecache.New(tablecache.Config{Dir: dir})
	defer tables.Close()
	files, err := tables.Stored()
	if err != nil {
		return fmt.Errorf("reading the cache: %w", err)
	}
	if len(files) == 0 {
		_, err := fmt.Fprintf(std.out, "There are no tables in %s. To build them: slidesolver tables build\n", dir)
		return err
	}
	rows, total := "SHAPE\tSIZE\tSTATE\tTABLE\n", int64(0)
	for _, file := range files {
		state := "current"
		if !file.IsCurrent {
			state = "outdated"
		}
		rows += fmt.Sprintf("%v\t%s\t%s\t%s\n", file.Shape, humanize.Bytes(uint64(file.Bytes)), state, file.Name)
		total += file.Bytes
	}
	out := tabwriter.NewWriter(std.out, 0, 0, 2, ' ', 0)
	_, err = fmt.Fprintf(out, "%s%s in %s\n", rows, humanize.Bytes(uint64(total)), dir)
	return cmp.Or(err, out.Flush())
}

type buildCommand struct {
	Shape  []shape        `env:"SLIDESOLVER_SHAPE" default:"4x4" help:"A shape of up to 25 cells, as width x height. Repeat it for several."`
	Metric sliding.Metric `default:"single" enum:"single,multi,stm,mtm" help:"single, or multi for proofs that count slides. Those have tables for up to 16 cells."`
}

// Run builds the tables of each shape into the cache.
func (c *buildCommand) Run(shared *resources, std streams) error {
	dir := shared.cacheDir()
	if dir == "" {
		return badInput("there is no cache directory to build into; set --cache-dir")
	}
	metric := sliding.SingleTile
	if c.Metric == sliding.MultiTile || c.Metric == "mtm" {
		metric = sliding.MultiTile
	}
	for _, wanted := range c.Shape {
		if !tablecache.Covers(sliding.Shape(wanted), metric) {
			return badInput("%v has no tables under the metric multi: they are for shapes of up to 16 cells", sliding.Shape(wanted))
		}
	}
	for _, wanted := range c.Shape {
		shape, started := sliding.Shape(wanted), time.Now()
		ctx, local, stop := shared.startLocal(std.err) // each shape has all of the memory
		bar := newBuildBar(std.err, shape)
		var bytes int64
		err := local.Tables.Build(ctx, shape, metric, func(done, total int64) {
			bytes = total
			_ = bar.Set64(barSteps * done / max(total, 1))
		})
		_ = bar.Clear()
		stop()
		if errors.Is(err, limit.Shutdown) {
			return exitError{exitLimitReached, "the build was interrupted; the tables that it finished are kept"}
		}
		if err != nil {
			return fmt.Errorf("building the %v tables: %w", shape, err)
		}
		if bytes == 0 {
			_, _ = fmt.Fprintf(std.out, "The shape %v needs no stored tables.\n", shape)
			continue
		}
		_, _ = fmt.Fprintf(std.out, "The %v tables (%s) are ready in %s, after %.1f s.\n",
			shape, humanize.Bytes(uint64(bytes)), dir, time.Since(started).Seconds())
	}
	return nil
}

const barSteps = 1000

func newBuildBar(out io.Writer, shape sliding.Shape) *progressbar.ProgressBar {
	return progressbar.NewOptions(barSteps,
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetVisibility(isTerminal(out)),
		progressbar.OptionSetDescription("Building the "+shape.String()+" tables"),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}
