package handlers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-chi/chi/v5"

	"slidesolver/api"
)

var description = sync.OnceValue(func() *openapi3.T {
	spec, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI()))
	if err != nil {
		panic(err)
	}
	return spec
})

var jobPath = regexp.MustCompile(`^/jobs/[^/]+`)

func schemaNamed(name string) *openapi3.Schema { return description().Components.Schemas[name].Value }

// conforms checks an answer's status, headers, type and body, and each line or
// event of a stream.
func conforms(request *http.Request, r reply) error {
	if r.header.Get(requestIDHeader) == "" {
		return errors.New("there is no request id")
	}
	mediaType, _, _ := mime.ParseMediaType(r.header.Get("Content-Type"))
	var operation *openapi3.Operation
	if path := description().Paths.Value(jobPath.ReplaceAllString(request.URL.Path, "/jobs/{id}")); path != nil {
		operation = path.Operations()[request.Method]
	}
	if operation == nil {
		if r.status < http.StatusBadRequest || request.Method == http.MethodHead {
			return nil // an asset or a preflight
		}
		return matches(schemaNamed("Problem"), r.body)
	}
	response := operation.Responses.Status(r.status)
	if response == nil {
		return fmt.Errorf("status %d is not described", r.status)
	}
	for name := range response.Value.Headers {
		if r.header.Get(name) == "" {
			return fmt.Errorf("the header %s is missing", name)
		}
	}
	switch content := response.Value.Content[mediaType]; {
	case r.status == http.StatusNoContent:
		return nil
	case content == nil:
		return fmt.Errorf("the type %q is not described", mediaType)
	case mediaType == jsonType || mediaType == problemType:
		return matches(content.Schema.Value, r.body)
	case mediaType == linesType:
		return linesConform(r.body)
	case mediaType == eventsType && operation.OperationID == "getJob":
		return eventsConform(r.body, schemaNamed("SlidingAnswer"))
	case mediaType == eventsType:
		return eventsConform(r.body, response.Value.Content[jsonType].Schema.Value)
	default:
		return nil
	}
}

func linesConform(body string) error {
	for line := range strings.Lines(body) {
		name := "BatchAnswer"
		if strings.Contains(line, `"error":{`) {
			name = "BatchError"
		} else if strings.Contains(line, `"legal":`) {
			name = "BatchVerdict"
		}
		if err := matches(schemaNamed(name), line); err != nil {
			return err
		}
	}
	return nil
}

type event struct{ name, data string }

func eventsOf(body string) (events []event) {
	for block := range strings.SplitSeq(strings.TrimSuffix(body, "\n\n"), "\n\n") {
		name, data, _ := strings.Cut(strings.TrimPrefix(block, "event: "), "\ndata: ")
		data, _, _ = strings.Cut(data, "\nid: ")
		events = append(events, event{name, data})
	}
	return events
}

func eventsConform(body string, result *openapi3.Schema) error {
	schemas := map[string]*openapi3.Schema{"progress": schemaNamed("Progress"), "result": result, "error": schemaNamed("Problem")}
	for _, event := range eventsOf(body) {
		if schemas[event.name] == nil {
			return fmt.Errorf("the event %q is not described", event.name)
		}
		if err := matches(schemas[event.name], event.data); err != nil {
			return err
		}
	}
	return nil
}

// matches is stricter than clients should be: it refuses a field that is not described.
func matches(schema *openapi3.Schema, text string) error {
	var object map[string]any
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		return err
	}
	for name := range object {
		if !describes(schema, name) {
			return fmt.Errorf("the field %q is not described", name)
		}
	}
	return schema.VisitJSON(object)
}

func describes(schema *openapi3.Schema, name string) bool {
	return schema.Properties[name] != nil || len(schema.Properties) == 0 && schema.AdditionalProperties.Has != nil ||
		slices.ContainsFunc(schema.AllOf, func(part *openapi3.SchemaRef) bool { return describes(part.Value, name) })
}

func TestDescriptionIsValid(t *testing.T) {
	if err := description().Validate(context.Background()); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(api.OpenAPI(), "default:") {
		t.Error("a default would make generated clients send what their user did not set")
	}
}

func TestEveryRouteIsDescribed(t *testing.T) {
	routes, _ := newSite(t).routes().(chi.Routes)
	served := 0
	_ = chi.Walk(routes, func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if method == http.MethodHead || strings.HasSuffix(pattern, "*") {
			return nil
		}
		served++
		if path := description().Paths.Value(pattern); path == nil || path.GetOperation(method) == nil {
			t.Errorf("%s %s is not described", method, pattern)
		}
		return nil
	})
	described := 0
	for _, path := range description().Paths.Map() {
		described += len(path.Operations())
	}
	if described != served {
		t.Errorf("%d routes are described and %d served", described, served)
	}
}

func TestEveryExampleWorks(t *testing.T) {
	s := newSite(t, withJobs(t))
	for target, path := range description().Paths.Map() {
		if path.Post == nil || path.Post.RequestBody == nil {
			continue
		}
		for _, content := range path.Post.RequestBody.Value.Content {
			examples := []any{content.Example}
			if content.Example == nil {
				examples = nil
			}
			for _, example := range content.Examples {
				examples = append(examples, example.Value.Value)
			}
			for _, example := range examples {
				body, isText := example.(string)
				if !isText {
					encoded, _ := json.Marshal(example)
					body = string(encoded)
				}
				if r := s.post(target, body); r.status != http.StatusOK && r.status != http.StatusAccepted {
					t.Errorf("%s %s: %s", target, body, r.body)
				}
			}
		}
	}
}

func TestDescribedFieldsAreKnown(t *testing.T) {
	s := newSite(t)
	for target, path := range description().Paths.Map() {
		if path.Post == nil || path.Post.RequestBody == nil || path.Post.RequestBody.Value.Content[jsonType] == nil {
			continue
		}
		schema := path.Post.RequestBody.Value.Content[jsonType].Schema.Value
		_, list, _ := strings.Cut(s.post(target, `{"no_such_field": 1}`).body, "(known: ")
		list, _, _ = strings.Cut(list, ")")
		known := strings.Split(list, ", ")
		for name := range schema.Properties {
			if !slices.Contains(known, name) && !slices.Contains([]string{"id", "distance", "sampler"}, name) {
				t.Errorf("%s does not know the described field %q", target, name)
			}
		}
		for _, name := range known {
			if !describes(schema, name) {
				t.Errorf("%s knows the field %q, which is not described", target, name)
			}
		}
	}
}
