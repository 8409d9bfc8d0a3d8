// Command server is slidesolver: an HTTP service that solves sliding puzzles,
// with commands that do the same with no server, manage its tables and jobs, and probe it.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"slidesolver/internal/wire"
)

// The exit codes.
const (
	exitUnsolvable   = 1
	exitNotSolved    = 1 // by the moves that verify was given
	exitNotReady     = 1 // the one code that container runtimes take for unhealthy
	exitBadInput     = 2
	exitLimitReached = 3
	exitFailure      = 4
)

// version is set by the linker.
var version string

type commandLine struct {
	resources
	Version kong.VersionFlag `help:"Print the version."`

	Serve    serveCommand    `cmd:"" default:"withargs" help:"Serve the HTTP API. This is the default command."`
	Solve    solveCommand    `cmd:"" help:"Solve a file or standard input with no server, and draw the steps."`
	Batch    batchCommand    `cmd:"" help:"Solve or verify each row of a file or standard input, on all cores."`
	Generate generateCommand `cmd:"" help:"Print random boards, one on each line, as batch reads them."`
	Verify   verifyCommand   `cmd:"" help:"Replay moves on a board, and exit 0 only if they solve it."`
	Tables   struct {
		List  listCommand  `cmd:"" help:"List the tables that the cache holds."`
		Build buildCommand `cmd:"" help:"Build the large pattern databases ahead of time."`
	} `cmd:"" help:"Manage the cache of pattern databases."`
	Jobs        jobsCommand        `cmd:"" help:"List, cancel and back up the jobs of a database, beside its servers."`
	Healthcheck healthcheckCommand `cmd:"" help:"Probe a running server, and exit 0 if it is ready."`
	Pipe        pipeCommand        `cmd:"" hidden:"" help:"Answer the Python package's requests on standard input and output."`
}

// streams is a command's standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// exitError ends the program with a code, and with a message unless it is empty.
type exitError struct {
	code    int
	message string
}

func (e exitError) Error() string { return e.message }

func badInput(format string, args ...any) error {
	return exitError{exitBadInput, fmt.Sprintf(format, args...)}
}

func main() { os.Exit(run(os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})) }

func run(args []string, std streams) int {
	dropEmptyVariables()
	line := commandLine{Solve: newSolveCommand(), Batch: newBatchCommand(), Generate: newGenerateCommand(), Verify: newVerifyCommand()}
	parser := kong.Must(&line,
		kong.Name("slidesolver"),
		kong.Description("Solves sliding puzzles, missionaries and cannibals, and the black and white hop puzzle."),
		kong.Writers(std.out, std.err),
		kong.Vars{"version": "slidesolver " + releaseName()},
		kong.Help(helpWithServeFlags),
	)
	command, err := parser.Parse(args)
	if err != nil {
		err = badInput("%v (see slidesolver --help)", withoutPasswords(err, args))
	} else {
		err = command.Run(&line.resources, std)
	}
	if err == nil {
		return 0
	}
	if message := err.Error(); message != "" {
		_, _ = fmt.Fprintln(std.err, "slidesolver:", wire.Printable(message))
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	if command.Command() == "healthcheck" {
		return exitNotReady
	}
	return exitFailure
}

// dropEmptyVariables takes an empty variable for an unset one, which is what a
// template with no value means by it. An empty cache directory or database means none.
func dropEmptyVariables() {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if value == "" && strings.HasPrefix(name, "SLIDESOLVER_") && name != "SLIDESOLVER_CACHE_DIR" && name != "SLIDESOLVER_DATABASE" {
			_ = os.Unsetenv(name)
		}
	}
}

// helpWithServeFlags lists the default command's flags in the main help too,
// since they are given with no command.
func helpWithServeFlags(options kong.HelpOptions, command *kong.Context) error {
	if root := command.Model.Node; command.Selected() == nil {
		root.Flags = append(root.Flags, root.DefaultCmd.Flags...)
	}
	return kong.DefaultHelpPrinter(options, command)
}

func releaseName() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "dev"
}
