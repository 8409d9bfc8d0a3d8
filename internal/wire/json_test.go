package wire

import (
	stdjson "encoding/json"
	"slices"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestItemsAreThoseOfADecoder(t *testing.T) {
	for _, list := range []string{
		`[]`, "[ \n]", `[1]`, `[""]`, `["up","left"]`, "[ 1 ,\t-2.5e3\r\n, null,true ]",
		`["a,b", "]", "\"", "\\", "\u2191", "[{"]`, `[[1, [2]], {"a": "}", "b": []}, 7, []]`,
	} {
		var want []stdjson.RawMessage
		if err := stdjson.Unmarshal([]byte(list), &want); err != nil {
			t.Fatal(err)
		}
		got := slices.Collect(items(jsontext.Value(list)))
		if !slices.EqualFunc(got, want, func(a jsontext.Value, b stdjson.RawMessage) bool { return string(a) == string(b) }) {
			t.Errorf("%s gave %q", list, got)
		}
	}
}
