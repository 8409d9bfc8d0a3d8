// Package web serves the page that shows the solver at work, and the API's
// reference. Both are embedded, and name every file and route by a relative
// URL, so that they work under a proxy's prefix. The page is a client of the
// public API like any other.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	swagger "github.com/swaggest/swgui/v5/static"
	"github.com/vearutop/statigz"
)

// AssetPrefix is the path under which the page's scripts and styles are served.
const AssetPrefix = "/assets/"

// ReferencePath is where the API's reference is served. Swagger UI's files are below it.
const ReferencePath = "/docs"

// The policies let a page load its own files and call its own server, and nothing else.
const (
	basePolicy = "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
	pagePolicy = basePolicy + "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'"
	// Swagger UI has its icons in data URLs, and styles in attributes.
	referencePolicy = basePolicy + "style-src 'self' 'unsafe-inline'; img-src 'self' data:"
)

//go:embed static
var static embed.FS

// Handler serves the page at "/" and its files under AssetPrefix. It passes any
// other path to notFound.
func Handler(notFound http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/":
			serveFile(w, r, "/index.html", pagePolicy, notFound)
		case strings.HasPrefix(r.URL.Path, AssetPrefix):
			serveFile(w, r, r.URL.Path, pagePolicy, notFound)
		default:
			notFound.ServeHTTP(w, r)
		}
	})
}

// Reference serves Swagger UI at ReferencePath and its files below that. It
// passes any other path to notFound. The reference also needs Handler's files,
// and the description at "/openapi.yaml".
func Reference(notFound http.Handler) http.Handler {
	files := http.StripPrefix(ReferencePath, statigz.FileServer(swagger.FS))
	isSwaggerFile := func(name string) bool {
		file, err := fs.Stat(swagger.FS, name)
		return err == nil && !file.IsDir()
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, ReferencePath+"/")
		switch {
		case r.URL.Path == ReferencePath:
			serveFile(w, r, "/reference.html", referencePolicy, notFound)
		case name == "":
			// http.Redirect would make the URL absolute, and so lose a prefix.
			w.Header().Set("Location", ".."+ReferencePath)
			w.WriteHeader(http.StatusFound)
		case isSwaggerFile(name) || isSwaggerFile(name+".gz"):
			files.ServeHTTP(w, r)
		default:
			notFound.ServeHTTP(w, r)
		}
	})
}

func serveFile(w http.ResponseWriter, r *http.Request, name, policy string, notFound http.Handler) {
	content, err := static.ReadFile("static" + name)
	if err != nil {
		notFound.ServeHTTP(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", contentType(name))
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	// Browsers ask again each time, so that modules of two releases never mix.
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// contentType does not ask package mime, which on Windows believes a registry
// that often calls scripts plain text. Browsers refuse to run such modules.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	default:
		return "application/octet-stream"
	}
}
