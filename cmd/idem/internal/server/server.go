// Package server runs the binary's listeners on one store.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/gateway"
	"github.com/idem/idem/cmd/idem/internal/stores"
	"github.com/idem/idem/console"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/reconcile"
	"github.com/idem/idem/store"
)

const (
	// storeGrace is how long, beyond a request's timeout, its outcome may take to be stored.
	storeGrace = 10 * time.Second
	// readTimeout bounds a whole request on a listener that nothing streams to.
	readTimeout = time.Minute
)

// Server is idem serve.
type Server struct {
	config     *config.Config
	logger     *slog.Logger
	store      stores.Store
	gateway    *gateway.Gateway
	payments   *payment.Service
	inbox      *inbox.Inbox
	reconciler *reconcile.Service
	// requests is the guard through which operators see requests, and records has every kind.
	requests      *idem.Guard
	records       *admin.Service
	metrics       *prometheus.Registry
	traces        *sdktrace.TracerProvider
	public, admin *listener
	proxies       proxies
	// wantsIncidents has the last word on whether a destination names attention.opened.
	wantsIncidents chan bool
	stopping       atomic.Bool
}

// New opens the store and binds the addresses. Call [Server.Run] next.
func New(ctx context.Context, config *config.Config, logger *slog.Logger) (*Server, error) {
	s := &Server{config: config, logger: logger, wantsIncidents: make(chan bool, 1)}
	if err := s.open(ctx); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// open binds the addresses first, so that an instance that cannot listen never migrates a store.
func (s *Server) open(ctx context.Context) (err error) {
	s.public, err = listen(ctx, s.config.Listen, s.config.TLS, s.logger)
	if err != nil {
		return fmt.Errorf("listen: %w", err)
	}
	s.admin, err = listen(ctx, s.config.AdminListen, s.config.TLS, s.logger)
	if err != nil {
		return fmt.Errorf("admin_listen: %w", err)
	}
	if err := s.listenProxies(ctx); err != nil {
		return err
	}
	s.store, err = s.config.Store.Open(ctx)
	if err != nil {
		return err
	}
	traffic := console.NewTraffic()
	if err := s.openTelemetry(ctx, traffic); err != nil {
		return err
	}
	if err := s.openServices(s.config.Store.Seal(s.store)); err != nil {
		return err
	}
	if err := s.setDestinations(ctx, s.config); err != nil {
		return err
	}
	return s.setHandlers(traffic)
}

// openServices makes the parts that the settings ask for.
func (s *Server) openServices(st store.Store) (err error) {
	if s.config.Payments != nil {
		if err := s.openPayments(st); err != nil {
			return err
		}
	}
	if s.config.Gateway != nil {
		s.gateway, err = gateway.New(st, s.config.Gateway, s.logger)
		if err != nil {
			return err
		}
	}
	if err := s.openProxies(st); err != nil {
		return err
	}
	// An operator only reads and resolves requests, so this guard needs only the prefix.
	s.requests, err = idem.New(st, idem.Config{Caller: idem.SingleCaller, Prefix: s.config.Prefix(), Logger: s.logger})
	s.records = admin.New(s.requests, s.payments, s.inbox, s.reconciler, claim.Calls{Store: st})
	return err
}

func (s *Server) setHandlers(traffic *console.Traffic) (err error) {
	s.admin.Handler, err = s.withConsole(s.adminHandler(), traffic)
	if err != nil {
		return err
	}
	s.admin.ReadTimeout = readTimeout
	if s.gateway != nil {
		s.public.Handler = s.withRoutePatterns(s.gateway)
	} else {
		s.public.Handler = http.NotFoundHandler()
		s.public.ReadTimeout = readTimeout
	}
	if s.inbox != nil {
		s.public.Handler = s.withWebhooks(s.public.Handler)
	}
	for name, l := range map[string]*listener{"public": s.public, "admin": s.admin} {
		l.Handler = s.traced(l.Handler)
		l.limit(s.config.Limits)
		s.countConnections(name, l.limiter)
	}
	return nil
}

func (s *Server) openPayments(st store.Store) (err error) {
	if len(s.config.Payments.Providers) > 0 && s.config.AdminToken == "" && s.config.APIToken == "" {
		s.logger.Warn("/v1/payments is closed: set api_token or admin_token")
	}
	db, _ := st.(store.Database) // package config has refused any other store
	s.payments, s.inbox, err = OpenRecords(db, s.config, s.logger)
	s.reconciler = reconcile.New(db, s.payments, reconcile.Config{Prefix: s.config.Payments.Prefix, Inbox: s.inbox, Schedules: s.config.Reconcile, Logger: s.logger})
	return err
}

// URL is where the server takes guarded traffic, such as http://127.0.0.1:8080.
func (s *Server) URL() string { return s.public.url }

// AdminURL is where it serves /v1 and /healthz.
func (s *Server) AdminURL() string { return s.admin.url }

// Run serves until ctx ends, then finishes the work under way and closes the store.
func (s *Server) Run(ctx context.Context) (err error) {
	if err := s.admin.socket.TakeOver(); err != nil {
		s.logger.Warn("the stopping instance keeps admin_listen until it exits", "error", err)
	}
	failed := make(chan error, 2+len(s.proxies.listeners))
	s.serveProxies(failed)
	for _, l := range []*listener{s.public, s.admin} {
		go func() { failed <- l.serve() }()
	}
	working, stopWork := context.WithCancel(ctx)
	var work sync.WaitGroup
	if s.payments != nil {
		work.Go(func() { s.payments.Run(working) })
		work.Go(func() { s.inbox.Run(working) })
		prefix := s.config.Prefix()
		work.Go(func() { s.announceIncidents(working, prefix) })
		work.Go(func() { s.reconciler.Run(working) })
	}
	// At every log level, because nothing else tells which port 0 became.
	started := slog.NewRecord(time.Now(), slog.LevelInfo, "listening", 0)
	started.Add("listen", s.URL(), "admin_listen", s.AdminURL(), "store", s.config.Store.String(), "max_connections", s.config.Limits.Connections)
	s.addProxyURLs(&started)
	_ = s.logger.Handler().Handle(ctx, started) // a server with no log still serves

	select {
	case <-ctx.Done():
	case err = <-failed:
	}
	s.stopping.Store(true)
	s.offerAdmin()
	s.offerProxies()
	s.logger.Info("stopping")
	defer s.logger.Info("stopped")
	stopWork()
	err = errors.Join(err, s.drainPublic())
	// Only now, since the application may need the API to finish a guarded request.
	err = errors.Join(err, s.drainProxies())
	s.drainAdmin()
	work.Wait()
	return errors.Join(err, s.close())
}

// offerAdmin lets a new instance start on admin_listen, which this one serves until its guarded
// requests have ended.
func (s *Server) offerAdmin() {
	if err := s.admin.socket.Offer(); err != nil {
		s.logger.Warn("a new instance cannot use admin_listen until this one exits", "error", err)
	}
}

// drainAdmin waits for calls to providers, as one that is cut is an unknown. The
// longest call is a send and then a lookup.
func (s *Server) drainAdmin() {
	if s.payments != nil {
		s.admin.drain(2*s.config.Payments.SendTimeout + storeGrace)
	}
}

// drainPublic gives every request the grace period, and guarded ones their whole
// timeout: a stream may never end, but a guarded request that is cut is an unknown.
func (s *Server) drainPublic() error {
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
	s.closeProxies()
	s.closeTraces()
	if s.store == nil {
		return nil
	}
	return s.store.Close()
}
