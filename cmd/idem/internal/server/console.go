package server

import (
	"net/http"
	"strings"

	"github.com/idem/idem/console"
)

// withConsole takes / and /console, and leaves all else to rest.
func (s *Server) withConsole(rest http.Handler, traffic *console.Traffic) (_ http.Handler, err error) {
	var pages http.Handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "The console is closed, because the server has no admin_token. Set one in its file.", http.StatusForbidden)
	})
	if s.config.AdminToken != "" {
		pages, err = console.New(console.Config{
			Guard: s.requests, Payments: s.payments, Inbox: s.inbox, Records: s.records,
			Token: s.config.AdminToken, Traffic: traffic, Logger: s.logger,
		})
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/":
			http.Redirect(w, r, console.DefaultPath, http.StatusSeeOther)
		case strings.HasPrefix(r.URL.Path+"/", console.DefaultPath):
			pages.ServeHTTP(w, r)
		default:
			rest.ServeHTTP(w, r)
		}
	}), err
}
