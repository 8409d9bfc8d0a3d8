package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

func TestTheJobsCommandsWorkBesideAServer(t *testing.T) {
	dir := t.TempDir()
	file, copied := filepath.Join(dir, "jobs.db"), filepath.Join(dir, "copy.db")
	want := func(pattern string, code int, args ...string) {
		t.Helper()
		command := program(t, append([]string{"jobs"}, args...)...)
		command.Env = append(command.Env, "SLIDESOLVER_DATABASE="+file)
		if printed, got := outcome(t, command, ""); got != code || !regexp.MustCompile(pattern).MatchString(printed) {
			t.Errorf("jobs %q exited with %d, and printed\n%s", args, got, printed)
		}
	}
	want("There is no file", 0, "list")

	s := start(t, program(t, "--addr=127.0.0.1:0", "--workers=1", "--database", file, "--caller-header=X-Caller"))
	easy, err := s.Submit(t.Context(), `{"board": "1 2/0 3", "id": 7}`)
	rig.Must(t, err)
	endless, err := s.Submit(t.Context(), "{\"board\": \""+reversed+"\", \"id\": \"\u202eturned\"}", "X-Caller: ann\t\xff")
	rig.Must(t, err)

	want(easy.ID+` +done: proven +2x2 +1 +1 .* 127.0.0.1 +7\n`+endless.ID+` +running +5x5 .* ann\\u0009\\ufffd +"\\u202eturned"\n$`, 0, "list")
	want(`^{"id":"`+easy.ID+`","tag":7,"caller":"127.0.0.1","created":".*"worker_ms".*\n.*"tag":"\\u202eturned".*"state":"running".*\n$`, 0, "list", "--json")
	want(`"optimal":true`, 0, "show", easy.ID)
	want("^$", 0, "backup", copied)
	want("exists", exitBadInput, "backup", copied)
	want(`"state":"cancelled".*"moves":\[`, 0, "cancel", endless.ID)
	want("^$", 0, "delete", easy.ID)
	want("no such job", exitBadInput, "show", easy.ID)
	want(easy.ID+".*\n"+endless.ID+" +running", 0, "list", "--database", copied)
	want("no database", exitBadInput, "list", "--database=")

	for line := ""; !strings.Contains(line, endless.ID) || !strings.Contains(line, `"outcome":"cancelled"`); {
		line, err = s.log.ReadString('\n')
		rig.Must(t, err)
	}
	s.terminate()
	rig.Must(t, s.Wait())
}

func TestAPasswordThatTheShellHasSplitIsNotRepeated(t *testing.T) {
	for _, line := range []string{"--database postgres://me:zq zq@127.0.0.1/jobs", "jobs list --database host=127.0.0.1 password=zq"} {
		if printed, code := outcome(t, program(t, strings.Fields(line)...), ""); code != exitBadInput || strings.Contains(printed, "zq") {
			t.Errorf("%s exited with %d: %s", line, code, printed)
		}
	}
}
