package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/cmd/idem/internal/api"
	"github.com/idem/idem/store"
)

const (
	probeKind    store.Kind = "health"
	probeTimeout            = 3 * time.Second
)

func (s *Server) adminHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", s.health)
	mux.Handle("GET /metrics", s.metricsHandler())
	mux.HandleFunc("GET /openapi.json", api.ServeOpenAPI)
	v1 := api.New(api.Config{
		AdminToken: s.config.AdminToken, APIToken: s.config.APIToken, PayoutToken: s.config.PayoutToken,
		Records: s.records, Payments: s.payments, Logger: s.logger,
		Store: s.config.Store.Seal(s.store), MaxConnections: s.config.Limits.Connections,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.stopping.Load() {
			w.Header().Set("Connection", "close") // so that the client moves to a new instance
		}
		if r.URL.Path == "/v1" || strings.HasPrefix(r.URL.Path, "/v1/") {
			v1.ServeHTTP(w, r)
		} else {
			mux.ServeHTTP(w, r)
		}
	})
}

// health writes a record, because a store that is full or locked can still be read.
func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if s.stopping.Load() {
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
