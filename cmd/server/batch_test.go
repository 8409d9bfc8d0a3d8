package main

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/wire"
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func contentOf(name string) string { return string(must(os.ReadFile(name))) }

// mixed has a line of each kind, and an id that takes two lines of a CSV file.
const mixed = `{"id": "a \"b\",\r\n2,c", "board": "1 2/0 3"}` + "\n\n1 1/2 0\n" + `{"id": 7, "board": "2 1/3 0"}` + "\n"

// elapsed is all that differs between two runs.
var elapsed = regexp.MustCompile(`"elapsed_ms":[0-9.]+`)

func timeless(results string) string { return elapsed.ReplaceAllString(results, "") }

func TestGeneratedBoardsGoStraightIntoABatch(t *testing.T) {
	boards := must(program(t, "generate", "--width=3", "--count=50", "--distance=9", "--goal=spiral").Output())
	batch := program(t, "batch", "--format=csv")
	batch.Stdin = strings.NewReader(string(boards))
	rows := must(csv.NewReader(strings.NewReader(string(must(batch.Output())))).ReadAll())
	if len(rows) != 1+50 {
		t.Fatalf("got %d rows", len(rows))
	}
	for i, row := range rows[1:] {
		if want := []string{fmt.Sprint(i + 1), "", "solved", "9", "9", "true"}; !slices.Equal(row[:6], want) {
			t.Errorf("got %q, want %q", row, want)
		}
	}
}

func TestCSVHasAColumnForAllThatALineMayAskFor(t *testing.T) {
	input := fileWith(t, `{"board": "1 2 3/4 5 6/0 7 8", "goal_mask": "1 1 1/1 1 1/1 1 1", "algorithm": "astar", "trace": 2}`)
	flags := []string{"batch", input, "--metric=multi", "--include-compact", "--include-move-costs", "--max-solutions=2", "--include-states"}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(must(program(t, flags...).Output()), &members); err != nil || members["solution_count"] == nil {
		t.Fatalf("got %s, %v", members, err)
	}
	rows := must(csv.NewReader(strings.NewReader(string(must(program(t, append(flags, "--format=csv")...).Output())))).ReadAll())
	for name := range members {
		if column := slices.Index(rows[0], name); name != "solvable" && (column < 0 || rows[1][column] == "") {
			t.Errorf("%s is missing from %q", name, rows)
		}
	}
}

func TestResumeFromEveryByte(t *testing.T) {
	if testing.Short() {
		t.Skip("long under the race detector")
	}
	const table = "board,note\n1 2/0 3,\"a\nb\"\n1 1/2 0,c\n"
	for _, c := range [][2]string{{mixed, "jsonl"}, {mixed, "csv"}, {table, "csv"}} {
		input, format := c[0], c[1]
		whole := string(must(program(t, "batch", fileWith(t, input), "--format", format).Output()))
		output := fileWith(t, "")
		for cut := range len(whole) + 1 {
			if err := os.WriteFile(output, []byte(whole[:cut]), 0o600); err != nil {
				t.Fatal(err)
			}
			caps := wire.Caps{Timeout: time.Hour, Nodes: 1}
			lines, _ := wire.OpenLines(wire.NewStream(strings.NewReader(input), false), wire.Input{}, caps)
			results := must(openResults(output, wire.NewRecords(format == "csv", lines), true, nil))
			err := results.skipFinished(lines, caps, &statusLine{out: io.Discard})
			_ = results.buffer.Flush()
			results.close()
			left := len(slices.Collect(lines.All))
			kept := contentOf(output)
			rest, isPrefix := strings.CutPrefix(whole, kept)
			if err != nil || !isPrefix || countRecords(rest, format) != left || cut > len(kept) && countRecords(whole[len(kept):cut], format) > 0 {
				t.Fatalf("%s cut at %d: %v, with %d lines left after %q", format, cut, err, left, kept)
			}
		}
	}
}

// countRecords counts the whole ones, by other means than the program's.
func countRecords(text, format string) int {
	if format == "csv" {
		text = regexp.MustCompile(`"[^"]*("|$)`).ReplaceAllString(text, "")
	}
	return strings.Count(text, "\n")
}

