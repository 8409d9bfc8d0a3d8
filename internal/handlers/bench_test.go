package handlers

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rs/zerolog"
)

// discard is a ResponseWriter that costs nothing.
type discard http.Header

func (d discard) Header() http.Header          { return http.Header(d) }
func (discard) Write(data []byte) (int, error) { return len(data), nil }
func (discard) WriteHeader(int)                {}

// BenchmarkRoute measures all that a request costs but for net/http and the kernel.
func BenchmarkRoute(b *testing.B) {
	config := testConfig()
	config.Log = zerolog.New(io.Discard)
	server, err := config.newServer()
	if err != nil {
		b.Fatal(err)
	}
	server.SetReady()
	defer server.service.Tables.Close()
	ctx := server.connections.accept(b.Context(), nil)
	// The hardest 3x3 builds the 3x3 tables, which a server has from its start.
	server.http.Handler.ServeHTTP(discard{}, httptest.NewRequestWithContext(ctx, http.MethodPost, "/solve", strings.NewReader("867 254 301")))
	for _, c := range []struct{ name, method, target, body string }{
		{"healthz", http.MethodGet, "/healthz", ""},
		{"easy-3x3", http.MethodPost, "/solve", easy},
		{"random-3x3", http.MethodPost, "/solve", `{"board": [[7,2,4],[5,0,6],[8,3,1]]}`},
		{"batch-1000", http.MethodPost, "/batch", strings.Repeat(`{"id": 1, "board": [[7,2,4],[5,0,6],[8,3,1]]}`+"\n", 1000)},
		{"verify-million", http.MethodPost, "/verify", `{"board": "1230", "moves": [` + strings.Repeat(`"up","down",`, 499_999) + `"up","down"]}`},
	} {
		b.Run(c.name, func(b *testing.B) {
			body := strings.NewReader(c.body)
			request, answer := httptest.NewRequestWithContext(ctx, c.method, c.target, body), discard{}
			server.http.Handler.ServeHTTP(answer, request) // the first may wait for tables
			b.ReportAllocs()
			for b.Loop() {
				body.Reset(c.body)
				clear(answer)
				server.http.Handler.ServeHTTP(answer, request)
			}
		})
	}
}
