package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/alecthomas/kong"

	"slidesolver/internal/handlers"
	"slidesolver/internal/service"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/names"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
)

type solveCommand struct {
	File    string         `arg:"" optional:"" help:"A board as text, or a request as JSON. Default: standard input."`
	JSON    bool           `help:"Print the API's JSON in place of the drawings."`
	Puzzle  string         `placeholder:"NAME" help:"sliding, missionaries or black-white. Default: told from the input."`
	Timeout *time.Duration `placeholder:"TIME" group:"Search" xor:"timeout" help:"As in 90s or 1h. Default: 10s, or 1s for auto and beam above 16 cells."`
	kong.Plugins

	fields fieldFlags
}

func newSolveCommand() solveCommand {
	groups := []fieldGroup{{"Search", wire.SearchFields()}}
	for _, puzzle := range wire.Puzzles() {
		groups = append(groups, fieldGroup{puzzle.Title, puzzle.Fields})
	}
	fields := newFieldFlags(groups, map[string]string{"timeout_ms": `xor:"timeout"`, "max_nodes": `env:"SLIDESOLVER_MAX_NODES"`})
	return solveCommand{Plugins: fields.plugins(), fields: fields}
}

// Run solves one puzzle, and tells the outcome in the exit code.
func (c *solveCommand) Run(shared *resources, std streams) error {
	puzzle, input, err := c.readInput(std)
	if err != nil {
		return badInput("%v", err)
	}
	answer, failure := solveLocally(puzzle, input, shared, std.err)
	if failure != nil {
		if c.JSON {
			_ = handlers.ProblemOf(failure).WriteJSON(std.out)
			_, _ = fmt.Fprintln(std.out)
		}
		return badInput("%v", failure) // 1 would say "unsolvable"
	}

	out := bufio.NewWriter(std.out)
	if c.JSON {
		err = errors.Join(answer.WriteJSON(out), out.WriteByte('\n'))
	} else {
		err = answer.WriteText(out)
	}
	if err := cmp.Or(out.Flush(), err); err != nil {
		return badInput("writing the answer: %v", err)
	}
	switch answer.Status {
	case solver.Unsolvable:
		return exitError{code: exitUnsolvable}
	case solver.LimitReached:
		return exitError{code: exitLimitReached}
	default:
		return nil
	}
}

// solveLocally stops at an interrupt, with the best answer so far.
func solveLocally(puzzle *wire.Puzzle, input wire.Input, shared *resources, progress io.Writer) (*wire.Answer, *wire.Error) {
	ctx, local, stop := shared.startLocal(progress)
	defer stop()
	request, err := local.Open(service.Origin{ID: "solve", Arrived: time.Now()})
	if err != nil {
		return nil, err
	}
	defer request.Close()
	asked, err := request.Read(ctx, puzzle, input)
	if err != nil {
		return nil, err
	}
	var monitor solver.Monitor
	stopProgress := func() {}
	if isTerminal(progress) {
		stopProgress = showProgress(progress, &monitor)
	}
	answer, err := request.Solve(ctx, asked, &monitor)
	stopProgress()
	if err == nil && answer.StoppedBy == limit.Timeout {
		adviseOnTables(progress, local.Tables, asked.Puzzle)
	}
	return answer, err
}

// adviseOnTables is for a search that had only small tables. Only a server builds large ones by itself.
func adviseOnTables(out io.Writer, tables *tablecache.Cache, puzzle solver.Puzzle) {
	board, isSliding := puzzle.(solver.Sliding)
	if !isSliding || len(tables.Loaded()) == 0 {
		return
	}
	if goal := board.Goal; pdb.HasLargeTables(goal.Shape) && !tables.HasLarge(pdb.FrameOf(goal.Board).Class) {
		_, _ = fmt.Fprintf(out, "Proofs are far quicker after: slidesolver tables build --shape %v\n", goal.Shape)
	}
}

// readInput gathers the file and the flags, and tells which puzzle they are for.
func (c *solveCommand) readInput(std streams) (*wire.Puzzle, wire.Input, error) {
	input := wire.Input{Flags: c.fields.given()}
	if c.Timeout != nil {
		input.Flags = append(input.Flags, wire.Flag{Name: "timeout_ms", Value: strconv.FormatInt(c.Timeout.Milliseconds(), 10)})
	}
	puzzles := wire.Puzzles()
	named := slices.IndexFunc(puzzles, func(puzzle *wire.Puzzle) bool { return puzzle.Name == names.Canonical(c.Puzzle) })
	if named < 0 && c.Puzzle != "" {
		return nil, input, fmt.Errorf("--puzzle must be sliding, missionaries or black-white, but is %q", c.Puzzle)
	}
	// Flags may say all that there is to say, and the textbook puzzles have their classic cases.
	needsNoFile := wire.GuessPuzzle(input) != wire.Sliding || named >= 0 && puzzles[named] != wire.Sliding && isTerminal(std.in)
	if c.File != "" || !needsNoFile {
		body, err := readFile(c.File, std)
		if err != nil {
			return nil, input, err
		}
		// The line end spares a file of one line the advice that is meant for curl.
		input.Body = slices.Concat(body, []byte("\n"))
	}
	if named >= 0 {
		return puzzles[named], input, nil
	}
	return wire.GuessPuzzle(input), input, nil
}

// readFile reads a file as UTF-8, or standard input if its name is empty or "-".
func readFile(name string, std streams) ([]byte, error) {
	input := std.in
	switch {
	case name != "" && name != "-":
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	case isTerminal(input):
		_, _ = fmt.Fprintln(std.err, "Type or paste a board, then press Ctrl-D on an empty line (on Windows, Ctrl-Z and Enter).")
	}
	data, err := io.ReadAll(io.LimitReader(input, wire.MaxBody+1))
	if len(data) > wire.MaxBody {
		err = errors.New("the input is larger than 1 MiB")
	}
	return wire.ToUTF8(data), err
}
