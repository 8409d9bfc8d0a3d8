package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize"

	"slidesolver/internal/wire"
)

const bufferBytes = 64 << 10

// results is where a batch's records go. They are only ever appended, in the
// input's order, so the file itself is all that a later run needs to go on.
type results struct {
	records     *wire.Records
	destination io.Writer
	// buffer remembers a failed write, and makes none after it.
	buffer *bufio.Writer
	close  func()
	// file is set if the destination is a regular file that was named.
	file *os.File
	// lastKept is the last line that an earlier run has finished.
	lastKept int
}

// openResults changes nothing that a file holds. It locks the file against a second run.
func openResults(name string, records *wire.Records, mayResume bool, standardOutput io.Writer) (*results, error) {
	r := &results{records: records, destination: standardOutput, close: func() {}}
	if !isStandardStream(name) {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return nil, fmt.Errorf("--output: %w", err)
		}
		r.destination, r.close = file, func() { _ = file.Close() } // finish has reported any failure
		if isRegular(file) {
			r.file = file
		}
		if err := r.claim(name, mayResume); err != nil {
			r.close()
			return nil, err
		}
	}
	r.buffer = bufio.NewWriterSize(r.destination, bufferBytes)
	return r, nil
}

func (r *results) claim(name string, mayResume bool) error {
	switch {
	case r.file == nil && mayResume:
		return badInput("--resume needs a regular file, which %q is not", name)
	case r.file == nil:
		return nil
	case !tryLock(r.file):
		return badInput("another batch is writing to %q", name)
	}
	info, err := r.file.Stat()
	if err == nil && info.Size() > 0 && !mayResume {
		return badInput("%q is not empty; add --resume to go on from it, or remove it to start again", name)
	}
	return err
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// skipFinished takes the lines that the file has finished records of, and cuts off
// what follows those.
func (r *results) skipFinished(lines *wire.Lines, caps wire.Caps, status *statusLine) error {
	var kept finished
	if r.file != nil {
		earlier, err := os.Open(r.file.Name())
		if err != nil {
			return err
		}
		defer earlier.Close()
		if kept, err = r.readFinished(earlier, lines, caps); err != nil {
			return err
		}
		if err := r.file.Truncate(kept.bytes); err != nil {
			return err
		}
		if _, err := r.file.Seek(kept.bytes, io.SeekStart); err != nil {
			return err
		}
	}
	if kept.bytes == 0 {
		_, _ = r.buffer.WriteString(r.records.Header())
	}
	if r.lastKept > 0 {
		status.printf("Resuming after line %s.", humanize.Comma(int64(r.lastKept)))
	}
	if kept.dropped > 1 {
		status.printf("Line %s was not finished, so the %s records from there on are made again.", humanize.Comma(int64(kept.nextLine)), humanize.Comma(kept.dropped))
	}
	return nil
}

// finished is the start of a file that a run goes on from.
type finished struct {
	bytes int64
	// dropped counts the records after it, and nextLine is the line of the first of those.
	dropped  int64
	nextLine int
}

func (r *results) readFinished(earlier io.Reader, lines *wire.Lines, caps wire.Caps) (kept finished, err error) {
	refuse := func(why error) error {
		return badInput("cannot resume %q, which is not what this input and these flags give: %v. It is unchanged", r.file.Name(), why)
	}
	file := bufio.NewReaderSize(earlier, bufferBytes)
	if kept.bytes, err = r.records.ReadHeader(file); err != nil {
		return kept, refuse(err)
	}
	for {
		record, err := r.records.Read(file)
		if errors.Is(err, wire.ErrNoRecord) {
			return kept, refuse(err)
		} else if err != nil || record.Size == 0 {
			return kept, err
		}
		if kept.dropped > 0 {
			kept.dropped++
			continue
		}
		line, found := lines.Peek()
		if !found {
			return kept, refuse(errors.New("it goes on after the input's last line"))
		}
		switch isFinished, err := r.records.IsFinished(record, line, caps); {
		case err != nil:
			return kept, refuse(err)
		case isFinished:
			kept.bytes, r.lastKept = kept.bytes+record.Size, line.Number
			lines.Next()
		default:
			kept.nextLine, kept.dropped = line.Number, 1
		}
	}
}

// finish reports any write that has failed, even one that the disk refuses only now.
func (r *results) finish() error {
	if r.file == nil {
		return r.buffer.Flush()
	}
	return cmp.Or(r.buffer.Flush(), r.file.Sync())
}
