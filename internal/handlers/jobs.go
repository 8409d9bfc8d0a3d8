package handlers

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"slidesolver/internal/jobs"
	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

// jobProgressInterval is longer than a solve's, because each event is a visit to the database.
const jobProgressInterval = 500 * time.Millisecond

func (s *Server) routeJobs(router chi.Router) {
	for _, route := range []struct {
		method, pattern string
		serve           func(c *call, id string) *wire.Error
	}{
		{http.MethodGet, "/jobs/{id}", s.getJob},
		{http.MethodHead, "/jobs/{id}", s.getJob},
		{http.MethodDelete, "/jobs/{id}", s.deleteJob},
		{http.MethodPost, "/jobs/{id}/cancel", s.cancelJob},
	} {
		router.MethodFunc(route.method, route.pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			s.route(route.pattern, func(c *call) *wire.Error { return route.serve(c, r.PathValue("id")) })(w, r)
		})
	}
}

func submitJob(c *call, request *service.Request, input wire.Input) *wire.Error {
	job, err := c.server.jobs.SubmitJob(c.request.Context(), request, input, c.request.Header.Get("Idempotency-Key"))
	if err != nil {
		return err
	}
	c.Header().Set("Location", pathPrefix(c.request)+"/jobs/"+job.ID)
	c.setType(jsonType)
	c.WriteHeader(http.StatusAccepted)
	c.sendJSON(job.WriteJSON)
	return nil
}

// plainPath has no empty segment, which at its start would name another host, and nothing that needs an escape.
var plainPath = regexp.MustCompile(`^(/[\w.~%-]+)*$`)

// pathPrefix is what a proxy says that it has taken off the request's path.
func pathPrefix(r *http.Request) string {
	return plainPath.FindString(strings.TrimSuffix(r.Header.Get("X-Forwarded-Prefix"), "/"))
}

func (s *Server) getJob(c *call, id string) *wire.Error {
	job, err := s.jobs.Job(c.request.Context(), id)
	if err != nil {
		return err
	}
	c.Header().Add("Vary", "Accept")
	if negotiate(c.request.Header["Accept"]) != eventsView || c.request.Method == http.MethodHead {
		c.sendJSON(job.WriteJSON)
		return nil
	}
	if c.request.Header.Get("Last-Event-ID") == lastEventID {
		c.WriteHeader(http.StatusNoContent)
		return nil
	}
	if err := s.streamJob(c, job); err != nil {
		c.err = err
		c.sendEvent("error", err.Problem().WriteJSON)
	}
	return nil
}

// lastEventID marks a job's last event. An EventSource connects again after any
// stream has ended, and sends that id back; only a 204 makes it stop.
const lastEventID = "end"

func asLastEvent(writeData func(io.Writer) error) func(io.Writer) error {
	return func(out io.Writer) error {
		defer func() { _, _ = io.WriteString(out, "\nid: "+lastEventID) }()
		return writeData(out)
	}
}

// streamJob sends a solve's events. A job may outlast the server, so a drain does not wait for it.
func (s *Server) streamJob(c *call, job *wire.Job) (err *wire.Error) {
	for ticks := time.Tick(jobProgressInterval); err == nil; job, err = s.jobs.Job(c.request.Context(), job.ID) {
		c.sendEvent("progress", job.WriteProgress)
		switch {
		case job.State == string(jobs.Failed):
			c.err = wire.Errorf(wire.Internal, "the job failed; the server's log has the details under its id")
			c.sendEvent("error", asLastEvent(c.err.Problem().WriteJSON))
			return nil
		case !job.IsRunning:
			c.sendEvent("result", asLastEvent(job.Answer.WriteJSON))
			return nil
		case s.draining.Load():
			return service.ShuttingDown()
		}
		c.flush()
		<-ticks
	}
	return err
}

func (s *Server) cancelJob(c *call, id string) *wire.Error {
	job, err := s.jobs.CancelJob(c.request.Context(), id)
	if err == nil {
		c.sendJSON(job.WriteJSON)
	}
	return err
}

func (s *Server) deleteJob(c *call, id string) *wire.Error {
	err := s.jobs.DeleteJob(c.request.Context(), id)
	if err == nil {
		c.WriteHeader(http.StatusNoContent)
	}
	return err
}
