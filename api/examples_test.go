//go:build e2e

package api_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/getkin/kin-openapi/openapi3"

	"slidesolver/api"
	"slidesolver/test/rig"
)

// example is a body that the description shows.
type example struct {
	mediaType string
	name      string // empty if it is the only one of its type
	body      string
}

func examplesIn(t *testing.T, content openapi3.Content) []example {
	t.Helper()
	var found []example
	for _, mediaType := range slices.Sorted(maps.Keys(content)) {
		media := content[mediaType]
		add := func(name string, value any) {
			rig.Must(t, media.Schema.Value.VisitJSON(value))
			body, isText := value.(string)
			if !isText {
				body = encode(t, value)
			}
			found = append(found, example{mediaType, name, body})
		}
		if media.Example != nil {
			add("", media.Example)
		}
		for _, name := range slices.Sorted(maps.Keys(media.Examples)) {
			add(name, media.Examples[name].Value.Value)
		}
	}
	return found
}

// essence is an answer, or a batch's lines, without the values that may change between runs or releases.
func essence(t *testing.T, answer string) string {
	t.Helper()
	var lines []string
	for decoder := json.NewDecoder(strings.NewReader(answer)); decoder.More(); {
		var fields map[string]any
		rig.Must(t, decoder.Decode(&fields))
		if answer, isJob := fields["answer"].(map[string]any); isJob { // its id and progress are its own
			fields = answer
		}
		for _, name := range []string{"elapsed_ms", "nodes_expanded", "nodes_generated"} {
			delete(fields, name)
		}
		lines = append(lines, encode(t, fields))
	}
	return strings.Join(lines, "\n")
}

// Each request is sent as it is written and then from /docs, and must get the same answer.
// Each answer that is shown must be that of one of the route's requests.
func TestEveryExampleOfARoute(t *testing.T) {
	server, browser := serve(t), rig.Browser(t)
	for path, item := range load(t, []byte(api.OpenAPI())).Paths.Map() {
		if item.Post == nil || item.Post.RequestBody == nil {
			continue
		}
		t.Run(item.Post.OperationID, func(t *testing.T) {
			var answers []string
			for _, request := range examplesIn(t, item.Post.RequestBody.Value.Content) {
				reply, err := server.OK(t.Context(), path, request.body, "Content-Type: "+request.mediaType)
				rig.Must(t, err)
				answer := essence(t, string(reply.Body))
				if got := essence(t, tryOut(browser, t, server, item.Post, request)); got != answer {
					t.Errorf("from /docs, %s gets\n%s\nwant\n%s", request.body, got, answer)
				}
				answers = append(answers, answer)
			}
			if len(answers) == 0 {
				t.Fatal("there is no example, so /docs would make one up")
			}
			success := cmp.Or(item.Post.Responses.Status(200), item.Post.Responses.Status(202))
			for _, shown := range examplesIn(t, success.Value.Content) {
				if !slices.Contains(answers, essence(t, shown.body)) {
					t.Errorf("no example gets %s; they get\n%s", shown.body, strings.Join(answers, "\n"))
				}
			}
		})
	}
}

// tryOut presses an example's buttons in Swagger UI, and returns the answer that it gets.
func tryOut(browser context.Context, t *testing.T, server *rig.Server, operation *openapi3.Operation, request example) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(browser, rig.Patience)
	defer cancel()
	// await repeats a script until it returns some text, since the page draws itself in steps.
	await := func(script string) (result string) {
		t.Helper()
		rig.Must(t, rig.Eventually(rig.Patience, func() (err error) {
			result, err = chromedp.Run(ctx, chromedp.Evaluate[string](script))
			return err
		}))
		return result
	}
	find := func(selector string) string {
		return fmt.Sprintf("document.querySelector('#operations-%s-%s %s')", operation.Tags[0], operation.OperationID, selector)
	}
	click := func(selector string) { await(find(selector) + `.click(), "done"`) }
	choose := func(selector, value string) {
		await(fmt.Sprintf(`((list) => {
			list.value = %q;
			list.dispatchEvent(new Event("change", {bubbles: true}));
			return list.selectedOptions[0].value;
		})(%s)`, value, find(selector)))
	}

	rig.Must(t, chromedp.Do(ctx, chromedp.Navigate("about:blank"), chromedp.Navigate("http://"+server.Addr+"/docs")))
	await(`((send) => {
		window.fetch = async (url, options) => {
			const response = await send(url, options);
			if (options?.method === "POST") window.answer = await response.clone().text();
			return response;
		};
		return "done";
	})(window.fetch)`)
	click(".opblock-summary-control")
	choose(".body-param-content-type select", request.mediaType)
	if request.name != "" {
		choose(".opblock-section-request-body .examples-select select", request.name)
	}
	click(".try-out__btn")
	click(".execute")
	return await("window.answer.toString()")
}

func TestEveryExampleOfAComponent(t *testing.T) {
	server := serve(t)
	components := load(t, []byte(api.OpenAPI())).Components
	post := func(request string, headers ...string) string {
		reply, err := server.Send(t.Context(), "/solve", request, headers...)
		rig.Must(t, err)
		return string(reply.Body)
	}
	isRead := func(board any) bool {
		return strings.Contains(post(`{"max_nodes": 1, "board": `+encode(t, board)+`}`), `"solvable":`)
	}
	checks := map[string]func(value any) bool{
		"Board": isRead, "FlatBoard": isRead, "TextBoard": isRead,
		"StoppedBy": func(reason any) bool {
			return strings.Contains(post(rig.Endless(500*time.Millisecond).JSON()), `"stopped_by":`+encode(t, reason))
		},
		"Events": func(event any) bool {
			opening, _, _ := strings.Cut(fmt.Sprint(event), `":`)
			return strings.HasPrefix(post(rig.Endless(2*time.Second).JSON(), "Accept: text/event-stream"), opening)
		},
	}
	for name, schema := range components.Schemas {
		for _, value := range schema.Value.Examples {
			rig.Must(t, schema.Value.VisitJSON(value))
			if check := checks[name]; check == nil {
				t.Errorf("the examples of %s have no check", name)
			} else if !check(value) {
				t.Errorf("the server disagrees with the example %v of %s", value, name)
			}
		}
	}

	causes := map[string]string{"BadRequest": `{"board": [[1,2],[0,3]], "max_nodes": 0}`}
	for name, response := range components.Responses {
		for _, shown := range examplesIn(t, response.Value.Content) {
			if got := post(causes[name]); essence(t, got) != essence(t, shown.body) {
				t.Errorf("%s shows %s, and the server says %s", name, shown.body, got)
			}
		}
	}
}
