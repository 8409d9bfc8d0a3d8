package handlers

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/cors"

	"slidesolver/internal/wire"
)

const anyOrigin = "*"

// guardOrigins refuses browsers on other sites. CORS alone would only hide the
// answer from them, and any page could still spend the server's time.
func (s *Server) guardOrigins(next http.Handler) (http.Handler, error) {
	protection := http.NewCrossOriginProtection()
	var origins []string
	for _, given := range s.config.Origins {
		origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(given), "/"))
		// Browsers leave a scheme's default port out of an origin.
		if strings.HasPrefix(origin, "https:") {
			origin = strings.TrimSuffix(origin, ":443")
		} else if strings.HasPrefix(origin, "http:") {
			origin = strings.TrimSuffix(origin, ":80")
		}
		if origin != anyOrigin {
			if err := protection.AddTrustedOrigin(origin); err != nil || strings.Contains(origin, anyOrigin) {
				return nil, fmt.Errorf("the origin %q must be * or look like https://example.com:8443, with no path or wildcard", given)
			}
		}
		origins = append(origins, origin)
	}
	if len(origins) > 0 {
		const preflightSeconds = 600
		next = cors.Handler(cors.Options{
			AllowedOrigins: origins,
			AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodDelete},
			AllowedHeaders: []string{"*"},
			ExposedHeaders: []string{requestIDHeader, "Retry-After", "Location"},
			MaxAge:         preflightSeconds,
		})(next)
	}
	if slices.Contains(origins, anyOrigin) {
		return next, nil
	}
	refuse := s.route(otherRoute, func(c *call) *wire.Error {
		return wire.Errorf(wire.CrossOrigin, "browsers on the origin %q may not call this server; --cors-origin allows one",
			wire.Excerpt(c.request.Header.Get("Origin")))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if protection.Check(asIntended(r)) != nil {
			refuse(w, r)
			return
		}
		next.ServeHTTP(w, r)
	}), nil
}

// asIntended turns a preflight into the request that it asks about.
func asIntended(r *http.Request) *http.Request {
	if r.Method != http.MethodOptions || r.Header.Get("Access-Control-Request-Method") == "" {
		return r
	}
	intended := *r
	intended.Method = http.MethodPost
	return &intended
}
