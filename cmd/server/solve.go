package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"slidesolver/internal/service"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/names"
	"slidesolver/internal/wire"
)

type solveCommand struct {
	File   string     `arg:"" optional:"" help:"A board as text, or a request as JSON. Default: standard input."`
	JSON   bool       `help:"Print the API's JSON in place of the drawings."`
	Puzzle string     `placeholder:"NAME" help:"sliding, missionaries or black-white. Default: told from the input."`
	Flags  fieldFlags `embed:""`
}

func newSolveCommand() solveCommand {
	groups := []fieldGroup{{"Search", wire.SearchFields()}}
	for _, puzzle := range wire.Puzzles() {
		groups = append(groups, fieldGroup{puzzle.Title, puzzle.Fields})
	}
	return solveCommand{Flags: newFieldFlags(groups...)}
}

// Run solves one puzzle, and tells the outcome in the exit code. An interrupt stops it with the best answer so far.
func (c *solveCommand) Run(shared *resources, std streams) error {
	puzzle, input, err := c.readInput(std)
	if err != nil {
		return badInput("%v", err)
	}
	out := printer{std.out, c.JSON, c.Flags.wording(), input}
	return shared.runLocal(std.err, func(ctx context.Context, _ *service.Service, request *service.Request) error {
		asked, failure := request.Read(ctx, puzzle, input)
		if failure != nil {
			return out.fail(failure)
		}
		answer, failure := solveWithProgress(ctx, request, asked, std.err)
		if failure != nil {
			return out.fail(failure)
		}
		answer.Wording = out.wording.For(input)
		switch err := out.print(answer.WriteJSON, answer.WriteText); {
		case err != nil:
			return err
		case answer.Status == solver.Unsolvable:
			return exitError{code: exitUnsolvable}
		case answer.Status == solver.LimitReached:
			return exitError{code: exitLimitReached}
		default:
			return nil
		}
	})
}

func solveWithProgress(ctx context.Context, request *service.Request, asked *wire.SolveRequest, terminal io.Writer) (*wire.Answer, *wire.Error) {
	var monitor solver.Monitor
	if isTerminal(terminal) {
		status := &statusLine{out: terminal}
		defer status.show(func() string { return searchProgress(monitor.Progress()) })()
	}
	return request.Solve(ctx, asked, &monitor)
}

// readInput gathers the file and the flags, and tells which puzzle they are for.
func (c *solveCommand) readInput(std streams) (*wire.Puzzle, wire.Input, error) {
	input := wire.Input{Flags: c.Flags.given()}
	puzzles := wire.Puzzles()
	named := slices.IndexFunc(puzzles, func(puzzle *wire.Puzzle) bool { return puzzle.Name == names.Canonical(c.Puzzle) })
	if named < 0 && c.Puzzle != "" {
		return nil, input, fmt.Errorf("--puzzle must be sliding, missionaries or black-white, but is %q", c.Puzzle)
	}
	// Flags may say all that there is to say, and the textbook puzzles have their classic cases.
	needsNoFile := wire.GuessPuzzle(input) != wire.Sliding || named >= 0 && puzzles[named] != wire.Sliding && isTerminal(std.in)
	if c.File != "" || !needsNoFile {
		body, err := readBoard(c.File, std)
		if err != nil {
			return nil, input, err
		}
		input.Body = body
	}
	if named >= 0 {
		return puzzles[named], input, nil
	}
	return wire.GuessPuzzle(input), input, nil
}
