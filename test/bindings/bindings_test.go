//go:build e2e

// Package bindings builds and installs each package by the commands of docs/embedding.md, outside
// the checkout. It runs that page's examples, and holds each package to the server's answers.
package bindings

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

// project is a user's directory, beside a copy of the repository.
type project struct {
	*testing.T
	rig    *rig.Rig
	dir    string
	manual string
}

func newProject(t *testing.T) project {
	r := rig.ForTest(t)
	p := project{T: t, rig: r, dir: filepath.Join(r.Scratch, "project"), manual: filepath.Join(r.Root, "docs", "embedding.md")}
	rig.Must(t, os.Mkdir(p.dir, 0o755))
	p.shell(`mkdir ../slidesolver
		tar -C "$ROOT" --exclude=./.git --exclude=./bin --exclude=./dist --exclude=node_modules -c . | tar -C ../slidesolver -x`)
	return p
}

// shell runs a script in the project, and returns what it prints.
func (p project) shell(script string) string {
	p.Helper()
	command := exec.Command("sh", "-eu", "-c", script)
	command.Dir, command.Env = p.dir, append(os.Environ(), "ROOT="+p.rig.Root, "PLATFORMS=linux/"+runtime.GOARCH, "SLIDESOLVER_CACHE_DIR=")
	printed, err := rig.Output(command)
	rig.Must(p.T, err)
	return printed
}

func (p project) read(path string) string {
	p.Helper()
	content, err := os.ReadFile(path)
	rig.Must(p.T, err)
	return string(content)
}

func (p project) write(name, content string) {
	p.Helper()
	rig.Must(p.T, os.WriteFile(filepath.Join(p.dir, name), []byte(content), 0o644))
}

// example is the manual's first block in a language, under a heading.
func (p project) example(heading, language string) string {
	return regexp.MustCompile("(?ms)^## " + heading + "$.*?^```" + language + "\n(.*?)^```").FindStringSubmatch(p.read(p.manual))[1]
}

// readmeExample is the README's block in a language.
func (p project) readmeExample(language string) string {
	return regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```").FindStringSubmatch(p.read(filepath.Join(p.rig.Root, "README.md")))[1]
}

// runExample expects a program to print what its last comment says.
func (p project) runExample(code, command string) {
	p.Helper()
	comments := regexp.MustCompile(`(?://|#) (.*)`).FindAllStringSubmatch(code, -1)
	want := comments[len(comments)-1][1]
	if got := p.shell(command); got != want {
		p.Errorf("the example prints %q, and says %q", got, want)
	}
}

// object is a request or an answer.
type object = map[string]any

// testCase is a call, with the server's answer.
type testCase struct {
	call          string
	request, want object
}

// reference is the cases that all bindings share.
type reference struct {
	*rig.Server
	json  string
	cases []testCase
}

func (p project) askServer() reference {
	binary, err := p.rig.Install()
	rig.Must(p.T, err)
	// So little memory keeps the server from building its large tables.
	server, err := p.rig.Serve(binary, "--cache-dir=", "--database=", "--memory=128MiB")
	rig.Must(p.T, err)
	r := reference{Server: server, json: p.read("testdata/cases.json")}
	for _, pair := range parse[[][2]any](p.T, r.json) {
		c := testCase{call: pair[0].(string), request: pair[1].(object)}
		c.want = r.post(p.T, c.call, c.request)
		r.cases = append(r.cases, c)
	}
	return r
}

func (r reference) post(t *testing.T, call string, request object) object {
	reply, err := r.Send(t.Context(), "/"+call, format(t, request))
	rig.Must(t, err)
	answer := parse[object](t, string(reply.Body))
	if answer["code"] != nil {
		return object{"code": answer["code"], "detail": answer["detail"], "field": answer["field"]}
	}
	return answer
}

// compare takes the JSON list of a binding's answers.
func (r reference) compare(t *testing.T, list string) {
	t.Helper()
	answers := parse[[]object](t, list)
	if len(answers) != len(r.cases) {
		t.Fatalf("%d answers to %d cases", len(answers), len(r.cases))
	}
	for i, c := range r.cases {
		for _, either := range []object{c.want, answers[i]} {
			for name := range either {
				r.compareMember(t, c, name, answers[i][name])
			}
		}
	}
}

// compareMember allows for what depends on the clock. Under auto, that is also which tables were there, and so which solution was found.
func (r reference) compareMember(t *testing.T, c testCase, name string, got any) {
	t.Helper()
	isAuto, isSame := c.request["algorithm"] == nil, reflect.DeepEqual(withoutTimes(got), withoutTimes(c.want[name]))
	switch {
	case name == "elapsed_ms", isAuto && (name == "algorithm" || name == "heuristic" || name == "length" || strings.HasPrefix(name, "nodes_")):
		isSame = got != nil
	case isAuto && name == "moves" && c.want["status"] == "solved":
		replay := object{"moves": got}
		for _, shared := range []string{"board", "goal", "goal_mask", "metric", "notation"} {
			replay[shared] = c.want[shared]
		}
		verdict := r.post(t, "verify", replay)
		isSame = verdict["solved"] == true && verdict["cost"] == c.want["cost"]
	}
	if !isSame {
		t.Errorf("%s %s: %s is %v, and the server's is %v", c.call, format(t, c.request), name, got, c.want[name])
	}
}

func withoutTimes(member any) any {
	items, _ := member.([]any)
	for _, item := range items {
		if phase, isObject := item.(object); isObject {
			delete(phase, "elapsed_ms")
		}
	}
	return member
}

func parse[Value any](t *testing.T, text string) (value Value) {
	t.Helper()
	rig.Must(t, json.Unmarshal([]byte(text), &value))
	return value
}

func format(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	rig.Must(t, err)
	return string(text)
}
