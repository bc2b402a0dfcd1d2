package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/idem/idem/cmd/idem/internal/api"
	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/store"
)

const (
	probeKind    store.Kind = "health"
	probeTimeout            = 3 * time.Second
)

func (s *Server) adminHandler(settings *config.Config) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /livez", live)
	mux.HandleFunc("GET /healthz", s.health)
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /openapi.json", api.ServeOpenAPI)
	v1 := s.v1.WithTokens(settings.AdminToken, settings.APIToken, settings.PayoutToken)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1" || strings.HasPrefix(r.URL.Path, "/v1/") {
			v1.ServeHTTP(w, r)
		} else {
			mux.ServeHTTP(w, r)
		}
	})
}

// live answers 200 while the store is down and while the server drains. To kill the process then would
// lose the outcomes that it has yet to store.
func live(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	fmt.Fprintln(w, "ok")
}

// health writes a record, because a store that is full or locked can still be read.
func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	// An instance that has been replaced speaks for an address that is still served.
	if s.stopping.Load() && !s.isReplaced() {
		http.Error(w, "stopping", http.StatusServiceUnavailable)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), probeTimeout)
	defer cancel()
	probe := store.Write{Key: store.Key{Kind: probeKind, ID: rand.Text()}, Version: store.NewVersion(), TTL: time.Second}
	if _, err := s.store.Put(ctx, probe); err != nil {
		s.logger.Error("the store failed a health check", "error", err)
		http.Error(w, "the store is unavailable", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}
