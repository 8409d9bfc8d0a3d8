package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"slidesolver/internal/service"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

type batchCommand struct {
	File   string     `arg:"" optional:"" help:"A table, or a board or a JSON request on each line. Default: standard input."`
	Output string     `short:"o" placeholder:"FILE" help:"Write to this file, which must be new or empty unless --resume is given. Default: standard output."`
	Resume bool       `help:"Go on from the results that the --output file holds."`
	Format string     `enum:"auto,jsonl,json,csv" default:"auto" placeholder:"NAME" help:"jsonl, the API's JSON on each line, or csv. Default: csv if --output ends in .csv, else jsonl."`
	Flags  fieldFlags `embed:""`
}

func newBatchCommand() batchCommand {
	return batchCommand{Flags: newFieldFlags(
		fieldGroup{"Rows", wire.BatchFields()}, fieldGroup{"Search", wire.SearchFields()}, fieldGroup{"Boards", wire.Sliding.Fields})}
}

func (c *batchCommand) writesCSV() bool {
	return c.Format == "csv" || c.Format == "auto" && strings.EqualFold(filepath.Ext(c.Output), ".csv")
}

// Run writes one record for each line, in order. Whatever stops it, the output is the start of a whole run's.
func (c *batchCommand) Run(shared *resources, std streams) error {
	if c.Resume && isStandardStream(c.Output) {
		return badInput("--resume needs --output, the file to go on from")
	}
	source, err := openInput(c.File, "a board on each line", std)
	if err != nil {
		return badInput("%v", err)
	}
	defer source.Close()
	if isStandardStream(c.Output) && isSameFile(source, std.out) {
		return badInput("the results would be added to the input, and read again without end")
	}
	run := &batchRun{batchCommand: c, wording: c.Flags.wording(), status: &statusLine{out: std.err}}
	var stream *wire.Stream
	if file, isFile := source.(*os.File); isFile && isRegular(file) {
		stream, run.lastLine = wire.NewStream(file, false), countLines(file)
	}
	return shared.runLocal(run.status, func(ctx context.Context, local *service.Service, request *service.Request) error {
		ctx, run.abandon = context.WithCancel(ctx)
		defer run.abandon()
		if stream == nil {
			stream = wire.NewStream(interruptible(ctx, source), true)
		}
		return run.run(ctx, request, stream, local.Config.Caps, std)
	})
}

// batchRun is the command under way.
type batchRun struct {
	*batchCommand
	wording wire.Wording
	status  *statusLine
	results *results
	// abandon stops the searches, once no more can be written.
	abandon context.CancelFunc

	// These are numbers of the input's lines. The last is 0 unless the input is a file.
	lastWritten         atomic.Int64
	firstLine, lastLine int64
	// isCutShort is set at the first line that an interrupt has spoiled.
	isCutShort bool
	tally      tally
}

func (r *batchRun) run(ctx context.Context, request *service.Request, stream *wire.Stream, caps wire.Caps, std streams) error {
	input := wire.Input{Flags: r.Flags.given()}
	for i := range input.Flags {
		input.Flags[i].IsDefault = true // as the route's query is
	}
	out := printer{wording: r.wording, input: input}
	lines, refusal := wire.OpenLines(stream, input, caps)
	if err := r.whyStopped(ctx, stream); err != nil {
		return err
	}
	if refusal != nil {
		return out.fail(refusal)
	}
	var err error
	if r.results, err = openResults(r.Output, wire.NewRecords(r.writesCSV(), lines), r.Resume, std.out); err != nil {
		return err
	}
	defer r.results.close()

	err = r.results.skipFinished(lines, caps, r.status)
	if err := cmp.Or(r.whyStopped(ctx, stream), err); err != nil {
		return err
	}
	started, stopProgress := time.Now(), func() {}
	r.firstLine = int64(r.results.lastKept)
	r.lastWritten.Store(r.firstLine)
	if isTerminal(std.err) && !isTerminal(r.results.destination) {
		stopProgress = r.status.show(func() string {
			return batchProgress(r.firstLine, r.lastWritten.Load(), r.lastLine, time.Since(started))
		})
	}
	failure := request.Batch(ctx, service.Batch{Lines: untilDone(ctx, lines), Write: r.write, Flush: r.flush})
	stopProgress()
	if failure != nil {
		return out.fail(failure)
	}
	if err := r.results.finish(); err != nil {
		return fmt.Errorf("writing the results: %w%s", err, r.howToGoOn())
	}
	r.status.printf("%s", r.tally.summary(time.Since(started)))
	if err := r.whyStopped(ctx, stream); err != nil || r.tally[endedFailed] == 0 {
		return err
	}
	return fmt.Errorf("%d of the lines failed with the error %s", r.tally[endedFailed], wire.Internal)
}

