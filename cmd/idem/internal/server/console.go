package server

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/console"
)

func (s *Server) newConsole(token string) (http.Handler, error) {
	if token == "" {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "The console is closed, because the server has no admin_token. Set one in its file.", http.StatusForbidden)
		}), nil
	}
	return console.New(console.Config{
		Guard: s.requests, Payments: s.payments, Inbox: s.inbox, Records: s.records,
		Token: token, Traffic: s.traffic, Logger: s.logger,
	})
}

// flushTraffic stores the charts' last counts, so that a restart loses none.
func (s *Server) flushTraffic() {
	if s.traffic == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if err := s.traffic.Flush(ctx); err != nil {
		s.logger.Warn("the console's charts lack the last few seconds", "error", err)
	}
}

// withConsole gives / and /console to pages, and leaves all else to rest.
func withConsole(rest, pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/":
			http.Redirect(w, r, console.DefaultPath, http.StatusSeeOther)
		case strings.HasPrefix(r.URL.Path+"/", console.DefaultPath):
			pages.ServeHTTP(w, r)
		default:
			rest.ServeHTTP(w, r)
		}
	})
}
