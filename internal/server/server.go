// Package server runs the binary's listeners on one store.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/idem/idem/internal/server/config"
	"github.com/idem/idem/internal/server/gateway"
	"github.com/idem/idem/internal/server/stores"
)

// storeGrace is how long, beyond a request's timeout, its outcome may take to be stored.
const storeGrace = 10 * time.Second

// Server is idem serve.
type Server struct {
	config        *config.Config
	logger        *slog.Logger
	store         stores.Store
	gateway       *gateway.Gateway
	public, admin *listener
	stopping      atomic.Bool
}

// New opens the store and binds the addresses. Call [Server.Run] next.
func New(ctx context.Context, config *config.Config, logger *slog.Logger) (*Server, error) {
	s := &Server{config: config, logger: logger}
	if err := s.open(ctx); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *Server) open(ctx context.Context) (err error) {
	if s.public, err = listen(ctx, s.config.Listen, s.config.TLS, s.logger); err != nil {
		return fmt.Errorf("listen: %w", err)
	}
	if s.admin, err = listen(ctx, s.config.AdminListen, s.config.TLS, s.logger); err != nil {
		return fmt.Errorf("admin_listen: %w", err)
	}
	if s.store, err = s.config.Store.Open(ctx); err != nil {
		return err
	}
	s.public.Handler, s.admin.Handler = http.NotFoundHandler(), s.adminHandler()
	if s.config.Gateway == nil {
		s.logger.Warn("there is no upstream, so no request is guarded")
		return nil
	}
	s.gateway, err = gateway.New(s.config.Store.Seal(s.store), s.config.Gateway, s.logger)
	s.public.Handler = s.gateway
	return err
}

// URL is where the server takes guarded traffic, such as http://127.0.0.1:8080.
func (s *Server) URL() string { return s.public.url }

// AdminURL is where it serves /healthz.
func (s *Server) AdminURL() string { return s.admin.url }

// Run serves until ctx ends, then finishes the work under way and closes the store.
func (s *Server) Run(ctx context.Context) (err error) {
	failed := make(chan error, 2)
	for _, l := range []*listener{s.public, s.admin} {
		go func() { failed <- l.serve() }()
	}
	// At every log level, because nothing else tells which port 0 became.
	started := slog.NewRecord(time.Now(), slog.LevelInfo, "listening", 0)
	started.Add("listen", s.URL(), "admin_listen", s.AdminURL(), "store", s.config.Store.String())
	_ = s.logger.Handler().Handle(ctx, started) // a server with no log still serves

	select {
	case <-ctx.Done():
	case err = <-failed:
	}
	s.stopping.Store(true)
	s.logger.Info("stopping")
	defer s.logger.Info("stopped")
	return errors.Join(err, s.drain(), s.close())
}

// drain gives every request the grace period, and guarded ones their whole
// timeout: a stream may never end, but a guarded request that is cut is an unknown.
func (s *Server) drain() error {
	idle := s.public.drain(s.config.ShutdownGrace)
	if s.gateway == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), s.config.LongestRun()+storeGrace)
	defer cancel()
	err := s.gateway.Shutdown(ctx)
	if !idle {
		s.public.drain(time.Second) // for the last responses to leave
	}
	return err
}

func (s *Server) close() error {
	for _, l := range []*listener{s.public, s.admin} {
		if l != nil {
			l.close()
		}
	}
	if s.store == nil {
		return nil
	}
	return s.store.Close()
}
