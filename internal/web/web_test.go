package web_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"slidesolver/internal/web"
)

func get(target string, header http.Header) *httptest.ResponseRecorder {
	request, recorder := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	request.Header = header
	web.Handler(web.Reference(http.NotFoundHandler())).ServeHTTP(recorder, request)
	return recorder
}

func TestServesThePageUnderItsPolicy(t *testing.T) {
	for target, contentType := range map[string]string{
		"/":                       "text/html",
		"/assets/main.js":         "text/javascript",
		"/assets/styles/base.css": "text/css",
		"/assets/logo.svg":        "image/svg+xml",
	} {
		reply := get(target, nil)
		policy := reply.Header().Get("Content-Security-Policy")
		if reply.Code != http.StatusOK || !strings.HasPrefix(reply.Header().Get("Content-Type"), contentType) ||
			!strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: %d %v", target, reply.Code, reply.Header())
		}
		if again := get(target, http.Header{"If-None-Match": {reply.Header().Get("ETag")}}); again.Code != http.StatusNotModified {
			t.Errorf("%s was sent again: %d", target, again.Code)
		}
	}
}

func TestPassesOtherPathsOn(t *testing.T) {
	for _, target := range []string{"/index.html", "/assets/", "/assets/styles", "/assets/absent.js", "/assets/../index.html", "/docs/absent.js", "/docs/.", "/reference.html"} {
		if reply := get(target, nil); reply.Code != http.StatusNotFound {
			t.Errorf("%s: %d", target, reply.Code)
		}
	}
}

func TestTheReferenceKeepsAPrefix(t *testing.T) {
	if reply := get("/docs", nil); reply.Code != http.StatusOK || strings.Contains(reply.Body.String(), `="/`) {
		t.Errorf("/docs: %d %s", reply.Code, reply.Body)
	}
	if location := get("/docs/", nil).Header().Get("Location"); location != "../docs" {
		t.Errorf("/docs/ leads to %q", location)
	}
}

func TestEveryFileThatThePageNamesIsServed(t *testing.T) {
	reference := regexp.MustCompile(`(?:src=|<link .*href=| from )"([^"]+)"`)
	static, references := os.DirFS("static"), 0
	err := fs.WalkDir(static, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(static, name)
		for _, match := range reference.FindAllSubmatch(content, -1) {
			references++
			if target := path.Join("/", path.Dir(name), string(match[1])); get(target, nil).Code != http.StatusOK {
				t.Errorf("%s names %s, which is not served", name, match[1])
			}
		}
		return err
	})
	if err != nil || references == 0 {
		t.Errorf("found %d references: %v", references, err)
	}
}
