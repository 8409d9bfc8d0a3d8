package api_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"slidesolver/api"
	"slidesolver/test/rig"
)

func load(t *testing.T, text []byte) *openapi3.T {
	t.Helper()
	description, err := openapi3.NewLoader().LoadFromData(text)
	rig.Must(t, err)
	return description
}

func encode(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	rig.Must(t, err)
	return string(text)
}

func TestJSONSaysWhatTheYAMLSays(t *testing.T) {
	text, err := api.OpenAPIJSON()
	rig.Must(t, err)
	if !json.Valid(text) {
		t.Fatalf("this is not JSON: %.300s", text)
	}
	if encode(t, load(t, text)) != encode(t, load(t, []byte(api.OpenAPI()))) {
		t.Error("the two descriptions differ")
	}
	if bytes.Index(text, []byte(`"paths"`)) > bytes.Index(text, []byte(`"components"`)) {
		t.Error("the keys were sorted")
	}
}