func TestEarlierResultsAreNeverLost(t *testing.T) {
	asJSON := string(must(program(t, "batch", fileWith(t, mixed)).Output()))
	asCSV := string(must(program(t, "batch", fileWith(t, mixed), "--format=csv").Output()))
	for _, c := range []struct{ input, output, flags, want string }{
		{mixed, asJSON, "", "add --resume"},
		{mixed, asJSON, "--resume --format=csv", "is JSON"},
		{mixed, asCSV, "--resume", "--format csv"},
		{mixed, asJSON, "--resume --goal=blank_first", "has the goal"},
		{mixed, asCSV, "--resume --format=csv --notation=tile", "has the notation"},
		{strings.Replace(mixed, "2 1/3 0", "1 2/3 0", 1), asCSV, "--resume --format=csv", "line 4 has the board"},
		{strings.Replace(mixed, "7", "8", 1), asJSON, "--resume", "has the id"},
		{strings.Replace(mixed, "1 1/", "1 3/", 1), asJSON, "--resume", "has the error"},
		{strings.Split(mixed, "\n")[0], asJSON, "--resume", "after the input's last line"},
		{mixed, "my notes", "--resume", "starts no record"},
		{mixed, mixed, "--resume", "cannot resume"},
	} {
		output := fileWith(t, c.output)
		printed, code := outcome(t, program(t, append([]string{"batch", "--output", output}, strings.Fields(c.flags)...)...), c.input)
		if code != exitBadInput || !strings.Contains(printed, c.want) || contentOf(output) != c.output {
			t.Errorf("%q exited with %d, want %q: %s", c.flags, code, c.want, printed)
		}
	}
}

func TestResumeRunsWhatAServerLeft(t *testing.T) {
	input := fileWith(t, mixed)
	whole := string(must(program(t, "batch", input).Output()))
	first := whole[:strings.Index(whole, "\n")+1]
	for _, left := range []string{
		first + `{"line":3,"error":{"code":"not_run"}}` + "\n" + `{"line":4,"id":7,"error":{"code":"not_run"}}` + "\n",
		strings.Replace(first, `"optimal"`, `"stopped_by":"shutdown","optimal"`, 1),
		strings.Join(strings.SplitAfter(whole, "\n")[:2], "") + `{"line":4,"id":7,"error":{"code":"over_cap"}}` + "\n",
		first + "\x00\x00\x00",
	} {
		output := fileWith(t, left)
		if printed, code := outcome(t, program(t, "batch", input, "-o", output, "--resume"), ""); code != 0 || timeless(contentOf(output)) != timeless(whole) {
			t.Errorf("%q exited with %d, %s, and became %s", left, code, printed, contentOf(output))
		}
	}
}

func TestResumeKeepsTheColumnsThatAFileHas(t *testing.T) {
	const kept = "line,id,status,length,cost,optimal,lower_bound,stopped_by,error,message,moves,compact,move_costs,solution_count,solutions,states,trace," +
		"nodes_expanded,nodes_generated,max_frontier,elapsed_ms,algorithm,heuristic,notation,metric,board,goal,goal_mask\n" +
		`1,'3x3,solved,1,1,true,1,,,,right,,,,,,,1,2,,0.01,idastar,none,blank,single,"[[1,2],[0,3]]","[[1,2],[3,0]]",` + "\n"
	output := fileWith(t, kept)
	printed, code := outcome(t, program(t, "batch", "--format=csv", "--resume", "-o", output), `{"id": "3x3", "board": "1203"}`+"\n1230\n")
	if rows, err := csv.NewReader(strings.NewReader(contentOf(output))).ReadAll(); code != 0 || len(rows) != 3 || !strings.HasPrefix(contentOf(output), kept) {
		t.Errorf("it exited with %d, %s, and left %q, %v", code, printed, rows, err)
	}
}

func TestBatchTakesItsFormatFromTheOutputsName(t *testing.T) {
	for _, c := range []struct{ name, flag, start string }{
		{"labels.csv", "--resume", "line,id,"},
		{"LABELS.CSV", "--resume", "line,id,"},
		{"labels.csv", "--format=jsonl", `{"line":1,`},
		{"labels.txt", "--resume", `{"line":1,`},
	} {
		output := filepath.Join(t.TempDir(), c.name)
		printed, code := outcome(t, program(t, "batch", "-o", output, c.flag), "1 2 / 0 3\n")
		if code != 0 || !strings.HasPrefix(contentOf(output), c.start) {
			t.Errorf("%+v exited with %d, %s, and left %s", c, code, printed, contentOf(output))
		}
	}
}

