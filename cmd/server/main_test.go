package main

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	asProgram = "RUN_AS_SLIDESOLVER"
	reversed  = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0"
)

// TestMain lets the tests run their own binary as the program, with real flags, signals and exit codes.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// program has too little memory for the large tables, so it never builds them.
func program(t *testing.T, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.Env = append(os.Environ(), asProgram+"=1", "SLIDESOLVER_MEMORY=64MiB", "SLIDESOLVER_CACHE_DIR="+t.TempDir(), "SLIDESOLVER_DATABASE=")
	return command
}

func outcome(t *testing.T, command *exec.Cmd, input string) (output string, code int) {
	t.Helper()
	command.Stdin = strings.NewReader(input)
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return string(printed), command.ProcessState.ExitCode()
}

func TestCommands(t *testing.T) {
	file := filepath.Join(t.TempDir(), "board.csv")
	if err := os.WriteFile(file, []byte("\uFEFF1;2;3\r\n4;;6\r\n7;5;8\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args        []string
		input, want string
		code        int
	}{
		{[]string{"solve", file}, "", "Move 2: right", 0},
		{[]string{"solve", "--json", "--notation=tile"}, `{"board": "123406758", "notation": "number"}`, `"moves":["up","left"]`, 0},
		{[]string{"solve", "-", "--goal", "spiral"}, "283164705", "Solved in 5 moves", 0},
		{[]string{"solve"}, "BBB_WWW\n", "cost of 14", 0},
		{[]string{"solve"}, `{"board": "WB_"}`, "solved already", 0},
		{[]string{"solve"}, `{"boat": 3}`, "Solved in 5 moves", 0},
		{[]string{"solve", "--puzzle", "missionaries"}, "", "Solved in 11 moves", 0},
		{[]string{"solve", "--missionaries=4", "--cannibals=4"}, "", "unsolvable", exitUnsolvable},
		{[]string{"solve"}, "2 1\n3 0", "parity", exitUnsolvable},
		{[]string{"solve", "--algorithm=bfs", "--max-nodes=10"}, reversed, "limit of 10 nodes", exitLimitReached},
		{[]string{"solve", "--algorithm=idastar", "--heuristic=none", "--timeout=5ms"}, reversed, "timeout of 5 ms", exitLimitReached},
		{[]string{"solve"}, "BBBWWW", "no blank", exitBadInput},
		{[]string{"solve", "--json"}, "1 2 2 0", `"code":"invalid_board"`, exitBadInput},
		{[]string{"solve", "no-such-file"}, "", "no-such-file", exitBadInput},
		{[]string{"solve", "--puzzle=chess"}, "", "black-white", exitBadInput},
		{[]string{"solve", "--max-nodes=0"}, "1 2/3 0", "--max-nodes must be at least 1", exitBadInput},
		{[]string{"solve"}, `{"board": "1 2/3 0", "max_nodes": 0}`, ": max_nodes must be at least 1", exitBadInput},
		{[]string{"solve", "--goal=max_nodes"}, "1 2/3 0", `--goal: unknown goal "max_nodes"`, exitBadInput},
		{[]string{"solve"}, "1 2 3 4 5 0", "give --width", exitBadInput},
		{[]string{"solve", "--json", "--algorithm=bfs", "--timeout=5ms"}, reversed, "Raise --timeout to", exitLimitReached},
		{[]string{"solve", "--algorithm=bfs", "--timeout-ms=5"}, reversed, "Raise --timeout-ms to", exitLimitReached},
		{[]string{"verify", file, "--moves=DR"}, "", "Solved in 2 moves", 0},
		{[]string{"verify", file, "--moves-file=-"}, "DR" + strings.Repeat("UD", 600_000), "Solved in 1,200,002 moves", 0},
		{[]string{"verify", "--moves="}, "1 2/3 0", "Solved in 0 moves", 0},
		{[]string{"verify", "--json"}, `{"board": "1 2/0 3", "moves": ["right"]}`, `"solved":true`, 0},
		{[]string{"verify", file, "--moves=UL"}, "", `under --notation "tile"`, exitNotSolved},
		{[]string{"verify", file, "--moves=DRR"}, "", "Not solved", exitNotSolved},
		{[]string{"verify", file}, "", "--moves is missing", exitBadInput},
		{[]string{"verify", "--moves-file=-"}, "", "must be in a file", exitBadInput},
		{[]string{"generate", "--width=2", "--distance=1", "--count=2"}, "", `{"board":[[1,2],[0,3]],"distance":1,"sampler":"uniform"}`, 0},
		{[]string{"generate", "--json", "--seed=7"}, "", `{"seed":7,`, 0},
		{[]string{"generate", "--distance=3", "--blank-at-goal"}, "", "--blank-at-goal needs", exitBadInput},
		{[]string{"generate", "--distance=3", "--solvable=false"}, "", "leave out --distance or --solvable", exitBadInput},
		{[]string{"generate", "--distance=50", "--max-nodes=10"}, "", "Raise --max-nodes", exitLimitReached},
		{[]string{"batch", "--weight=0"}, "1 2/3 0", "--weight must be", exitBadInput},
		{[]string{"batch", "--resume"}, "", "--output", exitBadInput},
		{[]string{"batch", "--algorithm=bfs", "--max-nodes=10"}, reversed, "Raise --max-nodes", 0},
		{[]string{"batch", "--notation=tile"}, `{"board": "1 2/0 3", "notation": "number"}`, `"moves":["3"]`, 0},
		{[]string{"batch", filepath.Dir(file)}, "", "reading the input", exitBadInput},
		{[]string{"tables", "list"}, "", "no tables", 0},
		{[]string{"batch", "--output", filepath.Join(file, "out")}, "1 2/3 0", "--output", exitFailure},
		{[]string{"--addr=127.0.0.1:99999"}, "", "99999", exitFailure},
		{[]string{"tables", "build", "--shape=3x3", "--shape=4X2"}, "", "4x2 needs no stored tables", 0},
		{[]string{"tables", "build", "--shape=6x6"}, "", "up to 25 cells", exitBadInput},
		{[]string{"--version"}, "", "slidesolver ", 0},
		{[]string{"--help"}, "", "SLIDESOLVER_DRAIN_TIMEOUT", 0},
		{[]string{"--workers=0"}, "", "--workers", exitBadInput},
		{[]string{"--memory=512"}, "", "64 MiB", exitBadInput},
		{[]string{"--max-nodes=0"}, "", "--max-nodes", exitBadInput},
		{[]string{"--idle-timeout=0s"}, "", "--idle-timeout", exitBadInput},
		{[]string{"--caller-header=X-Caller: me"}, "", "a header's name", exitBadInput},
		{[]string{"--preload=6x6"}, "", "up to 25 cells", exitBadInput},
		{[]string{"solve", "no\u009b\u202e\rfile"}, "", `no\u009b\u202e\u000dfile`, exitBadInput},
		{[]string{"--no\u009b\u202e\rflag"}, "", `no\u009b\u202e\u000dflag`, exitBadInput},
		{[]string{"--log-level=loud"}, "", "--log-level", exitBadInput},
		{[]string{"--cors-origin=example.com"}, "", "https://", exitBadInput},
	} {
		if output, code := outcome(t, program(t, c.args...), c.input); code != c.code || !strings.Contains(output, c.want) || strings.Contains(output, "curl") {
			t.Errorf("%v exited with %d, and printed:\n%s", c.args, code, output)
		}
	}
}

func needSignals(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process a signal")
	}
}

