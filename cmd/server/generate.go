package main

import (
	"context"
	"fmt"
	"io"

	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

type generateCommand struct {
	JSON  bool       `help:"Print the API's JSON, one object, in place of a line for each board."`
	Flags fieldFlags `embed:""`
}

func newGenerateCommand() generateCommand {
	return generateCommand{Flags: newFieldFlags(fieldGroup{"Boards", wire.GenerateFields()})}
}

// Run prints the boards that it has drawn, even if a limit or an interrupt leaves them short.
func (c *generateCommand) Run(shared *resources, std streams) error {
	input := wire.Input{Flags: c.Flags.given()}
	out := printer{std.out, c.JSON, c.Flags.wording(), input}
	return shared.runLocal(std.err, func(ctx context.Context, _ *service.Service, request *service.Request) error {
		boards, failure := request.Generate(ctx, input)
		if failure != nil {
			return out.fail(failure)
		}
		boards.Wording = out.wording.For(input)
		if err := out.print(boards.WriteJSON, func(w io.Writer) error { return boards.WriteLines(w, input.Flags) }); err != nil {
			return err
		}
		if !c.JSON && !hasFlag(input, "seed") {
			_, _ = fmt.Fprintf(std.err, "Drawn with --seed %d.\n", boards.Request.Seed)
		}
		if message := boards.Message(); boards.StoppedBy != "" {
			return exitError{exitLimitReached, message.String()}
		} else if message != nil && !c.JSON {
			_, _ = fmt.Fprintln(std.err, message)
		}
		return nil
	})
}
