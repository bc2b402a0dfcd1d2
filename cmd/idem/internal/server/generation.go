package server

import (
	"context"
	"net/http"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider"
)

// generation is all that a reload replaces. It never changes, so a request ends under the routes and
// tokens with which it began.
type generation struct {
	config *config.Config
	// gateway is nil if there is no upstream.
	gateway                *sharedGateway
	public, admin, console http.Handler
	// proxies are in the order of the proxy's listeners.
	proxies []http.Handler
}

// Reload reads the file again, and applies it. If it returns an error, nothing has changed.
func (s *Server) Reload(ctx context.Context) error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	if s.stopping.Load() {
		return errStopping
	}
	settings, err := s.current.Load().config.Reload()
	if err != nil {
		return err
	}
	if err := s.apply(ctx, settings); err != nil {
		return err
	}
	s.announce(ctx, "reloaded")
	return nil
}

// apply puts settings to use, at the start and on a reload.
func (s *Server) apply(ctx context.Context, settings *config.Config) error {
	previous := s.current.Load()
	next, err := s.newGeneration(settings, previous)
	if err != nil {
		return err
	}
	s.expectAccounts(settings)
	// The accounts come before the destinations, since a delivery in a provider's format is signed by one.
	s.current.Store(next)
	if previous.gateway != nil && previous.gateway != next.gateway {
		previous.gateway.release()
	}
	s.setCertificates(settings)
	s.config.Log.Level.Set(settings.Log.Level.Level())
	if s.reconciler != nil {
		s.reconciler.SetSchedules(settings.Reconcile)
	}
	if settings.Payments != nil && len(settings.Payments.Providers) > 0 && settings.AdminToken == "" && settings.APIToken == "" {
		s.logger.Warn("/v1/payments is closed: set api_token or admin_token")
	}
	// Package config has already refused any destination that would fail here.
	return s.setDestinations(ctx, settings)
}

// newGeneration keeps the parts of previous whose settings are the same.
func (s *Server) newGeneration(settings *config.Config, previous *generation) (_ *generation, err error) {
	g := &generation{config: settings, gateway: previous.gateway, console: previous.console}
	if g.console == nil || settings.AdminToken != previous.config.AdminToken {
		g.console, err = s.newConsole(settings.AdminToken)
		if err != nil {
			return nil, err
		}
	}
	g.admin = withConsole(s.adminHandler(settings), g.console)
	g.proxies, err = s.proxyHandlers(settings.Proxy)
	if err != nil {
		return nil, err
	}
	// The gateway is last, because it alone would have to be shut down after an error.
	if settings.Gateway != previous.config.Gateway {
		g.gateway, err = s.openGateway(*settings.Gateway)
		if err != nil {
			return nil, err
		}
	}

	g.public = http.NotFoundHandler()
	if g.gateway != nil {
		g.public = s.withRoutePatterns(g.gateway, settings.Gateway.Guard.Routes)
	}
	if settings.Inbox != nil {
		g.public = s.withWebhooks(g.public, settings.Inbox.Accounts)
	}
	return g, nil
}

func (s *Server) setCertificates(settings *config.Config) {
	s.public.setCertificate(settings.TLS)
	s.admin.setCertificate(settings.TLS)
	for i, l := range s.proxies.listeners {
		l.setCertificate(settings.Proxy.Accounts[i].TLS)
	}
}

func (s *Server) servePublic(w http.ResponseWriter, r *http.Request) {
	g := s.current.Load()
	for g.gateway != nil && !g.gateway.acquire() {
		g = s.current.Load() // a reload has just replaced it
	}
	if g.gateway != nil {
		defer g.gateway.release()
	}
	g.public.ServeHTTP(w, r)
}

func (s *Server) serveAdmin(w http.ResponseWriter, r *http.Request) {
	s.current.Load().admin.ServeHTTP(w, r)
}

func (s *Server) findProvider(_ context.Context, name string) (provider.Adapter, error) {
	if payments := s.current.Load().config.Payments; payments != nil {
		return payments.Providers[name], nil
	}
	return nil, nil
}

func (s *Server) findAccount(_ context.Context, name string) (inbox.Account, error) {
	if webhooks := s.current.Load().config.Inbox; webhooks != nil {
		return webhooks.Accounts[name], nil
	}
	return inbox.Account{}, nil
}
