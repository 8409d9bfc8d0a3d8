// Package api embeds the service's OpenAPI description.
package api

import (
	_ "embed" // for the directive below

	"github.com/goccy/go-yaml"
)

//go:embed openapi.yaml
var openAPI string

// OpenAPI is the description, as YAML.
func OpenAPI() string { return openAPI }

// OpenAPIJSON converts the description to JSON. It keeps the order of keys, by
// which tools choose a media type and an example.
func OpenAPIJSON() ([]byte, error) { return yaml.YAMLToJSON([]byte(openAPI)) }
