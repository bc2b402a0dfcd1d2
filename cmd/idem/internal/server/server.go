// Package server runs the binary's listeners on one store.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/api"
	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/handover"
	"github.com/idem/idem/cmd/idem/internal/stores"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/observe/idemprom"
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
	// config is that of the start. Only the settings that need a restart are read from it.
	config *config.Config
	logger *slog.Logger
	// sealed is the store as its users must see it.
	store      stores.Store
	sealed     store.Store
	payments   *payment.Service
	inbox      *inbox.Inbox
	reconciler *reconcile.Service
	// requests is the guard through which operators see requests, and records has every kind.
	requests *idem.Guard
	records  *admin.Service
	v1       *api.API
	gateways gateways
	proxies  proxies
	telemetry
	inheritance   *handover.Inheritance
	public, admin *listener
	// wantsIncidents has the last word on whether a destination names attention.opened.
	wantsIncidents chan bool

	current atomic.Pointer[generation]
	// reloading keeps reloads, restarts and the start of a stop apart.
	reloading sync.Mutex
	stopping  atomic.Bool
	// replaced is closed once a successor serves the sockets.
	replaced chan struct{}
}

// New opens the store and binds the addresses. Call [Server.Run] next.
func New(ctx context.Context, config *config.Config, logger *slog.Logger) (*Server, error) {
	s := &Server{config: config, logger: logger, wantsIncidents: make(chan bool, 1), replaced: make(chan struct{})}
	if err := s.open(ctx); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// open binds the addresses first, so that an instance that cannot listen never migrates a store.
func (s *Server) open(ctx context.Context) (err error) {
	s.inheritance, err = handover.Inherit()
	if err != nil {
		return err
	}
	s.public, err = s.listen(ctx, "listen", s.config.Listen, s.config.TLS)
	if err != nil {
		return err
	}
	s.admin, err = s.listen(ctx, "admin_listen", s.config.AdminListen, s.config.TLS)
	if err != nil {
		return err
	}
	if err := s.listenProxies(ctx); err != nil {
		return err
	}
	if err := s.inheritance.CloseUnused(); err != nil {
		return err
	}
	s.store, err = s.config.Store.Open(ctx)
	if err != nil {
		return err
	}
	s.sealed = s.config.Store.Seal(s.store)
	if err := s.openTelemetry(ctx); err != nil {
		return err
	}
	if err := s.openServices(s.sealed); err != nil {
		return err
	}
	s.setHandlers()
	s.current.Store(&generation{config: new(config.Config)})
	return s.apply(ctx, s.config)
}

// openServices makes the parts that last through reloads.
func (s *Server) openServices(st store.Store) (err error) {
	if s.config.Payments != nil {
		if err := s.openPayments(st); err != nil {
			return err
		}
	}
	s.openProxies(st)
	// An operator only reads and resolves requests, so this guard needs only the prefix.
	s.requests, err = idem.New(st, idem.Config{Caller: idem.SingleCaller, Prefix: s.config.Prefix(), Logger: s.logger})
	s.records = admin.New(s.requests, s.payments, s.inbox, s.reconciler, claim.Calls{Store: st})
	s.traffic.Attach(s.requests, s.payments, s.inbox)
	s.v1 = api.New(api.Config{Records: s.records, Payments: s.payments, Store: st, MaxConnections: s.config.Limits.Connections, Logger: s.logger})
	s.metrics.MustRegister(idemprom.Records(s.records))
	return err
}

func (s *Server) setHandlers() {
	s.admin.ReadTimeout = readTimeout
	if s.config.Gateway == nil {
		s.public.ReadTimeout = readTimeout
	}
	s.handle("public", s.public, s.servePublic)
	s.handle("admin", s.admin, s.serveAdmin)
}

// handle gives a listener its handler and its limits, and counts its connections under name.
func (s *Server) handle(name string, l *listener, handler http.HandlerFunc) {
	l.Handler = s.traced(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.stopping.Load() && r.Header.Get("Upgrade") == "" {
			w.Header().Set("Connection", "close") // so that the client moves to a new instance
		}
		handler(w, r)
	}))
	l.limit(s.config.Limits)
	s.countConnections(name, l.limiter)
}

// openPayments makes services that find each account in the settings of the moment.
func (s *Server) openPayments(st store.Store) (err error) {
	payments, webhooks := *s.config.Payments, *s.config.Inbox
	payments.Providers, payments.FindProvider = nil, s.findProvider
	webhooks.Accounts, webhooks.FindAccount = nil, s.findAccount
	payments.Observer, webhooks.Observer = s.observer, s.observer
	db, _ := st.(store.Database) // package config has refused any other store
	s.payments, s.inbox, err = OpenRecords(db, &config.Config{Payments: &payments, Inbox: &webhooks}, s.logger)
	s.reconciler = reconcile.New(db, s.payments, reconcile.Config{Prefix: s.config.Payments.Prefix, Inbox: s.inbox, Logger: s.logger})
	return err
}

// URL is where the server takes guarded traffic, such as http://127.0.0.1:8080.
func (s *Server) URL() string { return s.public.url }

// AdminURL is where it serves /v1 and /healthz.
func (s *Server) AdminURL() string { return s.admin.url }

// Run serves until ctx ends or a restart replaces it, then finishes the work under way and closes the store.
func (s *Server) Run(ctx context.Context) (err error) {
	failed := make(chan error, len(s.listeners()))
	for _, l := range s.listeners() {
		if err := l.socket.TakeOver(); err != nil {
			s.logger.Warn("the stopping instance keeps an address until it exits", "address", l.url, "error", err)
		}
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
	s.announce(ctx, "listening", append([]slog.Attr{
		slog.String("listen", s.URL()), slog.String("admin_listen", s.AdminURL()),
		slog.String("store", s.config.Store.String()), slog.Int("max_connections", s.config.Limits.Connections),
	}, s.proxyURLs()...)...)
	if err := s.inheritance.Ready(); err != nil {
		s.logger.Warn("could not tell the process that started this one that it is ready", "error", err)
	}

	select {
	case <-ctx.Done():
	case <-s.replaced:
	case err = <-failed:
	}
	s.beginStop()
	s.logger.Info("stopping")
	defer s.logger.Info("stopped")
	stopWork()
	err = errors.Join(err, s.drain())
	work.Wait()
	return errors.Join(err, s.close())
}

func (s *Server) close() error {
	for _, l := range s.listeners() {
		if l != nil {
			l.close()
		}
	}
	s.closeTraces()
	if s.store == nil {
		return nil
	}
	s.flushTraffic()
	return s.store.Close()
}
