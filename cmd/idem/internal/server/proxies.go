package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/proxy"
	"github.com/idem/idem/store"
)

// proxies are the outbound proxy and its listeners, which are in the order of the settings' accounts.
type proxies struct {
	service   *proxy.Service
	listeners []*listener
	// longestCall is the longest timeout that any account has had.
	longestCall time.Duration
}

func (s *Server) listenProxies(ctx context.Context) error {
	if s.config.Proxy == nil {
		return nil
	}
	for _, account := range s.config.Proxy.Accounts {
		l, err := s.listen(ctx, "provider."+account.Name+".proxy_listen", account.Listen, account.TLS)
		if err != nil {
			return err
		}
		s.proxies.listeners = append(s.proxies.listeners, l)
	}
	return nil
}

func (s *Server) openProxies(st store.Store) {
	if s.config.Proxy == nil {
		return
	}
	settings := s.config.Proxy.Config
	settings.Observer = s.observer
	s.proxies.service = proxy.New(st, settings, s.logger)
	for i, account := range s.config.Proxy.Accounts {
		s.handle("proxy:"+account.Name, s.proxies.listeners[i], func(w http.ResponseWriter, r *http.Request) {
			s.current.Load().proxies[i].ServeHTTP(w, r)
		})
	}
}

// proxyHandlers returns a handler for each listener.
func (s *Server) proxyHandlers(settings *config.Proxy) (handlers []http.Handler, err error) {
	if settings == nil {
		return nil, nil
	}
	for _, account := range settings.Accounts {
		handler, err := s.proxies.service.Handler(account.Account)
		if err != nil {
			return nil, fmt.Errorf("provider.%s: %w", account.Name, err)
		}
		handlers = append(handlers, handler)
		s.proxies.longestCall = max(s.proxies.longestCall, account.Timeout)
	}
	return handlers, nil
}

// ProxyURL is where the server takes an account's calls. It is empty if the account has no proxy_listen.
func (s *Server) ProxyURL(account string) string {
	for i, l := range s.proxies.listeners {
		if s.config.Proxy.Accounts[i].Name == account {
			return l.url
		}
	}
	return ""
}

func (s *Server) proxyURLs() (urls []slog.Attr) {
	for i, l := range s.proxies.listeners {
		urls = append(urls, slog.String("proxy."+s.config.Proxy.Accounts[i].Name, l.url))
	}
	return urls
}

// drainProxies waits for calls that are under way, as one that is cut is an unknown.
func (s *Server) drainProxies() error {
	if s.proxies.service == nil {
		return nil
	}
	var drains sync.WaitGroup
	for _, l := range s.proxies.listeners {
		drains.Go(func() { l.drain(s.proxies.longestCall + storeGrace) })
	}
	drains.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), storeGrace)
	defer cancel()
	return s.proxies.service.Shutdown(ctx)
}
