// Command bench times the solver in process, on seeded boards or on a file of
// them. It builds the tables first, and checks each length that the file knows.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/pprof"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver"
	"slidesolver/internal/solver/idastar"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/tablecache"
)

type settings struct {
	boards   boardSource
	options  solver.Options
	timeout  time.Duration
	workers  int
	cacheDir string
	profile  string
	each     bool
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func readSettings(args []string) (s settings) {
	userCache, _ := os.UserCacheDir() // without one, the cache is in the working directory
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&s.boards.file, "set", "", "a JSON Lines `file` with a board on each line, and perhaps id, goal and optimal_cost")
	flags.StringVar(&s.boards.ids, "ids", "", "the ids to take from the file, between commas")
	flags.StringVar(&s.boards.shape, "shape", "4x4", "width x height of the seeded boards")
	flags.StringVar(&s.boards.goal, "goal", string(sliding.BlankLast), "their goal, by name or as a board")
	flags.IntVar(&s.boards.count, "count", 1000, "their number")
	flags.Uint64Var(&s.boards.seed, "seed", 1, "their seed")
	flags.StringVar((*string)(&s.options.Algorithm), "algorithm", "", "as in the API")
	flags.StringVar((*string)(&s.options.Heuristic), "heuristic", "", "as in the API")
	flags.DurationVar(&s.timeout, "timeout", 10*time.Second, "the limit for each board")
	flags.IntVar(&s.workers, "workers", 1, "the threads for each board")
	flags.StringVar(&s.cacheDir, "cache-dir", filepath.Join(userCache, "slidesolver"), "where the tables are kept")
	flags.StringVar(&s.profile, "cpuprofile", "", "write a profile of the searches to this `file`")
	flags.BoolVar(&s.each, "v", false, "print a line for each board")
	_ = flags.Parse(args) // exits on an error
	return s
}

func run(args []string, out io.Writer) error {
	s := readSettings(args)
	boards, err := s.boards.read()
	if err != nil {
		return err
	}
	threads := func() (limit.Scheduler, func()) { return limit.Threads(s.workers), func() {} }
	tables := tablecache.New(tablecache.Config{Dir: s.cacheDir, Scheduler: threads, BuildsOnlyAhead: true})
	defer tables.Close()
	if err := s.prepare(tables, boards); err != nil {
		return err
	}
	if s.profile != "" {
		file, err := os.Create(s.profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	engine, results := solver.New(tables), tally{out: out}
	engine.Warm()
	for _, b := range boards {
		result, err := s.solve(engine, b)
		if err != nil {
			return err
		}
		if err := results.add(result); err != nil {
			return err
		}
		if s.each {
			results.printOne(result)
		}
	}
	results.print()
	return nil
}

// prepare checks the options, and loads or builds the tables that they will read.
func (s settings) prepare(tables *tablecache.Cache, boards []board) error {
	for _, b := range boards {
		if err := (solver.Sliding{Problem: b.Problem()}).Check(s.options); err != nil {
			return fmt.Errorf("board %s: %w", b.id, err)
		}
		if pdb.Covers(b.Start.Shape) && (s.options.Heuristic == "" || s.options.Heuristic == solver.PatternDB) {
			if err := errors.Join(tables.Prepare(idastar.Forward.Class(b.Puzzle)), prepareBackward(tables, b)); err != nil {
				return err
			}
		}
	}
	return nil
}

// prepareBackward loads the tables for a search from the goal if they are stored, as a server would.
func prepareBackward(tables *tablecache.Cache, b board) error {
	if class := idastar.Backward.Class(b.Puzzle); tables.HasLarge(class) {
		return tables.Prepare(class)
	}
	return nil
}

func (s settings) solve(engine *solver.Solver, b board) (result, error) {
	ledger := memory.NewLedger(searchMemory)
	s.options.Resources = solver.Resources{Limits: limit.Limits{Timeout: s.timeout}, Ledger: ledger, Scheduler: limit.Threads(s.workers)}
	solved, err := engine.Solve(context.Background(), solver.Sliding{Problem: b.Problem()}, s.options)
	return result{b, solved.Outcome, ledger.Peak()}, err
}

const searchMemory = 4 << 30
