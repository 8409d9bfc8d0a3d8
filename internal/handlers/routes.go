package handlers

import (
	"net/http"
	"strings"
	"sync"

	"github.com/go-chi/chi/v5"

	"slidesolver/api"
	"slidesolver/internal/service"
	"slidesolver/internal/web"
	"slidesolver/internal/wire"
)

// endpoint answers a request, or returns why it has not.
type endpoint func(c *call) *wire.Error

func (s *Server) routes() http.Handler {
	router := chi.NewRouter()
	post := func(pattern string, bodyLimit int64, serve work) {
		router.Post(pattern, s.route(pattern, s.admitted(bodyLimit, serve)))
	}
	for _, puzzle := range wire.Puzzles() {
		post(puzzle.Route, puzzle.MaxBody, solve(puzzle))
	}
	post("/generate", wire.MaxBody, generate)
	post("/verify", wire.MaxBulkBody, verify)
	post("/batch", wire.MaxBulkBody, batch)
	post("/jobs", wire.MaxBody, submitJob)
	s.routeJobs(router)

	get := func(pattern string, serve endpoint) {
		router.Get(pattern, s.route(pattern, serve))
		router.Head(pattern, s.route(pattern, serve))
	}
	missing := s.route(otherRoute, notFound)
	page := delegate(web.Handler(missing))
	get("/healthz", healthy)
	get("/readyz", s.ready)
	get("/metrics", delegate(s.Metrics.Handler()))
	get("/openapi.yaml", specification)
	get("/openapi.json", specificationAsJSON())
	reference := delegate(web.Reference(missing))
	get(web.ReferencePath, reference)
	get(web.ReferencePath+"/*", reference)
	get("/", page)
	get(web.AssetPrefix+"*", page)

	router.NotFound(missing)
	router.MethodNotAllowed(s.route(otherRoute, wrongMethod(router)))
	return router
}

// route serves an endpoint, and names it in logs and metrics.
func (s *Server) route(pattern string, serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		c, _ := w.(*call) // observe wraps every request
		c.route = pattern
		if err := serve(c); err != nil {
			c.fail(err)
		}
	}
}

func delegate(handler http.Handler) endpoint {
	return func(c *call) *wire.Error {
		handler.ServeHTTP(c, c.request)
		return nil
	}
}

func healthy(c *call) *wire.Error {
	c.send(jsonType, `{"status":"ok"}`+"\n")
	return nil
}

func (s *Server) ready(c *call) *wire.Error {
	switch {
	case s.draining.Load():
		return service.ShuttingDown()
	case !s.warm.Load():
		return wire.Errorf(wire.Starting, "the server is loading its tables")
	default:
		return healthy(c)
	}
}

func specificationAsJSON() endpoint {
	convert := sync.OnceValues(api.OpenAPIJSON)
	return func(c *call) *wire.Error {
		converted, err := convert()
		if err != nil {
			return wire.Errorf(wire.Internal, "the description could not be converted: %v", err)
		}
		c.send(jsonType, string(converted))
		return nil
	}
}

func specification(c *call) *wire.Error {
	c.send("application/yaml", api.OpenAPI())
	return nil
}

func notFound(c *call) *wire.Error {
	return wire.Errorf(wire.NotFound, "there is nothing at %q; /docs lists the routes", wire.Excerpt(c.request.URL.Path))
}

func wrongMethod(router chi.Routes) endpoint {
	return func(c *call) *wire.Error {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodDelete} {
			if router.Match(chi.NewRouteContext(), method, c.request.URL.Path) {
				allowed = append(allowed, method)
			}
		}
		if len(allowed) == 0 {
			return notFound(c)
		}
		c.Header().Set("Allow", strings.Join(allowed, ", "))
		return wire.Errorf(wire.MethodNotAllowed, "%q takes %s, not %s",
			wire.Excerpt(c.request.URL.Path), strings.Join(allowed, " or "), wire.Excerpt(c.request.Method))
	}
}
