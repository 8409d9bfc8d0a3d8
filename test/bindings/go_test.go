//go:build e2e

package bindings

import (
	"errors"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"slidesolver"
	"slidesolver/test/rig"
)

func TestGoFromAnotherModule(t *testing.T) {
	p := newProject(t)
	example := p.example("Go", "go")
	p.write("main.go", example)
	p.shell("go mod init example\n" + p.example("Go", "sh"))
	p.runExample(example, "go run .")
	example = "package main\nimport (\"context\"; \"fmt\"; \"slidesolver\")\nfunc main() {\n" + p.readmeExample("go") + "}"
	p.write("main.go", example)
	p.runExample(example, "go run .")
	unwanted := regexp.MustCompile(`(?m)^(net/http|database/sql|.*(prometheus|riverqueue|sqlite|pgx).*)$`)
	if linked := unwanted.FindAllString(p.shell("go list -deps ."), -1); linked != nil {
		t.Errorf("the package links %q", linked)
	}
}

func TestGoGivesTheServersAnswers(t *testing.T) {
	server := newProject(t).askServer()
	s, err := slidesolver.New(slidesolver.Config{NoCache: true})
	rig.Must(t, err)
	defer s.Close()
	compared := 0
	for _, c := range server.cases {
		answer, err := callGo(t, s, c)
		if errors.Is(err, errNotInGo) {
			continue
		}
		compared++
		if failure, isRefusal := errors.AsType[*slidesolver.Error](err); isRefusal {
			answer = *failure
		} else {
			rig.Must(t, err)
		}
		members := asJSON(reflect.ValueOf(answer)).(object)
		for name, want := range c.want {
			// Go's messages name Go's fields.
			if got, isInGo := members[name]; isInGo && name != "message" && name != "detail" {
				server.compareMember(t, c, name, withMembersOf(got, want))
			}
		}
		if (err == nil) != (c.want["code"] == nil) {
			t.Errorf("%s: got %v, and the server %v", format(t, c.request), err, c.want)
		}
	}
	if compared < len(server.cases)*2/3 {
		t.Errorf("only %d of %d cases can be written in Go", compared, len(server.cases))
	}
}

var errNotInGo = errors.New("the case has a field or a form that the Go package lacks")

// fields is a request in Go's types, whose tags have the API's names.
type fields[Options any] struct {
	slidesolver.Puzzle
	Options Options `json:",embed"` //nolint:staticcheck // it knows only the tags of encoding/json
	Goal    any     `json:"goal"`
	Moves   any     `json:"moves"`
}

func readFields[Options any](t *testing.T, c testCase) (f fields[Options], err error) {
	if json.Unmarshal([]byte(format(t, c.request)), &f, json.RejectUnknownMembers(true)) != nil {
		return f, errNotInGo
	}
	if f.GoalName, _ = f.Goal.(string); f.GoalName == "" {
		f.Puzzle.Goal = parse[[][]int](t, format(t, f.Goal))
	}
	return f, nil
}

func callGo(t *testing.T, s *slidesolver.Solver, c testCase) (any, error) {
	switch c.call {
	case "solve":
		f, err := readFields[slidesolver.Options](t, c)
		if err != nil {
			return nil, err
		}
		return s.Solve(t.Context(), f.Puzzle, f.Options)
	case "verify":
		f, err := readFields[slidesolver.VerifyOptions](t, c)
		if err != nil {
			return nil, err
		}
		if text, isText := f.Moves.(string); isText {
			return s.VerifyText(t.Context(), f.Puzzle, text, f.Options)
		}
		return s.Verify(t.Context(), f.Puzzle, parse[[]string](t, format(t, f.Moves)), f.Options)
	default:
		f, err := readFields[slidesolver.GenerateOptions](t, c)
		if err != nil {
			return nil, err
		}
		f.Options.Goal, f.Options.GoalName, f.Options.Metric = f.Puzzle.Goal, f.GoalName, f.Metric
		return s.Generate(t.Context(), f.Options)
	}
}

var wordStart = regexp.MustCompile(`\B[A-Z]`)

// asJSON gives a Go answer as it would be parsed from the API, taking each member's name from the field's.
func asJSON(value reflect.Value) any {
	switch value.Kind() {
	case reflect.Struct:
		members := object{}
		for field, member := range value.Fields() {
			members[strings.ToLower(wordStart.ReplaceAllString(field.Name, "_$0"))] = asJSON(member)
		}
		return members
	case reflect.Slice:
		items := []any{}
		for _, item := range value.Seq2() {
			items = append(items, asJSON(item))
		}
		return items
	case reflect.Pointer:
		return asJSON(value.Elem())
	case reflect.Int, reflect.Int64:
		return float64(value.Int())
	case reflect.String:
		return value.String()
	case reflect.Bool:
		return value.Bool()
	default:
		return nil
	}
}

// withMembersOf drops, from the objects of a list, the members that the API leaves out and Go has as zeros.
func withMembersOf(got, want any) any {
	items, _ := got.([]any)
	models, _ := want.([]any)
	for i := range min(len(items), len(models)) {
		item, _ := items[i].(object)
		model, _ := models[i].(object)
		for name := range item {
			if _, isSent := model[name]; !isSent {
				delete(item, name)
			}
		}
	}
	return got
}