func TestServerFromStartToSIGTERM(t *testing.T) {
	needSignals(t)
	server := program(t, "--addr=127.0.0.1:0", "--drain-timeout=50ms")
	server.Env = append(server.Env, "SLIDESOLVER_WORKERS=3", "SLIDESOLVER_QUEUE=")
	log, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	var listening struct {
		Addr           string
		Workers, Queue int
	}
	if err := json.NewDecoder(log).Decode(&listening); err != nil || listening.Workers != 3 || listening.Queue != 96 {
		t.Fatalf("the first log line gave %+v, %v", listening, err)
	}
	isHealthy := func() bool {
		output, code := outcome(t, program(t, "healthcheck", "--addr", listening.Addr), "")
		if code != 0 && code != exitNotReady {
			t.Errorf("the health check exited with %d: %s", code, output)
		}
		return code == 0
	}
	for deadline := time.Now().Add(time.Minute); !isHealthy(); {
		if time.Now().After(deadline) {
			t.Fatal("the server never got ready")
		}
	}

	// The stream's first byte shows that the search has been accepted.
	target := "http://" + listening.Addr + "/solve?algorithm=idastar&heuristic=none&timeout_ms=60000"
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, target, strings.NewReader(reversed))
	request.Header.Set("Accept", "text/event-stream")
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	_ = server.Process.Signal(syscall.SIGTERM)
	stopped := false
	for lines := bufio.NewScanner(answer.Body); lines.Scan(); {
		stopped = stopped || strings.Contains(lines.Text(), `"stopped_by":"shutdown"`)
	}
	if err := server.Wait(); err != nil || !stopped || isHealthy() {
		t.Errorf("the exit gave %v; the search got its answer: %v", err, stopped)
	}
}

func TestInterruptPrintsWhatThereIs(t *testing.T) {
	needSignals(t)
	// An interrupt that comes before the search has begun ends the program with no answer.
	for wait := 100 * time.Millisecond; wait < time.Minute; wait *= 2 {
		var output strings.Builder
		solve := program(t, "solve", "--algorithm=idastar", "--heuristic=manhattan", "--timeout=1h")
		solve.Stdin, solve.Stdout = strings.NewReader(reversed), &output
		if err := solve.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(wait)
		_ = solve.Process.Signal(os.Interrupt)
		if _ = solve.Wait(); solve.ProcessState.ExitCode() == exitLimitReached && strings.Contains(output.String(), "interrupted") {
			return
		}
	}
	t.Error("no interrupt gave an answer")
}
