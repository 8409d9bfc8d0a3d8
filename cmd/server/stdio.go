package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"slidesolver/internal/wire"
)

// This file is how the commands read what they are given, and print what came of it.

func isStandardStream(name string) bool { return name == "" || name == "-" }

// openInput opens a file, or standard input. A person at a terminal is told what to type.
func openInput(name, what string, std streams) (io.ReadCloser, error) {
	if !isStandardStream(name) {
		return os.Open(name)
	}
	if isTerminal(std.in) {
		_, _ = fmt.Fprintf(std.err, "Type or paste %s, then press Ctrl-D on an empty line (on Windows, Ctrl-Z and Enter).\n", what)
	}
	if file, isFile := std.in.(*os.File); isFile {
		return file, nil
	}
	return io.NopCloser(std.in), nil
}

// readFile reads all of an input as UTF-8.
func readFile(name, what string, std streams) ([]byte, error) {
	input, err := openInput(name, what, std)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	data, err := io.ReadAll(io.LimitReader(input, wire.MaxBulkBody+1))
	if len(data) > wire.MaxBulkBody {
		err = fmt.Errorf("the input is larger than %d MiB", wire.MaxBulkBody>>20)
	}
	return wire.ToUTF8(data), err
}

// readBoard adds a line end, which spares a file of one line the advice that is meant for curl.
func readBoard(name string, std streams) ([]byte, error) {
	body, err := readFile(name, "a board", std)
	return append(body, '\n'), err
}

// printer prints the outcome of one request.
type printer struct {
	out     io.Writer
	isJSON  bool
	wording wire.Wording
	input   wire.Input
}

func (p printer) print(writeJSON, writeText func(io.Writer) error) (err error) {
	out := bufio.NewWriter(p.out)
	if p.isJSON {
		err = errors.Join(writeJSON(out), out.WriteByte('\n'))
	} else {
		err = writeText(out)
	}
	if err := cmp.Or(out.Flush(), err); err != nil {
		return fmt.Errorf("writing the answer: %w", err)
	}
	return nil
}

// fail ends a command whose request got no answer.
func (p printer) fail(err *wire.Error) error {
	problem := p.wording.Error(err, p.input).Problem()
	if p.isJSON {
		_ = p.print(problem.WriteJSON, nil) // the message says the same
	}
	switch err.Code {
	case wire.ShuttingDown:
		return exitError{exitLimitReached, "interrupted"}
	case wire.Internal, wire.Overloaded:
		return exitError{exitFailure, problem.Detail}
	default:
		return exitError{exitBadInput, problem.Detail}
	}
}
