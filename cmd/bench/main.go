// Command bench times the Go package, on seeded boards or on a file of
// them. It builds the tables first, and checks each length that the file knows.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"slices"
	"time"

	"slidesolver"
	"slidesolver/internal/puzzle/sliding"
)

type settings struct {
	boards  boardSource
	config  slidesolver.Config
	options slidesolver.Options
	timeout time.Duration
	profile string
	each    bool
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func readSettings(args []string) (s settings) {
	s.config = slidesolver.Config{MemoryBytes: 8 << 30, OnlyPrepared: true} // a build in the background would spoil the times
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&s.boards.file, "set", "", "a JSON Lines `file` with a board on each line, and perhaps id, goal and optimal_cost")
	flags.StringVar(&s.boards.ids, "ids", "", "the ids to take from the file, between commas")
	flags.StringVar(&s.boards.shape, "shape", "4x4", "width x height of the seeded boards")
	flags.StringVar(&s.boards.goal, "goal", string(sliding.BlankLast), "their goal, by name or as a board")
	flags.IntVar(&s.boards.count, "count", 1000, "their number")
	flags.Uint64Var(&s.boards.seed, "seed", 1, "their seed")
	flags.StringVar(&s.options.Algorithm, "algorithm", "", "as in the API")
	flags.StringVar(&s.options.Heuristic, "heuristic", "", "as in the API")
	flags.DurationVar(&s.timeout, "timeout", 10*time.Second, "the limit for each board")
	flags.IntVar(&s.config.Workers, "workers", 1, "the threads for each board")
	flags.StringVar(&s.config.CacheDir, "cache-dir", "", "where the tables are kept, if not where the server keeps them")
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
	solver, err := slidesolver.New(s.config)
	if err != nil {
		return err
	}
	defer solver.Close()
	if err := s.prepare(solver, boards); err != nil {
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

	results := tally{out: out}
	for _, b := range boards {
		result, err := s.solve(solver, b)
		if err != nil {
			return fmt.Errorf("board %s: %w", b.id, err)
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

// prepare loads or builds the tables that the options will read. They depend only on the goal and the blank's cell.
func (s settings) prepare(solver *slidesolver.Solver, boards []board) error {
	if s.options.Heuristic != "" && s.options.Heuristic != "pattern_db" {
		return nil
	}
	isPrepared := map[string]bool{}
	for _, b := range boards {
		if kind := fmt.Sprint(b.Goal, slices.Index(b.Start.Tiles, 0)); !isPrepared[kind] {
			isPrepared[kind] = true
			if err := solver.Prepare(context.Background(), b.public()); err != nil {
				return fmt.Errorf("board %s: %w", b.id, err)
			}
		}
	}
	return nil
}

func (s settings) solve(solver *slidesolver.Solver, b board) (result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), s.timeout)
	defer cancel()
	puzzle, started := b.public(), time.Now()
	solved, err := solver.Solve(ctx, puzzle, s.options)
	return result{b, solved, time.Since(started)}, err
}
