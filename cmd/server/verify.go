package main

import (
	"context"

	"slidesolver/internal/phrase"
	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

type verifyCommand struct {
	File      string     `arg:"" optional:"" help:"A board as text, or a request as JSON. Default: standard input."`
	MovesFile string     `placeholder:"FILE" help:"Read the moves from a file, or from standard input for -."`
	JSON      bool       `help:"Print the API's JSON. Flags that add to the answer imply this."`
	Flags     fieldFlags `embed:""`
}

func newVerifyCommand() verifyCommand {
	return verifyCommand{Flags: newFieldFlags(fieldGroup{"Replay", wire.VerifyFields()})}
}

// Run replays the moves, and tells in the exit code whether they solve the board.
func (c *verifyCommand) Run(shared *resources, std streams) error {
	input, err := c.readInput(std)
	if err != nil {
		return err
	}
	out := printer{std.out, c.JSON || hasFlag(input, "review") || hasFlag(input, "include_states"), c.Flags.wording(), input}
	if c.MovesFile != "" {
		out.wording[phrase.Field("moves")] = "--moves-file"
	}
	return shared.runLocal(std.err, func(ctx context.Context, _ *service.Service, request *service.Request) error {
		verdict, failure := request.Verify(ctx, input)
		if failure != nil {
			return out.fail(failure)
		}
		verdict.Message = verdict.Message.In(out.wording.For(input))
		if err := out.print(verdict.WriteJSON, verdict.WriteText); err != nil || verdict.Solved {
			return err
		}
		return exitError{code: exitNotSolved}
	})
}

func (c *verifyCommand) readInput(std streams) (input wire.Input, err error) {
	input.Flags = c.Flags.given()
	switch {
	case c.MovesFile == "":
	case hasFlag(input, "moves"):
		return input, badInput("--moves and --moves-file can't be used together")
	case isStandardStream(c.MovesFile) && isStandardStream(c.File):
		return input, badInput("--moves-file - reads standard input, so the board must be in a file")
	default:
		moves, err := readFile(c.MovesFile, "the moves", std)
		if err != nil {
			return input, badInput("--moves-file: %v", err)
		}
		input.Flags = append(input.Flags, wire.Flag{Name: "moves", Value: string(moves)})
	}
	if input.Body, err = readBoard(c.File, std); err != nil {
		return input, badInput("%v", err)
	}
	return input, nil
}