// whyStopped tells an input that has ended from one that was left unread.
func (r *batchRun) whyStopped(ctx context.Context, stream *wire.Stream) error {
	switch {
	case ctx.Err() != nil:
		return exitError{exitLimitReached, "interrupted" + r.howToGoOn()}
	case stream.Err() != nil && r.results == nil:
		return badInput("reading the input: %v", stream.Err())
	case stream.Err() != nil:
		return fmt.Errorf("reading the input: %w%s", stream.Err(), r.howToGoOn())
	default:
		return nil
	}
}

func (r *batchRun) howToGoOn() string {
	if r.results == nil || r.results.file == nil {
		return ""
	}
	return "; the same command with --resume goes on from there"
}

// untilDone leaves the rest of the input unread after an interrupt, since no record is written for those lines.
func untilDone(ctx context.Context, lines *wire.Lines) iter.Seq[wire.Line] {
	return func(yield func(wire.Line) bool) {
		lines.All(func(line wire.Line) bool { return ctx.Err() == nil && yield(line) })
	}
}

func (r *batchRun) write(line wire.Line, outcome wire.Outcome) {
	switch answer, verdict := outcome.Answer, outcome.Verdict; {
	case outcome.Err != nil:
		r.isCutShort = r.isCutShort || outcome.Err.Code == wire.NotRun
		outcome.Err = r.wording.Error(outcome.Err, line.Input)
	case verdict != nil && verdict.Message != nil:
		r.isCutShort = r.isCutShort || verdict.StoppedBy == limit.Shutdown
		verdict.Message = verdict.Message.In(r.wording.For(line.Input))
	case answer != nil && answer.StoppedBy != "": // no other message names a field
		r.isCutShort = r.isCutShort || answer.StoppedBy == limit.Shutdown
		answer.Wording = r.wording.For(line.Input)
	}
	if r.isCutShort {
		return
	}
	if r.results.records.Write(r.results.buffer, line, outcome) != nil {
		r.abandon()
	}
	r.tally[endingOf(outcome)]++
	r.lastWritten.Store(int64(line.Number))
}

func (r *batchRun) flush() {
	if r.results.buffer.Flush() != nil {
		r.abandon()
	}
}

// interruptible ends a read with ctx, which one of a pipe or a terminal would outlast.
func interruptible(ctx context.Context, source io.Reader) io.Reader {
	reader, writer := io.Pipe()
	go func() {
		_, err := io.Copy(writer, source)
		_ = writer.CloseWithError(err)
	}()
	context.AfterFunc(ctx, func() { _ = writer.CloseWithError(ctx.Err()) })
	return reader
}

// countLines is for estimates.
func countLines(file *os.File) (lines int64) {
	buffer := make([]byte, 64<<10)
	for offset := int64(0); ; offset += int64(len(buffer)) {
		length, err := file.ReadAt(buffer, offset)
		lines += int64(bytes.Count(buffer[:length], []byte("\n")))
		if err != nil {
			return lines
		}
	}
}

func isSameFile(source io.Reader, destination io.Writer) bool {
	in, isFile := source.(*os.File)
	out, isFileToo := destination.(*os.File)
	if !isFile || !isFileToo || !isRegular(in) {
		return false
	}
	inInfo, _ := in.Stat()
	outInfo, _ := out.Stat()
	return os.SameFile(inInfo, outInfo)
}