// startFed starts a batch on a pipe that stays open, and waits for so many records.
func startFed(t *testing.T, input, output string, records int, flags ...string) *exec.Cmd {
	t.Helper()
	batch := program(t, append([]string{"batch", "--resume", "--output", output}, flags...)...)
	pipe := must(batch.StdinPipe())
	if err := batch.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.WriteString(pipe, input) }()
	for deadline := time.Now().Add(time.Minute); strings.Count(contentOf(output), "\n") < records; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("record %d never came", records)
		}
	}
	return batch
}

func TestEachLineOnceAfterKills(t *testing.T) {
	const count = 3000
	input := string(must(program(t, "generate", "--width=3", "--seed=1", fmt.Sprint("--count=", count)).Output()))
	output := fileWith(t, "")
	for _, records := range []int{1, count / 3, count / 2} {
		batch := startFed(t, input, output, records)
		_ = batch.Process.Kill()
		_ = batch.Wait()
	}
	before := contentOf(output)
	if printed, code := outcome(t, program(t, "batch", "--resume", "--output", output), input); code != 0 {
		t.Fatal(printed)
	}
	after, number := contentOf(output), 0
	for record := range strings.Lines(after) {
		var answer struct {
			Line    int
			Optimal bool
		}
		if number++; json.Unmarshal([]byte(record), &answer) != nil || answer.Line != number || !answer.Optimal {
			t.Fatalf("record %d is %s", number, record)
		}
	}
	if number != count || !strings.HasPrefix(after, before[:strings.LastIndex(before, "\n")]) {
		t.Errorf("there are %d records, or the earlier ones have changed", number)
	}
}

func TestInterruptLeavesOnlyFinishedRecords(t *testing.T) {
	needSignals(t)
	input, output := strings.Repeat(`{"board": "1 2/0 3"}`+"\n"+`{"board": "`+reversed+`"}`+"\n", 2), fileWith(t, "")
	batch := startFed(t, input, output, 1, "--algorithm=idastar", "--heuristic=none", "--timeout=1h")
	if printed, code := outcome(t, program(t, "batch", "--resume", "--output", output), input); code != exitBadInput || !strings.Contains(printed, "another batch") {
		t.Errorf("a second run exited with %d: %s", code, printed)
	}
	_ = batch.Process.Signal(os.Interrupt)
	if _ = batch.Wait(); batch.ProcessState.ExitCode() != exitLimitReached || strings.Count(contentOf(output), "\n") != 1 {
		t.Errorf("it exited with %v, and left %s", batch.ProcessState, contentOf(output))
	}
}

func TestFailedWritesAreFailures(t *testing.T) {
	input := strings.Repeat("1 2/0 3\n", 20_000)
	if _, err := os.Stat("/dev/full"); err == nil {
		if printed, code := outcome(t, program(t, "batch", "--output=/dev/full"), input); code != exitFailure || !strings.Contains(printed, "no space") {
			t.Errorf("a full disk gave %d: %s", code, printed)
		}
	}
	var printed strings.Builder
	batch := program(t, "batch")
	batch.Stdin, batch.Stderr = strings.NewReader(input), &printed
	pipe := must(batch.StdoutPipe())
	if err := batch.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = bufio.NewReader(pipe).ReadString('\n')
	_ = pipe.Close()
	if _ = batch.Wait(); batch.ProcessState.ExitCode() != exitFailure || !strings.Contains(printed.String(), "writing the results") {
		t.Errorf("a closed pipe gave %v: %s", batch.ProcessState, &printed)
	}
}

func TestListTellsOutdatedTables(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"4x4-tiles-1.table", "notes.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), make([]byte, 2000), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	printed, _ := outcome(t, program(t, "tables", "list", "--cache-dir", dir), "")
	if want := "SHAPE SIZE STATE TABLE 4x4 2.0 kB outdated 4x4-tiles-1 2.0 kB in"; !strings.HasPrefix(strings.Join(strings.Fields(printed), " "), want) {
		t.Error(printed)
	}
}

func TestBatchProgress(t *testing.T) {
	if got, want := batchProgress(1000, 2000, 8000, 10*time.Second), "[#####               ]  25% line 2,000 of 8,000, 100/s, 1m0s left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
