// Package mix draws the requests that strain a server's bounds on memory and time: every
// route, with any of its fields, on boards of extreme shapes.
//
// It draws from wire's table of fields, and keeps a value if the route's own reader
// accepts it. So it knows no rule of any field, and a new field joins it unasked.
package mix

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"slidesolver/internal/wire"
)

// Request is a POST.
type Request struct {
	Path, Body, Accept string
	// Timeout is when the answer is due, or that to a batch's first line.
	Timeout time.Duration
	// Summary describes it in a line.
	Summary string
}

// Statuses lists what an idle server may answer: moves may be over a cap, which only playing them shows.
func Statuses() []int {
	return []int{http.StatusOK, http.StatusBadRequest, http.StatusRequestEntityTooLarge}
}

// route is a path with the fields that it takes.
type route struct {
	path   string
	fields []wire.Field
	// weight is its share of the requests.
	weight int
	// subject sets the fields that say what the puzzle is.
	subject func(*draft)
	accepts func(*draft) bool
}

// routes lists those that the mix draws from.
func routes() (all []route) {
	caps := wire.Caps{Timeout: time.Minute, Nodes: 1e9}
	for _, puzzle := range wire.Puzzles() {
		r := route{puzzle.Route, slices.Concat(puzzle.Fields, wire.SearchFields()), 1, func(*draft) {}, func(d *draft) bool {
			_, err := puzzle.Read(d.input(), caps)
			return err == nil
		}}
		switch puzzle {
		case wire.Sliding:
			r.weight, r.subject = 12, (*draft).setBoard
		case wire.BlackWhite:
			r.subject = (*draft).setRow
		}
		all = append(all, r)
	}
	return append(all,
		route{"/verify", wire.VerifyFields(), 4, (*draft).setGame, func(d *draft) bool {
			_, err := wire.ReadVerify(d.input(), caps)
			return err == nil
		}},
		route{"/generate", wire.GenerateFields(), 4, (*draft).setShape, func(d *draft) bool {
			_, err := wire.ReadGenerate(d.input(), caps)
			return err == nil
		}},
		route{"/batch", wire.BatchFields(), 2, (*draft).setLines, func(d *draft) bool {
			lines, err := wire.OpenLines(wire.NewStream(strings.NewReader(d.lines), false), d.input(), caps)
			if err == nil {
				line, _ := lines.Peek()
				if _, err = line.Read(caps); line.Verifies {
					_, err = line.ReadVerify(caps)
				}
			}
			return err == nil
		}},
	)
}

// Draw gives the request of a seed. It has at most the timeout.
func Draw(seed uint64, timeout time.Duration) Request {
	random := rand.New(rand.NewPCG(seed, 0))
	var weighted []route
	for _, r := range routes() {
		weighted = append(weighted, slices.Repeat([]route{r}, r.weight)...)
	}
	extremes := sizes{mostMoves: 3_000_000, sides: [][2]int{{10_000, 1}, {1, 10_000}, {5000, 2}, {2, 5000}, {100, 100}, {100, 100}, {1130, 2}, {3, 500}, {30, 30}, {5, 5}, {4, 4}}}
	request := pick(random, weighted...).draw(random, timeout, extremes).request()
	request.Accept = pick(random, "application/json", "application/json", "text/plain", "text/event-stream")
	request.Summary = fmt.Sprintf("seed %d: %s, as %s", seed, request.Summary, request.Accept)
	return request
}

func pick[Item any](random *rand.Rand, items ...Item) Item { return items[random.IntN(len(items))] }

// sizes bounds what is drawn.
type sizes struct {
	// sides has the width and height of each shape.
	sides     [][2]int
	mostMoves int
}

// draft is a request being drawn.
type draft struct {
	route
	random  *rand.Rand
	timeout time.Duration
	sizes
	// values has the JSON of each field. If there are lines, those are the body, and the values go in the query.
	values map[string]string
	lines  string
	board
}

func (r route) draw(random *rand.Rand, timeout time.Duration, from sizes) *draft {
	d := &draft{route: r, random: random, timeout: timeout, sizes: from, values: map[string]string{"timeout_ms": fmt.Sprint(timeout.Milliseconds())}}
	r.subject(d)
	oneIn := pick(random, 2, 3)
	wanted := slices.DeleteFunc(slices.Clone(r.fields), func(wire.Field) bool { return random.IntN(oneIn) > 0 })
	random.Shuffle(len(wanted), func(i, j int) { wanted[i], wanted[j] = wanted[j], wanted[i] })
	// A field may need another that comes after it, so each has two turns.
	for _, field := range slices.Concat(wanted, wanted) {
		const tries = 4
		for try := 0; try < tries && d.values[field.Name] == ""; try++ {
			if d.values[field.Name] = d.valueFor(field); !r.accepts(d) {
				delete(d.values, field.Name)
			}
		}
	}
	if d.values["moves"] == noMoves { // which are drawn last, as each try would read them
		d.values["moves"] = d.moves()
	}
	return d
}

// valueFor guesses at a value from what a field's help says of it.
func (d *draft) valueFor(field wire.Field) string {
	switch field.Placeholder {
	case wire.Switch:
		return pick(d.random, "true", "true", "true", "false")
	case "N":
		return fmt.Sprint(pick(d.random, 0, 1, 2, 8, 40, 200, 500, 10_000, 500_000, 4_000_000, 1_000_000_000, d.Width))
	case "MOVES":
		return d.moves()
	case "PLACE":
		return encode(strings.TrimSuffix(field.Name, "_from"))
	case "MASK":
		if d.random.IntN(2) == 0 {
			return d.mask()
		}
	}
	// A choice is a word before a mark, as in "a, b or c" and "a: this. b: that."
	words := strings.Fields(field.Help + " .")
	choices := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.ContainsAny(word, ",:.") })
	return encode(strings.Trim(pick(d.random, pick(d.random, words, choices, choices)...), ",:."))
}

func encode[Value any](value Value) string {
	text, _ := json.Marshal(value) // numbers and strings always encode
	return string(text)
}

func (d *draft) setLines() {
	all := routes()
	path := pick(d.random, "/solve", "/verify")
	line := all[slices.IndexFunc(all, func(r route) bool { return r.path == path })].draw(d.random, d.timeout/2, d.sizes)
	if path == "/verify" {
		d.values["verify"] = "true"
	}
	request := line.request()
	d.lines, d.name = strings.Repeat(request.Body+"\n", 2), "twice "+request.Summary
}

func (d *draft) input() wire.Input {
	request := d.request()
	if _, query, _ := strings.Cut(request.Path, "?"); d.lines != "" {
		return wire.Input{Query: query}
	}
	return wire.Input{Body: []byte(request.Body)}
}

func (d *draft) request() Request {
	r := Request{Path: d.path, Body: d.lines, Timeout: d.timeout, Summary: d.path + " " + d.name}
	query, members := url.Values{}, []string{}
	for _, name := range slices.Sorted(maps.Keys(d.values)) {
		value := d.values[name]
		if members = append(members, encode(name)+":"+value); name != "board" {
			r.Summary += fmt.Sprintf(" %s=%.20s", name, value)
		}
		if d.lines != "" && len(value) < 1000 {
			query.Set(name, strings.Trim(value, `"`))
		}
	}
	if d.lines != "" {
		r.Path += "?" + query.Encode()
	} else {
		r.Body = "{" + strings.Join(members, ",") + "}"
	}
	return r
}
